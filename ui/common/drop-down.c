#include "common/drop-down.h"

#include "common/widgets.h"

enum { LIST_WIDTH = 36 }; // Letters.

static void bind_item(GtkSignalListItemFactory *factory, GtkListItem *item, gpointer button_width)
{
    const char *text = gtk_string_object_get_string(gtk_list_item_get_item(item));
    g_auto(GStrv) lines = g_strsplit(text, "\n", 2);
    GtkLabel *title = g_object_new(GTK_TYPE_LABEL, "label", lines[0], "xalign", 0.0F, NULL);
    // An open list is as narrow as its labels can get.
    if (button_width || g_utf8_strlen(gtk_label_get_text(title), -1) > LIST_WIDTH)
        g_object_set(title, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars",
                     GPOINTER_TO_INT(button_width), "width-chars", button_width ? -1 : LIST_WIDTH,
                     NULL);
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                               GTK_ALIGN_CENTER, NULL);
    gtk_box_append(box, GTK_WIDGET(title));
    if (!button_width && lines[0] && lines[1]) {
        GtkWidget *help = paragraph_new(lines[1], "caption dim-label");
        gtk_label_set_width_chars(GTK_LABEL(help), LIST_WIDTH);
        gtk_box_append(box, help);
    }
    gtk_list_item_set_child(item, GTK_WIDGET(box));
}

// The stock factory never shortens a label, so one long name would widen the whole panel.
static GtkListItemFactory *make_factory(int button_width)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "bind", G_CALLBACK(bind_item), GINT_TO_POINTER(button_width));
    return factory;
}

static void on_selected(GtkDropDown *self, GParamSpec *spec, DropDownPicked *picked)
{
    guint index = gtk_drop_down_get_selected(self);
    if (index != GTK_INVALID_LIST_POSITION)
        (*picked)(g_object_get_data(G_OBJECT(self), "picked-data"), (int)index);
}

GtkDropDown *drop_down_new(const char *name, int width, DropDownPicked picked, gpointer data)
{
    g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
    g_autoptr(GtkListItemFactory) button = make_factory(width), list = make_factory(0);
    GtkDropDown *self = g_object_new(GTK_TYPE_DROP_DOWN, "model", labels, "factory", button,
                                     "list-factory", list, "valign", GTK_ALIGN_CENTER, NULL);
    widget_set_name(self, name);
    gpointer callback = g_memdup2(&picked, sizeof picked);
    g_object_set_data_full(G_OBJECT(self), "picked", callback, g_free);
    g_object_set_data(G_OBJECT(self), "picked-data", data);
    g_signal_connect(self, "notify::selected", G_CALLBACK(on_selected), callback);
    return self;
}

void drop_down_show(GtkDropDown *drop_down, const char *const *labels, int selected)
{
    gpointer callback = g_object_get_data(G_OBJECT(drop_down), "picked");
    g_signal_handlers_block_by_func(drop_down, on_selected, callback);
    string_list_update(GTK_STRING_LIST(gtk_drop_down_get_model(drop_down)), labels);
    gtk_drop_down_set_selected(drop_down, selected);
    g_signal_handlers_unblock_by_func(drop_down, on_selected, callback);
}
