/* Seams need no more of a chunk's own samples than their signs, which come back from a GPU as bits. */

#include "terrain/mesher/plain.h"

static void spell_out_row(uint32_t lower_points, uint32_t upper_points, int16_t *values)
{
    static const int16_t nibbles[16][4] = {
#define NIBBLE(n) {-((n)&1), -((n) >> 1 & 1), -((n) >> 2 & 1), -((n) >> 3)}
        NIBBLE(0), NIBBLE(1), NIBBLE(2),  NIBBLE(3),  NIBBLE(4),  NIBBLE(5),  NIBBLE(6),  NIBBLE(7),
        NIBBLE(8), NIBBLE(9), NIBBLE(10), NIBBLE(11), NIBBLE(12), NIBBLE(13), NIBBLE(14), NIBBLE(15),
#undef NIBBLE
    };

    for (uint32_t x = 0; x < CHUNK_CELLS; x += 4)
        memcpy(values + x, nibbles[(lower_points >> x) & 15], sizeof nibbles[0]);

    values[CHUNK_CELLS] = nibbles[upper_points >> 31][0];
}

scree_status spell_out_signs(const plain_surface *plain, const sample_block *chunk, arena *scratch,
                             sample_block *signs)
{
    const uint32_t *words = plain->signs;

    TRY(block_create(signs, chunk->origin, chunk->size, chunk->level, scratch));

    for (uint32_t z = 0; z < GRID_POINTS; z++)
        for (uint32_t y = 0; y < GRID_POINTS; y++, words += 2)
            spell_out_row(words[0], words[1], signs->values + sample_index(signs, 1, y + 1, z + 1));

    return SCREE_OK;
}

void copy_plain_surface(const plain_surface *plain, scree_mesh *mesh)
{
    size_t vertex_count = plain->vertex_count, triangle_count = plain->triangle_count;
    const uint32_t *given_to_vertices = plain->vertex_materials, *given_to_triangles = plain->materials;
    uint8_t *restrict of_vertices = mesh->vertex_materials;
    uint16_t *restrict of_triangles = mesh->materials;

    memcpy(mesh->positions, plain->positions, 3 * sizeof(float) * vertex_count);
    memcpy(mesh->normals, plain->normals, 3 * sizeof(float) * vertex_count);
    memcpy(mesh->indices, plain->indices, 3 * sizeof(uint32_t) * triangle_count);

    for (size_t i = 0; i < vertex_count; i++)
        of_vertices[i] = (uint8_t)given_to_vertices[i];

    for (size_t i = 0; i < triangle_count; i++)
        of_triangles[i] = (uint16_t)given_to_triangles[i];
}

void list_edge_keys(const surface_cells *cells, uint32_t *keys)
{
    for (uint32_t z = 0; z < cells->slice_count; z++) {
        for (uint32_t i = cells->slice_starts[z]; i < cells->slice_starts[z + 1]; i++) {
            surface_cell cell = cells->list.items[i];

            for (uint32_t axes = cell & 7; axes; axes &= axes - 1)
                *keys++ = edge_key(cell_x(cell), cell_y(cell), z, lowest_bit(axes));
        }
    }
}
