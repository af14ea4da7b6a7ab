#include "routes/levels.h"

#include "scene/edit.h"

static void add_wall(Scene *scene, Point from, Point to)
{
    Obstacle wall = obstacle_wall(from, to);
    scene_add_obstacles(scene, &wall, 1, NULL);
}

static void add_polygon(Scene *scene, const Point *points, int count)
{
    g_autoptr(PointList) outline = point_list_new(count);
    memcpy(outline->points, points, count * sizeof(Point));
    Obstacle polygon = obstacle_polygon(outline);
    scene_add_obstacles(scene, &polygon, 1, NULL);
}

static void add_box(Scene *scene, Point low, Point high, bool as_walls)
{
    Point corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    for (int i = 0; i < 4 && as_walls; i++)
        add_wall(scene, corners[i], corners[(i + 1) % 4]);
    if (!as_walls)
        add_polygon(scene, corners, 4);
}

static void set_world(Scene *scene, double side)
{
    scene->size = (Point){side, side};
    scene->center = (Point){side / 2, side / 2};
    scene->edges = EDGES_WALLS;
}

static int root_of(const int *parents, int cell)
{
    while (parents[cell] != cell)
        cell = parents[cell];
    return cell;
}

// Thin walls between cells, opened in random order wherever that joins two parts, and a few more.
static void build_maze(Scene *scene, double tile, GRand *random)
{
    enum { SIDE = 9, CELLS = SIDE * SIDE };
    int parents[CELLS], order[2 * CELLS] = {0};
    for (int i = 0; i < 2 * CELLS; i++) {
        int other = g_rand_int_range(random, 0, i + 1);
        order[i] = order[other];
        order[other] = i;
        parents[i / 2] = i / 2;
    }
    for (int i = 0; i < 2 * CELLS; i++) {
        int cell = order[i] / 2, x = cell % SIDE + 1, y = cell / SIDE + 1;
        bool is_right = order[i] % 2;
        if ((is_right ? x : y) == SIDE)
            continue;
        int a = root_of(parents, cell), b = root_of(parents, cell + (is_right ? 1 : SIDE));
        parents[a] = b;
        if (a == b && g_rand_double(random) > 0.15)
            add_wall(scene, (Point){(x - !is_right) * tile, (y - is_right) * tile},
                     (Point){x * tile, y * tile});
    }
    set_world(scene, SIDE * tile);
}

// Rooms and corridors cut out of rock, which is left as one box for each run of tiles in a row.
static void build_dungeon(Scene *scene, double tile, GRand *random)
{
    enum { SIDE = 24 };
    bool is_floor[SIDE][SIDE + 1] = {{false}};
    int x = 0, y = 0;
    for (int room = 0; room < 7; room++) {
        int width = g_rand_int_range(random, 3, 7), height = g_rand_int_range(random, 3, 7);
        int left = g_rand_int_range(random, 0, SIDE - width);
        int top = g_rand_int_range(random, 0, SIDE - height);
        for (int i = 0; i < width * height; i++)
            is_floor[top + i / width][left + i % width] = true;
        for (; room > 0 && x != left + 1; x += x <= left ? 1 : -1)
            is_floor[y][x] = true;
        for (; room > 0 && y != top + 1; y += y <= top ? 1 : -1)
            is_floor[y][x] = true;
        x = left + 1;
        y = top + 1;
    }
    for (y = 0; y < SIDE; y++) {
        is_floor[y][SIDE] = true;
        for (int first = x = 0; x <= SIDE; x++) {
            if (is_floor[y][x] && x > first)
                add_box(scene, (Point){first * tile, y * tile}, (Point){x * tile, (y + 1) * tile},
                        false);
            first = is_floor[y][x] ? x + 1 : first;
        }
    }
    set_world(scene, SIDE * tile);
}

static Point around(Point center, double distance, double angle)
{
    return (Point){center.x + distance * cos(angle), center.y + distance * sin(angle)};
}

// Circles, walls and star-shaped polygons that overlap as they fall, leaving gaps of every width.
static void build_clutter(Scene *scene, double tile, GRand *random)
{
    double side = 16 * tile;
    for (int i = 0; i < 36; i++) {
        Point center = {side * g_rand_double(random), side * g_rand_double(random)}, points[5];
        double size = tile * g_rand_double_range(random, 0.4, 1.8);
        double angle = g_rand_double_range(random, 0, 2 * G_PI);
        for (int k = 0; k < 5; k++)
            points[k] = around(center, size * g_rand_double_range(random, 0.3, 1.3),
                               angle + k * 2 * G_PI / 5);
        Obstacle circle = obstacle_circle(center, 0.7 * size);
        if (i % 4 == 0)
            scene_add_obstacles(scene, &circle, 1, NULL);
        else if (i % 4 == 1)
            add_polygon(scene, points, 5);
        else
            add_wall(scene, around(center, 2 * size, angle), around(center, -2 * size, angle));
    }
    set_world(scene, side);
}

void build_level(Scene *scene, LevelKind kind, double tile, GRand *random)
{
    void (*const builders[])(Scene *, double, GRand *) = {build_maze, build_dungeon, build_clutter};
    builders[kind](scene, tile, random);
}

void scatter_tiles(Scene *scene, int side, int count, bool as_walls, GRand *random)
{
    g_autofree bool *is_solid = g_new0(bool, side *side);
    while (count > 0) {
        int x = g_rand_int_range(random, 0, side), y = g_rand_int_range(random, 0, side);
        if (!is_solid[y * side + x]) {
            add_box(scene, (Point){x, y}, (Point){x + 1, y + 1}, as_walls);
            count--;
        }
        is_solid[y * side + x] = true;
    }
    set_world(scene, side);
}

Point free_place(const Scene *scene, double radius, GRand *random)
{
    Box box = world_box(scene);
    while (true) {
        Point place = {g_rand_double_range(random, box.min.x + radius, box.max.x - radius),
                       g_rand_double_range(random, box.min.y + radius, box.max.y - radius)};
        bool is_free = true;
        for (int i = 0; i < scene->n_obstacles && is_free; i++)
            is_free = obstacle_distance(&scene->obstacles[i], place) > radius;
        if (is_free)
            return place;
    }
}

static GArray *capsules_of(const Scene *scene)
{
    GArray *capsules = g_array_new(FALSE, FALSE, sizeof(Capsule));
    for (int i = 0; i < scene->n_obstacles; i++)
        obstacle_append_capsules(&scene->obstacles[i], capsules);
    Box box = world_box(scene);
    Point corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    for (int i = 0; i < 4 && scene->edges == EDGES_WALLS; i++)
        g_array_append_vals(capsules, &(Capsule){corners[i], corners[(i + 1) % 4]}, 1);
    return capsules;
}

static double to_segment(Point from, Point to, Point place)
{
    return point_distance(segment_nearest(from, to, place), place);
}

static bool straddles(Point from, Point to, Point a, Point b)
{
    Point along = point_sub(to, from);
    return point_cross(along, point_sub(a, from)) * point_cross(along, point_sub(b, from)) < 0;
}

// Gives up at the first capsule that is nearer than `enough`.
static double clearance_among(const GArray *capsules, Point from, Point to, double enough)
{
    double least = INFINITY;
    for (guint i = 0; i < capsules->len && least >= enough; i++) {
        Capsule c = g_array_index(capsules, Capsule, i);
        double apart = MAX(MIN(c.from.x, c.to.x) - MAX(from.x, to.x),
                           MIN(from.x, to.x) - MAX(c.from.x, c.to.x));
        if (apart - c.radius > least)
            continue;
        double gap = MIN(MIN(to_segment(from, to, c.from), to_segment(from, to, c.to)),
                         MIN(to_segment(c.from, c.to, from), to_segment(c.from, c.to, to)));
        if (straddles(from, to, c.from, c.to) && straddles(c.from, c.to, from, to))
            gap = 0;
        least = MIN(least, gap - c.radius);
    }
    return least;
}

double segment_clearance(const Scene *scene, Point from, Point to)
{
    g_autoptr(GArray) capsules = capsules_of(scene);
    return clearance_among(capsules, from, to, -INFINITY);
}

// The goal and the starts are circles of no radius.
typedef struct {
    Point center;
    double radius;
} Circle;

// A tangent's end. Its other end is the stop whose index differs in the last bit.
typedef struct {
    int circle;
    double angle, length, distance;
    bool is_done;
} Stop;

typedef struct {
    GArray *capsules, *circles, *stops;
    double needed;
} Tangents;

static void add_circle(Tangents *graph, Point center, double radius)
{
    for (guint i = 0; i < graph->circles->len && radius > 0; i++) {
        Circle known = g_array_index(graph->circles, Circle, i);
        if (point_equal(known.center, center) && known.radius == radius)
            return;
    }
    g_array_append_vals(graph->circles, &(Circle){center, radius}, 1);
}

static void add_tangents(Tangents *graph, int first, int second)
{
    Circle a = g_array_index(graph->circles, Circle, first);
    Circle b = g_array_index(graph->circles, Circle, second);
    double bearing = atan2(b.center.y - a.center.y, b.center.x - a.center.x);
    for (int i = 0; i < 4; i++) {
        bool crosses = i >= 2;
        double cosine =
            (a.radius + (crosses ? b.radius : -b.radius)) / point_distance(a.center, b.center);
        if (!(fabs(cosine) <= 1))
            continue;
        double angle = bearing + (i % 2 ? 1 : -1) * acos(cosine), other = angle + crosses * G_PI;
        Point from = around(a.center, a.radius, angle), to = around(b.center, b.radius, other);
        if (clearance_among(graph->capsules, from, to, graph->needed) < graph->needed)
            continue;
        double length = point_distance(from, to);
        Stop ends[] = {{first, angle, length, INFINITY}, {second, other, length, INFINITY}};
        g_array_append_vals(graph->stops, ends, 2);
    }
}

static bool is_arc_free(const Tangents *graph, Circle circle, double angle, double turn)
{
    int samples = (int)(fabs(turn) / 0.03) + 1;
    for (int i = 1; i < samples; i++) {
        Point place = around(circle.center, circle.radius, angle + turn * i / samples);
        if (clearance_among(graph->capsules, place, place, graph->needed) < graph->needed)
            return false;
    }
    return true;
}

// Goes round a stop's circle, each way, as far as the next stop.
static void follow_arcs(const Tangents *graph, const Stop *from)
{
    Stop *stops = (Stop *)graph->stops->data;
    Circle circle = g_array_index(graph->circles, Circle, from->circle);
    for (int way = -1; way <= 1; way += 2) {
        Stop *next = NULL;
        double least = INFINITY;
        for (Stop *stop = stops; stop < stops + graph->stops->len; stop++) {
            if (stop->circle != from->circle || stop->is_done)
                continue;
            double turn = fmod(way * (stop->angle - from->angle) + 8 * G_PI + 1e-9, 2 * G_PI);
            next = turn < least ? stop : next;
            least = MIN(turn, least);
        }
        double distance = from->distance + least * circle.radius;
        if (next && distance < next->distance &&
            (circle.radius == 0 || is_arc_free(graph, circle, from->angle, way * least)))
            next->distance = distance;
    }
}

void shortest_ways(const Scene *scene, double radius, Point goal, const Point *starts, int count,
                   double *lengths)
{
    g_autoptr(GArray) capsules = capsules_of(scene);
    g_autoptr(GArray) circles = g_array_new(FALSE, FALSE, sizeof(Circle));
    g_autoptr(GArray) all_stops = g_array_new(FALSE, FALSE, sizeof(Stop));
    Tangents graph = {capsules, circles, all_stops, radius * (1 - 1e-9)};
    for (int i = 0; i <= count; i++)
        add_circle(&graph, i < count ? starts[i] : goal, 0);
    for (guint i = 0; i < capsules->len; i++) {
        Capsule capsule = g_array_index(capsules, Capsule, i);
        add_circle(&graph, capsule.from, capsule.radius + radius);
        add_circle(&graph, capsule.to, capsule.radius + radius);
    }
    for (int second = count; second < (int)circles->len; second++)
        for (int first = 0; first < second; first++)
            add_tangents(&graph, first, second);

    Stop *stops = (Stop *)all_stops->data;
    for (guint i = 0; i < all_stops->len; i++)
        stops[i].distance = stops[i].circle == count ? 0 : INFINITY;
    for (int i = 0; i < count; i++)
        lengths[i] = INFINITY;
    while (true) {
        Stop *best = NULL;
        for (guint i = 0; i < all_stops->len; i++)
            if (!stops[i].is_done && stops[i].distance < (best ? best->distance : INFINITY))
                best = &stops[i];
        if (!best)
            return;
        best->is_done = true;
        if (best->circle < count)
            lengths[best->circle] = MIN(lengths[best->circle], best->distance);
        Stop *across = &stops[(best - stops) ^ 1];
        across->distance = MIN(across->distance, best->distance + best->length);
        follow_arcs(&graph, best);
    }
}
