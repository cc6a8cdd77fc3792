#include "player.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const uint32_t fnv_prime = 16777619;

void take_world(player *self, scree_world *world)
{
    scree_world_destroy(self->world);
    self->world = world;
    self->feed = world ? scree_feed_create(world, &self->error) : NULL;
}

void take_solid(player *self, scree_solid *solid)
{
    scree_solid_destroy(self->solid);
    self->solid = solid;
}

void take_pattern(player *self, scree_pattern *pattern)
{
    scree_pattern_destroy(self->pattern);
    self->pattern = pattern;
}

void take_structure(player *self, scree_structure *structure)
{
    scree_structure_destroy(self->structure);
    self->structure = structure;
}

void take_pieces(player *self, scree_piece *const *pieces, uint32_t count)
{
    while (self->piece_count > 0)
        scree_piece_release(self->pieces[--self->piece_count]);

    free(self->pieces);
    self->pieces = count > 0 ? calloc(count, sizeof(scree_piece *)) : NULL;

    for (; self->pieces && self->piece_count < count; self->piece_count++)
        self->pieces[self->piece_count] = scree_piece_retain(pieces[self->piece_count]);
}

static void digest_bytes(digest *total, const void *bytes, size_t size)
{
    for (size_t i = 0; bytes && i < size; i++)
        total->sum = (total->sum ^ ((const uint8_t *)bytes)[i]) * fnv_prime;
}

void digest_mesh(player *self, digest *total, const scree_mesh *mesh)
{
    scree_mesh_data data = {0};
    scree_mesh_get_data(mesh, &data, &self->error);

    digest_bytes(total, &data.origin, sizeof data.origin);
    digest_bytes(total, data.positions, data.vertex_count * sizeof(float[3]));
    digest_bytes(total, data.normals, data.vertex_count * sizeof(float[3]));
    digest_bytes(total, data.uvs, data.vertex_count * sizeof(float[2]));
    digest_bytes(total, data.indices, data.triangle_count * sizeof(uint32_t[3]));
    digest_bytes(total, data.materials, data.triangle_count * sizeof(uint16_t));
    total->triangles += data.triangle_count;
}

void digest_piece(player *self, digest *total, const scree_piece *piece)
{
    scree_piece_data data = {0};
    scree_collider_data collider = {0};

    scree_piece_get_data(piece, &data, &self->error);
    digest_mesh(self, total, data.mesh);
    digest_bytes(total, &data.volume, sizeof data.volume);
    digest_bytes(total, &data.center, sizeof data.center);
    digest_bytes(total, data.inertia, sizeof data.inertia);

    if (data.collider)
        scree_collider_get_data(data.collider, &collider, &self->error);

    for (uint32_t i = 0; i < collider.hull_count; i++)
        digest_bytes(total, collider.points + 3 * collider.hulls[i].first_point,
                     collider.hulls[i].point_count * sizeof(float[3]));
}

void answer_with(player *self, uint64_t hash, const digest *total)
{
    char digits[2 * sizeof hash + 1];

    (void)snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    cJSON_AddStringToObject(self->answer, "hash", digits);
    cJSON_AddNumberToObject(self->answer, "digest", total->sum);
    cJSON_AddNumberToObject(self->answer, "triangles", total->triangles);
}
