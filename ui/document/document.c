#include "document/document.h"

#include <glib/gi18n.h>

#include "import/apply.h"
#include "scene/file.h"

struct _SlDocument {
    GObject parent;
    Scene *scene;
    Scene *saved;
    GFile *file;
    char *title;
    UndoStack undo, redo;
    int chosen_group, chosen_state;
    int gesture_depth;
    gconstpointer run;
    bool step_is_open; // The latest undo step may take more edits.
    bool modified, can_undo, can_redo;
};

enum {
    PROP_CHOSEN_GROUP = 1,
    PROP_CHOSEN_STATE,
    PROP_MODIFIED,
    PROP_CAN_UNDO,
    PROP_CAN_REDO,
    PROP_FILE,
    PROP_TITLE
};
static GParamSpec *properties[PROP_TITLE + 1];

enum { CHANGED, LOADED, REFUSED, N_SIGNALS };
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE(SlDocument, sl_document, G_TYPE_OBJECT)

static void notify(SlDocument *self, int property)
{
    g_object_notify_by_pspec(G_OBJECT(self), properties[property]);
}

static void update_flag(SlDocument *self, bool *flag, bool value, int property)
{
    if (*flag == value)
        return;
    *flag = value;
    notify(self, property);
}

static char *make_title(SlDocument *self)
{
    const char *title = self->scene->title;
    if (!self->file)
        return g_strdup(title && *title ? title : _("Untitled"));
    g_autofree char *name = g_file_get_basename(self->file);
    return g_filename_display_name(name);
}

static void update_properties(SlDocument *self)
{
    update_flag(self, &self->modified, !self->saved || !scene_equal(self->scene, self->saved),
                PROP_MODIFIED);
    update_flag(self, &self->can_undo, undo_stack_peek(&self->undo), PROP_CAN_UNDO);
    update_flag(self, &self->can_redo, undo_stack_peek(&self->redo), PROP_CAN_REDO);
    g_autofree char *old_title = self->title;
    self->title = make_title(self);
    if (g_strcmp0(old_title, self->title) != 0)
        notify(self, PROP_TITLE);
}

/// Tells everyone of a new self->scene, once the whole document agrees with it.
static void announce(SlDocument *self, int chosen_group, bool loaded)
{
    g_object_freeze_notify(G_OBJECT(self));
    sl_document_choose_group(self, chosen_group);
    update_properties(self);
    if (loaded)
        g_signal_emit(self, signals[LOADED], 0);
    g_signal_emit(self, signals[CHANGED], 0);
    g_object_thaw_notify(G_OBJECT(self));
}

/// The chosen group's index in an edited scene: by its name, or else by its place.
static int follow_chosen_group(SlDocument *self, const Scene *edited)
{
    if (self->chosen_group < 0)
        return 0;
    int found = scene_find_group(edited, self->scene->groups[self->chosen_group].name);
    return found >= 0 ? found : self->chosen_group;
}

void sl_document_edit_in_run(SlDocument *self, Scene *edited, const GError *error,
                             gconstpointer run)
{
    g_autoptr(Scene) scene = edited;
    g_autoptr(GError) broken_limit = NULL;
    if (error || !scene_check(scene, &broken_limit)) {
        g_signal_emit(self, signals[REFUSED], 0, (error ? error : broken_limit)->message);
        return;
    }
    if (scene_equal(scene, self->scene))
        return;

    int chosen_group = follow_chosen_group(self, scene);
    bool joins = self->step_is_open && (self->gesture_depth > 0 || (run && run == self->run));
    g_autoptr(Scene) before = self->scene;
    int chosen_before = self->chosen_group;
    if (joins) {
        scene_free(before);
        before = undo_stack_pop(&self->undo, &chosen_before);
    }
    // A drag that ends where it began leaves nothing to undo.
    self->step_is_open = !joins || !scene_equal(before, scene);
    if (self->step_is_open)
        undo_stack_push(&self->undo, g_steal_pointer(&before), chosen_before, scene);
    undo_stack_clear(&self->redo);
    self->run = run;
    self->scene = g_steal_pointer(&scene);
    announce(self, chosen_group, false);
}

void sl_document_edit(SlDocument *self, Scene *edited, const GError *error)
{
    sl_document_edit_in_run(self, edited, error, NULL);
}

void sl_document_end_run(SlDocument *self)
{
    self->run = NULL;
}

void sl_document_begin_gesture(SlDocument *self)
{
    if (self->gesture_depth++ == 0)
        self->step_is_open = false;
}

void sl_document_end_gesture(SlDocument *self)
{
    g_return_if_fail(self->gesture_depth > 0);
    if (--self->gesture_depth == 0)
        self->step_is_open = false;
}

static void travel(SlDocument *self, UndoStack *from, UndoStack *to)
{
    int chosen_group = 0;
    Scene *scene = undo_stack_pop(from, &chosen_group);
    if (!scene)
        return;
    undo_stack_push(to, self->scene, self->chosen_group, scene);
    self->scene = scene;
    self->step_is_open = false;
    announce(self, chosen_group, false);
}

void sl_document_undo(SlDocument *self)
{
    travel(self, &self->undo, &self->redo);
}

void sl_document_redo(SlDocument *self)
{
    travel(self, &self->redo, &self->undo);
}

static void remember_saved(SlDocument *self, GFile *file)
{
    g_clear_pointer(&self->saved, scene_free);
    self->saved = scene_copy(self->scene);
    self->step_is_open = false;
    if (g_set_object(&self->file, file))
        notify(self, PROP_FILE);
}

void sl_document_load(SlDocument *self, Scene *scene, GFile *file)
{
    g_object_freeze_notify(G_OBJECT(self));
    undo_stack_clear(&self->undo);
    undo_stack_clear(&self->redo);
    g_clear_pointer(&self->scene, scene_free);
    self->scene = scene;
    self->chosen_state = 0;
    remember_saved(self, file);
    announce(self, scene_group_to_show(scene), true);
    g_object_thaw_notify(G_OBJECT(self));
}

void sl_document_rebase(SlDocument *self, Scene *version, GFile *file)
{
    if (!version->level.file || (self->file && g_file_equal(self->file, file)))
        return;
    g_autoptr(GFile) from = sl_document_dup_folder(self), to = g_file_get_parent(file);
    scene_rebase_level(version, from, to);
}

static void rebase_history(SlDocument *self, UndoStack *stack, GFile *file)
{
    for (guint i = 0; i < stack->steps.length; i++)
        sl_document_rebase(self, undo_stack_get(stack, i), file);
}

void sl_document_mark_saved(SlDocument *self, GFile *file)
{
    sl_document_rebase(self, self->scene, file);
    rebase_history(self, &self->undo, file);
    rebase_history(self, &self->redo, file);
    g_object_freeze_notify(G_OBJECT(self));
    remember_saved(self, file);
    update_properties(self);
    g_object_thaw_notify(G_OBJECT(self));
}

void sl_document_mark_unsaved(SlDocument *self)
{
    g_clear_pointer(&self->saved, scene_free);
    update_properties(self);
}

const Scene *sl_document_get_scene(SlDocument *self)
{
    return self->scene;
}

const Scene *sl_document_get_saved_scene(SlDocument *self)
{
    return self->saved;
}

const Scene *sl_document_find_original(SlDocument *self, SceneTest test, gconstpointer data)
{
    if (self->saved && test(self->saved, data))
        return self->saved;
    const Scene *oldest = undo_stack_find(&self->undo, test, data);
    return oldest ? oldest : self->scene;
}

bool sl_document_is_modified(SlDocument *self)
{
    return self->modified;
}

GFile *sl_document_get_file(SlDocument *self)
{
    return self->file;
}

GFile *sl_document_dup_folder(SlDocument *self)
{
    return self->file ? g_file_get_parent(self->file) : NULL;
}

const char *sl_document_get_title(SlDocument *self)
{
    return self->title;
}

char *sl_document_suggest_name(SlDocument *self, const char *suffix)
{
    const char *dot = self->file ? strrchr(self->title, '.') : NULL;
    g_autofree char *stem =
        g_strndup(self->title, dot ? (size_t)(dot - self->title) : strlen(self->title));
    return g_strdelimit(g_strjoin(".", stem, suffix, NULL), "/\\:", '-');
}

int sl_document_get_chosen_group(SlDocument *self)
{
    return self->chosen_group;
}

void sl_document_choose_group(SlDocument *self, int group)
{
    group = MIN(MAX(group, 0), self->scene->n_groups - 1);
    if (group == self->chosen_group)
        return;
    self->chosen_group = group;
    self->chosen_state = 0;
    notify(self, PROP_CHOSEN_GROUP);
}

int sl_document_get_chosen_state(SlDocument *self)
{
    int count =
        self->chosen_group < 0 ? 0 : self->scene->groups[self->chosen_group].preset.n_states;
    return MAX(MIN(self->chosen_state, count - 1), 0);
}

void sl_document_choose_state(SlDocument *self, int state)
{
    self->chosen_state = state;
    notify(self, PROP_CHOSEN_STATE);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    SlDocument *self = SL_DOCUMENT(object);
    switch (id) {
    case PROP_CHOSEN_GROUP:
        g_value_set_int(value, self->chosen_group);
        break;
    case PROP_CHOSEN_STATE:
        g_value_set_int(value, sl_document_get_chosen_state(self));
        break;
    case PROP_MODIFIED:
        g_value_set_boolean(value, self->modified);
        break;
    case PROP_CAN_UNDO:
        g_value_set_boolean(value, self->can_undo);
        break;
    case PROP_CAN_REDO:
        g_value_set_boolean(value, self->can_redo);
        break;
    case PROP_FILE:
        g_value_set_object(value, self->file);
        break;
    case PROP_TITLE:
        g_value_set_string(value, self->title);
        break;
    default:
        G_OBJECT_WARN_INVALID_PROPERTY_ID(object, id, spec);
    }
}

static void finalize(GObject *object)
{
    SlDocument *self = SL_DOCUMENT(object);
    undo_stack_clear(&self->undo);
    undo_stack_clear(&self->redo);
    g_clear_pointer(&self->scene, scene_free);
    g_clear_pointer(&self->saved, scene_free);
    g_clear_object(&self->file);
    g_free(self->title);
    G_OBJECT_CLASS(sl_document_parent_class)->finalize(object);
}

static void sl_document_class_init(SlDocumentClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    object_class->get_property = get_property;
    object_class->finalize = finalize;

    GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
    properties[PROP_CHOSEN_GROUP] =
        g_param_spec_int("chosen-group", NULL, NULL, -1, MAX_GROUPS, -1, flags);
    properties[PROP_CHOSEN_STATE] =
        g_param_spec_int("chosen-state", NULL, NULL, 0, MAX_STATES, 0, flags);
    properties[PROP_MODIFIED] = g_param_spec_boolean("modified", NULL, NULL, FALSE, flags);
    properties[PROP_CAN_UNDO] = g_param_spec_boolean("can-undo", NULL, NULL, FALSE, flags);
    properties[PROP_CAN_REDO] = g_param_spec_boolean("can-redo", NULL, NULL, FALSE, flags);
    properties[PROP_FILE] = g_param_spec_object("file", NULL, NULL, G_TYPE_FILE, flags);
    properties[PROP_TITLE] = g_param_spec_string("title", NULL, NULL, NULL, flags);
    g_object_class_install_properties(object_class, G_N_ELEMENTS(properties), properties);

    signals[CHANGED] = g_signal_new("changed", SL_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
    signals[LOADED] = g_signal_new("loaded", SL_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
    signals[REFUSED] = g_signal_new("refused", SL_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void sl_document_init(SlDocument *self) {}

SlDocument *sl_document_new(Scene *scene)
{
    SlDocument *self = g_object_new(SL_TYPE_DOCUMENT, NULL);
    sl_document_load(self, scene, NULL);
    return self;
}
