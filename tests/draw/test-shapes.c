#include "draw/glyphs.h"
#include "draw/labels.h"
#include "draw/sprites.h"
#include "sheet.h"

static const Color RED = {1, 0, 0};
static const guint32 RED_PIXEL = 0xffff0000;

static void test_line_covers_its_length_times_its_width(void)
{
    for (int degrees = 0; degrees < 360; degrees += 15) {
        g_auto(Sheet) sheet = sheet_new(1, 1 + degrees % 2);
        Point along = {cos(degrees * G_PI / 180), sin(degrees * G_PI / 180)};
        Raster raster = raster_begin(sheet.cr, &sheet.view);
        raster_line(&raster, (Point){200, 150}, point_along((Point){200, 150}, along, 100), 3,
                    RED_PIXEL, 256);
        raster_end(&raster);
        g_assert_cmpfloat_with_epsilon(sheet_cover(&sheet), 300, 6);
        g_assert_cmphex(sheet_pixel(&sheet, (Point){50 * along.x, -50 * along.y}), ==, RED_PIXEL);
    }
}

static void test_overlapping_discs_cover_their_union(void)
{
    g_auto(Sheet) sheet = sheet_new(1, 1);
    const Capsule discs[] = {
        {{100, 150}, .radius = 60}, {{110, 150}, .radius = 20}, {{400, 0}, .radius = 30}};
    Raster raster = raster_begin(sheet.cr, &sheet.view);
    raster_discs(&raster, discs, G_N_ELEMENTS(discs), RED_PIXEL);
    raster_end(&raster);
    g_assert_cmpfloat_with_epsilon(sheet_cover(&sheet), G_PI * (60 * 60 + 30 * 30 / 4.0), 30);
}

// Two nests of discs, each within its largest.
static void test_buried_discs_add_nothing(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int radius = 30; radius <= 90; radius += 60) {
        g_auto(Sheet) sheet = sheet_new(1, 1);
        Capsule discs[200];
        for (int i = 0; i < 200; i++) {
            double size = i / 2 == 50 ? radius : g_rand_double_range(random, 0.6, 1) * radius;
            discs[i] = (Capsule){{100 + i % 2 * 200 + radius - size, 150}, .radius = size};
        }
        Raster raster = raster_begin(sheet.cr, &sheet.view);
        raster_discs(&raster, discs, G_N_ELEMENTS(discs), RED_PIXEL);
        raster_end(&raster);
        // A pixel that many edges cross counts as whole: half a pixel, all around two discs.
        g_assert_cmpfloat_with_epsilon(sheet_cover(&sheet), 2 * G_PI * radius * radius,
                                       2 * G_PI * radius);
    }
}

static void test_a_lone_line_shows_beside_a_tangle(void)
{
    g_auto(Sheet) sheet = sheet_new(1, 1);
    Segment lines[2001] = {{{300.5, -50}, {300.5, 400}}};
    for (int i = 1; i <= 2000; i++)
        lines[i] = (Segment){{-10, i % 300 + 0.5}, {200, i % 300 + 0.5}};
    Raster raster = raster_begin(sheet.cr, &sheet.view);
    raster_lines(&raster, lines, G_N_ELEMENTS(lines), 1, RED_PIXEL, 256);
    raster_end(&raster);
    g_assert_cmpfloat_with_epsilon(sheet_cover(&sheet), (200 + 1) * 300, 1);
}

// Seen this close, its rim is a straight line down the middle of the picture.
static void test_huge_circle(void)
{
    for (int radius = 1000; radius <= 1000000; radius *= 10) {
        g_auto(Sheet) filled = sheet_new(1e4, 1);
        draw_disc(filled.cr, &filled.view, (Point){-radius, 0}, radius, RED, 1);
        g_assert_cmpfloat_with_epsilon(sheet_cover(&filled), 200 * 300, 100);
        g_assert_cmphex(sheet_pixel(&filled, (Point){-0.01, 0}), ==, RED_PIXEL);

        g_auto(Sheet) ring = sheet_new(1e4, 1);
        Stroke stroke = {RED, 1, 2};
        g_assert_false(draw_ring(ring.cr, &ring.view, (Point){0, 0}, radius, stroke));
        g_assert_true(draw_ring(ring.cr, &ring.view, (Point){-radius, 0}, radius, stroke));
        g_assert_cmpfloat_with_epsilon(sheet_cover(&ring), 2 * 300, 10);
    }
}

static void test_polyline_has_gaps_and_any_length(void)
{
    g_auto(Sheet) sheet = sheet_new(1000, 1);
    const Point points[] = {{-1e6, 0.1}, {1e6, 0.1}, {NAN, NAN}, {-1e6, -0.1}, {0, -0.1}};
    draw_polyline(sheet.cr, &sheet.view, points, G_N_ELEMENTS(points), (Stroke){RED, 1, 2});
    g_assert_cmpfloat_with_epsilon(sheet_cover(&sheet), 2 * (400 + 200), 5);
}

// A dart has a nose ahead of its center, and a notch behind.
static void test_sprites_stand_and_point_like_shapes(void)
{
    Sprites *sprites = sprites_new();
    for (int degrees = 0; degrees < 360; degrees += 20) {
        g_auto(Sheet) sheet = sheet_new(1, 1 + degrees / 20 % 2);
        Point at = {31.3, -20.6};
        Point facing = {cos(degrees * G_PI / 180), sin(degrees * G_PI / 180)};
        Raster raster = raster_begin(sheet.cr, &sheet.view);
        sprite_stamp(sprites_get_sheet(sprites, &sheet.view, raster.scale, 1, 30, true), &raster,
                     view_to_screen(&sheet.view, at), view_orient(&sheet.view, facing));
        raster_end(&raster);
        guint32 color = raster_color(group_color(1, false));
        g_assert_cmphex(sheet_pixel(&sheet, point_along(at, facing, 21)), ==, color);
        g_assert_cmphex(sheet_pixel(&sheet, point_along(at, facing, -21)), !=, color);
    }
    sprites_free(sprites);
}

static void test_labels_at_one_spot_do_not_overlap(void)
{
    g_auto(Sheet) sheet = sheet_new(1, 1);
    g_autoptr(GArray) taken = g_array_new(false, false, sizeof(Box));
    for (int i = 0; i < 12; i++)
        place_label(sheet.cr, &sheet.view, &(Label){"bee", {200, 150}, 20, RED}, SIDE_ABOVE, taken);
    g_assert_cmpuint(taken->len, >=, 4);
    const Box *boxes = (const Box *)taken->data;
    for (guint i = 0; i < taken->len; i++)
        for (guint j = 0; j < i; j++)
            g_assert_false(box_overlaps(boxes[i], boxes[j]));
}

static void test_text_is_not_markup(void)
{
    g_auto(Sheet) sheet = sheet_new(1, 1);
    g_autoptr(PangoLayout) text = text_new(sheet.cr, "<b>a</b> &\n_b", false);
    g_assert_cmpstr(pango_layout_get_text(text), ==, "<b>a</b> &\n_b");
    g_assert_cmpint(pango_layout_get_line_count(text), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/shapes/line", test_line_covers_its_length_times_its_width);
    g_test_add_func("/shapes/discs", test_overlapping_discs_cover_their_union);
    g_test_add_func("/shapes/buried-discs", test_buried_discs_add_nothing);
    g_test_add_func("/shapes/tangle", test_a_lone_line_shows_beside_a_tangle);
    g_test_add_func("/shapes/huge-circle", test_huge_circle);
    g_test_add_func("/shapes/polyline", test_polyline_has_gaps_and_any_length);
    g_test_add_func("/shapes/sprites", test_sprites_stand_and_point_like_shapes);
    g_test_add_func("/shapes/labels", test_labels_at_one_spot_do_not_overlap);
    g_test_add_func("/shapes/text", test_text_is_not_markup);
    return g_test_run();
}
