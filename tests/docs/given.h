/* What a sample in the manual may take as given: the reader's own objects and functions. */

#ifndef TESTS_DOCS_GIVEN_H
#define TESTS_DOCS_GIVEN_H

#include <scree/gpu.h>
#include <scree/io.h>
#include <scree/scree.h>

#include <stdio.h>
#include <stdlib.h>

extern scree_context *context;
extern scree_error error;
extern scree_report report;

extern scree_world *world, *map, *level, *terrain;
extern scree_feed *feed;
extern scree_change change;
extern scree_mesh *mesh;
extern scree_solid *solid;
extern scree_pattern *pattern;
extern scree_piece *piece;
extern scree_fracture_result result;
extern scree_model_data data;

extern scree_vec3 hit, camera, point, push;
extern uint64_t id;
extern const float *positions, *uvs;
extern const uint32_t *indices;
extern const scree_edit *edits;
extern uint32_t vertex_count, triangle_count, edit_count;

void upload(const scree_change *chunk);
void collect(uint32_t material, double amount);
void add_convex_shape(const float *corners, uint32_t count);
void run_in_parallel(uint32_t count);

/* For the pages on the programs' engine. */
extern struct simulation *sim;
extern struct world_collider *ground;
extern struct rubble *pile;

#endif
