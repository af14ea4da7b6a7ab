ui_sources += files(
  'background-task.c',
  'drop-down.c',
  'file-dialog.c',
  'message.c',
  'option-button.c',
  'preferences.c',
  'typed-number.c',
  'widgets.c',
)
