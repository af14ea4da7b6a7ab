// The document. A scene is a value: undo, saving and background jobs each work on their own copy.
//
// Every name is interned (g_intern_string), so names are never freed and compare with ==, and a
// behavior or a preset is copied by assignment.
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

#include "laws/conditions.h"
#include "scene/obstacle.h"

enum {
    FORMAT_VERSION = 1,
    PIXELS_PER_METER = 50,
    MAX_FILE_BYTES = 256 << 20, ///< More than a scene at every other limit takes.
    MAX_AGENTS = 1000000,
    MAX_GROUPS = 256,
    MAX_BEHAVIORS = 32,
    MAX_STATES = 16,
    MAX_EXITS = 64, ///< Over all states of a group.
    MAX_VARIANTS = 8,
    MAX_DIFFERENCES = 256, ///< Numbers in which a group's variants differ from the first, in all.
    MAX_NUMBERS = 16 + 8 * MAX_BEHAVIORS + 2 * MAX_EXITS, ///< Of one preset.
    MAX_RATE = 1000,
    MAX_COORDINATE = 1000000,
    MAX_OBSTACLES = 100000,
    MAX_POLYGON_POINTS = 1000000, ///< Over all polygons.
    MAX_PATHS = 256,
    MAX_PATH_POINTS = 100000, ///< Over all paths.
    MAX_TAKE_STEPS = 60000,
    MAX_NAME_BYTES = 200,
    MAX_TEXT_BYTES = 2000, ///< A title or a description.
    /// The most agent-steps of the past that reaction times may need; see scene_history_steps().
    MAX_HISTORY = 16000000,
};

typedef enum { UNITS_METERS, UNITS_PIXELS } Units;
typedef enum { EDGES_OPEN, EDGES_WRAP, EDGES_WALLS } Edges;
typedef enum { FACE_MOTION, FACE_TARGET } Face;
typedef enum { CURVE_LINEAR, CURVE_BRAKE } Curve;

typedef enum {
    PREDICTION_FIXED,
    PREDICTION_DISTANCE,
    PREDICTION_INTERCEPT,
    PREDICTION_DODGE, ///< Evade only.
} Prediction;

typedef enum {
    BEHAVIOR_SEEK,
    BEHAVIOR_FLEE,
    BEHAVIOR_ARRIVAL,
    BEHAVIOR_PURSUIT,
    BEHAVIOR_EVADE,
    BEHAVIOR_COAST,
    BEHAVIOR_KEYS,
    BEHAVIOR_WANDER,
    BEHAVIOR_FOLLOW_PATH,
    BEHAVIOR_SEPARATION,
    BEHAVIOR_ALIGNMENT,
    BEHAVIOR_COHESION,
    BEHAVIOR_AVOID_OBSTACLES,
    BEHAVIOR_AVOID_AGENTS,
    BEHAVIOR_OFFSET_PURSUIT,
    BEHAVIOR_INTERPOSE,
    BEHAVIOR_HIDE,
    BEHAVIOR_KEEP_DISTANCE,
    BEHAVIOR_SURROUND,
    BEHAVIOR_DASH,
    N_BEHAVIOR_TYPES,
} BehaviorType;

/// What a behavior is for. Drawing, metrics and findings ask for these, and not for a type.
typedef enum {
    ROLE_CHASES = 1 << 0, ///< Goes to its target.
    ROLE_STOPS = 1 << 1,  ///< And means to rest there.
    ROLE_FLEES = 1 << 2,
    ROLE_PREDICTS = 1 << 3,
    ROLE_KEEPS_PLACE = 1 << 4, ///< Goes to a place that it works out from its target.
    ROLE_FOLLOWS = 1 << 5,     ///< That place is in a formation.
    ROLE_HIDES = 1 << 6,
    ROLE_PATROLS = 1 << 7, ///< Goes along a path.
    ROLE_ROAMS = 1 << 8,   ///< Moves at random, and never rests.
    ROLE_SPACES = 1 << 9,  ///< Pushes away from neighbors.
    ROLE_FLOCKS = 1 << 10,
    ROLE_AVOIDS_OBSTACLES = 1 << 11,
    ROLE_AVOIDS_AGENTS = 1 << 12, ///< It watches every group, unless it names one.
    ROLE_PASSIVE = 1 << 13,       ///< Has no aim of its own.
    ROLE_PLAYED = 1 << 14,        ///< Follows the player's keys.
    ROLE_DASHES = 1 << 15,
    ROLE_KEEPS_RANGE = 1 << 16, ///< Its place is at `distance` from the target.
    ROLE_SURROUNDS = 1 << 17,
} Role;

typedef enum {
    /// Nobody; for flocking, the agent's own group; for avoid_agents, every group.
    TARGET_NONE,
    TARGET_GROUP,
    TARGET_POINT,
    TARGET_HOME, ///< Where each agent started.
} TargetKind;

typedef struct {
    TargetKind kind;
    const char *group;
    Point point;
} Target;

/// The settings of every type of behavior. The table of settings says which a type has; the rest
/// are zero.
typedef struct {
    BehaviorType type;
    const char *name;
    bool enabled;
    unsigned states; ///< A bit for each state that it acts in; 0 for all.
    Target target;
    Target other;
    const char *path;   ///< NULL for none.
    double coefficient; ///< NAN follows the body's max_speed.
    double weight;
    int priority;
    Curve curve;
    Prediction prediction;
    double look_ahead;
    double slowing_radius;
    double stop_radius;
    double panic_radius;
    double sight_radius;
    double search_time;
    double roam_radius;
    double distance;
    double strafe; ///< To its own left.
    bool route;
    double waypoint_radius;
    double radius;
    double clearance;
    double turn_rate; ///< Degrees per second.
    double turn_time;
    Point offset; ///< x is ahead of the leader, y to its left.
    int pattern;
} Behavior;

typedef struct {
    double max_speed;
    double max_acceleration;
    double response_time;
    double radius;
    double max_turn_rate; ///< Degrees per second; 0 is no limit.
    double reaction_time;
    bool solid;
    double variation;
    double view_angle; ///< Degrees.
    Face face;
    double face_rate; ///< Degrees per second; 0 is no limit.
} Body;

/// A way from one state to another. The table of settings says which keys a condition has.
typedef struct {
    int state, to;
    Condition when;
    Target target;
    double distance;
    double seconds;
    const char *signal; ///< WHEN_SIGNAL only.
} Exit;

/// One number of a variant that is not in use. See scene/variants.h.
typedef struct {
    guint8 variant;
    gint8 owner;
    guint16 offset;
    double value;
} Override;

typedef struct {
    Body body;
    int n_behaviors;
    Behavior behaviors[MAX_BEHAVIORS];

    int n_states, n_exits;
    const char *states[MAX_STATES]; ///< An agent starts in the first.
    Exit exits[MAX_EXITS];          ///< By state, and within it in the order of testing.

    int n_variants, n_overrides;
    int variant; ///< The one in use: the numbers above are its own.
    const char *variants[MAX_VARIANTS];
    Override overrides[MAX_NUMBERS + MAX_DIFFERENCES];
} Preset;

typedef struct {
    const char *name;
    int count;      ///< Equals at->count when there is a list.
    PointList *at;  ///< NULL scatters the agents over the world.
    double scatter; ///< The seed moves each listed start by up to this distance.
    Point velocity;
    Target measure_to; ///< What metrics measure it against; none leaves that to its behaviors.
    Preset preset;
} Group;

typedef struct {
    const char *name;
    PointList *points;
    bool loop;
} Path;

typedef enum { GRIP_NONE, GRIP_AGENT, GRIP_TARGET } GripKind;

/// What the pointer holds at the end of a step: an agent, or a behavior's target point.
typedef struct {
    GripKind kind;
    const char *group;
    int agent;            ///< GRIP_AGENT only.
    const char *behavior; ///< GRIP_TARGET only.
    Point position;
    Point velocity; ///< GRIP_AGENT only.
} Grip;

/// What the player does during one step.
typedef struct {
    Point keys; ///< The held direction in the scene's axes; each part is -1, 0 or 1.
    Grip grip;
    const char *signal; ///< Sent to every agent; NULL for none.
} Input;

/// Recorded play from the start of a run. It repeats, and is never changed once shared.
typedef struct {
    int rate;
    int n_steps;
    Input steps[];
} Take;

/// Where the obstacles were imported from, so that they can be imported again.
typedef struct {
    const char *file; ///< From the scene's folder, or absolute; NULL for none.
    const char *name; ///< Which of the file's levels; NULL for the first.
    GStrv solid;      ///< The chosen layers, each as LAYER[=VALUE,...].
    GStrv paths;      ///< The names of the paths that the import made.
} LevelSource;

typedef struct {
    const char *title;       ///< NULL for none.
    const char *description; ///< What to try; NULL for none.
    const char *schema;      ///< The "$schema" that a text editor uses; NULL for none.
    Units units;
    int rate;
    int seed; ///< 0 or more.
    Point size, center;
    Edges edges;
    LevelSource level;
    int n_groups, n_obstacles, n_paths;
    Group *groups;
    Obstacle *obstacles;
    Path *paths;
    Take *take; ///< NULL for none.
} Scene;

/// A scene with no groups, and every default of its units.
Scene *scene_new(Units units);
Scene *scene_copy(const Scene *scene);
void scene_free(Scene *scene);
bool scene_equal(const Scene *a, const Scene *b);

/// The index of a group, path or behavior, or -1. The name need not be interned.
int scene_find_group(const Scene *scene, const char *name);
int scene_find_path(const Scene *scene, const char *name);
int preset_find_behavior(const Preset *preset, const char *name);
int preset_find_state(const Preset *preset, const char *name);

/// Whether a behavior is switched on and acts in a state, which is 0 in a group without states.
bool behavior_acts_in(const Behavior *behavior, int state);

/// The index in `scene` of a group of `other`, an earlier or later version of it, or -1. It goes by
/// name or, if the group was only renamed, by its place.
int scene_find_same_group(const Scene *scene, const Scene *other, int group);

int scene_count_agents(const Scene *scene);

/// The group to show first: the first that has a target, or else 0. -1 when there are no groups.
int scene_group_to_show(const Scene *scene);

/// Whether the seed changes anything: scattered starts, variation or wandering.
bool scene_is_random(const Scene *scene);

/// A body's reaction time in whole steps.
int reaction_steps(const Body *body, int rate);

/// How many steps of a group's past are needed: the longest reaction time of those that target it.
/// -1 when no enabled behavior or exit targets it. Behaviors that watch neighbors do not count.
int scene_history_steps(const Scene *scene, int group);

/// The speed that a behavior asks for: its coefficient, or the body's top speed.
double behavior_speed(const Behavior *behavior, const Body *body);

/// Whether it has any of these roles.
bool behavior_has_role(const Behavior *behavior, unsigned roles);

/// Whether its `target` names the neighbors that it watches, rather than something to steer by.
bool behavior_watches_neighbors(const Behavior *behavior);

Box world_box(const Scene *scene);

bool preset_equal(const Preset *a, const Preset *b);

/// The caller fills in the steps, then shares the take.
Take *take_new(int rate, int n_steps);
Take *take_ref(Take *take);
void take_unref(Take *take);

/// The input for the step that starts at `step`, in a run at `rate`, which may not be the take's.
Input take_input(const Take *take, gint64 step, int rate);

/// Rounds an input to what a file keeps exactly, so that a saved take replays to the same bytes.
Input input_rounded(Input input);

bool input_equal(const Input *a, const Input *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scene, scene_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Take, take_unref)
