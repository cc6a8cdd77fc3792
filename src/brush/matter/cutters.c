/* A region is judged by letting its cutters act on the set of all that may be in it. One that holds the
   region replaces each member; any other only adds to the set. Cutters may therefore be settled in any order,
   and the one that settles the most goes first. */

#include "brush/matter/cutters.h"

enum {
    /* With more, balls are a quicker test than the planes are. */
    FEW_FACES = 12,

    MOST_POSSIBILITIES = 16,
};

enum {
    CHANGES_NO_SOLID,
    CHANGES_SOLID,
    MAKES_WHAT_IS_SOUGHT,
};

typedef struct prospects {
    matter items[MOST_POSSIBILITIES];
    uint32_t count;
    bool has_overflowed;
} prospects;

/* Stands for every maker but the one that is sought. */
static const brush another_maker = {0};

static cutter_shape describe(const brush *source)
{
    const convex *shape = source->shape;
    cutter_shape result = {source, box_of_aabb(shape->bounds), box_center(box_of_aabb(shape->bounds)),
                           INFINITY, 0};

    if (shape->face_count <= FEW_FACES)
        return result;

    for (const exact_plane *plane = shape->planes; plane < shape->planes + shape->face_count; plane++)
        result.inner_radius =
            lesser(result.inner_radius,
                   (plane->offset - dot(plane->normal, result.center)) / length_of(plane->normal));

    for (uint32_t i = 0; i < shape->corner_count; i++) {
        vec3 spoke = minus(shape->corners[i].position, result.center);
        result.outer_radius = greater(result.outer_radius, dot(spoke, spoke));
    }

    result.outer_radius = sqrt(result.outer_radius);
    return result;
}

scree_status find_cutters(const cell_query *query, scree_box bounds, arena *scratch, cutter_list *cutters)
{
    brush_list brushes = {0};

    TRY(level_find_brushes(query->level, query->view, aabb_of_box(bounds), scratch, &brushes));
    TRY(sort_latest_first(&brushes, scratch));

    cutter_shape *shapes = ARENA_ARRAY(scratch, cutter_shape, brushes.count);

    *cutters = (cutter_list){ARENA_ARRAY(scratch, cutter, brushes.count), brushes.count};
    TRY_MEMORY(shapes);
    TRY_MEMORY(cutters->items);

    for (uint32_t i = 0; i < brushes.count; i++) {
        shapes[i] = describe(brushes.items[i]);
        cutters->items[i] = (cutter){.shape = &shapes[i], .holds_region = brushes.items[i] == query->maker};
    }

    return SCREE_OK;
}

/* These two return false if the cutter misses the part, and say whether it is known to hold it. */
static bool test_by_planes(cutter *tested, const polyhedron *part)
{
    const convex *shape = tested->shape->source->shape;
    uint32_t all_reach = 0;

    for (uint32_t face = 0; face < shape->face_count; face++) {
        uint32_t reach = vertices_reach(part->corners.items, part->corners.count, &shape->planes[face]);

        if (reach == REACHES_ABOVE)
            return false;

        all_reach |= reach;
    }

    tested->holds_region = all_reach == REACHES_BELOW;
    return true;
}

static bool test_by_balls(cutter *tested, const polyhedron *part, const scree_box *bounds)
{
    const cutter_shape *shape = tested->shape;
    vec3 toward = minus(box_center(*bounds), shape->center);
    double nearest = INFINITY, farthest = 0;

    for (uint32_t i = 0; i < part->corners.count; i++) {
        vec3 spoke = minus(part->corners.items[i].position, shape->center);

        nearest = lesser(nearest, dot(spoke, toward));
        farthest = greater(farthest, dot(spoke, spoke));
    }

    farthest = sqrt(farthest);

    /* Far more than the errors of positions and of these sums. */
    double slack = 0x1p-32 * (taxicab_norm(shape->center) + shape->outer_radius + farthest);

    tested->holds_region = farthest + slack < shape->inner_radius;
    return nearest <= (shape->outer_radius + slack) * length_of(toward);
}

scree_status narrow_cutters(cutter_list cutters, const polyhedron *part, scree_box bounds, arena *scratch,
                            cutter_list *narrowed)
{
    *narrowed = (cutter_list){ARENA_ARRAY(scratch, cutter, cutters.count), 0};
    TRY_MEMORY(narrowed->items);

    for (uint32_t i = 0; i < cutters.count; i++) {
        cutter next = cutters.items[i];

        if (!next.holds_region) {
            if (!boxes_touch(&next.shape->bounds, &bounds))
                continue;

            bool has_few_faces = next.shape->source->shape->face_count <= FEW_FACES;

            if (!(has_few_faces ? test_by_planes(&next, part) : test_by_balls(&next, part, &bounds)))
                continue;

            vec3 common = box_size(box_in_both(next.shape->bounds, bounds));
            next.cover = (float)(common.x * common.y * common.z);
        }

        narrowed->items[narrowed->count++] = next;

        if (next.holds_region && next.shape->source->fills)
            break;
    }

    return SCREE_OK;
}

/* Forgets the differences that cannot matter to the query. */
static matter simplified(const cell_query *query, matter given)
{
    if (!is_solid(query->level->rules, given.volume))
        return (matter){&another_maker, given.volume, 0, false};

    bool is_own = !query->edit && given.maker == query->maker;
    return (matter){is_own ? given.maker : &another_maker, given.volume, given.material, false};
}

static bool are_alike(matter a, matter b)
{
    return a.maker == b.maker && a.volume == b.volume && a.material == b.material;
}

static bool is_sought(const cell_query *query, matter met)
{
    if (!query->edit)
        return met.maker == query->maker;

    return !are_alike(met, simplified(query, brush_act(query->edit, query->level->rules, met)));
}

static void add_possibility(prospects *set, matter added)
{
    for (uint32_t i = 0; i < set->count; i++)
        if (are_alike(set->items[i], added))
            return;

    if (set->count < MOST_POSSIBILITIES)
        set->items[set->count++] = added;
    else
        set->has_overflowed = true;
}

/* Returns whether it may change anything. */
static bool let_act(const cell_query *query, cutter *actor, prospects *set)
{
    volume_rules rules = query->level->rules;
    uint32_t count = set->count;
    bool has_effect = set->has_overflowed;

    actor->urgency = CHANGES_NO_SOLID;

    /* The set is rebuilt in place: it never outgrows the members that have been read. */
    if (actor->holds_region)
        set->count = 0;

    for (uint32_t i = 0; i < count; i++) {
        matter before = set->items[i],
               after = simplified(query, brush_act(actor->shape->source, rules, before));

        add_possibility(set, after);

        if (are_alike(before, after))
            continue;

        has_effect = true;

        if (is_solid(rules, after.volume) && is_sought(query, after))
            actor->urgency = MAKES_WHAT_IS_SOUGHT;
        else if (actor->urgency == CHANGES_NO_SOLID &&
                 (is_solid(rules, before.volume) || is_solid(rules, after.volume)))
            actor->urgency = CHANGES_SOLID;
    }

    return has_effect;
}

verdict judge_region(const cell_query *query, cutter_list *cutters, matter *found)
{
    prospects set;

    for (uint32_t i = 0; i < cutters->count; i++)
        if (cutters->items[i].holds_region && cutters->items[i].shape->source->fills)
            cutters->count = i + 1;

    uint32_t first_kept = cutters->count;

    set.items[0] = simplified(query, (matter){.volume = (uint8_t)void_in_view(query->level, query->view)});
    set.count = 1;
    set.has_overflowed = false;

    for (uint32_t i = cutters->count; i-- > 0;)
        if (let_act(query, &cutters->items[i], &set))
            cutters->items[--first_kept] = cutters->items[i];

    *cutters = (cutter_list){cutters->items + first_kept, cutters->count - first_kept};
    *found = set.items[0];

    if (set.has_overflowed)
        return UNDECIDED;

    for (uint32_t i = 0; i < set.count; i++)
        if (is_sought(query, set.items[i]))
            return set.count == 1 ? ALL_ALIKE : UNDECIDED;

    return NOTHING_SOUGHT;
}

uint32_t choose_cutter(cutter_list cutters)
{
    uint32_t best = NO_INDEX;

    for (uint32_t i = 0; i < cutters.count; i++) {
        const cutter *next = &cutters.items[i];

        if (next->holds_region)
            continue;

        if (best == NO_INDEX || next->urgency > cutters.items[best].urgency ||
            (next->urgency == cutters.items[best].urgency && next->cover > cutters.items[best].cover))
            best = i;
    }

    return best;
}
