/* The brushes cut a face latest first, since a brush that fills makes all earlier ones irrelevant where it
   is. What a piece is covered by is then played forward to find its two sides. Pieces that turn out alike are
   joined again, so a brush that makes no difference leaves no cut. */

#include "brush/surface/carve.h"

typedef struct carver {
    const neighborhood *around;
    const open_face *face;
    arena *scratch;

    cutter *cutters; /* latest first */
    uint32_t cutter_count;
    const cutter **cover; /* of the piece at hand, latest first */
    carved_fragment *fragments;
    uint32_t depth;
} carver;

/* How far a piece has come. */
typedef struct progress {
    uint32_t next_cutter, cover_count;
    uint8_t filled, settled; /* sides */
} progress;

/* One cut on the way to the part of a piece that a cutter covers. */
typedef struct layer {
    facet whole, outside;
} layer;

typedef struct peeling {
    layer *layers;
    uint32_t count;
    facet inside; /* no corners if the cutter misses */
} peeling;

static scree_status carve_piece(carver *work, facet piece, progress done, outcome *result);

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
        const cutter *cover = work->cover[i];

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

    *fragment = (carved_fragment){work->fragments, polygon, *found};
    work->fragments = fragment;
    return SCREE_OK;
}

/* Cuts off what lies outside each of the cutter's planes in turn. */
static scree_status peel(const carver *work, facet piece, const facet_box *box, const cutter *knife,
                         peeling *peeled)
{
    *peeled = (peeling){0};

    for (uint32_t i = 0; i < knife->plane_count; i++)
        if (box_reach(box, knife->planes[i]) == REACHES_ABOVE)
            return SCREE_OK;

    TRY_MEMORY(peeled->layers = ARENA_ARRAY(work->scratch, layer, knife->plane_count));

    for (uint32_t i = 0; i < knife->plane_count && piece.count > 0; i++) {
        layer *cut = &peeled->layers[peeled->count];

        if (box_reach(box, knife->planes[i]) == REACHES_BELOW)
            continue;

        cut->whole = piece;
        TRY(facet_split(cut->whole, work->face->plane, knife->planes[i], work->scratch, &piece,
                        &cut->outside));
        peeled->count += cut->outside.count > 0;
    }

    peeled->inside = piece;
    return SCREE_OK;
}

/* Returns false if that hides the piece. */
static bool add_cover(carver *work, const cutter *knife, progress *done)
{
    work->cover[done->cover_count++] = knife;
    done->filled |= (uint8_t)(knife->source->brush->fills ? knife->sides : 0);
    done->settled |= (uint8_t)(knife->source->settles ? knife->sides : 0);
    return (knife->source->hides & knife->sides) == 0;
}

/* Carves the parts from the inside out, and keeps those that cannot be joined. */
static scree_status carve_layers(carver *work, const peeling *peeled, const cutter *knife, progress done,
                                 outcome *result)
{
    progress covered = done;
    facet inner = peeled->inside;

    if (++work->depth > MOST_NESTED_CUTS)
        return SCREE_OUT_OF_RANGE;

    *result = (outcome){0};

    if (add_cover(work, knife, &covered))
        TRY(carve_piece(work, inner, covered, result));

    for (uint32_t i = peeled->count; i-- > 0;) {
        outcome outer;
        TRY(carve_piece(work, peeled->layers[i].outside, done, &outer));

        if (!are_alike(result, &outer)) {
            TRY(keep_fragment(work, inner, result));
            TRY(keep_fragment(work, peeled->layers[i].outside, &outer));
            result->is_mixed = true;
        }

        inner = peeled->layers[i].whole;
    }

    work->depth--;
    return SCREE_OK;
}

/* Keeps the piece's fragments if it is mixed. Otherwise that is up to the caller. */
static scree_status carve_piece(carver *work, facet piece, progress done, outcome *result)
{
    arena_mark mark = arena_save(work->scratch);
    facet_box box = done.next_cutter > 0 ? facet_box_of(piece) : work->face->box;
    aabb bounds = bounds_of_facet_box(&box);

    while (done.next_cutter < work->cutter_count && done.settled != BOTH_SIDES) {
        const cutter *knife = &work->cutters[done.next_cutter++];
        peeling peeled = {.inside = piece};

        if ((knife->sides & ~(uint32_t)done.filled) == 0 || !aabbs_meet(&bounds, &knife->source->bounds))
            continue;

        if (knife->plane_count > 0)
            TRY(peel(work, piece, &box, knife, &peeled));

        if (peeled.inside.count == 0)
            continue;

        if (peeled.count > 0) {
            TRY(carve_layers(work, &peeled, knife, done, result));

            if (!result->is_mixed)
                arena_rewind(work->scratch, mark);

            return SCREE_OK;
        }

        if (!add_cover(work, knife, &done)) {
            *result = (outcome){0};
            return SCREE_OK;
        }
    }

    *result = outcome_of(work, done.cover_count);
    return SCREE_OK;
}

/* Leaves no cutters at all if one of them hides the whole face. */
static scree_status find_cutters(carver *work)
{
    const neighborhood *around = work->around;

    TRY_MEMORY(work->cutters = ARENA_ARRAY(work->scratch, cutter, around->count));

    for (uint32_t i = 0; i < around->count; i++) {
        const neighbor *other = &around->neighbors[i];
        const convex *shape = other->brush->shape;
        cutter found = {.source = other, .sides = BACK};

        if (!aabbs_meet(&work->face->bounds, &other->bounds))
            continue;

        if (other->brush != around->self) {
            TRY_MEMORY(found.planes = ARENA_ARRAY(work->scratch, const exact_plane *, shape->face_count));
            relate_to_face(work->face, shape, &found);
        }

        if ((found.sides & other->hides) && found.plane_count == 0) {
            work->cutter_count = 0;
            break;
        }

        if (found.sides != 0)
            work->cutters[work->cutter_count++] = found;
    }

    return SCREE_OK;
}

static bool is_blast(const cutter *knife)
{
    const brush *source = knife->source->brush;
    return knife->sides == BOTH_SIDES && source->is_edit && source->operation == SCREE_SUBTRACT;
}

/* Subtractions that pass through the face give the same surface in any order. With the oldest first, a new
   one cuts only the fragments that it meets, and the points of the rest stay where they are. */
static void put_old_blasts_first(carver *work)
{
    for (uint32_t first = 0; first < work->cutter_count; first++) {
        uint32_t end = first;

        while (end < work->cutter_count && is_blast(&work->cutters[end]))
            end++;

        for (uint32_t low = first, high = end; low + 1 < high; low++, high--) {
            cutter newer = work->cutters[low];

            work->cutters[low] = work->cutters[high - 1];
            work->cutters[high - 1] = newer;
        }

        first = end;
    }
}

scree_status carve_face(const neighborhood *around, const open_face *face, arena *scratch,
                        carved_fragment **fragments)
{
    arena_mark mark = arena_save(scratch);
    carver work = {.around = around, .face = face, .scratch = scratch};
    outcome whole;

    TRY(find_cutters(&work));

    if (!around->keeps_all)
        put_old_blasts_first(&work);

    if (work.cutter_count > 0) {
        TRY_MEMORY(work.cover = ARENA_ARRAY(scratch, const cutter *, work.cutter_count));
        TRY(carve_piece(&work, face->polygon, (progress){0}, &whole));
        TRY(keep_fragment(&work, face->polygon, &whole));
    }

    if (!work.fragments)
        arena_rewind(scratch, mark);

    *fragments = work.fragments;
    return SCREE_OK;
}
