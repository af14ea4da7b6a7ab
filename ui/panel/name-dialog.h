// Asks for a name, tries it out as it is typed, and then edits the document with it.
#pragma once

#include <gtk/gtk.h>

#include "document/document.h"

typedef struct {
    const char *heading;
    const char *body;   ///< May be NULL.
    const char *answer; ///< NULL for "Rename".
    const char *name;   ///< What the entry starts with.
    /// Edits a copy of the scene. `group` is the chosen one.
    bool (*edit)(Scene *scene, int group, int index, const char *name, GError **error);
    int index;
    void (*then)(SlDocument *document); ///< After the edit; may be NULL.
} NameQuestion;

void name_dialog_show(GtkWidget *parent, SlDocument *document, NameQuestion question);
