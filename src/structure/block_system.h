/* Sparse, symmetric, positive definite equations with six unknowns at each node. */

#ifndef STRUCTURE_BLOCK_SYSTEM_H
#define STRUCTURE_BLOCK_SYSTEM_H

#include "core/arena.h"

enum {
    BLOCK_SIZE = 6
};

typedef struct block_vector {
    double at[BLOCK_SIZE];
} block_vector;

typedef struct block_matrix {
    double at[BLOCK_SIZE][BLOCK_SIZE];
} block_matrix;

typedef struct node_pair {
    uint32_t first, second;
} node_pair;

/* The lower triangle, column by column in the order of elimination, with room for all that this fills in. */
typedef struct block_system {
    uint32_t node_count;
    uint32_t *ranks;  /* for each node: its column */
    uint32_t *starts; /* for each column, and then the count: its first entry, which is on the diagonal */
    uint32_t *rows;   /* for each entry; ascending in a column */
    block_matrix *entries;
} block_system;

/* A system of zeros, in which the given pairs of different nodes may be coupled. */
scree_status block_system_create(uint32_t node_count, const node_pair *pairs, uint32_t pair_count,
                                 arena *scratch, block_system *system);

/* Adds `factor` times the block at a row and a column of nodes, and its transpose at their mirror image. */
void block_system_add(block_system *system, node_pair place, const block_matrix *block, double factor);

/* Turns the right-hand side, a vector for each node, into the solution. Uses the system up. */
scree_status block_system_solve(block_system *system, block_vector *vectors, arena *scratch);

/* The same for one node alone. */
void block_solve(block_matrix *matrix, block_vector *vector);

#endif
