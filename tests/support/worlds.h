/* Short ways to edit and question a world of any kind. Each fails the running test on any error. */

#ifndef SUPPORT_WORLDS_H
#define SUPPORT_WORLDS_H

#include "support/test.h"

scree_edit with_material(uint32_t material, scree_edit edit);
scree_edit with_detach(scree_edit edit);

void queue_edit(scree_world *world, scree_edit edit);
void update_world(scree_world *world);

/* One edit in an update of its own. */
scree_edit_result apply_edit(scree_world *world, scree_edit edit);

void make_indestructible(scree_world *world, uint32_t material);

scree_world_info world_info_of(const scree_world *world);
uint64_t hash_of(const scree_world *world);
scree_sample sample_at(const scree_world *world, scree_vec3 point);
scree_hit hit_of(const scree_world *world, scree_ray ray);

/* Give `bytes` to free. */
typedef struct saved_world {
    uint8_t *bytes;
    size_t size;
} saved_world;

saved_world save_of(const scree_world *world);

scree_mesh_data mesh_data_of(const scree_mesh *mesh);
scree_collider_data collider_data_of(const scree_collider *collider);

/* These expect the error that they are given. */
void assert_edit_refused(scree_world *world, scree_edit edit, scree_status code);
void assert_no_solid(const scree_world *world, const scree_box *box, scree_status code);

#endif
