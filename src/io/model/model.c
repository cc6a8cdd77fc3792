/* What a model holds, and its end. */

#include "io/model/model.h"

scree_status model_add_material(scree_model *model, const scree_model_material *material)
{
    return material_list_add(&model->materials, &model->memory, material);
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
        .rig = model->rig,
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
