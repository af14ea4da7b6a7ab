// Times a frame of the canvas at 1280x800: for the scenes that are named, or else for a set of
// loads.
#include <stdio.h>
#include <time.h>

#include "draw/painter.h"
#include "draw/raster.h"
#include "scene/edit.h"
#include "support/scenes.h"

enum { WIDTH = 1280, HEIGHT = 800, WARM_STEPS = 60, MAX_FRAMES = 61 };
static const double MAX_MILLISECONDS = 1500; // For the frames of one load.

typedef struct {
    const char *name;
    double target; // Milliseconds; 0 for none.
    bool counts_step;
    bool pans;
    double zoom;  // Times the fitted one; 0 for that.
    double scale; // Device pixels; 0 for 1.
} Load;

static double cpu_milliseconds(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static int compare_doubles(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const Load *load, GArray *times)
{
    g_array_sort(times, compare_doubles);
    double median = g_array_index(times, double, times->len / 2);
    printf("%s\t%.2f ms a frame\t", load->name, median);
    if (load->target > 0)
        printf("%.0f ms\t%s\n", load->target, median <= load->target ? "met" : "missed");
    else
        printf("-\t-\n");
    (void)fflush(stdout);
}

// On one core. Takes the scene.
static void measure(Load load, Scene *taken)
{
    g_autoptr(Scene) scene = taken;
    g_autoptr(World) world = world_new(scene);
    g_autoptr(Trails) trails = trails_new(3);
    g_autoptr(Painter) painter = painter_new();
    g_autoptr(GArray) times = g_array_new(false, false, sizeof(double));
    AgentId chosen = {scene_group_to_show(scene), 0};
    g_autoptr(Frame) first = frame_new(world, NULL, chosen);
    View view = {.y_up = true, WIDTH, HEIGHT};
    view_fit(&view, frame_bounds(first), 54);
    view.zoom *= load.zoom > 0 ? load.zoom : 1;
    cairo_surface_t *image = image_new(WIDTH, HEIGHT, fmax(load.scale, 1));
    cairo_t *cr = cairo_create(image);

    double start = cpu_milliseconds();
    for (int i = 0; i < WARM_STEPS && cpu_milliseconds() - start < MAX_MILLISECONDS / 3; i++) {
        world_step(world, NULL);
        trails_record(trails, world, chosen);
    }
    while (times->len < 3 ||
           (times->len < MAX_FRAMES && cpu_milliseconds() - start < MAX_MILLISECONDS)) {
        double before_step = cpu_milliseconds();
        world_step(world, NULL);
        double before_drawing = cpu_milliseconds();
        trails_record(trails, world, chosen);
        g_autoptr(Frame) frame = frame_new(world, trails, chosen);
        view.center.x += load.pans ? 1 / view.zoom : 0;
        painter_paint(painter, cr, &view, &(ShownFrame){frame, 0.5, DEFAULT_OVERLAYS});
        double time = cpu_milliseconds() - (load.counts_step ? before_step : before_drawing);
        g_array_append_val(times, time);
    }
    cairo_destroy(cr);
    cairo_surface_destroy(image);
    report(&load, times);
}

// As dense as tests/bench/flock.json, in a world of the picture's shape.
static Scene *flock(int count)
{
    int height = (int)sqrt(count * 10 / 1.6);
    return scene_of("'world': {'size': [%d, %d], 'edges': 'wrap'}, 'groups': [{'name': 'birds',"
                    "'count': %d, 'body': {'max_speed': 4, 'max_acceleration': 8}, 'behaviors': ["
                    "{'type': 'separation', 'radius': 3, 'weight': 2},"
                    "{'type': 'alignment', 'radius': 6}, {'type': 'cohesion', 'radius': 6}]}]",
                    height * 16 / 10, height, count);
}

static Scene *chase(int count, int slowing_radius)
{
    return scene_of("'groups': [{'name': 'prey', 'behaviors': [{'type': 'wander'}]},"
                    "{'name': 'hunters', 'count': %d, 'behaviors': [{'type': 'pursuit',"
                    "'target': 'prey', 'slowing_radius': %d}]}]",
                    count, slowing_radius);
}

static Point anywhere(GRand *random)
{
    return (Point){g_rand_double_range(random, -20, 20), g_rand_double_range(random, -12, 12)};
}

static Scene *cluttered(int circles, double radius, int walls, int points)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Scene *scene = scene_of("'groups': []");
    for (int i = 0; i < circles + walls; i++) {
        Point at = anywhere(random);
        Obstacle circle = obstacle_circle(at, radius);
        scene_add_obstacle(scene, i < circles ? circle : obstacle_wall(at, anywhere(random)), NULL);
    }
    g_autofree Point *path = g_new(Point, points);
    for (int i = 0; i < points; i++)
        path[i] = anywhere(random);
    if (points > 0)
        scene_add_path(scene, "scribble", path, points, NULL);
    return scene;
}

// Each solid tile of a map is a polygon of its own, which is the most that an import can make.
static Scene *tile_map(int side, double solid)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Scene *scene = scene_of("'world': {'size': [%d, %d]}, 'groups': []", side, side);
    Obstacle *tiles = g_new(Obstacle, (gsize)side * side);
    int count = 0;
    for (int i = 0; i < side * side; i++) {
        double x = i % side - side / 2.0, y = floor((double)i / side) - side / 2.0;
        Point corners[] = {{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}};
        if (g_rand_double(random) < solid)
            tiles[count++] = obstacle_polygon(point_list_of(corners, 4));
    }
    scene_add_obstacles(scene, tiles, count, NULL);
    obstacles_free(tiles, count);
    return scene;
}

static void measure_loads(void)
{
    measure((Load){"Draw 2 agents"}, chase(1, 3));
    measure((Load){"Draw 1,000 agents with vectors", 8}, chase(1000, 3));
    measure((Load){"Draw 1,000 agents with vectors, HiDPI", .scale = 2}, chase(1000, 3));
    measure((Load){"Step and draw 10,000 flocking", 8, true}, flock(10000));
    measure((Load){"Step and draw 10,000 flocking, HiDPI", 0, true, .scale = 2}, flock(10000));
    measure((Load){"Step and draw 100,000 flocking", 16, true}, flock(100000));
    measure((Load){"Step and draw 100,000 flocking, zoomed 4x", 16, true, .zoom = 4},
            flock(100000));
    measure((Load){"Step and draw 1,000,000 flocking", 0, true}, flock(1000000));
    measure((Load){"Draw 1,000,000 chasing"}, chase(MAX_AGENTS - 1, 3));
    measure((Load){"Draw a radius of 1,000,000, zoomed 10,000x", .zoom = 1e4}, chase(5, 1000000));
    measure((Load){"Pan over 10,000 small circles", .pans = true}, cluttered(10000, 0.1, 0, 0));
    measure((Load){"Pan over 10,000 large circles", .pans = true}, cluttered(10000, 8, 0, 0));
    measure((Load){"Pan over 10,000 long walls", .pans = true}, cluttered(0, 0, 10000, 0));
    measure((Load){"Pan over a 512 x 512 map of 26,000 loose tiles", 16, .pans = true},
            tile_map(512, 0.1));
    measure((Load){"Pan over that map, zoomed 8x", 16, .pans = true, .zoom = 8},
            tile_map(512, 0.1));
    measure((Load){"Pan over 100,000 long path legs", .pans = true}, cluttered(0, 0, 0, 100000));
}

int main(int argc, char **argv)
{
    if (argc == 1)
        measure_loads();
    for (int i = 1; i < argc; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GFile) file = g_file_new_for_commandline_arg(argv[i]);
        Scene *scene = scene_load(file, &error);
        if (!scene) {
            g_printerr("%s\n", error->message);
            return 2;
        }
        g_autofree char *name = g_strconcat("Step and draw ", argv[i], NULL);
        measure((Load){name, .counts_step = true}, scene);
    }
    return 0;
}
