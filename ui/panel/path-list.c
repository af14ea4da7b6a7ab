#include "panel/path-list.h"

#include <glib/gi18n.h>

#include "common/widgets.h"
#include "panel/rename.h"
#include "scene/edit.h"

typedef struct {
    SlDocument *document;
    int path;
    GtkWidget *line, *name, *loop, *rename, *delete;
} PathRow;

struct _SlPathList {
    GtkBox parent;
    SlDocument *document;
    GtkWidget *placeholder;
    PathRow rows[MAX_PATHS];
    int n_rows;
};

G_DEFINE_FINAL_TYPE(SlPathList, sl_path_list, GTK_TYPE_BOX)

static void on_loop(PathRow *row)
{
    const Scene *current = sl_document_get_scene(row->document);
    bool loop = gtk_check_button_get_active(GTK_CHECK_BUTTON(row->loop));
    if (loop == current->paths[row->path].loop)
        return;
    Scene *scene = scene_copy(current);
    scene->paths[row->path].loop = loop;
    sl_document_edit(row->document, scene, NULL);
}

static void on_rename(PathRow *row)
{
    rename_path(row->line, row->document, row->path);
}

static void on_delete(PathRow *row)
{
    Scene *scene = scene_copy(sl_document_get_scene(row->document));
    scene_remove_path(scene, row->path);
    sl_document_edit(row->document, scene, NULL);
}

static void add_row(SlPathList *self)
{
    PathRow *row = &self->rows[self->n_rows];
    *row = (PathRow){
        .document = self->document,
        .path = self->n_rows++,
        .line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4),
        .name = name_label_new(""),
        .loop = gtk_check_button_new_with_label(_("Loop")),
        .rename = icon_button_new("document-edit-symbolic", _("Rename Path")),
        .delete = icon_button_new("user-trash-symbolic", _("Delete Path")),
    };
    g_signal_connect_swapped(row->loop, "toggled", G_CALLBACK(on_loop), row);
    g_signal_connect_swapped(row->rename, "clicked", G_CALLBACK(on_rename), row);
    g_signal_connect_swapped(row->delete, "clicked", G_CALLBACK(on_delete), row);
    gtk_box_append(GTK_BOX(row->line), row->name);
    gtk_box_append(GTK_BOX(row->line), row->loop);
    gtk_box_append(GTK_BOX(row->line), row->rename);
    gtk_box_append(GTK_BOX(row->line), row->delete);
    gtk_box_append(GTK_BOX(self), row->line);
}

void sl_path_list_refresh(SlPathList *self)
{
    const Scene *scene = sl_document_get_scene(self->document);
    while (self->n_rows > scene->n_paths)
        gtk_box_remove(GTK_BOX(self), self->rows[--self->n_rows].line);
    while (self->n_rows < scene->n_paths)
        add_row(self);
    for (int i = 0; i < scene->n_paths; i++) {
        label_update(GTK_LABEL(self->rows[i].name), scene->paths[i].name);
        gtk_check_button_set_active(GTK_CHECK_BUTTON(self->rows[i].loop), scene->paths[i].loop);
    }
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
}

GtkWidget *sl_path_list_new(SlDocument *document)
{
    SlPathList *self = g_object_new(SL_TYPE_PATH_LIST, NULL);
    self->document = document;
    return GTK_WIDGET(self);
}
