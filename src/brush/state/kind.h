/* The functions that make a world a level. See world_kind. */

#ifndef BRUSH_STATE_KIND_H
#define BRUSH_STATE_KIND_H

#include "brush/state/level.h"

void level_measure(const scree_world *world, scree_world_info *info);

scree_status level_take_edit(scree_world *world, const scree_edit *edit, queued_edit **record,
                             scree_error *error);
void level_release_edit(scree_world *world, queued_edit *record);

scree_status level_plan_round(scree_world *world, job_round *round);
scree_status level_run_job(scree_world *world, uint32_t index, arena *scratch);
scree_status level_publish(scree_world *world);
void level_abandon(scree_world *world);

void level_visit_chunks(const scree_world *world, const scree_box *box, chunk_visitor *visit, void *user);
scree_status level_sample(const scree_world *world, scree_vec3 point, scree_sample *sample);
scree_status level_cast_ray(const scree_world *world, const scree_ray *ray, scree_hit *hit,
                            scree_error *error);

bool level_solid_meets_box(const scree_world *world, const chunk_slot *chunk, const scree_box *box);
scree_status level_build_collider(const scree_world *world, const chunk_slot *chunk, arena *scratch,
                                  scree_collider **collider);
scree_status level_build_solid(const scree_world *world, const scree_box *box, arena *scratch,
                               scree_solid **solid, scree_error *error);

void level_save(const scree_world *world, save_writer *writer);
void *level_take_snapshot(const scree_world *world);
void level_free_snapshot(void *snapshot);
scree_status level_stage_snapshot(scree_world *world, const void *snapshot);

#endif
