/* Most cutters miss most pieces, and one of their planes then tends to clear the piece's box. */

#include "brush/surface/peel.h"

scree_status peel(facet piece, const exact_plane *support, const facet_box *box, const face_cutter *knife,
                  arena *scratch, peeling *peeled)
{
    arena_mark mark = arena_save(scratch);

    *peeled = (peeling){0};

    for (uint32_t i = 0; i < knife->plane_count; i++)
        if (box_reach(box, knife->planes[i]) == REACHES_ABOVE)
            return SCREE_OK;

    TRY_MEMORY(peeled->layers = ARENA_ARRAY(scratch, layer, knife->plane_count));

    for (uint32_t i = 0; i < knife->plane_count && piece.count > 0; i++) {
        layer *cut = &peeled->layers[peeled->count];

        if (box_reach(box, knife->planes[i]) == REACHES_BELOW)
            continue;

        cut->whole = piece;
        TRY(facet_split(cut->whole, support, knife->planes[i], scratch, &piece, &cut->outside));
        peeled->count += cut->outside.count > 0;
    }

    peeled->inside = piece;

    if (piece.count == 0)
        arena_rewind(scratch, mark);

    return SCREE_OK;
}
