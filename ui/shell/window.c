#include "shell/window.h"

#include <glib/gi18n.h>

#include "analysis/analysis.h"
#include "common/message.h"
#include "common/preferences.h"
#include "common/widgets.h"
#include "exporter/exporter.h"
#include "finder/finder.h"
#include "importer/importer.h"
#include "panel/apply-preset.h"
#include "panel/group-page.h"
#include "panel/scene-page.h"
#include "scene/library.h"
#include "shell/keyboard.h"
#include "shell/pictures.h"
#include "shell/recent.h"
#include "shell/transport.h"
#include "shell/window-actions.h"

enum { MAX_WINDOW_SIZE = 16384, LOW_WINDOW_HEIGHT = 760 };

struct _SlWindow {
    AdwApplicationWindow parent;
    Workbench workbench;
    SlStorage *storage;
    AdwWindowTitle *heading;
    AdwViewStack *side_pages;
    AdwToastOverlay *toasts;
    AdwBin *stage, *bottom, *transport;
    GtkMenuButton *recent;
    GtkWidget *hint_bar, *reload_bar;
    GtkBox *notices;
    GtkLabel *hint;
};

G_DEFINE_FINAL_TYPE(SlWindow, sl_window, ADW_TYPE_APPLICATION_WINDOW)

Workbench *sl_window_get_workbench(SlWindow *self)
{
    return &self->workbench;
}

SlStorage *sl_window_get_storage(SlWindow *self)
{
    return self->storage;
}

static char *folder_for_people(SlDocument *document)
{
    g_autoptr(GFile) folder = sl_document_dup_folder(document);
    if (!folder)
        return g_strdup("");
    g_autoptr(GFile) home = g_file_new_for_path(g_get_home_dir());
    g_autofree char *below_home = g_file_get_relative_path(home, folder);
    if (!below_home)
        return g_file_get_parse_name(folder);
    g_autofree char *path = g_build_filename("~", below_home, NULL);
    return g_filename_display_name(path);
}

static void show_title(SlWindow *self)
{
    SlDocument *document = self->workbench.document;
    g_autofree char *title = g_strconcat(sl_document_is_modified(document) ? "• " : "",
                                         sl_document_get_title(document), NULL);
    g_autofree char *folder = folder_for_people(document);
    adw_window_title_set_title(self->heading, title);
    adw_window_title_set_subtitle(self->heading, folder);
    g_autofree char *window_title = g_strdup_printf("%s – Steerlab", title);
    gtk_window_set_title(GTK_WINDOW(self), window_title);
}

static void show_hint(SlWindow *self)
{
    const char *description = sl_document_get_scene(self->workbench.document)->description;
    bool has_hint = description && *description;
    if (label_update(self->hint, has_hint ? _(description) : ""))
        gtk_widget_set_visible(self->hint_bar, has_hint);
}

static void on_loaded(SlWindow *self)
{
    g_object_set(self->workbench.player, "playing", TRUE, NULL);
    gtk_widget_grab_focus(GTK_WIDGET(self->workbench.canvas));
}

static void on_refused(SlWindow *self, const char *message)
{
    message_toast(self->toasts, "%s", message);
}

static void hide_hint(SlWindow *self)
{
    gtk_widget_set_visible(self->hint_bar, FALSE);
}

// In a low window, the plots leave the canvas too little room to share.
static void on_bottom_shown(SlWindow *self)
{
    if (gtk_widget_get_height(GTK_WIDGET(self)) < LOW_WINDOW_HEIGHT)
        hide_hint(self);
}

static void keep_this_version(SlWindow *self)
{
    gtk_widget_set_visible(self->reload_bar, FALSE);
    sl_document_mark_unsaved(self->workbench.document);
}

void sl_window_open(SlWindow *self, GFile *file)
{
    if (importer_accepts(file))
        importer_open(&self->workbench, file);
    else
        sl_storage_open(self->storage, file);
}

static gboolean on_drop(SlWindow *self, const GValue *value)
{
    GFile *file = g_value_get_object(value);
    NamedPreset preset;
    typing_finish(GTK_WINDOW(self));
    if (preset_load(file, &preset, NULL))
        apply_preset_to_chosen_group(GTK_WIDGET(self), self->workbench.document, &preset);
    else
        sl_window_open(self, file);
    return TRUE;
}

static void restore_size(GtkWindow *window)
{
    double width = preference_get_number("window", "width", 0);
    double height = preference_get_number("window", "height", 0);
    if (width >= 1 && height >= 1)
        gtk_window_set_default_size(window, (int)MIN(width, MAX_WINDOW_SIZE),
                                    (int)MIN(height, MAX_WINDOW_SIZE));
    if (preference_get_flag("window", "maximized", false))
        gtk_window_maximize(window);
}

static void remember_size(GtkWindow *window)
{
    int width = 0, height = 0;
    gtk_window_get_default_size(window, &width, &height);
    preference_set_number("window", "width", width);
    preference_set_number("window", "height", height);
    preference_set_flag("window", "maximized", gtk_window_is_maximized(window));
}

static gboolean close_request(GtkWindow *window)
{
    SlWindow *self = SL_WINDOW(window);
    typing_finish(window);
    remember_size(window);
    sl_storage_close(self->storage);
    return GDK_EVENT_STOP;
}

// A dialog or a background job may keep a closed window alive, but not its draft or its clock.
static void unrealize(GtkWidget *widget)
{
    SlWindow *self = SL_WINDOW(widget);
    GTK_WIDGET_CLASS(sl_window_parent_class)->unrealize(widget);
    g_object_set(self->workbench.player, "playing", FALSE, NULL);
    g_clear_object(&self->storage);
}

static void dispose(GObject *object)
{
    // GTK 4.8 may keep the actions after the window, and through them the player and its world.
    gtk_widget_insert_action_group(GTK_WIDGET(object), "win", NULL);
    G_OBJECT_CLASS(sl_window_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    SlWindow *self = SL_WINDOW(object);
    Workbench workbench = self->workbench;
    g_clear_object(&self->storage);
    // The views that hang on the window as its data go first, while they can still use the rest.
    G_OBJECT_CLASS(sl_window_parent_class)->finalize(object);
    g_object_unref(workbench.player);
    g_object_unref(workbench.document);
}

static void sl_window_class_init(SlWindowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->unrealize = unrealize;
    GTK_WINDOW_CLASS(class)->close_request = close_request;

    gtk_widget_class_set_template_from_resource(widget_class, "/app/steerlab/shell/window.ui");
    gtk_widget_class_bind_template_child(widget_class, SlWindow, heading);
    gtk_widget_class_bind_template_child(widget_class, SlWindow, side_pages);
    gtk_widget_class_bind_template_child(widget_class, SlWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, SlWindow, stage);
    gtk_widget_class_bind_template_child(widget_class, SlWindow, bottom);
    gtk_widget_class_bind_template_child(widget_class, SlWindow, transport);
    gtk_widget_class_bind_template_child(widget_class, SlWindow, recent);
    gtk_widget_class_bind_template_child(widget_class, SlWindow, hint_bar);
    gtk_widget_class_bind_template_child(widget_class, SlWindow, hint);
    gtk_widget_class_bind_template_child(widget_class, SlWindow, notices);
    gtk_widget_class_bind_template_child(widget_class, SlWindow, reload_bar);
    gtk_widget_class_bind_template_callback(widget_class, hide_hint);
    gtk_widget_class_bind_template_callback(widget_class, on_bottom_shown);
    gtk_widget_class_bind_template_callback(widget_class, keep_this_version);
}

static void sl_window_init(SlWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    widget_name_from_tooltips(self);
    recent_attach(self->recent);

    GtkDropTarget *drop = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drop));
}

static void add_views(SlWindow *self)
{
    const Workbench *workbench = &self->workbench;
    adw_bin_set_child(self->stage, GTK_WIDGET(workbench->canvas));
    adw_bin_set_child(self->transport, sl_transport_new(workbench->player, G_ACTION_MAP(self)));
    adw_view_stack_add_titled_with_icon(self->side_pages, sl_group_page_new(workbench->player),
                                        "groups", _("Groups"), "steerlab-group-symbolic");
    adw_view_stack_add_titled_with_icon(self->side_pages, sl_scene_page_new(workbench->document),
                                        "scene", _("Scene"), "steerlab-scene-symbolic");
    pictures_attach(workbench);
    importer_attach(workbench);
    exporter_attach(workbench);
    finder_attach(workbench);
    analysis_attach(workbench);
}

static void follow(SlWindow *self, const char *signal, GCallback handler)
{
    g_signal_connect_object(self->workbench.document, signal, handler, self, G_CONNECT_SWAPPED);
}

static void follow_document(SlWindow *self)
{
    follow(self, "notify::title", G_CALLBACK(show_title));
    follow(self, "notify::file", G_CALLBACK(show_title));
    follow(self, "notify::modified", G_CALLBACK(show_title));
    follow(self, "changed", G_CALLBACK(show_hint));
    follow(self, "loaded", G_CALLBACK(on_loaded));
    follow(self, "refused", G_CALLBACK(on_refused));
    g_object_bind_property(sl_storage_get_watch(self->storage), "outdated", self->reload_bar,
                           "visible", G_BINDING_SYNC_CREATE);
    show_title(self);
    show_hint(self);
    on_loaded(self);
}

// A monitor misses changes on a network drive, or behind a link.
static void on_activated(SlWindow *self)
{
    if (self->storage && gtk_window_is_active(GTK_WINDOW(self)))
        sl_disk_watch_check(sl_storage_get_watch(self->storage));
}

SlWindow *sl_window_new(GtkApplication *application)
{
    SlWindow *self = g_object_new(SL_TYPE_WINDOW, "application", application, NULL);
    SlDocument *document = sl_document_new(library_scene(0));
    SlPlayer *player = sl_player_new(document);
    self->workbench = (Workbench){
        .window = ADW_APPLICATION_WINDOW(self),
        .document = document,
        .player = player,
        .canvas = SL_CANVAS(sl_canvas_new(player)),
        .toasts = self->toasts,
        .side_pages = self->side_pages,
        .bottom = self->bottom,
        .notices = self->notices,
    };
    self->storage = sl_storage_new(GTK_WINDOW(self), document, self->toasts);
    window_actions_add(self);
    keyboard_attach(&self->workbench);
    add_views(self);
    follow_document(self);
    g_signal_connect(self, "notify::is-active", G_CALLBACK(on_activated), NULL);
    restore_size(GTK_WINDOW(self));

    // A question in one window must not block the others.
    g_autoptr(GtkWindowGroup) group = gtk_window_group_new();
    gtk_window_group_add_window(group, GTK_WINDOW(self));
    return self;
}

SlWindow *sl_window_open_another(SlWindow *self)
{
    SlWindow *other = sl_window_new(gtk_window_get_application(GTK_WINDOW(self)));
    gtk_window_present(GTK_WINDOW(other));
    return other;
}
