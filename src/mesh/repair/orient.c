/* Which way triangles face: first as their neighbours do, and then outward. */

#include "mesh/repair/repair.h"

#include "core/disjoint_sets.h"
#include "core/groups.h"
#include "core/sort.h"
#include "mesh/winding.h"

enum {
    CAVITY_SAMPLES = 64
};

/* The border of a patch of triangles that agree. */
typedef struct patch_border {
    uint32_t open_sides, opposed_sides;
} patch_border;

typedef struct orienter {
    repair *job;
    uint32_t *patches;
    patch_border *borders;
    int8_t *facings; /* for each triangle: 1 as the first of its region, -1 not, and 0 until it is reached */
    uint32_t *region;
} orienter;

typedef struct sized_shell {
    double volume;
    uint32_t shell;
} sized_shell;

typedef struct nesting {
    repair *job;
    const surface_index *index;
    groups triangles; /* of each shell */
    int8_t *weights;  /* for each triangle: 1 to stay, -1 to flip, and 0 until its shell is settled */
} nesting;

static bool is_larger(const sized_shell *a, const sized_shell *b)
{
    return fabs(a->volume) > fabs(b->volume);
}

DEFINE_SORT(sort_largest_first, sized_shell, is_larger)

void flip_triangle(surface_triangle *triangle)
{
    uint32_t second = triangle->wedges[1];

    triangle->wedges[1] = triangle->wedges[2];
    triangle->wedges[2] = second;
    triangle->tag ^= TAG_FLIPPED;
}

static bool is_mostly_open(orienter *state, uint32_t triangle)
{
    const patch_border *border = &state->borders[sets_find(state->patches, triangle)];
    return border->open_sides > 2 * border->opposed_sides;
}

/* Two open parts that merely share an edge or two say nothing about each other's facing. */
static bool passes_facing(orienter *state, uint32_t side)
{
    const side_links *links = &state->job->links;

    if (links->twins[side] != NO_INDEX)
        return true;

    return edge_has_two_sides(links, side) &&
           !(is_mostly_open(state, side / 3) && is_mostly_open(state, links->rings[side] / 3));
}

/* The facing with the larger area wins. */
static void orient_region(orienter *state, uint32_t first)
{
    repair *job = state->job;
    uint32_t count = 1;
    double lead = 0;

    state->region[0] = first;
    state->facings[first] = 1;

    for (uint32_t i = 0; i < count; i++) {
        uint32_t t = state->region[i];

        lead += state->facings[t] * length_of(area_of_triangle(job, t));

        for (uint32_t side = 3 * t; side < 3 * t + 3; side++) {
            uint32_t neighbor = job->links.rings[side] / 3;

            if (state->facings[neighbor] == 0 && passes_facing(state, side)) {
                state->facings[neighbor] =
                    (int8_t)(state->facings[t] * (job->links.twins[side] == NO_INDEX ? -1 : 1));
                state->region[count++] = neighbor;
            }
        }
    }

    for (uint32_t i = 0; i < count; i++)
        if (state->facings[state->region[i]] != (lead >= 0 ? 1 : -1))
            flip_triangle(&job->skin.triangles.items[state->region[i]]);
}

scree_status orient_patches(repair *job)
{
    const uint32_t count = job->skin.triangles.count;
    arena_mark mark = arena_save(job->scratch);
    orienter state = {.job = job};
    bool any_opposed = false;

    TRY_MEMORY(state.patches = sets_of_twins(job));
    TRY_MEMORY(state.borders = ARENA_ZEROED(job->scratch, patch_border, count));
    TRY_MEMORY(state.facings = ARENA_ZEROED(job->scratch, int8_t, count));
    TRY_MEMORY(state.region = ARENA_ARRAY(job->scratch, uint32_t, count));

    for (uint32_t side = 0; side < job->links.count; side++) {
        patch_border *border = &state.borders[sets_find(state.patches, side / 3)];
        bool is_opposed = job->links.twins[side] == NO_INDEX && edge_has_two_sides(&job->links, side);

        border->open_sides += job->links.rings[side] == side;
        border->opposed_sides += is_opposed;
        any_opposed |= is_opposed;
    }

    for (uint32_t t = 0; any_opposed && t < count; t++)
        if (state.facings[t] == 0)
            orient_region(&state, t);

    arena_rewind(job->scratch, mark);
    return any_opposed ? relink(job) : SCREE_OK;
}

/* The hollow of a cavity lies wholly in what the larger shells fill, and leaves some of that around it. */
static bool is_cavity(const nesting *state, sized_shell inward)
{
    const repair *job = state->job;
    const uint32_t count = group_size(&state->triangles, inward.shell);
    const double depth = (inward.volume < 0 ? PROBE_DEPTH : -PROBE_DEPTH) * job->rounding;
    bool has_wall = false;

    for (uint32_t i = 0; i < count; i += count / CAVITY_SAMPLES + 1) {
        uint32_t t = group_members(&state->triangles, inward.shell)[i];
        vec3 center = center_of_triangle(job, t);
        vec3 inwards = scaled(unit(area_of_triangle(job, t)), depth);

        if (surface_weighted_winding(state->index, plus(center, inwards), state->weights) <= 0)
            return false;

        has_wall =
            has_wall || surface_weighted_winding(state->index, minus(center, inwards), state->weights) > 0;
    }

    return has_wall;
}

/* Shells are settled from the largest down, since only a larger one can hold a cavity. */
static scree_status settle_shells(nesting *state, sized_shell *shells)
{
    repair *job = state->job;
    double total = 0;

    TRY(sort_largest_first(shells, job->shell_count, job->scratch));
    TRY(group_by_key(job->shells, job->skin.triangles.count, job->shell_count, job->scratch,
                     &state->triangles));
    TRY(surface_index_create(&job->skin, job->scratch, &state->index));

    for (uint32_t i = 0; i < job->shell_count; i++)
        total += shells[i].volume;

    const int model_facing = total < 0 && shells[0].volume < 0 ? -1 : 1;

    for (uint32_t i = 0; i < job->shell_count; i++) {
        bool is_wrong = model_facing * shells[i].volume < 0 && !is_cavity(state, shells[i]);

        for (uint32_t j = 0; j < group_size(&state->triangles, shells[i].shell); j++)
            state->weights[group_members(&state->triangles, shells[i].shell)[j]] =
                (int8_t)(is_wrong ? -model_facing : model_facing);
    }

    return SCREE_OK;
}

scree_status turn_outward(repair *job)
{
    sized_shell *shells = ARENA_ARRAY(job->scratch, sized_shell, job->shell_count);
    bool any_inward = false;
    TRY_MEMORY(shells);

    for (uint32_t shell = 0; shell < job->shell_count; shell++) {
        shells[shell] = (sized_shell){job->volumes[shell], shell};
        any_inward |= job->volumes[shell] < 0;
    }

    if (!any_inward)
        return SCREE_OK;

    arena_mark mark = arena_save(job->scratch);
    nesting state = {.job = job};

    TRY_MEMORY(state.weights = ARENA_ZEROED(job->scratch, int8_t, job->skin.triangles.count));
    TRY(settle_shells(&state, shells));

    for (uint32_t t = 0; t < job->skin.triangles.count; t++)
        if (state.weights[t] < 0)
            flip_triangle(&job->skin.triangles.items[t]);

    arena_rewind(job->scratch, mark);
    return reclose(job);
}
