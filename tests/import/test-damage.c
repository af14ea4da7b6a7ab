// Damaged levels are refused with a message, or give a valid scene. Run it with -m slow for longer.
#include <glib/gstdio.h>

#include "import/apply.h"
#include "import/load.h"
#include "scene/file.h"

static const char *const SAMPLES[] = {
    "<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8' infinite='0'>"
    "<tileset firstgid='1' tilewidth='8' tileheight='8' tilerendersize='grid'><tileoffset x='1'/>"
    "<tile id='0'><image width='4' height='9'/><objectgroup><object x='1' width='3' height='2'/>"
    "<object><polygon points='0,0 8,8 0,8'/></object></objectgroup></tile></tileset>"
    "<group name='g' offsetx='3'><layer name='walls' width='2' height='2'><data encoding='csv'>"
    "1,2,0,2684354561</data></layer></group><layer name='solid' width='2' height='1'>"
    "<data encoding='base64' compression='zlib'>eJxjYmBgYAJiAAAgAAU=</data></layer>"
    "<layer name='wall'><data><chunk x='-2' y='0' width='1' height='1'><tile "
    "gid='2'/></chunk></data>"
    "</layer><objectgroup name='obstacles'><object gid='1' x='2' y='9' rotation='30'/>"
    "<object width='4' height='4'><ellipse/></object>"
    "<object name='p'><polyline points='0,0 3,4'/></object></objectgroup></map>",

    "{'orientation':'orthogonal','width':2,'height':1,'tilewidth':8,'tileheight':8,'infinite':true,"
    "'tilesets':[{'firstgid':1,'tiles':[{'id':0,'objectgroup':{'objects':[{'width':4,'height':2,"
    "'capsule':true}]}}]}],'layers':[{'type':'tilelayer','name':'walls','chunks':[{'x':0,'y':-4,"
    "'width':2,'height':1,'data':[1,2]}]},{'name':'solid','objects':[{'x':1,'polyline':[{'x':0,"
    "'y':0},{'x':2,'y':5}]},{'y':4,'gid':1}]}]}",

    "{'defs':{'layers':[{'uid':1,'intGridValues':[{'value':1,'identifier':'wall'}]}]},'worlds':"
    "[{'levels':[{'identifier':'a','pxWid':16,'pxHei':16,'layerInstances':[{'__identifier':'g',"
    "'__type':'IntGrid','__gridSize':8,'__cWid':2,'__cHei':2,'layerDefUid':1,'__pxTotalOffsetX':0,"
    "'intGridCsv':[1,0,2,1]},{'__identifier':'walls','__gridSize':8,'gridTiles':[{'px':[8,0]}]}]}]}"
    "]}",
};

// Most changes keep the syntax whole, so that they reach the readers.
static void damage(GString *text, GRand *random)
{
    static const char *const numbers[] = {"0",          "-1",   "1e308", "1e-300", "0.5", "999999",
                                          "4294967296", "null", "[]",    "{}",     "nan", "3"};
    gssize at = g_rand_int_range(random, 0, (int)text->len);
    if (g_rand_int_range(random, 0, 5) == 0) {
        text->str[at] = (char)g_rand_int_range(random, 0, 256);
        return;
    }
    const char *marks = g_rand_boolean(random) ? "0123456789" : "abcdefghijklmnopqrstuvwxyz";
    at += (gssize)strcspn(text->str + at, marks);
    g_string_erase(text, at, (gssize)strspn(text->str + at, marks));
    g_string_insert(text, at, numbers[g_rand_int_range(random, 0, G_N_ELEMENTS(numbers))]);
}

static void test_damage(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL),
                    *path = g_build_filename(folder, "cave", NULL);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_autoptr(Scene) empty = scene_new(UNITS_PIXELS);
    int rounds = g_test_slow() ? 60000 : 2000, imported = 0;
    for (int round = 0; round < rounds; round++) {
        g_autoptr(GString) text = g_string_new(SAMPLES[round % G_N_ELEMENTS(SAMPLES)]);
        g_strdelimit(text->str, "'", '"');
        bool is_whole = round < (int)G_N_ELEMENTS(SAMPLES);
        for (int changes = is_whole ? 0 : g_rand_int_range(random, 1, 4); changes > 0; changes--)
            damage(text, random);
        g_assert_true(g_file_set_contents_full(path, text->str, (gssize)text->len,
                                               G_FILE_SET_CONTENTS_NONE, 0600, NULL));
        g_autoptr(GError) error = NULL;
        g_autoptr(Level) level = level_load(file, NULL, &error);
        g_assert_cmpint(g_remove(path), ==, 0);
        g_autoptr(Scene) scene = level ? scene_with_level(empty, level, NULL, &error) : NULL;
        if (is_whole)
            g_assert_no_error(error);
        g_assert_true(scene || g_utf8_validate(error->message, -1, NULL));
        if (!scene)
            continue;
        g_autofree char *json = scene_to_json(scene);
        g_autoptr(Scene) again = scene_parse(json, strlen(json), "scene", &error);
        g_assert_no_error(error);
        g_assert_cmpint(again->n_obstacles, ==, scene->n_obstacles);
        imported++;
    }
    g_assert_cmpint(imported, >, rounds / 20);
    g_assert_cmpint(g_rmdir(folder), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/import/damage", test_damage);
    return g_test_run();
}
