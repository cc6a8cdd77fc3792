/* Maps under every operation and shape, with pieces that come loose. */

#include "golden/scenes.h"

enum {
    UPDATE_COUNT = 12,
    EDITS_PER_UPDATE = 12,
    CORNER_COUNT = 7,
};

static void queue_random_edit(scree_world *map, random_stream *random, double size, scree_error *error)
{
    static const int32_t ops[] = {SCREE_SUBTRACT, SCREE_SUBTRACT, SCREE_ADD, SCREE_XOR, SCREE_PAINT};
    static const int32_t shapes[] = {SCREE_CIRCLE, SCREE_RECT, SCREE_CAPSULE, SCREE_POLYGON};
    scree_vec2 corners[CORNER_COUNT];
    scree_edit edit = {.points = corners, .point_count = CORNER_COUNT};

    edit.op = ops[random_below(random, COUNT_OF(ops))];
    edit.shape = shapes[random_below(random, COUNT_OF(shapes))];
    edit.material = random_below(random, 4);
    edit.radius = size * random_between(random, 0.02, 0.1);
    edit.at = random_point(random, size);
    edit.detach = edit.op == SCREE_SUBTRACT;

    for (int i = 0; i < CORNER_COUNT; i++) {
        scree_vec3 step = random_point(random, size / 4);

        corners[i] = (scree_vec2){edit.at.x + step.x, edit.at.y + step.y};
    }

    edit.to = (scree_vec3){corners[0].x, corners[0].y, 0};
    scree_world_edit(map, &edit, error);
}

static void print_map(scree_context *context, const char *name, double size, scree_error *error)
{
    scree_world *map = scree_map_create(context, NULL, error);
    scree_feed *feed = scree_feed_create(map, error);
    scree_box middle = {{-size / 2, -size / 2, 0}, {size / 2, size / 2, 0}};
    scree_scatter_desc land = {.min = {-size, -size},
                               .max = {size, size},
                               .rectangles = 60,
                               .circles = 60,
                               .min_size = size / 50,
                               .max_size = size / 4};
    random_stream random = {(uint64_t)size};
    digest sum = {.error = error};

    scree_world_set_anchor(map, 0, &middle, error);
    scree_map_scatter(map, &land, error);

    for (int update = 0; update < UPDATE_COUNT; update++) {
        for (int i = 0; i < EDITS_PER_UPDATE; i++)
            queue_random_edit(map, &random, size, error);

        digest_update(&sum, map, feed);
    }

    digest_colliders(&sum, map, &middle);
    digest_save(&sum, map);
    print_digest(&sum, "map", name);
    scree_world_destroy(map);
}

void print_maps(scree_context *context, scree_error *error)
{
    print_map(context, "a few grid steps to an edge", 1, error);
    print_map(context, "ordinary", 500, error);
    print_map(context, "near the limit", 700000, error);
}
