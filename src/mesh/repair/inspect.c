/* What keeps a mesh from being a solid. Nothing here moves a point, so triangles that only touch do not count
   as crossing. */

#include "core/context.h"
#include "core/disjoint_sets.h"
#include "core/error.h"
#include "mesh/repair/crossings.h"
#include "mesh/repair/links.h"

#include <scree/solid.h>

static scree_status check_edges(const side_links *links, uint32_t point_count, arena *scratch,
                                scree_mesh_inspection *check)
{
    uint32_t *parts = sets_create(scratch, point_count);
    bool *is_seen = ARENA_ZEROED(scratch, bool, links->count);

    TRY_MEMORY(parts);
    TRY_MEMORY(is_seen);
    check->is_closed = true;

    for (uint32_t first = 0; first < links->count; first++) {
        uint32_t count = 0, forward = 0;

        for (uint32_t side = first; !is_seen[side]; side = links->rings[side], count++) {
            is_seen[side] = true;
            forward += links->starts[side] == links->starts[first];
        }

        sets_unite(parts, links->starts[first], side_end(links, first));
        check->is_closed &= 2 * forward == count;

        check->open_edges += count == 1;
        check->misoriented_edges += count == 2 && links->twins[first] == NO_INDEX;
        check->branching_edges += count > 2;
    }

    for (uint32_t point = 0; point < point_count; point++)
        check->parts += parts[point] == point;

    return SCREE_OK;
}

static void measure(const surface *skin, scree_box bounds, scree_mesh_inspection *check)
{
    vec3 center = box_center(bounds);

    for (uint32_t t = 0; t < skin->triangles.count; t++) {
        vec3 area = triangle_area_vector(skin, &skin->triangles.items[t]);

        check->area += length_of(area) / 2;
        check->volume += dot(minus(corner_position(skin, &skin->triangles.items[t], 0), center), area) / 6;
    }

    check->bounds = (scree_box){plus(skin->origin, bounds.min), plus(skin->origin, bounds.max)};
}

/* Leaves one triangle of each stack, since the search would try all the pairs within it. */
static scree_status flatten_stacks(const side_links *links, arena *scratch, lattice *mesh,
                                   crossing_set *found)
{
    uint32_t *places = ARENA_ARRAY(scratch, uint32_t, mesh->triangle_count);
    uint32_t *corners = ARENA_ARRAY(scratch, uint32_t, links->count);
    uint32_t *heights = ARENA_ZEROED(scratch, uint32_t, mesh->triangle_count);
    uint32_t kept = 0;

    TRY_MEMORY(places);
    TRY_MEMORY(corners);
    TRY_MEMORY(heights);
    TRY(find_stacks(links, scratch, places));

    /* The first of each triangle's stack gives way to the stack's place among those kept. */
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        places[t] = places[t] == t ? kept++ : places[places[t]];

        if (heights[places[t]]++ == 0)
            memcpy(corners + 3 * places[t], links->starts + 3 * t, 3 * sizeof *corners);
    }

    mesh->corners = corners;
    mesh->triangle_count = kept;
    found->weights = heights;
    return SCREE_OK;
}

static scree_status count_crossings(const surface *skin, const side_links *links, scree_box bounds,
                                    arena *scratch, scree_mesh_inspection *check)
{
    double scale = lattice_scale(greater(largest_magnitude(bounds.min), largest_magnitude(bounds.max)));
    vec3 *points = ARENA_ARRAY(scratch, vec3, skin->points.count);
    lattice mesh = {.points = points,
                    .corners = links->starts,
                    .point_count = skin->points.count,
                    .triangle_count = skin->triangles.count,
                    .is_closed = links->is_closed};
    crossing_set found = {.counts_only = true};
    TRY_MEMORY(points);

    for (uint32_t i = 0; i < skin->points.count; i++)
        points[i] = lattice_point_near(scaled(widen(skin->points.items[i]), scale));

    if (check->branching_edges > 0)
        TRY(flatten_stacks(links, scratch, &mesh, &found));

    TRY(lattice_prepare(&mesh, scratch));
    TRY(find_crossings(&mesh, scratch, &found));
    check->crossing_pairs = found.count;
    return SCREE_OK;
}

static scree_status inspect(const scree_mesh *mesh, uint32_t triangle_count, arena *scratch,
                            scree_mesh_inspection *check)
{
    surface skin;
    side_links links;

    TRY(surface_from_mesh(mesh, scratch, &skin));
    check->collapsed_triangles = triangle_count - skin.triangles.count;

    if (skin.triangles.count == 0)
        return SCREE_OK;

    TRY(surface_compact(&skin, scratch));
    TRY(link_sides(&skin, scratch, &links));
    TRY(check_edges(&links, skin.points.count, scratch, check));

    scree_box bounds = surface_bounds(&skin);

    measure(&skin, bounds, check);
    return count_crossings(&skin, &links, bounds, scratch, check);
}

scree_status scree_mesh_inspect(scree_context *context, const scree_mesh *mesh,
                                scree_mesh_inspection *inspection, scree_error *error)
{
    scree_mesh_data data;

    TRY(REQUIRE(error, context));
    TRY(scree_mesh_get_data(mesh, &data, error));
    TRY(REQUIRE(error, inspection));

    arena scratch = {.memory = context->memory};
    scree_mesh_inspection result = {0};
    scree_status status = inspect(mesh, data.triangle_count, &scratch, &result);

    if (status == SCREE_OK)
        *inspection = result;

    arena_destroy(&scratch);
    return error_explain(error, status);
}
