/* Most neighbours of a face only touch it, or hide all of it, and are dealt with here before any cut. */

#include "brush/surface/neighbors.h"

possibilities void_possibilities(const neighborhood *around)
{
    possibilities possible = {.volumes = 1U << around->void_volume};

    possible.materials.bits[0] = is_solid(around->rules, around->void_volume);
    return possible;
}

void add_possibilities(possibilities *possible, const brush *actor, volume_rules rules)
{
    possible->volumes |= actor->claims;

    if (actor->paints || (actor->claims & rules.solid))
        possible->materials.bits[actor->material / 64] |= (uint64_t)1 << (actor->material % 64);
}

bool spares_any(const brush *edit, const possibilities *possible)
{
    for (size_t i = 0; edit->shield && i < COUNT_OF(possible->materials.bits); i++)
        if (edit->shield->bits[i] & possible->materials.bits[i])
            return true;

    return false;
}

/* As a subtraction does, where there is no liquid and nothing indestructible. */
static bool clears_all(const brush *other, const possibilities *possible)
{
    if (spares_any(other, possible))
        return false;

    for (uint32_t volumes = possible->volumes; volumes != 0; volumes &= volumes - 1)
        if (other->table[lowest_bit(volumes)] != SCREE_VOLUME_AIR)
            return false;

    return (other->claims >> SCREE_VOLUME_AIR) & 1;
}

static uint32_t settled_rank(const neighborhood *around, const brush *other)
{
    return other->fills ? rank_of(around->rules, other->table[0]) : 0;
}

/* A later brush that settles the back of a face takes the surface over, if there is one. And while the latest
   brushes all leave the same as this one does, there is no surface where one of them covers the front. */
static void find_hiders(neighborhood *around)
{
    uint32_t own_rank = settled_rank(around, around->self), own_place = 0, run = 0;

    for (; around->neighbors[own_place].brush != around->self; own_place++)
        around->neighbors[own_place].hides = around->neighbors[own_place].settles ? BACK : 0;

    while (run < around->count && around->neighbors[run].settles &&
           settled_rank(around, around->neighbors[run].brush) == own_rank)
        run++;

    for (uint32_t i = 0; run > own_place && i < run; i++)
        around->neighbors[i].hides |= FRONT;
}

scree_status gather_neighbors(neighborhood *around, brush_list *brushes, arena *scratch)
{
    TRY(sort_latest_first(brushes, scratch));
    TRY_MEMORY(around->neighbors = ARENA_ARRAY(scratch, neighbor, brushes->count));

    around->count = brushes->count;
    around->possible = void_possibilities(around);

    for (uint32_t i = 0; i < brushes->count; i++)
        add_possibilities(&around->possible, brushes->items[i], around->rules);

    for (uint32_t i = 0; i < brushes->count; i++) {
        const brush *other = brushes->items[i];

        around->neighbors[i] = (neighbor){.bounds = other->shape->tight_bounds,
                                          .brush = other,
                                          .settles = other->fills || clears_all(other, &around->possible)};
    }

    if (!around->keeps_all)
        find_hiders(around);

    return SCREE_OK;
}

/* Less than lies between a coordinate that fits floats and the tight bound of any brush that reaches past it:
   that bound is either plain too, or widened by more. */
static float rim_width(float coordinate)
{
    return fabsf(coordinate) * 0x1p-23F + 0x1p-21F;
}

/* Most neighbours of a face touch only its rim. Where the numbers are exact, these bounds leave that out:
   they stop just short along each axis that the face extends along. */
static aabb inner_bounds(const open_face *face)
{
    aabb bounds = aabb_of_point(narrow(face->polygon.corners[0].vertex->position));

    for (uint32_t i = 0; i < face->polygon.count; i++) {
        const exact_vertex *vertex = face->polygon.corners[i].vertex;

        if (!vertex_fits_floats(vertex))
            return bounds_of_facet_box(&face->box);

        bounds = aabbs_joined(bounds, aabb_of_point(narrow(vertex->position)));
    }

    for (int axis = 0; axis < 3; axis++) {
        bool extends = bounds.min[axis] < bounds.max[axis];

        bounds.min[axis] += extends ? rim_width(bounds.min[axis]) : 0;
        bounds.max[axis] -= extends ? rim_width(bounds.max[axis]) : 0;
    }

    return bounds;
}

scree_status corners_with_memos(const convex *shape, arena *scratch, const exact_vertex **corners)
{
    bool has_wide_planes = false;

    for (uint32_t i = 0; i < shape->face_count; i++)
        has_wide_planes |= shape->planes[i].limbs != NULL;

    *corners = shape->corners;

    if (!has_wide_planes)
        return SCREE_OK;

    exact_vertex *copies = ARENA_ARRAY(scratch, exact_vertex, shape->corner_count);
    homogeneous *memos = ARENA_ARRAY(scratch, homogeneous, shape->corner_count);

    TRY_MEMORY(copies);
    TRY_MEMORY(memos);

    for (uint32_t i = 0; i < shape->corner_count; i++) {
        copies[i] = shape->corners[i];
        copies[i].memo = &memos[i];
        memos[i].w.sign = 0;
    }

    *corners = copies;
    return SCREE_OK;
}

scree_status face_open(const convex *shape, const exact_vertex *vertices, uint32_t number,
                       const patch_cell *cell, arena *scratch, open_face *face)
{
    const loop_step *steps = shape->steps + shape->loop_starts[number];
    uint32_t count = loop_size(shape, number);
    facet_corner *corners = ARENA_ARRAY(scratch, facet_corner, count);
    TRY_MEMORY(corners);

    for (uint32_t i = 0; i < count; i++)
        corners[i] = (facet_corner){&vertices[steps[i].corner], &shape->planes[steps[i].neighbor], false};

    face->number = number;
    face->plane = &shape->planes[number];
    face->polygon = (facet){corners, count};

    for (int side = 0; cell && side < 6; side++) {
        facet outside;

        if (isfinite(cell_side(&cell->box, side)))
            TRY(facet_split(face->polygon, face->plane, &cell->sides[side], scratch, &face->polygon,
                            &outside));
    }

    if (face->polygon.count > 0) {
        face->box = facet_box_of(face->polygon);
        face->bounds = inner_bounds(face);
    }

    return SCREE_OK;
}

void relate_to_face(const open_face *face, const convex *shape, face_cutter *found)
{
    uint32_t sides = BOTH_SIDES, count = 0;

    found->sides = 0;

    /* A plane that clears the face's box is cheap to find, so look for one first. */
    for (uint32_t i = 0; i < shape->face_count; i++) {
        uint32_t reach = box_reach(&face->box, &shape->planes[i]);

        if (reach == REACHES_ABOVE)
            return;

        found->planes[count] = &shape->planes[i];
        count += (reach == REACHES_BOTH) & (loop_size(shape, i) > 0);
    }

    found->plane_count = 0;

    for (uint32_t i = 0; i < count; i++) {
        const exact_plane *plane = found->planes[i];
        int facing =
            fabs(plane->offset) == fabs(face->plane->offset) ? planes_coincide(plane, face->plane) : 0;

        if (facing != 0) {
            sides = facing > 0 ? BACK : FRONT;
            continue;
        }

        uint32_t reach = facet_reach(face->polygon, plane);

        if (reach == REACHES_ABOVE)
            return;

        found->planes[found->plane_count] = plane;
        found->plane_count += reach == REACHES_BOTH;
    }

    found->sides = sides;
}
