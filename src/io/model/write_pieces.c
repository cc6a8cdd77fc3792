/* Writing pieces and solids: each piece is an object, followed on request by one for each of its hulls. */

#include "io/model/saved.h"

#include "core/space.h"

typedef LIST_OF(export_object) object_list;

static scree_status add_hulls(writer *to, const scree_collider *collider, uint32_t piece, vec3 offset,
                              object_list *objects)
{
    scree_collider_data data;
    TRY(scree_collider_get_data(collider, &data, &to->error));

    for (uint32_t i = 0; i < data.hull_count; i++) {
        const scree_hull *hull = &data.hulls[i];
        scree_mesh_data *mesh = ARENA_ARRAY(&to->scratch, scree_mesh_data, 1);
        uint32_t *indices = ARENA_ARRAY(&to->scratch, uint32_t, 3 * (uint64_t)hull->triangle_count);
        export_object object = {.meshes = mesh, .mesh_count = 1, .offset = offset, .is_collider = true};

        TRY_MEMORY(mesh);
        TRY_MEMORY(indices);

        for (size_t k = 0; k < 3 * (size_t)hull->triangle_count; k++)
            indices[k] = data.triangles[3 * (size_t)hull->first_triangle + k];

        *mesh = (scree_mesh_data){.origin = data.origin,
                                  .vertex_count = hull->point_count,
                                  .triangle_count = hull->triangle_count,
                                  .positions = &data.points[3 * (size_t)hull->first_point],
                                  .indices = indices};

        (void)snprintf(object.name, sizeof object.name, "piece_%u_collider_%u", piece, i);
        TRY(LIST_PUSH(&to->scratch, objects, object));
    }

    return SCREE_OK;
}

static vec3 center_of_all(const scree_piece_data *pieces, uint32_t count)
{
    vec3 moment = {0};
    double volume = 0;

    for (uint32_t i = 0; i < count; i++) {
        moment = plus(moment, scaled(minus(pieces[i].center, pieces[0].center), pieces[i].volume));
        volume += pieces[i].volume;
    }

    return volume > 0 ? plus(pieces[0].center, scaled(moment, 1 / volume)) : moment;
}

static scree_status write_objects(writer *to, scree_piece *const *pieces, uint32_t count,
                                  const scree_model_write_desc *desc, object_writer *write)
{
    scree_piece_data *data = ARENA_ARRAY(&to->scratch, scree_piece_data, count);
    scree_mesh_data *meshes = ARENA_ARRAY(&to->scratch, scree_mesh_data, count);
    object_list objects = {0};

    TRY_MEMORY(data);
    TRY_MEMORY(meshes);

    for (uint32_t i = 0; i < count; i++) {
        TRY(scree_piece_get_data(pieces[i], &data[i], &to->error));
        TRY(scree_mesh_get_data(data[i].mesh, &meshes[i], &to->error));
    }

    vec3 center = center_of_all(data, count);

    for (uint32_t i = 0; i < count; i++) {
        export_object object = {
            .meshes = &meshes[i], .mesh_count = 1, .has_pivot = true, .pivot = data[i].center};

        object.offset = scaled(minus(data[i].center, center), desc->explode);
        (void)snprintf(object.name, sizeof object.name, "piece_%u", i);
        TRY(LIST_PUSH(&to->scratch, &objects, object));

        if (!vec3_is_finite(widen(narrow(object.offset))))
            return FAIL(&to->error, SCREE_OUT_OF_RANGE,
                        "`explode` is NaN, or moves a piece beyond all floats");

        if (desc->colliders && (!data[i].collider || to->format == SCREE_FORMAT_STL))
            report_warning(to->report, NO_ELEMENT,
                           data[i].collider ? "an STL cannot hold a piece's colliders"
                                            : "a piece has no colliders");
        else if (desc->colliders)
            TRY(add_hulls(to, data[i].collider, i, object.offset, &objects));
    }

    return write(to, objects.items, objects.count);
}

/* What to write: a solid, or else pieces. */
typedef struct export_source {
    const scree_solid *solid;
    scree_piece *const *pieces;
    uint32_t count;
} export_source;

static size_t save_source(writer *to, export_source source, void *buffer, size_t capacity)
{
    return source.solid ? scree_solid_save(source.solid, buffer, capacity, &to->error)
                        : scree_pieces_save(source.pieces, source.count, buffer, capacity, &to->error);
}

static scree_status write_save(writer *to, export_source source, const scree_model_write_desc *desc)
{
    size_t size = save_source(to, source, NULL, 0);
    uint8_t *save = arena_take(&to->scratch, size, 1);
    TRY_MEMORY(save);

    if (!save_source(to, source, save, size))
        return to->error.code;

    if (desc->explode != 0)
        report_warning(to->report, NO_ELEMENT, "a save keeps the pieces in their place");

    return write_saved_model(to, (byte_span){save, size}, desc->material_count);
}

static scree_status write_source(writer *to, export_source source, const scree_model_write_desc *desc)
{
    object_writer *write = object_writer_of(to);

    TRY(writer_set_materials(to, desc->materials, desc->material_count));

    if (to->format == SCREE_FORMAT_SAVE)
        return write_save(to, source, desc);

    if (!write)
        return FAIL(&to->error, SCREE_UNSUPPORTED, "pieces can be written as OBJ, STL, GLB or .scree");

    if (!source.solid)
        return write_objects(to, source.pieces, source.count, desc, write);

    scree_piece *whole = scree_piece_from_solid(source.solid, &to->error);
    scree_status status = whole ? write_objects(to, &whole, 1, desc, write) : to->error.code;

    scree_piece_release(whole);
    return status;
}

static scree_status export_file(scree_context *context, export_source source, const char *path,
                                const scree_model_write_desc *desc, scree_report *report, scree_error *error)
{
    const scree_model_write_desc settings = desc ? *desc : (scree_model_write_desc){0};

    if (report)
        *report = (scree_report){0};

    TRY(REQUIRE(error, context));
    TRY(REQUIRE(error, path));

    if (!source.solid && !source.pieces)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the solid or the list of pieces is NULL");

    writer to;
    scree_status status = writer_open(&to, context, path, settings.format, report);

    return writer_close(&to, status == SCREE_OK ? write_source(&to, source, &settings) : status, error);
}

scree_status scree_pieces_write(scree_context *context, scree_piece *const *pieces, uint32_t count,
                                const char *path, const scree_model_write_desc *desc, scree_report *report,
                                scree_error *error)
{
    return export_file(context, (export_source){.pieces = pieces, .count = count}, path, desc, report, error);
}

scree_status scree_solid_write(scree_context *context, const scree_solid *solid, const char *path,
                               const scree_model_write_desc *desc, scree_report *report, scree_error *error)
{
    return export_file(context, (export_source){.solid = solid}, path, desc, report, error);
}
