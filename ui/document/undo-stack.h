// A stack of scenes to go back to, which forgets its oldest to stay within a bound.
#pragma once

#include "scene/scene.h"

enum { UNDO_MAX_STEPS = 1000, UNDO_MAX_BYTES = 64 << 20 };

/// Starts out as zeros.
typedef struct {
    GQueue steps;
    size_t bytes;
} UndoStack;

/// Takes `scene`. What it shares with `successor`, which replaced it, is not counted twice.
void undo_stack_push(UndoStack *stack, Scene *scene, int chosen_group, const Scene *successor);

/// The latest scene, or NULL.
const Scene *undo_stack_peek(UndoStack *stack);

/// The scene so many steps before the latest.
Scene *undo_stack_get(UndoStack *stack, guint age);

typedef bool (*SceneTest)(const Scene *scene, gconstpointer data);

/// The oldest scene that passes the test, or NULL.
const Scene *undo_stack_find(UndoStack *stack, SceneTest test, gconstpointer data);

/// Hands over the latest scene, or NULL. `chosen_group` may be NULL.
Scene *undo_stack_pop(UndoStack *stack, int *chosen_group);
void undo_stack_clear(UndoStack *stack);
