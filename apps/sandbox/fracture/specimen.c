/* Whatever a file holds becomes meshes, and each of those a free structure. They are scaled to what the
   physics is tuned for, by a power of two, so that an export can undo it exactly. */

#include "sandbox/fracture/specimen.h"

#include "core/error.h"
#include "program/world_model.h"
#include "sandbox/fracture/props.h"

/* In metres. What is outside these comes to between the first and twice that. */
#define SMALLEST_SPECIMEN 2.0
#define LARGEST_SPECIMEN 16.0

#define SPECIMEN_MASS 1500.0
#define SHEET_THICKNESS 0.04

enum {
    HULLS_OF_A_MODEL = 32,
    HULLS_OF_A_PIECE = 4,
};

static const material_desc specimen_inside = {
    .color = 0xF09A3EFF, .pattern = PATTERN_CONCRETE, .is_triplanar = true};

typedef struct specimen {
    exhibit *show;
    const char *path;
    scree_report *report;
    LIST_OF(scree_mesh *) meshes; /* retained */
} specimen;

static scree_status keep_mesh(specimen *read, scree_mesh *mesh, scree_error *error)
{
    TRY(error_explain(error, LIST_PUSH(&read->show->memory, &read->meshes, mesh)));
    scree_mesh_retain(mesh);
    return SCREE_OK;
}

static scree_status keep_piece(specimen *read, const scree_piece *piece, scree_error *error)
{
    scree_piece_data data;

    TRY(scree_piece_get_data(piece, &data, error));
    return keep_mesh(read, data.mesh, error);
}

static scree_status keep_solid(specimen *read, const scree_solid *solid, scree_error *error)
{
    scree_piece *whole = scree_piece_from_solid(solid, error);
    scree_status status = keep_piece(read, whole, error);

    scree_piece_release(whole);
    return status;
}

static scree_status read_level(specimen *read, scree_error *error)
{
    exhibit *show = read->show;
    scree_scene_data data;

    show->level = scree_scene_read(show->context, &(scree_source){.path = read->path},
                                   &(scree_scene_read_desc){.world_only = true}, read->report, error);
    TRY(scree_scene_get_data(show->level, &data, error));
    show->data = (scree_model_data){.materials = data.materials, .material_count = data.material_count};

    if (data.material_count >= SCREE_MAX_MATERIALS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the level has too many materials to break");

    scree_solid *solid = scree_solid_from_world(data.entities[0]->level, NULL, error);
    scree_status status = keep_solid(read, solid, error);

    scree_solid_destroy(solid);
    return status;
}

static scree_status keep_terrain(specimen *read, scree_world *world, scree_error *error)
{
    exhibit *show = read->show;
    scree_terrain_info info;

    TRY(scree_world_update(world, error));
    TRY(scree_terrain_get_info(world, &info, error));

    if (!info.is_whole)
        return FAIL(error, SCREE_OUT_OF_RANGE,
                    "the terrain is too large to break, so open it in the terrain scene");

    TRY(take_world_materials(&show->data, world, read->path, &show->memory, error));

    scree_mesh *mesh =
        join_world_chunks(show->context, world, &(scree_optimize_desc){.frame = &read->report->frame}, error);
    scree_status status = mesh ? keep_mesh(read, mesh, error) : error->code;

    scree_mesh_release(mesh);
    return status;
}

static scree_status read_terrain(specimen *read, scree_error *error)
{
    scree_world *world = scree_terrain_read(read->show->context, &(scree_source){.path = read->path}, NULL,
                                            read->report, error);
    scree_status status = world ? keep_terrain(read, world, error) : error->code;

    scree_world_destroy(world);
    return status;
}

static scree_status keep_model(specimen *read, scree_error *error)
{
    const scree_model_data *data = &read->show->data;

    TRY(scree_model_get_data(read->show->model, &read->show->data, error));

    for (uint32_t i = 0; i < data->piece_count; i++)
        TRY(keep_piece(read, data->pieces[i], error));

    if (data->solid)
        return keep_solid(read, data->solid, error);

    return data->mesh ? keep_mesh(read, data->mesh, error) : SCREE_OK;
}

/* Reading a save as a model tells its kind, even in vain. */
static scree_status read_anything(specimen *read, scree_error *error)
{
    exhibit *show = read->show;
    scree_source source = {.path = read->path};
    int32_t format = scree_path_get_format(read->path, NULL);
    scree_error refusal = {0};

    if (format == SCREE_FORMAT_QUAKE_MAP)
        return read_level(read, error);

    if (format == SCREE_FORMAT_NRRD || format == SCREE_FORMAT_VOX || format == SCREE_FORMAT_PNG)
        return read_terrain(read, error);

    show->model = scree_model_read(show->context, &source, NULL, read->report, &refusal);

    if (show->model)
        return keep_model(read, error);

    switch (read->report->save_kind) {
    case SCREE_KIND_LEVEL:
    case SCREE_KIND_SCENE:
        return read_level(read, error);
    case SCREE_KIND_TERRAIN:
        return read_terrain(read, error);
    case SCREE_KIND_PATTERN:
        show->pattern = scree_pattern_read(show->context, &source, NULL, read->report, error);
        return error->code;
    default:
        *error = refusal;
        return refusal.code;
    }
}

static vec3 corner_of(const scree_mesh_data *mesh, size_t corner)
{
    const float *at = &mesh->positions[3 * (size_t)mesh->indices[corner]];
    return plus(mesh->origin, (vec3){at[0], at[1], at[2]});
}

/* Gives the bounds, and the centre of the triangle that is nearest to a point. */
static scree_box survey(const specimen *read, vec3 point, vec3 *nearest)
{
    scree_box bounds = EMPTY_BOX;
    double least = INFINITY;

    for (uint32_t m = 0; m < read->meshes.count; m++) {
        scree_mesh_data mesh = {0};

        scree_mesh_get_data(read->meshes.items[m], &mesh, NULL);

        for (size_t i = 0; i < 3 * (size_t)mesh.triangle_count; i += 3) {
            vec3 a = corner_of(&mesh, i), b = corner_of(&mesh, i + 1), c = corner_of(&mesh, i + 2);
            vec3 center = scaled(plus(plus(a, b), c), 1.0 / 3);
            double distance = length_of(minus(center, point));

            bounds = box_with_point(box_with_point(box_with_point(bounds, a), b), c);
            *nearest = distance < least ? center : *nearest;
            least = lesser(least, distance);
        }
    }

    return bounds;
}

static scree_status fit_to_stage(const specimen *read, scree_error *error)
{
    exhibit *show = read->show;
    vec3 heart = {0};
    scree_box bounds = survey(read, heart, &heart);
    vec3 center = box_center(bounds);
    double size = largest_magnitude(box_size(bounds));

    if (!isfinite(size) || size == 0)
        return FAIL(error, SCREE_BAD_DATA, "there is nothing to break");

    double most =
        size < SMALLEST_SPECIMEN || size >= LARGEST_SPECIMEN ? 2 * SMALLEST_SPECIMEN : LARGEST_SPECIMEN;

    for (show->scale = 1; size * show->scale < SMALLEST_SPECIMEN || size * show->scale >= most;)
        show->scale *= size < SMALLEST_SPECIMEN ? 2 : 0.5;

    survey(read, center, &heart);
    show->shift = scaled((vec3){center.x, bounds.min.y, center.z}, -show->scale);
    show->heart = plus(scaled(heart, show->scale), show->shift);
    show->bounds = (scree_box){plus(scaled(bounds.min, show->scale), show->shift),
                               plus(scaled(bounds.max, show->scale), show->shift)};
    return SCREE_OK;
}

/* Sheets get a thickness only if there is nothing else, as the command line would ask. */
static scree_solid *solid_of_mesh(const exhibit *show, const scree_mesh *mesh, scree_error *error)
{
    scree_solid *solid = scaled_solid(show->context, mesh, show->scale, NULL, NULL);

    return solid ? solid
                 : scaled_solid(show->context, mesh, show->scale,
                                &(scree_solid_desc){.thickness = SHEET_THICKNESS}, error);
}

static scree_status add_specimens(const specimen *read, scree_error *error)
{
    exhibit *show = read->show;
    double volume = 0;

    for (uint32_t i = 0; i < read->meshes.count; i++) {
        scree_solid_info info;
        prop part = {
            solid_of_mesh(show, read->meshes.items[i], error),
            {.impact_strength = 1000, .inside_material = show->data.material_count, .max_generation = 6},
            0};

        TRY(exhibit_add_prop(show, part, read->meshes.count > 1 ? HULLS_OF_A_PIECE : HULLS_OF_A_MODEL,
                             error));
        TRY(scree_solid_get_info(part.solid, &info, error));
        volume += info.volume;
    }

    for (uint32_t i = 0; i < show->props.count; i++)
        show->props.items[i].desc.density = SPECIMEN_MASS / volume;

    for (uint32_t i = 0; i <= show->data.material_count; i++) {
        material_desc look = i < show->data.material_count ? (material_desc){.model = show->data.materials[i]}
                                                           : specimen_inside;

        TRY(error_explain(error, LIST_PUSH(&show->memory, &show->looks, look)));
    }

    show->needs[show->need_count++] = (pattern_need){box_size(show->bounds), SCREE_PATTERN_UNIFORM, 1};
    show->is_from_file = true;
    return SCREE_OK;
}

static scree_status stage_file(specimen *read, scree_error *error)
{
    TRY(read_anything(read, error));

    if (read->show->pattern)
        return exhibit_add_built_in(read->show, error);

    TRY(fit_to_stage(read, error));
    return add_specimens(read, error);
}

scree_status exhibit_add_file(exhibit *show, const char *path, scree_report *report, scree_error *error)
{
    specimen read = {.show = show, .path = path, .report = report};
    scree_error cause = {0};
    scree_status status = stage_file(&read, &cause);

    for (uint32_t i = 0; i < read.meshes.count; i++)
        scree_mesh_release(read.meshes.items[i]);

    if (status == SCREE_OK)
        return SCREE_OK;

    if (strstr(cause.message, path))
        return FAIL_AT(error, cause.code, cause.element, "%s", cause.message);

    return FAIL(error, cause.code, "%s: %s", path, cause.message);
}
