/* The last round of a cut: a mesh, its mass and its hulls for each piece. */

#include "core/index_table.h"
#include "fracture/cut/grouping.h"
#include "fracture/cut/skin.h"
#include "fracture/cut/stages.h"
#include "mesh/mesh.h"
#include "mesh/piece.h"

/* A face's plane, coarsely enough that those of a grid agree. */
typedef struct plane_key {
    int64_t values[4];
} plane_key;

static plane_key key_of_side(const diagram *cells, uint32_t face_side)
{
    const double steps = 0x1p26;
    const uint32_t *pair = cells->faces.items[face_side / 2].cells;
    affine gap = gap_between(cells, pair[face_side % 2], pair[1 - face_side % 2]);
    double length = length_of(gap.slope), scale = length > 0 ? steps / length : 0;

    /* Off centre, so that no simple fraction falls on the edge of a step. */
    return (plane_key){
        {(int64_t)floor(gap.slope.x * scale + 0.37), (int64_t)floor(gap.slope.y * scale + 0.37),
         (int64_t)floor(gap.slope.z * scale + 0.37), (int64_t)floor(gap.offset * scale + 0.37)}};
}

/* Caps in one plane can only meet in a piece where one owner has several cells, as a brick does. */
static scree_status number_planes(cut_state *cut, arena *scratch)
{
    const diagram *cells = &cut->placed.cells;
    uint32_t count = 2 * cells->faces.count;

    TRY_MEMORY(cut->face_planes = ARENA_ARRAY(&cut->memory, uint32_t, count));

    for (uint32_t i = 0; i < count; i++)
        cut->face_planes[i] = i;

    if (cut->is_peeling || cut->draft_count == cut->all.fragments.count)
        return SCREE_OK;

    plane_key *keys = ARENA_ARRAY(scratch, plane_key, count);
    index_table table;

    TRY_MEMORY(keys);
    TRY(table_create(&table, count, scratch));

    for (uint32_t i = 0; i < count; i++) {
        uint64_t hash = 0;

        if (!has_cap(cut, i / 2))
            continue;

        keys[i] = key_of_side(cells, i);

        for (int j = 0; j < 4; j++)
            hash = hash_with(hash, (uint32_t)keys[i].values[j]);

        uint32_t *slot = table_first(&table, hash);

        while (*slot != NO_INDEX && memcmp(&keys[*slot], &keys[i], sizeof(plane_key)) != 0)
            slot = table_next(&table, slot);

        cut->face_planes[i] = *slot = *slot == NO_INDEX ? i : *slot;
    }

    return SCREE_OK;
}

scree_status start_assembly(cut_state *cut, arena *scratch, stage_size *size)
{
    const surface *skin = &cut->solid->skin;

    TRY(group_fragments(cut, scratch));
    TRY(number_planes(cut, scratch));
    TRY_MEMORY(cut->facet_is_cut = ARENA_ZEROED(&cut->memory, bool, skin->triangles.count));
    TRY_MEMORY(cut->new_points = ARENA_ZEROED(&cut->memory, uint32_t, skin->points.count));
    TRY_MEMORY(cut->new_wedges = ARENA_ZEROED(&cut->memory, uint32_t, skin->wedges.count));

    for (uint32_t i = 0; i < cut->all.polygons.count; i++) {
        uint32_t triangle = cut->all.polygons.items[i].triangle;

        if (cut->solid->shares_facet[triangle])
            cut->facet_is_cut[skin->triangles.items[triangle].facet] = true;
    }

    if (cut->solid->collider && !cut->desc->one_hull_each)
        TRY(prepare_convex_parts(cut->solid->collider, &cut->memory, &cut->parts));

    uint64_t element_count = first_cap_element(cut) + 2 * (uint64_t)cut->all.caps.count;

    *size = (stage_size){cut->draft_count,
                         60 * element_count + (cut->parts ? 25000 : 1000) * (uint64_t)cut->draft_count};
    return SCREE_OK;
}

static scree_status describe_cell(const cut_state *cut, uint32_t piece, uint32_t cell, arena *scratch,
                                  piece_cell *result)
{
    const diagram *cells = &cut->placed.cells;
    uint32_t plane_count = cells->first_sides[cell + 1] - cells->first_sides[cell];
    scree_plane *planes = ARENA_ARRAY(scratch, scree_plane, plane_count);
    fragment sums = {.bounds = EMPTY_BOX};
    bool is_shared = false;
    TRY_MEMORY(planes);

    for (uint32_t i = 0; i < plane_count; i++)
        planes[i] = plane_of_gap(&cut->placed, &cells->sides[cells->first_sides[cell] + i].gap);

    for (uint32_t i = cut->first_fragments[cell]; i < cut->first_fragments[cell + 1]; i++) {
        if (cut->piece_of[i] == piece)
            absorb_fragment(&sums, &cut->all.fragments.items[i]);
        else
            is_shared = true;
    }

    *result = (piece_cell){planes, plane_count, sums.bounds, sums.volume, is_shared};
    return SCREE_OK;
}

static scree_status build_hulls(const cut_state *cut, uint32_t piece, const surface *skin, arena *scratch,
                                scree_collider **collider)
{
    const uint32_t *members = group_members(&cut->fragments_by_piece, piece);
    uint32_t count = group_size(&cut->fragments_by_piece, piece), last_cell = NO_INDEX;
    piece_cell *cells = ARENA_ARRAY(scratch, piece_cell, count);
    piece_shape shape = {skin, cells, 0};
    TRY_MEMORY(cells);

    for (uint32_t i = 0; i < count; i++) {
        const fragment *part = &cut->all.fragments.items[members[i]];
        bool is_last_chance = shape.cell_count == 0 && i + 1 == count;

        if (part->cell != last_cell && (is_last_chance || !is_too_thin(part, cut->solid->tolerance))) {
            TRY(describe_cell(cut, piece, part->cell, scratch, &cells[shape.cell_count++]));
            last_cell = part->cell;
        }
    }

    return build_piece_collider(cut->parts, &shape, cut->desc->hull_vertices, scratch, collider);
}

/* A piece of which tidying has left nothing keeps an empty draft. */
static scree_status assemble_piece(const cut_state *cut, uint32_t piece, arena *scratch)
{
    draft *result = &cut->drafts[piece];
    scree_collider *collider = NULL;
    surface skin;

    TRY(build_piece_skin(cut, piece, scratch, &skin));
    TRY_MEMORY(result->data.mesh = surface_to_mesh(&skin, scratch->memory));

    const scree_mesh *mesh = result->data.mesh;
    piece_data_set_mass(&result->data, mass_of_solid(mesh->origin, (const vec3f *)mesh->positions,
                                                     mesh->indices, mesh->triangle_count));

    if (!(result->data.volume > 0))
        return SCREE_OK;

    if (cut->parts)
        TRY(build_hulls(cut, piece, &skin, scratch, &collider));
    else if (cut->desc->one_hull_each)
        TRY(build_one_hull(&skin, cut->desc->hull_vertices, scratch, &collider));

    result->data.collider = collider;
    return cut->is_peeling ? solid_with_hulls(cut->solid->context, &skin, collider, scratch, &result->solid)
                           : SCREE_OK;
}

scree_status assemble_pieces(const cut_state *cut, item_range items, arena *scratch, harvest *out)
{
    (void)out;

    for (uint32_t piece = items.first; piece < items.end; piece++) {
        arena_mark mark = arena_save(scratch);

        TRY(assemble_piece(cut, piece, scratch));
        arena_rewind(scratch, mark);
    }

    return SCREE_OK;
}
