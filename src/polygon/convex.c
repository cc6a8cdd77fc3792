/* Hertel and Mehlhorn's partition (1983): remove diagonals from a triangulation while the faces stay convex.

   Two steps come first. Welding close vertices rules out short edges without opening holes, as leaving out
   their triangles would. Lawson's flips then replace the sweep's fans by Delaunay triangles, which merge
   into fewer and rounder parts. A half-edge loses its vertex once it is removed or written out. */

#include "polygon/convex.h"

#include "core/disjoint_sets.h"
#include "polygon/delaunay.h"

#include <math.h>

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

/* The triangles that welding has neither flattened nor turned over still cover the faces. */
static scree_status add_welded_triangles(delaunay *mesh, const triangulation *triangles,
                                         const uint32_t *welded)
{
    const grid_point *points = triangles->points;

    for (size_t t = 0; t < triangles->triangle_count; t++) {
        const uint32_t *source = triangles->indices + 3 * t;
        const uint32_t corners[] = {welded[source[0]], welded[source[1]], welded[source[2]]};

        if (orientation(points[corners[0]], points[corners[1]], points[corners[2]]) > 0)
            TRY(delaunay_add_triangle(mesh, corners, triangles->labels[t]));
    }

    return SCREE_OK;
}

/* Whether the corner at the start of a diagonal would be convex without it. */
static bool corner_allows_removal(const delaunay *mesh, const half_edge *diagonal)
{
    uint32_t leaving = mesh->halves.items[diagonal->twin].next;
    return orientation(start_of(mesh, diagonal->prior), start_of(mesh, leaving), end_of(mesh, leaving)) >= 0;
}

static void close_corner(delaunay *mesh, half_edge *diagonal)
{
    uint32_t leaving = mesh->halves.items[diagonal->twin].next;

    mesh->halves.items[diagonal->prior].next = leaving;
    mesh->halves.items[leaving].prior = diagonal->prior;
    diagonal->vertex = NO_INDEX;
}

/* Longest first, since those part the thinnest triangles. */
static scree_status remove_diagonals(delaunay *mesh)
{
    uint32_t triangle_count = mesh->halves.count / 3, diagonal_count = 0;
    keyed_half *diagonals = ARENA_ARRAY(mesh->scratch, keyed_half, mesh->halves.count / 2);
    uint32_t *faces = sets_create(mesh->scratch, triangle_count);
    uint8_t *extra_corners = ARENA_ZEROED(mesh->scratch, uint8_t, triangle_count);
    TRY_MEMORY(diagonals);
    TRY_MEMORY(faces);
    TRY_MEMORY(extra_corners);

    for (uint32_t i = 0; i < mesh->halves.count; i++)
        if (mesh->halves.items[i].twin != NO_INDEX && i < mesh->halves.items[i].twin)
            diagonals[diagonal_count++] =
                (keyed_half){~(uint64_t)squared_distance(start_of(mesh, i), end_of(mesh, i)), i};

    TRY(sort_halves(diagonals, diagonal_count, mesh->scratch));

    for (uint32_t i = 0; i < diagonal_count; i++) {
        half_edge *half = &mesh->halves.items[diagonals[i].half], *twin = &mesh->halves.items[half->twin];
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

static convex_part take_face(delaunay *mesh, uint32_t first)
{
    convex_part part = {.face = mesh->halves.items[first].face};
    uint32_t half = first;

    do {
        if (orientation(start_of(mesh, mesh->halves.items[half].prior), start_of(mesh, half),
                        end_of(mesh, half)) > 0)
            part.corners[part.corner_count++] = start_of(mesh, half);

        half = mesh->halves.items[half].next;
    } while (half != first);

    for (; mesh->halves.items[half].vertex != NO_INDEX; half = mesh->halves.items[half].next)
        mesh->halves.items[half].vertex = NO_INDEX;

    return part;
}

scree_status convex_partition(const triangulation *triangles, double min_edge, arena *scratch,
                              convex_list *parts)
{
    delaunay mesh = {.scratch = scratch, .points = triangles->points};
    const uint32_t *welded = weld_close_vertices(triangles, min_edge, scratch);

    TRY_MEMORY(welded);
    TRY(add_welded_triangles(&mesh, triangles, welded));
    TRY(delaunay_pair_twins(&mesh));
    TRY(delaunay_flip(&mesh));
    TRY(remove_diagonals(&mesh));

    for (uint32_t i = 0; i < mesh.halves.count; i++) {
        if (mesh.halves.items[i].vertex == NO_INDEX)
            continue;

        convex_part part = take_face(&mesh, i);

        if (!is_thinner_than(&part, min_edge))
            TRY(LIST_PUSH(scratch, parts, part));
    }

    return SCREE_OK;
}
