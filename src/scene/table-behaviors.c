// The roles, drawing and settings of each type of behavior.
#include "scene/table.h"

// clang-format off
static const Choice CURVES[] = {
    {"linear", N_("Linear"), N_("Eases in, and may overshoot.")},
    {"brake", N_("Brake"), N_("Stops on the spot, and never overshoots.")},
    {NULL}};

#define BY_DISTANCE {"distance", N_("By distance"), N_("Looks less far ahead as it gets closer.")}
static const Choice PURSUIT_PREDICTIONS[] = {
    {"fixed", N_("Fixed time"), N_("Aims at where the target will be after the whole look-ahead.")},
    BY_DISTANCE,
    {"intercept", N_("Intercept"), N_("Aims at where the two can first meet.")},
    {NULL}};
static const Choice EVADE_PREDICTIONS[] = {
    {"fixed", N_("Fixed time"), N_("Runs from where the threat will be after the whole look-ahead.")},
    BY_DISTANCE,
    {"intercept", N_("Intercept"), N_("Runs from where the threat could first reach it.")},
    {"dodge", N_("Dodge"), N_("Steps out of the line of a faster threat, and runs from a slower one.")},
    {NULL}};

#define TARGET(help) ROW(Behavior, target, N_("Target"), help, .kind = SETTING_TARGET)

#define NEIGHBORS(none) \
    ROW(Behavior, target, N_("Neighbors"), N_("The group that it watches."), \
        .kind = SETTING_TARGET, .groups_only = true, .zero_label = (none))

#define COEFFICIENT_WITH(help, ...) \
    ROW(Behavior, coefficient, N_("Coefficient"), help, SPEED(NAN, 20), .nullable = true, \
        __VA_ARGS__)
#define COEFFICIENT(help) COEFFICIENT_WITH(help, .hidden = false)

#define LOOK_AHEAD(seconds, help) \
    ROW(Behavior, look_ahead, N_("Look-ahead"), help, TIME(seconds, 5, 60))

#define SLOWING_RADIUS(meters) \
    ROW(Behavior, slowing_radius, N_("Slowing radius"), \
        N_("Higher starts to slow down farther away."), LENGTH(meters, 15), .zero_label = N_("Off"))

#define PANIC_RADIUS \
    ROW(Behavior, panic_radius, N_("Panic radius"), \
        N_("Higher takes fright from farther away."), LENGTH(8, 25), .zero_label = N_("No limit"))

#define SIGHT_RADIUS \
    ROW(Behavior, sight_radius, N_("Sight radius"), \
        N_("Higher gives chase from farther away. Above 0, it must see the target."), LENGTH(0, 25), .zero_label = N_("No limit"), \
        .advanced = true), \
    ROW(Behavior, search_time, N_("Search time"), \
        N_("Higher heads for longer to where it last saw a target that is now hidden."), \
        TIME(3, 10, 3600), .zero_label = N_("None"), .advanced = true)

#define RADIUS(meters, slider, help) \
    ROW(Behavior, radius, N_("Radius"), help, LENGTH(meters, slider))

#define CLEARANCE(meters, help) ROW(Behavior, clearance, N_("Clearance"), help, LENGTH(meters, 3))

#define PATTERN(help) \
    ROW(Behavior, pattern, N_("Pattern"), help, INTEGER(0, 999999, 999999), .advanced = true)
#define PARTING_PATTERN PATTERN(N_("Another number parts agents on one spot in other directions."))

#define BLENDING(priority_) \
    ROW(Behavior, weight, N_("Weight"), \
        N_("Higher counts for more against behaviors of the same priority."), \
        NUMBER(QUANTITY_NONE, 1, 5, 100), .advanced = true), \
    ROW(Behavior, priority, N_("Priority"), \
        N_("Higher takes over from other behaviors when it is urgent."), \
        INTEGER(priority_, 5, 100), .min = -100, .advanced = true), \
    ROW(Behavior, enabled, N_("Enabled"), \
        N_("Switched off, it keeps its settings but does not steer."), \
        .kind = SETTING_SWITCH, .default_value = 1, .max = 1)

static const BehaviorInfo BEHAVIORS[N_BEHAVIOR_TYPES] = {
    [BEHAVIOR_SEEK] = {"seek", N_("Seek"), N_("Heads straight for the target."),
        ROLE_CHASES, DRAWING_NONE, LIST(
        TARGET(N_("What it heads for.")),
        COEFFICIENT(N_("The speed that it asks for when heading for the target.")),
        SIGHT_RADIUS,
        BLENDING(0))},

    [BEHAVIOR_FLEE] = {"flee", N_("Flee"), N_("Runs straight away from the target."),
        ROLE_FLEES, DRAWING_NONE, LIST(
        TARGET(N_("What it runs from.")),
        COEFFICIENT(N_("The speed that it asks for when running away.")),
        PANIC_RADIUS,
        BLENDING(1))},

    [BEHAVIOR_ARRIVAL] = {"arrival", N_("Arrival"), N_("Goes to the target and stops there."),
        ROLE_CHASES | ROLE_STOPS, DRAWING_NONE, LIST(
        TARGET(N_("Where it stops.")),
        COEFFICIENT(N_("The speed that it asks for when approaching.")),
        SLOWING_RADIUS(3),
        ROW(Behavior, curve, N_("Curve"),
            N_("Linear eases in; brake stops on the spot and never overshoots."),
            CHOICE(CURVES, CURVE_LINEAR)),
        ROW(Behavior, stop_radius, N_("Stop radius"),
            N_("Higher stops farther short of the target."), LENGTH(0.05, 3), .advanced = true),
        BLENDING(0))},

    [BEHAVIOR_PURSUIT] = {"pursuit", N_("Pursuit"), N_("Heads for where the target will be."),
        ROLE_CHASES | ROLE_PREDICTS, DRAWING_PREDICTION, LIST(
        TARGET(N_("What it chases.")),
        COEFFICIENT(N_("The speed that it asks for when chasing.")),
        LOOK_AHEAD(1, N_("Higher aims farther ahead of the target.")),
        SLOWING_RADIUS(0),
        ROW(Behavior, prediction, N_("Prediction"),
            N_("How much of the look-ahead it uses."),
            CHOICE(PURSUIT_PREDICTIONS, PREDICTION_INTERCEPT)),
        SIGHT_RADIUS,
        BLENDING(0))},

    [BEHAVIOR_EVADE] = {"evade", N_("Evade"), N_("Gets away from where the target will be."),
        ROLE_FLEES | ROLE_PREDICTS, DRAWING_PREDICTION, LIST(
        TARGET(N_("What it gets away from.")),
        COEFFICIENT(N_("The speed that it asks for when getting away.")),
        LOOK_AHEAD(1, N_("Higher reacts to the threat's course earlier.")),
        PANIC_RADIUS,
        ROW(Behavior, prediction, N_("Prediction"),
            N_("Dodge steps aside from a faster threat; the others run from it."),
            CHOICE(EVADE_PREDICTIONS, PREDICTION_DODGE)),
        BLENDING(1))},

    [BEHAVIOR_COAST] = {"coast", N_("Coast"), N_("Keeps the velocity that it has."),
        ROLE_PASSIVE, DRAWING_NONE, LIST(
        COEFFICIENT_WITH(N_("Coasting asks for no speed of its own."), .hidden = true,
                         .advanced = true),
        BLENDING(0))},

    [BEHAVIOR_KEYS] = {"keys", N_("Keys"), N_("Follows the arrow or WASD keys."),
        ROLE_PASSIVE | ROLE_PLAYED, DRAWING_NONE, LIST(
        COEFFICIENT(N_("The speed that it asks for when a key is held.")),
        BLENDING(3))},

    [BEHAVIOR_WANDER] = {"wander", N_("Wander"), N_("Roams in smooth, random curves."),
        ROLE_ROAMS, DRAWING_WANDER, LIST(
        COEFFICIENT(N_("The speed that it asks for when roaming.")),
        ROW(Behavior, turn_rate, N_("Sharpest turn"),
            N_("Higher roams in tighter curves."), NUMBER(QUANTITY_TURN_RATE, 120, 720, 3600)),
        ROW(Behavior, turn_time, N_("Turn time"),
            N_("Higher changes its mind less often."), TIME(1, 5, 60),
            .min = 0.1, .slider_min = 0.1),
        ROW(Behavior, roam_radius, N_("Roam radius"),
            N_("Higher strays farther from home."), LENGTH(0, 15), .zero_label = N_("No limit"),
            .advanced = true),
        PATTERN(N_("Another number takes another random course.")),
        BLENDING(0))},

    [BEHAVIOR_FOLLOW_PATH] = {"follow_path", N_("Follow path"),
                              N_("Visits the points of a path in order."),
        ROLE_PATROLS, DRAWING_PATH_POINT, LIST(
        ROW(Behavior, path, N_("Path"), N_("The path that it follows."), .kind = SETTING_PATH),
        COEFFICIENT(N_("The speed that it asks for when on the path.")),
        ROW(Behavior, waypoint_radius, N_("Waypoint radius"),
            N_("Higher cuts the corners more."), LENGTH(0.5, 5)),
        BLENDING(0))},

    [BEHAVIOR_SEPARATION] = {"separation", N_("Separation"),
                             N_("Keeps its distance from neighbors."),
        ROLE_SPACES, DRAWING_NEIGHBORHOOD, LIST(
        NEIGHBORS(N_("Own group")),
        COEFFICIENT(N_("The speed that it asks for when moving apart.")),
        RADIUS(1.5, 6, N_("Higher keeps more room around it.")),
        PARTING_PATTERN,
        BLENDING(1))},

    [BEHAVIOR_ALIGNMENT] = {"alignment", N_("Alignment"),
                            N_("Goes the way that its neighbors go."),
        ROLE_FLOCKS, DRAWING_NEIGHBORHOOD, LIST(
        NEIGHBORS(N_("Own group")),
        COEFFICIENT(N_("The speed that it asks for when going along with the flock.")),
        RADIUS(4, 12, N_("Higher lines up with neighbors farther away.")),
        BLENDING(0))},

    [BEHAVIOR_COHESION] = {"cohesion", N_("Cohesion"),
                           N_("Moves toward the middle of its neighbors."),
        ROLE_FLOCKS, DRAWING_CENTER, LIST(
        NEIGHBORS(N_("Own group")),
        COEFFICIENT(N_("The speed that it asks for when closing in on the flock.")),
        RADIUS(4, 12, N_("Higher gathers with neighbors farther away.")),
        BLENDING(0))},

    [BEHAVIOR_AVOID_OBSTACLES] = {"avoid_obstacles", N_("Avoid obstacles"),
                                  N_("Steers around obstacles and walled edges."),
        ROLE_AVOIDS_OBSTACLES, DRAWING_FEELERS, LIST(
        COEFFICIENT_WITH(N_("The speed that it asks for when going around, off a route."),
                         .advanced = true),
        ROW(Behavior, look_ahead, N_("Look-ahead"), N_("Higher turns aside earlier, off a route."),
            TIME(1, 5, 60), .advanced = true),
        CLEARANCE(0.2, N_("Higher passes obstacles with a wider gap.")),
        ROW(Behavior, route, N_("Find routes"),
            N_("Finds the way around walls to wherever the other behaviors are going."),
            .kind = SETTING_SWITCH, .default_value = 1, .max = 1),
        BLENDING(2))},

    [BEHAVIOR_AVOID_AGENTS] = {"avoid_agents", N_("Avoid agents"),
                               N_("Passes other agents without touching them."),
        ROLE_AVOIDS_AGENTS, DRAWING_FEELERS, LIST(
        NEIGHBORS(N_("All groups")),
        COEFFICIENT(N_("The speed that it asks for when stepping aside.")),
        LOOK_AHEAD(2, N_("Higher gives way earlier.")),
        CLEARANCE(0.3, N_("Higher passes others with a wider gap.")),
        PARTING_PATTERN,
        BLENDING(1))},

    [BEHAVIOR_OFFSET_PURSUIT] = {"offset_pursuit", N_("Offset pursuit"),
                                 N_("Holds a place in formation with a leader."),
        ROLE_KEEPS_PLACE | ROLE_FOLLOWS, DRAWING_SLOT, LIST(
        TARGET(N_("The leader.")),
        COEFFICIENT(N_("The speed that it asks for when catching up.")),
        ROW(Behavior, offset, N_("Offset"),
            N_("Its place: how far ahead of the leader, and how far to the left."),
            VECTOR(QUANTITY_LENGTH, 10), .default_point = {-2, 0}),
        BLENDING(0))},

    [BEHAVIOR_INTERPOSE] = {"interpose", N_("Interpose"), N_("Gets between two others."),
        ROLE_KEEPS_PLACE, DRAWING_MIDPOINT, LIST(
        TARGET(N_("One of the two.")),
        ROW(Behavior, other, N_("Other"), N_("The other of the two."), .kind = SETTING_TARGET),
        COEFFICIENT(N_("The speed that it asks for when getting between them.")),
        BLENDING(0))},

    [BEHAVIOR_HIDE] = {"hide", N_("Hide"),
                       N_("Puts an obstacle between itself and the target."),
        ROLE_KEEPS_PLACE | ROLE_HIDES, DRAWING_HIDING_PLACE, LIST(
        TARGET(N_("What it hides from.")),
        COEFFICIENT(N_("The speed that it asks for when running for cover.")),
        CLEARANCE(0.5, N_("Higher hides farther behind the obstacle.")),
        BLENDING(0))},

    [BEHAVIOR_KEEP_DISTANCE] = {"keep_distance", N_("Keep distance"),
                                N_("Holds its range from the target, and can circle it."),
        ROLE_KEEPS_PLACE | ROLE_KEEPS_RANGE, DRAWING_RANGE, LIST(
        TARGET(N_("What it keeps its distance from.")),
        COEFFICIENT(N_("The speed that it asks for when closing in or backing off.")),
        ROW(Behavior, distance, N_("Distance"), N_("Higher stays farther off."), LENGTH(6, 15)),
        ROW(Behavior, strafe, N_("Strafe"),
            N_("The speed at which it circles: to its own left, or below 0 to its right."),
            SPEED(0, 10), .min = -MAX_COORDINATE, .slider_min = -10, .zero_label = N_("Still")),
        BLENDING(0))},

    [BEHAVIOR_SURROUND] = {"surround", N_("Surround"),
                           N_("Spreads the group evenly on a ring round the target."),
        ROLE_KEEPS_PLACE | ROLE_KEEPS_RANGE | ROLE_SURROUNDS, DRAWING_RANGE, LIST(
        TARGET(N_("What they surround.")),
        COEFFICIENT(N_("The speed that it asks for when taking its place.")),
        ROW(Behavior, distance, N_("Distance"), N_("Higher makes a wider ring."), LENGTH(2, 10)),
        BLENDING(0))},

    [BEHAVIOR_DASH] = {"dash", N_("Dash"),
                       N_("Aims once, as its state begins, and holds that line."),
        ROLE_CHASES | ROLE_DASHES, DRAWING_DASH, LIST(
        TARGET(N_("What it aims at.")),
        COEFFICIENT(N_("The speed that it asks for when dashing.")),
        BLENDING(0))},
};
// clang-format on

const BehaviorInfo *behavior_info(BehaviorType type)
{
    return &BEHAVIORS[type];
}

BehaviorType behavior_type_with(unsigned roles)
{
    BehaviorType type = 0;
    while (type < N_BEHAVIOR_TYPES && (BEHAVIORS[type].roles & roles) != roles)
        type++;
    return type;
}
