/* What a model holds, and its end. */

#include "io/model/model.h"

void *copy_bytes(arena *memory, const void *bytes, size_t size)
{
    char *copy = ARENA_ARRAY(memory, char, (uint64_t)size + 1);

    if (copy) {
        memcpy(copy, bytes, size);
        copy[size] = '\0';
    }

    return copy;
}

scree_status model_add_material(scree_model *model, const scree_model_material *material)
{
    const scree_model_material *copy = copy_bytes(&model->memory, material, sizeof *material);
    TRY_MEMORY(copy);

    return LIST_PUSH(&model->memory, &model->materials, copy);
}

scree_status scree_model_get_data(const scree_model *model, scree_model_data *data, scree_error *error)
{
    TRY(REQUIRE(error, model));
    TRY(REQUIRE(error, data));

    *data = (scree_model_data){
        .mesh = model->mesh,
        .solid = model->solid,
        .pieces = model->pieces.items,
        .materials = model->materials.items,
        .piece_count = model->pieces.count,
        .material_count = model->materials.count,
    };

    return SCREE_OK;
}

void scree_model_destroy(scree_model *model)
{
    if (!model)
        return;

    for (uint32_t i = 0; i < model->pieces.count; i++)
        scree_piece_release(model->pieces.items[i]);

    scree_solid_destroy(model->solid);
    scree_mesh_release(model->mesh);
    arena_destroy(&model->memory);
    heap_free(model);
}
