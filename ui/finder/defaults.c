#include "finder/defaults.h"

#include <math.h>

// The agents of all trials together, for an answer in a moment.
enum { QUICK_AGENTS = 8000 };

// Behaviors come first, then the body, then the group.
static int by_owner(gconstpointer a, gconstpointer b)
{
    return MIN(((const Address *)b)->owner, 0) - MIN(((const Address *)a)->owner, 0);
}

GArray *variable_addresses(const Scene *scene, int group)
{
    GArray *addresses = group_addresses(scene, group);
    for (guint i = addresses->len; i-- > 0;) {
        const Setting *setting = g_array_index(addresses, Address, i).setting;
        if (!setting_can_vary(setting) || setting->hidden)
            g_array_remove_index(addresses, i);
    }
    g_array_sort(addresses, by_owner);
    return addresses;
}

static int importance(const Scene *scene, Address address)
{
    if (address.owner == OWNER_GROUP || address.setting->advanced)
        return 0;
    if (address.owner == OWNER_BODY)
        return address.setting->quantity == QUANTITY_ACCELERATION ? 2 : 1;
    const Preset *preset = &scene->groups[address.group].preset;
    if (!preset->behaviors[address.owner].enabled)
        return 0;
    return address.owner == preset_focus(preset) ? 4 : 3;
}

Address likely_address(const Scene *scene, int group, const Ranges *taken)
{
    g_autoptr(GArray) addresses = variable_addresses(scene, group);
    Address best = g_array_index(addresses, Address, 0);
    int most = -1;
    for (guint i = 0; i < addresses->len; i++) {
        Address address = g_array_index(addresses, Address, i);
        if (importance(scene, address) > most && !ranges_contain(taken, address)) {
            best = address;
            most = importance(scene, address);
        }
    }
    return best;
}

Range likely_range(const Scene *scene, Address address)
{
    const Setting *setting = address.setting;
    double scale = quantity_scale(setting->quantity, scene->units);
    double low = setting->slider_min * scale, high = setting->slider_max * scale;
    // A coefficient beyond the body's top speed changes nothing.
    double top_speed = scene->groups[address.group].preset.body.max_speed;
    if (address.owner >= 0 && setting->quantity == QUANTITY_SPEED && top_speed > 0)
        high = top_speed;
    // An agent that cannot move meets many a goal, and nobody wants it.
    if (setting->quantity == QUANTITY_SPEED || setting->quantity == QUANTITY_ACCELERATION)
        low = fmin(scale, high / 4);
    double now = address_get(scene, address);
    return (Range){address, fmin(low, now), fmax(high, now), 1};
}

Goal likely_goal(Subject subject, Units units)
{
    static const struct {
        Relation relation;
        double value;
    } usual[N_METRICS] = {
        [METRIC_CATCH_TIME] = {RELATION_EQUAL, 3},
        [METRIC_CLOSEST_APPROACH] = {RELATION_ABOVE, 2},
        [METRIC_FINAL_DISTANCE] = {RELATION_BELOW, 1},
        [METRIC_OVERSHOOT] = {RELATION_BELOW, 0.02},
        [METRIC_SETTLE_TIME] = {RELATION_EQUAL, 4},
        [METRIC_PATH_LENGTH] = {RELATION_EQUAL, 30},
        [METRIC_TOP_SPEED] = {RELATION_BELOW, 5},
        [METRIC_TURN_RADIUS] = {RELATION_ABOVE, 1},
        [METRIC_COLLISIONS] = {RELATION_BELOW, 1},
        [METRIC_COLLISION_TIME] = {RELATION_ABOVE, 3},
        [METRIC_CATCH_RATE] = {RELATION_EQUAL, 0.6},
    };
    double scale = quantity_scale(metric_info(subject.metric)->quantity, units);
    return (Goal){subject.group, subject.metric, usual[subject.metric].relation,
                  usual[subject.metric].value * scale};
}

int round_steps(const Range *range, int usual)
{
    double span = range->high - range->low;
    if (span == 0 || (range->address.setting->kind == SETTING_INTEGER && span < usual))
        return (int)span + 1;
    int coarsest = -(int)ceil(log10(span));
    for (int decimals = coarsest; decimals <= coarsest + 5; decimals++) {
        for (int away = 0; away <= usual / 2; away++) {
            int gaps = usual + (away % 2 ? -away - 1 : away) / 2;
            if (fabs(round_to_decimals(span / gaps, decimals) * gaps / span - 1) < 1e-9)
                return gaps + 1;
        }
    }
    return usual + 1;
}

int likely_trials(const Scene *scene)
{
    int trials = CLAMP(QUICK_AGENTS / MAX(scene_count_agents(scene), 1), 1, DEFAULT_TRIALS);
    return (int)round_to_decimals(trials, -(int)log10(trials));
}
