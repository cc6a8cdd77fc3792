/* The terrain's public API with its errors turned into failures of the running test. */

#include "support/terrain/terrains.h"

#include <stdlib.h>

enum {
    MOST_UPDATES_TO_SETTLE = 100000
};

static vec3 from_center(vec3 point, const double *numbers)
{
    return minus(point, (vec3){numbers[0], numbers[1], numbers[2]});
}

static double distance_to_ball(vec3 point, const double *numbers)
{
    return length_of(from_center(point, numbers)) - numbers[3];
}

static double distance_to_ring(vec3 point, const double *numbers)
{
    vec3 offset = from_center(point, numbers);
    double outward = length_of((vec3){offset.x, 0, offset.z}) - numbers[3];

    return length_of((vec3){outward, offset.y, 0}) - numbers[4];
}

static double distance_to_floor(vec3 point, const double *numbers)
{
    return point.y - numbers[0];
}

point_field ball_field(vec3 center, double radius)
{
    return (point_field){.distance = distance_to_ball, .numbers = {center.x, center.y, center.z, radius}};
}

point_field ring_field(vec3 center, double ring_radius, double tube_radius)
{
    return (point_field){.distance = distance_to_ring,
                         .numbers = {center.x, center.y, center.z, ring_radius, tube_radius}};
}

point_field floor_field(double height)
{
    return (point_field){.distance = distance_to_floor, .numbers = {height}};
}

static void fill_from_points(void *user, const scree_sample_block *block)
{
    const point_field *shape = user;
    vec3 origin = {block->origin[0], block->origin[1], block->origin[2]};
    size_t index = 0;

    for (uint32_t z = 0; z < block->size[2]; z++) {
        for (uint32_t y = 0; y < block->size[1]; y++) {
            for (uint32_t x = 0; x < block->size[0]; x++, index++) {
                vec3 point = plus(origin, scaled((vec3){x, y, z}, block->step));

                block->distances[index] = (float)shape->distance(point, shape->numbers);

                if (shape->material)
                    block->materials[index] = shape->material(point);
            }
        }
    }
}

scree_terrain_desc field_desc(const point_field *shape)
{
    union {
        const point_field *given;
        void *passed;
    } user = {shape};

    return (scree_terrain_desc){
        .field = SCREE_FIELD_FUNCTION, .function = fill_from_points, .user = user.passed};
}

scree_terrain_desc within_cube(int32_t min, int32_t max, scree_terrain_desc desc)
{
    for (int axis = 0; axis < 3; axis++) {
        desc.min[axis] = min;
        desc.max[axis] = max;
    }

    return desc;
}

scree_world *new_terrain_in(scree_context_desc context, const scree_terrain_desc *desc)
{
    scree_error error = {0};
    scree_context *own = scree_context_create(SCREE_API_VERSION, &context, &error);
    scree_world *terrain = scree_terrain_create(own, desc, &error);

    scree_context_destroy(own);
    assert_no_error(&error);
    return terrain;
}

scree_world *new_terrain(const scree_terrain_desc *desc)
{
    return new_terrain_in((scree_context_desc){.threads = 1}, desc);
}

scree_world *terrain_through_save(const scree_world *terrain, const scree_terrain_desc *desc)
{
    scree_error error = {0};
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, &error);
    saved_world save = save_of(terrain);
    scree_world *loaded = scree_terrain_load(context, save.bytes, save.size, desc, &error);

    scree_context_destroy(context);
    free(save.bytes);
    assert_no_error(&error);
    return loaded;
}

scree_world *new_whole_terrain(scree_terrain_desc desc)
{
    scree_world *terrain = new_terrain(&desc);

    settle_terrain(terrain);
    assert_true(terrain_info_of(terrain).is_whole);
    return terrain;
}

void set_viewer(scree_world *terrain, uint32_t index, scree_viewer viewer)
{
    scree_error error = {0};

    scree_terrain_set_viewer(terrain, index, &viewer, &error);
    assert_no_error(&error);
}

void remove_viewer(scree_world *terrain, uint32_t index)
{
    assert_ok(scree_terrain_set_viewer(terrain, index, NULL, NULL));
}

uint32_t settle_terrain(scree_world *terrain)
{
    for (uint32_t count = 1; count < MOST_UPDATES_TO_SETTLE; count++) {
        update_world(terrain);

        if (terrain_info_of(terrain).is_settled)
            return count;
    }

    fail_with("the terrain does not settle");
}

scree_edit ball_edit(int32_t op, vec3 center, double radius)
{
    return (scree_edit){.op = op, .shape = SCREE_SPHERE, .at = center, .radius = radius};
}

scree_edit cuboid_edit(int32_t op, vec3 from, vec3 to)
{
    return (scree_edit){.op = op, .shape = SCREE_BOX, .at = from, .to = to};
}

scree_terrain_info terrain_info_of(const scree_world *terrain)
{
    scree_terrain_info info;

    assert_ok(scree_terrain_get_info(terrain, &info, NULL));
    return info;
}

vec3 random_point_near(random_stream *random, vec3 center, double reach)
{
    center.x += random_between(random, -reach, reach);
    center.y += random_between(random, -reach, reach);
    center.z += random_between(random, -reach, reach);
    return center;
}

scree_box cube_around(vec3 center, double reach)
{
    vec3 half = {reach, reach, reach};
    return (scree_box){minus(center, half), plus(center, half)};
}

mirror mirror_of_region(scree_world *terrain, scree_box region)
{
    mirror copy = {.world = terrain,
                   .feed = scree_feed_create_collision(terrain, NULL),
                   .slots = test_allocate(0, sizeof(mirrored_chunk))};

    assert_ok(scree_feed_set_region(copy.feed, 0, &region, NULL));
    mirror_read(&copy);
    return copy;
}
