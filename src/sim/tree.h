// A k-d tree over agents. Unlike a grid, it stays quick when the nearest is far away.
#pragma once

#include "scene/box.h"
#include "sim/world.h"

enum { LEAF = 16 };

typedef struct {
    double x, y;
    int index;
} TreeItem;

typedef struct {
    Box box;
    int least_index;
} TreeNode;

/// Node 1 covers all items. Node b over n items has children 2b, with the first tree_split(n) of
/// them, and 2b + 1, until n is at most LEAF.
typedef struct {
    int count;
    TreeItem *items;
    TreeNode *nodes;
    double spread; ///< The leaves' widths and heights added up, when it was last sorted.
} Tree;

static inline int tree_split(int count)
{
    return (count + LEAF - 1) / LEAF / 2 * LEAF;
}

/// Takes on the agents' positions. It sorts them again only once neighbors have drifted apart.
void tree_follow(Tree *tree, const Agents *agents);
void tree_clear(Tree *tree);
