/* In integers, a slope counts units of 2^-50 and a coordinate units of 2^-60, so a value counts 2^-110.
   Coordinates stay below 2^23. The largest result, a plane at a vertex, has about 420 bits.

   A function is raised twice. The first amount is large enough for doubles to see, so that they settle most
   ties and the polygons that a tie leaves are still true to shape. The second lies below the lattice, where
   only the integers see it, and makes an exact zero as unlikely as guessing 32 bits. */

#include "fracture/pattern/signs.h"

#include "core/big.h"
#include "core/random.h"

enum {
    SLOPE_BITS = 50,
    POINT_BITS = 60,
    VALUE_BITS = SLOPE_BITS + POINT_BITS
};

static const double lattice_step = 0x1p-50;
static const double visible_raise = 0x1p-38;

/* A vertex known less well than this, relative to its size, is placed in integers. */
static const double worst_vertex_error = 0x1p-32;

typedef struct exact_affine {
    big3 slope;
    big offset;
} exact_affine;

/* The point at `scaled` / `weight`. */
typedef struct exact_point {
    big3 scaled;
    big weight;
} exact_point;

static double on_lattice(double value)
{
    return floor(value / lattice_step + 0.5) * lattice_step;
}

static uint64_t bits_of_cell(uint32_t cell)
{
    return random_bits(&(random_stream){cell});
}

affine settle_function(affine function, uint32_t cell)
{
    double raise = visible_raise * (double)(bits_of_cell(cell) >> 32) * 0x1p-32;
    vec3 slope = function.slope;

    return (affine){{on_lattice(slope.x), on_lattice(slope.y), on_lattice(slope.z)},
                    on_lattice(function.offset + raise)};
}

static exact_affine exact_gap(const diagram *cells, uint32_t own, uint32_t other)
{
    affine gap = gap_between(cells, own, other);
    double hidden =
        is_wall(other) ? 0 : (double)(uint32_t)bits_of_cell(other) - (double)(uint32_t)bits_of_cell(own);
    big offset = big_from_double(gap.offset, VALUE_BITS), raise = big_from_double(hidden, POINT_BITS - 32);

    return (exact_affine){big3_from_vec3(gap.slope, SLOPE_BITS), big_add(&offset, &raise)};
}

static big exact_value(const exact_affine *function, const big3 *point)
{
    big product = big3_dot(&function->slope, point);
    return big_add(&product, &function->offset);
}

bool exactly_beyond(const diagram *cells, uint32_t own, uint32_t other, vec3 point)
{
    exact_affine gap = exact_gap(cells, own, other);
    big3 at = big3_from_vec3(point, POINT_BITS);
    int32_t sign = exact_value(&gap, &at).sign;

    return sign != 0 ? sign < 0 : other < own;
}

bool leaves_earlier(const diagram *cells, uint32_t own, const diagram_side *first, const diagram_side *second,
                    vec3 from, vec3 to)
{
    double first_from = value_at(&first->gap, from), first_to = value_at(&first->gap, to);
    double second_from = value_at(&second->gap, from), second_to = value_at(&second->gap, to);
    double error = greater(gap_error_at(from), gap_error_at(to));
    double order = first_from * second_to - second_from * first_to;

    if (fabs(order) >
        2 * error * (fabs(first_from) + fabs(first_to) + fabs(second_from) + fabs(second_to) + error))
        return order > 0;

    exact_affine one = exact_gap(cells, own, first->neighbor),
                 other = exact_gap(cells, own, second->neighbor);
    big3 start = big3_from_vec3(from, POINT_BITS), end = big3_from_vec3(to, POINT_BITS);
    big values[] = {exact_value(&one, &start), exact_value(&other, &end), exact_value(&other, &start),
                    exact_value(&one, &end)};

    return big_determinant(&values[0], &values[1], &values[2], &values[3]).sign > 0;
}

/* The three other cells or walls at a vertex. Returns the one that they are measured from. */
static uint32_t split_cells(const diagram_vertex *vertex, uint32_t others[3])
{
    uint32_t own = cell_at_vertex(vertex);

    for (int i = 0, skipped = 0; i < 3; i++) {
        skipped |= vertex->cells[i] == own;
        others[i] = vertex->cells[i + skipped];
    }

    return own;
}

/* Cramer's rule. */
static exact_point exact_vertex(const diagram *cells, const diagram_vertex *vertex)
{
    uint32_t others[3], own = split_cells(vertex, others);
    exact_affine gaps[3];
    exact_point point = {0};

    for (int i = 0; i < 3; i++)
        gaps[i] = exact_gap(cells, own, others[i]);

    for (int i = 0; i < 3; i++) {
        big3 cofactors = big3_cross(&gaps[(i + 1) % 3].slope, &gaps[(i + 2) % 3].slope);
        big3 term = big3_scale(&cofactors, &gaps[i].offset);

        point.scaled = big3_subtract(&point.scaled, &term);

        if (i == 0)
            point.weight = big3_dot(&gaps[0].slope, &cofactors);
    }

    return point;
}

void place_vertex(const diagram *cells, diagram_vertex *vertex)
{
    uint32_t others[3], own = split_cells(vertex, others);
    affine a = gap_between(cells, own, others[0]), b = gap_between(cells, own, others[1]),
           c = gap_between(cells, own, others[2]);
    vec3 bc = cross(b.slope, c.slope), ca = cross(c.slope, a.slope), ab = cross(a.slope, b.slope);
    double a_size = taxicab_norm(a.slope), b_size = taxicab_norm(b.slope), c_size = taxicab_norm(c.slope);
    double weight = dot(a.slope, bc), weight_error = 0x1p-50 * a_size * b_size * c_size;

    if (fabs(weight) > 4 * weight_error) {
        double sum_error =
            0x1p-50 * ((1 + fabs(a.offset)) * b_size * c_size + (1 + fabs(b.offset)) * c_size * a_size +
                       (1 + fabs(c.offset)) * a_size * b_size);

        vertex->at =
            scaled(plus(plus(scaled(bc, a.offset), scaled(ca, b.offset)), scaled(ab, c.offset)), -1 / weight);
        vertex->error = 2 * (sum_error + largest_magnitude(vertex->at) * weight_error) / fabs(weight);

        if (vertex->error < worst_vertex_error * (1 + largest_magnitude(vertex->at)))
            return;
    }

    exact_point point = exact_vertex(cells, vertex);
    vec3 at = {big_to_double(&point.scaled.x), big_to_double(&point.scaled.y),
               big_to_double(&point.scaled.z)};

    vertex->at =
        point.weight.sign != 0 ? scaled(at, ldexp(1 / big_to_double(&point.weight), -POINT_BITS)) : (vec3){0};
    vertex->error = 0x1p-48 * largest_magnitude(vertex->at);
}

bool undercuts_vertex(const diagram *cells, uint32_t cell, const diagram_vertex *vertex)
{
    uint32_t own = cell_at_vertex(vertex);
    affine gap = gap_between(cells, own, cell);
    double value = value_at(&gap, vertex->at);

    if (fabs(value) > gap_error_at(vertex->at) + taxicab_norm(gap.slope) * vertex->error)
        return value < 0;

    exact_affine exact = exact_gap(cells, own, cell);
    exact_point point = exact_vertex(cells, vertex);

    exact.offset = big_multiply(&exact.offset, &point.weight);
    return exact_value(&exact, &point.scaled).sign * point.weight.sign < 0;
}

bool is_above_triangle(const diagram *cells, const diagram_vertex *vertex, const vec3 corners[3])
{
    /* The integers see a corner up to 2^-60 from where the doubles do. */
    const double truncation = 0x1p-57;

    vec3 first = minus(corners[1], corners[0]), second = minus(corners[2], corners[0]);
    vec3 normal = cross(first, second), offset = minus(vertex->at, corners[0]);
    double first_size = taxicab_norm(first) + truncation, second_size = taxicab_norm(second) + truncation;
    double normal_error = 0x1p-50 * first_size * second_size + truncation * (first_size + second_size);
    double height = dot(normal, offset), offset_error = vertex->error + truncation;

    if (fabs(height) >
        normal_error * (taxicab_norm(offset) + 3 * offset_error) + taxicab_norm(normal) * offset_error)
        return height > 0;

    exact_point point = exact_vertex(cells, vertex);
    big3 origin = big3_from_vec3(corners[0], POINT_BITS);
    big3 sides[] = {big3_from_vec3(corners[1], POINT_BITS), big3_from_vec3(corners[2], POINT_BITS)};

    for (int i = 0; i < 2; i++)
        sides[i] = big3_subtract(&sides[i], &origin);

    big3 exact_normal = big3_cross(&sides[0], &sides[1]);

    origin = big3_scale(&origin, &point.weight);
    point.scaled = big3_subtract(&point.scaled, &origin);
    return big3_dot(&exact_normal, &point.scaled).sign * point.weight.sign > 0;
}
