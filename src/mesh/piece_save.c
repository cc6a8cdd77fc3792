/* The save of a list of pieces: all that each one's data holds, as it is. */

#include "core/context.h"
#include "mesh/mesh.h"
#include "mesh/piece.h"
#include "mesh/save_parts.h"

enum {
    LEAST_WORDS_PER_VERTEX = 5,
    WORDS_PER_TRIANGLE = 4,
    WORDS_PER_BOND = 15,
    LEAST_WORDS_PER_PIECE = 40,
};

typedef struct piece_list {
    scree_piece *const *items;
    uint32_t count;
} piece_list;

static void save_mesh(save_writer *writer, const scree_mesh *mesh)
{
    size_t count = mesh->vertex_count;

    save_vec3(writer, mesh->origin);
    save_word(writer, (mesh->normals ? WITH_NORMALS : 0U) | (mesh->colors ? WITH_COLORS : 0U));
    save_word(writer, mesh->vertex_count);
    save_word(writer, mesh->triangle_count);
    save_floats(writer, mesh->positions, 3 * count);
    save_floats(writer, mesh->uvs, 2 * count);
    save_floats(writer, mesh->normals, mesh->normals ? 3 * count : 0);

    for (size_t i = 0; mesh->colors && i < count; i++)
        save_bytes(writer, mesh->colors + 4 * i);

    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        save_word(writer, mesh->indices[i]);

    for (size_t i = 0; i < mesh->triangle_count; i++)
        save_word(writer, mesh->materials[i]);
}

static void save_piece(save_writer *writer, const scree_piece_data *data)
{
    save_mesh(writer, data->mesh);
    save_hulls(writer, data->collider);
    save_double(writer, data->volume);
    save_vec3(writer, data->center);

    for (size_t i = 0; i < COUNT_OF(data->inertia); i++)
        save_double(writer, data->inertia[i]);

    save_word(writer, data->cell);
    save_word(writer, data->is_remainder);
    save_word(writer, data->bond_count);

    for (const scree_bond *bond = data->bonds; bond < data->bonds + data->bond_count; bond++) {
        save_word(writer, bond->neighbor);
        save_double(writer, bond->area);
        save_vec3(writer, bond->normal);
        save_vec3(writer, bond->center);
    }
}

void piece_write(save_writer *writer, const scree_piece *piece)
{
    scree_piece_data data;

    scree_piece_get_data(piece, &data, NULL);
    save_piece(writer, &data);
}

static void save_pieces(const void *source, save_writer *writer)
{
    const piece_list *pieces = source;

    save_word(writer, pieces->count);

    for (uint32_t i = 0; i < pieces->count; i++)
        piece_write(writer, pieces->items[i]);
}

static scree_status check_pieces(scree_piece *const *pieces, uint32_t count, scree_error *error)
{
    if (count > 0)
        TRY(REQUIRE(error, pieces));

    for (uint32_t i = 0; i < count; i++)
        if (!pieces[i])
            return FAIL_AT(error, SCREE_INVALID_ARGUMENT, i, "piece %u is NULL", i);

    return SCREE_OK;
}

uint64_t scree_pieces_hash(scree_piece *const *pieces, uint32_t count, scree_error *error)
{
    if (check_pieces(pieces, count, error) != SCREE_OK)
        return 0;

    return save_hash(SCREE_KIND_PIECES, save_pieces, &(piece_list){pieces, count});
}

size_t scree_pieces_save(scree_piece *const *pieces, uint32_t count, void *buffer, size_t capacity,
                         scree_error *error)
{
    if (check_pieces(pieces, count, error) != SCREE_OK)
        return 0;

    return save_to_buffer(SCREE_KIND_PIECES, save_pieces, &(piece_list){pieces, count}, buffer, capacity,
                          error);
}

static scree_status load_streams(save_reader *reader, scree_mesh *mesh)
{
    size_t count = mesh->vertex_count;

    for (size_t i = 0; i < count; i++)
        TRY(load_position(reader, (vec3f *)mesh->positions + i));

    TRY(load_floats(reader, mesh->uvs, 2 * count));
    TRY(load_floats(reader, mesh->normals, mesh->normals ? 3 * count : 0));

    for (size_t i = 0; mesh->colors && i < count; i++)
        load_bytes(reader, mesh->colors + 4 * i);

    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        TRY(load_index(reader, mesh->vertex_count, &mesh->indices[i]));

    for (size_t i = 0; i < mesh->triangle_count; i++) {
        uint32_t material;

        TRY(load_index(reader, UINT16_MAX + 1, &material));
        mesh->materials[i] = (uint16_t)material;
    }

    return SCREE_OK;
}

static scree_status load_bonds(save_reader *reader, arena *scratch, scree_piece_data *data)
{
    scree_bond *bonds;

    TRY(load_count(reader, WORDS_PER_BOND, &data->bond_count));
    TRY_MEMORY(data->bonds = bonds = ARENA_ZEROED(scratch, scree_bond, data->bond_count));

    for (uint32_t i = 0; i < data->bond_count; i++) {
        bonds[i].neighbor = load_word(reader);
        TRY(load_finite_double(reader, &bonds[i].area));
        TRY(load_finite_vec3(reader, &bonds[i].normal));
        TRY(load_finite_vec3(reader, &bonds[i].center));
        TRY_SOUND(bonds[i].area >= 0 && (i == 0 || bonds[i].neighbor > bonds[i - 1].neighbor));
    }

    return SCREE_OK;
}

/* May leave a mesh and a collider to release, even on failure. */
static scree_status load_piece_data(save_reader *reader, arena *scratch, scree_piece_data *data)
{
    uint32_t streams, vertex_count, triangle_count, is_remainder;
    scree_collider *collider = NULL;
    vec3 origin;

    TRY(load_finite_vec3(reader, &origin));
    TRY(load_index(reader, (WITH_NORMALS | WITH_COLORS) + 1, &streams));
    TRY(load_count(reader, LEAST_WORDS_PER_VERTEX, &vertex_count));
    TRY(load_count(reader, WORDS_PER_TRIANGLE, &triangle_count));
    TRY_MEMORY(data->mesh = mesh_create(scratch->memory, vertex_count, triangle_count, streams));
    data->mesh->origin = origin;

    TRY(load_streams(reader, data->mesh));
    TRY(load_hulls(reader, origin, scratch, &collider));
    data->collider = collider;

    TRY(load_finite_double(reader, &data->volume));
    TRY(load_finite_vec3(reader, &data->center));
    TRY_SOUND(data->volume > 0);

    for (size_t i = 0; i < COUNT_OF(data->inertia); i++)
        TRY(load_finite_double(reader, &data->inertia[i]));

    data->cell = load_word(reader);
    TRY(load_index(reader, 2, &is_remainder));
    data->is_remainder = is_remainder;
    return load_bonds(reader, scratch, data);
}

scree_status piece_read(save_reader *reader, arena *scratch, scree_piece **piece)
{
    scree_piece_data data = {0};
    arena_mark mark = arena_save(scratch);
    scree_status status = load_piece_data(reader, scratch, &data);

    if (status != SCREE_OK) {
        piece_data_release(&data);
        return status;
    }

    TRY_MEMORY(*piece = piece_create(scratch->memory, &data));
    arena_rewind(scratch, mark);
    return SCREE_OK;
}

/* Writes to `pieces` only once all are sound. */
static scree_status load_pieces(save_reader *reader, uint32_t count, arena *scratch, scree_piece **pieces)
{
    scree_piece **loaded = ARENA_ZEROED(scratch, scree_piece *, count);
    scree_status status = SCREE_OK;
    TRY_MEMORY(loaded);

    for (uint32_t i = 0; i < count && status == SCREE_OK; i++)
        status = piece_read(reader, scratch, &loaded[i]);

    if (status == SCREE_OK)
        status = load_end(reader);

    for (uint32_t i = 0; i < count; i++) {
        if (status == SCREE_OK)
            pieces[i] = loaded[i];
        else
            scree_piece_release(loaded[i]);
    }

    return status;
}

uint32_t scree_pieces_load(scree_context *context, const void *save, size_t size, scree_piece **pieces,
                           uint32_t capacity, scree_error *error)
{
    save_reader reader;
    uint32_t count;

    if (REQUIRE(error, context) != SCREE_OK ||
        load_begin_kind(save, size, SCREE_KIND_PIECES, "pieces", &reader, error) != SCREE_OK)
        return 0;

    scree_status status = load_count(&reader, LEAST_WORDS_PER_PIECE, &count);

    if (status == SCREE_OK && pieces && count > capacity)
        status = FAIL(error, SCREE_OUT_OF_RANGE, "the save holds %u pieces, but there is room for %u", count,
                      capacity);

    if (status == SCREE_OK && pieces) {
        arena scratch = {.memory = context->memory};

        status = load_pieces(&reader, count, &scratch, pieces);
        arena_destroy(&scratch);
    }

    return load_explain(error, status, "sound pieces") == SCREE_OK ? count : 0;
}
