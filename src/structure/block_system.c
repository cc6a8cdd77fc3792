/* Cholesky's factorisation by blocks, with the nodes in order of minimum degree (Tinney and Walker 1967).
   Slender structures have condition numbers that stall iterative methods, and do this one no harm. */

#include "structure/block_system.h"

#include "core/error.h"
#include "core/groups.h"
#include "core/vector.h"

/* A pivot that cancels to less than this share of itself is rounding. Raising it acts as a weak spring. */
static const double least_pivot = 1e-13;

/* The nodes that are left, each with its neighbours in no order. */
typedef struct elimination {
    uint32_t node_count;
    index_list *neighbors;
    uint32_t *marks; /* for each node: the last visit that met it */
    uint32_t visit;
} elimination;

static uint32_t least_connected(const elimination *graph, const uint32_t *ranks)
{
    uint32_t best = 0, fewest = UINT32_MAX;

    for (uint32_t node = 0; node < graph->node_count; node++) {
        if (ranks[node] == NO_INDEX && graph->neighbors[node].count < fewest) {
            fewest = graph->neighbors[node].count;
            best = node;
        }
    }

    return best;
}

/* `node` loses `gone` as a neighbour, and gains the neighbours of that. */
static scree_status inherit_neighbors(elimination *graph, uint32_t node, uint32_t gone, arena *scratch)
{
    index_list *own = &graph->neighbors[node];
    const index_list *inherited = &graph->neighbors[gone];
    uint32_t visit = ++graph->visit, count = 0;

    TRY(LIST_RESERVE(scratch, own, inherited->count));
    graph->marks[node] = visit;

    for (uint32_t i = 0; i < own->count; i++) {
        graph->marks[own->items[i]] = visit;
        own->items[count] = own->items[i];
        count += own->items[i] != gone;
    }

    for (uint32_t i = 0; i < inherited->count; i++) {
        own->items[count] = inherited->items[i];
        count += graph->marks[inherited->items[i]] != visit;
    }

    own->count = count;
    return SCREE_OK;
}

/* Leaves each node with the neighbours that it had when its turn came: the rows of its column. */
static scree_status eliminate_nodes(elimination *graph, uint32_t *ranks, arena *scratch)
{
    for (uint32_t node = 0; node < graph->node_count; node++)
        ranks[node] = NO_INDEX;

    for (uint32_t rank = 0; rank < graph->node_count; rank++) {
        uint32_t node = least_connected(graph, ranks);

        ranks[node] = rank;

        for (uint32_t i = 0; i < graph->neighbors[node].count; i++)
            TRY(inherit_neighbors(graph, graph->neighbors[node].items[i], node, scratch));
    }

    return SCREE_OK;
}

/* Two counting sorts: by row, and then by column. */
static scree_status lay_out_columns(const elimination *graph, block_system *system, arena *scratch)
{
    index_list rows = {0}, columns = {0};
    groups by_row, by_column;

    for (uint32_t node = 0; node < graph->node_count; node++) {
        const index_list *neighbors = &graph->neighbors[node];

        for (uint32_t i = 0; i <= neighbors->count; i++) {
            TRY(LIST_PUSH(scratch, &rows, system->ranks[i < neighbors->count ? neighbors->items[i] : node]));
            TRY(LIST_PUSH(scratch, &columns, system->ranks[node]));
        }
    }

    TRY(group_by_key(rows.items, rows.count, graph->node_count, scratch, &by_row));
    TRY_MEMORY(system->rows = ARENA_ARRAY(scratch, uint32_t, rows.count));

    for (uint32_t i = 0; i < rows.count; i++)
        system->rows[i] = columns.items[by_row.members[i]];

    TRY(group_by_key(system->rows, rows.count, graph->node_count, scratch, &by_column));

    for (uint32_t i = 0; i < rows.count; i++)
        system->rows[i] = rows.items[by_row.members[by_column.members[i]]];

    system->starts = by_column.starts;
    TRY_MEMORY(system->entries = ARENA_ZEROED(scratch, block_matrix, rows.count));
    return SCREE_OK;
}

scree_status block_system_create(uint32_t node_count, const node_pair *pairs, uint32_t pair_count,
                                 arena *scratch, block_system *system)
{
    elimination graph = {.node_count = node_count};

    system->node_count = node_count;
    TRY_MEMORY(system->ranks = ARENA_ARRAY(scratch, uint32_t, node_count));
    TRY_MEMORY(graph.neighbors = ARENA_ZEROED(scratch, index_list, node_count));
    TRY_MEMORY(graph.marks = ARENA_ZEROED(scratch, uint32_t, node_count));

    for (uint32_t i = 0; i < pair_count; i++) {
        TRY(LIST_PUSH(scratch, &graph.neighbors[pairs[i].first], pairs[i].second));
        TRY(LIST_PUSH(scratch, &graph.neighbors[pairs[i].second], pairs[i].first));
    }

    TRY(eliminate_nodes(&graph, system->ranks, scratch));
    return lay_out_columns(&graph, system, scratch);
}

void block_system_add(block_system *system, node_pair place, const block_matrix *block, double factor)
{
    uint32_t row = system->ranks[place.first], column = system->ranks[place.second];
    bool is_mirrored = row < column;
    uint32_t entry = system->starts[is_mirrored ? row : column];

    while (system->rows[entry] != (is_mirrored ? column : row))
        entry++;

    for (int i = 0; i < BLOCK_SIZE; i++)
        for (int j = 0; j < BLOCK_SIZE; j++)
            system->entries[entry].at[i][j] += factor * (is_mirrored ? block->at[j][i] : block->at[i][j]);
}

/* Leaves L in the lower triangle, with the reciprocals of its diagonal. */
static void factor_block(block_matrix *block, const block_vector *least_pivots)
{
    for (int j = 0; j < BLOCK_SIZE; j++) {
        for (int i = j; i < BLOCK_SIZE; i++) {
            double rest = block->at[i][j];

            for (int k = 0; k < j; k++)
                rest -= block->at[i][k] * block->at[j][k];

            block->at[i][j] = i == j ? 1 / sqrt(greater(rest, least_pivots->at[j])) : rest * block->at[j][j];
        }
    }
}

static block_vector least_pivots_of(const block_matrix *block)
{
    block_vector least;

    for (int i = 0; i < BLOCK_SIZE; i++)
        least.at[i] = least_pivot * block->at[i][i];

    return least;
}

static void divide_by_lower(const block_matrix *factor, double *vector)
{
    for (int i = 0; i < BLOCK_SIZE; i++) {
        for (int k = 0; k < i; k++)
            vector[i] -= factor->at[i][k] * vector[k];

        vector[i] *= factor->at[i][i];
    }
}

static void divide_by_upper(const block_matrix *factor, double *vector)
{
    for (int i = BLOCK_SIZE - 1; i >= 0; i--) {
        for (int k = i + 1; k < BLOCK_SIZE; k++)
            vector[i] -= factor->at[k][i] * vector[k];

        vector[i] *= factor->at[i][i];
    }
}

void block_solve(block_matrix *matrix, block_vector *vector)
{
    block_vector least = least_pivots_of(matrix);

    factor_block(matrix, &least);
    divide_by_lower(matrix, vector->at);
    divide_by_upper(matrix, vector->at);
}

static block_matrix transposed(const block_matrix *block)
{
    block_matrix result;

    for (int i = 0; i < BLOCK_SIZE; i++)
        for (int j = 0; j < BLOCK_SIZE; j++)
            result.at[i][j] = block->at[j][i];

    return result;
}

/* Nearly all the time goes here. It is written along the rows, so that compilers vectorise it. */
static void subtract_product(block_matrix *restrict target, const block_matrix *restrict left,
                             const block_matrix *restrict right)
{
    for (int i = 0; i < BLOCK_SIZE; i++) {
        const double *a = left->at[i];

        for (int j = 0; j < BLOCK_SIZE; j++)
            target->at[i][j] -= (a[0] * right->at[0][j] + a[1] * right->at[1][j]) +
                                (a[2] * right->at[2][j] + a[3] * right->at[3][j]) +
                                (a[4] * right->at[4][j] + a[5] * right->at[5][j]);
    }
}

static void factor_column(block_system *system, uint32_t column, const block_vector *least_pivots)
{
    uint32_t first = system->starts[column], end = system->starts[column + 1];
    block_matrix *entries = system->entries;

    factor_block(&entries[first], least_pivots);

    for (uint32_t entry = first + 1; entry < end; entry++)
        for (int i = 0; i < BLOCK_SIZE; i++)
            divide_by_lower(&entries[first], entries[entry].at[i]);

    for (uint32_t upper = first + 1; upper < end; upper++) {
        block_matrix right = transposed(&entries[upper]);
        uint32_t target = system->starts[system->rows[upper]];

        for (uint32_t lower = upper; lower < end; lower++) {
            while (system->rows[target] != system->rows[lower])
                target++;

            subtract_product(&entries[target], &entries[lower], &right);
        }
    }
}

static void substitute_forward(const block_system *system, block_vector *vectors)
{
    for (uint32_t column = 0; column < system->node_count; column++) {
        divide_by_lower(&system->entries[system->starts[column]], vectors[column].at);

        for (uint32_t entry = system->starts[column] + 1; entry < system->starts[column + 1]; entry++)
            for (int i = 0; i < BLOCK_SIZE; i++)
                for (int j = 0; j < BLOCK_SIZE; j++)
                    vectors[system->rows[entry]].at[i] -=
                        system->entries[entry].at[i][j] * vectors[column].at[j];
    }
}

static void substitute_backward(const block_system *system, block_vector *vectors)
{
    for (uint32_t column = system->node_count; column-- > 0;) {
        for (uint32_t entry = system->starts[column] + 1; entry < system->starts[column + 1]; entry++)
            for (int i = 0; i < BLOCK_SIZE; i++)
                for (int j = 0; j < BLOCK_SIZE; j++)
                    vectors[column].at[j] -=
                        system->entries[entry].at[i][j] * vectors[system->rows[entry]].at[i];

        divide_by_upper(&system->entries[system->starts[column]], vectors[column].at);
    }
}

scree_status block_system_solve(block_system *system, block_vector *vectors, arena *scratch)
{
    block_vector *ranked = ARENA_ARRAY(scratch, block_vector, system->node_count);
    TRY_MEMORY(ranked);

    for (uint32_t column = 0; column < system->node_count; column++)
        ranked[column] = least_pivots_of(&system->entries[system->starts[column]]);

    for (uint32_t column = 0; column < system->node_count; column++)
        factor_column(system, column, &ranked[column]);

    for (uint32_t node = 0; node < system->node_count; node++)
        ranked[system->ranks[node]] = vectors[node];

    substitute_forward(system, ranked);
    substitute_backward(system, ranked);

    for (uint32_t node = 0; node < system->node_count; node++)
        vectors[node] = ranked[system->ranks[node]];

    return SCREE_OK;
}
