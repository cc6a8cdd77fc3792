/* A* against Dijkstra's algorithm, on random grids. */

#include "rules/bots/grid_search.h"

#include "core/context.h"
#include "core/random.h"
#include "support/test.h"

#include <math.h>
#include <stdlib.h>

enum {
    WIDTH = 11,
    HEIGHT = 8,
    DEPTH = 6,
    CELL_COUNT = WIDTH * HEIGHT * DEPTH,
    NO_WAY = INT32_MAX,
};

typedef struct maze {
    bool is_solid[CELL_COUNT];
    grid_problem problem;
} maze;

static int32_t index_of(grid_cell cell)
{
    return cell.x + WIDTH * (cell.y + HEIGHT * cell.z);
}

static grid_cell cell_of(int32_t index)
{
    return (grid_cell){index % WIDTH, index / WIDTH % HEIGHT, index / (WIDTH * HEIGHT)};
}

static bool is_open(const void *user, grid_cell cell)
{
    return !((const maze *)user)->is_solid[index_of(cell)];
}

static void fill_maze(maze *grid, uint64_t seed, uint32_t solid_percent)
{
    random_stream random = {seed};
    int32_t start = (int32_t)random_below(&random, CELL_COUNT);
    int32_t goal = (int32_t)random_below(&random, CELL_COUNT);

    for (int32_t i = 0; i < CELL_COUNT; i++)
        grid->is_solid[i] = random_below(&random, 100) < solid_percent && i != start && i != goal;

    grid->problem = (grid_problem){{WIDTH, HEIGHT, DEPTH}, cell_of(start), cell_of(goal), is_open, grid};
}

/* 0 unless they are neighbours. */
static int32_t step_length(grid_cell a, grid_cell b)
{
    int32_t x = abs(a.x - b.x), y = abs(a.y - b.y), z = abs(a.z - b.z);

    return x > 1 || y > 1 || z > 1 ? 0 : (int32_t)round(STEP_ACROSS_FACE * sqrt(x + y + z));
}

static int32_t length_by_dijkstra(const maze *grid)
{
    int32_t lengths[CELL_COUNT];
    bool is_done[CELL_COUNT];

    for (int32_t i = 0; i < CELL_COUNT; i++) {
        lengths[i] = i == index_of(grid->problem.start) ? 0 : NO_WAY;
        is_done[i] = grid->is_solid[i];
    }

    for (;;) {
        int32_t nearest = -1;

        for (int32_t i = 0; i < CELL_COUNT; i++)
            if (!is_done[i] && lengths[i] != NO_WAY && (nearest < 0 || lengths[i] < lengths[nearest]))
                nearest = i;

        if (nearest < 0)
            return lengths[index_of(grid->problem.goal)];

        is_done[nearest] = true;

        for (int32_t i = 0; i < CELL_COUNT; i++) {
            int32_t step = is_done[i] ? 0 : step_length(cell_of(nearest), cell_of(i));

            if (step > 0 && lengths[nearest] + step < lengths[i])
                lengths[i] = lengths[nearest] + step;
        }
    }
}

/* Walks the way back, which must keep to open neighbours and end at the start. */
static int32_t length_of_way(const maze *grid, const grid_search *search)
{
    grid_cell cell = search->nearest;
    int32_t length = 0;

    for (grid_cell before = cell; grid_search_step_back(search, &before); cell = before) {
        assert_that(is_open(grid, cell) && step_length(before, cell) > 0);
        length += step_length(before, cell);
    }

    assert_int_equal(index_of(cell), index_of(grid->problem.start));
    return length;
}

/* Gives the length of the way, or NO_WAY. No call may go over its budget. */
static int32_t length_by_search(const maze *grid, uint32_t budget, uint32_t *visit_count)
{
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);
    arena scratch = {.memory = context->memory};
    grid_search search;

    assert_ok(grid_search_begin(&search, &grid->problem, &scratch));

    while (search.phase == SEARCH_UNDER_WAY) {
        uint32_t before = search.visit_count;

        assert_ok(grid_search_continue(&search, budget));
        assert_that(search.visit_count - before <= budget);
    }

    int32_t length = length_of_way(grid, &search);

    assert_int_equal(search.phase == SEARCH_FOUND, index_of(search.nearest) == index_of(grid->problem.goal));
    *visit_count = search.visit_count;
    arena_destroy(&scratch);
    scree_context_destroy(context);
    return search.phase == SEARCH_FOUND ? length : NO_WAY;
}

TEST(it_finds_the_shortest_way_or_that_there_is_none)
{
    uint32_t cut_off_count = 0, visit_count;
    maze grid;

    for (uint32_t seed = 0; seed < 270; seed++) {
        fill_maze(&grid, seed, seed % 90);

        int32_t shortest = length_by_dijkstra(&grid);

        assert_int_equal(length_by_search(&grid, 1000, &visit_count), shortest);
        cut_off_count += shortest == NO_WAY;
    }

    assert_in_range(cut_off_count, 3, 60);
}

TEST(the_budget_changes_only_how_many_calls_it_takes)
{
    uint32_t at_once, in_steps;
    maze grid;

    for (uint32_t seed = 0; seed < 30; seed++) {
        fill_maze(&grid, seed, 70);
        assert_int_equal(length_by_search(&grid, 1 + seed % 5, &in_steps),
                         length_by_search(&grid, UINT32_MAX, &at_once));
        assert_int_equal(in_steps, at_once);
    }
}

TEST(in_the_open_it_asks_only_about_the_cells_on_its_way)
{
    uint32_t visit_count;
    maze grid;

    fill_maze(&grid, 0, 0);
    grid.problem.start = cell_of(0);
    grid.problem.goal = cell_of(CELL_COUNT - 1);
    assert_int_equal(length_by_search(&grid, 1000, &visit_count), length_by_dijkstra(&grid));
    assert_int_equal(visit_count, WIDTH);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_the_shortest_way_or_that_there_is_none),
        cmocka_unit_test(the_budget_changes_only_how_many_calls_it_takes),
        cmocka_unit_test(in_the_open_it_asks_only_about_the_cells_on_its_way),
    };

    return RUN_TESTS(tests);
}
