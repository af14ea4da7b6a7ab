#include "finder/defaults.h"

#include <math.h>

#include "scene/tile-size.h"

// The agents of all trials together, for an answer in a moment.
enum { QUICK_AGENTS = 8000 };

Goal likely_goal(const Scene *scene, Subject subject)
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
        [METRIC_OVERLAP] = {RELATION_BELOW, 0.05},
        [METRIC_MEAN_DISTANCE] = {RELATION_EQUAL, 6},
        [METRIC_NOTICE_TIME] = {RELATION_EQUAL, 2},
        [METRIC_RING_GAP] = {RELATION_BELOW, 90},
        [METRIC_CATCH_RATE] = {RELATION_EQUAL, 0.6},
    };
    // The time in a state has no row.
    if (usual[subject.metric].value == 0)
        return (Goal){subject.group, subject.metric, RELATION_EQUAL, 3};
    double scale = usual_scale(scene, metric_info(subject.metric)->quantity);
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
