#include "common/file-dialog.h"

#include <glib/gi18n.h>

typedef struct {
    GtkWindow *window;
    FileDialogKind kind;
    const char *suffix;
    FileChosen chosen;
    gpointer data;
} Pending;

/// A name typed without a suffix gets one, unless that would replace a file unasked.
static GFile *with_suffix(GFile *file, const char *suffix)
{
    g_autofree char *name = g_file_get_basename(file);
    g_autoptr(GFile) folder = g_file_get_parent(file);
    if (!folder || strchr(name, '.') || g_file_query_exists(file, NULL))
        return g_object_ref(file);
    g_autofree char *full_name = g_strconcat(name, ".", suffix, NULL);
    g_autoptr(GFile) full = g_file_get_child(folder, full_name);
    return g_object_ref(g_file_query_exists(full, NULL) ? file : full);
}

static void finish(Pending *pending, GFile *file)
{
    g_autoptr(GFile) completed = file && pending->kind == FILE_DIALOG_SAVE && pending->suffix
                                     ? with_suffix(file, pending->suffix)
                                     : NULL;
    if (gtk_widget_get_visible(GTK_WIDGET(pending->window)))
        pending->chosen(completed ? completed : file, pending->data);
    g_object_unref(pending->window);
    g_free(pending);
}

static void add_filter(GListStore *filters, const char *name, const char *const *patterns)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, name);
    for (; *patterns; patterns++)
        gtk_file_filter_add_pattern(filter, *patterns);
    g_list_store_append(filters, filter);
}

static GListModel *make_filters(const char *suffixes)
{
    GListStore *filters = g_list_store_new(GTK_TYPE_FILE_FILTER);
    g_autoptr(GString) name = g_string_prepend(g_string_new(suffixes), "*.");
    g_string_replace(name, " ", ", *.", 0);
    g_auto(GStrv) patterns = g_strsplit(name->str, ", ", -1);
    add_filter(filters, name->str, (const char *const *)patterns);
    add_filter(filters, _("All Files"), (const char *[]){"*", NULL});
    return G_LIST_MODEL(filters);
}

#if GTK_CHECK_VERSION(4, 10, 0)

static const struct {
    void (*start)(GtkFileDialog *, GtkWindow *, GCancellable *, GAsyncReadyCallback, gpointer);
    GFile *(*finish)(GtkFileDialog *, GAsyncResult *, GError **);
} calls[] = {
    [FILE_DIALOG_OPEN] = {gtk_file_dialog_open, gtk_file_dialog_open_finish},
    [FILE_DIALOG_SAVE] = {gtk_file_dialog_save, gtk_file_dialog_save_finish},
    [FILE_DIALOG_FOLDER] = {gtk_file_dialog_select_folder, gtk_file_dialog_select_folder_finish},
};

static void on_answer(GObject *dialog, GAsyncResult *result, gpointer data)
{
    Pending *pending = data;
    g_autoptr(GFile) file = calls[pending->kind].finish(GTK_FILE_DIALOG(dialog), result, NULL);
    finish(pending, file);
}

static void show(FileDialog request, GListModel *filters, Pending *pending)
{
    g_autoptr(GtkFileDialog) dialog = gtk_file_dialog_new();
    gtk_file_dialog_set_title(dialog, request.title);
    gtk_file_dialog_set_initial_folder(dialog, request.folder);
    gtk_file_dialog_set_initial_name(dialog, request.name);
    if (filters)
        gtk_file_dialog_set_filters(dialog, filters);
    calls[request.kind].start(dialog, pending->window, NULL, on_answer, pending);
}

#else

static void on_answer(GtkFileChooser *dialog, int response, Pending *pending)
{
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(dialog) : NULL;
    finish(pending, file);
    g_object_unref(dialog);
}

static void show(FileDialog request, GListModel *filters, Pending *pending)
{
    static const GtkFileChooserAction actions[] = {
        [FILE_DIALOG_OPEN] = GTK_FILE_CHOOSER_ACTION_OPEN,
        [FILE_DIALOG_SAVE] = GTK_FILE_CHOOSER_ACTION_SAVE,
        [FILE_DIALOG_FOLDER] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
    };
    const char *accept = request.kind == FILE_DIALOG_FOLDER ? _("_Select") : NULL;
    GtkFileChooser *dialog = GTK_FILE_CHOOSER(gtk_file_chooser_native_new(
        request.title, pending->window, actions[request.kind], accept, NULL));
    if (request.folder)
        gtk_file_chooser_set_current_folder(dialog, request.folder, NULL);
    if (request.name)
        gtk_file_chooser_set_current_name(dialog, request.name);
    for (guint i = 0; filters && i < g_list_model_get_n_items(filters); i++) {
        g_autoptr(GtkFileFilter) filter = g_list_model_get_item(filters, i);
        gtk_file_chooser_add_filter(dialog, filter);
    }
    g_signal_connect(dialog, "response", G_CALLBACK(on_answer), pending);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

#endif

void file_dialog_show(GtkWidget *parent, FileDialog request, FileChosen chosen, gpointer data)
{
    Pending *pending = g_new(Pending, 1);
    *pending = (Pending){g_object_ref(GTK_WINDOW(gtk_widget_get_root(parent))), request.kind,
                         g_intern_string(request.suffix), chosen, data};
    g_autoptr(GListModel) filters = request.suffix ? make_filters(request.suffix) : NULL;
    show(request, filters, pending);
}
