/* A* with the exact distance through an empty grid as its estimate. That never falls by more than a step's
   length, so a cell is settled when it first leaves the frontier. */

#include "rules/bots/grid_search.h"

#include <stdlib.h>

enum {
    STEP_COUNT = 27, /* with the one that stays */
    STAYING_STEP = 13,

    MARK_STEP = 0x1F,
    MARK_REACHED = 0x20,
    MARK_SETTLED = 0x40,
};

/* Of two cells that promise the same, the one nearer to the goal goes first. Too small to change any other
   order, this spares the search the many ways of equal length. */
#define TIE_BREAK 0x1p-24

static grid_cell offset_of_step(int32_t step)
{
    return (grid_cell){step % 3 - 1, step / 3 % 3 - 1, step / 9 - 1};
}

static uint32_t index_of_cell(grid_cell size, grid_cell cell)
{
    return (uint32_t)(cell.x + size.x * (cell.y + size.y * cell.z));
}

static grid_cell cell_of_index(grid_cell size, uint32_t index)
{
    int32_t place = (int32_t)index;

    return (grid_cell){place % size.x, place / size.x % size.y, place / (size.x * size.y)};
}

static bool is_in_grid(grid_cell size, grid_cell cell)
{
    return cell.x >= 0 && cell.x < size.x && cell.y >= 0 && cell.y < size.y && cell.z >= 0 && cell.z < size.z;
}

static uint32_t open_distance(grid_cell from, grid_cell to)
{
    int32_t x = abs(to.x - from.x), y = abs(to.y - from.y), z = abs(to.z - from.z);
    int32_t low = x < y ? x : y, high = x < y ? y : x;
    int32_t least = z < low ? z : low, most = z > high ? z : high, middle = x + y + z - least - most;

    return (uint32_t)(STEP_ACROSS_CORNER * least + STEP_ACROSS_EDGE * (middle - least) +
                      STEP_ACROSS_FACE * (most - middle));
}

static scree_status reach_cell(grid_search *search, grid_cell cell, int32_t step, uint32_t length)
{
    uint32_t index = index_of_cell(search->problem.size, cell);
    uint8_t mark = search->marks[index];

    if (mark & MARK_SETTLED || (mark & MARK_REACHED && search->lengths[index] <= length))
        return SCREE_OK;

    uint32_t rest = open_distance(cell, search->problem.goal);

    TRY(priority_push(&search->frontier, length + rest + TIE_BREAK * rest, index, search->scratch));
    search->marks[index] = (uint8_t)(MARK_REACHED | step);
    search->lengths[index] = length;
    return SCREE_OK;
}

static scree_status reach_neighbours(grid_search *search, grid_cell cell, uint32_t length)
{
    static const uint32_t step_lengths[] = {0, STEP_ACROSS_FACE, STEP_ACROSS_EDGE, STEP_ACROSS_CORNER};

    for (int32_t step = 0; step < STEP_COUNT; step++) {
        grid_cell by = offset_of_step(step), next = {cell.x + by.x, cell.y + by.y, cell.z + by.z};

        if (is_in_grid(search->problem.size, next))
            TRY(reach_cell(search, next, step, length + step_lengths[abs(by.x) + abs(by.y) + abs(by.z)]));
    }

    return SCREE_OK;
}

static scree_status visit_cell(grid_search *search, uint32_t index)
{
    const grid_problem *problem = &search->problem;
    grid_cell cell = cell_of_index(problem->size, index);
    bool is_start = search->lengths[index] == 0;

    search->marks[index] |= MARK_SETTLED;
    search->visit_count++;

    if (!is_start && !problem->is_open(problem->user, cell))
        return SCREE_OK;

    uint32_t rest = open_distance(cell, problem->goal);

    if (rest < open_distance(search->nearest, problem->goal))
        search->nearest = cell;

    if (rest > 0)
        return reach_neighbours(search, cell, search->lengths[index]);

    search->phase = SEARCH_FOUND;
    return SCREE_OK;
}

scree_status grid_search_begin(grid_search *search, const grid_problem *problem, arena *scratch)
{
    uint64_t count = (uint64_t)problem->size.x * (uint64_t)problem->size.y * (uint64_t)problem->size.z;

    *search = (grid_search){.problem = *problem, .nearest = problem->start, .scratch = scratch};
    TRY_MEMORY(search->lengths = ARENA_ARRAY(scratch, uint32_t, count));
    TRY_MEMORY(search->marks = ARENA_ZEROED(scratch, uint8_t, count));
    return reach_cell(search, problem->start, STAYING_STEP, 0);
}

scree_status grid_search_continue(grid_search *search, uint32_t budget)
{
    for (; budget > 0 && search->phase == SEARCH_UNDER_WAY; budget--) {
        if (search->frontier.count == 0) {
            search->phase = SEARCH_EXHAUSTED;
            break;
        }

        uint32_t index = priority_pop(&search->frontier);

        if (!(search->marks[index] & MARK_SETTLED))
            TRY(visit_cell(search, index));
    }

    return SCREE_OK;
}

bool grid_search_step_back(const grid_search *search, grid_cell *cell)
{
    int32_t step = search->marks[index_of_cell(search->problem.size, *cell)] & MARK_STEP;
    grid_cell by = offset_of_step(step);

    *cell = (grid_cell){cell->x - by.x, cell->y - by.y, cell->z - by.z};
    return step != STAYING_STEP;
}
