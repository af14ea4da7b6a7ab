#include "document/undo-stack.h"

typedef struct {
    Scene *scene;
    int chosen_group;
    size_t bytes;
} UndoStep;

static bool holds_list(const Scene *scene, const PointList *list)
{
    for (int i = 0; i < scene->n_groups; i++)
        if (scene->groups[i].at == list)
            return true;
    for (int i = 0; i < scene->n_paths; i++)
        if (scene->paths[i].points == list)
            return true;
    return false;
}

static size_t list_bytes(const PointList *list, const Scene *successor)
{
    return list && !holds_list(successor, list) ? list->count * sizeof(Point) : 0;
}

static size_t unshared_bytes(const Scene *scene, const Scene *successor)
{
    size_t bytes = sizeof *scene + scene->n_obstacles * sizeof(Obstacle);
    for (int i = 0; i < scene->n_groups; i++)
        bytes += sizeof(Group) + list_bytes(scene->groups[i].at, successor);
    for (int i = 0; i < scene->n_paths; i++)
        bytes += sizeof(Path) + list_bytes(scene->paths[i].points, successor);
    // An edit either keeps the obstacles in order or removes some, so one pass pairs them up.
    for (int i = 0, kept = 0; i < scene->n_obstacles; i++) {
        const Obstacle *obstacle = &scene->obstacles[i];
        bool is_kept = kept < successor->n_obstacles &&
                       obstacle->outline == successor->obstacles[kept].outline;
        kept += is_kept || successor->n_obstacles >= scene->n_obstacles;
        if (!is_kept && obstacle->outline)
            bytes += obstacle->outline->count * sizeof(Point);
    }
    if (scene->take && scene->take != successor->take)
        bytes += scene->take->n_steps * sizeof(Input);
    return bytes;
}

static Scene *release(UndoStack *stack, UndoStep *step)
{
    Scene *scene = step->scene;
    stack->bytes -= step->bytes;
    g_free(step);
    return scene;
}

void undo_stack_push(UndoStack *stack, Scene *scene, int chosen_group, const Scene *successor)
{
    UndoStep *step = g_new(UndoStep, 1);
    *step = (UndoStep){scene, chosen_group, unshared_bytes(scene, successor)};
    g_queue_push_head(&stack->steps, step);
    stack->bytes += step->bytes;
    while (stack->steps.length > UNDO_MAX_STEPS ||
           (stack->bytes > UNDO_MAX_BYTES && stack->steps.length > 1))
        scene_free(release(stack, g_queue_pop_tail(&stack->steps)));
}

const Scene *undo_stack_peek(UndoStack *stack)
{
    const UndoStep *step = g_queue_peek_head(&stack->steps);
    return step ? step->scene : NULL;
}

Scene *undo_stack_get(UndoStack *stack, guint age)
{
    return ((UndoStep *)g_queue_peek_nth(&stack->steps, age))->scene;
}

const Scene *undo_stack_find(UndoStack *stack, SceneTest test, gconstpointer data)
{
    for (GList *link = stack->steps.tail; link; link = link->prev) {
        const UndoStep *step = link->data;
        if (test(step->scene, data))
            return step->scene;
    }
    return NULL;
}

Scene *undo_stack_pop(UndoStack *stack, int *chosen_group)
{
    UndoStep *step = g_queue_pop_head(&stack->steps);
    if (!step)
        return NULL;
    if (chosen_group)
        *chosen_group = step->chosen_group;
    return release(stack, step);
}

void undo_stack_clear(UndoStack *stack)
{
    while (undo_stack_peek(stack))
        scene_free(undo_stack_pop(stack, NULL));
}
