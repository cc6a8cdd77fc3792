/* Asteroids and the station collide by their meshes. Debris collides by its hulls, which are cheaper, unless
   they would fill a hollow that matters. */

#include "rules/field/lump_shapes.h"

/* Hulls may have this many times the volume of a piece that is no grit. */
static const double most_hull_excess = 1.6;

vec3 origin_of_lump(const lump *geometry)
{
    scree_mesh_data data = {0};

    scree_mesh_get_data(geometry->mesh, &data, NULL);
    return data.origin;
}

static vec3 hull_corner(const scree_collider_data *data, const scree_hull *hull, uint32_t corner)
{
    const float *point = data->points + 3 * (size_t)(hull->first_point + data->triangles[corner]);
    return (vec3){point[0], point[1], point[2]};
}

static double volume_of_hulls(const scree_piece *piece)
{
    scree_piece_data contents = {0};
    scree_collider_data data = {0};
    double sum = 0;

    scree_piece_get_data(piece, &contents, NULL);
    scree_collider_get_data(contents.collider, &data, NULL);

    for (const scree_hull *hull = data.hulls; hull && hull < data.hulls + data.hull_count; hull++)
        for (uint32_t t = hull->first_triangle; t < hull->first_triangle + hull->triangle_count; t++)
            sum += dot(hull_corner(&data, hull, 3 * t),
                       cross(hull_corner(&data, hull, 3 * t + 1), hull_corner(&data, hull, 3 * t + 2)));

    return sum / 6;
}

shape *shape_of_lump(scree_context *context, const lump *geometry, const shape *previous, scree_error *error)
{
    if (!geometry->piece)
        return shape_create_mesh_of_runs(context, geometry->mesh, geometry->runs, geometry->run_count,
                                         previous, error);

    shape *hulls = shape_create_from_piece(context, geometry->piece, error);

    if (!hulls || geometry->kind == THING_WRECK || is_grit(geometry, hulls) ||
        volume_of_hulls(geometry->piece) <= most_hull_excess * geometry->volume)
        return hulls;

    shape_release(hulls);
    return shape_create_mesh(context, geometry->mesh, error);
}
