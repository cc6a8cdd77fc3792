/* A terrain is shown in its own space, where its cells are cubes. Only an export goes back to the file's. */

#include "sandbox/terrain/sources.h"

#include "core/error.h"

#include <scree/feed.h>

enum {
    CHUNKS_AN_UPDATE = 8,

    /* In cells. */
    LEAST_HEADROOM = 12,
    HIGHEST_LIFT = 2000,

    OPEN_SIGHT = 2000,
    ENCLOSED_SIGHT = 240,

    /* Of a larger terrain than this, the bounds stand for the solid. */
    MOST_MEASURED_CELLS = 1 << 24,
};

#define FLYING_SPEED 40.0 /* cells a second */

/* A height map is shown at most this high for its width. */
#define STEEPEST_RELIEF 0.25

const terrain_preset terrain_presets[TERRAIN_PRESET_COUNT] = {
    {"Hills", SCREE_FIELD_HILLS, 8, 0, {132, 28, 58}, {-200, 24, -146}},
    {"Asteroid", SCREE_FIELD_ASTEROID, 1, 48, {52, 62, 120}, {0, 0, 0}},
    {"Planet", SCREE_FIELD_PLANET, 1, 160, {160, 210, 350}, {0, 0, 0}},
    {"Sponge", SCREE_FIELD_PLAIN, 1, 0, {0, 0, 0}, {0, 0, -100}},
};

static bool is_solid_at(const scree_world *world, vec3 point)
{
    scree_sample sample = {0};

    scree_world_query_point(world, &point, &sample, NULL);
    return sample.is_solid;
}

/* Lifts a camera until it has some air under it. Where it finds none, it stays. */
static void find_headroom(terrain_source *source)
{
    vec3 at = source->camera.at;
    int air = 0;

    at.y -= LEAST_HEADROOM * source->cell;

    for (int i = 0; i < HIGHEST_LIFT && air < LEAST_HEADROOM; i++) {
        air = is_solid_at(source->world, at) ? 0 : air + 1;
        at.y += source->cell;
    }

    if (air == LEAST_HEADROOM)
        source->camera.at = at;
}

/* A field that has no sky, like a sponge, has surface everywhere, and hides its own distance. */
static void choose_sight(terrain_source *source)
{
    vec3 overhead = {0, 2 * OPEN_SIGHT * source->cell, 0};
    scree_box sky = box_widened((scree_box){overhead, overhead}, SCREE_CHUNK_CELLS * 2 * source->cell);
    bool is_enclosed = source->span == 0 && scree_world_query_box(source->world, &sky, NULL, 0, NULL) > 0;

    source->sight = (is_enclosed ? ENCLOSED_SIGHT : OPEN_SIGHT) * source->cell + 2 * source->span;
}

static scree_box bounds_of_cells(const scree_terrain_info *info)
{
    return (scree_box){scaled((vec3){info->min[0], info->min[1], info->min[2]}, info->cell_size),
                       scaled((vec3){info->max[0], info->max[1], info->max[2]}, info->cell_size)};
}

scree_status source_from_preset(terrain_source *source, scree_context *context, const terrain_preset *preset,
                                uint64_t seed, scree_error *error)
{
    scree_terrain_desc desc = {
        .field = preset->field, .seed = seed, .radius = preset->radius, .budget = CHUNKS_AN_UPDATE};

    *source = (terrain_source){.world = scree_terrain_create(context, &desc, error),
                               .frame.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                               .camera = {.at = preset->eye, .speed = FLYING_SPEED},
                               .cell = 1,
                               .span = 2.6 * preset->radius,
                               .is_round = preset->radius > 0};
    TRY_MEMORY(source->world);
    flying_camera_face(&source->camera, preset->target);
    find_headroom(source);
    choose_sight(source);
    return SCREE_OK;
}

/* Moves one side of a box inward, for as long as what it leaves behind is air. */
static void close_in(const scree_world *world, scree_box *box, double *side, double *far_side, double cell)
{
    double outer = *side, opposite = *far_side;
    double clear = outer, solid = opposite;

    while (fabs(solid - clear) > cell) {
        *far_side = (clear + solid) / 2;
        *(scree_world_query_box(world, box, NULL, 0, NULL) > 0 ? &solid : &clear) = *far_side;
    }

    *side = clear;
    *far_side = opposite;
}

/* A volume is often mostly air, and a height map's bounds are rounded up. */
static scree_box bounds_of_solid(const scree_world *world, const scree_terrain_info *info)
{
    scree_box box = bounds_of_cells(info);
    vec3 cells = scaled(box_size(box), 1 / info->cell_size);

    if (cells.x * cells.y * cells.z > MOST_MEASURED_CELLS ||
        scree_world_query_box(world, &box, NULL, 0, NULL) == 0)
        return box;

    double *lows[] = {&box.min.x, &box.min.y, &box.min.z}, *highs[] = {&box.max.x, &box.max.y, &box.max.z};

    for (int axis = 0; axis < 3; axis++) {
        close_in(world, &box, lows[axis], highs[axis], info->cell_size);
        close_in(world, &box, highs[axis], lows[axis], info->cell_size);
    }

    return box;
}

static scree_status frame_file(terrain_source *source, scree_error *error)
{
    const terrain_preset *hills = &terrain_presets[0];
    scree_terrain_info info;

    TRY(scree_terrain_get_info(source->world, &info, error));
    source->cell = info.cell_size;
    source->camera =
        (flying_camera){.at = scaled(hills->eye, info.cell_size), .speed = FLYING_SPEED * info.cell_size};

    if (!info.is_bounded) {
        flying_camera_face(&source->camera, scaled(hills->target, info.cell_size));
        find_headroom(source);
        return SCREE_OK;
    }

    scree_box solid = bounds_of_solid(source->world, &info);
    vec3 size = box_size(solid);
    bool is_flat = size.y < greater(size.x, size.z) / 2;

    source->span = length_of(size);
    source->camera.speed = source->span / 4;
    source->camera.at = plus(box_center(solid), scaled(unit((vec3){0.55, is_flat ? 0.6 : 0.4, 1}),
                                                       (is_flat ? 0.98 : 1.15) * source->span));
    flying_camera_face(&source->camera, box_center(solid));
    return SCREE_OK;
}

/* The values of a 16-bit image would make needles. The frame undoes the flattening, for an export. */
static scree_status flatten_heights(terrain_source *source, scree_context *context, const char *path,
                                    scree_terrain_read_desc desc, scree_error *error)
{
    scree_terrain_info info;
    scree_report report;

    TRY(scree_terrain_get_info(source->world, &info, error));

    vec3 size = box_size(bounds_of_cells(&info));
    double height = size.y * length_of(source->frame.axes[1]);

    for (desc.height_scale = 1; height * desc.height_scale > 2 * STEEPEST_RELIEF * greater(size.x, size.z);)
        desc.height_scale /= 2;

    if (desc.height_scale == 1)
        return SCREE_OK;

    scree_world_destroy(source->world);
    source->world = scree_terrain_read(context, &(scree_source){.path = path}, &desc, &report, error);

    if (!source->world)
        return error->code;

    source->frame = report.frame;
    source->frame.origin.y /= desc.height_scale;
    source->frame.axes[1].y /= desc.height_scale;
    return SCREE_OK;
}

scree_status source_from_file(terrain_source *source, scree_context *context, const char *path,
                              scree_report *report, scree_error *error)
{
    scree_terrain_read_desc desc = {.cubic = scree_path_get_format(path, NULL) == SCREE_FORMAT_NRRD,
                                    .budget = CHUNKS_AN_UPDATE};

    *source = (terrain_source){
        .world = scree_terrain_read(context, &(scree_source){.path = path}, &desc, report, error)};

    if (!source->world)
        return error->code;

    source->frame = report->frame;

    if (report->format == SCREE_FORMAT_PNG)
        TRY(flatten_heights(source, context, path, desc, error));

    TRY(frame_file(source, error));
    choose_sight(source);
    return SCREE_OK;
}
