/* A cap is refined to triangles of even size, and each new point is moved along the normal. Both cells use
   the one cap, so they still mate and their volumes still add up. Its border stays where it is.

   A point moves by less than half of its distance from the border, from the solid's surface and from the
   other faces of its two cells, so a rough face meets none of them. */

#include "fracture/cut/rough.h"

#include "core/random.h"
#include "mesh/winding.h"
#include "polygon/delaunay.h"

/* A cap gets about this many triangles, or fewer if it is small for a cell of mean size. */
enum {
    TRIANGLES_FOR_A_CAP = 40,
    MOST_REFINEMENTS = 6
};

typedef struct roughener {
    const cut_state *cut;
    const diagram_face *face;
    arena *scratch;
    vec3 normal;

    delaunay mesh;
    LIST_OF(grid_point) flat; /* the corners of the border, and then the new points */
    LIST_OF(vec3) positions;
    uint32_t border_count;
} roughener;

/* There are about six caps to a cell. Its width is found by steps, since cbrt differs between platforms. */
scree_status prepare_roughness(cut_state *cut)
{
    uint32_t cap_count = 0;
    double width = length_of(box_size(cut->solid->info.bounds));

    for (uint32_t i = 0; i < cut->placed.cells.faces.count; i++)
        cap_count += has_cap(cut, i);

    while (width * width * width * (6 + cap_count) > 6 * cut->solid->info.volume &&
           width > cut->solid->tolerance)
        width *= 0.9;

    cut->mean_cap_area = width * width / 2;
    return surface_index_create(&cut->solid->skin, &cut->memory, &cut->index);
}

static scree_status add_border(roughener *job, const loop_edge *edges, uint32_t count)
{
    double reach = 0;

    for (uint32_t i = 0; i < count; i++)
        reach = greater(reach, greater(fabs(edges[i].start.x), fabs(edges[i].start.y)));

    double scale = reach > 0 ? 0x1p29 / reach : 0;

    for (uint32_t i = 0; i < count; i++) {
        TRY(LIST_PUSH(
            job->scratch, &job->flat,
            (grid_point){round_to_grid(edges[i].start.x * scale), round_to_grid(edges[i].start.y * scale)}));
        TRY(LIST_PUSH(job->scratch, &job->positions, widen(position_of(job->cut, edges[i].from))));
    }

    job->border_count = count;
    return SCREE_OK;
}

static double area_of(const roughener *job, const uint32_t corners[3])
{
    const vec3 *at = job->positions.items;
    return dot(area_vector(at[corners[0]], at[corners[1]], at[corners[2]]), job->normal) / 2;
}

/* Puts a point in the middle of each triangle that is too large. Leaves out those that it has just made. */
static scree_status split_large_triangles(roughener *job, double largest_area, uint32_t *split_count)
{
    uint32_t half_count = job->mesh.halves.count;

    *split_count = 0;

    for (uint32_t half = 0; half < half_count; half++) {
        uint32_t corners[3];

        if (!delaunay_first_of_triangle(&job->mesh, half, corners) || area_of(job, corners) <= largest_area ||
            corners[0] >= job->flat.count - *split_count || corners[1] >= job->flat.count - *split_count ||
            corners[2] >= job->flat.count - *split_count)
            continue;

        const grid_point *flat = job->flat.items;
        const vec3 *at = job->positions.items;
        grid_point middle = {(flat[corners[0]].x + flat[corners[1]].x + flat[corners[2]].x) / 3,
                             (flat[corners[0]].y + flat[corners[1]].y + flat[corners[2]].y) / 3};
        vec3 position = scaled(plus(plus(at[corners[0]], at[corners[1]]), at[corners[2]]), 1.0 / 3);

        TRY(LIST_PUSH(job->scratch, &job->flat, middle));
        TRY(LIST_PUSH(job->scratch, &job->positions, position));
        TRY(delaunay_split(&job->mesh, half, job->flat.count - 1));
        (*split_count)++;
    }

    job->mesh.points = job->flat.items;
    return SCREE_OK;
}

static scree_status refine(roughener *job, double largest_area)
{
    uint32_t split_count = 1;

    for (int pass = 0; pass < MOST_REFINEMENTS && split_count > 0; pass++) {
        TRY(delaunay_flip(&job->mesh));
        TRY(split_large_triangles(job, largest_area, &split_count));
    }

    return delaunay_flip(&job->mesh);
}

/* The distance to the surface or to another face of either cell, up to a limit. */
static double clearance_at(const roughener *job, vec3 position, double limit)
{
    const placement *placed = &job->cut->placed;

    for (int i = 0; i < 2; i++) {
        uint32_t cell = job->face->cells[i];

        for (uint32_t j = placed->cells.first_sides[cell]; j < placed->cells.first_sides[cell + 1]; j++) {
            scree_plane plane = plane_of_gap(placed, &placed->cells.sides[j].gap);

            if (placed->cells.sides[j].neighbor != job->face->cells[1 - i])
                limit = lesser(limit, plane.offset - dot(plane.normal, position));
        }
    }

    return limit > 0 ? surface_distance(job->cut->index, position, limit) : 0;
}

static scree_status add_raised_points(const roughener *job, uint32_t face, double spacing, harvest *out)
{
    const cut_state *cut = job->cut;
    random_stream random = {scramble(cut->desc->seed) + scramble(face)};

    for (uint32_t i = job->border_count; i < job->positions.count; i++) {
        double height = cut->desc->roughness * random_between(&random, -0.45, 0.45) *
                        clearance_at(job, job->positions.items[i], spacing);
        cut_point point = {.position = narrow(plus(job->positions.items[i], scaled(job->normal, height))),
                           .cells = {job->face->cells[0], job->face->cells[1], NO_INDEX, NO_INDEX}};

        TRY(LIST_PUSH(&out->memory, &out->points, point));
    }

    return SCREE_OK;
}

static double largest_triangle_area(const roughener *job, const index_list *corners)
{
    double area = 0;

    for (uint32_t i = 0; i < corners->count; i += 3)
        area += area_of(job, corners->items + i);

    double hairline = 256 * job->cut->solid->tolerance;
    return greater(greater(area, job->cut->mean_cap_area) / TRIANGLES_FOR_A_CAP, hairline * hairline);
}

scree_status add_rough_cap(const cut_state *cut, uint32_t face, const loop_edge *edges, uint32_t edge_count,
                           const index_list *corners, arena *scratch, harvest *out)
{
    roughener job = {.cut = cut, .face = &cut->placed.cells.faces.items[face], .scratch = scratch};
    affine gap = gap_between(&cut->placed.cells, job.face->cells[0], job.face->cells[1]);
    uint32_t first_new = IN_HARVEST | out->points.count;

    job.normal = plane_of_gap(&cut->placed, &gap).normal;
    TRY(add_border(&job, edges, edge_count));
    job.mesh = (delaunay){.scratch = scratch, .points = job.flat.items};

    for (uint32_t i = 0; i < corners->count; i += 3)
        TRY(delaunay_add_triangle(&job.mesh, corners->items + i, 0));

    double largest_area = largest_triangle_area(&job, corners);

    TRY(delaunay_pair_twins(&job.mesh));
    TRY(refine(&job, largest_area));
    TRY(add_raised_points(&job, face, 2 * sqrt(largest_area), out));

    for (uint32_t half = 0; half < job.mesh.halves.count; half++) {
        cap_triangle cap = {.face = face};

        if (!delaunay_first_of_triangle(&job.mesh, half, cap.points))
            continue;

        for (int i = 0; i < 3; i++)
            cap.points[i] = cap.points[i] < edge_count ? edges[cap.points[i]].from
                                                       : first_new + cap.points[i] - edge_count;

        TRY(LIST_PUSH(&out->memory, &out->caps, cap));
    }

    return SCREE_OK;
}
