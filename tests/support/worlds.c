/* The calls that all worlds share, with their errors turned into failures of the running test. */

#include "support/worlds.h"

scree_edit with_material(uint32_t material, scree_edit edit)
{
    edit.material = material;
    return edit;
}

scree_edit with_detach(scree_edit edit)
{
    edit.detach = true;
    return edit;
}

void queue_edit(scree_world *world, scree_edit edit)
{
    scree_error error = {0};
    scree_world_edit(world, &edit, &error);
    assert_no_error(&error);
}

void update_world(scree_world *world)
{
    scree_error error = {0};
    scree_world_update(world, &error);
    assert_no_error(&error);
}

scree_edit_result apply_edit(scree_world *world, scree_edit edit)
{
    scree_edit_result result;

    queue_edit(world, edit);
    update_world(world);
    assert_that(scree_world_next_result(world, &result));
    return result;
}

void make_indestructible(scree_world *world, uint32_t material)
{
    assert_ok(scree_world_set_material(world, material, &(scree_material){.indestructible = true}, NULL));
}

scree_world_info world_info_of(const scree_world *world)
{
    scree_world_info info;
    assert_ok(scree_world_get_info(world, &info, NULL));
    return info;
}

uint64_t hash_of(const scree_world *world)
{
    uint64_t hash = scree_world_hash(world, NULL);
    assert_that(hash != 0);
    return hash;
}

saved_world save_of(const scree_world *world)
{
    saved_world save = {.size = scree_world_save(world, NULL, 0, NULL)};
    assert_that(save.size > 0);

    save.bytes = test_allocate(save.size, 1);
    assert_int_equal(scree_world_save(world, save.bytes, save.size, NULL), save.size);
    return save;
}

scree_mesh_data mesh_data_of(const scree_mesh *mesh)
{
    scree_mesh_data data;
    assert_ok(scree_mesh_get_data(mesh, &data, NULL));
    return data;
}

scree_collider_data collider_data_of(const scree_collider *collider)
{
    scree_collider_data data;
    assert_ok(scree_collider_get_data(collider, &data, NULL));
    return data;
}

scree_sample sample_at(const scree_world *world, scree_vec3 point)
{
    scree_sample sample;

    assert_ok(scree_world_query_point(world, &point, &sample, NULL));
    return sample;
}

scree_hit hit_of(const scree_world *world, scree_ray ray)
{
    scree_hit hit;

    assert_ok(scree_world_query_ray(world, &ray, &hit, NULL));
    return hit;
}

void assert_edit_refused(scree_world *world, scree_edit edit, scree_status code)
{
    scree_error error = {0};

    assert_int_equal(scree_world_edit(world, &edit, &error), 0);
    assert_error(&error, code);
}

void assert_no_solid(const scree_world *world, const scree_box *box, scree_status code)
{
    scree_error error = {0};

    assert_null(scree_solid_from_world(world, box, &error));
    assert_error(&error, code);
}
