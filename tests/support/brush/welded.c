/* Gathering a level's triangles, and finding what is wrong with them. */

#include "support/brush/welded.h"

#include "brush/state/level.h"
#include "support/map/maps.h"

#include <stdlib.h>

/* The one thing that a feed does not tell. */
static uint32_t solid_triangle_count(const scree_world *level, const mirrored_chunk *chunk)
{
    const level_entry *entry = level->chunks.slots[(uint32_t)chunk->id].owner;

    for (uint32_t i = 0; i < entry->built.tile_count; i++)
        if (entry->built.tiles[i].mesh == chunk->mesh)
            return entry->built.tiles[i].solid_triangles;

    fail_with("the mirror holds a mesh that the level does not");
}

static level_triangle triangle_at(const scree_mesh_data *mesh, uint32_t index)
{
    level_triangle triangle = {.material = mesh->materials[index]};

    for (uint32_t i = 0; i < 3; i++) {
        uint32_t vertex = mesh->indices[3 * index + i];

        assert_that(vertex < mesh->vertex_count);
        triangle.corners[i] = plus(mesh->origin, mesh_corner(mesh, index, i));
        triangle.normals[i] = mesh_normal(mesh, vertex);
        triangle.uvs[i] = (scree_vec2){mesh->uvs[2 * vertex], mesh->uvs[2 * vertex + 1]};
    }

    return triangle;
}

level_triangles triangles_in_mirror(const mirror *copy)
{
    uint64_t expected_count = world_info_of(copy->world).triangle_count;
    level_triangles triangles = {.items = test_allocate(expected_count, sizeof(level_triangle))};

    for (const mirrored_chunk *chunk = NULL; mirror_next(copy, &chunk);) {
        scree_mesh_data mesh = mesh_data_of(chunk->mesh);
        uint32_t solid_count = solid_triangle_count(copy->world, chunk);

        assert_that(triangles.count + mesh.triangle_count <= expected_count);

        for (uint32_t i = 0; i < mesh.triangle_count; i++) {
            triangles.items[triangles.count] = triangle_at(&mesh, i);
            triangles.items[triangles.count++].is_liquid = i >= solid_count;
        }
    }

    assert_int_equal(triangles.count, expected_count);
    return triangles;
}

level_triangles triangles_of(scree_world *level)
{
    mirror copy = mirror_create(level);
    level_triangles triangles = triangles_in_mirror(&copy);

    mirror_destroy(&copy);
    return triangles;
}

void assert_level_mirror_catches_up(mirror *copy)
{
    mirror_read(copy);
    free(triangles_in_mirror(copy).items);
}

vec3 triangle_area_vector(const level_triangle *triangle)
{
    return area_vector(triangle->corners[0], triangle->corners[1], triangle->corners[2]);
}

scree_mesh *solid_surface(level_triangles triangles)
{
    vec3f *positions = test_allocate(triangles.count, 3 * sizeof *positions);
    uint32_t count = 0;
    scree_error error = {0};

    for (uint32_t i = 0; i < 3 * triangles.count; i++)
        if (!triangles.items[i / 3].is_liquid)
            positions[count++] = narrow(triangles.items[i / 3].corners[i % 3]);

    scree_mesh_desc desc = {.positions = positions, .vertex_count = count, .triangle_count = count / 3};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_mesh *mesh = scree_mesh_create(context, &desc, &error);

    scree_context_destroy(context);
    free(positions);
    assert_no_error(&error);
    return mesh;
}

static uint64_t hash_with_number(uint64_t hash, double number)
{
    uint64_t bits;

    number += 0.0; /* there is one zero */
    memcpy(&bits, &number, sizeof bits);
    return scramble(hash + bits + 1);
}

static uint64_t hash_with_vector(uint64_t hash, vec3 v)
{
    return hash_with_number(hash_with_number(hash_with_number(hash, v.x), v.y), v.z);
}

/* A sum over the sides of each triangle, so that neither the first corner nor the order counts. */
static uint64_t hash_triangles(level_triangles triangles)
{
    uint64_t total = 0;

    for (const level_triangle *next = triangles.items; next < triangles.items + triangles.count; next++) {
        uint64_t sum = 2 * (uint64_t)next->material + next->is_liquid;

        for (int i = 0; i < 3; i++) {
            uint64_t hash = hash_with_vector(hash_with_vector(0, next->corners[i]), next->normals[i]);

            hash = hash_with_number(hash_with_number(hash, next->uvs[i].x), next->uvs[i].y);
            sum += hash_with_vector(hash, next->corners[(i + 1) % 3]);
        }

        total += scramble(sum);
    }

    return total;
}

static int compare_numbers(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(uint64_t));
}

static uint32_t count_doubled(level_triangles triangles)
{
    uint64_t *keys = test_allocate(triangles.count, sizeof *keys);
    uint32_t count = 0;

    for (uint32_t i = 0; i < 3 * triangles.count; i++)
        keys[i / 3] += hash_with_vector(0, triangles.items[i / 3].corners[i % 3]);

    qsort(keys, triangles.count, sizeof *keys, compare_numbers);

    for (uint32_t i = 1; i < triangles.count; i++)
        count += keys[i] == keys[i - 1];

    free(keys);
    return count;
}

static int compare_points(const void *a, const void *b)
{
    vec3 step = minus(*(const vec3 *)a, *(const vec3 *)b);
    double first = step.x != 0 ? step.x : step.y != 0 ? step.y : step.z;

    return (first > 0) - (first < 0);
}

/* Along a line, points lie in the order that they are sorted in. */
static uint32_t count_within(const vec3 *points, uint32_t count, vec3 from, vec3 to)
{
    const vec3 *first = bsearch(&from, points, count, sizeof from, compare_points);
    const vec3 *last = bsearch(&to, points, count, sizeof to, compare_points);
    uint32_t within = 0;

    assert_that(first && last);

    for (const vec3 *next = (first < last ? first : last) + 1; next < (first < last ? last : first); next++)
        within += taxicab_norm(area_vector(from, to, *next)) == 0;

    return within;
}

static uint32_t count_t_junctions(level_triangles triangles)
{
    vec3 *points = test_allocate(triangles.count, 3 * sizeof *points);
    uint32_t point_count = 0, count = 0;

    for (uint32_t i = 0; i < 3 * triangles.count; i++)
        points[i] = triangles.items[i / 3].corners[i % 3];

    qsort(points, 3 * (size_t)triangles.count, sizeof *points, compare_points);

    for (uint32_t i = 0; i < 3 * triangles.count; i++)
        if (i == 0 || compare_points(&points[i], &points[point_count - 1]) != 0)
            points[point_count++] = points[i];

    for (uint32_t i = 0; i < 3 * triangles.count; i++) {
        const vec3 *corners = triangles.items[i / 3].corners;
        count += count_within(points, point_count, corners[i % 3], corners[(i + 1) % 3]);
    }

    free(points);
    return count;
}

level_survey survey_triangles(level_triangles triangles)
{
    scree_mesh *mesh = solid_surface(triangles);
    mesh_survey solid = survey_mesh(mesh);
    level_survey survey = {.open_edges = solid.open_edges,
                           .lumps = solid.lumps,
                           .cavities = solid.cavities,
                           .volume = solid.volume,
                           .area = solid.area,
                           .triangle_count = triangles.count,
                           .t_junctions = count_t_junctions(triangles),
                           .doubled_triangles = count_doubled(triangles),
                           .hash = hash_triangles(triangles)};

    for (uint32_t i = 0; i < triangles.count; i++) {
        double area = length_of(triangle_area_vector(&triangles.items[i])) / 2;

        survey.flat_triangles += area == 0;
        survey.liquid_area += triangles.items[i].is_liquid ? area : 0;
    }

    scree_mesh_release(mesh);
    return survey;
}

level_survey survey_level(scree_world *level)
{
    level_triangles triangles = triangles_of(level);
    level_survey survey = survey_triangles(triangles);

    free(triangles.items);
    return survey;
}

uint64_t triangle_hash_of(scree_world *level)
{
    level_triangles triangles = triangles_of(level);
    uint64_t hash = hash_triangles(triangles);

    free(triangles.items);
    return hash;
}
