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
