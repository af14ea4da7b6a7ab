#include "lab/findings/kinds.h"

/// How many of the watched agents must show a fault. Somebody in a crowd is always being jostled.
typedef enum { ANY, HALF, ALL } Quorum;

static const struct {
    const char *key, *title;
    Check check;
    Quorum quorum;
    Requirement requirement;
} KINDS[N_FINDING_KINDS] = {
    [FINDING_NO_TARGET] = {"no_target", N_("No target"), check_no_target, ANY, MUST_NOTHING},
    [FINDING_STATE_FLICKERS] = {"state_flickers", N_("Flickers between states"),
                                check_state_flickers, ANY, MUST_NOTHING},
    [FINDING_DASH_FALLS_SHORT] = {"dash_falls_short", N_("The dash falls short"),
                                  check_dash_falls_short, HALF, MUST_NOTHING},
    [FINDING_STUCK] = {"stuck", N_("Stuck at an obstacle"), check_stuck, ANY, MUST_ARRIVE},
    [FINDING_BLOCKED] = {"blocked", N_("Blocked by others"), check_blocked, ANY, MUST_ARRIVE},
    [FINDING_CANCELS] = {"cancels", N_("Behaviors cancel"), check_cancels, ANY, MUST_ARRIVE},
    [FINDING_TURNS_AWAY] = {"turns_away", N_("Turns away"), check_turns_away, ANY, MUST_ARRIVE},
    [FINDING_RUNS_AHEAD] = {"runs_ahead", N_("Runs ahead"), check_runs_ahead, ANY, MUST_ARRIVE},
    [FINDING_ORBITS] = {"orbits", N_("Orbits its target"), check_orbits, ANY, MUST_ARRIVE},
    [FINDING_TURNS_WIDE] = {"turns_wide", N_("Turns too wide"), check_turns_wide, HALF,
                            MUST_ARRIVE},
    [FINDING_TOO_SLOW] = {"too_slow", N_("Too slow"), check_too_slow, HALF, MUST_ARRIVE},
    [FINDING_TRAILS] = {"trails", N_("Trails its goal"), check_trails, ALL, MUST_ARRIVE},
    [FINDING_RUN_DOWN] = {"run_down", N_("Run down"), check_run_down, ANY, MUST_ESCAPE},
    [FINDING_OVERSHOOTS] = {"overshoots", N_("Overshoots"), check_overshoots, ANY, MUST_STOP},
    [FINDING_FLICKERS] = {"flickers", N_("Flickers left and right"), check_flickers, HALF,
                          MUST_STEADY},
    [FINDING_JITTERS] = {"jitters", N_("Jitters"), check_jitters, HALF, MUST_STOP},
    [FINDING_NEVER_RESTS] = {"never_rests", N_("Never comes to rest"), check_never_rests, ANY,
                             MUST_STOP},
    [FINDING_CROWD_NEVER_RESTS] = {"crowd_never_rests", N_("The crowd never rests"),
                                   check_crowd_never_rests, HALF, MUST_STEADY},
    [FINDING_OVERLAPS] = {"overlaps", N_("Overlaps others"), check_overlaps, HALF, MUST_NOTHING},
    [FINDING_RATE_DEPENDENT] = {"rate_dependent", N_("Depends on the frame rate"),
                                check_rate_dependent, ANY, MUST_NOTHING},
    [FINDING_UNREACHABLE_STATE] = {"unreachable_state", N_("A state is never reached"),
                                   check_unreachable_state, ANY, MUST_NOTHING},
};

const char *finding_key(FindingKind kind)
{
    return KINDS[kind].key;
}

const char *finding_title(FindingKind kind)
{
    return _(KINDS[kind].title);
}

Requirement fault_requirement(FindingKind kind)
{
    return KINDS[kind].requirement;
}

const Track *find_fault(const Probe *probe, FindingKind kind, Fault *fault)
{
    const Track *found = NULL;
    int showing = 0;
    for (int i = 0; i < probe->n_tracks; i++) {
        const Track *track = &probe->tracks[i];
        g_auto(Fault) own = fault_new(probe);
        if (!KINDS[kind].check(probe, track, &own))
            continue;
        showing++;
        if (!found || own.size > fault->size) {
            Fault replaced = *fault;
            *fault = own;
            own = replaced;
            found = track;
        }
    }
    return 2 * showing >= (int)KINDS[kind].quorum * probe->n_tracks ? found : NULL;
}

bool shows_fault(const Probe *probe, FindingKind kind)
{
    g_auto(Fault) fault = {0};
    return find_fault(probe, kind, &fault) != NULL;
}
