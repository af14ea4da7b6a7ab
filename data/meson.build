i18n = import('i18n')
datadir = get_option('datadir')

subdir('po')
subdir('help')
if get_option('window') and host_machine.system() != 'windows'
  subdir('desktop')
endif
