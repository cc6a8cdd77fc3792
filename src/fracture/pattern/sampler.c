/* Points are drawn in the bounds until one is inside. For a solid that fills little of them, such as a shell
   or a wire frame, that gives way to stepping in from a random triangle. */

#include "fracture/pattern/sampler.h"

#include "core/error.h"
#include "mesh/solid.h"

enum {
    DRAWS_IN_BOUNDS = 200,
    DRAWS_ON_SURFACE = 100,
    DEPTH_HALVINGS = 20
};

scree_status sampler_begin(const scree_pattern_desc *desc, arena *scratch, sampler *space)
{
    *space = (sampler){.random = {desc->seed}, .bounds = desc->bounds};

    if (!desc->solid) {
        if (taxicab_norm(box_size(desc->bounds)) == 0)
            space->bounds = (scree_box){{-1, -1, -1}, {1, 1, 1}};

        return SCREE_OK;
    }

    space->skin = &desc->solid->skin;
    space->impact = minus(desc->at, space->skin->origin);
    space->bounds = surface_bounds(space->skin);
    space->bounds =
        (scree_box){minus(space->bounds.min, space->impact), minus(space->bounds.max, space->impact)};
    return surface_index_create(space->skin, scratch, &space->index);
}

bool sampler_holds(const sampler *space, vec3 point)
{
    vec3 below = minus(point, space->bounds.min), above = minus(space->bounds.max, point);

    if (lesser(below.x, lesser(below.y, below.z)) < 0 || lesser(above.x, lesser(above.y, above.z)) < 0)
        return false;

    return !space->skin || surface_winding(space->index, plus(point, space->impact)) > 0;
}

static vec3 draw_in_bounds(sampler *space)
{
    vec3 point;

    point.x = random_between(&space->random, space->bounds.min.x, space->bounds.max.x);
    point.y = random_between(&space->random, space->bounds.min.y, space->bounds.max.y);
    point.z = random_between(&space->random, space->bounds.min.z, space->bounds.max.z);
    return point;
}

static bool draw_under_surface(sampler *space, vec3 *point)
{
    const surface *skin = space->skin;
    const surface_triangle *triangle =
        &skin->triangles.items[random_below(&space->random, skin->triangles.count)];
    double along = random_between(&space->random, 0, 1);
    double out = sqrt(random_between(&space->random, 0, 1));
    vec3 on_side = mix(corner_position(skin, triangle, 1), corner_position(skin, triangle, 2), along);
    vec3 start = minus(mix(corner_position(skin, triangle, 0), on_side, out), space->impact);
    vec3 step = scaled(unit(triangle_area_vector(skin, triangle)), -length_of(box_size(space->bounds)) / 16);

    for (int i = 0; i < DEPTH_HALVINGS; i++, step = scaled(step, 0.5)) {
        *point = plus(start, step);

        if (sampler_holds(space, *point))
            return true;
    }

    return false;
}

vec3 sampler_next(sampler *space)
{
    vec3 point = {0};

    for (int i = 0; i < DRAWS_IN_BOUNDS; i++) {
        point = draw_in_bounds(space);

        if (!space->skin || sampler_holds(space, point))
            return point;
    }

    for (int i = 0; i < DRAWS_ON_SURFACE && !draw_under_surface(space, &point); i++)
        continue;

    return point;
}
