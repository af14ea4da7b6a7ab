#include "shell/shortcuts.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "common/widgets.h"

/// A group starts a new column once this many lines are filled.
enum { LINES_PER_COLUMN = 17 };

typedef struct {
    const char *title;
    const char *keys;   ///< The first of several is listed. NULL starts a group.
    const char *action; ///< NULL where the canvas reads the keys itself.
    enum {
        ALWAYS,
        UNLESS_TYPING,
        UNLESS_TAKEN, ///< The focused widget sees the keys first.
    } works;
} Shortcut;

static const Shortcut SHORTCUTS[] = {
    {N_("Playing")},
    {N_("Play or pause"), "space", "win.playing", UNLESS_TYPING},
    {N_("Single step"), "period", "win.step", UNLESS_TYPING},
    {N_("Restart"), "r", "win.restart", UNLESS_TYPING},
    {N_("Slower"), "bracketleft", "win.slower", UNLESS_TYPING},
    {N_("Faster"), "bracketright", "win.faster", UNLESS_TYPING},
    {N_("Steer, with arrows or WASD"), "Left"},

    {N_("Editing")},
    {N_("Undo"), "<Control>z", "win.undo"},
    {N_("Redo"), "<Control><Shift>z <Control>y", "win.redo"},
    {N_("Rename group"), "F2", "win.rename-group"},
    {N_("Duplicate"), "<Control>d", "win.duplicate-group", UNLESS_TAKEN},

    {N_("Tuning")},
    {N_("Analyze"), "<Control>m", "win.analyze"},
    {N_("Record a take"), "<Control>r", "win.record"},
    {N_("Pin to compare"), "<Control>p", "win.pin"},
    {N_("Find settings"), "<Control>t", "win.find-settings"},

    {N_("Tools")},
    {N_("Play"), "1"},
    {N_("Move and reshape"), "2"},
    {N_("Place a group"), "3"},
    {N_("Place an agent"), "4"},
    {N_("Circle"), "5"},
    {N_("Wall"), "6"},
    {N_("Box"), "b"},
    {N_("Polygon"), "p"},
    {N_("Path"), "7"},
    {N_("Erase"), "8"},

    {N_("Canvas")},
    {N_("Zoom in"), "plus"},
    {N_("Zoom out"), "minus"},
    {N_("Zoom to fit"), "0"},
    {N_("Pan, with any arrow"), "<Control>Left"},
    {N_("Delete the selection"), "Delete"},
    {N_("Place at the cursor"), "Return"},
    {N_("Select the next thing"), "n"},
    {N_("Select all"), "<Control>a"},
    {N_("Context menu"), "<Shift>F10"},
    {N_("Cancel, or leave a tool"), "Escape"},

    {N_("Files")},
    {N_("New scene"), "<Control>n", "win.new"},
    {N_("Open"), "<Control>o", "win.open"},
    {N_("Gallery"), "<Control>g", "win.gallery"},
    {N_("Save"), "<Control>s", "win.save"},
    {N_("Save as"), "<Control><Shift>s", "win.save-as"},
    {N_("Load preset"), "<Control>l", "win.load-preset"},
    {N_("Export preset"), "<Control><Shift>e", "win.export-preset"},
    {N_("Export code"), "<Control>e", "win.export-code"},

    {N_("General")},
    {N_("Tutorial"), "F1", "win.help"},
    {N_("Canvas or sliders"), "F6", "win.switch-focus"},
    {N_("New window"), "<Control><Shift>n", "app.new-window"},
    {N_("Keyboard shortcuts"), "<Control>question", "win.shortcuts"},
    {N_("Close window"), "<Control>w", "window.close"},
    {N_("Quit"), "<Control>q", "app.quit"},
};

void shortcuts_set_accelerators(GtkApplication *application)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SHORTCUTS); i++) {
        if (!SHORTCUTS[i].action || SHORTCUTS[i].works != ALWAYS)
            continue;
        g_auto(GStrv) keys = g_strsplit(SHORTCUTS[i].keys, " ", -1);
        gtk_application_set_accels_for_action(application, SHORTCUTS[i].action,
                                              (const char *const *)keys);
    }
}

void shortcuts_attach(GtkWindow *window)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    for (size_t i = 0; i < G_N_ELEMENTS(SHORTCUTS); i++)
        if (SHORTCUTS[i].works == UNLESS_TAKEN)
            gtk_shortcut_controller_add_shortcut(
                GTK_SHORTCUT_CONTROLLER(keys),
                gtk_shortcut_new(gtk_shortcut_trigger_parse_string(SHORTCUTS[i].keys),
                                 gtk_named_action_new(SHORTCUTS[i].action)));
    gtk_widget_add_controller(GTK_WIDGET(window), keys);
}

const char *shortcuts_find_single_key(guint keyval)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SHORTCUTS); i++)
        if (SHORTCUTS[i].works == UNLESS_TYPING &&
            gdk_keyval_from_name(SHORTCUTS[i].keys) == gdk_keyval_to_lower(keyval))
            return SHORTCUTS[i].action;
    return NULL;
}

static void add_line(GtkGrid *column, int line, const Shortcut *shortcut)
{
    GtkWidget *title =
        g_object_new(GTK_TYPE_LABEL, "label", _(shortcut->title), "xalign", 0.0F, NULL);
    if (!shortcut->keys) {
        gtk_widget_add_css_class(title, "heading");
        gtk_grid_attach(column, title, 0, line, 2, 1);
        return;
    }
    g_auto(GStrv) keys = g_strsplit(shortcut->keys, " ", 2);
    gtk_grid_attach(column, gtk_shortcut_label_new(keys[0]), 0, line, 1, 1);
    gtk_grid_attach(column, title, 1, line, 1, 1);
}

static GtkWidget *make_columns(void)
{
    GtkWidget *columns = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 24);
    gtk_widget_add_css_class(columns, "shortcut-list");
    GtkGrid *column = NULL;
    int line = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(SHORTCUTS); i++) {
        if (!column || (!SHORTCUTS[i].keys && line >= LINES_PER_COLUMN)) {
            column = g_object_new(GTK_TYPE_GRID, "row-spacing", 5, "column-spacing", 16, NULL);
            gtk_box_append(GTK_BOX(columns), GTK_WIDGET(column));
            line = 0;
        }
        add_line(column, line++, &SHORTCUTS[i]);
    }
    return columns;
}

// GtkShortcutsWindow would spread these over three pages, and GTK 4.8 shuffles the pages.
void shortcuts_show(GtkWindow *parent)
{
    GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    gtk_box_append(content, adw_header_bar_new());
    gtk_box_append(content, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", make_columns(),
                                         "propagate-natural-width", TRUE,
                                         "propagate-natural-height", TRUE, "max-content-height",
                                         gtk_widget_get_height(GTK_WIDGET(parent)) * 7 / 8,
                                         "vexpand", TRUE, NULL));
    GtkWindow *window =
        g_object_new(ADW_TYPE_WINDOW, "content", content, "transient-for", parent, "modal", TRUE,
                     "destroy-with-parent", TRUE, "title", _("Keyboard Shortcuts"), NULL);
    window_close_on_escape(window);
    gtk_window_present(window);
}
