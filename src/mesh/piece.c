/* Making and sharing pieces. */

#include "mesh/piece.h"

#include "core/atomic.h"
#include "core/error.h"

#include <string.h>

struct scree_piece {
    shared_count references;
    scree_mesh *mesh;
    scree_collider *collider;
    mass_properties mass;
};

scree_piece *piece_create(heap *memory, scree_mesh *mesh, scree_collider *collider,
                          const mass_properties *mass)
{
    scree_piece *piece = HEAP_NEW(memory, scree_piece);

    if (!piece) {
        scree_mesh_release(mesh);
        scree_collider_destroy(collider);
        return NULL;
    }

    shared_store(&piece->references, 1);
    piece->mesh = mesh;
    piece->collider = collider;
    piece->mass = *mass;
    return piece;
}

scree_status scree_piece_get_data(const scree_piece *piece, scree_piece_data *data, scree_error *error)
{
    TRY(REQUIRE(error, piece));
    TRY(REQUIRE(error, data));

    *data = (scree_piece_data){
        .mesh = piece->mesh,
        .collider = piece->collider,
        .volume = piece->mass.volume,
        .center = piece->mass.center,
    };

    memcpy(data->inertia, piece->mass.inertia, sizeof data->inertia);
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

    scree_mesh_release(piece->mesh);
    scree_collider_destroy(piece->collider);
    heap_free(piece);
}
