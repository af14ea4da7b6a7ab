// A line sweeps down over the boxes, and notes each level edge at which solid begins or ends. These
// fix the upright edges too: at one x, each corner pairs with the next one down. y grows downward.
#include "import/outline.h"

#include <glib/gi18n.h>

#include "scene/text.h"

// Columns that the sweep may visit: about a second's work.
static const gint64 MOST_WORK = 400000000;

// The top or the bottom of a box.
typedef struct {
    double y;
    int from, to; ///< Columns.
    int change;
} BoxSide;

// Corners 2e and 2e + 1 start and end level edge e. Tops run rightward, and bottoms leftward.
typedef struct {
    Point at;
    int next;
    bool is_top, is_traced;
} Corner;

// For an edge with solid over it, the straight way up through that solid.
typedef struct {
    int bottom, top; ///< The first corner of each edge.
    double x;
} Slit;

typedef struct {
    GArray *xs; ///< The borders of the columns.
    int *depth; ///< By column: how many boxes cover it,
    int *top;   ///< and the first corner of the edge where that began, or -1 if none does.
    GArray *corners, *slits;
} Tracer;

static int compare(double a, double b)
{
    return (a > b) - (a < b);
}

static int by_value(gconstpointer a, gconstpointer b)
{
    return compare(*(const double *)a, *(const double *)b);
}

static int by_row(gconstpointer a, gconstpointer b)
{
    const BoxSide *first = a, *second = b;
    return first->y != second->y ? compare(first->y, second->y) : first->from - second->from;
}

// Where two solids touch at a corner, the upper one's comes first, which keeps them apart.
static int by_column(gconstpointer a, gconstpointer b)
{
    const Corner *first = *(Corner *const *)a, *second = *(Corner *const *)b;
    int order = compare(first->at.x, second->at.x);
    order = order ? order : compare(first->at.y, second->at.y);
    return order ? order : first->is_top - second->is_top;
}

static int from_the_right(gconstpointer a, gconstpointer b)
{
    return compare(((const Slit *)b)->x, ((const Slit *)a)->x);
}

static GArray *column_borders(const Box *boxes, int count)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_double_hash, g_double_equal);
    GArray *xs = g_array_new(FALSE, FALSE, sizeof(double));
    for (int i = 0; i < 2 * count; i++) {
        const double *x = i % 2 ? &boxes[i / 2].max.x : &boxes[i / 2].min.x;
        if (g_hash_table_add(seen, (gpointer)x))
            g_array_append_val(xs, *x);
    }
    g_array_sort(xs, by_value);
    return xs;
}

static int column_at(GArray *xs, double x)
{
    guint column = 0;
    g_array_binary_search(xs, &x, by_value, &column);
    return (int)column;
}

static Corner *corner_at(const Tracer *tracer, int index)
{
    return &g_array_index(tracer->corners, Corner, index);
}

static int add_corner(Tracer *tracer, Point at, int next, bool is_top)
{
    g_array_append_vals(tracer->corners, &(Corner){at, next, is_top}, 1);
    return (int)tracer->corners->len - 1;
}

// Notes the edges among some columns, whose depths are up to date.
static void find_edges(Tracer *tracer, double y, int column, int end)
{
    const double *xs = (const double *)(void *)tracer->xs->data;
    while (column < end) {
        int from = column, first = (int)tracer->corners->len, above = tracer->top[from];
        bool is_top = above < 0;
        for (; column < end && (tracer->top[column] < 0) == is_top &&
               (tracer->depth[column] > 0) == is_top;
             column++)
            tracer->top[column] = is_top ? first : -1;
        if (column == from) {
            column++;
            continue;
        }
        add_corner(tracer, (Point){xs[is_top ? from : column], y}, first + 1, is_top);
        add_corner(tracer, (Point){xs[is_top ? column : from], y}, -1, is_top);
        if (!is_top)
            g_array_append_vals(tracer->slits, &(Slit){first, above, (xs[from] + xs[from + 1]) / 2},
                                1);
    }
}

static bool sweep_down(Tracer *tracer, const GArray *sorted, GError **error)
{
    const BoxSide *sides = (const BoxSide *)(void *)sorted->data;
    gint64 work = 0;
    for (guint i = 0; i < sorted->len;) {
        // Sides in one row that overlap or touch may make one edge.
        BoxSide span = sides[i];
        for (; i < sorted->len && sides[i].y == span.y && sides[i].from <= span.to; i++) {
            for (int column = sides[i].from; column < sides[i].to; column++)
                tracer->depth[column] += sides[i].change;
            work += sides[i].to - sides[i].from;
            span.to = MAX(span.to, sides[i].to);
            if (work > MOST_WORK)
                return input_fail(error, _("Too many solid shapes overlap to be merged."));
        }
        find_edges(tracer, span.y, span.from, span.to);
        if (tracer->corners->len > MAX_POLYGON_POINTS)
            return input_fail(error, _("What is solid has more than %d corners, the limit."),
                              MAX_POLYGON_POINTS);
    }
    return true;
}

static void join_upright_edges(Tracer *tracer)
{
    g_autoptr(GPtrArray) order = g_ptr_array_sized_new(tracer->corners->len);
    for (guint i = 0; i < tracer->corners->len; i++)
        g_ptr_array_add(order, corner_at(tracer, (int)i));
    g_ptr_array_sort(order, by_column);
    for (guint i = 0; i < order->len; i += 2) {
        bool upper_ends = ((Corner *)order->pdata[i])->next < 0;
        Corner *end = order->pdata[i + !upper_ends], *start = order->pdata[i + upper_ends];
        end->next = (int)(start - corner_at(tracer, 0));
    }
}

// Returns the first corner of each outline. Only the slits of holes' highest edges are kept.
static GArray *find_outlines(Tracer *tracer)
{
    GArray *outlines = g_array_new(FALSE, FALSE, sizeof(int));
    Slit *slits = (Slit *)(void *)tracer->slits->data;
    guint n_holes = 0, n_bottoms = 0;
    for (int first = 0; first < (int)tracer->corners->len; first += 2) {
        const Corner *corner = corner_at(tracer, first);
        n_bottoms += !corner->is_top;
        if (!corner->is_traced && corner->is_top)
            g_array_append_val(outlines, first);
        else if (!corner->is_traced)
            slits[n_holes++] = slits[n_bottoms - 1];
        for (int i = first; !corner_at(tracer, i)->is_traced; i = corner_at(tracer, i)->next)
            corner_at(tracer, i)->is_traced = true;
    }
    g_array_set_size(tracer->slits, n_holes);
    return outlines;
}

// Goes from the start of the top edge down the slit, round the hole, and up again.
static void cut_slit(Tracer *tracer, Slit slit)
{
    Corner top = *corner_at(tracer, slit.top), bottom = *corner_at(tracer, slit.bottom);
    Point high = {slit.x, top.at.y}, low = {slit.x, bottom.at.y};
    int up = add_corner(tracer, low, add_corner(tracer, high, top.next, true), false);
    int down = add_corner(tracer, high, add_corner(tracer, low, bottom.next, false), true);
    corner_at(tracer, slit.top)->next = down;
    corner_at(tracer, slit.bottom)->next = up;
}

static PointList *trace(const Tracer *tracer, int first)
{
    int count = 1;
    for (int i = corner_at(tracer, first)->next; i != first; i = corner_at(tracer, i)->next)
        count++;
    PointList *outline = point_list_new(count);
    for (int i = first, place = 0; place < count; i = corner_at(tracer, i)->next)
        outline->points[place++] = corner_at(tracer, i)->at;
    return outline;
}

bool outline_boxes(const Box *boxes, int count, GArray *obstacles, GError **error)
{
    g_autoptr(GArray) xs = column_borders(boxes, count);
    g_autoptr(GArray) sides = g_array_sized_new(FALSE, FALSE, sizeof(BoxSide), 2 * count);
    for (int i = 0; i < count; i++) {
        int from = column_at(xs, boxes[i].min.x), to = column_at(xs, boxes[i].max.x);
        const BoxSide pair[] = {{boxes[i].min.y, from, to, 1}, {boxes[i].max.y, from, to, -1}};
        g_array_append_vals(sides, pair, 2);
    }
    g_array_sort(sides, by_row);

    g_autofree int *depth = g_new0(int, xs->len), *top = g_new(int, xs->len);
    for (guint column = 0; column < xs->len; column++)
        top[column] = -1;
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(Corner));
    g_autoptr(GArray) slits = g_array_new(FALSE, FALSE, sizeof(Slit));
    Tracer tracer = {xs, depth, top, corners, slits};
    if (!sweep_down(&tracer, sides, error))
        return false;
    join_upright_edges(&tracer);
    g_autoptr(GArray) outlines = find_outlines(&tracer);
    g_array_sort(slits, from_the_right);
    for (guint i = 0; i < slits->len; i++)
        cut_slit(&tracer, g_array_index(slits, Slit, i));
    for (guint i = 0; i < outlines->len; i++) {
        Obstacle polygon = obstacle_polygon(trace(&tracer, g_array_index(outlines, int, i)));
        g_array_append_val(obstacles, polygon);
    }
    return true;
}
