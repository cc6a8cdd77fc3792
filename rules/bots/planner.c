/* Each search lays a grid of its own along the line from start to goal, so a straight way, such as a tunnel
   that was shot towards a foe, is a row of cells. Nothing is kept between searches: a cell is open if a ball
   fits there now, so no change to the field can leave a stale map behind. */

#include "rules/bots/planner.h"

#include "core/context.h"

scree_status planner_open(planner *plans, scree_context *context, scree_error *error)
{
    *plans = (planner){.scratch = {.memory = context->memory}};
    TRY_MEMORY(plans->probe = shape_create_sphere(context, ROUTE_CLEARANCE, error));
    return SCREE_OK;
}

void planner_close(planner *plans)
{
    shape_release(plans->probe);
    arena_destroy(&plans->scratch);
}

static vec3 place_of_cell(const planner *plans, grid_cell cell)
{
    vec3 aside = plus(scaled(plans->axes[1], cell.y), scaled(plans->axes[2], cell.z));

    return plus(plans->origin, plus(scaled(plans->axes[0], cell.x), aside));
}

static bool is_cell_open(const void *user, grid_cell cell)
{
    static const collision_filter only_rocks = {.layer = LAYER_ROCKS, .ignored_layers = ~(1U << LAYER_ROCKS)};
    const planner *plans = user;
    placement at = {place_of_cell(plans, cell), NO_ROTATION};

    return simulation_overlap(plans->state->physics, plans->probe, &at, &only_rocks, NULL, 0, NULL) == 0;
}

/* A goal in rock would cost a search of the whole grid, so it moves along the line: on if it can, or back. */
static grid_cell open_goal(const planner *plans, const grid_problem *problem)
{
    for (grid_cell cell = problem->goal; cell.x < problem->size.x; cell.x++)
        if (is_cell_open(plans, cell))
            return cell;

    for (grid_cell cell = problem->goal; cell.x > problem->start.x; cell.x--)
        if (is_cell_open(plans, cell))
            return cell;

    return problem->start;
}

scree_status planner_begin(planner *plans, const match_state *state, vec3 from, vec3 to)
{
    double distance = length_of(minus(to, from));
    vec3 along = distance > 0 ? unit(minus(to, from)) : (vec3){1, 0, 0}, across, up;
    int32_t length = (int32_t)round(lesser(distance, ROUTE_HORIZON) / ROUTE_CELL), rim = ROUTE_RIM_CELLS;
    grid_problem problem = {
        .size = {length + 2 * rim + 1, 2 * rim + 1, 2 * rim + 1},
        .start = {rim, rim, rim},
        .goal = {rim + length, rim, rim},
        .is_open = is_cell_open,
        .user = plans,
    };

    plane_frame(along, &across, &up);
    plans->axes[0] = scaled(along, ROUTE_CELL);
    plans->axes[1] = scaled(across, ROUTE_CELL);
    plans->axes[2] = scaled(up, ROUTE_CELL);
    plans->origin = minus(from, scaled(plus(along, plus(across, up)), rim * ROUTE_CELL));
    plans->goal = to;
    plans->begun_tick = state->tick;
    plans->state = state;
    plans->is_busy = false;
    problem.goal = open_goal(plans, &problem);

    arena_recycle(&plans->scratch);
    TRY(grid_search_begin(&plans->search, &problem, &plans->scratch));
    plans->is_busy = true;
    return SCREE_OK;
}

static void add_corner_in_front(route *found, vec3 corner)
{
    if (found->count < MOST_CORNERS)
        found->count++;

    memmove(found->corners + 1, found->corners, (found->count - 1) * sizeof(vec3));
    found->corners[0] = corner;
}

/* Keeps the last cell, and those at which the way bends. */
static void write_route(const planner *plans, route *found)
{
    grid_cell last_step = {0};

    *found = (route){.goal = plans->goal, .made_tick = plans->begun_tick};

    for (grid_cell cell = plans->search.nearest, before = cell;
         grid_search_step_back(&plans->search, &before); cell = before) {
        grid_cell step = {cell.x - before.x, cell.y - before.y, cell.z - before.z};

        if (step.x != last_step.x || step.y != last_step.y || step.z != last_step.z)
            add_corner_in_front(found, place_of_cell(plans, cell));

        last_step = step;
    }
}

scree_status planner_work(planner *plans, const match_state *state, route *found)
{
    plans->state = state;
    plans->is_busy = false;
    TRY(grid_search_continue(&plans->search, ROUTE_CELLS_A_TICK));
    plans->is_busy = plans->search.phase == SEARCH_UNDER_WAY && plans->search.visit_count < ROUTE_MOST_CELLS;

    if (!plans->is_busy)
        write_route(plans, found);

    return SCREE_OK;
}
