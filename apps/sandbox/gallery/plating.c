/* One function says what the plate is like at a point, and every map is read from that: the normals from the
   slopes of its height, and the occlusion from how far it lies below its surroundings. */

#include "sandbox/gallery/plating.h"

#include "core/context.h"
#include "core/error.h"
#include "render/material/tiling_noise.h"

#define OCCLUSION_REACH 5 /* texels */
#define OCCLUSION_DEPTH 0.012F

enum {
    SIDE = 256
};

typedef struct plate_point {
    float height; /* in the plate's sides */
    float paint, glow, grime;
} plate_point;

typedef struct plate_maps {
    plate_point points[SIDE][SIDE];
    uint8_t color[SIDE][SIDE][4], finish[SIDE][SIDE][4], normal[SIDE][SIDE][4];
    uint8_t occlusion[SIDE][SIDE][4], glow[SIDE][SIDE][4];
} plate_maps;

/* 1 between the two, with soft sides. */
static float band(float from, float to, float softness, float value)
{
    return smooth_ramp(from - softness, from, value) * smooth_ramp(to + softness, to, value);
}

/* A riveted frame around a painted panel, with vents and a round port whose rim glows. */
static plate_point plate_at(tile_point at)
{
    float x = fabsf(at.x - 0.5F), y = fabsf(at.y - 0.5F), radius = hypotf(x, y);
    float outward = fmaxf(fmaxf(x, y), 0.62F * (x + y));
    float frame = smooth_ramp(0.375F, 0.405F, outward) * smooth_ramp(0.503F, 0.485F, fmaxf(x, y));
    float to_rivet = hypotf(fmaxf(x, y) - 0.445F, fmodf(fminf(x, y) + 0.074F, 0.148F) - 0.074F);
    float vent = band(0.27F, 0.33F, 0.01F, y) * smooth_ramp(0.17F, 0.16F, x) *
                 band(0.018F, 0.037F, 0.008F, fmodf(x, 0.055F));
    float port = smooth_ramp(0.225F, 0.2F, radius), groove = band(0.135F, 0.155F, 0.012F, radius);
    float wear = tiling_octaves(at, (noise_grid){7, 7, 1}, 4, 0.6F);

    return (plate_point){.height = 0.022F * frame + 0.012F * smooth_ramp(0.024F, 0.004F, to_rivet) -
                                   0.014F * vent + 0.018F * port - 0.016F * groove +
                                   0.025F * smooth_ramp(0.13F, 0, radius) + 0.0008F * wear,
                         .paint = smooth_ramp(0.385F, 0.375F, outward) * (1 - port) * (1 - vent) *
                                  smooth_ramp(0.44F, 0.38F, wear),
                         .glow = fmaxf(band(0.14F, 0.15F, 0.006F, radius), 0.5F * smooth_ramp(0.8F, 1, vent)),
                         .grime = 0.5F + 0.5F * tiling_octaves(at, (noise_grid){4, 4, 2}, 4, 0.55F)};
}

static float height_at(const plate_maps *maps, int x, int y)
{
    return maps->points[(y + SIDE) % SIDE][(x + SIDE) % SIDE].height;
}

static float openness_at(const plate_maps *maps, int x, int y)
{
    float rise = 0;

    for (int down = -1; down <= 1; down++)
        for (int right = -1; right <= 1; right++)
            rise += fmaxf(0, height_at(maps, x + right * OCCLUSION_REACH, y + down * OCCLUSION_REACH) -
                                 height_at(maps, x, y));

    return 1 - rise / (8 * OCCLUSION_DEPTH);
}

static void put_texel(uint8_t texel[4], vec3 value)
{
    for (int i = 0; i < 3; i++)
        texel[i] = (uint8_t)lround(255 * greater(0, lesser(component(value, i), 1)));

    texel[3] = 255;
}

static void paint_texel(plate_maps *maps, int x, int y)
{
    static const vec3 steel = {0.7, 0.72, 0.76}, orange = {0.9, 0.42, 0.1}, cyan = {0.25, 0.85, 1};
    plate_point point = maps->points[y][x];
    vec3 normal = unit((vec3){height_at(maps, x - 1, y) - height_at(maps, x + 1, y),
                              height_at(maps, x, y + 1) - height_at(maps, x, y - 1), 2.0 / SIDE});
    double open = openness_at(maps, x, y);

    put_texel(maps->color[y][x], scaled(mix(steel, orange, point.paint), 1.05 - 0.25 * point.grime));
    put_texel(maps->finish[y][x], (vec3){0, 0.3 + 0.35 * point.grime, 0.85 * (1 - point.paint)});
    put_texel(maps->normal[y][x], mix(normal, (vec3){1, 1, 1}, 0.5));
    put_texel(maps->occlusion[y][x], (vec3){open, open, open});
    put_texel(maps->glow[y][x], scaled(cyan, point.glow));
}

static material_map map_of(const void *texels)
{
    return (material_map){.pixels = texels, .width = SIDE, .height = SIDE};
}

material_set *make_plating(const stage *shared, scree_error *error)
{
    plate_maps *maps = HEAP_NEW(shared->context->memory, plate_maps);

    if (!maps) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            maps->points[y][x] = plate_at((tile_point){((float)x + 0.5F) / SIDE, ((float)y + 0.5F) / SIDE});

    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            paint_texel(maps, x, y);

    material_map color = map_of(maps->color), finish = map_of(maps->finish), normal = map_of(maps->normal);
    material_map occlusion = map_of(maps->occlusion), glow = map_of(maps->glow);
    material_desc plating = {.metallic = 1,
                             .glow = 5,
                             .color_map = &color,
                             .finish_map = &finish,
                             .normal_map = &normal,
                             .occlusion_map = &occlusion,
                             .glow_map = &glow};
    material_set *made = material_set_create(shared->painter, &plating, 1, error);

    heap_free(maps);
    return made;
}
