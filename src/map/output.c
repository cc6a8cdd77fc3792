/* A vertex is a whole number of steps from its origin and a step is a power of two, so within a chunk both
   the float and its sum with the origin are exact. UVs follow from the place in the world alone. */

#include "map/output.h"

#include "map/seams.h"
#include "mesh/mesh.h"
#include "mesh/piece.h"
#include "polygon/convex.h"

static scree_mesh *build_mesh(const map_world *map, grid_point origin, const triangulation *triangles)
{
    scree_mesh *mesh = mesh_create(map->world.memory, triangles->point_count, triangles->triangle_count, 0);
    if (!mesh)
        return NULL;

    float step = (float)map->options.resolution;
    double uv_step = map->options.resolution * map->options.uv_scale;

    mesh->origin = world_point(map, origin);

    for (size_t i = 0; i < triangles->point_count; i++) {
        grid_point point = triangles->points[i];

        mesh->positions[3 * i] = (float)(point.x - origin.x) * step;
        mesh->positions[3 * i + 1] = (float)(point.y - origin.y) * step;
        mesh->positions[3 * i + 2] = 0;
        mesh->uvs[2 * i] = (float)(point.x * uv_step);
        mesh->uvs[2 * i + 1] = (float)(point.y * uv_step);
    }

    memcpy(mesh->indices, triangles->indices, 3 * sizeof(uint32_t) * triangles->triangle_count);

    for (size_t i = 0; i < triangles->triangle_count; i++)
        mesh->materials[i] = material_of_label(triangles->labels[i]);

    return mesh;
}

scree_status mesh_leaf(const map_world *map, map_node *leaf, arena *scratch)
{
    region stitched;
    triangulation triangles;

    TRY(stitched_region(leaf, scratch, &stitched));
    TRY(triangulate(stitched, scratch, &triangles));
    TRY_MEMORY(leaf->mesh = build_mesh(map, leaf->corner, &triangles));
    return SCREE_OK;
}

scree_status add_collider_point(const map_world *map, grid_point origin, grid_point point, label face,
                                arena *scratch, collider_builder *builder)
{
    collider_point added = {
        .position = {(float)(((double)point.x - origin.x) * map->options.resolution),
                     (float)(((double)point.y - origin.y) * map->options.resolution)},
        .edge_material = material_of_label(face),
    };

    return LIST_PUSH(scratch, &builder->points, added);
}

scree_status add_hulls(const map_world *map, grid_point origin, const triangulation *triangles,
                       arena *scratch, collider_builder *builder)
{
    convex_list parts = {0};

    TRY(convex_partition(triangles, min_edge_in_steps(map), scratch, &parts));

    for (uint32_t i = 0; i < parts.count; i++) {
        const convex_part *part = &parts.items[i];
        scree_hull hull = {.first_point = builder->points.count,
                           .point_count = part->corner_count,
                           .material = material_of_label(part->face)};

        TRY(LIST_PUSH(scratch, &builder->hulls, hull));

        for (uint32_t j = 0; j < part->corner_count; j++)
            TRY(add_collider_point(map, origin, part->corners[j], part->face, scratch, builder));
    }

    return SCREE_OK;
}

scree_status build_piece(const map_world *map, region area, arena *scratch, scree_piece **piece)
{
    grid_box bounds = region_solid_bounds(area);
    grid_point origin = {bounds.min.x / 2 + bounds.max.x / 2, bounds.min.y / 2 + bounds.max.y / 2};
    collider_builder builder = {.origin = world_point(map, origin)};
    triangulation triangles;

    TRY(triangulate(area, scratch, &triangles));
    TRY(add_hulls(map, origin, &triangles, scratch, &builder));

    scree_piece_data parts = {.collider = collider_pack(map->world.memory, &builder),
                              .mesh = build_mesh(map, origin, &triangles)};

    if (!parts.collider || !parts.mesh) {
        piece_data_release(&parts);
        return SCREE_OUT_OF_MEMORY;
    }

    piece_data_set_mass(&parts, mass_of_plate(parts.mesh));
    TRY_MEMORY(*piece = piece_create(map->world.memory, &parts));
    return SCREE_OK;
}
