#include "support/terrain/meshing.h"

#include "core/index_table.h"
#include "core/random.h"
#include "core/simd.h"
#include "mesh/mesh.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_MESHES = 1 << 15
};

static uint64_t bits_at(const test_volume *volume, const int32_t point[3])
{
    uint64_t bits = scramble(volume->seed + 1);

    for (int axis = 0; axis < 3; axis++)
        bits = scramble(bits + (uint32_t)point[axis]);

    return bits;
}

int16_t tiny_noise(const test_volume *volume, const int32_t point[3], uint32_t level)
{
    return (int16_t)floor_shift((int64_t)(bits_at(volume, point) % 3) - 1, level);
}

int16_t full_noise(const test_volume *volume, const int32_t point[3], uint32_t level)
{
    return (int16_t)floor_shift((int64_t)(bits_at(volume, point) & 0xFFFF) + INT16_MIN, level);
}

int16_t extreme_noise(const test_volume *volume, const int32_t point[3], uint32_t level)
{
    const int16_t values[] = {DEEP_SOLID, -1, 0, OPEN_AIR};

    (void)level;
    return values[bits_at(volume, point) & 3];
}

int16_t sparse_noise(const test_volume *volume, const int32_t point[3], uint32_t level)
{
    (void)level;
    return bits_at(volume, point) % 16 == 0 ? -1 : 0;
}

int16_t dense_noise(const test_volume *volume, const int32_t point[3], uint32_t level)
{
    return (int16_t)~sparse_noise(volume, point, level);
}

int16_t sample_of_distance(double distance, uint32_t level)
{
    return (int16_t)fmax(DEEP_SOLID, fmin(OPEN_AIR, floor(distance * SAMPLE_UNIT / (1U << level))));
}

uint8_t volume_material(const test_volume *volume, const int32_t point[3])
{
    return (uint8_t)(bits_at(volume, point) >> 56);
}

cell_box cube_of_cells(int32_t min, int32_t max)
{
    return (cell_box){{min, min, min}, {max, max, max}};
}

static void fill_row(const test_volume *volume, sample_block *block, uint32_t y, uint32_t z)
{
    cell_box row = {0};
    const uint32_t first[] = {0, y, z};

    for (int axis = 0; axis < 3; axis++)
        row.min[axis] = row.max[axis] =
            block->origin[axis] - volume->origin[axis] + (int32_t)(first[axis] << block->level);

    row.max[0] += (int32_t)((block->size[0] - 1) << block->level);

    if (!cell_boxes_meet(&row, &volume->extent))
        return;

    for (uint32_t x = 0; x < block->size[0]; x++, row.min[0] += 1 << block->level) {
        if (row.min[0] >= volume->extent.min[0] && row.min[0] <= volume->extent.max[0]) {
            block->values[sample_index(block, x, y, z)] = volume->formula(volume, row.min, block->level);
            block->materials[sample_index(block, x, y, z)] = volume_material(volume, row.min);
        }
    }
}

/* What pads the rows is solid, so that it would show. */
static scree_status fill_block(const void *user, sample_block *block, arena *scratch)
{
    const test_volume *volume = user;
    size_t count = (size_t)block->slice_stride * block->size[2];

    (void)scratch;
    memset(block->values, 0x80, (count + BLOCK_SLACK) * sizeof *block->values);
    memset(block->materials, 0, count);
    block->has_several_materials = volume->has_materials;
    block->material = (uint8_t)volume->seed;

    for (uint32_t z = 0; z < block->size[2]; z++) {
        for (uint32_t y = 0; y < block->size[1]; y++) {
            memset(&block->values[sample_index(block, 0, y, z)], 0x7F,
                   block->size[0] * sizeof *block->values);
            fill_row(volume, block, y, z);
        }
    }

    return SCREE_OK;
}

static void frame_part(const test_volume *volume, const volume_part *part, int32_t origin[3],
                       uint32_t size[3])
{
    for (int axis = 0; axis < 3; axis++) {
        origin[axis] = volume->origin[axis] + part->corner[axis] - (1 << part->level);
        size[axis] = part->cells[axis] + 3;
    }
}

scree_status mesh_volume_part(const test_volume *volume, const volume_part *part, arena *scratch,
                              scree_mesh **mesh)
{
    sample_block block;
    int32_t origin[3];
    uint32_t size[3];

    arena_reset(scratch);
    frame_part(volume, part, origin, size);
    TRY(block_create(&block, origin, size, part->level, scratch));
    TRY(fill_block(volume, &block, scratch));

    mesh_request request = {.samples = &block,
                            .cell_size = volume->cell_size != 0 ? volume->cell_size : 1,
                            .simd = volume->simd != SCREE_SIMD_AUTO ? volume->simd : simd_best(),
                            .finer = part->finer,
                            .read_finer = fill_block,
                            .user = volume};

    return mesh_samples(&request, scratch, mesh);
}

mesh_set new_mesh_set(void)
{
    mesh_set set = {.scratch = {.memory = heap_open(&(scree_context_desc){0})},
                    .meshes = test_allocate(MOST_MESHES, sizeof(scree_mesh *))};

    assert_that(set.scratch.memory);
    return set;
}

void free_mesh_set(mesh_set *set)
{
    heap *memory = set->scratch.memory;

    for (uint32_t i = 0; i < set->count; i++)
        scree_mesh_release(set->meshes[i]);

    free(set->meshes);
    arena_destroy(&set->scratch);
    heap_close(memory);
}

static void check_vertices(const scree_mesh *mesh)
{
    bool *is_used = test_allocate(mesh->vertex_count, sizeof *is_used);

    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        assert_that(mesh->indices[i] < mesh->vertex_count);
        is_used[mesh->indices[i]] = true;
    }

    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const float *normal = &mesh->normals[3 * i];

        assert_that(is_used[i] && mesh->uvs[2 * i] == 0 && mesh->uvs[2 * i + 1] == 0);
        assert_near(length_of((vec3){normal[0], normal[1], normal[2]}), 1, 5e-7);
    }

    free(is_used);
}

void add_volume_part(mesh_set *set, const test_volume *volume, const volume_part *part)
{
    cell_box box;
    scree_mesh *mesh = NULL;

    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = part->corner[axis];
        box.max[axis] = part->corner[axis] + (int32_t)(part->cells[axis] << part->level);
    }

    if (cell_boxes_meet(&box, &volume->extent))
        assert_ok(mesh_volume_part(volume, part, &set->scratch, &mesh));

    if (mesh) {
        assert_that(mesh->triangle_count > 0 && set->count < MOST_MESHES);
        check_vertices(mesh);
        set->meshes[set->count++] = mesh;
    }
}

mesh_set mesh_in_blocks(const test_volume *volume, const uint32_t cells[3])
{
    mesh_set set = new_mesh_set();
    const cell_box *box = &volume->extent;

    for (int32_t z = box->min[2] - 1; z <= box->max[2]; z += (int32_t)cells[2]) {
        for (int32_t y = box->min[1] - 1; y <= box->max[1]; y += (int32_t)cells[1]) {
            for (int32_t x = box->min[0] - 1; x <= box->max[0]; x += (int32_t)cells[0])
                add_volume_part(&set, volume,
                                &(volume_part){.corner = {x, y, z}, .cells = {cells[0], cells[1], cells[2]}});
        }
    }

    return set;
}

static uint32_t finer_neighbors(const int chunk[3], uint32_t divided)
{
    uint32_t finer = 0;

    for (int i = 0; i < 27; i++) {
        int x = i % 3 - 1 - chunk[0], y = i / 3 % 3 - 1 - chunk[1], z = i / 9 - 1 - chunk[2];

        if (((divided >> i) & 1) && x * x + y * y + z * z < 3)
            finer |= neighbor_bit(x, y, z);
    }

    return finer;
}

mesh_set mesh_in_two_levels(const test_volume *volume, uint32_t level, uint32_t divided)
{
    mesh_set set = new_mesh_set();
    int32_t half = CHUNK_CELLS << (level - 1);

    for (int i = 0; i < 27; i++) {
        const int chunk[] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        bool is_divided = (divided >> i) & 1;
        volume_part part = {.cells = {CHUNK_CELLS, CHUNK_CELLS, CHUNK_CELLS},
                            .level = level - is_divided,
                            .finer = is_divided ? 0 : finer_neighbors(chunk, divided)};

        for (int child = 0; child < (is_divided ? 8 : 1); child++) {
            for (int axis = 0; axis < 3; axis++)
                part.corner[axis] = (2 * chunk[axis] + ((child >> axis) & 1)) * half;

            add_volume_part(&set, volume, &part);
        }
    }

    return set;
}

typedef struct shaded_point {
    vec3 position;
    vec3 normal;
} shaded_point;

static void check_shared_normals(mesh_set *set)
{
    uint32_t count = 0;
    index_table table;

    for (uint32_t i = 0; i < set->count; i++)
        count += set->meshes[i]->vertex_count;

    shaded_point *points = test_allocate(count, sizeof *points), *point = points;
    assert_that(table_create(&table, count, &set->scratch) == SCREE_OK);

    for (uint32_t i = 0; i < set->count; i++) {
        const scree_mesh *mesh = set->meshes[i];

        for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++, point++) {
            const float *at = &mesh->positions[3 * vertex], *normal = &mesh->normals[3 * vertex];
            uint64_t bits[3];

            *point = (shaded_point){plus(mesh->origin, (vec3){at[0], at[1], at[2]}),
                                    {normal[0], normal[1], normal[2]}};
            memcpy(bits, &point->position, sizeof bits);
            uint32_t *slot = table_first(&table, scramble(scramble(scramble(bits[0]) + bits[1]) + bits[2]));

            while (*slot != NO_INDEX && taxicab_norm(minus(points[*slot].position, point->position)) != 0)
                slot = table_next(&table, slot);

            assert_that(*slot == NO_INDEX || taxicab_norm(minus(points[*slot].normal, point->normal)) == 0);
            *slot = (uint32_t)(point - points);
        }
    }

    free(points);
}

skin_survey finish_mesh_set(mesh_set set)
{
    skin_survey survey = assert_sound_skin(survey_skin(set.meshes, set.count, NULL));

    check_shared_normals(&set);
    free_mesh_set(&set);
    return survey;
}
