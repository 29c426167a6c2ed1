benchmark('libraries', executable('bench-libraries', 'bench-libraries.c', dependencies: core_dep), timeout: 600)
