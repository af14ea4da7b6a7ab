#include "scene/library.h"

#include <glib/gi18n.h>

#include "library-resources.h"

// The files in data/scenes, in the order of the gallery.
static const struct {
    const char *name;
    const char *section; ///< The one that it begins.
} SCENES[] = {
    {"five-behaviors", N_("Learn")},
    {"seek-and-arrival"},
    {"seek-and-pursuit"},
    {"head-on-charge"},
    {"dodge-a-hazard"},
    {"escort"},

    {"chaser-and-dodger", N_("Enemies")},
    {"grunts"},
    {"wolf-pack"},
    {"archer"},
    {"charger"},
    {"sneaking"},
    {"patrol-and-chase"},
    {"four-ghosts"},
    {"homing-missile"},
    {"hide-and-seek"},

    {"flock-and-predator", N_("Crowds")},
    {"crossing-crowd"},
    {"rush-hour"},
    {"ten-thousand-birds"},
};

// The files in data/presets.
static const struct {
    const char *name;
    const char *title;
    const char *description;
    bool is_stand_in;
} PRESETS[] = {
    {"grunt", N_("Grunt"),
     N_("Roams near home, notices the player, chases, searches and goes back.")},
    {"wolf", N_("Wolf"), N_("Surrounds the player with its pack, and lunges now and then.")},
    {"archer", N_("Archer"), N_("Faces the player from a distance, and strafes.")},
    {"dasher", N_("Dasher"),
     N_("A charging enemy: winds up, dashes along one line, and recovers.")},
    {"zombie", N_("Zombie"), N_("Shambles about, and lurches at a player who comes close.")},
    {"guard", N_("Guard"), N_("Walks a patrol, and chases a player that it sees.")},
    {"missile", N_("Missile"), N_("Cuts the player off at speed, but turns in wide arcs.")},
    {"companion", N_("Companion"), N_("Keeps to the player's side, and out of the way.")},
    {"fish", N_("Fish"), N_("Schools with its own kind, and darts away from the player.")},
    {"bodyguard", N_("Bodyguard"), N_("Stays between the player and an enemy.")},
    {"coward", N_("Coward"), N_("Hides from the player, and bolts when found.")},
    {"drone", N_("Drone"), N_("Flies to the player, and hovers a little way off.")},
    {"runner", N_("Runner"), N_("Roams, and runs straight away from an enemy."), true},
    {"circler", N_("Circler"), N_("Leads a chasing enemy around in circles."), true},
    {"dodger", N_("Dodger"), N_("Roams, and sidesteps an enemy that closes in."), true},
    {"charger", N_("Charger"), N_("Runs right at an enemy."), true},
};

static GBytes *read_resource(const char *folder, const char *name)
{
    g_autofree char *path = g_strdup_printf("/library/%s/%s.json", folder, name);
    return g_resource_lookup_data(library_get_resource(), path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

int library_count_scenes(void)
{
    return G_N_ELEMENTS(SCENES);
}

Scene *library_scene(int index)
{
    g_autoptr(GBytes) bytes = read_resource("scenes", SCENES[index].name);
    g_autoptr(GError) error = NULL;
    Scene *scene = scene_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                               SCENES[index].name, &error);
    g_assert_no_error(error);
    return scene;
}

const char *library_section_begun_by(int index)
{
    return SCENES[index].section ? _(SCENES[index].section) : NULL;
}

int library_count_presets(void)
{
    return G_N_ELEMENTS(PRESETS);
}

LibraryPreset library_preset(int index)
{
    LibraryPreset entry = {_(PRESETS[index].title), _(PRESETS[index].description),
                           PRESETS[index].is_stand_in};
    g_autoptr(GBytes) bytes = read_resource("presets", PRESETS[index].name);
    g_autoptr(GError) error = NULL;
    preset_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), PRESETS[index].name,
                 &entry.preset, &error);
    g_assert_no_error(error);
    return entry;
}
