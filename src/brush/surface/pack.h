/* Packing fragments into a patch, and taking one out again. */

#ifndef BRUSH_SURFACE_PACK_H
#define BRUSH_SURFACE_PACK_H

#include "brush/surface/fragment.h"

typedef struct face_fragments {
    bool is_carved; /* otherwise it keeps those that it has in the old patch */
    carved_fragment *first;
} face_fragments;

/* `setting` has the new patch's cell and possibilities. `old` may be NULL. */
scree_status patch_pack(const face_fragments *faces, uint32_t face_count, const patch *old,
                        const patch *setting, arena *scratch, patch **packed);

scree_status patch_unpack(const patch *source, const patch_fragment *fragment, arena *scratch,
                          carved_fragment *unpacked);

#endif
