/* The rounds of a cut. Each has a step on the planning thread, and then jobs that each take a range of items.
 */

#ifndef FRACTURE_CUT_STAGES_H
#define FRACTURE_CUT_STAGES_H

#include "fracture/cut/cut.h"

typedef struct item_range {
    uint32_t first, end;
} item_range;

typedef struct stage_size {
    uint32_t item_count;
    uint64_t nanoseconds; /* for all of them, roughly */
} stage_size;

typedef scree_status stage_start(cut_state *cut, arena *scratch, stage_size *size);
typedef scree_status stage_job(const cut_state *cut, item_range items, arena *scratch, harvest *out);

stage_start start_survey, start_labels, start_crossings, start_tracing, start_caps, start_fragments,
    start_assembly;
stage_job make_survey, label_points, cross_edges, trace_triangles, cap_faces, find_fragments, assemble_pieces;

/* Tells the context's GPU, if it has one, how many labels and polygons each processor found. */
void count_shared_work(const cut_state *cut);

#endif
