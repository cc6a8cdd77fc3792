/* Exact tests on triangles whose points are on a lattice. Differences of points are exact in doubles. */

#include "mesh/repair/lattice.h"

#include "core/big.h"
#include "core/error.h"

#define HEIGHT_ERROR 0x1p-48 /* twice what rounding can do to a triple product, for factors of size 1 */
#define PRODUCT_ERROR                                                                    \
    0x1p-50 /* covers a product, the sum that it goes into, and the bound's own rounding \
             */

typedef struct estimate {
    double value, error;
} estimate;

static lattice_plane plane_through(vec3 a, vec3 b, vec3 c)
{
    vec3 first = minus(b, a), second = minus(c, a);
    return (lattice_plane){cross(first, second),
                           HEIGHT_ERROR * largest_magnitude(first) * largest_magnitude(second)};
}

scree_status lattice_prepare(lattice *mesh, arena *scratch)
{
    TRY_MEMORY(mesh->planes = ARENA_ARRAY(scratch, lattice_plane, mesh->triangle_count));

    for (uint32_t t = 0; t < mesh->triangle_count; t++)
        mesh->planes[t] = plane_through(lattice_corner(mesh, 3 * t), lattice_corner(mesh, 3 * t + 1),
                                        lattice_corner(mesh, 3 * t + 2));

    return SCREE_OK;
}

double lattice_scale(double magnitude)
{
    int exponent;

    (void)frexp(magnitude, &exponent);
    return ldexp(LATTICE_LIMIT / 2, -exponent);
}

static big3 exact_normal(vec3 a, vec3 b, vec3 c)
{
    big3 first = big3_from_vec3(minus(b, a), 0), second = big3_from_vec3(minus(c, a), 0);
    return big3_cross(&first, &second);
}

static void exact_heights(const lattice *mesh, uint32_t triangle, const vec3 *points, int count, big *heights)
{
    vec3 first = lattice_corner(mesh, 3 * triangle);
    big3 normal =
        exact_normal(first, lattice_corner(mesh, 3 * triangle + 1), lattice_corner(mesh, 3 * triangle + 2));

    for (int i = 0; i < count; i++) {
        big3 offset = big3_from_vec3(minus(points[i], first), 0);

        heights[i] = big3_dot(&normal, &offset);
    }
}

static big3 exact_heights_at_corners(const lattice *mesh, uint32_t triangle, uint32_t base)
{
    const vec3 corners[] = {lattice_corner(mesh, 3 * base), lattice_corner(mesh, 3 * base + 1),
                            lattice_corner(mesh, 3 * base + 2)};
    big heights[3];

    exact_heights(mesh, triangle, corners, 3, heights);
    return (big3){heights[0], heights[1], heights[2]};
}

static int noted_sign(lattice *mesh, int sign)
{
    mesh->is_degenerate |= sign == 0;
    return sign;
}

int lattice_orientation(lattice *mesh, vec3 a, vec3 b, vec3 c, vec3 d)
{
    lattice_plane plane = plane_through(a, b, c);
    double height = dot(plane.normal, minus(d, a));

    if (fabs(height) > plane.error * taxicab_norm(minus(d, a)))
        return height > 0 ? 1 : -1;

    big3 normal = exact_normal(a, b, c), offset = big3_from_vec3(minus(d, a), 0);
    return noted_sign(mesh, big3_dot(&normal, &offset).sign);
}

static estimate estimate_height(const lattice *mesh, uint32_t triangle, vec3 point)
{
    vec3 offset = minus(point, lattice_corner(mesh, 3 * triangle));
    return (estimate){dot(mesh->planes[triangle].normal, offset),
                      mesh->planes[triangle].error * taxicab_norm(offset)};
}

static estimate estimate_product(estimate a, estimate b)
{
    double value = a.value * b.value;
    double inherited = a.error * fabs(b.value) + b.error * fabs(a.value) + a.error * b.error;

    return (estimate){value, inherited + PRODUCT_ERROR * (fabs(value) + inherited)};
}

int side_of_piercing(lattice *mesh, uint32_t triangle, vec3 a, vec3 b, uint32_t pierced)
{
    int start_side = side_of_point(mesh, pierced, a);
    estimate first = estimate_product(estimate_height(mesh, pierced, a), estimate_height(mesh, triangle, b));
    estimate second = estimate_product(estimate_height(mesh, pierced, b), estimate_height(mesh, triangle, a));

    if (fabs(first.value - second.value) > first.error + second.error)
        return first.value > second.value ? start_side : -start_side;

    const vec3 ends[] = {a, b};
    big over_pierced[2], over_triangle[2];

    exact_heights(mesh, pierced, ends, 2, over_pierced);
    exact_heights(mesh, triangle, ends, 2, over_triangle);

    big determinant =
        big_determinant(&over_pierced[0], &over_triangle[1], &over_pierced[1], &over_triangle[0]);
    return noted_sign(mesh, start_side * determinant.sign);
}

/* Barycentric coordinates but for a common factor, which may be negative. */
static big3 exact_weights(const lattice *mesh, const uint32_t meeting[3])
{
    big3 second = exact_heights_at_corners(mesh, meeting[1], meeting[0]);
    big3 third = exact_heights_at_corners(mesh, meeting[2], meeting[0]);

    return big3_cross(&second, &third);
}

int side_of_meeting(lattice *mesh, uint32_t triangle, const uint32_t meeting[3])
{
    big3 weights = exact_weights(mesh, meeting),
         heights = exact_heights_at_corners(mesh, triangle, meeting[0]);
    return noted_sign(mesh, weights.x.sign * big3_dot(&weights, &heights).sign);
}

bool line_meets_triangle(lattice *mesh, vec3 a, vec3 b, uint32_t triangle)
{
    bool any_left = false, any_right = false;

    for (uint32_t i = 0; i < 3 && !(any_left && any_right); i++) {
        int side = lattice_orientation(mesh, a, b, lattice_corner(mesh, 3 * triangle + i),
                                       lattice_corner(mesh, 3 * triangle + (i + 1) % 3));

        any_left |= side > 0;
        any_right |= side < 0;
    }

    return any_left != any_right;
}

double share_to_piercing(const lattice *mesh, vec3 a, vec3 b, uint32_t pierced)
{
    big heights[2];

    exact_heights(mesh, pierced, (vec3[]){a, b}, 2, heights);
    return big_to_double(&heights[0]) / (big_to_double(&heights[0]) - big_to_double(&heights[1]));
}

vec3 weights_of_meeting(const lattice *mesh, const uint32_t meeting[3])
{
    big3 exact = exact_weights(mesh, meeting);
    vec3 weights = {big_to_double(&exact.x), big_to_double(&exact.y), big_to_double(&exact.z)};

    return scaled(weights, 1 / (weights.x + weights.y + weights.z));
}
