/* Hands out a frame's cube maps. */

#include "render/cloak/cloak_plan.h"

enum {
    SIDE_STEP = 64 /* so that a window that is being resized seldom needs new images */
};

/* What is far behind a thing shifts by this share of the thing's radius, however large it is in the picture.
 */
#define SHIFT_SHARE 0.13
#define GREATEST_BEND 0.06

cube_owners cube_owners_of(const render_frame *frame)
{
    const cloaked_things *things = cloaked_things_of(frame);
    cube_owners owners = {0};

    /* Without perspective the sky is a backdrop, which no cube could show. */
    uint32_t most = frame->camera.is_flat ? 0 : frame->quality->cloak_cubes;

    while (owners.count < most && owners.count < things->count &&
           things->items[owners.count].prominence > 0) {
        const cloaked_thing *next = &things->items[owners.count];
        uint32_t at = owners.count++;

        for (; at > 0 && length_of(owners.things[at - 1]->center) < length_of(next->center); at--)
            owners.things[at] = owners.things[at - 1];

        owners.things[at] = next;
    }

    return owners;
}

uint32_t cloak_cube_side(const render_frame *frame)
{
    double matching = frame->scene_height / frame->camera.half_height;

    return (uint32_t)lesser(SIDE_STEP * ceil(matching / SIDE_STEP), frame->quality->cloak_cube_side);
}

frustum_planes cube_face_frustum(vec3 center, uint32_t face)
{
    static const vec3 axes[CUBE_FACES] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                          {0, -1, 0}, {0, 0, -1}, {0, 0, 1}};
    frustum_planes planes = {0};

    /* Each side lies halfway to one of the four faces around it. */
    for (uint32_t side = 0; side < 4; side++) {
        vec3 inward = direction_of(minus(axes[face], axes[((face | 1) + 1 + side) % CUBE_FACES]));

        planes.sides[side] = (scree_plane){inward, dot(inward, center)};
    }

    return planes;
}

float bend_of(const cloaked_thing *thing, const frame_camera *camera)
{
    double apparent_radius =
        camera->is_flat ? 1 : thing->radius / greater(length_of(thing->center), camera->near);

    return (float)lesser(SHIFT_SHARE * apparent_radius, GREATEST_BEND);
}
