module example.org/skips

go 1.21
