/* A fragment can only be bonded to its siblings, and to what its parent was still bonded to. So a crack that
   load has opened never heals. */

#include "structure/split.h"

#include "mesh/collider.h"
#include "mesh/piece.h"
#include "structure/section.h"

/* The bonds of a fracture's piece name its siblings, which mean nothing to the user of a structure. */
static scree_piece *without_bonds(scree_piece_data data, heap *memory)
{
    if (data.collider) {
        data.collider = collider_copy(memory, data.collider);

        if (!data.collider)
            return NULL;
    }

    data.mesh = scree_mesh_retain(data.mesh);
    data.bond_count = data.cell = 0;
    data.is_remainder = false;
    return piece_create(memory, &data);
}

static scree_piece_data data_of(const scree_piece *piece)
{
    scree_piece_data data;

    scree_piece_get_data(piece, &data, NULL);
    return data;
}

static scree_status add_fragment(structure_work *work, uint32_t parent_index, const scree_piece *piece,
                                 split_purpose purpose)
{
    const graph_part *parent = &work->graph.parts.items[parent_index];
    graph_part part = {.generation = parent->generation, .is_fixed = parent->is_fixed};
    scree_piece_data data = data_of(piece);

    if (!data.is_remainder && purpose == SPLIT_OFF_ANCHORS)
        part.is_fixed = true;

    if (!data.is_remainder && purpose == SPLIT_OFF_SHARDS)
        part = (graph_part){.generation = parent->generation + 1, .fate = PART_IS_LOOSE};

    TRY_MEMORY(part.piece = without_bonds(data, work->lists.memory));
    return graph_add_part(&work->graph, part, &work->lists);
}

static scree_status bond_if_touching(structure_work *work, uint32_t first, uint32_t second)
{
    const structure_rules *rules = &work->structure->rules;
    const graph_part *a = &work->graph.parts.items[first], *b = &work->graph.parts.items[second];
    graph_bond bond = {.first = first, .second = second};

    if (a->fate != PART_STANDS || b->fate != PART_STANDS || (a->is_fixed && b->is_fixed))
        return SCREE_OK;

    TRY(section_between(a, b, (touch_rule){rules->tolerance, rules->inside_material}, &work->scratch,
                        &bond.section));
    return bond.section.area > 0 ? LIST_PUSH(&work->lists, &work->graph.bonds, bond) : SCREE_OK;
}

static scree_status inherit_bonds(structure_work *work, uint32_t parent, uint32_t first_child)
{
    uint32_t old_count = work->graph.bonds.count;

    for (uint32_t i = 0; i < old_count; i++) {
        graph_bond *bond = &work->graph.bonds.items[i];

        if (bond->is_broken || (bond->first != parent && bond->second != parent))
            continue;

        uint32_t neighbor = bond->first == parent ? bond->second : bond->first;

        bond->is_broken = true;

        for (uint32_t child = first_child; child < work->graph.parts.count; child++)
            TRY(bond_if_touching(work, neighbor, child));
    }

    return SCREE_OK;
}

static scree_status bond_siblings(structure_work *work, const scree_fracture_result *result,
                                  uint32_t first_child)
{
    for (uint32_t i = 0; i < result->piece_count; i++) {
        scree_piece_data data = data_of(result->pieces[i]);

        for (uint32_t j = 0; j < data.bond_count && data.bonds[j].neighbor < i; j++)
            TRY(bond_if_touching(work, first_child + data.bonds[j].neighbor, first_child + i));
    }

    return SCREE_OK;
}

static bool has_shards(const scree_fracture_result *result)
{
    for (uint32_t i = 0; i < result->piece_count; i++)
        if (!data_of(result->pieces[i]).is_remainder)
            return true;

    return false;
}

static scree_status replace_part(structure_work *work, uint32_t index, const scree_fracture *fracture,
                                 split_purpose purpose)
{
    uint32_t first_child = work->graph.parts.count;
    scree_fracture_result result;

    TRY(scree_fracture_get_result(fracture, &result, NULL));

    if (result.piece_count == 0 || (purpose == SPLIT_OFF_SHARDS && !has_shards(&result)))
        return SCREE_OK;

    for (uint32_t i = 0; i < result.piece_count; i++)
        TRY(add_fragment(work, index, result.pieces[i], purpose));

    work->graph.parts.items[index].fate = PART_IS_REPLACED;
    TRY(inherit_bonds(work, index, first_child));
    return bond_siblings(work, &result, first_child);
}

scree_status split_by_pattern(structure_work *work, uint32_t index, scree_pattern *pattern,
                              scree_fracture_desc place, split_purpose purpose, scree_error *error)
{
    const scree_structure *structure = work->structure;
    scree_error cause = {0};

    place.inside_material = structure->rules.inside_material;
    place.inside_uv_scale = structure->rules.inside_uv_scale;

    scree_solid *solid =
        scree_solid_from_piece(structure->context, work->graph.parts.items[index].piece, &cause);
    scree_fracture *fracture = solid ? scree_fracture_create(solid, pattern, &place, &cause) : NULL;
    scree_status status = fracture ? replace_part(work, index, fracture, purpose)
                                   : FAIL(error, cause.code, "%s", cause.message);

    scree_fracture_destroy(fracture);
    scree_solid_destroy(solid);
    return status;
}
