/* print_terrain_hashes scalar|avx2|avx512|neon

   Prints a hash of all the meshes of several terrains, with levels of detail and edits, to compare between
   machines and instruction sets. */

#include "core/compiler.h"
#include "core/random.h"

#include <scree/scree.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint16_t)) {
        uint16_t pair;

        memcpy(&pair, (const char *)bytes + at, sizeof pair);
        hash = scramble(hash + pair + 1);
    }

    return hash;
}

static uint64_t hash_mesh(const scree_mesh_data *mesh)
{
    uint64_t hash = hash_bytes(0, &mesh->origin, sizeof mesh->origin);

    hash = hash_bytes(hash, mesh->positions, mesh->vertex_count * sizeof(float[3]));
    hash = hash_bytes(hash, mesh->normals, mesh->vertex_count * sizeof(float[3]));
    hash = hash_bytes(hash, mesh->indices, mesh->triangle_count * sizeof(uint32_t[3]));
    return hash_bytes(hash, mesh->materials, mesh->triangle_count * sizeof(uint16_t));
}

/* Every case of marching cubes, with values of all sizes. */
static void fill_randomly(void *user, const scree_sample_block *block)
{
    uint32_t count = block->size[0] * block->size[1] * block->size[2];

    (void)user;

    for (uint32_t i = 0; i < count; i++) {
        uint64_t bits = 1;

        for (uint32_t axis = 0, rest = i; axis < 3; rest /= block->size[axis++])
            bits = scramble(bits + (uint32_t)block->origin[axis] + rest % block->size[axis] * block->step);

        block->distances[i] = (float)((int32_t)(bits & 0xFFFF) - 0x8000) / (float)(1U << (8 + (bits >> 60)));
        block->materials[i] = (uint8_t)((bits >> 16) & 3);
    }
}

typedef struct scene {
    const char *name;
    scree_terrain_desc desc;
    scree_vec3 at;
} scene;

static const scree_noise_desc warped = {.kind = SCREE_NOISE_RIDGED, .warp = 20, .relief = 32};
static const scree_noise_desc caves = {.relief = 64, .depth_limit = 0.25};

static const scene scenes[] = {
    {.name = "hills", .desc = {.field = SCREE_FIELD_HILLS, .seed = 1}},
    {.name = "far hills", .desc = {.field = SCREE_FIELD_HILLS, .cell_size = 0.75}, .at = {7e8, 0, -6e8}},
    {.name = "plain", .desc = {.field = SCREE_FIELD_PLAIN}},
    {.name = "asteroid", .desc = {.field = SCREE_FIELD_ASTEROID, .seed = 2}, .at = {0, 20, 0}},
    {.name = "planet", .desc = {.field = SCREE_FIELD_PLANET, .radius = 1000}, .at = {0, 1000, 0}},
    {.name = "warped", .desc = {.field = SCREE_FIELD_NOISE, .noise = &warped}},
    {.name = "caves", .desc = {.field = SCREE_FIELD_NOISE, .noise = &caves, .seed = 3}},
    {.name = "random", .desc = {.field = SCREE_FIELD_FUNCTION, .function = fill_randomly}},
};

/* An emulator is slow, so a scene is cut down to a strip that runs from the viewer into the next level. */
static scree_terrain_desc strip_of(const scene *shown)
{
    scree_terrain_desc desc = shown->desc;
    const double at[] = {shown->at.x, shown->at.y, shown->at.z};
    const int32_t before[] = {0, 30, 0}, after[] = {180, 30, 30};

    for (int axis = 0; axis < 3; axis++) {
        int32_t cell = (int32_t)(at[axis] / (desc.cell_size != 0 ? desc.cell_size : 1));

        desc.min[axis] = cell - before[axis];
        desc.max[axis] = cell + after[axis];
    }

    return desc;
}

/* Gives false if the scene has no triangles. */
static bool print_scene(scree_context *context, const scene *shown, scree_error *error)
{
    scree_terrain_desc desc = strip_of(shown);
    scree_world *terrain = scree_terrain_create(context, &desc, error);
    scree_feed *feed = scree_feed_create(terrain, error);
    uint64_t hash = 0, triangle_count = 0;

    scree_terrain_set_viewer(terrain, 0, &(scree_viewer){.at = shown->at, .radius = 170, .detail = 1}, error);
    scree_world_edit(terrain, &(scree_edit){.op = SCREE_ADD, .at = shown->at, .radius = 9, .material = 1},
                     error);
    scree_world_edit(terrain, &(scree_edit){.op = SCREE_SUBTRACT, .at = shown->at, .radius = 5}, error);
    scree_world_update(terrain, error);

    for (scree_change change; feed && scree_feed_next(feed, &change);) {
        scree_mesh_data mesh;

        if (change.mesh && scree_mesh_get_data(change.mesh, &mesh, error) == SCREE_OK) {
            hash += hash_mesh(&mesh);
            triangle_count += mesh.triangle_count;
        }
    }

    printf("%s: %" PRIu64 " triangles, %016" PRIx64 "\n", shown->name, triangle_count, hash);
    scree_world_destroy(terrain);
    return triangle_count > 0;
}

int main(int count, char **arguments)
{
    static const char *const names[] = {[SCREE_SIMD_SCALAR] = "scalar",
                                        [SCREE_SIMD_AVX2] = "avx2",
                                        [SCREE_SIMD_AVX512] = "avx512",
                                        [SCREE_SIMD_NEON] = "neon"};
    scree_context_desc desc = {.simd = SCREE_SIMD_NEON};
    scree_error error = {0};
    bool has_surfaces = true;

    while (desc.simd != SCREE_SIMD_AUTO && (count != 2 || strcmp(arguments[1], names[desc.simd]) != 0))
        desc.simd--;

    if (desc.simd == SCREE_SIMD_AUTO) {
        (void)fprintf(stderr, "usage: print_terrain_hashes scalar|avx2|avx512|neon\n");
        return 2;
    }

    scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, &error);

    for (size_t i = 0; context && i < COUNT_OF(scenes); i++)
        has_surfaces &= print_scene(context, &scenes[i], &error);

    scree_context_destroy(context);

    if (error.code != SCREE_OK || !has_surfaces) {
        (void)fprintf(stderr, "%s\n", error.code != SCREE_OK ? error.message : "a terrain has no surface");
        return EXIT_FAILURE;
    }

    return EXIT_SUCCESS;
}
