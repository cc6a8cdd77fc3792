/* Welding by a hash table of positions, and checking the fan of triangles around each point. */

#include "support/terrain/skin.h"

#include "core/random.h"
#include "support/map/maps.h"

#include <stdlib.h>
#include <string.h>

typedef struct weld {
    vec3 *points;
    uint32_t point_count;
    uint32_t *slots; /* one more than a point's index, or 0 */
    size_t slot_mask;
    uint32_t *corners; /* three points for each triangle */
    uint32_t corner_count;
} weld;

/* A triangle, as one of its corners sees it. */
typedef struct wedge {
    uint32_t next, previous;
} wedge;

static uint64_t hash_with_point(uint64_t hash, vec3 point)
{
    const double numbers[3] = {point.x + 0.0, point.y + 0.0, point.z + 0.0}; /* there is one zero */
    uint64_t bits[3];

    memcpy(bits, numbers, sizeof bits);
    return scramble(scramble(scramble(hash + bits[0] + 1) + bits[1]) + bits[2]);
}

static vec3 vertex_position(const scree_mesh_data *mesh, uint32_t vertex, vec3 shift)
{
    const float *position = &mesh->positions[3 * vertex];
    return minus(plus(mesh->origin, (vec3){position[0], position[1], position[2]}), shift);
}

/* A sum over the sides of each triangle, so that neither the first corner nor the order counts. */
static uint64_t hash_mesh(const scree_mesh_data *mesh, vec3 shift)
{
    uint64_t *of_vertex = test_allocate(mesh->vertex_count, sizeof *of_vertex), total = 0;

    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        of_vertex[i] = hash_with_point(hash_with_point(0, vertex_position(mesh, i, shift)),
                                       mesh->normals ? mesh_normal(mesh, i) : (vec3){0});

    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = &mesh->indices[3 * i];
        uint64_t sum = mesh->materials[i];

        for (int k = 0; k < 3; k++)
            sum += scramble(of_vertex[corners[k]] + 3 * of_vertex[corners[(k + 1) % 3]]);

        total += scramble(sum);
    }

    free(of_vertex);
    return total;
}

static uint32_t weld_point(weld *whole, vec3 point)
{
    size_t slot = (size_t)hash_with_point(0, point) & whole->slot_mask;

    for (; whole->slots[slot] != 0; slot = (slot + 1) & whole->slot_mask)
        if (taxicab_norm(minus(whole->points[whole->slots[slot] - 1], point)) == 0)
            return whole->slots[slot] - 1;

    whole->points[whole->point_count] = point;
    whole->slots[slot] = ++whole->point_count;
    return whole->point_count - 1;
}

static void weld_mesh(weld *whole, const scree_mesh_data *mesh, vec3 shift)
{
    uint32_t *point_of = test_allocate(mesh->vertex_count, sizeof *point_of);

    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        point_of[i] = weld_point(whole, vertex_position(mesh, i, shift));

    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        assert_that(mesh->indices[i] < mesh->vertex_count);
        whole->corners[whole->corner_count++] = point_of[mesh->indices[i]];
    }

    free(point_of);
}

static weld weld_for(scree_mesh *const *meshes, uint32_t count)
{
    size_t vertex_count = 0, triangle_count = 0, slot_count = 1;

    for (uint32_t i = 0; i < count; i++) {
        scree_mesh_data mesh = meshes[i] ? mesh_data_of(meshes[i]) : (scree_mesh_data){0};

        vertex_count += mesh.vertex_count;
        triangle_count += mesh.triangle_count;
    }

    while (slot_count <= 2 * vertex_count)
        slot_count *= 2;

    return (weld){.points = test_allocate(vertex_count, sizeof(vec3)),
                  .slots = test_allocate(slot_count, sizeof(uint32_t)),
                  .slot_mask = slot_count - 1,
                  .corners = test_allocate(triangle_count, 3 * sizeof(uint32_t))};
}

static void measure_triangles(const weld *whole, skin_survey *survey)
{
    for (const uint32_t *next = whole->corners; next < whole->corners + whole->corner_count; next += 3) {
        vec3 first = whole->points[next[0]];
        vec3 area = area_vector(first, whole->points[next[1]], whole->points[next[2]]);

        survey->area += length_of(area) / 2;
        survey->volume += dot(area, minus(first, whole->points[0])) / 6;

        if (taxicab_norm(area) == 0) {
            survey->flat_triangles++;
            survey->fault = first;
        }
    }
}

static bool is_watched(vec3 point, const skin_options *options)
{
    for (uint32_t i = 0; i < options->viewer_count; i++)
        if (length_of(minus(plus(point, options->shift), options->viewers[i].at)) <
            options->viewers[i].radius)
            return true;

    return options->viewer_count == 0;
}

/* The wedge that lies across an edge from the point, or `count`. */
static uint32_t wedge_beyond(const wedge *fan, uint32_t count, uint32_t edge_end)
{
    uint32_t found = 0;

    while (found < count && fan[found].previous != edge_end)
        found++;

    return found;
}

static void inspect_fan(const wedge *fan, uint32_t count, vec3 point, const skin_options *options,
                        skin_survey *survey)
{
    uint32_t open = 0, branching = 0, in_first_ring = 1;

    for (uint32_t i = 0; i < count; i++) {
        open += wedge_beyond(fan, count, fan[i].next) == count;
        branching += wedge_beyond(fan, i, fan[i].previous) < i;
    }

    if (count == 0)
        return;

    for (uint32_t i = 0; open == 0 && in_first_ring <= count; in_first_ring++) {
        i = wedge_beyond(fan, count, fan[i].next);

        if (i == 0)
            break;
    }

    bool is_pinched = open == 0 && in_first_ring != count;

    if (open > 0 && !is_watched(point, options))
        open = 0;

    survey->open_edges += open;
    survey->branching_edges += branching;
    survey->pinched_points += is_pinched;

    if (open > 0 || branching > 0 || is_pinched)
        survey->fault = point;
}

static void inspect_fans(const weld *whole, const skin_options *options, skin_survey *survey)
{
    uint32_t *starts = test_allocate((size_t)whole->point_count + 1, sizeof *starts);
    wedge *wedges = test_allocate(whole->corner_count, sizeof *wedges);

    for (uint32_t i = 0; i < whole->corner_count; i++)
        starts[whole->corners[i]]++;

    for (uint32_t i = 0; i < whole->point_count; i++)
        starts[i + 1] += starts[i];

    for (uint32_t i = 0; i < whole->corner_count; i++) {
        const uint32_t *triangle = &whole->corners[i - i % 3];
        wedges[--starts[whole->corners[i]]] = (wedge){triangle[(i + 1) % 3], triangle[(i + 2) % 3]};
    }

    for (uint32_t i = 0; i < whole->point_count; i++)
        inspect_fan(&wedges[starts[i]], starts[i + 1] - starts[i], whole->points[i], options, survey);

    free(starts);
    free(wedges);
}

skin_survey survey_skin(scree_mesh *const *meshes, uint32_t count, const skin_options *options)
{
    skin_options chosen = options ? *options : (skin_options){0};
    weld whole = weld_for(meshes, count);
    skin_survey survey = {0};

    for (uint32_t i = 0; i < count; i++) {
        if (meshes[i]) {
            scree_mesh_data mesh = mesh_data_of(meshes[i]);

            weld_mesh(&whole, &mesh, chosen.shift);
            survey.hash += hash_mesh(&mesh, chosen.shift);
        }
    }

    survey.triangle_count = whole.corner_count / 3;
    survey.point_count = whole.point_count;
    measure_triangles(&whole, &survey);
    inspect_fans(&whole, &chosen, &survey);

    free(whole.points);
    free(whole.slots);
    free(whole.corners);
    return survey;
}

skin_survey survey_mirror(const mirror *copy, const skin_options *options)
{
    scree_mesh **meshes = test_allocate(copy->chunk_count, sizeof(scree_mesh *));
    uint32_t count = 0;

    for (const mirrored_chunk *chunk = NULL; mirror_next(copy, &chunk);)
        meshes[count++] = chunk->mesh;

    skin_survey survey = survey_skin(meshes, count, options);

    free(meshes);
    return survey;
}

skin_survey survey_world(scree_world *world, const skin_options *options)
{
    mirror copy = mirror_create(world);
    skin_survey survey = survey_mirror(&copy, options);

    mirror_destroy(&copy);
    return survey;
}

uint64_t skin_hash_of(scree_world *world)
{
    mirror copy = mirror_create(world);
    uint64_t hash = 0;

    for (const mirrored_chunk *chunk = NULL; mirror_next(&copy, &chunk);) {
        scree_mesh_data mesh = mesh_data_of(chunk->mesh);
        hash += hash_mesh(&mesh, (vec3){0});
    }

    mirror_destroy(&copy);
    return hash;
}

skin_survey check_skin(skin_survey survey, const char *file, int line)
{
    if (survey.open_edges + survey.branching_edges + survey.pinched_points + survey.flat_triangles > 0)
        test_fail_at(file, line,
                     "%u open and %u branching edges, %u pinched points and %u flat triangles, as at "
                     "(%.17g, %.17g, %.17g)",
                     survey.open_edges, survey.branching_edges, survey.pinched_points, survey.flat_triangles,
                     survey.fault.x, survey.fault.y, survey.fault.z);

    return survey;
}
