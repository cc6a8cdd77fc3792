/* Dividing a surface into shells: closed, connected, and manifold at every edge and point. */

#include "mesh/repair/repair.h"

#include "core/disjoint_sets.h"
#include "core/trig.h"

/* Triangles closer than this, in turns, lie on each other and have no solid between them. */
#define COINCIDENT_ANGLE 1e-4

enum {
    PAIRING_CHOICES = 16 /* sides in each direction, so that a crowded edge takes linear time */
};

/* A side at a branching edge, and where its triangle lies around that edge. */
typedef struct leaf {
    uint32_t side;
    double angle; /* in turns */
} leaf;

typedef LIST_OF(leaf) leaf_list;

scree_status relink(repair *job)
{
    surface *skin = &job->skin;
    uint32_t kept = 0;

    for (uint32_t t = 0; t < skin->triangles.count; t++) {
        if (!has_tag(job, t, TAG_DROPPED) && !is_collapsed(skin, &skin->triangles.items[t]))
            skin->triangles.items[kept++] = skin->triangles.items[t];
        else if (!has_tag(job, t, TAG_ADDED))
            job->record.dropped_triangles++;
    }

    skin->triangles.count = kept;
    return link_sides(skin, job->scratch, &job->links);
}

uint32_t *sets_of_twins(const repair *job)
{
    uint32_t *sets = sets_create(job->scratch, job->skin.triangles.count);

    for (uint32_t side = 0; sets && side < job->links.count; side++)
        if (job->links.twins[side] < side)
            sets_unite(sets, side / 3, job->links.twins[side] / 3);

    return sets;
}

scree_status split_side(repair *job, uint32_t side, uint32_t point)
{
    surface *skin = &job->skin;
    const wedge *from = &skin->wedges.items[*wedge_at(skin, side)];
    const wedge *to = &skin->wedges.items[*wedge_at(skin, side_after(side))];
    vec3 along = minus(point_at(job, to->point), point_at(job, from->point));
    double reach = dot(minus(point_at(job, point), point_at(job, from->point)), along);
    wedge middle = blend_wedges(from, to, to, reach > 0 ? lesser(reach / dot(along, along), 1) : 0, 0, point);
    surface_triangle rest = skin->triangles.items[side / 3];

    rest.wedges[side % 3] = *wedge_at(skin, side_after(side)) = skin->wedges.count;
    TRY(LIST_PUSH(job->scratch, &skin->wedges, middle));
    return LIST_PUSH(job->scratch, &skin->triangles, rest);
}

/* Pairs the two sides that enclose the narrowest wedge of solid, within one part if there are such. */
static void pair_best_leaves(repair *job, uint32_t *parts, leaf_list *forward, leaf_list *backward)
{
    leaf *best[2] = {forward->items, backward->items};
    double lowest_cost = INFINITY;

    for (uint32_t i = 0; i < forward->count && i < PAIRING_CHOICES; i++) {
        for (uint32_t j = 0; j < backward->count && j < PAIRING_CHOICES; j++) {
            leaf *a = &forward->items[i], *b = &backward->items[j];
            double opening = a->angle - b->angle - COINCIDENT_ANGLE;
            bool is_one_part = sets_find(parts, a->side / 3) == sets_find(parts, b->side / 3);
            double cost = opening - floor(opening) + (is_one_part ? 0 : 1);

            if (cost < lowest_cost) {
                lowest_cost = cost;
                best[0] = a;
                best[1] = b;
            }
        }
    }

    make_twins(&job->links, best[0]->side, best[1]->side);
    sets_unite(parts, best[0]->side / 3, best[1]->side / 3);
    *best[0] = forward->items[--forward->count];
    *best[1] = backward->items[--backward->count];
}

scree_status pair_sides(repair *job, uint32_t *parts)
{
    const side_links *links = &job->links;
    bool *is_seen = ARENA_ZEROED(job->scratch, bool, links->count);
    leaf_list leaves[2] = {{0}, {0}};
    TRY_MEMORY(is_seen);

    for (uint32_t first = 0; first < links->count; first++) {
        if (is_seen[first] || links->twins[first] != NO_INDEX || links->rings[first] == first)
            continue;

        vec3 across, up;

        plane_frame(unit(side_vector(job, first)), &across, &up);
        leaves[0].count = leaves[1].count = 0;

        for (uint32_t side = first; !is_seen[side]; side = links->rings[side]) {
            vec3 outward = side_vector(job, side_after(side));
            leaf_list *list = &leaves[links->starts[side] != links->starts[first]];

            is_seen[side] = true;

            if (links->twins[side] == NO_INDEX)
                TRY(LIST_PUSH(job->scratch, list,
                              (leaf){side, turns_of(dot(outward, across), dot(outward, up))}));
        }

        while (leaves[0].count > 0 && leaves[1].count > 0)
            pair_best_leaves(job, parts, &leaves[0], &leaves[1]);
    }

    return SCREE_OK;
}

static scree_status give_fan_a_point(repair *job, uint32_t first)
{
    surface *skin = &job->skin;
    vec3f position = skin->points.items[job->links.starts[first]];
    uint32_t side = first, copied = NO_INDEX;

    do {
        if (*wedge_at(skin, side) != copied) {
            copied = *wedge_at(skin, side);

            wedge copy = skin->wedges.items[copied];
            copy.point = skin->points.count;
            TRY(LIST_PUSH(job->scratch, &skin->wedges, copy));
        }

        *wedge_at(skin, side) = skin->wedges.count - 1;
        job->links.starts[side] = skin->points.count;
        side = next_around_point(&job->links, side);
    } while (side != first);

    return LIST_PUSH(job->scratch, &skin->points, position);
}

static scree_status number_shells(repair *job)
{
    uint32_t *shells = sets_of_twins(job);
    TRY_MEMORY(shells);

    job->shells = shells;
    job->shell_count = 0;

    /* A set's members come after their parents, which are numbered by then. */
    for (uint32_t t = 0; t < job->skin.triangles.count; t++)
        shells[t] = shells[t] == t ? job->shell_count++ : shells[shells[t]];

    TRY_MEMORY(job->volumes = ARENA_ZEROED(job->scratch, double, job->shell_count));

    for (uint32_t t = 0; t < job->skin.triangles.count; t++)
        job->volumes[shells[t]] += dot(start_of_side(job, 3 * t), area_of_triangle(job, t)) / 6;

    return SCREE_OK;
}

scree_status separate_shells(repair *job)
{
    const side_links *links = &job->links;
    bool *is_taken = ARENA_ZEROED(job->scratch, bool, job->skin.points.count);
    bool *is_seen = ARENA_ZEROED(job->scratch, bool, links->count);

    TRY_MEMORY(is_taken);
    TRY_MEMORY(is_seen);

    for (uint32_t first = 0; first < links->count; first++) {
        if (is_seen[first])
            continue;

        for (uint32_t side = first; !is_seen[side]; side = next_around_point(links, side))
            is_seen[side] = true;

        if (is_taken[links->starts[first]])
            TRY(give_fan_a_point(job, first));
        else
            is_taken[links->starts[first]] = true;
    }

    return number_shells(job);
}

/* Parts a pair of twins from the others on their edge, with a point in the middle. */
static scree_status part_twins(repair *job, uint32_t side, uint32_t twin)
{
    surface *skin = &job->skin;

    vec3f middle = narrow(mix(start_of_side(job, side), start_of_side(job, twin), 0.5));

    TRY(LIST_PUSH(job->scratch, &skin->points, middle));
    TRY(split_side(job, side, skin->points.count - 1));
    return split_side(job, twin, skin->points.count - 1);
}

/* Two edges of one shell may still join the same two points. Changes each triangle once at most. */
static scree_status part_double_edges(repair *job, bool *any_parted)
{
    side_links fresh;
    bool *is_changed = ARENA_ZEROED(job->scratch, bool, job->skin.triangles.count);
    bool *is_seen = ARENA_ZEROED(job->scratch, bool, job->links.count);

    TRY_MEMORY(is_changed);
    TRY_MEMORY(is_seen);
    TRY(link_sides(&job->skin, job->scratch, &fresh));
    *any_parted = !fresh.is_closed;

    for (uint32_t first = 0; first < fresh.count; first++) {
        for (uint32_t side = first; !is_seen[side]; side = fresh.rings[side]) {
            uint32_t twin = job->links.twins[side];

            is_seen[side] = true;

            if (side != first && twin != first && !is_changed[side / 3] && !is_changed[twin / 3]) {
                is_changed[side / 3] = is_changed[twin / 3] = true;
                TRY(part_twins(job, side, twin));
            }
        }
    }

    return SCREE_OK;
}

/* Twins whose triangles have the same third point cancel out. Says whether there were any. */
static bool drop_back_to_back(repair *job)
{
    const side_links *links = &job->links;
    bool any_dropped = false;

    for (uint32_t side = 0; side < links->count; side++) {
        uint32_t twin = links->twins[side];

        if (links->starts[side_before(side)] == links->starts[side_before(twin)] &&
            !has_tag(job, side / 3, TAG_DROPPED) && !has_tag(job, twin / 3, TAG_DROPPED)) {
            job->skin.triangles.items[side / 3].tag |= TAG_DROPPED;
            job->skin.triangles.items[twin / 3].tag |= TAG_DROPPED;
            any_dropped = true;
        }
    }

    return any_dropped;
}

scree_status reclose(repair *job)
{
    for (bool is_changed = true; is_changed;) {
        TRY(relink(job));

        uint32_t *parts = sets_of_twins(job);
        TRY_MEMORY(parts);
        TRY(pair_sides(job, parts));
        TRY(separate_shells(job));
        is_changed = drop_back_to_back(job);

        if (!is_changed && !job->links.is_closed)
            TRY(part_double_edges(job, &is_changed));
    }

    return SCREE_OK;
}
