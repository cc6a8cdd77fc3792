/* The creases around a point divide its triangles into arcs. Each arc gets the mean of its triangles'
   normals, weighted by area, so that a wide face stays flat beside a narrow bevel. */

#include "mesh/repair/normals.h"

#include "core/error.h"

#define CREASE_COSINE 0.82 /* 35 degrees: a cylinder of twelve sides is smooth, and one of ten is not */

typedef struct smoother {
    surface *skin;
    const side_links *links;
    arena *scratch;
    vec3 *areas;               /* the area vector of each triangle */
    bool *is_missing;          /* for each wedge that there was at first */
    bool *is_crease, *is_done; /* for each side */
} smoother;

static bool is_zero(vec3f v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static void find_creases(smoother *state)
{
    for (uint32_t t = 0; t < state->skin->triangles.count; t++)
        state->areas[t] = triangle_area_vector(state->skin, &state->skin->triangles.items[t]);

    for (uint32_t side = 0; side < state->links->count; side++) {
        uint32_t twin = state->links->twins[side];

        if (twin < side)
            continue;

        vec3 a = state->areas[side / 3], b = state->areas[twin / 3];
        double along = dot(a, b);

        state->is_crease[side] = state->is_crease[twin] =
            along <= 0 || along * along < CREASE_COSINE * CREASE_COSINE * dot(a, a) * dot(b, b);
    }
}

/* The first arc to reach a wedge takes it, and later ones get copies. */
static scree_status give_normal(smoother *state, uint32_t *index, vec3f normal)
{
    surface *skin = state->skin;

    if (!is_zero(skin->wedges.items[*index].normal)) {
        wedge copy = skin->wedges.items[*index];

        *index = skin->wedges.count;
        TRY(LIST_PUSH(state->scratch, &skin->wedges, copy));
    }

    skin->wedges.items[*index].normal = normal;
    return SCREE_OK;
}

static scree_status smooth_arc(smoother *state, uint32_t first)
{
    uint32_t length = 0, side = first;
    vec3 sum = {0};

    do {
        sum = plus(sum, state->areas[side / 3]);
        state->is_done[side] = true;
        side = next_around_point(state->links, side);
        length++;
    } while (side != first && !state->is_crease[side]);

    vec3f normal = largest_magnitude(sum) > 0 ? narrow(unit(sum)) : (vec3f){0, 1, 0};
    uint32_t old = NO_INDEX, made = NO_INDEX;

    for (side = first; length-- > 0; side = next_around_point(state->links, side)) {
        uint32_t *index = wedge_at(state->skin, side);

        if (!state->is_missing[*index])
            continue;

        if (*index != old) {
            old = made = *index;
            TRY(give_normal(state, &made, normal));
        }

        *index = made;
    }

    return SCREE_OK;
}

scree_status make_missing_normals(surface *skin, const side_links *links, arena *scratch)
{
    smoother state = {.skin = skin, .links = links, .scratch = scratch};
    bool any_missing = false;

    TRY_MEMORY(state.is_missing = ARENA_ARRAY(scratch, bool, skin->wedges.count));

    for (uint32_t i = 0; i < skin->wedges.count; i++) {
        state.is_missing[i] = is_zero(skin->wedges.items[i].normal);
        any_missing |= state.is_missing[i];
    }

    if (!any_missing)
        return SCREE_OK;

    TRY_MEMORY(state.areas = ARENA_ARRAY(scratch, vec3, skin->triangles.count));
    TRY_MEMORY(state.is_crease = ARENA_ARRAY(scratch, bool, links->count));
    TRY_MEMORY(state.is_done = ARENA_ZEROED(scratch, bool, links->count));
    find_creases(&state);

    for (uint32_t side = 0; side < links->count; side++)
        if (state.is_crease[side])
            TRY(smooth_arc(&state, side));

    for (uint32_t side = 0; side < links->count; side++)
        if (!state.is_done[side])
            TRY(smooth_arc(&state, side));

    return SCREE_OK;
}
