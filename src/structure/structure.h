/* The inside of a structure. An update works on a copy of the graph and builds a new outcome from it, so a
   failure has nothing to undo. */

#ifndef STRUCTURE_STRUCTURE_H
#define STRUCTURE_STRUCTURE_H

#include "core/context.h"
#include "core/error.h"
#include "structure/graph.h"

#include <scree/structure.h>

/* What never changes, with the defaults filled in. */
typedef struct structure_rules {
    bool is_anchored;
    double density;
    vec3 gravity;
    double tensile_strength, compressive_strength, impact_strength, toughness;

    bool turns_pattern;
    uint32_t inside_material;
    double inside_uv_scale;
    double tolerance; /* what rounding may put between faces that mate, after many cuts */

    double min_volume;
    uint32_t max_generation, max_pieces;
} structure_rules;

/* What an update leaves. */
typedef struct structure_outcome {
    arena storage;
    support_graph *graphs; /* what stands, and then each piece of debris */
    uint32_t graph_count;
    uint64_t next_id;
    scree_structure_state state; /* holds a reference to each piece of debris */
} structure_outcome;

struct scree_structure {
    scree_context *context;
    structure_rules rules;
    scree_pattern *pattern;
    uint64_t random_state;
    bool is_settled; /* all its parts are known to stand */
    structure_outcome outcome;

    scree_impact *queue;
    uint32_t queue_count, queue_capacity;
};

/* An update under way, or a structure in the making. */
typedef struct structure_work {
    scree_structure *structure;
    support_graph graph;
    arena lists;   /* for the graph */
    arena scratch; /* may be rewound while the graph grows */
    uint64_t random_state;
    double *absorbed; /* for each queued impact; NULL unless they have been applied */
} structure_work;

static inline const support_graph *standing_graph(const scree_structure *structure)
{
    return &structure->outcome.graphs[0];
}

/* Has no rules, pattern or outcome yet. NULL on failure. */
scree_structure *structure_allocate(scree_context *context);

structure_work structure_begin_work(scree_structure *structure);

/* Publishes the work on a new structure if `status` is SCREE_OK, and frees the work either way. Returns the
   structure, or destroys it on failure. */
scree_structure *structure_finish(structure_work *work, scree_status status, scree_error *error);

scree_status structure_check_rules(const structure_rules *rules, scree_error *error);

#endif
