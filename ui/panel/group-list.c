#include "panel/group-list.h"

#include <glib/gi18n.h>

#include "common/widgets.h"
#include "draw/palette.h"

enum { DOT_SIZE = 10, LINES = 3, MAX_HEIGHT = 98, LONGEST_NARROW_NAME = 7 };

struct _SlGroupList {
    AdwBin parent;
    SlDocument *document;
    GtkFlowBox *chips;
    GtkScrolledWindow *scroller;
    GtkAdjustment *scroll;
    int n_chips;
    bool is_refreshing;
};

G_DEFINE_FINAL_TYPE(SlGroupList, sl_group_list, ADW_TYPE_BIN)

static void draw_dot(GtkDrawingArea *dot, cairo_t *cr, int width, int height, gpointer group)
{
    set_color(cr, group_color(GPOINTER_TO_INT(group), style_is_dark()), 1);
    cairo_arc(cr, width / 2.0, height / 2.0, DOT_SIZE / 2.0, 0, 2 * G_PI);
    cairo_fill(cr);
}

static GtkWidget *make_chip(int group)
{
    GtkWidget *dot = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", DOT_SIZE, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(dot), draw_dot, GINT_TO_POINTER(group), NULL);
    widget_redraw_with_style(dot);
    GtkWidget *chip = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_box_append(GTK_BOX(chip), dot);
    gtk_box_append(GTK_BOX(chip), name_label_new(""));
    return chip;
}

static GtkFlowBoxChild *chip_at(SlGroupList *self, int group)
{
    return gtk_flow_box_get_child_at_index(self->chips, group);
}

static void name_chip(GtkFlowBoxChild *chip, const char *name)
{
    GtkWidget *label = gtk_widget_get_last_child(gtk_flow_box_child_get_child(chip));
    if (label_update(GTK_LABEL(label), name)) {
        widget_set_name(chip, name);
        gtk_widget_set_tooltip_text(GTK_WIDGET(chip), name);
    }
}

static void scroll_to_chosen(SlGroupList *self)
{
    int chosen = sl_document_get_chosen_group(self->document);
    if (chosen < 0)
        return;
    int columns = (int)gtk_flow_box_get_max_children_per_line(self->chips);
    int n_lines = (self->n_chips + columns - 1) / columns, line = chosen / columns;
    double line_height = gtk_adjustment_get_upper(self->scroll) / n_lines;
    gtk_adjustment_clamp_page(self->scroll, line * line_height, (line + 1) * line_height);
}

static int count_columns(const Scene *scene)
{
    for (int group = 0; group < scene->n_groups; group++)
        if (g_utf8_strlen(scene->groups[group].name, -1) > LONGEST_NARROW_NAME)
            return 2;
    return 3;
}

void sl_group_list_refresh(SlGroupList *self)
{
    const Scene *scene = sl_document_get_scene(self->document);
    self->is_refreshing = true;
    while (self->n_chips > scene->n_groups)
        gtk_flow_box_remove(self->chips, GTK_WIDGET(chip_at(self, --self->n_chips)));
    while (self->n_chips < scene->n_groups)
        gtk_flow_box_append(self->chips, make_chip(self->n_chips++));
    for (int group = 0; group < scene->n_groups; group++)
        name_chip(chip_at(self, group), scene->groups[group].name);

    int columns = count_columns(scene);
    gtk_flow_box_set_min_children_per_line(self->chips, columns);
    gtk_flow_box_set_max_children_per_line(self->chips, columns);
    // A scroll bar is taller than one line, even while it is not needed.
    gtk_scrolled_window_set_policy(self->scroller, GTK_POLICY_NEVER,
                                   scene->n_groups > columns * LINES ? GTK_POLICY_AUTOMATIC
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
    self->chips = g_object_new(GTK_TYPE_FLOW_BOX, "homogeneous", TRUE, "selection-mode",
                               GTK_SELECTION_BROWSE, "valign", GTK_ALIGN_START, NULL);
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
