/* The nearest point of a simplex, by the signs of its barycentric weights, and the loop that improves on it.
 */

#include "physics/convex/simplex.h"

enum {
    MOST_APPROACH_STEPS = 64
};

/* A target this near to a point or a segment, in metres, lies in no direction from it. */
#define ON_SIMPLEX 1e-9

/* A triangle whose widest angle has a smaller squared sine than this has no normal to trust. */
#define LEAST_SQUARED_SINE 1e-20

/* A search that gives up must know this share of the way beyond its reach, since a pair rests for that long.
 */
#define KNOWN_SHARE 0.75

/* Some of a simplex's corners, and the point between them that is nearest to the target. */
typedef struct simplex_part {
    uint32_t count, corners[3];
    double weights[3];
    vec3 toward; /* the target, of any length */
    double squared_distance;
} simplex_part;

/* These take corners as seen from the target. */

static inline void nearest_of_point(const vec3 *at, uint32_t i, simplex_part *part)
{
    *part = (simplex_part){1, {i}, {1}, scaled(at[i], -1), dot(at[i], at[i])};
}

static inline void nearest_of_segment(const vec3 *at, uint32_t i, uint32_t j, simplex_part *part)
{
    vec3 along = minus(at[j], at[i]);
    double weight_i = dot(at[j], along), weight_j = -dot(at[i], along);

    if (weight_i <= 0 || weight_j <= 0) {
        nearest_of_point(at, weight_j <= 0 ? i : j, part);
        return;
    }

    /* Unlike a difference of points, this is square to the segment however near the target is. */
    vec3 aside = cross(at[i], along);
    *part = (simplex_part){
        2, {i, j}, {weight_i, weight_j}, cross(aside, along), dot(aside, aside) / (weight_i + weight_j)};
}

static inline void triangle_weights(vec3 a, vec3 b, vec3 c, vec3 area, double weights[3])
{
    weights[0] = dot(cross(b, c), area);
    weights[1] = dot(cross(c, a), area);
    weights[2] = dot(cross(a, b), area);
}

static void nearest_of_triangle(const vec3 *at, uint32_t i, uint32_t j, uint32_t k, simplex_part *part)
{
    vec3 to_j = minus(at[j], at[i]), to_k = minus(at[k], at[i]), area = cross(to_j, to_k);
    double squared_area = dot(area, area), weights[3] = {-1, -1, -1};

    if (squared_area > LEAST_SQUARED_SINE * dot(to_j, to_j) * dot(to_k, to_k))
        triangle_weights(at[i], at[j], at[k], area, weights);

    if (weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0) {
        double height = dot(at[i], area), squared_distance = height * height / squared_area;

        if (height <= 0)
            *part =
                (simplex_part){3, {i, j, k}, {weights[0], weights[1], weights[2]}, area, squared_distance};
        else
            *part = (simplex_part){
                3, {i, k, j}, {weights[0], weights[2], weights[1]}, scaled(area, -1), squared_distance};

        return;
    }

    const uint32_t ring[] = {j, k, i, j};
    bool has_side = false;

    for (int side = 0; side < 3; side++) {
        simplex_part of_side;

        if (weights[side] >= 0)
            continue;

        nearest_of_segment(at, ring[side], ring[side + 1], &of_side);
        if (!has_side || of_side.squared_distance < part->squared_distance)
            *part = of_side;

        has_side = true;
    }
}

/* The target is known to be above the first three corners. False if it is inside. */
static bool nearest_of_tetrahedron(const vec3 *at, simplex_part *part)
{
    bool is_outside = false;

    for (uint32_t i = 2, j = 0; j < 3; i = j++) {
        simplex_part of_face;

        if (dot(cross(at[i], at[j]), at[3]) >= 0)
            continue;

        nearest_of_triangle(at, i, j, 3, &of_face);
        if (!is_outside || of_face.squared_distance < part->squared_distance)
            *part = of_face;

        is_outside = true;
    }

    return is_outside;
}

/* For a target that lies on the simplex: any direction in which the simplex has no extent. */
static vec3 way_out_of(const simplex *flat)
{
    vec3 across = {0, 1, 0}, up;

    if (flat->count == 2)
        plane_frame(unit(minus(flat->corners[1].at, flat->corners[0].at)), &across, &up);

    return across;
}

/* Keeps just the corners around the nearest point. False if it has four, and they hold the target. */
static bool reduce_simplex(simplex *near, vec3 target)
{
    difference_corner before[4];
    vec3 at[4];
    simplex_part part = {0};

    for (uint32_t i = 0; i < near->count; i++) {
        before[i] = near->corners[i];
        at[i] = minus(before[i].at, target);
    }

    if (near->count == 1)
        nearest_of_point(at, 0, &part);
    else if (near->count == 2)
        nearest_of_segment(at, 0, 1, &part);
    else if (near->count == 3)
        nearest_of_triangle(at, 0, 1, 2, &part);
    else if (!nearest_of_tetrahedron(at, &part))
        return false;

    near->count = part.count;
    near->distance = sqrt(part.squared_distance);

    for (uint32_t i = 0; i < part.count; i++) {
        near->corners[i] = before[part.corners[i]];
        near->weights[i] = part.weights[i];
    }

    near->normal = part.count == 3 || near->distance > ON_SIMPLEX ? unit(part.toward) : way_out_of(near);
    return true;
}

/* The target lies on the simplex, and stays on it with one more corner. False if that makes four. */
static bool widen_simplex(simplex *near)
{
    const difference_corner *corners = near->corners;

    if (near->count == 4)
        return false;

    near->weights[near->count - 1] = 0;
    near->normal =
        near->count == 3 ? unit(area_vector(corners[0].at, corners[1].at, corners[2].at)) : way_out_of(near);
    return true;
}

void simplex_start(simplex *near, const core_pair *pair)
{
    near->corners[0] = farthest_in_difference(pair, pair->b_in_a.position);
    near->count = 1;
}

approach_result simplex_approach(simplex *near, const core_pair *pair, vec3 target, double reach)
{
    reduce_simplex(near, target);

    for (int step = 0;; step++) {
        difference_corner next = farthest_in_difference(pair, near->normal);

        near->height = dot(next.at, near->normal);
        double gain = near->height - dot(near->corners[0].at, near->normal);
        double beyond = near->distance - reach;

        if (beyond > 0 && beyond - gain > KNOWN_SHARE * beyond)
            return APPROACH_TOO_FAR;

        if (gain <= LEAST_GAIN || step == MOST_APPROACH_STEPS)
            return APPROACH_ARRIVED;

        near->corners[near->count++] = next;
        if (!(near->distance > ON_SIMPLEX ? reduce_simplex(near, target) : widen_simplex(near)))
            return APPROACH_INSIDE;
    }
}

bool simplex_is_over_origin(simplex *triangle)
{
    const difference_corner *corners = triangle->corners;
    double *weights = triangle->weights;

    triangle_weights(corners[0].at, corners[1].at, corners[2].at, triangle->normal, weights);
    return weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0 && weights[0] + weights[1] + weights[2] > 0;
}

vec3 simplex_point_on_a(const simplex *near, const core_pair *pair)
{
    vec3 sum = {0};
    double total = 0;

    for (uint32_t i = 0; i < near->count; i++) {
        sum = plus(sum, scaled(widen(pair->a.points[near->corners[i].of_a]), near->weights[i]));
        total += near->weights[i];
    }

    return scaled(sum, 1 / total);
}
