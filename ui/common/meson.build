ui_sources += files(
  'background-task.c',
  'drop-down.c',
  'file-dialog.c',
  'message.c',
  'preferences.c',
  'typed-number.c',
  'widgets.c',
)
