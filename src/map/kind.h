/* The functions that make a map a kind of world, under the files that hold them. */

#ifndef MAP_KIND_H
#define MAP_KIND_H

#include "map/map.h"

/* info.c */
void map_measure(const scree_world *world, scree_world_info *info);

/* shapes.c */
scree_status map_take_edit(scree_world *world, const scree_edit *edit, queued_edit **record,
                           scree_error *error);

/* update.c */
scree_status map_plan_round(scree_world *world, job_round *round);
scree_status map_run_job(scree_world *world, uint32_t index, arena *scratch);

/* staging.c */
scree_status map_publish(scree_world *world);
void map_abandon(scree_world *world);

/* query.c */
void map_visit_chunks(const scree_world *world, const scree_box *box, chunk_visitor *visit, void *user);
bool map_solid_meets_box(const scree_world *world, const chunk_slot *chunk, const scree_box *box);
scree_status map_sample(const scree_world *world, scree_vec3 point, scree_sample *sample);
scree_status map_cast_ray(const scree_world *world, const scree_ray *ray, scree_hit *hit, scree_error *error);

/* chains.c */
scree_status map_build_collider(const scree_world *world, const chunk_slot *chunk, arena *scratch,
                                scree_collider **collider);

/* save.c */
void map_save(const scree_world *world, save_writer *writer);

/* snapshot.c */
void *map_take_snapshot(const scree_world *world);
void map_free_snapshot(void *snapshot);
scree_status map_stage_snapshot(scree_world *world, const void *snapshot);

#endif
