/* A patch spans one face. A flake tips so far in a step that the corners of its other faces land too, and it
   would rock from face to face for ever if those came to light only once they had sunk in. Its
   centre may also dip beneath a mesh, which for any other body means that it is on the far side. */

#include "physics/collide/flakes.h"

#include "physics/convex/convex.h"
#include "physics/shape/hull_shape.h"

/* In metres, of the inner ball. */
static const float MOST_FLAKE_RADIUS = 0.02F;

/* In metres: more than a flake sinks in a step without being swept. */
static const double MOST_BURIAL = 0.03;

/* The cosine between the patch's normal and a surface that still counts as the same. */
static const float LEAST_FLATNESS = 0.95F;

bool is_flake(const shape *convex)
{
    return convex->kind == SHAPE_HULL && convex->inner.radius < MOST_FLAKE_RADIUS;
}

void add_flake_corners(const shape_pair *pair, const manifold *patch, const pose *frame, cluster_set *found)
{
    const hull_shape *flake = as_hull(pair->b);
    vec3f normal = patch->normal, path = scaledf(normal, -2 * pair->margin);

    for (uint32_t i = 0; i < flake->point_count; i++) {
        vec3f corner = posed(&pair->b_in_a, flake->points[i]);
        cast_hit hit;

        if (dotf(minusf(corner, patch->points[0].position), normal) > pair->margin ||
            !convex_cast_ray(pair->a, plus_scaledf(corner, normal, pair->margin), path, &hit) ||
            dotf(hit.normal, normal) < LEAST_FLATNESS)
            continue;

        manifold_point point = {posed(frame, mixf(corner, hit.point, 0.5F)),
                                dotf(minusf(corner, hit.point), normal)};

        clusters_add(found, rotatedf(frame->rotation, normal), &point, 1);
    }
}

/* The normal of the triangle that is nearest to a point, if the point lies just behind it. */
static bool find_way_out(const mesh_shape *mesh, const aabb_pair *places, uint32_t count, vec3 point,
                         vec3 *up)
{
    double least = MOST_BURIAL;
    bool is_buried = false;
    face_outline ground;

    for (uint32_t i = 0; i < count; i++) {
        outline_triangle(&mesh->triangles[places[i].a], &ground);

        vec3 away = minus(point, nearest_on_polygon(ground.corners, ground.count, ground.normal, point));
        double distance = length_of(away);

        if (distance < least) {
            least = distance;
            is_buried = dot(away, ground.normal) < -LEAST_FLATNESS * distance;
            *up = ground.normal;
        }
    }

    return is_buried;
}

bool lift_buried_flake(const mesh_shape *mesh, const aabb_pair *places, uint32_t count,
                       const posed_convex *flake, double margin, cluster_set *found)
{
    face_outline ground;
    vec3 up = {0};
    bool is_lifted = false;

    if (!find_way_out(mesh, places, count, flake->center, &up))
        return false;

    for (uint32_t i = 0; i < count; i++) {
        outline_triangle(&mesh->triangles[places[i].a], &ground);

        if (dot(ground.normal, up) > LEAST_FLATNESS)
            is_lifted |= lift_convex(&ground, flake, ground.normal, margin, found);
    }

    return is_lifted;
}
