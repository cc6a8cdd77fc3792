/* Hertel and Mehlhorn's partition (1983): remove diagonals from a triangulation while the faces stay convex.

   Two steps come first. Welding close vertices rules out short edges without opening holes, as leaving out
   their triangles would. Lawson's flips then replace the sweep's fans by Delaunay triangles, which merge
   into fewer and rounder parts. */

#include "polygon/convex.h"

#include "core/disjoint_sets.h"

#include <math.h>

typedef struct half_edge {
    uint32_t vertex;      /* where it starts; NO_INDEX once it is removed or written out */
    uint32_t next, prior; /* around its face */
    uint32_t twin;        /* NO_INDEX unless it is a diagonal */
    uint32_t triangle;
    label face;
} half_edge;

typedef struct partition {
    arena *scratch;
    const grid_point *points;
    half_edge *halves;
    uint32_t half_count;
} partition;

typedef struct keyed_half {
    uint64_t key;
    uint32_t half;
} keyed_half;

static bool key_precedes(const keyed_half *a, const keyed_half *b)
{
    return a->key < b->key;
}

DEFINE_SORT(sort_halves, keyed_half, key_precedes)

static grid_point start_of(const partition *mesh, uint32_t half)
{
    return mesh->points[mesh->halves[half].vertex];
}

static grid_point end_of(const partition *mesh, uint32_t half)
{
    return start_of(mesh, mesh->halves[half].next);
}

/* Sends each vertex to an earlier one that is too close and stays put, if there is one. */
static uint32_t *weld_close_vertices(const triangulation *triangles, double min_edge, arena *scratch)
{
    const grid_point *points = triangles->points;
    uint32_t *welded = sets_create(scratch, triangles->point_count);

    for (uint32_t i = 0; welded && i < triangles->point_count; i++)
        for (uint32_t j = i; j-- > 0 && welded[i] == i && (double)points[i].x - points[j].x < min_edge;)
            if (welded[j] == j && squared_distance(points[i], points[j]) < min_edge * min_edge)
                welded[i] = j;

    return welded;
}

static void link_triangle(partition *mesh, uint32_t triangle, uint32_t a, uint32_t b, uint32_t c)
{
    const uint32_t ring[] = {c, a, b, c, a};

    for (int i = 1; i <= 3; i++) {
        mesh->halves[ring[i]].prior = ring[i - 1];
        mesh->halves[ring[i]].next = ring[i + 1];
        mesh->halves[ring[i]].triangle = triangle;
    }
}

/* The triangles that welding has neither flattened nor turned over still cover the faces. */
static scree_status build_half_edges(partition *mesh, const triangulation *triangles, const uint32_t *welded)
{
    TRY_MEMORY(mesh->halves = ARENA_ARRAY(mesh->scratch, half_edge, 3 * (uint64_t)triangles->triangle_count));

    for (uint32_t t = 0; t < triangles->triangle_count; t++) {
        uint32_t first = mesh->half_count;

        for (uint32_t i = 0; i < 3; i++)
            mesh->halves[first + i] = (half_edge){
                .vertex = welded[triangles->indices[3 * t + i]],
                .twin = NO_INDEX,
                .face = triangles->labels[t],
            };

        if (orientation(start_of(mesh, first), start_of(mesh, first + 1), start_of(mesh, first + 2)) > 0) {
            link_triangle(mesh, first / 3, first, first + 1, first + 2);
            mesh->half_count += 3;
        }
    }

    return SCREE_OK;
}

static scree_status pair_twins(partition *mesh)
{
    half_edge *halves = mesh->halves;
    keyed_half *sorted = ARENA_ARRAY(mesh->scratch, keyed_half, mesh->half_count);
    TRY_MEMORY(sorted);

    for (uint32_t i = 0; i < mesh->half_count; i++) {
        uint64_t from = halves[i].vertex, to = halves[halves[i].next].vertex;
        sorted[i] = (keyed_half){from < to ? from << 32 | to : to << 32 | from, i};
    }

    TRY(sort_halves(sorted, mesh->half_count, mesh->scratch));

    for (uint32_t i = 1; i < mesh->half_count; i++) {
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

static scree_status flip_to_delaunay(partition *mesh)
{
    half_edge *halves = mesh->halves;
    index_list suspects = {0};

    for (uint32_t i = 0; i < mesh->half_count; i++)
        if (halves[i].twin != NO_INDEX && i < halves[i].twin)
            TRY(LIST_PUSH(mesh->scratch, &suspects, i));

    while (suspects.count > 0) {
        uint32_t half = suspects.items[--suspects.count], twin = halves[half].twin;

        if (twin == NO_INDEX)
            continue;

        const uint32_t rim[] = {halves[half].next, halves[half].prior, halves[twin].next, halves[twin].prior};

        if (!clearly_in_circle(start_of(mesh, half), start_of(mesh, rim[0]), start_of(mesh, rim[1]),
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

/* Whether the corner at the start of a diagonal would be convex without it. */
static bool corner_allows_removal(const partition *mesh, const half_edge *diagonal)
{
    uint32_t leaving = mesh->halves[diagonal->twin].next;
    return orientation(start_of(mesh, diagonal->prior), start_of(mesh, leaving), end_of(mesh, leaving)) >= 0;
}

static void close_corner(partition *mesh, half_edge *diagonal)
{
    uint32_t leaving = mesh->halves[diagonal->twin].next;

    mesh->halves[diagonal->prior].next = leaving;
    mesh->halves[leaving].prior = diagonal->prior;
    diagonal->vertex = NO_INDEX;
}

/* Longest first, since those part the thinnest triangles. */
static scree_status remove_diagonals(partition *mesh)
{
    uint32_t triangle_count = mesh->half_count / 3, diagonal_count = 0;
    keyed_half *diagonals = ARENA_ARRAY(mesh->scratch, keyed_half, mesh->half_count / 2);
    uint32_t *faces = sets_create(mesh->scratch, triangle_count);
    uint8_t *extra_corners = ARENA_ZEROED(mesh->scratch, uint8_t, triangle_count);
    TRY_MEMORY(diagonals);
    TRY_MEMORY(faces);
    TRY_MEMORY(extra_corners);

    for (uint32_t i = 0; i < mesh->half_count; i++)
        if (mesh->halves[i].twin != NO_INDEX && i < mesh->halves[i].twin)
            diagonals[diagonal_count++] =
                (keyed_half){~(uint64_t)squared_distance(start_of(mesh, i), end_of(mesh, i)), i};

    TRY(sort_halves(diagonals, diagonal_count, mesh->scratch));

    for (uint32_t i = 0; i < diagonal_count; i++) {
        half_edge *half = &mesh->halves[diagonals[i].half], *twin = &mesh->halves[half->twin];
        uint32_t one = sets_find(faces, half->triangle), other = sets_find(faces, twin->triangle);
        int extra = extra_corners[one] + extra_corners[other] + 1;

        if (3 + extra <= CONVEX_MAX_CORNERS && corner_allows_removal(mesh, half) &&
            corner_allows_removal(mesh, twin)) {
            close_corner(mesh, half);
            close_corner(mesh, twin);
            sets_unite(faces, one, other);
            extra_corners[sets_find(faces, one)] = (uint8_t)extra;
        }
    }

    return SCREE_OK;
}

/* A convex polygon is narrowest square to one of its edges. */
static bool is_thinner_than(const convex_part *part, double width)
{
    for (uint32_t i = 0, before = part->corner_count - 1; i < part->corner_count; before = i++) {
        double farthest = 0;

        for (uint32_t j = 0; j < part->corner_count; j++)
            farthest = fmax(farthest,
                            (double)orientation(part->corners[before], part->corners[i], part->corners[j]));

        if (farthest * farthest < width * width * squared_distance(part->corners[before], part->corners[i]))
            return true;
    }

    return false;
}

static convex_part take_face(partition *mesh, uint32_t first)
{
    convex_part part = {.face = mesh->halves[first].face};
    uint32_t half = first;

    do {
        if (orientation(start_of(mesh, mesh->halves[half].prior), start_of(mesh, half), end_of(mesh, half)) >
            0)
            part.corners[part.corner_count++] = start_of(mesh, half);

        half = mesh->halves[half].next;
    } while (half != first);

    for (; mesh->halves[half].vertex != NO_INDEX; half = mesh->halves[half].next)
        mesh->halves[half].vertex = NO_INDEX;

    return part;
}

scree_status convex_partition(const triangulation *triangles, double min_edge, arena *scratch,
                              convex_list *parts)
{
    partition mesh = {.scratch = scratch, .points = triangles->points};
    const uint32_t *welded = weld_close_vertices(triangles, min_edge, scratch);

    TRY_MEMORY(welded);
    TRY(build_half_edges(&mesh, triangles, welded));
    TRY(pair_twins(&mesh));
    TRY(flip_to_delaunay(&mesh));
    TRY(remove_diagonals(&mesh));

    for (uint32_t i = 0; i < mesh.half_count; i++) {
        if (mesh.halves[i].vertex == NO_INDEX)
            continue;

        convex_part part = take_face(&mesh, i);

        if (!is_thinner_than(&part, min_edge))
            TRY(LIST_PUSH(scratch, parts, part));
    }

    return SCREE_OK;
}
