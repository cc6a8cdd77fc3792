#include "gpu/support/twin_terrains.h"

#include "mesh/mesh.h"

twin_terrains twin_terrains_create(const compute_rig *rig, scree_terrain_desc desc)
{
    scree_error error = {0};
    twin_terrains twins = {scree_terrain_create(rig->context, &desc, &error),
                           scree_terrain_create(rig->plain, &desc, &error)};

    assert_no_error(&error);
    return twins;
}

void twin_terrains_destroy(twin_terrains twins)
{
    scree_world_destroy(twins.on_gpu);
    scree_world_destroy(twins.on_cpu);
}

void twins_set_viewer(twin_terrains twins, scree_viewer viewer)
{
    set_viewer(twins.on_gpu, 0, viewer);
    set_viewer(twins.on_cpu, 0, viewer);
}

void twins_queue_edit(twin_terrains twins, scree_edit edit)
{
    queue_edit(twins.on_gpu, edit);
    queue_edit(twins.on_cpu, edit);
}

uint64_t assert_same_chunks(const mirror *one, const mirror *other)
{
    uint64_t triangle_count = 0;

    assert_int_equal(one->chunk_count, other->chunk_count);

    for (const mirrored_chunk *chunk = NULL; mirror_next(one, &chunk);) {
        const mirrored_chunk *twin = mirror_find(other, chunk->id);

        assert_that(twin != NULL);
        assert_same_mesh(chunk->mesh, twin->mesh);
        assert_memory_equal(chunk->mesh->vertex_materials, twin->mesh->vertex_materials,
                            chunk->mesh->vertex_count);
        triangle_count += chunk->mesh->triangle_count;
    }

    assert_that(triangle_count > 0);
    return triangle_count;
}

uint64_t assert_same_terrains(twin_terrains twins)
{
    mirror one = mirror_create(twins.on_gpu), other = mirror_create(twins.on_cpu);
    uint64_t triangle_count = assert_same_chunks(&one, &other);

    assert_int_equal(terrain_info_of(twins.on_gpu).meshed_count, terrain_info_of(twins.on_cpu).meshed_count);
    mirror_destroy(&one);
    mirror_destroy(&other);
    return triangle_count;
}

uint64_t twins_update(twin_terrains twins)
{
    update_world(twins.on_gpu);
    update_world(twins.on_cpu);
    return assert_same_terrains(twins);
}

void assert_gpu_meshed_all(const compute_rig *rig)
{
    scree_kernel_info marching = compute_rig_kernel(rig, SCREE_KERNEL_MARCHING_CUBES);

    assert_string_equal(compute_rig_info(rig).fallback_cause, "");
    assert_int_equal(marching.cpu_items, 0);
    assert_that(marching.gpu_items > 0);
}
