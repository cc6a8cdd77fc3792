/* Integrals over triangles, in closed form. */

#include "mesh/mass.h"

#include "mesh/mesh.h"

/* The integrals of 1, x, y, x², y² and xy, measured from some point. */
typedef struct plane_moments {
    double area, x, y, xx, yy, xy;
} plane_moments;

static plane_moments moments_about(const scree_mesh *mesh, double about_x, double about_y)
{
    plane_moments sum = {0};

    for (size_t t = 0; t < mesh->triangle_count; t++) {
        double x[3], y[3];

        for (size_t i = 0; i < 3; i++) {
            const float *position = mesh->positions + 3 * (size_t)mesh->indices[3 * t + i];
            x[i] = position[0] - about_x;
            y[i] = position[1] - about_y;
        }

        double area = ((x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0])) / 2;
        double x_sum = x[0] + x[1] + x[2], y_sum = y[0] + y[1] + y[2];

        sum.area += area;
        sum.x += area * x_sum / 3;
        sum.y += area * y_sum / 3;
        sum.xx += area * (x[0] * x[0] + x[1] * x[1] + x[2] * x[2] + x_sum * x_sum) / 12;
        sum.yy += area * (y[0] * y[0] + y[1] * y[1] + y[2] * y[2] + y_sum * y_sum) / 12;
        sum.xy += area * (x[0] * y[0] + x[1] * y[1] + x[2] * y[2] + x_sum * y_sum) / 12;
    }

    return sum;
}

/* A second pass about the centre avoids the cancellation in the parallel axis theorem. */
mass_properties mass_of_plate(const scree_mesh *mesh)
{
    plane_moments whole = moments_about(mesh, 0, 0);
    double x = whole.area > 0 ? whole.x / whole.area : 0;
    double y = whole.area > 0 ? whole.y / whole.area : 0;
    plane_moments central = moments_about(mesh, x, y);

    return (mass_properties){
        .volume = whole.area,
        .center = {mesh->origin.x + x, mesh->origin.y + y, 0},
        .inertia = {central.yy, -central.xy, 0, -central.xy, central.xx, 0, 0, 0, central.xx + central.yy},
    };
}

/* Sums the tetrahedra between each triangle and one vertex, which is near enough to keep the sums small. */
void add_to_mass(mass_sums *sums, vec3 origin, const vec3f *positions, const uint32_t *indices,
                 uint32_t triangle_count)
{
    mass_sums total = *sums;

    if (!total.has_apex) {
        total.origin = origin;
        total.apex = triangle_count > 0 ? widen(positions[indices[0]]) : (vec3){0};
        total.has_apex = triangle_count > 0;
    }

    vec3 apex = minus(total.apex, minus(origin, total.origin));

    for (const uint32_t *t = indices; t < indices + 3 * (size_t)triangle_count; t += 3) {
        vec3 a = minus(widen(positions[t[0]]), apex), b = minus(widen(positions[t[1]]), apex);
        vec3 c = minus(widen(positions[t[2]]), apex), sum = plus(plus(a, b), c);
        double weight = dot(a, cross(b, c));

        total.six_volumes += weight;
        total.first = plus(total.first, scaled(sum, weight));
        total.squares.x += weight * (a.x * a.x + b.x * b.x + c.x * c.x + sum.x * sum.x);
        total.squares.y += weight * (a.y * a.y + b.y * b.y + c.y * c.y + sum.y * sum.y);
        total.squares.z += weight * (a.z * a.z + b.z * b.z + c.z * c.z + sum.z * sum.z);
        total.products.x += weight * (a.y * a.z + b.y * b.z + c.y * c.z + sum.y * sum.z);
        total.products.y += weight * (a.z * a.x + b.z * b.x + c.z * c.x + sum.z * sum.x);
        total.products.z += weight * (a.x * a.y + b.x * b.y + c.x * c.y + sum.x * sum.y);
    }

    *sums = total;
}

mass_properties mass_of_sums(const mass_sums *sums)
{
    double volume = sums->six_volumes / 6;
    vec3 c = sums->six_volumes != 0 ? scaled(sums->first, 1 / (4 * sums->six_volumes)) : (vec3){0};
    vec3 s = minus(scaled(sums->squares, 1.0 / 120), scaled((vec3){c.x * c.x, c.y * c.y, c.z * c.z}, volume));
    vec3 p =
        minus(scaled(sums->products, 1.0 / 120), scaled((vec3){c.y * c.z, c.z * c.x, c.x * c.y}, volume));

    return (mass_properties){
        .volume = volume,
        .center = plus(sums->origin, plus(sums->apex, c)),
        .inertia = {s.y + s.z, -p.z, -p.y, -p.z, s.z + s.x, -p.x, -p.y, -p.x, s.x + s.y},
    };
}

mass_properties mass_of_solid(vec3 origin, const vec3f *positions, const uint32_t *indices,
                              uint32_t triangle_count)
{
    mass_sums sums = {0};

    add_to_mass(&sums, origin, positions, indices, triangle_count);
    return mass_of_sums(&sums);
}
