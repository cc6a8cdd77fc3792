/* Making and sharing pieces. */

#include "mesh/piece.h"

#include "core/atomic.h"
#include "core/error.h"

#include <string.h>

struct scree_piece {
    shared_count references;
    scree_piece_data data;
    scree_bond bonds[];
};

void piece_data_release(const scree_piece_data *parts)
{
    scree_mesh_release(parts->mesh);

    /* The user sees the collider as const, since it belongs to the piece. */
    scree_collider_destroy(
        (scree_collider *)(uintptr_t)parts->collider); /* NOLINT(performance-no-int-to-ptr) */
}

void piece_data_set_mass(scree_piece_data *parts, mass_properties mass)
{
    parts->volume = mass.volume;
    parts->center = mass.center;
    memcpy(parts->inertia, mass.inertia, sizeof parts->inertia);
}

scree_piece *piece_create(heap *memory, const scree_piece_data *parts)
{
    scree_piece *piece =
        heap_allocate(memory, 1, sizeof(scree_piece) + (uint64_t)parts->bond_count * sizeof(scree_bond));

    if (!piece) {
        piece_data_release(parts);
        return NULL;
    }

    for (uint32_t i = 0; i < parts->bond_count; i++)
        piece->bonds[i] = parts->bonds[i];

    shared_store(&piece->references, 1);
    piece->data = *parts;
    piece->data.bonds = piece->bonds;
    return piece;
}

scree_status scree_piece_get_data(const scree_piece *piece, scree_piece_data *data, scree_error *error)
{
    TRY(REQUIRE(error, piece));
    TRY(REQUIRE(error, data));

    *data = piece->data;
    return SCREE_OK;
}

scree_piece *scree_piece_retain(scree_piece *piece)
{
    if (piece)
        shared_add(&piece->references, 1);

    return piece;
}

void scree_piece_release(scree_piece *piece)
{
    if (!piece || !shared_drop(&piece->references))
        return;

    piece_data_release(&piece->data);
    heap_free(piece);
}
