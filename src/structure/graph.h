/* The support graph: parts, and the bonds where they touch. */

#ifndef STRUCTURE_GRAPH_H
#define STRUCTURE_GRAPH_H

#include "core/arena.h"
#include "core/vector.h"
#include "structure/block_system.h"

#include <scree/piece.h>

/* Between updates every part stands. */
enum {
    PART_STANDS,
    PART_IS_LOOSE,
    PART_IS_REPLACED, /* by its fragments */
};

typedef struct graph_part {
    scree_piece *piece; /* the graph holds a reference; all in one graph have the same origin */
    uint64_t id;        /* 0 until it is published */
    uint32_t generation;
    bool is_fixed;    /* it lies in an anchor */
    block_vector sag; /* how the load moved it when that was last worked out (see spring.h) */

    uint8_t fate;
    vec3 impulse; /* on a shard, from the impact that broke it out */

    /* Copied from the piece. */
    const scree_mesh *mesh;
    double volume;
    vec3 center;
    scree_box bounds;
} graph_part;

enum {
    RIM_POINTS = 8
};

/* The area that two parts share, described as beam theory describes a cross-section. */
typedef struct bond_section {
    double area;
    vec3 center;
    vec3 normal;            /* the mean, out of the first part; zero if the faces cancel out */
    vec3 squares, products; /* second moments about the centre: of x², y², z²; of yz, zx, xy */
    vec3f rim[RIM_POINTS];  /* from the centre to the outermost points, where stress is greatest */
} bond_section;

typedef struct graph_bond {
    uint32_t first, second;
    bool has_yielded; /* it was overloaded once, and is softer since */
    bool is_broken;
    bond_section section;
} graph_bond;

/* Its lists lie in an arena. Zeroed is empty. */
typedef struct support_graph {
    LIST_OF(graph_part) parts;
    LIST_OF(graph_bond) bonds;
} support_graph;

/* Fills in what a part copies from its piece, and takes over the caller's reference even on failure. */
scree_status graph_add_part(support_graph *graph, graph_part part, arena *storage);

/* Into an empty graph, with room to grow a little. */
scree_status graph_copy(support_graph *copy, const support_graph *graph, arena *storage);

/* Gives up the pieces, and leaves the graph empty. */
void graph_release(support_graph *graph);

/* Sets of parts that hang together by unbroken bonds (see core/disjoint_sets.h), or NULL. */
uint32_t *graph_groups(const support_graph *graph, arena *scratch);

/* Copies each part, with the unbroken bonds between its like, to the empty graph that `targets` names for it.
   NO_INDEX leaves a part out. */
scree_status graph_distribute(const support_graph *graph, const uint32_t *targets, support_graph *graphs,
                              uint32_t graph_count, arena *storage, arena *scratch);

#endif
