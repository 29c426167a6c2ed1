subdir('measure')
subdir('store')
subdir('trust')
subdir('window')
