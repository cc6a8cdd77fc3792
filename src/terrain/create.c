/* A terrain's options, its table of functions, and its creation. */

#include "core/space.h"
#include "terrain/view/view.h"

enum {
    CELL_SIZE_BITS = 9
};

static void destroy_terrain(scree_world *world)
{
    terrain_world *terrain = as_terrain(world);

    view_destroy(terrain->view);
    store_release(terrain->ground.edits);
    field_close(terrain->field);
}

static scree_status take_edit(scree_world *world, const scree_edit *edit, queued_edit **record,
                              scree_error *error)
{
    return terrain_edit_record(&as_terrain(world)->ground, world->memory, edit, record, error);
}

static bool solid_meets_box(const scree_world *world, const chunk_slot *chunk, const scree_box *box)
{
    scree_box shared = boxes_shared(&chunk->bounds, box);
    return is_drawn(chunk) && boxes_touch(&chunk->bounds, box) && terrain_holds_solid(world, &shared);
}

static const world_kind terrain_kind = {
    .id = SCREE_KIND_TERRAIN,
    .can_smooth = true,
    .destroy = destroy_terrain,
    .measure = terrain_measure,
    .take_edit = take_edit,
    .plan_round = terrain_plan_round,
    .run_job = terrain_run_job,
    .publish = terrain_publish,
    .abandon = terrain_abandon,
    .visit_chunks = terrain_visit_chunks,
    .solid_meets_box = solid_meets_box,
    .holds_solid = terrain_holds_solid,
    .check_region = terrain_check_region,
    .sample = terrain_sample,
    .cast_ray = terrain_cast_ray,
    .build_solid = terrain_build_solid,
    .save = terrain_save,
    .take_snapshot = terrain_take_snapshot,
    .free_snapshot = terrain_free_snapshot,
    .stage_snapshot = terrain_stage_snapshot,
};

static scree_status read_cell_size(double given, double *cell_size, scree_error *error)
{
    if (!isfinite(given) || given < 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the cell size is negative or not finite");

    if (given != 0 && (given < 0x1p-20 || given > 0x1p20))
        return FAIL(error, SCREE_OUT_OF_RANGE, "a cell size of %g is not between 2^-20 and 2^20", given);

    double step = given != 0 ? ldexp(1, ilogb(given) + 1 - CELL_SIZE_BITS) : 1;

    *cell_size = given != 0 ? floor(given / step + 0.5) * step : 1;
    return SCREE_OK;
}

static scree_status read_bounds(const scree_terrain_desc *desc, ground *made, scree_error *error)
{
    const int32_t limit = SCREE_TERRAIN_LIMIT;

    for (int axis = 0; axis < 3; axis++) {
        made->bounds.min[axis] = desc->min[axis];
        made->bounds.max[axis] = desc->max[axis];
        made->is_bounded |= desc->min[axis] != 0 || desc->max[axis] != 0;
    }

    if (!made->is_bounded)
        made->is_bounded = field_bounds(made->field, &made->bounds);

    if (!made->is_bounded)
        made->bounds = (cell_box){{-limit, -limit, -limit}, {limit, limit, limit}};

    for (int axis = 0; axis < 3; axis++) {
        if (made->bounds.min[axis] >= made->bounds.max[axis])
            return FAIL(error, SCREE_INVALID_ARGUMENT, "the terrain's bounds hold no cell along %c",
                        "XYZ"[axis]);

        if (made->bounds.min[axis] < -limit || made->bounds.max[axis] > limit)
            return FAIL(error, SCREE_OUT_OF_RANGE,
                        "the terrain's bounds reach further than %d cells from the origin", limit);
    }

    return SCREE_OK;
}

scree_status terrain_create(scree_context *context, const scree_terrain_desc *desc, field *source,
                            terrain_world **made, scree_error *error)
{
    terrain_world *terrain = as_terrain(world_create(context, &terrain_kind, sizeof(terrain_world)));

    if (!terrain) {
        field_close(source);
        return SCREE_OUT_OF_MEMORY;
    }

    terrain->field = source;
    terrain->ground = (ground){.field = source, .simd = context->simd};
    terrain->world.settings.material_count = field_material_count(source);

    scree_status status = read_cell_size(desc->cell_size, &terrain->ground.cell_size, error);

    if (status == SCREE_OK)
        status = read_bounds(desc, &terrain->ground, error);

    if (status == SCREE_OK) {
        terrain->view = view_create(context->memory, &terrain->ground, desc->budget);
        status = terrain->view ? SCREE_OK : SCREE_OUT_OF_MEMORY;
    }

    if (status == SCREE_OK)
        *made = terrain;
    else
        scree_world_destroy(&terrain->world);

    return status;
}

/* So that a preset looks right in an export. */
static void color_ground(world_settings *settings)
{
    static const uint32_t colors[] = {
        [SCREE_GROUND_ROCK] = 0x86817AFF,  [SCREE_GROUND_ORE] = 0xC8923CFF,  [SCREE_GROUND_SOIL] = 0x7A5638FF,
        [SCREE_GROUND_GRASS] = 0x5E9140FF, [SCREE_GROUND_SAND] = 0xD9C58CFF, [SCREE_GROUND_SNOW] = 0xF2F5F8FF,
    };

    for (uint32_t i = 0; i < COUNT_OF(colors) && i < settings->material_count; i++)
        settings->colors[i] = colors[i];
}

scree_world *scree_terrain_create(scree_context *context, const scree_terrain_desc *desc, scree_error *error)
{
    if (REQUIRE(error, context) != SCREE_OK)
        return NULL;

    scree_terrain_desc options = desc ? *desc : (scree_terrain_desc){0};
    arena scratch = {.memory = context->memory};
    terrain_world *terrain = NULL;
    field *source;
    scree_status status = field_open(context->memory, context->simd, &options, &scratch, &source, error);

    arena_destroy(&scratch);

    if (status == SCREE_OK)
        status = terrain_create(context, &options, source, &terrain, error);

    if (status == SCREE_OK && options.field <= SCREE_FIELD_PLANET)
        color_ground(&terrain->world.settings);

    return error_explain(error, status) == SCREE_OK ? &terrain->world : NULL;
}
