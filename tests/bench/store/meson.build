benchmark('store', executable('bench-store', 'bench-store.c', dependencies: support_dep), timeout: 600)
