/* Normals for a surface that lacks some or all of them. */

#ifndef MESH_REPAIR_NORMALS_H
#define MESH_REPAIR_NORMALS_H

#include "mesh/repair/links.h"

/* Fills in every normal that is zero. Every side must have a twin. */
scree_status make_missing_normals(surface *skin, const side_links *links, arena *scratch);

#endif
