// What goes wrong in a scene, in plain words, with fixes that were simulated first.
#pragma once

#include "scene/scene.h"

/// In order of precedence: a fault often brings later ones with it, and only the first is told.
typedef enum {
    FINDING_NO_TARGET,
    FINDING_STATE_FLICKERS,
    FINDING_DASH_FALLS_SHORT,
    FINDING_STUCK,
    FINDING_BLOCKED,
    FINDING_CANCELS,
    FINDING_TURNS_AWAY,
    FINDING_RUNS_AHEAD,
    FINDING_ORBITS,
    FINDING_TURNS_WIDE,
    FINDING_TOO_SLOW,
    FINDING_TRAILS,
    FINDING_RUN_DOWN,
    FINDING_OVERSHOOTS,
    FINDING_FLICKERS,
    FINDING_JITTERS,
    FINDING_NEVER_RESTS,
    FINDING_CROWD_NEVER_RESTS,
    FINDING_OVERLAPS,
    FINDING_RATE_DEPENDENT,
    FINDING_UNREACHABLE_STATE,
    N_FINDING_KINDS,
} FindingKind;

/// The two halves of what --set takes.
typedef struct {
    char *setting;
    char *value;
} Change;

typedef struct {
    FindingKind kind;
    const char *group; ///< Its name.
    int agent;         ///< One that shows the fault,
    double time;       ///< at this moment.
    char *message;     ///< What happens, and why.
    GArray *fix;       ///< Change, to apply in order. Empty when no cure was found.
    char *fix_text;    ///< The same for people, a line for each change; NULL for none.
} Finding;

typedef struct {
    GPtrArray *list; ///< Finding, at most one for each group.
    bool is_partial; ///< The scene was too large to try everything.
} Findings;

/// Such as "overshoots".
const char *finding_key(FindingKind kind);

/// A heading, translated.
const char *finding_title(FindingKind kind);

/// Studies runs from the start. The work is bounded, at a few seconds for any scene.
/// Returns NULL if it was canceled.
Findings *findings_new(const Scene *scene, double seconds, GCancellable *cancellable);
void findings_free(Findings *findings);

/// Applies an array of Change. After an error, some may have been applied.
bool fix_apply(const GArray *fix, Scene *scene, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)
