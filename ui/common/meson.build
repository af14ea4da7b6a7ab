ui_sources += files(
  'background-task.c',
  'file-dialog.c',
  'message.c',
  'option-button.c',
  'preferences.c',
  'typed-number.c',
  'widgets.c',
)
