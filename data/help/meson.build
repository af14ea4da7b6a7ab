if get_option('window')
  install_man('steerlab.1')
endif

# These are written from the program's own --help, so they need to run it.
if meson.can_run_host_binaries() and host_machine.system() != 'windows'
  custom_target(
    'help',
    output: ['steerlab-cli.1', 'steerlab-cli', '_steerlab-cli', 'steerlab-cli.fish'],
    command: [python, files('from_help.py'), steerlab_cli, '@OUTPUT@'],
    install: true,
    install_dir: [
      get_option('mandir') / 'man1',
      datadir / 'bash-completion/completions',
      datadir / 'zsh/site-functions',
      datadir / 'fish/vendor_completions.d',
    ],
  )
endif
