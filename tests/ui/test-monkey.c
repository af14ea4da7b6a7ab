// Thousands of seeded edits, drags, undos and loads in the real window. A GTK warning is fatal,
// and a sanitizer build reports leaks. MONKEY_SEED and MONKEY_MOVES choose another run.
#include <glib/gstdio.h>

#include "common/file-dialog.h"
#include "panel/number-entry.h"
#include "scene/library.h"
#include "scene/settings.h"
#include "shell/application.h"
#include "shell/keyboard.h"
#include "shell/window.h"

enum { DEFAULT_MOVES = 8000, MAX_QUICK_AGENTS = 500, PATIENCE_SECONDS = 60, WHEEL_UP = 4 };

typedef struct {
    GRand *random;
    SlWindow *window;
    GFile *file;
    int n_changes, n_loads;
} Monkey;

typedef struct {
    FileDialogKind kind;
    FileChosen chosen;
    gpointer data;
} FileQuestion;

static FileQuestion file_question;

#define PICK(monkey, array) ((array)[below((monkey), G_N_ELEMENTS(array))])

static int below(Monkey *monkey, size_t count)
{
    return g_rand_int_range(monkey->random, 0, (int)count);
}

static int number_from_environment(const char *name, int fallback)
{
    const char *text = g_getenv(name);
    return text ? (int)g_ascii_strtoll(text, NULL, 10) : fallback;
}

static SlDocument *document_of(Monkey *monkey)
{
    return sl_window_get_workbench(monkey->window)->document;
}

// The build links every call of these functions to their wrappers.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
void __wrap_file_dialog_show(GtkWidget *parent, FileDialog request, FileChosen chosen,
                             gpointer data);
void __wrap_help_show(GtkWindow *window);
cairo_surface_t *__wrap_scene_thumbnail(const Scene *scene, int width, int height, bool dark);

/// The next move answers. The desktop's own dialog is slow, and the other window tests cover it.
void __wrap_file_dialog_show(GtkWidget *parent, FileDialog request, FileChosen chosen,
                             gpointer data)
{
    file_question = (FileQuestion){request.kind, chosen, data};
}

/// It would start another program.
void __wrap_help_show(GtkWindow *window) {}

/// Running every scene of the gallery each time would take a third of the test.
cairo_surface_t *__wrap_scene_thumbnail(const Scene *scene, int width, int height, bool dark)
{
    return cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void answer_file_question(Monkey *monkey)
{
    static const char *const names[] = {"monkey.json", "other.json", "no/such.json", NULL};
    FileQuestion question = file_question;
    file_question.chosen = NULL;
    const char *name = question.kind == FILE_DIALOG_FOLDER ? "." : PICK(monkey, names);
    g_autoptr(GFile) file = name ? g_file_new_build_filename(g_get_home_dir(), name, NULL) : NULL;
    question.chosen(file, question.data);
}

/// These end the run, have a scene too large to keep it quick, or are wholly libadwaita's.
static bool is_off_limits(GtkWidget *widget)
{
    return GTK_IS_WINDOW_CONTROLS(widget) || gtk_widget_has_css_class(widget, "gallery") ||
           ADW_IS_ABOUT_WINDOW(widget);
}

static bool is_in_sight(GtkWidget *widget)
{
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(widget));
    graphene_rect_t bounds;
    return gtk_widget_compute_bounds(widget, window, &bounds) && bounds.size.height > 0 &&
           gtk_widget_contains(window, bounds.origin.x, bounds.origin.y);
}

static bool is_control(GtkWidget *widget)
{
    return GTK_IS_ACTIONABLE(widget) || GTK_IS_SCALE(widget) || GTK_IS_ENTRY(widget) ||
           GTK_IS_FLOW_BOX_CHILD(widget) || GTK_IS_SCROLLED_WINDOW(widget) ||
           GTK_IS_LIST_VIEW(gtk_widget_get_parent(widget));
}

/// An open menu hides every other control from the pointer. Returns whether there is one.
static bool collect_controls(GtkWidget *widget, GPtrArray *controls)
{
    if (!gtk_widget_get_mapped(widget) || !gtk_widget_is_sensitive(widget) || is_off_limits(widget))
        return false;
    if (GTK_IS_POPOVER(widget))
        g_ptr_array_set_size(controls, 0);
    if (is_control(widget) || GTK_IS_POPOVER(widget))
        g_ptr_array_add(controls, widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        if (collect_controls(child, controls))
            return true;
    return GTK_IS_POPOVER(widget);
}

static void type_into(Monkey *monkey, GtkWidget *entry)
{
    static const char *const texts[] = {"0",   "1",     "2,5",   "-3", "0.001",  "60",
                                        "200", "1e300", "1,000", "",   "<b>&_a", "é\"/ %s"};
    gtk_widget_grab_focus(entry);
    gtk_editable_set_text(GTK_EDITABLE(entry), PICK(monkey, texts));
    if (SL_IS_NUMBER_ENTRY(entry) && below(monkey, 2))
        g_signal_emit_by_name(entry, "activate");
}

static void slide(Monkey *monkey, GtkAdjustment *range)
{
    double lower = gtk_adjustment_get_lower(range), upper = gtk_adjustment_get_upper(range);
    for (int i = 0; i < 3; i++)
        gtk_adjustment_set_value(range, lower + (upper - lower) * below(monkey, 21) / 20);
}

static gboolean count_frame(GtkWidget *window, GdkFrameClock *clock, gpointer frames_left)
{
    return --*(int *)frames_left > 0;
}

static void wait_frames(Monkey *monkey, int frames_left)
{
    gtk_widget_add_tick_callback(GTK_WIDGET(monkey->window), count_frame, &frames_left, NULL);
    while (frames_left > 0)
        g_main_context_iteration(NULL, TRUE);
}

// GTK cannot place the menu of a button that has been scrolled off the screen.
static void open_menu(Monkey *monkey, GtkWidget *button)
{
    wait_frames(monkey, 3);
    if (gtk_widget_get_mapped(button) && is_in_sight(button))
        g_signal_emit_by_name(button, "clicked");
}

static void use_control(Monkey *monkey, GtkWidget *control)
{
    GtkWidget *parent = gtk_widget_get_parent(control);
    if ((GTK_IS_MENU_BUTTON(parent) || GTK_IS_DROP_DOWN(parent)) && GTK_IS_BUTTON(control)) {
        open_menu(monkey, control);
    } else if (GTK_IS_SCALE(control)) {
        slide(monkey, gtk_range_get_adjustment(GTK_RANGE(control)));
    } else if (GTK_IS_SCROLLED_WINDOW(control)) {
        slide(monkey, gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(control)));
    } else if (GTK_IS_ENTRY(control)) {
        type_into(monkey, control);
    } else if (GTK_IS_POPOVER(control)) {
        gtk_popover_popdown(GTK_POPOVER(control));
    } else if (GTK_IS_BUTTON(control)) {
        g_signal_emit_by_name(control, "clicked");
    } else {
        gtk_widget_activate(control);
    }
}

static void use_any_control(Monkey *monkey, GtkWidget *window)
{
    g_autoptr(GPtrArray) controls = g_ptr_array_new();
    collect_controls(window, controls);
    if (controls->len == 0)
        return;
    g_autoptr(GtkWidget) control = g_object_ref(controls->pdata[below(monkey, controls->len)]);
    typing_finish(GTK_WINDOW(window)); // As a click on it would.
    if (gtk_widget_get_mapped(control))
        use_control(monkey, control);
}

static void on_exit_of(GObject *process, GAsyncResult *result, gpointer done)
{
    *(bool *)done = true;
}

/// Real presses and moves on the canvas, clear of the controls around its edges.
static void drag_on_canvas(Monkey *monkey, int button, bool lets_go)
{
    graphene_rect_t canvas;
    if (!gtk_widget_compute_bounds(GTK_WIDGET(sl_window_get_workbench(monkey->window)->canvas),
                                   GTK_WIDGET(monkey->window), &canvas))
        return;
    g_autoptr(GString) command = g_string_new("xdotool getactivewindow");
    for (int i = 0; i < 3; i++) {
        double x = canvas.origin.x + canvas.size.width * (20 + below(monkey, 60)) / 100.0;
        double y = canvas.origin.y + canvas.size.height * (20 + below(monkey, 60)) / 100.0;
        g_string_append_printf(command, " mousemove --window %%1 %d %d", (int)x, (int)y);
        if (i == 0)
            g_string_append_printf(command, " mousedown %d", button);
    }
    if (lets_go)
        g_string_append_printf(command, " mouseup %d", button);
    g_auto(GStrv) arguments = g_strsplit(command->str, " ", -1);
    g_autoptr(GSubprocess) process =
        g_subprocess_newv((const char *const *)arguments, G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL);
    g_assert_nonnull(process);
    bool done = false;
    g_subprocess_wait_async(process, NULL, on_exit_of, &done);
    while (!done)
        g_main_context_iteration(NULL, TRUE);
}

static void use_pointer(Monkey *monkey)
{
    int wheel = WHEEL_UP + below(monkey, 2);
    drag_on_canvas(monkey, below(monkey, 8) ? GDK_BUTTON_PRIMARY : wheel, true);
}

static void load_something(Monkey *monkey)
{
    int index = below(monkey, library_count_scenes());
    g_autoptr(Scene) scene = library_scene(index);
    if (scene_count_agents(scene) > MAX_QUICK_AGENTS)
        return;
    if (below(monkey, 2)) {
        gtk_widget_activate_action(GTK_WIDGET(monkey->window), "win.open-built-in", "i", index);
        return;
    }
    g_assert_true(scene_save(scene, monkey->file, NULL));
    sl_storage_open(sl_window_get_storage(monkey->window), monkey->file);
}

static void run_command(Monkey *monkey)
{
    static const char *const actions[] = {
        "win.undo",         "win.undo",     "win.undo",        "win.redo",    "win.redo",
        "win.delete-group", "win.restart",  "win.step",        "win.playing", "win.duplicate-group",
        "win.add-state",    "win.add-exit", "win.add-variant",
    };
    GtkWidget *window = GTK_WIDGET(monkey->window);
    int kind = below(monkey, 100);
    if (kind < 70)
        gtk_widget_activate_action(window, PICK(monkey, actions), NULL);
    else if (kind < 80)
        gtk_widget_activate_action(window, "win.add-behavior", "i",
                                   below(monkey, N_BEHAVIOR_TYPES));
    else if (kind < 88)
        gtk_widget_activate_action(window, below(monkey, 2) ? "win.add-group" : "win.use-preset",
                                   "s", number_text(below(monkey, library_count_presets())).text);
    else if (kind < 96)
        load_something(monkey);
    else if (kind < 97)
        gtk_widget_activate_action(window, "win.new", NULL);
    else
        gtk_widget_activate_action(window, "win.save", NULL);
}

static GtkWindow *find_dialog(Monkey *monkey)
{
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
        if (window != GTK_WINDOW(monkey->window) && gtk_widget_get_visible(GTK_WIDGET(window)))
            return window;
    }
    return NULL;
}

static void dismiss(GtkWindow *dialog)
{
    if (ADW_IS_MESSAGE_DIALOG(dialog) &&
        adw_message_dialog_has_response(ADW_MESSAGE_DIALOG(dialog), "discard"))
        adw_message_dialog_set_close_response(ADW_MESSAGE_DIALOG(dialog), "discard");
    gtk_window_close(dialog);
}

static void use_dialog(Monkey *monkey, GtkWindow *dialog)
{
    if (below(monkey, 8) == 0)
        dismiss(dialog);
    else
        use_any_control(monkey, GTK_WIDGET(dialog));
}

static bool has_open_menu(Monkey *monkey)
{
    g_autoptr(GPtrArray) controls = g_ptr_array_new();
    return collect_controls(GTK_WIDGET(monkey->window), controls);
}

// GTK 4.8 moves the focus off a hidden widget on the next frame, and leaks that widget if another
// is hidden first. No hand is that quick.
static void let_focus_move_on(Monkey *monkey)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(monkey->window));
    if (focus && !gtk_widget_get_mapped(focus))
        wait_frames(monkey, 2);
}

static void make_move(Monkey *monkey)
{
    GtkWindow *dialog = find_dialog(monkey);
    int kind = below(monkey, 100);
    if (file_question.chosen)
        answer_file_question(monkey);
    else if (dialog)
        use_dialog(monkey, dialog);
    else if (kind < 65 || has_open_menu(monkey))
        use_any_control(monkey, GTK_WIDGET(monkey->window));
    else if (kind < 73)
        use_pointer(monkey);
    else
        run_command(monkey);
    let_focus_move_on(monkey);
    // A running scene always has another frame to draw, so this does not wait for quiet.
    if (dialog || below(monkey, 4) == 0)
        for (int i = 0; i < 4; i++)
            g_main_context_iteration(NULL, FALSE);
}

static void assert_scene_reads_back(const Scene *scene)
{
    g_autofree char *json = scene_to_json(scene);
    g_autoptr(GError) error = NULL;
    g_autoptr(Scene) read = scene_parse(json, strlen(json), "monkey", &error);
    g_assert_no_error(error);
    g_assert_cmpint(read->n_groups, ==, scene->n_groups);
}

static void count_signal(int *count)
{
    ++*count;
}

// On X11, GTK 4.8 now and then leaks its question to the next owner of a selection. A clipboard
// that hears nothing from the display asks none.
static void deafen_clipboards(GdkDisplay *display)
{
    g_signal_handlers_disconnect_by_data(display, gdk_display_get_primary_clipboard(display));
    g_signal_handlers_disconnect_by_data(display, gdk_display_get_clipboard(display));
}

/// Everything that the window owns must go with it, even what the pointer still holds.
static void close_during_drag(Monkey *monkey)
{
    while (file_question.chosen || find_dialog(monkey) || has_open_menu(monkey))
        make_move(monkey);
    drag_on_canvas(monkey, GDK_BUTTON_PRIMARY, false);
    wait_frames(monkey, 3);

    gpointer window = monkey->window, document = document_of(monkey);
    g_object_add_weak_pointer(window, &window);
    g_object_add_weak_pointer(document, &document);
    gtk_window_destroy(window);
    gint64 deadline = g_get_monotonic_time() + PATIENCE_SECONDS * G_TIME_SPAN_SECOND;
    while (document && g_get_monotonic_time() < deadline)
        if (!g_main_context_iteration(NULL, FALSE))
            g_usleep(1000);
    g_assert_null(window);
    g_assert_null(document);
}

static void run_monkey(GtkApplication *application, Monkey *monkey)
{
    monkey->window = SL_WINDOW(gtk_application_get_active_window(application));
    SlDocument *document = document_of(monkey);
    g_signal_connect_swapped(document, "changed", G_CALLBACK(count_signal), &monkey->n_changes);
    g_signal_connect_swapped(document, "loaded", G_CALLBACK(count_signal), &monkey->n_loads);
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE,
                 "gtk-recent-files-enabled", FALSE, NULL);
    deafen_clipboards(gdk_display_get_default());

    int moves = number_from_environment("MONKEY_MOVES", DEFAULT_MOVES);
    for (int i = 0; i < moves; i++) {
        make_move(monkey);
        if (i % 50 == 0)
            assert_scene_reads_back(sl_document_get_scene(document));
    }
    g_test_message("%d changes, %d loads", monkey->n_changes, monkey->n_loads);
    g_assert_cmpint(monkey->n_changes, >, moves / 10);
    g_assert_cmpint(monkey->n_loads, >, moves / 500);
    close_during_drag(monkey);
}

static void test_monkey(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(number_from_environment("MONKEY_SEED", 1));
    g_autoptr(GFile) file = g_file_new_build_filename(g_get_home_dir(), "monkey.json", NULL);
    Monkey monkey = {.random = random, .file = file};
    g_assert_cmpint(g_chdir(g_get_home_dir()), ==, 0);

    g_autoptr(GApplication) application = sl_application_new();
    g_signal_connect_after(application, "activate", G_CALLBACK(run_monkey), &monkey);
    g_assert_cmpint(g_application_run(application, 0, NULL), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    if (!g_getenv("STEERLAB_TEST_DESKTOP"))
        g_error("This test moves the pointer and writes files. Run it through desktop.py.");
    g_test_add_func("/window/monkey", test_monkey);
    return g_test_run();
}
