/* The brushes cut a face latest first, since a brush that fills makes all earlier ones irrelevant where it
   is. What a piece is covered by is then played forward to find its two sides. Pieces that turn out alike are
   joined again, so a brush that makes no difference leaves no cut. */

#include "brush/surface/carve.h"

#include "brush/surface/blast.h"
#include "brush/surface/peel.h"

/* How far a piece has come. */
typedef struct progress {
    uint32_t next_cutter, cover_count;
    uint8_t filled, settled; /* sides */
} progress;

/* A piece that a cutter has split. Its parts are carved from the inside out. */
typedef struct split {
    struct split *outer;
    arena_mark start;
    peeling peeled;
    progress done; /* for the parts outside the cutter */

    /* Of the inside, and the layers that have joined it so far. `peeled` holds that, and the rest. */
    bool has_outcome;
    outcome outcome;
} split;

typedef struct carver {
    const neighborhood *around;
    const open_face *face;
    arena *scratch;

    face_cutters cutters;      /* latest first */
    const face_cutter **cover; /* of the piece at hand, latest first */
    split *innermost;          /* of those that are under way */
    carved_fragment *fragments;
} carver;

/* Where the faces of several brushes coincide, all of them come to the same answer. The maker of the denser
   side draws the surface if it has a face here; else the latest since then that cuts such a volume away;
   else the latest with a face. */
static const brush *owner_of_surface(const carver *work, uint32_t cover_count, matter denser)
{
    const brush *latest = NULL, *opener = NULL;
    bool is_after_maker = true;

    for (uint32_t i = 0; i < cover_count; i++) {
        const brush *candidate = work->cover[i]->source->brush;

        is_after_maker &= candidate != denser.maker;

        if (work->cover[i]->sides == BOTH_SIDES)
            continue;

        if (candidate == denser.maker)
            return candidate;

        if (!latest)
            latest = candidate;

        if (!opener && is_after_maker && candidate->table[denser.volume] != denser.volume)
            opener = candidate;
    }

    return opener ? opener : latest;
}

static outcome outcome_of(const carver *work, uint32_t cover_count)
{
    const neighborhood *around = work->around;
    matter front = {.volume = around->void_volume}, back = front;

    for (uint32_t i = cover_count; i-- > 0;) {
        const face_cutter *cover = work->cover[i];

        if (cover->sides & FRONT)
            front = brush_act(cover->source->brush, around->rules, front);

        if (cover->sides & BACK)
            back = brush_act(cover->source->brush, around->rules, back);
    }

    uint32_t front_rank = rank_of(around->rules, front.volume),
             back_rank = rank_of(around->rules, back.volume);
    matter denser = front_rank > back_rank ? front : back;
    outcome result = {0};

    if (front_rank != back_rank && owner_of_surface(work, cover_count, denser) == around->self) {
        bool shows_matter = denser.is_painted || around->self->shows_matter;

        result.is_drawn = true;
        result.is_flipped = front_rank > back_rank;
        result.material = shows_matter ? denser.material
                                       : (uint16_t)around->self->shape->styles[work->face->number].material;
    }

    if (result.is_drawn || around->keeps_all) {
        result.front_volume = front.volume;
        result.back_volume = back.volume;
    }

    if (around->keeps_all) {
        result.front_maker = front.maker;
        result.back_maker = back.maker;
    }

    return result;
}

static bool are_alike(const outcome *a, const outcome *b)
{
    return !a->is_mixed && !b->is_mixed && a->is_drawn == b->is_drawn && a->material == b->material &&
           a->front_volume == b->front_volume && a->back_volume == b->back_volume &&
           a->front_maker == b->front_maker && a->back_maker == b->back_maker;
}

static scree_status keep_fragment(carver *work, facet polygon, const outcome *found)
{
    if (found->is_mixed || !(found->is_drawn || work->around->keeps_all))
        return SCREE_OK;

    carved_fragment *fragment = ARENA_ARRAY(work->scratch, carved_fragment, 1);
    TRY_MEMORY(fragment);

    *fragment = (carved_fragment){.next = work->fragments, .polygon = polygon, .outcome = *found};
    work->fragments = fragment;
    return SCREE_OK;
}

/* Returns false if that hides the piece. */
static bool add_cover(carver *work, const face_cutter *knife, progress *done)
{
    work->cover[done->cover_count++] = knife;
    done->filled |= (uint8_t)(knife->source->brush->fills ? knife->sides : 0);
    done->settled |= (uint8_t)(knife->source->settles ? knife->sides : 0);
    return (knife->source->hides & knife->sides) == 0;
}

/* Takes a piece through the cutters, and goes on with the inside of each that splits it. */
static scree_status descend(carver *work, facet piece, progress done, outcome *found)
{
    facet_box box = done.next_cutter > 0 ? facet_box_of(piece) : work->face->box;
    aabb bounds = bounds_of_facet_box(&box);

    *found = (outcome){0};

    while (done.next_cutter < work->cutters.count && done.settled != BOTH_SIDES) {
        const face_cutter *knife = &work->cutters.items[done.next_cutter++];
        arena_mark start = arena_save(work->scratch);
        peeling peeled = {.inside = piece};

        if ((knife->sides & ~(uint32_t)done.filled) == 0 || !aabbs_meet(&bounds, &knife->source->bounds))
            continue;

        if (knife->plane_count > 0)
            TRY(peel(piece, work->face->plane, &box, knife, work->scratch, &peeled));

        if (peeled.inside.count == 0)
            continue;

        if (peeled.count > 0) {
            split *parts = ARENA_ARRAY(work->scratch, split, 1);
            TRY_MEMORY(parts);

            *parts = (split){.outer = work->innermost, .start = start, .peeled = peeled, .done = done};
            work->innermost = parts;
            piece = peeled.inside;
            box = facet_box_of(piece);
            bounds = bounds_of_facet_box(&box);
        }

        if (!add_cover(work, knife, &done))
            return SCREE_OK;
    }

    *found = outcome_of(work, done.cover_count);
    return SCREE_OK;
}

/* Takes the outcome of a split's next part. Keeps the fragments that cannot be joined. */
static scree_status join_part(carver *work, split *parts, const outcome *found)
{
    if (!parts->has_outcome) {
        parts->has_outcome = true;
        parts->outcome = *found;
        return SCREE_OK;
    }

    const layer *next = &parts->peeled.layers[--parts->peeled.count];

    if (!are_alike(&parts->outcome, found)) {
        TRY(keep_fragment(work, parts->peeled.inside, &parts->outcome));
        TRY(keep_fragment(work, next->outside, found));
        parts->outcome.is_mixed = true;
    }

    parts->peeled.inside = next->whole;
    return SCREE_OK;
}

static scree_status carve_polygon(carver *work)
{
    outcome found;

    TRY_MEMORY(work->cover = ARENA_ARRAY(work->scratch, const face_cutter *, work->cutters.count));
    TRY(descend(work, work->face->polygon, (progress){0}, &found));

    while (work->innermost) {
        split *parts = work->innermost;

        TRY(join_part(work, parts, &found));

        if (parts->peeled.count > 0) {
            TRY(descend(work, parts->peeled.layers[parts->peeled.count - 1].outside, parts->done, &found));
            continue;
        }

        found = parts->outcome;
        work->innermost = parts->outer;

        if (!found.is_mixed)
            arena_rewind(work->scratch, parts->start);
    }

    return keep_fragment(work, work->face->polygon, &found);
}

/* Leaves no cutters at all if one of them hides the whole face. */
static scree_status find_cutters(carver *work)
{
    const neighborhood *around = work->around;

    TRY(LIST_RESERVE(work->scratch, &work->cutters, around->count));

    for (uint32_t i = 0; i < around->count; i++) {
        const neighbor *other = &around->neighbors[i];
        const convex *shape = other->brush->shape;
        face_cutter found = {.source = other, .sides = BACK};

        if (!aabbs_meet(&work->face->bounds, &other->bounds))
            continue;

        if (other->brush != around->self) {
            TRY_MEMORY(found.planes = ARENA_ARRAY(work->scratch, const exact_plane *, shape->face_count));
            relate_to_face(work->face, shape, &found);
        }

        if ((found.sides & other->hides) && found.plane_count == 0) {
            work->cutters.count = 0;
            break;
        }

        if (found.sides != 0)
            work->cutters.items[work->cutters.count++] = found;
    }

    return SCREE_OK;
}

scree_status carve_face(const neighborhood *around, const open_face *face, arena *scratch,
                        carved_fragment **fragments)
{
    arena_mark mark = arena_save(scratch);
    carver work = {.around = around, .face = face, .scratch = scratch};
    face_cutters blasts = {0};

    TRY(find_cutters(&work));

    if (!around->keeps_all)
        TRY(set_blasts_aside(around, &work.cutters, scratch, &blasts));

    if (work.cutters.count > 0)
        TRY(carve_polygon(&work));

    if (blasts.count > 0)
        TRY(cut_blasts(&work.fragments, face->plane, blasts, scratch));

    if (!work.fragments)
        arena_rewind(scratch, mark);

    *fragments = work.fragments;
    return SCREE_OK;
}
