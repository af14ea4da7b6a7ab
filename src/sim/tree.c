#include "sim/tree.h"

static TreeNode node_of_item(TreeItem item)
{
    return (TreeNode){{{item.x, item.y}, {item.x, item.y}}, item.index};
}

static TreeNode node_union(TreeNode a, TreeNode b)
{
    return (TreeNode){box_union(a.box, b.box), MIN(a.least_index, b.least_index)};
}

static TreeNode node_over(const TreeItem *items, int count)
{
    TreeNode node = node_of_item(items[0]);
    for (int i = 1; i < count; i++)
        node = node_union(node, node_of_item(items[i]));
    return node;
}

// The index settles ties, so that a pile splits evenly and its first member is found first.
static bool comes_before(TreeItem a, TreeItem b, bool by_x)
{
    double first = by_x ? a.x : a.y, second = by_x ? b.x : b.y;
    return (first < second) | ((first == second) & (a.index < b.index));
}

static void swap_items(TreeItem *a, TreeItem *b)
{
    TreeItem held = *a;
    *a = *b;
    *b = held;
}

// Quickselect, without a branch that depends on the data.
static void move_least_to_front(TreeItem *items, int count, int wanted, bool by_x)
{
    guint32 shuffle = (guint32)count;
    while (wanted > 0 && wanted < count) {
        shuffle = shuffle * 1664525U + 1013904223U;
        swap_items(&items[((guint64)shuffle * (guint64)count) >> 32], &items[count - 1]);
        TreeItem pivot = items[count - 1];
        int below = 0;
        for (int i = 0; i < count - 1; i++) {
            bool is_below = comes_before(items[i], pivot, by_x);
            swap_items(&items[i], &items[below]);
            below += is_below;
        }
        swap_items(&items[below], &items[count - 1]);
        if (wanted <= below) {
            count = below;
        } else {
            items += below + 1;
            wanted -= below + 1;
            count -= below + 1;
        }
    }
}

static void sort_items(TreeItem *items, int count)
{
    if (count <= LEAF)
        return;
    Point size = box_size(node_over(items, count).box);
    int split = tree_split(count);
    move_least_to_front(items, count, split, size.x >= size.y);
    sort_items(items, split);
    sort_items(items + split, count - split);
}

static double fit_nodes(TreeNode *nodes, int node, const TreeItem *items, int count)
{
    if (count <= LEAF) {
        nodes[node] = node_over(items, count);
        Point size = box_size(nodes[node].box);
        return size.x + size.y;
    }
    int split = tree_split(count), left = 2 * node, right = left + 1;
    double spread = fit_nodes(nodes, left, items, split) +
                    fit_nodes(nodes, right, items + split, count - split);
    nodes[node] = node_union(nodes[left], nodes[right]);
    return spread;
}

void tree_follow(Tree *tree, const Agents *agents)
{
    if (!tree->items) {
        gulong leaves = (gulong)(agents->count + LEAF - 1) / LEAF;
        *tree = (Tree){agents->count, g_new(TreeItem, agents->count),
                       g_new(TreeNode, (size_t)2 << g_bit_storage(leaves - 1)), -1};
        for (int i = 0; i < tree->count; i++)
            tree->items[i].index = i;
    }
    for (int i = 0; i < tree->count; i++) {
        int index = tree->items[i].index;
        tree->items[i] = (TreeItem){agents->x[index], agents->y[index], index};
    }
    if (fit_nodes(tree->nodes, 1, tree->items, tree->count) > 1.5 * tree->spread) {
        sort_items(tree->items, tree->count);
        tree->spread = fit_nodes(tree->nodes, 1, tree->items, tree->count);
    }
}

void tree_clear(Tree *tree)
{
    g_free(tree->items);
    g_free(tree->nodes);
    *tree = (Tree){0};
}
