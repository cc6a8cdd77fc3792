/* The shortest way through a grid of cubes, by A* (Hart, Nilsson and Raphael 1968). A step goes to any of the
   26 cells around. The search stops and goes on as its budget allows, and asks whether a cell is open only
   when it is about to leave it, since asking is most of the cost. */

#ifndef RULES_BOTS_GRID_SEARCH_H
#define RULES_BOTS_GRID_SEARCH_H

#include "core/priority_queue.h"

/* The lengths of steps, as 1 to the roots of 2 and 3. Whole numbers make ways of equal length tie exactly. */
enum {
    STEP_ACROSS_FACE = 41,
    STEP_ACROSS_EDGE = 58,
    STEP_ACROSS_CORNER = 71,
};

typedef struct grid_cell {
    int32_t x, y, z;
} grid_cell;

/* Cells count from zero. The start and the goal lie in the grid, and the start is taken to be open. */
typedef struct grid_problem {
    grid_cell size, start, goal;
    bool (*is_open)(const void *user, grid_cell cell);
    const void *user;
} grid_problem;

typedef enum search_phase {
    SEARCH_UNDER_WAY,
    SEARCH_FOUND,
    SEARCH_EXHAUSTED,
} search_phase;

typedef struct grid_search {
    grid_problem problem;
    search_phase phase;
    grid_cell nearest;    /* to the goal, of those that it has reached; the goal once that is found */
    uint32_t visit_count; /* cells that it has asked about */

    uint32_t *lengths; /* for each cell, of the best way to it so far */
    uint8_t *marks;    /* for each cell: the step by which that way arrives, and whether that is settled */
    priority_queue frontier;
    arena *scratch;
} grid_search;

/* The search lives in the arena. */
scree_status grid_search_begin(grid_search *search, const grid_problem *problem, arena *scratch);

/* Takes at most `budget` cells from the frontier. */
scree_status grid_search_continue(grid_search *search, uint32_t budget);

/* Steps from a cell that was reached to the one before it on its shortest way. False at the start. */
bool grid_search_step_back(const grid_search *search, grid_cell *cell);

#endif
