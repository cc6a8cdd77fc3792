/* Sampling hills and planets. landscape.h has the formula. */

#include "terrain/field/landscape.h"
#include "terrain/field/ore.h"

typedef struct land {
    float_lanes elevation; /* at scale 1 */
    float_lanes roughness; /* the share of the bulges that shows */
    float_lanes near_cliff;
} land;

/* What lies on the rock. */
typedef struct land_cover {
    int_lanes top, subsoil;
} land_cover;

static ALWAYS_INLINE land shape_land(const float_lanes layers[LAND_LAYER_COUNT])
{
    float_lanes mountain = floats_smooth_step(floats_scale(layers[LAND_REGION], MOUNTAIN_ONSET));
    float_lanes peak = floats_clamp(floats_linear(layers[LAND_PEAKS], -1, 1), 0, 1);
    float_lanes peak_rise = floats_subtract(floats_scale(peak, PEAK_RISE), layers[LAND_CRAGS]);
    float_lanes upland = floats_multiply(mountain, peak);

    float_lanes has_cliffs = floats_smooth_step(floats_linear(layers[LAND_HILLS], CLIFF_FADE, CLIFF_SHARE));
    float_lanes cliff =
        floats_linear(floats_smooth_step(floats_linear(layers[LAND_SCARP], CLIFF_ONSET, 0.5F)), CLIFF_RISE,
                      -CLIFF_RISE / 2);
    float_lanes near_cliff =
        floats_smooth_step(floats_linear(floats_abs(layers[LAND_SCARP]), -BULGE_REACH, 1));
    land shape;

    shape.elevation = floats_add(floats_scale(layers[LAND_REGION], REGION_RISE), layers[LAND_HILLS]);
    shape.elevation = floats_add_product(shape.elevation, upland, peak_rise);
    shape.elevation = floats_add_product(shape.elevation, has_cliffs, cliff);
    shape.near_cliff = floats_multiply(near_cliff, has_cliffs);
    shape.roughness = floats_max(shape.near_cliff, floats_linear(upland, MOUNTAIN_BULGE, LEAST_BULGE));
    return shape;
}

/* `coldness` is an elevation. */
static ALWAYS_INLINE land_cover choose_cover(float_lanes elevation, float_lanes coldness, float_lanes slope)
{
    int_lanes rock = ints_all(SCREE_GROUND_ROCK);
    lane_mask is_soft = mask_and(floats_below(slope, STEEPEST_GRASS), floats_below(coldness, GRASS_LINE));
    lane_mask is_snowy =
        mask_and(floats_below(slope, STEEPEST_SNOW), floats_less(floats_all(SNOW_LINE), coldness));
    lane_mask is_low = floats_below(elevation, SAND_LINE);
    int_lanes top = ints_select(is_low, ints_all(SCREE_GROUND_SAND), ints_all(SCREE_GROUND_GRASS));
    int_lanes subsoil = ints_select(is_low, ints_all(SCREE_GROUND_SAND), ints_all(SCREE_GROUND_SOIL));

    return (land_cover){ints_select(is_snowy, ints_all(SCREE_GROUND_SNOW), ints_select(is_soft, top, rock)),
                        ints_select(is_soft, subsoil, rock)};
}

/* For each row: how far down the roof over tunnels reaches, and the cover. */
typedef struct land_rows {
    float_lanes roofs[STACK_ROWS];
    land_cover covers[STACK_ROWS];
} land_rows;

static float_lanes cliff_slope(const land *shape)
{
    return floats_scale(shape->near_cliff, CLIFF_SLOPE);
}

static float_lanes roof_of(const land *shape)
{
    return floats_linear(shape->near_cliff, -3 * TUNNEL_ROOF, TUNNEL_ROOF);
}

static land flat_land_at(const landscape_field *source, const sample_stack *stack, float_lanes x_move,
                         float_lanes z_move)
{
    float_lanes layers[LAND_LAYER_COUNT];

    for (int i = 0; i < LAND_LAYER_COUNT; i++)
        layers[i] = KERNEL(flat_noise)(stack, &source->land[i], x_move, z_move);

    return shape_land(layers);
}

/* `surface` comes with the heights. */
static void raise_hills(const landscape_field *source, const sample_stack *stack, const float_lanes *bulges,
                        float_lanes *surface, land_rows *rows)
{
    float_lanes still = floats_all(0);
    float_lanes x_move = KERNEL(flat_noise)(stack, &source->warps[0], still, still);
    float_lanes z_move = KERNEL(flat_noise)(stack, &source->warps[1], still, still);
    land shape = flat_land_at(source, stack, x_move, z_move);

    float_lanes x_rise = floats_subtract(
        flat_land_at(source, stack, floats_offset(x_move, SLOPE_STRIDE), z_move).elevation, shape.elevation);
    float_lanes z_rise = floats_subtract(
        flat_land_at(source, stack, x_move, floats_offset(z_move, SLOPE_STRIDE)).elevation, shape.elevation);
    float_lanes slope = floats_scale(
        floats_root(floats_add_product(floats_multiply(x_rise, x_rise), z_rise, z_rise)), 1 / SLOPE_STRIDE);

    /* The warp is as good as any noise to make the lines of grass and snow wander. */
    land_cover cover = choose_cover(shape.elevation, floats_add(shape.elevation, x_move),
                                    floats_max(slope, cliff_slope(&shape)));
    float_lanes roof = roof_of(&shape);

    for (uint32_t row = 0; row < stack->row_count; row++) {
        surface[row] =
            floats_add_product(floats_subtract(surface[row], shape.elevation), bulges[row], shape.roughness);
        rows->roofs[row] = roof;
        rows->covers[row] = cover;
    }
}

static void raise_planet(const landscape_field *source, const sample_stack *stack, const float_lanes *bulges,
                         float_lanes *surface, land_rows *rows)
{
    float_lanes layers[LAND_LAYER_COUNT][STACK_ROWS];

    for (int i = 0; i < LAND_LAYER_COUNT; i++)
        KERNEL(grid_noise)(stack, &source->land[i], all_rows(stack), layers[i]);

    for (uint32_t row = 0; row < stack->row_count; row++) {
        float_lanes here[LAND_LAYER_COUNT];

        for (int i = 0; i < LAND_LAYER_COUNT; i++)
            here[i] = layers[i][row];

        land shape = shape_land(here);

        /* Snow comes down to the plains near the poles. Cliffs stand in for a slope, which would cost three
         * more samples. */
        float polar = fabsf((float)stack->y[row] * source->per_radius) - POLAR_CIRCLE;
        float_lanes coldness =
            floats_add(shape.elevation,
                       floats_max(floats_linear(here[LAND_SCARP], SNOW_LINE, polar * POLAR_CHILL * SNOW_LINE),
                                  floats_all(0)));

        surface[row] = floats_subtract(surface[row], floats_scale(shape.elevation, source->rise_scale));
        surface[row] = floats_add_product(surface[row], bulges[row], shape.roughness);
        rows->roofs[row] = roof_of(&shape);
        rows->covers[row] = choose_cover(shape.elevation, coldness, cliff_slope(&shape));
    }
}

static void lay_cover(const sample_stack *stack, const float_lanes *surface, const land_rows *rows,
                      int_lanes *materials)
{
    float top = -COVER_STEPS * stack->step;

    for (uint32_t row = 0; row < stack->row_count; row++) {
        int_lanes beneath = ints_select(floats_below(surface[row], top - SOIL_DEPTH), materials[row],
                                        rows->covers[row].subsoil);

        materials[row] = ints_select(floats_below(surface[row], top), beneath, rows->covers[row].top);
    }
}

/* A tunnel's distance is at most its radius, and with depth it falls twice as fast as the surface's. So it
   shows only in a band of rows. */
static void dig_tunnels(const landscape_field *source, const sample_stack *stack, const land_rows *rows,
                        float_lanes *distances)
{
    float radius = TUNNEL_RADIUS * source->cave_scale, depth = TUNNEL_DEPTH * source->cave_scale;
    float blend = TUNNEL_BLEND * source->cave_scale;
    float highest = radius + blend, deepest = -2 * depth - highest;
    row_range range = KERNEL(rows_between)(stack, distances, deepest, highest);
    float_lanes first[STACK_ROWS], second[STACK_ROWS];

    KERNEL(grid_noise)(stack, &source->tunnels[0], range, first);
    KERNEL(grid_noise)(stack, &source->tunnels[1], range, second);

    for (uint32_t row = range.first; row < range.end; row++) {
        float_lanes surface = distances[row], none = floats_all(0);
        float_lanes from_middle = floats_root(
            floats_add_product(floats_multiply(first[row], first[row]), second[row], second[row]));
        float_lanes too_deep = floats_max(floats_linear(surface, -2, -2 * depth), none);
        float_lanes too_high = floats_max(
            floats_add(surface, floats_linear(rows->roofs[row], source->cave_scale, radius)), none);
        float_lanes tunnel =
            floats_subtract(floats_all(radius), floats_add(from_middle, floats_add(too_deep, too_high)));

        float_lanes dug = floats_add(floats_max(surface, tunnel), floats_fillet(surface, tunnel, blend));

        distances[row] = floats_select(floats_between(surface, deepest, highest), dug, surface);
    }
}

static void generate_landscape(const void *recipe, const sample_stack *stack, stack_samples *samples)
{
    const landscape_field *source = recipe;
    float_lanes *surface = samples->distances;
    float_lanes bulges[STACK_ROWS];
    land_rows rows;

    KERNEL(heights_above)(stack, source->radius, source->is_round, surface);
    KERNEL(grid_noise)(stack, &source->bulges, all_rows(stack), bulges);

    if (source->is_round)
        raise_planet(source, stack, bulges, surface, &rows);
    else
        raise_hills(source, stack, bulges, surface, &rows);

    lay_bedrock(stack, &source->ore, surface, SOIL_DEPTH + COVER_STEPS * stack->step, samples->materials);
    lay_cover(stack, surface, &rows, samples->materials);
    dig_tunnels(source, stack, &rows, surface);

    for (uint32_t row = 0; row < stack->row_count; row++)
        surface[row] = floats_scale(surface[row], DISTANCE_PER_HEIGHT);
}

scree_status KERNEL(fill_landscape)(const landscape_field *source, sample_block *block, arena *scratch)
{
    stack_generator generator = {generate_landscape, source, &source->noise, true};

    return KERNEL(fill_by_stacks)(&generator, block, scratch);
}
