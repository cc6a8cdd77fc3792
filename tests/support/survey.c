/* Topology comes from sorting, and mass from the tetrahedra between each triangle and the middle. */

#include "support/survey.h"

#include "core/disjoint_sets.h"
#include "core/streams.h"
#include "core/trig.h"
#include "support/test.h"

#include <stdlib.h>

vec3 mesh_corner(const scree_mesh_data *mesh, uint32_t triangle, uint32_t corner)
{
    return stream_vector(mesh->positions, mesh->indices[3 * triangle + corner]);
}

vec3 mesh_normal(const scree_mesh_data *mesh, uint32_t vertex)
{
    return stream_vector(mesh->normals, vertex);
}

vec3 mesh_area_vector(const scree_mesh_data *mesh, uint32_t triangle)
{
    return area_vector(mesh_corner(mesh, triangle, 0), mesh_corner(mesh, triangle, 1),
                       mesh_corner(mesh, triangle, 2));
}

static void corners_from(const scree_mesh_data *mesh, uint32_t triangle, vec3 from, vec3 corners[3])
{
    for (uint32_t i = 0; i < 3; i++)
        corners[i] = minus(mesh_corner(mesh, triangle, i), from);
}

typedef struct placed_vertex {
    vec3 position;
    uint32_t vertex;
} placed_vertex;

static int compare_places(const void *a, const void *b)
{
    for (int axis = 0; axis < 3; axis++) {
        double first = component(((const placed_vertex *)a)->position, axis);
        double second = component(((const placed_vertex *)b)->position, axis);

        if (first != second)
            return first < second ? -1 : 1;
    }

    return 0;
}

/* Returns the point of each vertex. */
static uint32_t *weld(mesh_survey *survey)
{
    uint32_t count = survey->data.vertex_count;
    placed_vertex *sorted = test_allocate(count, sizeof *sorted);
    uint32_t *points = test_allocate(count, sizeof *points);

    for (uint32_t i = 0; i < count; i++) {
        sorted[i] = (placed_vertex){stream_vector(survey->data.positions, i), i};
        survey->bounds = box_with_point(survey->bounds, sorted[i].position);
        assert_that(isfinite(taxicab_norm(sorted[i].position)));
    }

    qsort(sorted, count, sizeof *sorted, compare_places);

    for (uint32_t i = 0; i < count; i++) {
        survey->points += i == 0 || compare_places(&sorted[i - 1], &sorted[i]) != 0;
        points[sorted[i].vertex] = survey->points - 1;
    }

    free(sorted);
    return points;
}

static int compare_keys(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void count_edges(mesh_survey *survey, const uint32_t *points)
{
    const uint32_t *indices = survey->data.indices;
    uint64_t *sides = test_allocate(survey->data.triangle_count, 3 * sizeof *sides);
    size_t count = 0;

    /* The lower point, the higher, and a bit for the direction. */
    for (uint32_t i = 0; i < 3 * survey->data.triangle_count; i++) {
        uint64_t from = points[indices[i]], to = points[indices[i % 3 == 2 ? i - 2 : i + 1]];

        if (from != to)
            sides[count++] = from < to ? from << 33 | to << 1 : to << 33 | from << 1 | 1;
    }

    qsort(sides, count, sizeof *sides, compare_keys);

    for (size_t first = 0, end = 0; first < count; first = end) {
        uint64_t backward = 0;

        for (; end < count && sides[end] >> 1 == sides[first] >> 1; end++)
            backward += sides[end] & 1;

        survey->open_edges += 2 * backward != end - first;
        survey->branching_edges += end - first > 2;
    }

    free(sides);
}

static void count_lumps(mesh_survey *survey, const uint32_t *points)
{
    const scree_mesh_data *mesh = &survey->data;
    uint32_t *sets = test_allocate(survey->points, sizeof *sets);
    double *volumes = test_allocate(survey->points, sizeof *volumes);

    for (uint32_t i = 0; i < survey->points; i++)
        sets[i] = i;

    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        sets_unite(sets, points[mesh->indices[i]], points[mesh->indices[i - i % 3]]);

    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        vec3 corner = minus(mesh_corner(mesh, i, 0), box_center(survey->bounds));
        volumes[sets_find(sets, points[mesh->indices[3 * i]])] += dot(corner, mesh_area_vector(mesh, i));
    }

    for (uint32_t i = 0; i < survey->points; i++) {
        survey->lumps += sets[i] == i && volumes[i] > 0;
        survey->cavities += sets[i] == i && volumes[i] <= 0;
    }

    free(sets);
    free(volumes);
}

static void measure_volume(mesh_survey *survey)
{
    vec3 middle = box_center(survey->bounds), moment = {0}, c[3];

    for (uint32_t i = 0; i < survey->data.triangle_count; i++) {
        corners_from(&survey->data, i, middle, c);

        vec3 normal = mesh_area_vector(&survey->data, i);
        double volume = dot(c[0], normal) / 6;

        survey->area += length_of(normal) / 2;
        survey->flat_triangles += largest_magnitude(normal) == 0;
        survey->volume += volume;
        moment = plus(moment, scaled(plus(c[0], plus(c[1], c[2])), volume / 4));
    }

    survey->center = plus(middle, scaled(moment, 1 / survey->volume));
}

static void measure_inertia(mesh_survey *survey)
{
    double second_moments[9] = {0};
    vec3 c[4];

    for (uint32_t i = 0; i < survey->data.triangle_count; i++) {
        corners_from(&survey->data, i, survey->center, c);
        c[3] = plus(c[0], plus(c[1], c[2]));

        double weight = dot(c[0], mesh_area_vector(&survey->data, i)) / 120;

        for (int entry = 0; entry < 9; entry++)
            for (int k = 0; k < 4; k++)
                second_moments[entry] += weight * component(c[k], entry / 3) * component(c[k], entry % 3);
    }

    double trace = second_moments[0] + second_moments[4] + second_moments[8];

    for (int entry = 0; entry < 9; entry++)
        survey->inertia[entry] = (entry % 4 == 0 ? trace : 0) - second_moments[entry];
}

mesh_survey survey_mesh(const scree_mesh *mesh)
{
    mesh_survey survey = {.bounds = EMPTY_BOX};
    assert_ok(scree_mesh_get_data(mesh, &survey.data, NULL));

    for (uint32_t i = 0; i < 3 * survey.data.triangle_count; i++)
        assert_that(survey.data.indices[i] < survey.data.vertex_count);

    uint32_t *points = weld(&survey);
    count_edges(&survey, points);
    count_lumps(&survey, points);
    free(points);

    measure_volume(&survey);
    measure_inertia(&survey);
    return survey;
}

/* Sums solid angles, by Van Oosterom and Strackee (1983). */
double mesh_winding(const scree_mesh_data *mesh, vec3 point)
{
    double half_angles = 0;
    vec3 c[3];

    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        corners_from(mesh, i, point, c);

        vec3 a = unit(c[0]), b = unit(c[1]), d = unit(c[2]);
        half_angles += atan2(dot(a, cross(b, d)), 1 + dot(a, b) + dot(b, d) + dot(d, a));
    }

    return half_angles / RADIANS_PER_TURN;
}

/* Whether the ray along +X passes to the left of an edge. Both of its triangles get the same answer. */
static int side_of_edge(vec3 from, vec3 to)
{
    double side = from.y * to.z - from.z * to.y;
    return (side > 0) - (side < 0);
}

/* Counts crossings along a ray. A point that is drawn at random never meets an edge. */
int closed_mesh_winding(const mesh_survey *survey, vec3 point)
{
    for (int axis = 0; axis < 3; axis++)
        if (component(point, axis) < component(survey->bounds.min, axis) ||
            component(point, axis) > component(survey->bounds.max, axis))
            return 0;

    int winding = 0;
    vec3 c[3];

    for (uint32_t i = 0; i < survey->data.triangle_count; i++) {
        corners_from(&survey->data, i, point, c);

        if ((c[0].y > 0) == (c[1].y > 0) && (c[1].y > 0) == (c[2].y > 0))
            continue;

        int side = side_of_edge(c[0], c[1]);

        if (side == side_of_edge(c[1], c[2]) && side == side_of_edge(c[2], c[0]) &&
            side * dot(c[0], mesh_area_vector(&survey->data, i)) > 0)
            winding += side;
    }

    return winding;
}
