/* Drawing an asteroid's shape from its seed, and bounding it. Lengths are in radii. */

#include "terrain/field/asteroid.h"
#include "terrain/field/ore.h"

static vec3 random_direction(random_stream *random)
{
    for (;;) {
        vec3 v;

        v.x = random_between(random, -1, 1);
        v.y = random_between(random, -1, 1);
        v.z = random_between(random, -1, 1);

        if (dot(v, v) > 0.01 && dot(v, v) < 1)
            return unit(v);
    }
}

static void set_floats(float to[3], vec3 from)
{
    for (int axis = 0; axis < 3; axis++)
        to[axis] = (float)component(from, axis);
}

/* `length` is its longest half axis. */
static asteroid_lobe random_lobe(random_stream *random, vec3 center, double length)
{
    vec3 along = random_direction(random), across, up;
    double width = length * random_between(random, 0.68, 1);
    double height = width * random_between(random, 0.75, 1);
    asteroid_lobe lobe = {.girth = (float)width};

    plane_frame(along, &across, &up);
    set_floats(lobe.center, center);
    set_floats(lobe.axes[0], scaled(along, 1 / length));
    set_floats(lobe.axes[1], scaled(unit(across), 1 / width));
    set_floats(lobe.axes[2], scaled(unit(up), 1 / height));
    return lobe;
}

/* From one potato to two bodies that have settled against each other. */
static void draw_lobes(asteroid_field *source, random_stream *random)
{
    vec3 direction = random_direction(random);
    double apart = random_between(random, 0, 0.42);
    double smaller = random_between(random, 0.7, 1);

    source->lobes[0] = random_lobe(random, scaled(direction, apart), 1.15 - 0.8 * apart);
    source->lobes[1] = random_lobe(random, scaled(direction, -1.2 * apart), smaller * (1.1 - 0.8 * apart));
}

/* A few are large, and most are small. */
static void draw_craters(asteroid_field *source, random_stream *random)
{
    for (int i = 0; i < CRATER_COUNT; i++) {
        double angle = random_between(random, 0.8, 1.2) * (0.1 + 1.4 / (3 + i));
        crater *made = &source->craters[i];

        set_floats(made->direction, random_direction(random));
        made->narrowness = (float)(2 / (angle * angle));
        made->depth = (float)(angle * random_between(random, 0.3, 0.48));
    }
}

static scree_status create_asteroid(field *made, const scree_terrain_desc *desc, arena *scratch,
                                    scree_error *error)
{
    asteroid_field *source = (asteroid_field *)made;
    double radius = desc->radius == 0 ? 24 : desc->radius;
    random_stream *random = &source->noise.random;

    (void)scratch;
    TRY(field_check_range(radius, 2, 0x1p20, "an asteroid's `radius`", error));

    source->seed = random->state = desc->seed;
    source->radius = radius;
    source->per_radius = (float)(1 / radius);
    source->noise.simd = made->simd;

    draw_lobes(source, random);
    draw_craters(source, random);

    layer_desc lumps = {.wavelength = 1.3 * radius, .gain = 0.48, .octaves = 8, .shortest = 4};
    layer_desc ridges = {
        .wavelength = 0.9 * radius, .gain = 0.45, .octaves = 2, .shortest = 4, .is_ridged = true};

    lumps.amplitude = random_between(random, 0.14, 0.28);
    ridges.amplitude = random_between(random, 0.02, 0.09);

    source->lumps = noise_add_layer(&source->noise, &lumps);
    source->ridges = noise_add_layer(&source->noise, &ridges);
    source->ore = add_ore_layer(&source->noise);

    made->material_count = SCREE_GROUND_SOIL + 1;
    field_set_reach(made, radius * (ASTEROID_REACH + 0x1p-16));
    return SCREE_OK;
}

static void save_asteroid(const field *base, save_writer *writer)
{
    const asteroid_field *source = (const asteroid_field *)base;

    field_save_preset(writer, source->seed, source->radius);
}

static interval lobe_bounds(const asteroid_lobe *lobe, const interval points[3], double per_radius)
{
    interval parts[3] = {{0, 0}, {0, 0}, {0, 0}};

    for (int axis = 0; axis < 3; axis++) {
        interval from_center = interval_linear(points[axis], per_radius, -lobe->center[axis]);

        for (int part = 0; part < 3; part++)
            parts[part] = interval_sum(parts[part], interval_linear(from_center, lobe->axes[part][axis], 0));
    }

    return interval_linear(interval_length(parts), lobe->girth, -lobe->girth);
}

static contents classify_asteroid(const field *base, const cell_box *box)
{
    const asteroid_field *source = (const asteroid_field *)base;
    const double rounding = 0x1p-14;

    interval points[3] = {interval_along(box, 0), interval_along(box, 1), interval_along(box, 2)};
    interval first = lobe_bounds(&source->lobes[0], points, source->per_radius);
    interval second = lobe_bounds(&source->lobes[1], points, source->per_radius);
    interval body = {lesser(first.low, second.low) - LOBE_BLEND / 4, lesser(first.high, second.high)};

    body = interval_sum(body, noise_bounds(&source->noise, &source->lumps, points, false));
    body = interval_sum(body, noise_bounds(&source->noise, &source->ridges, points, false));
    body = interval_sum(body, (interval){-HIGHEST_RIM, DEEPEST_CRATER});
    body = interval_max(body, interval_linear(interval_length(points), source->per_radius, -ASTEROID_REACH));

    return contents_of(interval_sum(body, (interval){0, REACH_BLEND / 4}), rounding);
}

static scree_status fill_with_asteroid(const field *source, sample_block *block, arena *scratch)
{
    return CHOOSE_KERNEL(fill_asteroid, source->simd)((const asteroid_field *)source, block, scratch);
}

const field_kind asteroid_kind = {.size = sizeof(asteroid_field),
                                  .is_costly = true,
                                  .create = create_asteroid,
                                  .load = field_load_preset,
                                  .save = save_asteroid,
                                  .classify = classify_asteroid,
                                  .fill = fill_with_asteroid};
