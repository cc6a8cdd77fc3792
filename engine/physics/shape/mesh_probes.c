/* Asking one mesh about rays and points. A ray passes through a triangle if it goes round all three edges the
   same way. Two triangles get exactly opposite figures for an edge that they share. */

#include "physics/shape/mesh_probes.h"

enum {
    INNER_BALL_TRIALS = 16
};

/* A box whose half diagonal is under this share of its distance stands for all that is in it. */
#define SMALL_BOX_SHARE 0.125

typedef struct mesh_ray {
    const mesh_shape *mesh;
    vec3 from, path;
    int wanted_side;
    uint32_t place;
    float share;
    int32_t winding;
} mesh_ray;

vec3 nearest_on_segment(vec3 from, vec3 to, vec3 point)
{
    vec3 along = minus(to, from);
    double reach = dot(minus(point, from), along), squared = dot(along, along);

    if (reach <= 0)
        return from;

    return reach >= squared ? to : plus(from, scaled(along, reach / squared));
}

vec3 nearest_on_polygon(const vec3 *corners, uint32_t count, vec3 area, vec3 point)
{
    vec3 nearest = corners[0];
    double least = INFINITY;

    for (uint32_t i = 0; i < count; i++) {
        vec3 from = corners[i], to = corners[i + 1 < count ? i + 1 : 0];

        if (dot(area_vector(from, to, point), area) > 0)
            continue;

        vec3 on_edge = nearest_on_segment(from, to, point), away = minus(point, on_edge);

        if (dot(away, away) < least) {
            least = dot(away, away);
            nearest = on_edge;
        }
    }

    if (least < INFINITY)
        return nearest;

    return minus(point, scaled(area, dot(minus(point, corners[0]), area) / dot(area, area)));
}

/* 1 where the ray goes in at the back, -1 at the front, and 0 where it misses. */
static int side_of_crossing(const mesh_ray *ray, uint32_t place, float *share)
{
    const flat_triangle *triangle = &ray->mesh->triangles[place];
    vec3 a = minus(widen(triangle->corners[0]), ray->from), b = minus(widen(triangle->corners[1]), ray->from);
    vec3 c = minus(widen(triangle->corners[2]), ray->from);
    double ab = dot(cross(a, b), ray->path), bc = dot(cross(b, c), ray->path),
           ca = dot(cross(c, a), ray->path);
    int side = (greater(ab, greater(bc, ca)) > 0) - (lesser(ab, lesser(bc, ca)) < 0);

    if (side == 0)
        return 0;

    vec3 area = flat_triangle_area(triangle);
    double exact = dot(a, area) / dot(ray->path, area);

    if (!(exact >= 0 && exact <= 1))
        return 0;

    *share = (float)exact;
    return side;
}

static float keep_first(void *user, uint32_t place, float limit)
{
    mesh_ray *ray = user;
    float share = 0;

    if (side_of_crossing(ray, place, &share) != ray->wanted_side || share > limit)
        return limit;

    ray->place = place;
    ray->share = share;
    return share;
}

uint32_t mesh_first_crossing(const mesh_shape *mesh, vec3f from, vec3f path, bool from_behind, float *share)
{
    mesh_ray ray = {mesh, widen(from), widen(path), from_behind ? 1 : -1, NO_INDEX, 1, 0};

    shape_tree_cast(&mesh->tree, (ball){from, 0}, path, keep_first, &ray);
    *share = ray.share;
    return ray.place;
}

static float count_crossing(void *user, uint32_t place, float limit)
{
    mesh_ray *ray = user;

    ray->winding += side_of_crossing(ray, place, &ray->share);
    return limit;
}

bool mesh_encloses(const mesh_shape *mesh, vec3f point)
{
    if (!(mesh->base.volume > 0) || !aabb_holds(&mesh->base.bounds, point))
        return false;

    /* No model has its edges lined up with this direction. */
    vec3f path = scaledf((vec3f){0.1270941F, 0.9716353F, 0.1993817F}, 2.1F * mesh->base.outer.radius);
    mesh_ray ray = {.mesh = mesh, .from = widen(point), .path = widen(path)};

    shape_tree_cast(&mesh->tree, (ball){point, 0}, path, count_crossing, &ray);
    return ray.winding > 0;
}

static double distance_to_box(const aabb *box, vec3 point)
{
    vec3 nearest = {lesser(greater(point.x, box->min[0]), box->max[0]),
                    lesser(greater(point.y, box->min[1]), box->max[1]),
                    lesser(greater(point.z, box->min[2]), box->max[2])};

    return length_of(minus(nearest, point));
}

/* The distance to the nearest triangle beneath a node or a little less, or `limit` if that is less. */
static double clearance(const mesh_shape *mesh, const aabb_node *node, vec3 point, double limit)
{
    double distance = distance_to_box(&node->box, point);

    if (distance >= limit)
        return limit;

    /* From the middle of something round, all triangles are about as far, and each would need a look. */
    if (lengthf(aabb_half_size(&node->box)) < SMALL_BOX_SHARE * distance)
        return distance;

    if (node->count == 0) {
        const aabb_node *children = &mesh->tree.nodes[node->first];
        int nearer = distance_to_box(&children[1].box, point) < distance_to_box(&children[0].box, point);

        return clearance(mesh, &children[1 - nearer], point,
                         clearance(mesh, &children[nearer], point, limit));
    }

    for (uint32_t place = node->first; place < node->first + node->count; place++) {
        if (distance_to_box(&mesh->tree.boxes[place], point) >= limit)
            continue;

        const flat_triangle *triangle = &mesh->triangles[place];
        vec3 corners[3] = {widen(triangle->corners[0]), widen(triangle->corners[1]),
                           widen(triangle->corners[2])};
        vec3 nearest = nearest_on_polygon(corners, 3, flat_triangle_area(triangle), point);

        limit = lesser(limit, length_of(minus(nearest, point)));
    }

    return limit;
}

/* Halfway through the material behind a triangle. The ball's radius bounds the clearance there. */
static ball ball_behind(const mesh_shape *mesh, uint32_t place)
{
    const vec3f *corners = mesh->triangles[place].corners;
    vec3f middle = scaledf(plusf(plusf(corners[0], corners[1]), corners[2]), 1.0F / 3);
    vec3f path =
        narrow(scaled(unit(flat_triangle_area(&mesh->triangles[place])), -2 * mesh->base.outer.radius));
    float share;

    mesh_first_crossing(mesh, middle, path, true, &share);
    return (ball){plus_scaledf(middle, path, share / 2), share * mesh->base.outer.radius};
}

static float merit_of_ball(const shape *whole, ball inner)
{
    return 4 * inner.radius - lengthf(minusf(inner.center, whole->center));
}

ball mesh_inner_ball(const mesh_shape *mesh)
{
    const shape *whole = &mesh->base;
    ball best = {whole->center, 0};

    for (uint32_t trial = 0; trial <= INNER_BALL_TRIALS; trial++) {
        ball tried = whole->outer;

        if (trial > 0)
            tried =
                ball_behind(mesh, (uint32_t)((uint64_t)mesh->tree.count * (trial - 1) / INNER_BALL_TRIALS));

        if (best.radius > 0 && merit_of_ball(whole, tried) <= merit_of_ball(whole, best))
            continue;

        if (!mesh_encloses(mesh, tried.center))
            continue;

        tried.radius = (float)clearance(mesh, mesh->tree.nodes, widen(tried.center), tried.radius);

        if (best.radius == 0 || merit_of_ball(whole, tried) > merit_of_ball(whole, best))
            best = tried;
    }

    return best;
}
