/* No sign changes when a gap is scaled, so each is scaled until one bound, GAP_ERROR, holds for all. */

#include "gpu/fracture/planes.h"

#include "gpu/fracture/bounds.h"

enum {
    MOST_SIDES_OF_A_CELL = 4096
};

/* Within this of 1, a flushed coordinate or slope changes a value by less than 2^-46. */
static const double extent_range = 0x1p80;

bool suits_shaders(const survey_request *request)
{
    const diagram *cells = &request->placed->cells;
    vec3 extent = request->extent;

    for (uint32_t i = 0; i < cells->functions.count; i++)
        if (cells->first_sides[i + 1] - cells->first_sides[i] > MOST_SIDES_OF_A_CELL)
            return false;

    return largest_magnitude(extent) < extent_range &&
           lesser(extent.x, lesser(extent.y, extent.z)) > 1 / extent_range;
}

/* The most that the sizes of the terms of a dot product with a point can add up to. */
static double reach_of(vec3 slope, vec3 extent)
{
    return fabs(slope.x) * extent.x + fabs(slope.y) * extent.y + fabs(slope.z) * extent.z;
}

/* The exact signs are of points that were taken into the diagram's space in doubles, and here the gaps are
   taken out of it. This bounds what both lose, with the hidden raise of signs.c. */
static double error_of_doubles(const survey_request *request)
{
    const transform *map = &request->placed->to_diagram;
    double reach = taxicab_norm(map->shift);

    for (int i = 0; i < 3; i++)
        reach += reach_of(map->rows[i], request->extent);

    return 0x1p-46 * (1 + reach);
}

void write_shader_sides(const survey_request *request, shader_side *sides)
{
    const diagram *cells = &request->placed->cells;
    double least_size = 0x1p23 * error_of_doubles(request);

    for (uint32_t i = 0; i < cells->first_sides[cells->functions.count]; i++) {
        const diagram_side *side = &cells->sides[i];
        affine gap = pull_back(&request->placed->to_diagram, &side->gap);
        double scale = 1 / (reach_of(gap.slope, request->extent) + fabs(gap.offset) + least_size);
        double tie_value = lesser(scale * request->tie_distance * length_of(side->gap.slope), 2);
        vec3f slope = narrow(scaled(gap.slope, scale));

        /* The factor outweighs the margin's own rounding, and that of the CPU's test for a tie. */
        sides[i] = (shader_side){.gap = {slope.x, slope.y, slope.z, (float)(gap.offset * scale)},
                                 .margin = (float)(1.125 * (tie_value + (double)GAP_ERROR)),
                                 .neighbor = side->neighbor};
    }
}
