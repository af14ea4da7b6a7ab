#include "shell/help.h"

#include <glib/gi18n.h>

#include "common/message.h"
#include "common/widgets.h"

static char *manual_folder(void)
{
#ifdef G_OS_WIN32
    g_autofree char *home = g_win32_get_package_installation_directory_of_module(NULL);
    return g_build_filename(home, "docs", NULL);
#else
    return g_strdup(g_file_test(INSTALLED_MANUAL, G_FILE_TEST_IS_DIR) ? INSTALLED_MANUAL
                                                                      : SOURCE_MANUAL);
#endif
}

// Many systems have no program for Markdown, and all have one for text.
static bool open_as_text(const char *uri, GAppLaunchContext *context)
{
    g_autofree char *type = g_content_type_from_mime_type("text/plain");
    g_autoptr(GAppInfo) editor = type ? g_app_info_get_default_for_type(type, FALSE) : NULL;
    return editor && g_app_info_launch_uris(editor, &(GList){(gpointer)uri}, context, NULL);
}

static gboolean open_page(GtkWidget *label, const char *link)
{
    g_autofree char *folder = manual_folder(), *page = g_strndup(link, strcspn(link, "#"));
    g_autofree char *path = g_build_filename(folder, page, NULL);
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    g_autoptr(GdkAppLaunchContext) context =
        gdk_display_get_app_launch_context(gtk_widget_get_display(label));
    g_autoptr(GError) error = NULL;
    if (!g_app_info_launch_default_for_uri(uri, G_APP_LAUNCH_CONTEXT(context), &error) &&
        !open_as_text(uri, G_APP_LAUNCH_CONTEXT(context))) {
        g_prefix_error(&error, "%s: ", path);
        message_show_error(label, _("Could Not Open the Page"), error);
    }
    return true;
}

// Pango markup for the little Markdown that the tutorial uses. Its pictures are of the window,
// which the reader has at hand.
static char *markup_of(const char *markdown)
{
    static const char *const RULES[][2] = {
        {"^!\\[.*\n\n", ""},
        {"(?<=.)\n(?!\n|\\d\\. |```|$) *", " "},
        {"^```\\w* (.*)\n```", "<tt>\\1</tt>"},
        {"^#+ (.*)", "<big><b>\\1</b></big>"},
        {"`(.+?)`", "<tt>\\1</tt>"},
        {"\\*\\*(.+?)\\*\\*", "<b>\\1</b>"},
        {"\\*(.+?)\\*", "<i>\\1</i>"},
        {"\\[(.+?)\\]\\((.+?)\\)", "<a href=\"\\2\">\\1</a>"},
    };
    char *text = g_markup_escape_text(markdown, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(RULES); i++) {
        g_autoptr(GRegex) regex = g_regex_new(RULES[i][0], G_REGEX_MULTILINE, 0, NULL);
        g_autofree char *before = text;
        text = g_regex_replace(regex, before, -1, 0, RULES[i][1], 0, NULL);
    }
    return text;
}

static GtkWidget *page_new(const char *markdown)
{
    GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8);
    gtk_widget_add_css_class(page, "tutorial");
    g_autofree char *markup = markup_of(markdown);
    g_auto(GStrv) lines = g_strsplit(markup, "\n", -1);
    // The first is the title, which the window has.
    for (guint i = 1; i < g_strv_length(lines); i++) {
        if (!*lines[i])
            continue;
        GtkWidget *label =
            paragraph_new(NULL, g_str_has_prefix(lines[i], "<big>") ? "section" : "body");
        gtk_label_set_markup(GTK_LABEL(label), lines[i]);
        gtk_label_set_selectable(GTK_LABEL(label), g_str_has_prefix(lines[i], "<tt>"));
        g_signal_connect(label, "activate-link", G_CALLBACK(open_page), NULL);
        gtk_box_append(GTK_BOX(page), label);
    }
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", page, "hscrollbar-policy",
                        GTK_POLICY_NEVER, NULL);
}

// The page outlasts its window, and keeps the reader's place. The window is never just hidden: GTK
// crashes when a screen reader asks for a hidden one.
void help_show(GtkWindow *window)
{
    GtkWidget *page = g_object_get_data(G_OBJECT(window), "tutorial");
    if (!page) {
        g_autofree char *folder = manual_folder(), *text = NULL;
        g_autofree char *path = g_build_filename(folder, "tutorial.md", NULL);
        g_autoptr(GError) error = NULL;
        if (!g_file_get_contents(path, &text, NULL, &error)) {
            message_show_error(GTK_WIDGET(window), _("Could Not Open the Tutorial"), error);
            return;
        }
        page = g_object_ref_sink(page_new(text));
        g_object_set_data_full(G_OBJECT(window), "tutorial", page, g_object_unref);
    }
    GtkWindow *tutorial = GTK_WINDOW(gtk_widget_get_root(page));
    if (!tutorial) {
        tutorial = g_object_new(GTK_TYPE_WINDOW, "title", _("Tutorial"), "transient-for", window,
                                "destroy-with-parent", TRUE, "default-width", 420, "default-height",
                                520, "titlebar", gtk_header_bar_new(), "child", page, NULL);
        gtk_window_set_focus(tutorial, page); // Or it scrolls to the first link.
        window_close_on_escape(tutorial);
    }
    gtk_window_present(tutorial);
}
