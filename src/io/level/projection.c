/* The projections that id Software's compilers define, and Valve's for version 220. */

#include "io/level/projection.h"

#include "core/trig.h"

#define DEGREES_PER_TURN 360
#define LARGEST_FACTOR 1e15 /* keeps UVs finite anywhere in a level, at any scale */

/* At 45 degrees the compilers prefer Z to X, and X to Y. This keeps rounding from breaking the tie. */
#define AXIS_PREFERENCE 1e-4

/* A normal's smaller components count as zero, as in the editors. */
#define NEGLIGIBLE_COMPONENT 1e-6

static double scale_or_one(double scale)
{
    return scale == 0 ? 1 : scale;
}

projection project_standard(vec3 normal, const double numbers[5])
{
    vec3 n = unit(normal);
    bool faces_x = fabs(n.x) > fabs(n.z) + AXIS_PREFERENCE;
    bool faces_y = fabs(n.y) > fabs(faces_x ? n.x : n.z) + AXIS_PREFERENCE;

    vec3 right = faces_x && !faces_y ? (vec3){0, 1, 0} : (vec3){1, 0, 0};
    vec3 up = faces_x || faces_y ? (vec3){0, 0, 1} : (vec3){0, 1, 0};
    scree_vec2 turn =
        isfinite(numbers[2]) ? unit_vector(numbers[2] / DEGREES_PER_TURN) : (scree_vec2){NAN, NAN};

    vec3 across = plus(scaled(right, turn.x), scaled(up, turn.y));
    vec3 down = minus(scaled(right, turn.y), scaled(up, turn.x));

    return (projection){
        {scaled(across, 1 / scale_or_one(numbers[3])), scaled(down, 1 / scale_or_one(numbers[4]))},
        {numbers[0], numbers[1]}};
}

projection project_valve(const double numbers[11])
{
    projection result;

    for (size_t i = 0; i < 2; i++) {
        const double *axis = &numbers[4 * i];

        result.directions[i] = scaled((vec3){axis[0], axis[1], axis[2]}, 1 / scale_or_one(numbers[9 + i]));
        result.shifts[i] = axis[3];
    }

    return result;
}

static double unless_negligible(double value)
{
    return fabs(value) < NEGLIGIBLE_COMPONENT ? 0 : value;
}

/* The rows act on two axes in the face: one that is level, and one that runs down its slope. */
projection project_brush_def(vec3 normal, const double numbers[6])
{
    vec3 n = unit(normal);
    vec3 heading = {unless_negligible(n.x), unless_negligible(n.y), 0};
    double reach = length_of(heading);

    heading = reach > 0 ? unit(heading) : (vec3){1, 0, 0};

    vec3 level = {-heading.y, heading.x, 0};
    vec3 down = {n.z * heading.x, n.z * heading.y, -reach};
    projection result;

    for (size_t i = 0; i < 2; i++) {
        const double *row = &numbers[3 * i];

        result.directions[i] = plus(scaled(level, row[0]), scaled(down, row[1]));
        result.shifts[i] = row[2];
    }

    return result;
}

bool set_mapping(scree_face_style *style, projection source)
{
    vec3 u = turn_y_up(source.directions[0]), v = turn_y_up(source.directions[1]);
    double size = taxicab_norm(u) + taxicab_norm(v) + fabs(source.shifts[0]) + fabs(source.shifts[1]);

    *style = (scree_face_style){.material = style->material};

    if (!(size < LARGEST_FACTOR))
        return false;

    for (int axis = 0; axis < 3; axis++) {
        style->u[axis] = (float)component(u, axis);
        style->v[axis] = (float)component(v, axis);
    }

    style->u[3] = (float)source.shifts[0];
    style->v[3] = (float)source.shifts[1];
    return true;
}

void fit_mapping(scree_face_style *style, uint32_t width, uint32_t height)
{
    for (int i = 0; i < 4; i++) {
        style->u[i] /= (float)width;
        style->v[i] /= -(float)height;
    }

    style->v[3] += 1;
}
