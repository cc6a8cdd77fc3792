/* A cut face keeps the tag of the piece that came off it, through all later cuts, and so gives the bonds. */

#include "fracture/peel.h"

#include "fracture/cut/schedule.h"

scree_status peel_begin(peeler *peel, scree_solid *solid)
{
    TRY(LIST_PUSH(peel->memory, &peel->waiting, (draft){.solid = solid_retain(solid)}));
    peel->last_filled_cell = NO_INDEX;
    return SCREE_OK;
}

static scree_status move_draft(peeler *peel, draft *source, draft_list *target)
{
    TRY(LIST_PUSH(peel->memory, target, *source));
    *source = (draft){0};
    return SCREE_OK;
}

static scree_status take_drafts(peeler *peel, cut_state *cut)
{
    for (draft *made = cut->drafts; made < cut->drafts + cut->draft_count; made++)
        if (made->solid || !made->data.is_remainder)
            TRY(move_draft(peel, made, made->data.is_remainder ? &peel->passed : &peel->pieces));

    if (cut->owner_count > 0 && peel->last_filled_cell != peel->cell) {
        peel->last_filled_cell = peel->cell;
        peel->cell_count++;
    }

    cut_release(cut);
    draft_release(&peel->waiting.items[--peel->waiting.count]);
    return SCREE_OK;
}

static void start_next_cell(peeler *peel)
{
    draft_list emptied = peel->waiting;

    peel->first_plane += peel->recipe->cell_sizes.items[peel->cell++];
    peel->waiting = peel->passed;
    peel->passed = emptied;
}

scree_status peel_advance(peeler *peel, cut_state *cut)
{
    const pattern_recipe *recipe = peel->recipe;

    if (cut->solid)
        TRY(take_drafts(peel, cut));

    while (peel->cell < recipe->cell_sizes.count) {
        if (peel->waiting.count == 0) {
            start_next_cell(peel);
            continue;
        }

        draft *next = &peel->waiting.items[peel->waiting.count - 1];
        bool touches;

        TRY(place_convex_cell(recipe->planes.items + peel->first_plane, recipe->cell_sizes.items[peel->cell],
                              peel->cell, next->solid, peel->desc, &cut->memory, &cut->placed, &touches));

        /* The first cut is always made, since it also parts the islands. */
        if (touches || peel->cell == 0) {
            cut->solid = next->solid;
            cut->desc = peel->desc;
            cut->is_peeling = true;
            cut->first_tag = peel->pieces.count;
            return SCREE_OK;
        }

        arena_reset(&cut->memory);
        TRY(move_draft(peel, next, &peel->passed));
        peel->waiting.count--;
    }

    for (uint32_t i = 0; i < peel->waiting.count; i++)
        TRY(move_draft(peel, &peel->waiting.items[i], &peel->pieces));

    return SCREE_OK;
}

void peel_release(peeler *peel)
{
    draft_list *lists[] = {&peel->pieces, &peel->waiting, &peel->passed};

    for (size_t i = 0; i < COUNT_OF(lists); i++)
        while (lists[i]->count > 0)
            draft_release(&lists[i]->items[--lists[i]->count]);
}
