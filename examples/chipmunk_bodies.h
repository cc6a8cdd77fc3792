/* A Chipmunk2D body for any collider of a map: that of a chunk, or of a piece that came loose. */

#ifndef CHIPMUNK_BODIES_H
#define CHIPMUNK_BODIES_H

#include <chipmunk/chipmunk.h>
#include <scree/scree.h>

#define MAX_HULL_POINTS 8

/* Puts the body at `at`, gives it a shape for each hull, and returns it. */
static inline cpBody *add_body(cpSpace *space, cpBody *body, scree_vec3 at, const scree_collider *collider,
                               scree_error *error)
{
    scree_collider_data data = {0};

    scree_collider_get_data(collider, &data, error);
    cpBodySetPosition(body, cpv(at.x, at.y));
    cpSpaceAddBody(space, body);

    for (uint32_t i = 0; i < data.hull_count; i++) {
        const float *point = data.points + 3 * data.hulls[i].first_point;
        int count = (int)data.hulls[i].point_count;
        cpVect corners[MAX_HULL_POINTS];

        for (int k = 0; k < count; k++, point += 3)
            corners[k] = cpv(data.origin.x + point[0] - at.x, data.origin.y + point[1] - at.y);

        cpShapeSetFriction(cpSpaceAddShape(space, cpPolyShapeNewRaw(body, count, corners, 0)), 0.8);
    }

    return body;
}

static inline void remove_shape(cpBody *body, cpShape *shape, void *unused)
{
    (void)unused;
    cpSpaceRemoveShape(cpBodyGetSpace(body), shape);
    cpShapeFree(shape);
}

/* Frees the body, if there is one, with its shapes. */
static inline void remove_body(cpBody **body)
{
    if (!*body)
        return;

    cpBodyEachShape(*body, remove_shape, NULL);
    cpSpaceRemoveBody(cpBodyGetSpace(*body), *body);
    cpBodyFree(*body);
    *body = NULL;
}

#endif
