#include "panel/name-dialog.h"

#include <glib/gi18n.h>

#include "common/message.h"
#include "common/widgets.h"

typedef struct {
    SlDocument *document;
    NameQuestion question;
    AdwMessageDialog *dialog;
    GtkEditable *entry;
    GtkLabel *complaint;
} NameDialog;

static Scene *edited_scene(const NameDialog *self, GError **error)
{
    Scene *scene = scene_copy(sl_document_get_scene(self->document));
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));
    self->question.edit(scene, sl_document_get_chosen_group(self->document), self->question.index,
                        name, error);
    return scene;
}

static void on_typed(NameDialog *self)
{
    g_autoptr(GError) error = NULL;
    scene_free(edited_scene(self, &error));
    // Typing over the old name empties the entry for a moment, which needs no complaint.
    bool complains = error && *gtk_editable_get_text(self->entry);
    gtk_label_set_text(self->complaint, complains ? error->message : "");
    gtk_widget_set_visible(GTK_WIDGET(self->complaint), complains);
    adw_message_dialog_set_response_enabled(self->dialog, "accept", !error);
}

static void on_accepted(NameDialog *self)
{
    g_autoptr(GError) error = NULL;
    Scene *scene = edited_scene(self, &error);
    sl_document_edit(self->document, scene, error);
    if (!error && self->question.then)
        self->question.then(self->document);
}

void name_dialog_show(GtkWidget *parent, SlDocument *document, NameQuestion question)
{
    NameDialog *self = g_new(NameDialog, 1);
    *self = (NameDialog){document, question, message_new(parent, question.heading, question.body)};
    g_object_set_data_full(G_OBJECT(self->dialog), "name-dialog", self, g_free);
    message_add_answer(self->dialog, "accept", question.answer ? question.answer : _("_Rename"),
                       ADW_RESPONSE_SUGGESTED);

    self->entry =
        g_object_new(GTK_TYPE_ENTRY, "text", question.name, "activates-default", TRUE, NULL);
    widget_set_name(self->entry, _("Name"));
    self->complaint =
        g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "max-width-chars", 30, "visible", FALSE,
                     "css-classes", (const char *[]){"caption", "error", NULL}, NULL);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->entry));
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->complaint));
    adw_message_dialog_set_extra_child(self->dialog, box);

    g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(on_typed), self);
    g_signal_connect_swapped(self->dialog, "response::accept", G_CALLBACK(on_accepted), self);
    on_typed(self);
    gtk_window_present(GTK_WINDOW(self->dialog));
    gtk_widget_grab_focus(GTK_WIDGET(self->entry));
    // The index means nothing in another scene. This comes last, since taking the focus applies a
    // value that was being typed.
    g_signal_connect_object(document, "changed", G_CALLBACK(gtk_window_destroy), self->dialog,
                            G_CONNECT_SWAPPED);
}
