/* Lawson's flips (1977). */

#include "polygon/delaunay.h"

#include <math.h>

static void link_triangle(delaunay *mesh, uint32_t triangle, uint32_t a, uint32_t b, uint32_t c)
{
    const uint32_t ring[] = {c, a, b, c, a};

    for (int i = 1; i <= 3; i++) {
        mesh->halves.items[ring[i]].prior = ring[i - 1];
        mesh->halves.items[ring[i]].next = ring[i + 1];
        mesh->halves.items[ring[i]].triangle = triangle;
    }
}

scree_status delaunay_add_triangle(delaunay *mesh, const uint32_t corners[3], label face)
{
    uint32_t first = mesh->halves.count;

    for (int i = 0; i < 3; i++)
        TRY(LIST_PUSH(mesh->scratch, &mesh->halves,
                      (half_edge){.vertex = corners[i], .twin = NO_INDEX, .face = face}));

    link_triangle(mesh, first / 3, first, first + 1, first + 2);
    return SCREE_OK;
}

scree_status delaunay_pair_twins(delaunay *mesh)
{
    half_edge *halves = mesh->halves.items;
    keyed_half *sorted = ARENA_ARRAY(mesh->scratch, keyed_half, mesh->halves.count);
    TRY_MEMORY(sorted);

    for (uint32_t i = 0; i < mesh->halves.count; i++) {
        uint64_t from = halves[i].vertex, to = halves[halves[i].next].vertex;
        sorted[i] = (keyed_half){from < to ? from << 32 | to : to << 32 | from, i};
    }

    TRY(sort_halves(sorted, mesh->halves.count, mesh->scratch));

    for (uint32_t i = 1; i < mesh->halves.count; i++) {
        half_edge *a = &halves[sorted[i - 1].half], *b = &halves[sorted[i].half];

        if (sorted[i - 1].key == sorted[i].key && a->twin == NO_INDEX && a->vertex != b->vertex &&
            a->face == b->face) {
            a->twin = sorted[i].half;
            b->twin = sorted[i - 1].half;
        }
    }

    return SCREE_OK;
}

/* Whether d lies inside the circle through a, b and c beyond any rounding error, so that flipping ends. */
static bool clearly_in_circle(grid_point a, grid_point b, grid_point c, grid_point d)
{
    const double relative_error = 0x1p-48;

    double a_term = squared_distance(a, d) * (double)orientation(d, b, c);
    double b_term = squared_distance(b, d) * (double)orientation(d, c, a);
    double c_term = squared_distance(c, d) * (double)orientation(d, a, b);

    return a_term + b_term + c_term > relative_error * (fabs(a_term) + fabs(b_term) + fabs(c_term));
}

/* For the triangles a, b, c and b, a, d. */
static bool should_flip(grid_point a, grid_point b, grid_point c, grid_point d)
{
    return orientation(a, b, c) > 0 && orientation(b, a, d) > 0 && clearly_in_circle(a, b, c, d);
}

scree_status delaunay_flip(delaunay *mesh)
{
    half_edge *halves = mesh->halves.items;
    index_list suspects = {0};

    for (uint32_t i = 0; i < mesh->halves.count; i++)
        if (halves[i].twin != NO_INDEX && i < halves[i].twin)
            TRY(LIST_PUSH(mesh->scratch, &suspects, i));

    while (suspects.count > 0) {
        uint32_t half = suspects.items[--suspects.count], twin = halves[half].twin;

        if (twin == NO_INDEX)
            continue;

        const uint32_t rim[] = {halves[half].next, halves[half].prior, halves[twin].next, halves[twin].prior};

        if (!should_flip(start_of(mesh, half), start_of(mesh, rim[0]), start_of(mesh, rim[1]),
                         start_of(mesh, rim[3])))
            continue;

        halves[half].vertex = halves[rim[3]].vertex;
        halves[twin].vertex = halves[rim[1]].vertex;
        link_triangle(mesh, halves[half].triangle, half, rim[1], rim[2]);
        link_triangle(mesh, halves[twin].triangle, twin, rim[3], rim[0]);

        for (size_t i = 0; i < COUNT_OF(rim); i++)
            TRY(LIST_PUSH(mesh->scratch, &suspects, rim[i]));
    }

    return SCREE_OK;
}

scree_status delaunay_split(delaunay *mesh, uint32_t half, uint32_t vertex)
{
    TRY(LIST_RESERVE(mesh->scratch, &mesh->halves, 6));

    half_edge *halves = mesh->halves.items;
    const uint32_t rim[] = {half, halves[half].next, halves[half].prior};
    uint32_t first = mesh->halves.count;

    /* Each side gets a spoke in from its end, and one out to its start. */
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t inward = first + 2 * i, outward = inward + 1;

        halves[inward] = (half_edge){.vertex = halves[rim[(i + 1) % 3]].vertex,
                                     .twin = first + 2 * ((i + 1) % 3) + 1,
                                     .face = halves[half].face};
        halves[outward] =
            (half_edge){.vertex = vertex, .twin = first + 2 * ((i + 2) % 3), .face = halves[half].face};
        link_triangle(mesh, i == 0 ? halves[half].triangle : first / 3 + i - 1, rim[i], inward, outward);
    }

    mesh->halves.count += 6;
    return SCREE_OK;
}

bool delaunay_first_of_triangle(const delaunay *mesh, uint32_t half, uint32_t corners[3])
{
    const half_edge *halves = mesh->halves.items;

    corners[0] = halves[half].vertex;
    corners[1] = halves[halves[half].next].vertex;
    corners[2] = halves[halves[half].prior].vertex;
    return half < halves[half].next && half < halves[half].prior;
}
