/* Each piece has a time to live, the longer the larger it is, and fades at the end of that. When there are
   too many, those with the least time left go early. */

#include "rules/field/debris.h"

#include "core/error.h"
#include "rules/field/bodies.h"
#include "rules/field/dealing.h"

static const uint32_t fade_ticks = (uint32_t)(FADE_SECONDS * TICKS_PER_SECOND);

static bool is_held(const field *rocks, thing_id id)
{
    for (const ship_state *ship = rocks->state->ships; ship < rocks->state->ships + MOST_SHIPS; ship++)
        if (ship->hook.phase == HOOK_HOLDING && ship->hook.held == id)
            return true;

    return false;
}

static uint32_t count_outlasting(const field *rocks, uint32_t ticks)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < rocks->notes.count; i++)
        count += rocks->notes.items[i].ticks_left > ticks;

    return count;
}

/* Cuts lives short until at most `most` pieces have more than `ticks` left. */
static void hasten(field *rocks, uint32_t most, uint32_t ticks)
{
    for (uint32_t count = count_outlasting(rocks, ticks); count > most; count--) {
        thing_notes *next = NULL;

        for (uint32_t i = 0; i < rocks->notes.count; i++) {
            thing_notes *notes = &rocks->notes.items[i];

            if (notes->ticks_left > ticks && (!next || notes->ticks_left < next->ticks_left) &&
                !is_held(rocks, rocks->things.items[i].id))
                next = notes;
        }

        if (next)
            next->ticks_left = ticks;
    }
}

static void age_piece(field *rocks, thing_state *piece, thing_notes *notes)
{
    bool was_whole = piece->fade == 0;

    if (notes->ticks_left == 0 || (notes->ticks_left > fade_ticks && is_held(rocks, piece->id)))
        return;

    notes->ticks_left--;
    piece->fade = greater(0, 1 - (double)notes->ticks_left / fade_ticks);

    if (was_whole && piece->fade > 0)
        renew_filter(rocks, piece);
}

scree_status clear_debris(field *rocks, scree_error *error)
{
    hasten(rocks, MOST_DEBRIS, fade_ticks);
    hasten(rocks, MOST_DEBRIS + MOST_FADING_DEBRIS, 0);

    for (uint32_t i = rocks->things.count; i-- > 0;) {
        thing_state *piece = &rocks->things.items[i];

        if (!is_debris(piece))
            continue;

        age_piece(rocks, piece, &rocks->notes.items[i]);

        if (rocks->notes.items[i].ticks_left == 0)
            TRY(remove_thing(rocks, piece->id, error));
    }

    return SCREE_OK;
}
