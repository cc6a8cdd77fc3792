/* Levels of sheared brushes of every built-in shape, which are then moved and blasted. */

#include "golden/scenes.h"

enum {
    BRUSH_COUNT = 30,
    BLAST_COUNT = 12,
};

static scree_vec3 point_near(scree_vec3 center, random_stream *random)
{
    scree_vec3 step = random_point(random, 6);

    return (scree_vec3){center.x + step.x, center.y + step.y, center.z + step.z};
}

static void place_brush(scree_brush_desc *brush, scree_vec3 center, random_stream *random)
{
    scree_vec3 at = point_near(center, random);

    for (int i = 0; i < 12; i++)
        brush->transform[i] = (i % 5 == 0) + random_between(random, -0.3, 0.3);

    brush->transform[3] = at.x;
    brush->transform[7] = at.y;
    brush->transform[11] = at.z;
}

static void add_brushes(scree_world *level, scree_vec3 center, random_stream *random, scree_error *error)
{
    static const uint32_t volumes[] = {SCREE_VOLUME_SOLID, SCREE_VOLUME_SOLID, SCREE_VOLUME_AIR,
                                       SCREE_VOLUME_WATER};
    static const int32_t shapes[] = {SCREE_BRUSH_BOX, SCREE_BRUSH_WEDGE, SCREE_BRUSH_CYLINDER,
                                     SCREE_BRUSH_CONE, SCREE_BRUSH_SPHERE};

    for (uint32_t i = 0; i < BRUSH_COUNT; i++) {
        scree_brush_desc brush = {.shape = shapes[i % COUNT_OF(shapes)],
                                  .box = {{-3, -2, -3}, {3, 2, 3}},
                                  .segments = 7,
                                  .volume = volumes[i % COUNT_OF(volumes)],
                                  .material = i % 3};

        place_brush(&brush, center, random);
        scree_brush_add(level, &brush, error);
    }
}

static void print_level(scree_context *context, const char *name, scree_vec3 center, scree_error *error)
{
    scree_world *level = scree_level_create(context, NULL, error);
    scree_feed *feed = scree_feed_create(level, error);
    scree_box middle = {{center.x - 2, center.y - 2, center.z - 2},
                        {center.x + 2, center.y + 2, center.z + 2}};
    scree_brush_desc moved = {0};
    random_stream random = {(uint64_t)center.x};
    digest sum = {.error = error};

    scree_world_set_anchor(level, 0, &middle, error);
    add_brushes(level, center, &random, error);
    digest_update(&sum, level, feed);

    scree_brush_get_desc(level, 1, &moved, error);
    place_brush(&moved, center, &random);
    scree_brush_change(level, 1, &moved, error);

    for (int i = 0; i < BLAST_COUNT; i++) {
        scree_edit blast = {.op = SCREE_SUBTRACT, .radius = 2.5, .segments = 8, .detach = true};

        blast.shape = i % 3 == 0 ? SCREE_CAPSULE : SCREE_SPHERE;
        blast.at = point_near(center, &random);
        blast.to = point_near(center, &random);
        scree_world_edit(level, &blast, error);
        digest_update(&sum, level, feed);
    }

    digest_colliders(&sum, level, &middle);
    digest_save(&sum, level);
    print_digest(&sum, "level", name);
    scree_world_destroy(level);
}

void print_levels(scree_context *context, scree_error *error)
{
    print_level(context, "at the origin", (scree_vec3){0, 0, 0}, error);
    print_level(context, "far away", (scree_vec3){15e6, -3e5, 7.25}, error);
}
