#include "import/outline.h"

enum { SIDE = 14 };

static int winding_at(const PointList *outline, Point place)
{
    int winding = 0;
    for (int i = 0; i < outline->count; i++)
        winding +=
            edge_winding(outline->points[i], outline->points[(i + 1) % outline->count], place);
    return winding;
}

static void erase_region(bool cells[SIDE][SIDE], int x, int y)
{
    if (x < 0 || y < 0 || x >= SIDE || y >= SIDE || !cells[x][y])
        return;
    cells[x][y] = false;
    for (int side = 0; side < 4; side++)
        erase_region(cells, x + (side == 0) - (side == 1), y + (side == 2) - (side == 3));
}

// Each cell is in exactly one polygon if any box covers it, and each region is one polygon.
static void test_random_boxes(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(16);
    for (int round = 0; round < 600; round++) {
        Box boxes[150];
        bool cells[SIDE][SIDE] = {0};
        int count = g_rand_int_range(random, 0, G_N_ELEMENTS(boxes)), largest = 1 + round % 3;
        for (int i = 0; i < count; i++) {
            int width = g_rand_int_range(random, 1, largest + 1),
                height = g_rand_int_range(random, 1, largest + 1);
            int x = g_rand_int_range(random, 0, SIDE - width + 1),
                y = g_rand_int_range(random, 0, SIDE - height + 1);
            boxes[i] = (Box){{x, y}, {x + width, y + height}};
            for (int cell = 0; cell < width * height; cell++)
                cells[x + cell % width][y + cell / width] = true;
        }
        GArray *found = g_array_new(FALSE, FALSE, sizeof(Obstacle));
        g_assert_true(outline_boxes(boxes, count, found, NULL));
        int n_polygons = (int)found->len, regions = 0;
        Obstacle *polygons = (Obstacle *)(void *)g_array_free(found, FALSE);
        for (int x = 0; x < SIDE; x++) {
            for (int y = 0; y < SIDE; y++) {
                int inside = 0;
                for (int i = 0; i < n_polygons; i++)
                    inside += ABS(winding_at(polygons[i].outline, (Point){x + 0.3, y + 0.6}));
                g_assert_cmpint(inside, ==, cells[x][y]);
            }
        }
        for (int cell = 0; cell < SIDE * SIDE; cell++) {
            regions += cells[cell % SIDE][cell / SIDE];
            erase_region(cells, cell % SIDE, cell / SIDE);
        }
        g_assert_cmpint(n_polygons, ==, regions);
        obstacles_free(polygons, n_polygons);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/outline/random-boxes", test_random_boxes);
    return g_test_run();
}
