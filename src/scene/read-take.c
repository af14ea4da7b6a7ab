#include <glib/gi18n.h>

#include "scene/check.h"
#include "scene/read.h"

static bool read_keys(const Node *node, Point *keys, GError **error)
{
    if (!read_point(node, keys, error))
        return false;
    return point_equal(*keys, input_rounded((Input){*keys}).keys) ||
           node_fail(node, error, _("Each part must be -1, 0 or 1."));
}

static bool read_agent_grip(const Node *run, const Group *group, Grip *grip, GError **error)
{
    Node agent = node_member(run, "agent"), velocity = node_member(run, "velocity");
    grip->kind = GRIP_AGENT;
    if (!read_integer(&agent, 0, MAX_AGENTS - 1, &grip->agent, error))
        return false;
    if (grip->agent >= group->count)
        return node_fail(&agent, error, _("The group has no agent %d; they count from 0."),
                         grip->agent);
    return !velocity.json || read_point(&velocity, &grip->velocity, error);
}

static bool read_target_grip(const Node *run, const Group *group, Grip *grip, GError **error)
{
    Node behavior = node_member(run, "behavior");
    grip->kind = GRIP_TARGET;
    if (!read_name(&behavior, &grip->behavior, error))
        return false;
    return preset_find_behavior(&group->preset, grip->behavior) >= 0 ||
           fail_unknown_behavior(&group->preset, grip->behavior, error) ||
           node_blame(&behavior, error);
}

static bool read_grip(const Node *run, const Scene *scene, Grip *grip, GError **error)
{
    Node group = node_member(run, "group"), at = node_member(run, "at");
    bool holds_target = node_member(run, "behavior").json != NULL;
    bool holds_agent = node_member(run, "agent").json || node_member(run, "velocity").json;
    if (!group.json && !at.json && !holds_target && !holds_agent)
        return true;
    if (holds_target && holds_agent)
        return node_fail(run, error, _("A run drags an agent or a behavior's target, not both."));
    if (!read_group_name(&group, scene, &grip->group, error) ||
        !read_point(&at, &grip->position, error))
        return false;

    const Group *held = &scene->groups[scene_find_group(scene, grip->group)];
    return holds_target ? read_target_grip(run, held, grip, error)
                        : read_agent_grip(run, held, grip, error);
}

static bool read_run(const Node *run, const Scene *scene, GArray *inputs, GError **error)
{
    if (!node_check_object(
            run, KEYS("steps", "keys", "group", "agent", "behavior", "at", "velocity", "signal"),
            NULL, error))
        return false;
    Node steps = node_member(run, "steps"), keys = node_member(run, "keys");
    Node signal = node_member(run, "signal");
    Input input = {0};
    int count = 1;
    if ((steps.json && !read_integer(&steps, 1, MAX_TAKE_STEPS, &count, error)) ||
        (keys.json && !read_keys(&keys, &input.keys, error)) ||
        (node_is_given(&signal) && !read_name(&signal, &input.signal, error)) ||
        !read_grip(run, scene, &input.grip, error))
        return false;
    if (inputs->len + count > MAX_TAKE_STEPS)
        return node_fail(run, error, _("The take is longer than the limit of %d steps."),
                         MAX_TAKE_STEPS);
    for (int i = 0; i < count; i++)
        g_array_append_val(inputs, input);
    return true;
}

bool read_take(const Node *node, Scene *scene, GError **error)
{
    if (!node_is_given(node))
        return true;
    Node rate_node = node_member(node, "rate"), runs = node_member(node, "runs");
    int rate = scene->rate;
    if (!node_check_object(node, KEYS("rate", "runs"), NULL, error) ||
        (rate_node.json && !read_integer(&rate_node, 1, MAX_RATE, &rate, error)) ||
        !node_check_list(&runs, MAX_TAKE_STEPS, error))
        return false;

    g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(Input));
    for (size_t i = 0; i < json_array_size(runs.json); i++) {
        Node run = node_item(&runs, i);
        if (!read_run(&run, scene, inputs, error))
            return false;
    }
    if (inputs->len > 0) {
        scene->take = take_new(rate, (int)inputs->len);
        memcpy(scene->take->steps, inputs->data, inputs->len * sizeof(Input));
    }
    return true;
}
