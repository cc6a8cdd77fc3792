/* Reading a model: finds the format, has the file checked, and hands over to its reader. */

#include "io/model/model.h"

#include "core/context.h"
#include "io/text.h"

void *copy_bytes(arena *memory, const void *bytes, size_t size)
{
    char *copy = ARENA_ARRAY(memory, char, (uint64_t)size + 1);

    if (copy) {
        memcpy(copy, bytes, size);
        copy[size] = '\0';
    }

    return copy;
}

static scree_status read_model(model_reader *from)
{
    from->format = scree_format_of_path(from->in->name, NULL);
    from->checked = (byte_span){from->in->bytes, from->in->size};

    if (from->format < SCREE_FORMAT_OBJ)
        return FAIL(&from->in->error, SCREE_UNSUPPORTED, "this is not a model");

    return import_model(from);
}

scree_model *scree_model_read(scree_context *context, const scree_source *source, scree_report *report,
                              scree_error *error)
{
    if (report)
        *report = (scree_report){0};

    if (REQUIRE(error, context) != SCREE_OK || REQUIRE(error, source) != SCREE_OK)
        return NULL;

    input in;
    model_reader from = {.in = &in, .context = context, .model = HEAP_NEW(context->memory, scree_model)};
    scree_status status = input_open(&in, context, source, report);

    if (!from.model) {
        status = SCREE_OUT_OF_MEMORY;
    } else if (status == SCREE_OK) {
        from.model->memory = (arena){.memory = context->memory};
        from.has_path = source->path != NULL;
        status = read_model(&from);
    }

    if (report)
        report->format = from.format;

    if (input_close(&in, status, error) == SCREE_OK)
        return from.model;

    scree_model_destroy(from.model);
    return NULL;
}

scree_status scree_model_get_data(const scree_model *model, scree_model_data *data, scree_error *error)
{
    TRY(REQUIRE(error, model));
    TRY(REQUIRE(error, data));

    *data = (scree_model_data){
        .mesh = model->mesh,
        .solid = model->solid,
        .pieces = model->pieces.items,
        .piece_count = model->pieces.count,
        .material_count = model->materials.count,
    };

    return SCREE_OK;
}

scree_status scree_model_get_material(const scree_model *model, uint32_t index,
                                      scree_model_material *material, scree_error *error)
{
    TRY(REQUIRE(error, model));
    TRY(REQUIRE(error, material));

    if (index >= model->materials.count)
        return FAIL(error, SCREE_OUT_OF_RANGE, "there is no material %u, as the model has %u", index,
                    model->materials.count);

    *material = model->materials.items[index];
    return SCREE_OK;
}

void scree_model_destroy(scree_model *model)
{
    if (!model)
        return;

    for (uint32_t i = 0; i < model->pieces.count; i++)
        scree_piece_release(model->pieces.items[i]);

    scree_mesh_release(model->mesh);
    arena_destroy(&model->memory);
    heap_free(model);
}
