/* Loading, digging and flying. */

#include "terrain/runs.h"

#include "core/random.h"
#include "core/vector.h"
#include "harness.h"

enum {
    TERRAINS_IN_A_CROWD = 200,
    DIG_RADIUS = 4,
    FLIGHT_STEPS = 512,
    CELLS_IN_A_STEP = 8,
};

typedef struct fed_terrain {
    scree_world *world;
    scree_feed *feed;
} fed_terrain;

scree_terrain_desc endless_field(void)
{
    static const scree_noise_desc noise = {
        .octaves = 4, .wavelength = 64, .gain = 0.5, .ground = 160, .relief = 64, .depth_limit = 0.25};

    return (scree_terrain_desc){.field = SCREE_FIELD_NOISE, .noise = &noise};
}

scree_terrain_desc bounded_field(void)
{
    scree_terrain_desc desc = endless_field();

    desc.max[0] = desc.max[1] = desc.max[2] = FIELD_CELLS;
    return desc;
}

static scree_terrain_info info_of(const scree_world *terrain)
{
    scree_error error = {0};
    scree_terrain_info info;

    scree_terrain_get_info(terrain, &info, &error);
    bench_check(&error);
    return info;
}

static uint64_t triangles_of(const scree_world *terrain)
{
    scree_error error = {0};
    scree_world_info info;

    scree_world_get_info(terrain, &info, &error);
    bench_check(&error);
    return info.triangle_count;
}

static uint64_t bytes_of(const scree_context *context)
{
    scree_error error = {0};
    scree_context_info info;

    scree_context_get_info(context, &info, &error);
    bench_check(&error);
    return info.bytes;
}

/* Gives the number of changes. */
static uint32_t update_and_read(fed_terrain terrain)
{
    scree_error error = {0};
    uint32_t count = 0;

    scree_world_update(terrain.world, &error);
    bench_check(&error);

    for (scree_change change; scree_feed_next(terrain.feed, &change);)
        count++;

    return count;
}

static fed_terrain load_terrain(const terrain_load *load)
{
    scree_error error = {0};
    fed_terrain terrain = {.world = scree_terrain_create(load->context, &load->desc, &error)};

    terrain.feed = scree_feed_create(terrain.world, &error);

    if (load->viewer.radius > 0)
        scree_terrain_set_viewer(terrain.world, 0, &load->viewer, &error);

    bench_check(&error);

    if (update_and_read(terrain) == 0)
        bench_fail("a terrain has no chunks");

    return terrain;
}

double time_terrain_load(void *load)
{
    terrain_load *work = load;
    double start = bench_now();
    fed_terrain terrain = load_terrain(work);
    double time = bench_now() - start;

    if (!info_of(terrain.world).is_settled)
        bench_fail("an update without a budget left chunks to mesh");

    work->triangle_count = triangles_of(terrain.world);
    scree_world_destroy(terrain.world);
    return time;
}

double bytes_per_terrain(const terrain_load *load)
{
    scree_world *crowd[TERRAINS_IN_A_CROWD];
    terrain_load each = *load;
    uint64_t before = bytes_of(load->context);

    for (int i = 0; i < TERRAINS_IN_A_CROWD; i++, each.desc.seed++)
        crowd[i] = load_terrain(&each).world;

    double bytes = (double)bytes_of(load->context) - (double)before;

    for (int i = 0; i < TERRAINS_IN_A_CROWD; i++)
        scree_world_destroy(crowd[i]);

    return bytes / TERRAINS_IN_A_CROWD;
}

/* Where a ray from a random point in the air first lands, in the open or in a cave. */
static vec3 point_on_surface(const scree_world *terrain, random_stream *random)
{
    for (;;) {
        scree_error error = {0};
        scree_ray ray = {.direction = {0, -1, 0}};
        scree_hit hit;

        ray.from.x = random_between(random, DIG_RADIUS, FIELD_CELLS - DIG_RADIUS);
        ray.from.y = random_between(random, DIG_RADIUS, FIELD_CELLS - DIG_RADIUS);
        ray.from.z = random_between(random, DIG_RADIUS, FIELD_CELLS - DIG_RADIUS);
        scree_world_query_ray(terrain, &ray, &hit, &error);
        bench_check(&error);

        if (hit.is_found && hit.distance > 0)
            return hit.point;
    }
}

void time_digs(double *times, uint32_t count)
{
    terrain_load load = {.context = bench_context(1), .desc = bounded_field()};
    fed_terrain terrain = load_terrain(&load);
    random_stream random = {1};

    for (uint32_t i = 0; i < count; i++) {
        scree_edit dig = {
            .op = SCREE_SUBTRACT, .at = point_on_surface(terrain.world, &random), .radius = DIG_RADIUS};
        scree_error error = {0};
        double start = bench_now();

        scree_world_edit(terrain.world, &dig, &error);
        uint32_t change_count = update_and_read(terrain);

        times[i] = bench_now() - start;
        bench_check(&error);

        if (change_count == 0)
            bench_fail("a dig changed no chunk");
    }

    scree_world_destroy(terrain.world);
    scree_context_destroy(load.context);
}

static double bytes_per_cell_of(const scree_world *terrain)
{
    return (double)info_of(terrain).sample_bytes / (FIELD_CELLS * FIELD_CELLS * FIELD_CELLS);
}

bytes_per_cell measure_sample_bytes(void)
{
    terrain_load load = {.context = bench_context(1), .desc = bounded_field()};
    fed_terrain terrain = load_terrain(&load);
    bytes_per_cell bytes = {.loaded = bytes_per_cell_of(terrain.world)};
    uint64_t triangle_count = triangles_of(terrain.world);
    scree_error error = {0};

    /* Turning all of it inside out twice stores every sample, with the value that it had. */
    scree_edit flip = {.op = SCREE_XOR, .shape = SCREE_BOX, .at = {-1e3, -1e3, -1e3}, .to = {1e3, 1e3, 1e3}};

    scree_world_edit(terrain.world, &flip, &error);
    scree_world_edit(terrain.world, &flip, &error);
    update_and_read(terrain);
    bench_check_agreement("the number of triangles after two flips", (double)triangles_of(terrain.world),
                          (double)triangle_count, 0);
    bytes.both = bytes_per_cell_of(terrain.world);

    scree_terrain_set_viewer(terrain.world, 0, &(scree_viewer){.at = {1e6, 0, 0}, .radius = 1}, &error);
    update_and_read(terrain);
    bytes.stored = bytes_per_cell_of(terrain.world);

    bench_check(&error);
    scree_world_destroy(terrain.world);
    scree_context_destroy(load.context);
    return bytes;
}

double chunks_per_second_in_flight(const terrain_load *load)
{
    fed_terrain terrain = load_terrain(load);
    scree_viewer viewer = load->viewer;
    scree_error error = {0};
    uint64_t before = info_of(terrain.world).meshed_count;
    double start = bench_now();

    for (int i = 0; i < FLIGHT_STEPS; i++) {
        viewer.at = plus(viewer.at, scaled((vec3){0.8, 0, 0.6}, CELLS_IN_A_STEP));
        scree_terrain_set_viewer(terrain.world, 0, &viewer, &error);
        update_and_read(terrain);
    }

    double seconds = (bench_now() - start) / 1000;
    double count = (double)(info_of(terrain.world).meshed_count - before);

    bench_check(&error);
    scree_world_destroy(terrain.world);
    return count / seconds;
}
