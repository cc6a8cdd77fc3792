#include "golden/digest.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_CHUNKS = 256
};

void digest_number(digest *sum, uint64_t number)
{
    sum->hash = scramble(sum->hash + number + 1);
}

/* Every platform that scree runs on is little-endian. */
static void digest_bytes(digest *sum, const void *bytes, size_t size)
{
    for (size_t i = 0; bytes && i < size; i++)
        digest_number(sum, ((const uint8_t *)bytes)[i]);
}

static void digest_mesh(digest *sum, const scree_mesh *mesh)
{
    scree_mesh_data data = {0};

    scree_mesh_get_data(mesh, &data, sum->error);
    digest_bytes(sum, &data.origin, sizeof data.origin);
    digest_bytes(sum, data.positions, data.vertex_count * sizeof(float[3]));
    digest_bytes(sum, data.normals, data.vertex_count * sizeof(float[3]));
    digest_bytes(sum, data.uvs, data.vertex_count * sizeof(float[2]));
    digest_bytes(sum, data.indices, data.triangle_count * sizeof(uint32_t[3]));
    digest_bytes(sum, data.materials, data.triangle_count * sizeof(uint16_t));
    sum->triangle_count += data.triangle_count;
}

static void digest_collider(digest *sum, const scree_collider *collider)
{
    scree_collider_data data = {0};

    scree_collider_get_data(collider, &data, sum->error);
    digest_bytes(sum, data.points, data.point_count * sizeof(float[3]));
    digest_bytes(sum, data.triangles, data.triangle_count * sizeof(uint8_t[3]));
    digest_number(sum, data.chain_count);
    sum->hull_count += data.hull_count;
}

void digest_pieces(digest *sum, scree_piece *const *pieces, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        scree_piece_data data = {0};

        scree_piece_get_data(pieces[i], &data, sum->error);
        digest_mesh(sum, data.mesh);
        digest_bytes(sum, &data.volume, sizeof data.volume);
        digest_bytes(sum, &data.center, sizeof data.center);
        digest_bytes(sum, data.inertia, sizeof data.inertia);

        if (data.collider)
            digest_collider(sum, data.collider);
    }

    if (count > 0)
        digest_number(sum, scree_pieces_hash(pieces, count, sum->error));

    sum->piece_count += count;
}

void digest_update(digest *sum, scree_world *world, scree_feed *feed)
{
    scree_world_update(world, sum->error);
    digest_number(sum, scree_world_hash(world, sum->error));

    for (scree_edit_result result; scree_world_next_result(world, &result);) {
        digest_bytes(sum, &result.bounds, sizeof result.bounds);
        digest_pieces(sum, result.pieces, result.piece_count);

        for (uint32_t i = 0; i < result.amount_count; i++) {
            digest_bytes(sum, &result.amounts[i].removed, sizeof(double));
            digest_bytes(sum, &result.amounts[i].added, sizeof(double));
        }
    }

    for (scree_change change; scree_feed_next(feed, &change);) {
        digest_number(sum, change.chunk);

        if (change.mesh)
            digest_mesh(sum, change.mesh);
    }
}

void digest_colliders(digest *sum, const scree_world *world, const scree_box *box)
{
    uint64_t chunks[MOST_CHUNKS];
    uint32_t count = scree_world_query_box(world, box, chunks, MOST_CHUNKS, sum->error);

    for (uint32_t i = 0; i < count && i < MOST_CHUNKS; i++) {
        scree_collider *collider = scree_collider_create(world, chunks[i], sum->error);

        digest_collider(sum, collider);
        scree_collider_destroy(collider);
    }
}

void digest_save(digest *sum, const scree_world *world)
{
    size_t size = scree_world_save(world, NULL, 0, sum->error);
    void *save = malloc(size + 1);

    digest_bytes(sum, save, scree_world_save(world, save, size, sum->error));
    free(save);
}

void print_digest(const digest *sum, const char *kind, const char *name)
{
    printf("%s, %s: %" PRIu64 " triangles, %" PRIu64 " hulls, %" PRIu64 " pieces, %016" PRIx64 "\n", kind,
           name, sum->triangle_count, sum->hull_count, sum->piece_count, sum->hash);

    if (sum->triangle_count == 0 && sum->error->code == SCREE_OK)
        *sum->error = (scree_error){.code = SCREE_BAD_STATE, .message = "a scene has no triangles"};
}

scree_vec3 random_point(random_stream *random, double reach)
{
    scree_vec3 point;

    point.x = random_between(random, -reach, reach);
    point.y = random_between(random, -reach, reach);
    point.z = random_between(random, -reach, reach);
    return point;
}
