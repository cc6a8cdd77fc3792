/* Packing fragments into a patch. */

#ifndef BRUSH_SURFACE_PACK_H
#define BRUSH_SURFACE_PACK_H

#include "brush/surface/carve.h"

typedef struct face_fragments {
    bool is_carved; /* otherwise it keeps those that it has in the old patch */
    const carved_fragment *first;
} face_fragments;

/* Takes a reference to the cell. Both `old` and `cell` may be NULL. */
scree_status patch_pack(const face_fragments *faces, uint32_t face_count, const patch *old, patch_cell *cell,
                        arena *scratch, patch **packed);

#endif
