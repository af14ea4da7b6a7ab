#include "panel/path-list.h"

#include <glib/gi18n.h>

#include "common/widgets.h"
#include "panel/name-dialog.h"
#include "scene/edit.h"

struct _SlPathList {
    GtkBox parent;
    SlDocument *document;
    GtkWidget *placeholder, *rows;
    GtkStringList *names;
};

G_DEFINE_FINAL_TYPE(SlPathList, sl_path_list, GTK_TYPE_BOX)

static int path_of(GtkWidget *control)
{
    return GPOINTER_TO_INT(g_object_get_data(G_OBJECT(gtk_widget_get_parent(control)), "path"));
}

static void on_loop(GtkWidget *check, SlDocument *document)
{
    Scene *scene = scene_copy(sl_document_get_scene(document));
    scene->paths[path_of(check)].loop = gtk_check_button_get_active(GTK_CHECK_BUTTON(check));
    sl_document_edit(document, scene, NULL);
}

static bool name_path(Scene *scene, int group, int path, const char *name, GError **error)
{
    return scene_rename_path(scene, path, name, error);
}

static void on_rename(GtkWidget *button, SlDocument *document)
{
    const char *name = sl_document_get_scene(document)->paths[path_of(button)].name;
    name_dialog_show(
        button, document,
        (NameQuestion){_("Rename Path"), NULL, NULL, name, name_path, path_of(button)});
}

static void on_delete(GtkWidget *button, SlDocument *document)
{
    Scene *scene = scene_copy(sl_document_get_scene(document));
    scene_remove_path(scene, path_of(button));
    sl_document_edit(document, scene, NULL);
}

static GtkWidget *make_row(int path, gpointer data)
{
    SlPathList *self = data;
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    GtkWidget *loop = gtk_check_button_new_with_label(_("Loop"));
    GtkWidget *rename = icon_button_new("document-edit-symbolic", _("Rename Path"));
    GtkWidget *delete = icon_button_new("user-trash-symbolic", _("Delete Path"));
    g_object_set_data(G_OBJECT(row), "path", GINT_TO_POINTER(path));
    g_object_set_data(G_OBJECT(row), "loop", loop);
    g_signal_connect(loop, "toggled", G_CALLBACK(on_loop), self->document);
    g_signal_connect(rename, "clicked", G_CALLBACK(on_rename), self->document);
    g_signal_connect(delete, "clicked", G_CALLBACK(on_delete), self->document);
    gtk_box_append(row, name_label_new(gtk_string_list_get_string(self->names, path)));
    gtk_box_append(row, loop);
    gtk_box_append(row, rename);
    gtk_box_append(row, delete);
    return GTK_WIDGET(row);
}

void sl_path_list_refresh(SlPathList *self)
{
    const Scene *scene = sl_document_get_scene(self->document);
    const char *names[MAX_PATHS + 1] = {0};
    for (int i = 0; i < scene->n_paths; i++)
        names[i] = scene->paths[i].name;
    string_list_update(self->names, names);
    GtkWidget *row = gtk_widget_get_first_child(self->rows);
    for (int i = 0; row; i++, row = gtk_widget_get_next_sibling(row))
        gtk_check_button_set_active(g_object_get_data(G_OBJECT(row), "loop"), scene->paths[i].loop);
    gtk_widget_set_visible(self->placeholder, scene->n_paths == 0);
}

static void sl_path_list_class_init(SlPathListClass *class) {}

static void sl_path_list_init(SlPathList *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "css-classes",
                 (const char *[]){"card", "paths", NULL}, NULL);
    gtk_box_append(GTK_BOX(self), paragraph_new(_("Paths"), "heading"));
    self->placeholder =
        paragraph_new(_("Draw one on the canvas with the path tool."), "caption dim-label");
    gtk_box_append(GTK_BOX(self), self->placeholder);
    self->rows = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(self), self->rows);
    self->names = box_bind_strings(GTK_BOX(self->rows), make_row, self);
}

GtkWidget *sl_path_list_new(SlDocument *document)
{
    SlPathList *self = g_object_new(SL_TYPE_PATH_LIST, NULL);
    self->document = document;
    return GTK_WIDGET(self);
}
