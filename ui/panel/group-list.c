#include "panel/group-list.h"

#include <glib/gi18n.h>

#include "common/widgets.h"
#include "draw/palette.h"

enum { DOT_SIZE = 10, COLUMNS = 3, LINES = 3, MAX_HEIGHT = 98 };

struct _SlGroupList {
    AdwBin parent;
    SlDocument *document;
    GtkFlowBox *chips;
    GtkScrolledWindow *scroller;
    GtkAdjustment *scroll;
    GtkStringList *names; ///< The chips own it.
    bool is_refreshing;
};

G_DEFINE_FINAL_TYPE(SlGroupList, sl_group_list, ADW_TYPE_BIN)

static void draw_dot(GtkDrawingArea *dot, cairo_t *cr, int width, int height, gpointer data)
{
    GtkWidget *chip = gtk_widget_get_ancestor(GTK_WIDGET(dot), GTK_TYPE_FLOW_BOX_CHILD);
    set_color(cr,
              group_color(gtk_flow_box_child_get_index(GTK_FLOW_BOX_CHILD(chip)), style_is_dark()),
              1);
    cairo_arc(cr, width / 2.0, height / 2.0, DOT_SIZE / 2.0, 0, 2 * G_PI);
    cairo_fill(cr);
}

static GtkWidget *make_chip(gpointer item, gpointer data)
{
    const char *name = gtk_string_object_get_string(item);
    GtkWidget *dot = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", DOT_SIZE, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(dot), draw_dot, NULL, NULL);
    widget_redraw_with_style(dot);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(box), dot);
    gtk_box_append(GTK_BOX(box), name_label_new(name));
    GtkWidget *chip =
        g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", box, "tooltip-text", name, NULL);
    widget_set_name(chip, name);
    return chip;
}

static GtkFlowBoxChild *chip_at(SlGroupList *self, int group)
{
    return gtk_flow_box_get_child_at_index(self->chips, group);
}

static void scroll_to_chosen(SlGroupList *self)
{
    int chosen = sl_document_get_chosen_group(self->document);
    if (chosen < 0)
        return;
    int n_groups = sl_document_get_scene(self->document)->n_groups;
    int n_lines = (n_groups + COLUMNS - 1) / COLUMNS, line = chosen / COLUMNS;
    double line_height = gtk_adjustment_get_upper(self->scroll) / n_lines;
    gtk_adjustment_clamp_page(self->scroll, line * line_height, (line + 1) * line_height);
}

void sl_group_list_refresh(SlGroupList *self)
{
    const Scene *scene = sl_document_get_scene(self->document);
    self->is_refreshing = true;
    const char *names[MAX_GROUPS + 1] = {0};
    for (int group = 0; group < scene->n_groups; group++)
        names[group] = scene->groups[group].name;
    string_list_update(self->names, names);

    // A scroll bar is taller than one line, even while it is not needed.
    gtk_scrolled_window_set_policy(self->scroller, GTK_POLICY_NEVER,
                                   scene->n_groups > COLUMNS * LINES ? GTK_POLICY_AUTOMATIC
                                                                     : GTK_POLICY_NEVER);

    int chosen = sl_document_get_chosen_group(self->document);
    if (chosen >= 0 && !gtk_flow_box_child_is_selected(chip_at(self, chosen))) {
        gtk_flow_box_select_child(self->chips, chip_at(self, chosen));
        scroll_to_chosen(self);
    }
    self->is_refreshing = false;
}

static void on_selected(SlGroupList *self)
{
    g_autoptr(GList) selected = gtk_flow_box_get_selected_children(self->chips);
    if (selected && !self->is_refreshing)
        sl_document_choose_group(self->document, gtk_flow_box_child_get_index(selected->data));
}

// A flow box selects each child that Tab passes. Here Tab stops once, and the arrows choose.
static gboolean focus(GtkWidget *widget, GtkDirectionType direction)
{
    SlGroupList *self = SL_GROUP_LIST(widget);
    int chosen = sl_document_get_chosen_group(self->document);
    return !gtk_widget_get_focus_child(widget) && chosen >= 0 &&
           gtk_widget_child_focus(GTK_WIDGET(chip_at(self, chosen)), direction);
}

static void sl_group_list_class_init(SlGroupListClass *class)
{
    GTK_WIDGET_CLASS(class)->focus = focus;
}

static void sl_group_list_init(SlGroupList *self)
{
    self->chips = g_object_new(
        GTK_TYPE_FLOW_BOX, "homogeneous", TRUE, "selection-mode", GTK_SELECTION_BROWSE, "valign",
        GTK_ALIGN_START, "min-children-per-line", COLUMNS, "max-children-per-line", COLUMNS, NULL);
    g_autoptr(GtkStringList) names = self->names = gtk_string_list_new(NULL);
    gtk_flow_box_bind_model(self->chips, G_LIST_MODEL(names), make_chip, NULL, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->chips), "groups");
    widget_set_name(self->chips, _("Groups"));
    g_signal_connect_object(self->chips, "selected-children-changed", G_CALLBACK(on_selected), self,
                            G_CONNECT_SWAPPED);

    self->scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->chips,
                                  "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height",
                                  TRUE, "max-content-height", MAX_HEIGHT, "hexpand", TRUE, NULL);
    self->scroll = gtk_scrolled_window_get_vadjustment(self->scroller);
    g_signal_connect_object(self->scroll, "changed", G_CALLBACK(scroll_to_chosen), self,
                            G_CONNECT_SWAPPED);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->scroller));
}

GtkWidget *sl_group_list_new(SlDocument *document)
{
    SlGroupList *self = g_object_new(SL_TYPE_GROUP_LIST, NULL);
    self->document = document;
    return GTK_WIDGET(self);
}
