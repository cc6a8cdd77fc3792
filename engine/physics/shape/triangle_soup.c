/* A soup is closed if its edges cancel, which a sum of hashes of their ends' positions shows without a table,
   however the vertices are split. */

#include "physics/shape/triangle_soup.h"

#include "core/error.h"
#include "core/random.h"
#include "mesh/mesh.h"

static uint64_t hash_of_position(vec3f position)
{
    uint32_t bits[3];

    position = plusf(position, (vec3f){0}); /* makes -0 into 0 */
    memcpy(bits, &position, sizeof bits);
    return scramble(scramble((uint64_t)bits[0] << 32 | bits[1]) + bits[2]);
}

/* Changes sign with the direction. */
static uint64_t hash_of_edge(uint64_t from, uint64_t to)
{
    return from * (to >> 32 | to << 32) - to * (from >> 32 | from << 32);
}

scree_status soup_begin(triangle_soup *soup, uint32_t capacity, arena *scratch)
{
    *soup = (triangle_soup){0};
    TRY_MEMORY(soup->triangles = ARENA_ARRAY(scratch, flat_triangle, capacity));
    TRY_MEMORY(soup->boxes = ARENA_ARRAY(scratch, aabb, capacity));
    TRY_MEMORY(soup->numbers = ARENA_ARRAY(scratch, uint32_t, capacity));
    return SCREE_OK;
}

scree_status soup_add(triangle_soup *soup, const mesh_source *source, uint32_t first, uint32_t count,
                      arena *scratch)
{
    if (count == 0)
        return SCREE_OK;

    const uint32_t *indices = source->mesh->indices + 3 * (size_t)first;
    uint32_t low = indices[0], high = indices[0];

    for (size_t i = 0; i < 3 * (size_t)count; i++) {
        low = indices[i] < low ? indices[i] : low;
        high = indices[i] > high ? indices[i] : high;
    }

    vec3f *points = ARENA_ARRAY(scratch, vec3f, high - low + 1);
    uint64_t *hashes = ARENA_ARRAY(scratch, uint64_t, high - low + 1);

    TRY_MEMORY(points);
    TRY_MEMORY(hashes);

    for (size_t i = 0; i <= high - low; i++) {
        const float *position = source->mesh->positions + 3 * (low + i);

        points[i] = narrow(plus((vec3){position[0], position[1], position[2]}, source->offset));
        hashes[i] = hash_of_position(points[i]);
    }

    for (size_t t = 0; t < count; t++) {
        uint32_t a = indices[3 * t] - low, b = indices[3 * t + 1] - low, c = indices[3 * t + 2] - low;
        flat_triangle triangle = {{points[a], points[b], points[c]}};

        soup->edge_sum += hash_of_edge(hashes[a], hashes[b]) + hash_of_edge(hashes[b], hashes[c]) +
                          hash_of_edge(hashes[c], hashes[a]);
        soup->triangles[soup->count] = triangle;
        soup->boxes[soup->count] = aabbs_joined(
            aabbs_joined(aabb_of_point(points[a]), aabb_of_point(points[b])), aabb_of_point(points[c]));
        soup->numbers[soup->count] = soup->seen++;
        soup->count += taxicab_norm(flat_triangle_area(&triangle)) != 0;
    }

    return SCREE_OK;
}
