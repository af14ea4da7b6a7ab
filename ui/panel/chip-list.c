#include "panel/chip-list.h"

#include "common/widgets.h"

enum { DOT_SIZE = 10, COLUMNS = 3, LINES = 3, MAX_HEIGHT = 98 };

struct _SlChipList {
    AdwBin parent;
    GtkFlowBox *chips;
    GtkStringList *names; ///< The chips own it.
    GtkScrolledWindow *scroller;
    GtkAdjustment *scroll;
    ChipColor color;
    int count, chosen;
    bool is_refreshing;
};

static guint chosen_signal;

G_DEFINE_FINAL_TYPE(SlChipList, sl_chip_list, ADW_TYPE_BIN)

static void draw_dot(GtkDrawingArea *dot, cairo_t *cr, int width, int height, gpointer data)
{
    const SlChipList *self = data;
    GtkWidget *chip = gtk_widget_get_ancestor(GTK_WIDGET(dot), GTK_TYPE_FLOW_BOX_CHILD);
    int index = gtk_flow_box_child_get_index(GTK_FLOW_BOX_CHILD(chip));
    set_color(cr, self->color(index, style_is_dark()), 1);
    cairo_arc(cr, width / 2.0, height / 2.0, DOT_SIZE / 2.0, 0, 2 * G_PI);
    cairo_fill(cr);
}

static GtkWidget *make_chip(gpointer item, gpointer data)
{
    const SlChipList *self = data;
    const char *name = gtk_string_object_get_string(item);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    if (self->color) {
        GtkWidget *dot = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", DOT_SIZE, NULL);
        gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(dot), draw_dot, data, NULL);
        widget_redraw_with_style(dot);
        gtk_box_append(GTK_BOX(box), dot);
    }
    gtk_box_append(GTK_BOX(box), name_label_new(name));
    GtkWidget *chip =
        g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", box, "tooltip-text", name, NULL);
    widget_set_name(chip, name);
    return chip;
}

static GtkFlowBoxChild *chip_at(SlChipList *self, int index)
{
    return gtk_flow_box_get_child_at_index(self->chips, index);
}

static gboolean scroll_now(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    SlChipList *self = SL_CHIP_LIST(widget);
    if (self->count == 0)
        return G_SOURCE_REMOVE;
    int n_lines = (self->count + COLUMNS - 1) / COLUMNS, line = self->chosen / COLUMNS;
    double line_height = gtk_adjustment_get_upper(self->scroll) / n_lines;
    gtk_adjustment_clamp_page(self->scroll, line * line_height, (line + 1) * line_height);
    return G_SOURCE_REMOVE;
}

// The range changes during layout, and scrolling then would leave the scroll bar without its own.
static void scroll_to_chosen(SlChipList *self)
{
    gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_now, NULL, NULL);
}

void sl_chip_list_show(SlChipList *self, const char *const *names, int count, int chosen)
{
    self->is_refreshing = true;
    self->count = count;
    self->chosen = chosen;
    g_autofree const char **ended = g_new0(const char *, count + 1);
    for (int i = 0; i < count; i++)
        ended[i] = names[i];
    string_list_update(self->names, ended);

    // A scroll bar is taller than one line, even while it is not needed.
    gtk_scrolled_window_set_policy(self->scroller, GTK_POLICY_NEVER,
                                   count > COLUMNS * LINES ? GTK_POLICY_AUTOMATIC
                                                           : GTK_POLICY_NEVER);
    if (count > 0 && !gtk_flow_box_child_is_selected(chip_at(self, chosen))) {
        gtk_flow_box_select_child(self->chips, chip_at(self, chosen));
        scroll_to_chosen(self);
    }
    self->is_refreshing = false;
}

void sl_chip_list_mark(SlChipList *self, int index)
{
    for (int i = 0; i < self->count; i++)
        widget_set_css_class(chip_at(self, i), "marked", i == index);
}

static void on_selected(SlChipList *self)
{
    g_autoptr(GList) selected = gtk_flow_box_get_selected_children(self->chips);
    if (selected && !self->is_refreshing)
        g_signal_emit(self, chosen_signal, 0, gtk_flow_box_child_get_index(selected->data));
}

// A flow box selects each child that Tab passes. Here Tab stops once, and the arrows choose.
static gboolean focus(GtkWidget *widget, GtkDirectionType direction)
{
    SlChipList *self = SL_CHIP_LIST(widget);
    return !gtk_widget_get_focus_child(widget) && self->count > 0 &&
           gtk_widget_child_focus(GTK_WIDGET(chip_at(self, self->chosen)), direction);
}

static void sl_chip_list_class_init(SlChipListClass *class)
{
    GTK_WIDGET_CLASS(class)->focus = focus;
    chosen_signal = g_signal_new("chosen", SL_TYPE_CHIP_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_INT);
}

static void sl_chip_list_init(SlChipList *self)
{
    self->chips = g_object_new(
        GTK_TYPE_FLOW_BOX, "homogeneous", TRUE, "selection-mode", GTK_SELECTION_BROWSE, "valign",
        GTK_ALIGN_START, "min-children-per-line", COLUMNS, "max-children-per-line", COLUMNS, NULL);
    g_autoptr(GtkStringList) names = self->names = gtk_string_list_new(NULL);
    gtk_flow_box_bind_model(self->chips, G_LIST_MODEL(names), make_chip, self, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->chips), "chips");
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

SlChipList *sl_chip_list_new(const char *name, ChipColor color)
{
    SlChipList *self = g_object_new(SL_TYPE_CHIP_LIST, NULL);
    self->color = color;
    widget_set_name(self->chips, name);
    return self;
}
