/* Signed distances to spheres, boxes and capsules. */

#include "terrain/edit/shape.h"

#define SATURATED_CELLS 9.0 /* more than a sample holds */

scree_box bounds_of_edit(const scree_edit *edit)
{
    scree_box box = box_with_point(EMPTY_BOX, edit->at);
    double radius = edit->shape == SCREE_BOX ? 0 : edit->radius;
    vec3 margin = {radius, radius, radius};

    if (edit->shape != SCREE_SPHERE)
        box = box_with_point(box, edit->to);

    return (scree_box){minus(box.min, margin), plus(box.max, margin)};
}

cell_box samples_near_box(const ground *source, const scree_box *box, double margin, cell_box limits)
{
    cell_box samples;

    for (int axis = 0; axis < 3; axis++) {
        double low = greater(ceil(component(box->min, axis) / source->cell_size - margin), limits.min[axis]);
        double high = lesser(floor(component(box->max, axis) / source->cell_size + margin), limits.max[axis]);

        if (low > high)
            return NO_CELLS;

        samples.min[axis] = (int32_t)low;
        samples.max[axis] = (int32_t)high;
    }

    return samples;
}

static vec3 in_cells_from(const ground *source, const int32_t origin[3], vec3 point)
{
    double size = source->cell_size;
    vec3 offset = minus(point, scaled((vec3){origin[0], origin[1], origin[2]}, size));

    return (vec3){offset.x / size, offset.y / size, offset.z / size};
}

sample_shape sample_shape_of(const ground *source, const scree_edit *edit, const int32_t origin[3])
{
    scree_box ends = {edit->at, edit->shape == SCREE_SPHERE ? edit->at : edit->to};

    if (edit->shape == SCREE_BOX)
        ends = bounds_of_edit(edit);

    return (sample_shape){.kind = edit->shape,
                          .is_inverted = edit->op == SCREE_INTERSECT,
                          .origin = {origin[0], origin[1], origin[2]},
                          .from = in_cells_from(source, origin, ends.min),
                          .to = in_cells_from(source, origin, ends.max),
                          .radius = edit->radius / source->cell_size};
}

static inline double depth_in_sphere(const sample_shape *sphere, vec3 point)
{
    return sphere->radius - length_of(minus(point, sphere->from));
}

static inline double depth_in_box(const sample_shape *box, vec3 point)
{
    vec3 below = minus(box->from, point), above = minus(point, box->to);
    vec3 gap = {greater(below.x, above.x), greater(below.y, above.y), greater(below.z, above.z)};
    vec3 outside = {greater(gap.x, 0), greater(gap.y, 0), greater(gap.z, 0)};

    return -(length_of(outside) + lesser(greater(gap.x, greater(gap.y, gap.z)), 0));
}

static inline double depth_in_capsule(const sample_shape *capsule, vec3 point)
{
    vec3 line = minus(capsule->to, capsule->from), offset = minus(point, capsule->from);
    double share = lesser(greater(dot(offset, line) / greater(dot(line, line), 0x1p-200), 0), 1);

    return capsule->radius - length_of(minus(offset, scaled(line, share)));
}

static vec3 place_of(const sample_shape *shape, const int32_t sample[3])
{
    return (vec3){(double)sample[0] - shape->origin[0], (double)sample[1] - shape->origin[1],
                  (double)sample[2] - shape->origin[2]};
}

/* Ignores `is_inverted`. */
static double depth_at(const sample_shape *shape, vec3 point)
{
    if (shape->kind == SCREE_SPHERE)
        return depth_in_sphere(shape, point);

    return shape->kind == SCREE_BOX ? depth_in_box(shape, point) : depth_in_capsule(shape, point);
}

void find_depth_range(const sample_shape *shape, const cell_box *box, double *least, double *greatest)
{
    scree_box places = {place_of(shape, box->min), place_of(shape, box->max)};
    double depth = (shape->is_inverted ? -1 : 1) * depth_at(shape, box_center(places));
    double spread = length_of(box_size(places)) / 2 + 1.0 / SAMPLE_UNIT;

    *least = depth - spread;
    *greatest = depth + spread;
}

/* Rounds down, and saturates. */
static inline int16_t in_sample_units(double cells)
{
    double raised = lesser(greater(cells * SAMPLE_UNIT - DEEP_SOLID, 0), UINT16_MAX);
    return (int16_t)((int32_t)raised + DEEP_SOLID);
}

/* The loops have a fixed length, so that compilers vectorise them. */
static ALWAYS_INLINE void find_run_depths(const sample_shape *shape, vec3 start,
                                          int16_t depths[ROW_ALIGNMENT])
{
    double cells[ROW_ALIGNMENT];

    if (shape->kind == SCREE_SPHERE) {
        KEEP_LOOP
        for (int32_t x = 0; x < ROW_ALIGNMENT; x++)
            cells[x] = depth_in_sphere(shape, (vec3){start.x + x, start.y, start.z});
    } else {
        for (int32_t x = 0; x < ROW_ALIGNMENT; x++)
            cells[x] = depth_at(shape, (vec3){start.x + x, start.y, start.z});
    }

    KEEP_LOOP
    for (int32_t x = 0; x < ROW_ALIGNMENT; x++)
        depths[x] = (int16_t)(in_sample_units(cells[x]) ^ -(int32_t)shape->is_inverted);
}

void find_row_depths(const sample_shape *shape, const int32_t first[3], int32_t count, int16_t *depths)
{
    vec3 start = place_of(shape, first);

    if (count > 2 * ROW_ALIGNMENT) {
        double middle = depth_at(shape, (vec3){start.x + 0.5 * count, start.y, start.z});

        if (fabs(middle) > 0.5 * count + SATURATED_CELLS) {
            for (int32_t x = 0; x < count; x++)
                depths[x] = (middle < 0) != shape->is_inverted ? INT16_MIN : INT16_MAX;

            return;
        }
    }

    for (int32_t x = 0; x < count; x += ROW_ALIGNMENT)
        find_run_depths(shape, (vec3){start.x + x, start.y, start.z}, depths + x);
}
