# The man page and the completions take their commands and options from --help, so they cannot fall behind.
if meson.can_run_host_binaries()
  generate = [find_program('python3'), '-B', files('generate.py'), tare_program, '@INPUT@', '@OUTPUT@']

  foreach template, file : {
    'tare.1.in': ['tare.1', get_option('mandir') / 'man1'],
    'tare.bash': ['tare', datadir / 'bash-completion' / 'completions'],
    'tare.fish.in': ['tare.fish', datadir / 'fish' / 'vendor_completions.d'],
    'tare.zsh': ['_tare', datadir / 'zsh' / 'site-functions'],
  }
    custom_target('manual-' + template, input: template, output: file[0], command: generate,
      depend_files: files('interface.py'), install: true, install_dir: file[1])
  endforeach
else
  warning('A cross build needs an exe_wrapper to make the man page and the completions.')
endif
