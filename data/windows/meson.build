# The icon and version that Windows shows for a program.
windows_resources = []
if host_machine.system() == 'windows'
  icon = custom_target(
    'icon',
    input: '../desktop' / app_id + '.svg',
    output: 'steerlab.ico',
    command: [find_program('make-icon'), '@INPUT@', '@OUTPUT@'],
  )
  script = configure_file(
    input: 'steerlab.rc.in',
    output: 'steerlab.rc',
    configuration: {
      'version': meson.project_version(),
      'numbers': meson.project_version().replace('.', ',') + ',0',
    },
  )
  windows_resources = import('windows').compile_resources(script, depends: icon)
endif
