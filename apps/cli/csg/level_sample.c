/* Rooms are dug out of a block of stone, or out of a solid void, and then furnished. */

#include "cli/csg/level_sample.h"

#include "core/random.h"
#include "core/vector.h"

enum {
    STONE,
    PAVING,
    BRICK,
    MARBLE,
    SLATE,
    WATER
};

enum {
    ROUND_SEGMENTS = 24,
    STEP_COUNT = 20,
    BLAST_COUNT = 5,
};

#define MATTE(label, red, green, blue)                                  \
    &(scree_model_material)                                             \
    {                                                                   \
        .name = (label), .color = {red, green, blue, 1}, .roughness = 1 \
    }

const scree_model_material *const level_sample_materials[LEVEL_SAMPLE_MATERIALS] = {
    [STONE] = MATTE("stone", 0.52F, 0.45F, 0.34F),
    [PAVING] = MATTE("paving", 0.24F, 0.25F, 0.22F),
    [BRICK] = MATTE("brick", 0.42F, 0.13F, 0.07F),
    [MARBLE] = MATTE("marble", 0.8F, 0.78F, 0.72F),
    [SLATE] = MATTE("slate", 0.08F, 0.12F, 0.18F),
    [WATER] = &(scree_model_material){.name = "water",
                                      .color = {0.05F, 0.3F, 0.55F, 0.6F},
                                      .roughness = 0.1F,
                                      .alpha_mode = SCREE_ALPHA_BLEND,
                                      .double_sided = true},
};

typedef struct builder {
    scree_world *level;
    double scale;
    scree_error *error;
} builder;

/* The axis along which a round shape lies. */
typedef enum axis {
    ALONG_X,
    ALONG_Y,
    ALONG_Z
} axis;

static double scale_of(const scree_scene_read_desc *desc)
{
    return desc->scale > 0 ? desc->scale : 1;
}

/* Round shapes stand along Y, so those that lie are made with two axes swapped, and swapped back. */
static void place(const builder *build, scree_brush_desc brush, axis along)
{
    int from[3] = {0, 1, 2};
    scree_box box = brush.box;

    from[along] = ALONG_Y;
    from[ALONG_Y] = (int)along;
    brush.box.min =
        (vec3){component(box.min, from[0]), component(box.min, from[1]), component(box.min, from[2])};
    brush.box.max =
        (vec3){component(box.max, from[0]), component(box.max, from[1]), component(box.max, from[2])};
    brush.segments = brush.shape == SCREE_BRUSH_SPHERE ? ROUND_SEGMENTS / 2 : ROUND_SEGMENTS;
    brush.lock_uvs = true;

    for (int row = 0; row < 3; row++)
        brush.transform[4 * row + from[row]] = build->scale;

    scree_brush_add(build->level, &brush, build->error);
}

static void fill(const builder *build, int32_t shape, scree_box box, uint32_t material)
{
    place(build, (scree_brush_desc){shape, box, .volume = SCREE_VOLUME_SOLID, .material = material}, ALONG_Y);
}

static void dig_room(const builder *build, scree_box box, uint32_t walls)
{
    const scree_face_style wall = {.material = walls}, floor = {.material = PAVING};
    const scree_face_style styles[] = {wall, wall, floor, wall, wall, wall};

    place(build, (scree_brush_desc){.box = box, .material = walls, .styles = styles, .style_count = 6},
          ALONG_Y);
}

/* A passage whose roof is half of a cylinder, which rises by `rise` above the box. */
static void dig_arch(const builder *build, scree_box box, double rise, axis along)
{
    scree_box vault = box;

    vault.min.y = box.max.y - rise;
    vault.max.y = box.max.y + rise;
    place(build, (scree_brush_desc){SCREE_BRUSH_CYLINDER, vault, .material = BRICK}, along);
    dig_room(build, box, BRICK);
}

static scree_box upright(double x, double z, double radius, double bottom, double top)
{
    return (scree_box){{x - radius, bottom, z - radius}, {x + radius, top, z + radius}};
}

static void dig_rooms(const builder *build)
{
    dig_room(build, (scree_box){{-15, 0, -9}, {3, 6, 9}}, STONE);
    dig_arch(build, (scree_box){{4, 0, -9}, {15, 3.5, 9}}, 2, ALONG_Z);

    for (int i = -1; i <= 1; i++) {
        double z = 1 + 5 * i, x = -6 + 6 * i;

        dig_arch(build, (scree_box){{3, 0, z - 1.5}, {5, 2, z + 1.5}}, 1.5, ALONG_X);
        dig_arch(build, (scree_box){{x - 1.5, 0, 9}, {x + 1.5, 2.5, 10}}, 1.5, ALONG_Z);
    }

    for (int i = 0; i < 3; i++)
        dig_arch(build, (scree_box){{6 + 3 * i, 1.5, 9}, {7 + 3 * i, 3, 10}}, 0.5, ALONG_Z);
}

/* They climb the yard's far wall to the roof of the hall. */
static void build_stairs(const builder *build)
{
    for (int step = 0; step < STEP_COUNT; step++)
        fill(build, SCREE_BRUSH_BOX,
             (scree_box){{-9 + 0.5 * step, 0.3 * step, -9}, {3, 0.3 * (step + 1), -6.5}}, MARBLE);
}

static void build_pool(const builder *build, bool is_frozen)
{
    const double x = -6, z = 1.5;

    fill(build, SCREE_BRUSH_CYLINDER, upright(x, z, 4, 0, 0.5), MARBLE);
    place(build, (scree_brush_desc){SCREE_BRUSH_CYLINDER, upright(x, z, 3.5, -1.5, 0.5), .material = SLATE},
          ALONG_Y);
    fill(build, SCREE_BRUSH_CONE, upright(x, z, 1.2, -1.5, 2.5), MARBLE);
    fill(build, SCREE_BRUSH_SPHERE, upright(x, z, 0.6, 1.8, 3), MARBLE);

    /* The water reaches into the rim, and floods only what is air. */
    place(build,
          (scree_brush_desc){
              SCREE_BRUSH_CYLINDER, upright(x, z, 3.75, -1.75, 0.25), .action = SCREE_BRUSH_CONVERT,
              .volume = is_frozen ? SCREE_VOLUME_SOLID : SCREE_VOLUME_WATER, .material = WATER},
          ALONG_Y);
}

static void build_hall(const builder *build)
{
    for (int i = -1; i <= 1; i++) {
        fill(build, SCREE_BRUSH_CYLINDER, upright(9.5, 4.5 * i, 0.4, 0, 5.75), MARBLE);
        fill(build, SCREE_BRUSH_BOX, upright(9.5, 4.5 * i, 0.6, 0, 0.4), MARBLE);
    }

    fill(build, SCREE_BRUSH_BOX, (scree_box){{13, 0, -9}, {15, 0.75, -6}}, STONE);
    fill(build, SCREE_BRUSH_WEDGE, (scree_box){{10, 0, -9}, {13, 0.75, -6}}, STONE);
}

static void build_outside(const builder *build)
{
    fill(build, SCREE_BRUSH_BOX, (scree_box){{-20, -2, -14}, {20, 0, 14}}, PAVING);
    fill(build, SCREE_BRUSH_BOX, (scree_box){{-16, 0, -10}, {16, 6, 10}}, STONE);

    for (int corner = 0; corner < 4; corner++) {
        double x = corner % 2 ? 16 : -16, z = corner / 2 ? 10 : -10;

        fill(build, SCREE_BRUSH_CYLINDER, upright(x, z, 1.4, 0, 8), BRICK);
        fill(build, SCREE_BRUSH_CONE, upright(x, z, 1.9, 8, 11), SLATE);
    }
}

scree_world *make_level_sample(scree_context *context, const scree_scene_read_desc *desc, scree_error *error)
{
    scree_level_desc settings = {.void_volume = desc->solid_void ? SCREE_VOLUME_SOLID : SCREE_VOLUME_AIR};
    builder build = {scree_level_create(context, &settings, error), scale_of(desc), error};

    if (!desc->solid_void)
        build_outside(&build);

    dig_rooms(&build);
    build_stairs(&build);
    build_pool(&build, desc->all_solid);
    build_hall(&build);
    scree_world_update(build.level, error);
    return build.level;
}

void carve_level_sample(scree_world *level, const scree_scene_read_desc *desc, uint64_t seed,
                        scree_error *error)
{
    double scale = scale_of(desc);
    random_stream random = {seed};

    for (int i = 0; i < BLAST_COUNT; i++) {
        vec3 at = {-12 + 6 * i + random_between(&random, -1, 1), 0, 9.5};

        at.y = random_between(&random, 4.5, 6.5);
        scree_world_edit(level,
                         &(scree_edit){.op = SCREE_SUBTRACT,
                                       .at = scaled(at, scale),
                                       .radius = scale * random_between(&random, 0.8, 1.6)},
                         error);
    }

    scree_world_update(level, error);
}
