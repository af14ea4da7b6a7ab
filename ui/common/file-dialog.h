// Asking for a file or a folder, with whichever dialog this GTK has.
#pragma once

#include <gtk/gtk.h>

typedef enum { FILE_DIALOG_OPEN, FILE_DIALOG_SAVE, FILE_DIALOG_FOLDER } FileDialogKind;

typedef struct {
    FileDialogKind kind;
    const char *title;
    GFile *folder;      ///< Where it starts; may be NULL.
    const char *name;   ///< The name that saving suggests; may be NULL.
    const char *suffix; ///< Such as "json", or for opening "json tmx"; NULL shows every file.
} FileDialog;

/// `file` is NULL when the user canceled.
typedef void (*FileChosen)(GFile *file, gpointer data);

/// Shows a modal dialog over the window of `parent`. `chosen` is not called once that has closed.
void file_dialog_show(GtkWidget *parent, FileDialog request, FileChosen chosen, gpointer data);
