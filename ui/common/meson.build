ui_sources += files('file-dialog.c', 'message.c', 'option-button.c', 'typed-number.c', 'widgets.c')
