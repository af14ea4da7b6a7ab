// The settings of scenes, groups, bodies and exits.
#include "scene/table.h"

static const Choice UNITS[] = {{"m", N_("Meters")}, {"px", N_("Pixels")}, {NULL}};
static const Choice EDGES[] = {
    {"open", N_("Open")}, {"wrap", N_("Wrap around")}, {"walls", N_("Walls")}, {NULL}};
static const Choice FACES[] = {
    {"motion", N_("Its motion"), N_("Looks where it is going.")},
    {"target", N_("Its target"), N_("Looks at the group that its first active behavior targets.")},
    {NULL}};

// clang-format off
static const SettingList SCENE = LIST(
    ROW(Scene, units, N_("Units"),
        N_("Meters have y pointing up; pixels have y pointing down."),
        CHOICE(UNITS, UNITS_METERS)),
    ROW(Scene, rate, N_("Rate"),
        N_("Higher takes more, shorter steps; match your game."),
        INTEGER(60, 240, MAX_RATE), .min = 1, .slider_min = 10, .quantity = QUANTITY_RATE),
    ROW(Scene, seed, N_("Seed"),
        N_("Another number gives other random starts and wandering."),
        INTEGER(1, 100, G_MAXINT)));

static const SettingList WORLD = LIST(
    ROW(Scene, size, N_("Size"),
        N_("Larger gives the agents more room."),
        .kind = SETTING_POINT, .quantity = QUANTITY_LENGTH, .default_point = {40, 25},
        .min = 1e-6, .max = MAX_COORDINATE, .slider_min = 5, .slider_max = 200),
    ROW(Scene, center, N_("Center"),
        N_("The middle of the world, so that a level keeps the game's coordinates."),
        VECTOR(QUANTITY_LENGTH, 100), .is_directed = true, .advanced = true),
    ROW(Scene, edges, N_("Edges"),
        N_("Whether agents leave, come back on the far side, or are stopped."),
        CHOICE(EDGES, EDGES_OPEN)));

static const SettingList GROUP = LIST(
    ROW(Group, count, N_("Count"),
        N_("Higher scatters more agents over the world."),
        INTEGER(1, 200, MAX_AGENTS), .slider_min = 1),
    ROW(Group, scatter, N_("Scatter"),
        N_("Higher starts each agent farther from its mark, at random."),
        LENGTH(0, 10), .zero_label = N_("None")),
    ROW(Group, velocity, N_("Start velocity"),
        N_("How the agents move at the start, up to their top speed."),
        VECTOR(QUANTITY_SPEED, 15), .is_directed = true),
    ROW(Group, measure_to, N_("Measure to"),
        N_("What its catch and its distances are measured to."),
        .kind = SETTING_TARGET, .zero_label = N_("Automatic"), .hidden = true));

static const SettingList BODY = LIST(
    ROW(Body, max_speed, N_("Top speed"),
        N_("Higher lets it move faster."),
        SPEED(5, 20)),
    ROW(Body, max_acceleration, N_("Acceleration"),
        N_("Higher starts, stops and turns more sharply."),
        NUMBER(QUANTITY_ACCELERATION, 20, 60, MAX_COORDINATE)),
    ROW(Body, response_time, N_("Response time"),
        N_("Higher feels heavier and drifts more."),
        TIME(0.1, 2, 60), .zero_label = N_("At once")),
    ROW(Body, radius, N_("Radius"),
        N_("Higher makes it bigger, so it touches sooner."),
        LENGTH(0.4, 3)),
    ROW(Body, max_turn_rate, N_("Turn rate"),
        N_("Lower turns in wider arcs, like a vehicle."),
        NUMBER(QUANTITY_TURN_RATE, 0, 720, 36000), .zero_label = N_("No limit")),
    ROW(Body, reaction_time, N_("Reaction time"),
        N_("Higher notices what its targets do later."),
        TIME(0, 1, 2), .zero_label = N_("At once")),
    ROW(Body, solid, N_("Solid"),
        N_("Solid agents block each other, as physics bodies do."),
        .kind = SETTING_SWITCH, .max = 1, .advanced = true),
    ROW(Body, variation, N_("Variation"),
        N_("Higher makes the agents differ more in their speeds and state times."),
        NUMBER(QUANTITY_NONE, 0, 0.5, 0.5), .zero_label = N_("None"), .advanced = true),
    ROW(Body, view_angle, N_("View angle"),
        N_("Lower is easier to sneak past."),
        NUMBER(QUANTITY_ANGLE, 360, 360, 360), .advanced = true),
    ROW(Body, face, N_("Face"),
        N_("Which way it looks. That matters to sight and sprites, and not to how it moves."),
        CHOICE(FACES, FACE_MOTION), .advanced = true),
    ROW(Body, face_rate, N_("Face rate"),
        N_("Higher turns to look sooner."),
        NUMBER(QUANTITY_TURN_RATE, 720, 1440, 36000), .zero_label = N_("No limit"),
        .advanced = true));

#define EXIT_TARGET \
    ROW(Exit, target, N_("Target"), N_("What the condition is about."), .kind = SETTING_TARGET)
#define EXIT_DISTANCE(meters, help) ROW(Exit, distance, N_("Distance"), help, LENGTH(meters, 25))
#define EXIT_SECONDS(default_, help) ROW(Exit, seconds, N_("Time"), help, TIME(default_, 10, 3600))

static const ConditionInfo CONDITIONS[N_CONDITIONS] = {
    [WHEN_SEES] = {"sees", N_("it sees"),
        N_("The target is within the distance and the view angle, with no obstacle between."), LIST(
        EXIT_TARGET,
        EXIT_DISTANCE(8, N_("Higher notices from farther away.")))},
    [WHEN_LOST] = {"lost", N_("it has lost"),
        N_("It has not seen the target for that long in this state."), LIST(
        EXIT_TARGET,
        EXIT_DISTANCE(12, N_("Higher keeps the target in sight from farther away.")),
        EXIT_SECONDS(3, N_("Higher gives up later.")))},
    [WHEN_NEAR] = {"near", N_("it is near"), N_("The centers are within the distance."), LIST(
        EXIT_TARGET,
        EXIT_DISTANCE(1, N_("Higher leaves the state farther from the target.")))},
    [WHEN_FAR] = {"far", N_("it is far from"), N_("The centers are beyond the distance."), LIST(
        EXIT_TARGET,
        EXIT_DISTANCE(15, N_("Higher goes farther before it leaves the state.")))},
    [WHEN_TOUCHES] = {"touches", N_("it touches"), N_("The bodies touch."), LIST(
        EXIT_TARGET)},
    [WHEN_AFTER] = {"after", N_("it has spent"), N_("It has been in this state that long."), LIST(
        EXIT_SECONDS(1, N_("Higher stays in the state longer.")))},
    [WHEN_SIGNAL] = {"signal", N_("it gets the signal"),
        N_("The game, or a button in the window, has sent the signal of that name."), LIST(NULL)},
};
// clang-format on

SettingList scene_settings(void)
{
    return SCENE;
}

SettingList world_settings(void)
{
    return WORLD;
}

SettingList group_settings(void)
{
    return GROUP;
}

SettingList body_settings(void)
{
    return BODY;
}

const ConditionInfo *condition_info(Condition when)
{
    return &CONDITIONS[when];
}
