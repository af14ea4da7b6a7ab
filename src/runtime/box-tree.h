// A k-d tree of boxes, for finding what is nearest. Unlike a grid, it stays quick when that is far.
#pragma once

#include "routes/capsule-grid.h"
#include "routes/wrapping.h"

enum { LEAF_SIZE = 6, TREE_DEPTH = 32 };

typedef struct {
    Point place;
    double size; // How far it reaches from there.
    int index;
} TreeItem;

typedef struct {
    Point center;
    Vec2 half;
    float margin; // How far items may reach over the split.
    bool is_x;
    double split;
    int first; // Of its items.
    int end;
} TreeNode;

// Node 1 has all the items. Node n has the children 2n and 2n + 1, unless it is a leaf.
typedef struct {
    TreeItem *items;
    TreeNode *nodes;
    int pending[TREE_DEPTH]; // The nodes that a search has put off,
    float gaps[TREE_DEPTH];  // and how far away they are at least.
    int pending_count;
} BoxTree;

LAW double coordinate(Point place, bool is_x)
{
    return is_x ? place.x : place.y;
}

// Quickselect: afterward, no item before the middle is further along the axis than any from it on.
ROUTINE void split_items(BoxTree *tree, int first, int middle, int last, bool is_x)
{
    TreeItem *items = tree->items;
    while (first < last) {
        double pivot = coordinate(items[middle].place, is_x);
        int low = first;
        int high = last;
        while (low <= high) {
            while (coordinate(items[low].place, is_x) < pivot) {
                low += 1;
            }
            while (coordinate(items[high].place, is_x) > pivot) {
                high -= 1;
            }
            if (low <= high) {
                TreeItem moved = items[low];
                items[low] = items[high];
                items[high] = moved;
                low += 1;
                high -= 1;
            }
        }
        first = high < middle ? low : first;
        last = middle < low ? high : last;
    }
}

// The caller has filled in the items, of which there is at least one.
ROUTINE void build_tree(BoxTree *tree, int count)
{
    RESERVE(tree->nodes, 4 * count / LEAF_SIZE + 2);
    tree->nodes[1].first = 0;
    tree->nodes[1].end = count;
    int index = 1;
    while (index > 0) {
        int first = tree->nodes[index].first;
        int end = tree->nodes[index].end;
        Point low = tree->items[first].place;
        Point high = low;
        double size = 0.0;
        for (int i = first; i < end; i++) {
            Point place = tree->items[i].place;
            low = (Point){lesser(low.x, place.x), lesser(low.y, place.y)};
            high = (Point){greater(high.x, place.x), greater(high.y, place.y)};
            size = greater(size, tree->items[i].size);
        }
        Vec2 half = scale(offset_to(high, low), 0.5f);
        // Places may have only 32 bits.
        float margin = (float)(size + 1e-6 * (point_length(low) + point_length(high)));
        tree->nodes[index].center = place_at(low, half);
        tree->nodes[index].half = add(half, vec2(margin, margin));
        if (end - first > LEAF_SIZE) {
            int middle = (first + end) / 2;
            split_items(tree, first, middle, end - 1, half.x > half.y);
            tree->nodes[index].margin = margin;
            tree->nodes[index].is_x = half.x > half.y;
            tree->nodes[index].split = coordinate(tree->items[middle].place, half.x > half.y);
            index *= 2;
            tree->nodes[index].first = first;
            tree->nodes[index].end = middle;
            tree->nodes[index + 1].first = middle;
            tree->nodes[index + 1].end = end;
        } else {
            while (index % 2 == 1) {
                index /= 2;
            }
            index += index > 0 ? 1 : 0;
        }
    }
}

LAW void start_search(BoxTree *tree)
{
    tree->pending[0] = 1;
    tree->gaps[0] = 0.0f;
    tree->pending_count = 1;
}

LAW float gap_to(TreeNode node, Point position, Vec2 period)
{
    Vec2 offset = offset_to(node.center, position);
    offset = period.x > 0.0f ? shortest_offset(offset, period) : offset;
    return length(
        vec2(most(fabsf(offset.x) - node.half.x, 0.0f), most(fabsf(offset.y) - node.half.y, 0.0f)));
}

// The search's next leaf that may have a part within reach, or 0. Near ones tend to come first.
ROUTINE int next_leaf(BoxTree *tree, Point position, Vec2 period, float reach)
{
    int count = tree->pending_count;
    int index = 0;
    while (index == 0 && count > 0) {
        count -= 1;
        if (tree->gaps[count] <= 1.0001f * reach &&
            gap_to(tree->nodes[tree->pending[count]], position, period) <= 1.0001f * reach) {
            index = tree->pending[count];
        }
    }
    while (index > 0 && tree->nodes[index].end - tree->nodes[index].first > LEAF_SIZE) {
        TreeNode node = tree->nodes[index];
        float beyond = (float)(coordinate(position, node.is_x) - node.split);
        int side = beyond > 0.0f ? 1 : 0;
        tree->pending[count] = 2 * index + 1 - side;
        tree->gaps[count] = period.x > 0.0f ? 0.0f : fabsf(beyond) - node.margin;
        count += 1;
        index = 2 * index + side;
    }
    tree->pending_count = count;
    return index;
}
