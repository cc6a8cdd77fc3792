/* An exhibit keeps its solids, so setting it up again costs no repair and no decomposition. */

#include "sandbox/fracture/exhibit.h"

#include "core/context.h"
#include "core/error.h"
#include "sandbox/common/solids.h"

typedef LIST_OF(scree_piece *) piece_list;

static void free_prop(prop *gone)
{
    scree_solid_destroy(gone->solid);
    scree_pattern_destroy(gone->desc.part_pattern);
}

scree_status exhibit_add_prop(exhibit *show, prop added, uint32_t most_hulls, scree_error *error)
{
    if (error->code == SCREE_OK &&
        scree_solid_decompose(added.solid, &(scree_decompose_desc){.max_hulls = most_hulls}, error) ==
            SCREE_OK)
        error_explain(error, LIST_PUSH(&show->memory, &show->props, added));

    if (error->code != SCREE_OK)
        free_prop(&added);

    return error->code;
}

scree_status exhibit_add_fixture(exhibit *show, scree_box box, uint16_t look, scree_error *error)
{
    TRY(error_explain(error, LIST_RESERVE(&show->memory, &show->fixtures, 1)));

    scree_solid *solid = make_block(show->context, box, (scree_vec2){1, 1}, look, error);
    scree_piece *piece = solid ? scree_piece_from_solid(solid, error) : NULL;

    if (piece)
        show->fixtures.items[show->fixtures.count++] = (fixture){box, piece};

    scree_solid_destroy(solid);
    return error->code;
}

static scree_status set_up_fixture(const fixture *fixed, scree_context *context, simulation *sim,
                                   scree_error *error)
{
    shape *block = shape_create_box(context, scaled(box_size(fixed->box), 0.5), error);

    if (block)
        body_create(sim, &(body_desc){BODY_STATIC, block, .state.at.position = box_center(fixed->box)},
                    error);

    shape_release(block);
    return error->code;
}

scree_status exhibit_set_up(const exhibit *show, const pattern_shelf *shelf, debris *loose,
                            scree_error *error)
{
    for (uint32_t i = 0; i < show->fixtures.count; i++)
        TRY(set_up_fixture(&show->fixtures.items[i], show->context, loose->sim, error));

    for (uint32_t i = 0; i < show->props.count; i++) {
        const prop *each = &show->props.items[i];
        matter_desc matter = {.frame.at.position = show->shift, .traits = {.spin_drag = 0.2, .tag = i + 1}};
        scree_structure_desc desc = each->desc;

        desc.impact_pattern = pattern_for_need(shelf, each->need);

        scree_structure *made = scree_structure_create(each->solid, &desc, error);

        if (!made || !rubble_add_structure(loose->pile, made, &matter, error)) {
            scree_structure_destroy(made);
            return error->code;
        }
    }

    return SCREE_OK;
}

scree_solid *scaled_solid(scree_context *context, const scree_mesh *mesh, double scale,
                          const scree_solid_desc *desc, scree_error *error)
{
    scree_mesh_data old;

    if (scree_mesh_get_data(mesh, &old, error) != SCREE_OK)
        return NULL;

    float *positions = heap_allocate(context->memory, old.vertex_count, 3 * sizeof(float));

    if (!positions) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    for (size_t i = 0; i < 3 * (size_t)old.vertex_count; i++)
        positions[i] = (float)(old.positions[i] * scale);

    scree_mesh_desc streams = {.origin = scaled(old.origin, scale),
                               .vertex_count = old.vertex_count,
                               .triangle_count = old.triangle_count,
                               .positions = positions,
                               .normals = old.normals,
                               .uvs = old.uvs,
                               .colors = old.colors,
                               .indices = old.indices,
                               .materials = old.materials};
    scree_mesh *resized = scree_mesh_create(context, &streams, error);
    scree_solid *solid = resized ? scree_solid_create(context, resized, desc, error) : NULL;

    scree_mesh_release(resized);
    heap_free(positions);
    return solid;
}

/* Returns a piece to release, or NULL on failure. */
static scree_piece *piece_in_file_units(const exhibit *show, const rubble_piece *held, scree_error *error)
{
    if (show->scale == 1)
        return scree_piece_retain(held->piece);

    scree_solid *solid = scaled_solid(show->context, held->mesh, 1 / show->scale, NULL, error);
    scree_piece *piece = solid ? scree_piece_from_solid(solid, error) : NULL;

    scree_solid_destroy(solid);
    return piece;
}

static scree_status gather_pieces(const exhibit *show, const rubble *pile, arena *scratch, piece_list *pieces,
                                  scree_error *error)
{
    rubble_cursor cursor = {0};

    TRY(error_explain(error, LIST_RESERVE(scratch, pieces, rubble_get_info(pile).piece_count)));

    for (rubble_piece held; rubble_next_piece(pile, &cursor, &held); pieces->count++)
        if (!(pieces->items[pieces->count] = piece_in_file_units(show, &held, error)))
            return error->code;

    return SCREE_OK;
}

scree_status exhibit_write(const exhibit *show, const debris *loose, const char *path, scree_error *error)
{
    scree_model_write_desc desc = {.materials = show->data.materials,
                                   .material_count = show->data.material_count};
    arena scratch = {.memory = show->context->memory};
    piece_list pieces = {0};
    scree_status status = gather_pieces(show, loose->pile, &scratch, &pieces, error);

    if (status == SCREE_OK)
        status = scree_pieces_write(show->context, pieces.items, pieces.count, path, &desc, NULL, error);

    for (uint32_t i = 0; i < pieces.count; i++)
        scree_piece_release(pieces.items[i]);

    arena_destroy(&scratch);
    return status;
}

void exhibit_free(exhibit *show)
{
    for (uint32_t i = 0; i < show->props.count; i++)
        free_prop(&show->props.items[i]);

    for (uint32_t i = 0; i < show->fixtures.count; i++)
        scree_piece_release(show->fixtures.items[i].piece);

    scree_pattern_destroy(show->pattern);
    scree_model_destroy(show->model);
    scree_scene_destroy(show->level);
    arena_destroy(&show->memory);
}
