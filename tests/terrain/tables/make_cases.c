/* Prints src/terrain/mesher/cases.c. Each loop of a case is triangulated by the shortest diagonals, none of
   which may lie in a face of the cube: the cell across that face could choose the same one, and four
   triangles would meet there. */

#include "terrain/mesher/cases.h"
#include "terrain/mesher/contour.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CUBE_EDGES = 12,
    FORBIDDEN = 1000, /* more than any sum of allowed costs */
};

/* For the part of a loop from one crossing to a later one: its least cost, and the third corner of the
   triangle on the side that closes it. */
typedef struct plan {
    const crossing *loop;
    int costs[CUBE_EDGES][CUBE_EDGES];
    uint32_t apexes[CUBE_EDGES][CUBE_EDGES];
} plan;

static int middle_of(crossing edge, uint32_t axis)
{
    return (int)node_coordinate(edge.node, axis) + (edge.axis == axis);
}

static int diagonal_cost(crossing a, crossing b)
{
    int squared_length = 0;

    for (uint32_t axis = 0; axis < 3; axis++) {
        int from = middle_of(a, axis), to = middle_of(b, axis);

        if (from == to && from != 1)
            return FORBIDDEN;

        squared_length += (to - from) * (to - from);
    }

    return squared_length;
}

static bool plan_triangles(plan *best, uint32_t size)
{
    for (uint32_t span = 2; span < size; span++) {
        for (uint32_t from = 0, to = span; to < size; from++, to++) {
            int least = FORBIDDEN;

            for (uint32_t apex = from + 1; apex < to; apex++) {
                int cost = best->costs[from][apex] + best->costs[apex][to];

                if (cost < least) {
                    least = cost;
                    best->apexes[from][to] = apex;
                }
            }

            bool is_side = span == size - 1;
            best->costs[from][to] = least + (is_side ? 0 : diagonal_cost(best->loop[from], best->loop[to]));
        }
    }

    return best->costs[0][size - 1] < FORBIDDEN;
}

static uint8_t edge_number(crossing edge)
{
    uint32_t corner = 0;

    while (node_of_corner(corner) != edge.node)
        corner++;

    return (uint8_t)(EDGE_SLOTS * corner + edge.axis);
}

static void add_triangles(const plan *best, uint32_t from, uint32_t to, cube_case *made)
{
    if (to - from < 2)
        return;

    uint32_t apex = best->apexes[from][to];
    uint8_t *edges = &made->edges[3 * made->triangle_count++];

    edges[0] = edge_number(best->loop[from]);
    edges[1] = edge_number(best->loop[apex]);
    edges[2] = edge_number(best->loop[to]);

    add_triangles(best, from, apex, made);
    add_triangles(best, apex, to, made);
}

static bool derive_case(uint32_t solid_corners, cube_case *made)
{
    uint32_t sampled = 0, solid = 0;

    for (uint32_t corner = 0; corner < 8; corner++) {
        sampled |= 1U << node_of_corner(corner);
        solid |= ((solid_corners >> corner) & 1) << node_of_corner(corner);
    }

    cell_loops loops;
    contour_cell(sampled, solid, &loops);

    for (uint32_t i = 0; i < loops.count; i++) {
        uint32_t size = (uint32_t)(loops.starts[i + 1] - loops.starts[i]);
        plan best = {.loop = &loops.crossings[loops.starts[i]]};

        if (made->triangle_count + size - 2 > MOST_CASE_TRIANGLES || !plan_triangles(&best, size))
            return false;

        add_triangles(&best, 0, size - 1, made);
    }

    return true;
}

static void print_case(const cube_case *made)
{
    printf("    {{%d", made->edges[0]);

    for (int i = 1; i < 3 * made->triangle_count; i++)
        printf(", %d", made->edges[i]);

    printf("}, %d},\n", made->triangle_count);
}

int main(void)
{
    printf("/* Made by tests/terrain/tables/make_cases.c. Do not edit. */\n\n"
           "#include \"terrain/mesher/cases.h\"\n\n"
           "const cube_case cube_cases[CASE_COUNT] = {\n");

    for (uint32_t solid_corners = 0; solid_corners < CASE_COUNT; solid_corners++) {
        cube_case made = {0};

        if (!derive_case(solid_corners, &made)) {
            (void)fprintf(stderr, "case %u has no triangles that fit the rules\n", solid_corners);
            return EXIT_FAILURE;
        }

        print_case(&made);
    }

    printf("};\n");
    return EXIT_SUCCESS;
}
