/* Choosing the plane that takes a lump furthest towards convex parts. */

#ifndef MESH_CONVEX_BEST_CUT_H
#define MESH_CONVEX_BEST_CUT_H

#include "mesh/convex/lump.h"

/* `hull` is the lump's, and has volume. Keeps the cut's margin and sets its plane. */
scree_status find_best_cut(const lump *whole, const convex_hull *hull, arena *scratch, lump_cut *cut);

#endif
