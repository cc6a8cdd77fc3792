/* The skins of an FBX, before assimp sees them. */

#ifndef IO_RIG_FBX_SKINS_H
#define IO_RIG_FBX_SKINS_H

#include "io/fbx/graph.h"

/* Refuses those that assimp would crash on. */
scree_status check_fbx_skins(fbx_graph *graph);

#endif
