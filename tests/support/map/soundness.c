/* All triangle edges go into one sorted array. Twins cancel, and walking the outline must use up the rest.
   With counter-clockwise triangles and a valid outline, that proves that they tile it exactly. */

#include "support/map/soundness.h"

#include "support/map/maps.h"
#include "support/map/oracle.h"
#include "support/mirror.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

typedef struct step_point {
    int64_t x, y;
} step_point;

typedef struct mesh_edge {
    step_point from, to;
    uint32_t material;
    bool accounted_for;
} mesh_edge;

typedef struct audit {
    double resolution;
    bool by_material;

    mesh_edge *edges;
    size_t edge_count;

    /* Twice the triangles' area less the outline's. It may wrap on the way, but no area reaches 2^63. */
    uint64_t area_balance[SCREE_MAX_MATERIALS];
    uint32_t walked_material;
} audit;

static step_point to_steps(const audit *check, scree_vec2 point)
{
    double x = point.x / check->resolution;
    double y = point.y / check->resolution;

    if (x != floor(x) || y != floor(y) || fmax(fabs(x), fabs(y)) > SCREE_MAP_GRID_LIMIT)
        fail_with("(%.17g, %.17g) is not on the grid", point.x, point.y);

    return (step_point){(int64_t)x, (int64_t)y};
}

static int compare_points(step_point a, step_point b)
{
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

static int compare_edges(const void *a, const void *b)
{
    const mesh_edge *first = a, *second = b;
    int order = compare_points(first->from, second->from);
    return order != 0 ? order : compare_points(first->to, second->to);
}

static int64_t turn_of(step_point a, step_point b, step_point c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static _Noreturn void fail_at_edge(const char *fault, step_point from, step_point to)
{
    fail_with("%s: (%" PRId64 ", %" PRId64 ") to (%" PRId64 ", %" PRId64 ") in grid steps", fault, from.x,
              from.y, to.x, to.y);
}

static void add_triangles(audit *check, const mirrored_chunk *chunk)
{
    scree_mesh_data mesh = mesh_data_of(chunk->mesh);

    for (size_t triangle = 0; triangle < mesh.triangle_count; triangle++) {
        uint32_t material = check->by_material ? mesh.materials[triangle] : 0;
        step_point corners[3];

        for (size_t i = 0; i < 3; i++) {
            scree_vec2 vertex = mesh_vertex(&mesh, mesh.indices[3 * triangle + i]);

            assert_that(vertex.x >= chunk->cell.min.x && vertex.x <= chunk->cell.max.x);
            assert_that(vertex.y >= chunk->cell.min.y && vertex.y <= chunk->cell.max.y);
            corners[i] = to_steps(check, vertex);
        }

        int64_t twice_area = turn_of(corners[0], corners[1], corners[2]);
        if (twice_area <= 0)
            fail_at_edge("a triangle is flat or clockwise", corners[0], corners[1]);

        assert_that(material < SCREE_MAX_MATERIALS);
        check->area_balance[material] += (uint64_t)twice_area;

        for (size_t i = 0; i < 3; i++)
            check->edges[check->edge_count++] =
                (mesh_edge){.from = corners[i], .to = corners[(i + 1) % 3], .material = material};
    }
}

/* The first edge that does not sort before the given one. */
static size_t find_edge(const audit *check, step_point from, step_point to)
{
    const mesh_edge wanted = {.from = from, .to = to};
    size_t low = 0, high = check->edge_count;

    while (low < high) {
        size_t middle = (low + high) / 2;

        if (compare_edges(&check->edges[middle], &wanted) < 0)
            low = middle + 1;
        else
            high = middle;
    }

    return low;
}

static void cancel_twins(audit *check)
{
    qsort(check->edges, check->edge_count, sizeof(mesh_edge), compare_edges);

    for (size_t i = 0; i < check->edge_count; i++) {
        mesh_edge *edge = &check->edges[i];

        if (i > 0 && compare_edges(edge - 1, edge) == 0)
            fail_at_edge("two triangles lie on the same side of an edge", edge->from, edge->to);

        mesh_edge reversed = {.from = edge->to, .to = edge->from};
        mesh_edge *twin = &check->edges[find_edge(check, reversed.from, reversed.to)];

        edge->accounted_for = twin < check->edges + check->edge_count &&
                              compare_edges(twin, &reversed) == 0 && twin->material == edge->material;
    }
}

/* Uses up the edge that leaves `from` straight towards `goal` without passing it, and gives its end. */
static step_point step_towards(audit *check, step_point from, step_point goal)
{
    const step_point lowest = {INT64_MIN, INT64_MIN};

    for (size_t i = find_edge(check, from, lowest);
         i < check->edge_count && compare_points(check->edges[i].from, from) == 0; i++) {
        mesh_edge *edge = &check->edges[i];
        int direction = compare_points(from, goal);

        bool leads_there = turn_of(from, goal, edge->to) == 0 &&
                           compare_points(from, edge->to) == direction &&
                           compare_points(edge->to, goal) != -direction;

        if (leads_there && !edge->accounted_for && edge->material == check->walked_material) {
            edge->accounted_for = true;
            return edge->to;
        }
    }

    fail_at_edge("the outline runs where no mesh ends", from, goal);
}

/* Walks one ring along the meshes' edges, and gives twice its area. */
static uint64_t walk_ring(audit *check, const scree_vec2 *points, uint32_t size)
{
    uint64_t twice_area = 0;
    assert_that(size >= 3);

    for (uint32_t i = 0; i < size; i++) {
        step_point at = to_steps(check, points[i]);
        step_point goal = to_steps(check, points[(i + 1) % size]);

        assert_that(compare_points(at, goal) != 0);
        twice_area += (uint64_t)(at.x * goal.y - at.y * goal.x);

        while (compare_points(at, goal) != 0)
            at = step_towards(check, at, goal);
    }

    return twice_area;
}

static void walk_polygon(audit *check, const scree_outline_data *outline, const scree_polygon *polygon)
{
    uint32_t point = polygon->first_point;

    assert_that(polygon->ring_count > 0 && polygon->material < SCREE_MAX_MATERIALS);
    check->walked_material = polygon->material;

    for (uint32_t ring = 0; ring < polygon->ring_count; ring++) {
        uint32_t size = outline->ring_sizes[polygon->first_ring + ring];
        uint64_t twice_area = walk_ring(check, &outline->points[point], size);
        bool is_clockwise = twice_area > INT64_MAX;

        assert_that(twice_area != 0 && is_clockwise == (ring > 0));
        check->area_balance[polygon->material] -= twice_area;
        point += size;
    }

    assert_int_equal(point - polygon->first_point, polygon->point_count);
}

static void walk_outline(audit *check, const scree_outline_data *outline)
{
    uint32_t ring_count = 0, point_count = 0;

    for (uint32_t i = 0; i < outline->polygon_count; i++) {
        const scree_polygon *polygon = &outline->polygons[i];

        assert_int_equal(polygon->first_ring, ring_count);
        assert_int_equal(polygon->first_point, point_count);
        assert_that(i == 0 || polygon[-1].material <= polygon->material);

        walk_polygon(check, outline, polygon);
        ring_count += polygon->ring_count;
        point_count += polygon->point_count;
    }

    assert_int_equal(outline->ring_count, ring_count);
    assert_int_equal(outline->point_count, point_count);
}

static void assert_polygons_are_valid(const scree_outline_data *outline)
{
    for (uint32_t i = 0; i < outline->polygon_count; i++) {
        if (i > 0 && outline->polygons[i - 1].material == outline->polygons[i].material)
            continue;

        GEOSGeometry *shape = oracle_from_outline(outline, outline->polygons[i].material);
        assert_valid_for_oracle(shape);
        GEOSGeom_destroy(shape);
    }
}

static void assert_meshes_tile_outline(const mirror *chunks, bool by_material)
{
    map_outline outline = outline_of(chunks->world, by_material);
    audit check = {
        .resolution = map_info_of(chunks->world).resolution,
        .by_material = by_material,
        .edges = test_allocate(3 * world_info_of(chunks->world).triangle_count, sizeof(mesh_edge)),
    };

    for (const mirrored_chunk *chunk = NULL; mirror_next(chunks, &chunk);)
        add_triangles(&check, chunk);

    cancel_twins(&check);
    walk_outline(&check, &outline.data);

    for (size_t i = 0; i < check.edge_count; i++)
        if (!check.edges[i].accounted_for)
            fail_at_edge("a mesh ends where no outline runs", check.edges[i].from, check.edges[i].to);

    for (size_t material = 0; material < SCREE_MAX_MATERIALS; material++)
        assert_int_equal(check.area_balance[material], 0);

    assert_polygons_are_valid(&outline.data);
    scree_outline_destroy(outline.handle);
    free(check.edges);
}

static void widen_to_mesh(scree_box *bounds, const scree_mesh_data *mesh)
{
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        scree_vec2 vertex = mesh_vertex(mesh, i);

        bounds->min = (scree_vec3){fmin(bounds->min.x, vertex.x), fmin(bounds->min.y, vertex.y), 0};
        bounds->max = (scree_vec3){fmax(bounds->max.x, vertex.x), fmax(bounds->max.y, vertex.y), 0};
    }
}

static void assert_info_agrees(const mirror *chunks)
{
    scree_world_info info = world_info_of(chunks->world);
    scree_world_info sum = {.bounds = {{INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, 0}}};

    for (const mirrored_chunk *chunk = NULL; mirror_next(chunks, &chunk);) {
        scree_mesh_data mesh = mesh_data_of(chunk->mesh);

        sum.vertex_count += mesh.vertex_count;
        sum.triangle_count += mesh.triangle_count;
        sum.amount += mesh_area(chunk->mesh);
        widen_to_mesh(&sum.bounds, &mesh);
    }

    if (sum.vertex_count == 0)
        sum.bounds = (scree_box){0};

    assert_int_equal(info.kind, SCREE_KIND_MAP);
    assert_int_equal(info.chunk_count, chunks->chunk_count);
    assert_int_equal(info.vertex_count, sum.vertex_count);
    assert_int_equal(info.triangle_count, sum.triangle_count);
    assert_near(info.amount, sum.amount, 1e-12 * sum.amount);

    assert_that(info.bounds.min.x == sum.bounds.min.x && info.bounds.min.y == sum.bounds.min.y);
    assert_that(info.bounds.max.x == sum.bounds.max.x && info.bounds.max.y == sum.bounds.max.y);
}

void assert_map_is_sound(scree_world *map)
{
    mirror chunks = mirror_create(map);

    assert_info_agrees(&chunks);
    assert_meshes_tile_outline(&chunks, true);
    assert_meshes_tile_outline(&chunks, false);
    mirror_destroy(&chunks);

    scree_world *loaded = copy_through_save(map);
    assert_int_equal(hash_of(loaded), hash_of(map));
    scree_world_destroy(loaded);
}

void finish_map(scree_world *map)
{
    assert_map_is_sound(map);
    scree_world_destroy(map);
}
