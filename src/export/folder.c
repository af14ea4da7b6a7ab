#include "export/folder.h"

#include <glib/gi18n.h>

#include "scene/file.h"

#define SEAL "Exported by Steerlab, which asks before it replaces an edited file. Checksum:"

// Editors and version control change line ends, indentation and byte-order marks unasked.
static char *without_spacing(const char *text)
{
    GString *kept = g_string_new(NULL);
    for (text += g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0; *text; text++)
        if (!g_ascii_isspace(*text))
            g_string_append_c(kept, *text);
    return g_string_free(kept, FALSE);
}

static bool same_but_for_spacing(const char *a, const char *b)
{
    g_autofree char *first = without_spacing(a);
    g_autofree char *second = without_spacing(b);
    return g_str_equal(first, second);
}

static char *checksum(const char *text, const char *group)
{
    g_autofree char *content = without_spacing(text);
    group = group ? group : "";
    char *sum = g_compute_hmac_for_string(G_CHECKSUM_SHA1, (const guchar *)group, strlen(group),
                                          content, -1);
    sum[8] = '\0';
    return sum;
}

char *export_seal(const char *text, const char *group, const char *comment)
{
    g_autofree char *sealed = g_strdup_printf("%s\n%s " SEAL, text, comment);
    g_autofree char *sum = checksum(sealed, group);
    return g_strdup_printf("%s %s\n", sealed, sum);
}

static bool is_sealed(const char *text, const char *group)
{
    const char *seal = g_strrstr(text, SEAL);
    if (!seal)
        return false;
    g_autofree char *sealed = g_strndup(text, seal - text + strlen(SEAL));
    g_autofree char *sum = checksum(sealed, group);
    return same_but_for_spacing(sum, seal + strlen(SEAL));
}

// NULL for anything that is not a text file of a size that Steerlab might have written.
static char *load_text(GFile *file)
{
    g_autoptr(GFileInfo) info = g_file_query_info(file, "standard::*", 0, NULL, NULL);
    char *text = NULL;
    gsize length = 0;
    if (info && g_file_info_get_file_type(info) == G_FILE_TYPE_REGULAR &&
        g_file_info_get_size(info) <= MAX_FILE_BYTES &&
        g_file_load_contents(file, NULL, &text, &length, NULL, NULL) && strlen(text) != length)
        g_clear_pointer(&text, g_free);
    return text;
}

static GFile *find_below(GFile *folder, const char *name)
{
    g_autoptr(GFileEnumerator) children = g_file_enumerate_children(
        folder, "standard::name,standard::type", G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);
    GFile *found = NULL, *child = NULL;
    GFileInfo *info = NULL;
    while (!found && children && g_file_enumerator_iterate(children, &info, &child, NULL, NULL) &&
           info) {
        const char *own = g_file_info_get_name(info);
        bool is_compiled = own[0] != '.' && !g_str_has_suffix(own, "~");
        if (g_str_equal(own, name))
            found = g_object_ref(child);
        else if (is_compiled && g_file_info_get_file_type(info) == G_FILE_TYPE_DIRECTORY)
            found = find_below(child, name);
    }
    return found;
}

static GFile *find_in_unity_project(GFile *folder, const char *name)
{
    g_autofree char *own = g_file_get_basename(folder);
    g_autoptr(GFile) parent = g_file_get_parent(folder);
    if (g_strcmp0(own, "Assets") == 0)
        return find_below(folder, name);
    return parent ? find_in_unity_project(parent, name) : NULL;
}

GFile *export_place(const ExportFile *file, GFile *folder)
{
    g_autoptr(GFile) place = g_file_get_child(folder, file->name);
    bool must_be_single = !file->group && g_str_has_suffix(file->name, ".cs");
    GFile *other = must_be_single && !g_file_query_exists(place, NULL)
                       ? find_in_unity_project(folder, file->name)
                       : NULL;
    return other ? other : g_steal_pointer(&place);
}

static bool is_same_file(GFile *a, GFile *b)
{
    if (!a || !b || g_file_equal(a, b))
        return a && b;
    g_autoptr(GFileInfo) first = g_file_query_info(a, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);
    g_autoptr(GFileInfo) second = g_file_query_info(b, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);
    const char *id =
        first ? g_file_info_get_attribute_string(first, G_FILE_ATTRIBUTE_ID_FILE) : NULL;
    return id && second &&
           g_strcmp0(id, g_file_info_get_attribute_string(second, G_FILE_ATTRIBUTE_ID_FILE)) == 0;
}

// JSON has no comments to hold a seal, so a hidden file records a preset's checksum and its scene.
typedef struct {
    GFile *place;
    char *checksum; ///< NULL where there is no record.
    GFile *scene;
    char *scene_id;
} Record;

static void record_clear(Record *record)
{
    g_clear_object(&record->place);
    g_clear_object(&record->scene);
    g_free(record->checksum);
    g_free(record->scene_id);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Record, record_clear)

static Record record_load(GFile *folder, const ExportFile *preset)
{
    int stem = (int)(strlen(preset->name) - strlen(".json"));
    g_autofree char *name = g_strdup_printf(".steerlab/%.*s.ini", stem, preset->name);
    Record record = {g_file_resolve_relative_path(folder, name)};
    g_autofree char *text = load_text(record.place);
    g_autoptr(GKeyFile) keys = g_key_file_new();
    if (!text || !g_key_file_load_from_data(keys, text, strlen(text), 0, NULL))
        return record;
    g_autofree char *scene = g_key_file_get_string(keys, "export", "scene", NULL);
    record.scene = scene ? g_file_resolve_relative_path(folder, scene) : NULL;
    record.scene_id = g_key_file_get_string(keys, "export", "unsaved-scene", NULL);
    record.checksum = g_key_file_get_string(keys, "export", "checksum", NULL);
    return record;
}

// Relative where it can be, so that it holds in every copy of a project.
static char *path_from(GFile *folder, GFile *file)
{
    g_autofree char *below = g_file_get_relative_path(folder, file);
    if (below)
        return g_strdelimit(g_steal_pointer(&below), G_DIR_SEPARATOR_S, '/');
    g_autoptr(GFile) parent = g_file_get_parent(folder);
    g_autofree char *rest = parent ? path_from(parent, file) : g_file_get_parse_name(file);
    return g_strconcat(parent && !g_path_is_absolute(rest) ? "../" : "", rest, NULL);
}

static char *record_text(GFile *folder, const ExportFile *preset, ExportSource source)
{
    g_autoptr(GKeyFile) keys = g_key_file_new();
    g_autofree char *scene = source.file ? path_from(folder, source.file) : g_strdup(source.id);
    g_autofree char *sum = checksum(preset->text, preset->group);
    g_key_file_set_string(keys, "export", source.file ? "scene" : "unsaved-scene", scene);
    g_key_file_set_string(keys, "export", "checksum", sum);
    return g_key_file_to_data(keys, NULL, NULL);
}

static bool is_of_another_scene(const Record *record, ExportSource source)
{
    return record->checksum && g_strcmp0(record->scene_id, source.id) != 0 &&
           !is_same_file(record->scene, source.file) &&
           !is_same_file(record->scene, source.former_file);
}

static bool is_as_written(const char *text, const ExportFile *file, const Record *record)
{
    if (file->comment)
        return is_sealed(text, file->group);
    g_autofree char *sum = checksum(text, file->group);
    return g_strcmp0(sum, record->checksum) == 0;
}

static bool is_scene(const char *text)
{
    NamedPreset preset;
    g_autoptr(Scene) scene = text ? scene_parse(text, strlen(text), "", NULL) : NULL;
    return scene && !preset_parse(text, strlen(text), "", &preset, NULL);
}

static bool check_spares_scenes(const GPtrArray *files, GFile *folder, ExportSource source,
                                GError **error)
{
    for (guint i = 0; i < files->len; i++) {
        const ExportFile *file = files->pdata[i];
        g_autoptr(GFile) place = export_place(file, folder);
        g_autofree char *text = file->comment ? NULL : load_text(place);
        g_autofree char *name = g_file_get_parse_name(place);
        if (is_same_file(place, source.file) || is_scene(text))
            return input_fail(
                error, _("The export would replace a scene, %s. Choose another folder."), name);
    }
    return true;
}

static void list_name(GString *names, const char *name)
{
    g_string_append_printf(names, "%s\"%s\"", names->len ? ", " : "", name);
}

static bool check_nothing_is_lost(const GPtrArray *files, GFile *folder, ExportSource source,
                                  const Record *record, GError **error)
{
    g_autoptr(GString) edited = g_string_new(NULL), taken = g_string_new(NULL);
    for (guint i = 0; i < files->len; i++) {
        const ExportFile *file = files->pdata[i];
        g_autoptr(GFile) place = export_place(file, folder);
        g_autofree char *text = load_text(place);
        if (g_file_query_file_type(place, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL) ==
                G_FILE_TYPE_UNKNOWN ||
            (text && same_but_for_spacing(text, file->text)))
            continue;
        if (!text || !is_as_written(text, file, record))
            list_name(edited, file->name);
        else if (file->group && is_of_another_scene(record, source))
            list_name(taken, file->name);
    }

    g_autoptr(GString) message = g_string_new(NULL);
    g_autofree char *where = g_file_get_parse_name(folder);
    g_autofree char *scene = record->scene ? g_file_get_parse_name(record->scene)
                                           : g_strdup(_("one that was not saved"));
    if (edited->len)
        g_string_append_printf(message,
                               _("Edited, or not known to be this group's export, in %s: %s. "),
                               where, edited->str);
    if (taken->len)
        g_string_append_printf(message, _("Exported from another scene, %s, into %s: %s. "), scene,
                               where, taken->str);
    if (message->len)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_EXISTS, g_strchomp(message->str));
    return message->len == 0;
}

static bool make_folder(GFile *folder, GError **error)
{
    GFileType type = g_file_query_file_type(folder, 0, NULL);
    if (type == G_FILE_TYPE_UNKNOWN)
        return g_file_make_directory_with_parents(folder, NULL, error);
    g_autofree char *where = g_file_get_parse_name(folder);
    return type == G_FILE_TYPE_DIRECTORY || input_fail(error, _("%s is not a folder."), where);
}

// An engine recompiles a script whose date has changed.
static bool write_if_changed(GFile *place, const char *text, GError **error)
{
    g_autofree char *old = load_text(place);
    return g_strcmp0(old, text) == 0 || file_replace(place, text, strlen(text), error);
}

bool export_write(const GPtrArray *files, GFile *folder, ExportSource source, bool force,
                  GError **error)
{
    const ExportFile *preset = files->pdata[files->len - 1];
    g_auto(Record) record = record_load(folder, preset);
    g_autoptr(GFile) records = g_file_get_parent(record.place);
    if (!make_folder(folder, error) || !check_spares_scenes(files, folder, source, error) ||
        (!force && !check_nothing_is_lost(files, folder, source, &record, error)) ||
        !make_folder(records, error))
        return false;
    for (guint i = 0; i < files->len; i++) {
        const ExportFile *file = files->pdata[i];
        g_autoptr(GFile) place = export_place(file, folder);
        if (!write_if_changed(place, file->text, error))
            return false;
    }
    g_autofree char *text = record_text(folder, preset, source);
    return write_if_changed(record.place, text, error);
}
