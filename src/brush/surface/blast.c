/* Fragments are replaced where they stand in their list, so cutting by many blasts at once and by one at a
   time give the same order. */

#include "brush/surface/blast.h"

#include "brush/surface/pack.h"
#include "brush/surface/peel.h"

static bool is_blast_among(const brush *edit, const possibilities *possible, volume_rules rules)
{
    uint32_t liquids = possible->volumes & ~(rules.solid | rules.hidden | 1U << SCREE_VOLUME_AIR);

    return liquids == 0 && !spares_any(edit, possible);
}

/* Those that are earlier than the face's own brush come latest first, since the nearest in time tend to cover
   the most. The others must come in order of time. */
scree_status set_blasts_aside(const neighborhood *around, face_cutters *cutters, arena *scratch,
                              face_cutters *blasts)
{
    face_cutter *items = cutters->items;
    uint32_t run = 0, kept = 0;

    while (run < cutters->count && is_subtraction(items[run].source->brush))
        run++;

    if (run == 0 && !is_subtraction(around->self))
        return SCREE_OK;

    possibilities possible = void_possibilities(around);

    for (uint32_t i = 0; i < cutters->count; i++)
        add_possibilities(&possible, items[i].source->brush, around->rules);

    TRY(LIST_RESERVE(scratch, blasts, run));

    /* Behind a blast's own face, what was there before makes no difference. */
    bool clears_back = is_subtraction(around->self) && is_blast_among(around->self, &possible, around->rules);

    /* The later ones fill the list from its end, and are then moved up to the earlier. */
    uint32_t later_count = 0;

    for (uint32_t i = 0; i < cutters->count; i++) {
        const brush *edit = items[i].source->brush;
        bool is_later = acts_later(edit, around->self);
        bool only_takes = items[i].sides == BOTH_SIDES || (is_later && items[i].sides == BACK);

        if (i < run && only_takes && is_blast_among(edit, &possible, around->rules))
            blasts->items[is_later ? run - ++later_count : blasts->count++] = items[i];
        else if (!(clears_back && items[i].sides == BACK && acts_later(around->self, edit)))
            items[kept++] = items[i];
    }

    memmove(blasts->items + blasts->count, blasts->items + run - later_count,
            later_count * sizeof(face_cutter));
    blasts->count += later_count;
    cutters->count = kept;
    return SCREE_OK;
}

/* A fragment that the blasts from `next_blast` on have yet to cut. */
typedef struct remnant {
    struct remnant *below;
    facet polygon;
    uint32_t next_blast;
} remnant;

/* Cuts by the first blast that meets the top remnant, and stacks the parts in its place. */
static scree_status cut_remnant(remnant **top, const exact_plane *support, face_cutters blasts,
                                arena *scratch, bool *survives)
{
    remnant cut = **top;
    facet_box box = facet_box_of(cut.polygon);
    aabb bounds = bounds_of_facet_box(&box);
    peeling peeled = {0};

    while (cut.next_blast < blasts.count && peeled.inside.count == 0) {
        const face_cutter *blast = &blasts.items[cut.next_blast++];

        if (aabbs_meet(&bounds, &blast->source->bounds))
            TRY(peel(cut.polygon, support, &box, blast, scratch, &peeled));
    }

    *top = cut.below;
    *survives = peeled.inside.count == 0;

    for (uint32_t i = 0; !*survives && i < peeled.count; i++) {
        remnant *part = ARENA_ARRAY(scratch, remnant, 1);
        TRY_MEMORY(part);

        *part = (remnant){*top, peeled.layers[i].outside, cut.next_blast};
        *top = part;
    }

    return SCREE_OK;
}

/* Appends what is left of a fragment at `*end`, which it moves on. */
static scree_status cut_fragment(carved_fragment whole, const exact_plane *support, face_cutters blasts,
                                 arena *scratch, carved_fragment ***end)
{
    remnant first = {.polygon = whole.polygon};

    for (remnant *top = &first; top;) {
        facet polygon = top->polygon;
        bool survives;

        TRY(cut_remnant(&top, support, blasts, scratch, &survives));

        if (!survives)
            continue;

        TRY_MEMORY(**end = ARENA_ARRAY(scratch, carved_fragment, 1));
        ***end = (carved_fragment){.polygon = polygon, .outcome = whole.outcome};
        *end = &(**end)->next;
    }

    return SCREE_OK;
}

scree_status cut_blasts(carved_fragment **fragments, const exact_plane *support, face_cutters blasts,
                        arena *scratch)
{
    const carved_fragment *whole = *fragments;
    carved_fragment **end = fragments;

    for (*fragments = NULL; whole; whole = whole->next)
        TRY(cut_fragment(*whole, support, blasts, scratch, &end));

    return SCREE_OK;
}

/* An edit that stands against a face may uncover it. */
static bool stands_against(const convex *edit, const convex *shape)
{
    for (uint32_t i = 0; i < edit->face_count; i++) {
        double opposite = -edit->planes[i].offset;

        for (uint32_t k = 0; k < shape->face_count; k++)
            if (shape->planes[k].offset == opposite &&
                planes_coincide(&edit->planes[i], &shape->planes[k]) < 0)
                return true;
    }

    return false;
}

bool are_blasts_to(const patch *old, const convex *shape, volume_rules rules, const brush_list *edits)
{
    for (uint32_t i = 0; i < edits->count; i++)
        if (!is_blast_among(edits->items[i], &old->possible, rules) ||
            stands_against(edits->items[i]->shape, shape))
            return false;

    return true;
}

static scree_status list_blasts(const brush_list *edits, arena *scratch, face_cutters *blasts)
{
    neighbor *sources = ARENA_ARRAY(scratch, neighbor, edits->count);
    TRY_MEMORY(sources);

    for (uint32_t i = edits->count; i-- > 0;) {
        const convex *shape = edits->items[i]->shape;
        face_cutter blast = {.source = &sources[i], .sides = BOTH_SIDES};

        sources[i] = (neighbor){.bounds = shape->tight_bounds, .brush = edits->items[i]};
        TRY_MEMORY(blast.planes = ARENA_ARRAY(scratch, const exact_plane *, shape->face_count));

        for (uint32_t face = 0; face < shape->face_count; face++)
            if (loop_size(shape, face) > 0)
                blast.planes[blast.plane_count++] = &shape->planes[face];

        TRY(LIST_PUSH(scratch, blasts, blast));
    }

    return SCREE_OK;
}

/* Goes by the rounded points, and so spares most fragments the unpacking. */
static bool may_be_hit(const patch *old, const patch_fragment *fragment, face_cutters blasts)
{
    aabb bounds = bounds_before_rounding(fragment_bounds(old, fragment));
    scree_box corners = box_of_aabb(bounds);
    facet_box box = {box_center(corners), scaled(box_size(corners), 0.5)};

    for (uint32_t i = 0; i < blasts.count; i++) {
        const face_cutter *blast = &blasts.items[i];
        uint32_t plane = aabbs_meet(&bounds, &blast->source->bounds) ? 0 : NO_INDEX;

        while (plane < blast->plane_count && box_reach(&box, blast->planes[plane]) != REACHES_ABOVE)
            plane++;

        if (plane == blast->plane_count)
            return true;
    }

    return false;
}

/* Appends what is left of one of the old patch's fragments at `*end`, which it moves on. */
static scree_status blast_fragment(const patch *old, const patch_fragment *fragment, const convex *shape,
                                   face_cutters blasts, arena *scratch, carved_fragment ***end, bool *is_hit)
{
    if (may_be_hit(old, fragment, blasts)) {
        arena_mark mark = arena_save(scratch);
        carved_fragment **start = *end, whole;

        TRY(patch_unpack(old, fragment, scratch, &whole));
        TRY(cut_fragment(whole, &shape->planes[fragment->face], blasts, scratch, end));

        if (!*start || (*start)->polygon.corners != whole.polygon.corners) {
            *is_hit = true;
            return SCREE_OK;
        }

        arena_rewind(scratch, mark);
        *end = start;
    }

    TRY_MEMORY(**end = ARENA_ARRAY(scratch, carved_fragment, 1));
    ***end = (carved_fragment){.kept = fragment};
    *end = &(**end)->next;
    return SCREE_OK;
}

scree_status blast_patch(const patch *old, const convex *shape, const brush_list *edits, arena *scratch,
                         patch **blasted)
{
    *blasted = NULL;

    if (old->fragment_count == 0)
        return SCREE_OK;

    face_fragments *faces = ARENA_ZEROED(scratch, face_fragments, shape->face_count);
    face_cutters blasts = {0};
    carved_fragment **end = NULL;
    bool is_hit = false;

    TRY_MEMORY(faces);
    TRY(list_blasts(edits, scratch, &blasts));

    for (uint32_t i = 0; i < old->fragment_count; i++) {
        face_fragments *face = &faces[old->fragments[i].face];

        if (!end || !face->is_carved)
            end = &face->first;

        face->is_carved = true;
        TRY(blast_fragment(old, &old->fragments[i], shape, blasts, scratch, &end, &is_hit));
    }

    return is_hit ? patch_pack(faces, shape->face_count, old,
                               &(patch){.cell = old->cell, .possible = old->possible}, scratch, blasted)
                  : SCREE_OK;
}
