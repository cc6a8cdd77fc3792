/* A vertex is placed by Cramer's rule in doubles, and the residuals bound its error. A side test that this
   cannot decide is the sign of a determinant of four planes. Since that is then known to be small, it is
   often enough to work it out modulo 2^64; otherwise it takes wide integers. */

#include "brush/exact/vertex.h"

#define ROUNDOFF 0x1p-53

/* Meshes have their vertices on multiples of this. */
#define LATTICE_STEP 0x1p-20

/* A plain vertex lies on multiples of this. With 26 bits before the point and a short normal, its heights
   take 53 bits at most. */
#define PLAIN_STEP 0x1p-5

/* Relative to its size. A position that may be further off is worked out from the integers. */
#define WORST_ERROR 0x1p-40

static big weighted_sum(const big *a, const big *b, const big *c, const plane_integers planes[3])
{
    big first = big_multiply(a, &planes[0].offset), second = big_multiply(b, &planes[1].offset);
    big third = big_multiply(c, &planes[2].offset), sum = big_add(&first, &second);

    return big_add(&sum, &third);
}

static void intersect_exactly(const exact_plane *const planes[3], homogeneous *point)
{
    plane_integers integers[3];

    for (int i = 0; i < 3; i++)
        plane_get_integers(planes[i], &integers[i]);

    big3 bc = big3_cross(&integers[1].normal, &integers[2].normal);
    big3 ca = big3_cross(&integers[2].normal, &integers[0].normal);
    big3 ab = big3_cross(&integers[0].normal, &integers[1].normal);

    point->scaled.x = weighted_sum(&bc.x, &ca.x, &ab.x, integers);
    point->scaled.y = weighted_sum(&bc.y, &ca.y, &ab.y, integers);
    point->scaled.z = weighted_sum(&bc.z, &ca.z, &ab.z, integers);
    point->w = big3_dot(&integers[0].normal, &bc);
}

/* Of the height of a position over a plane that passes near it: the coefficients' rounding, and the sum's. */
static double evaluation_error(vec3 position)
{
    return 8 * ROUNDOFF * taxicab_norm(position);
}

/* Rounded up, and never lost to underflow. */
static float error_as_float(double error)
{
    return (float)(error * 1.001 + 0x1p-120);
}

exact_vertex plain_vertex(vec3 position)
{
    return (exact_vertex){
        .position = position, .error = error_as_float(evaluation_error(position)), .is_plain = true};
}

static void make_right_handed(exact_vertex *vertex, bool is_left_handed)
{
    const exact_plane *first = vertex->planes[is_left_handed], *second = vertex->planes[!is_left_handed];

    vertex->planes[0] = first;
    vertex->planes[1] = second;
}

static void place_exactly(exact_vertex *vertex)
{
    homogeneous point;
    intersect_exactly(vertex->planes, &point);

    int shift = -(int)big_bits(&point.w);
    double w = big_scaled_to_double(&point.w, shift);

    vertex->position = (vec3){big_scaled_to_double(&point.scaled.x, shift) / w,
                              big_scaled_to_double(&point.scaled.y, shift) / w,
                              big_scaled_to_double(&point.scaled.z, shift) / w};
    vertex->error = error_as_float(2 * evaluation_error(vertex->position));
    vertex->is_plain = false;
    make_right_handed(vertex, point.w.sign < 0);
}

/* Adding and taking away this many steps rounds to a whole step. */
static double to_multiple(double value, double step)
{
    return (value + step * 0x1.8p52) - step * 0x1.8p52;
}

static bool is_on_plain_grid(vec3 p)
{
    return (to_multiple(p.x, PLAIN_STEP) == p.x) & (to_multiple(p.y, PLAIN_STEP) == p.y) &
           (to_multiple(p.z, PLAIN_STEP) == p.z);
}

static double residual(const exact_plane *plane, vec3 position)
{
    return fabs(dot(plane->normal, position) - plane->offset);
}

void vertex_from_planes(const exact_plane *a, const exact_plane *b, const exact_plane *c,
                        exact_vertex *vertex)
{
    /* Of the three parts of a cross product together, and of the determinant. No coefficient exceeds 1. */
    const double cross_error = 40 * ROUNDOFF, determinant_error = 80 * ROUNDOFF;

    vec3 bc = cross(b->normal, c->normal), ca = cross(c->normal, a->normal), ab = cross(a->normal, b->normal);
    double w = dot(a->normal, bc);

    vertex->planes[0] = a;
    vertex->planes[1] = b;
    vertex->planes[2] = c;
    vertex->memo = NULL;

    if (fabs(w) < 2 * determinant_error) {
        place_exactly(vertex);
        return;
    }

    vec3 sum = plus(plus(scaled(bc, a->offset), scaled(ca, b->offset)), scaled(ab, c->offset));
    vec3 position = {sum.x / w, sum.y / w, sum.z / w};
    vec3 residuals = {residual(a, position), residual(b, position), residual(c, position)};
    double slack = evaluation_error(position), distance = 0;

    vertex->is_plain = a->is_short & b->is_short & c->is_short &
                       (residuals.x + residuals.y + residuals.z == 0) & is_on_plain_grid(position);

    /* The inverse of the normals' matrix takes the true residuals to the distance from the true point. */
    if (!vertex->is_plain) {
        vec3 weights = {taxicab_norm(bc) + cross_error, taxicab_norm(ca) + cross_error,
                        taxicab_norm(ab) + cross_error};

        distance = dot(weights, plus(residuals, (vec3){slack, slack, slack})) / (fabs(w) - determinant_error);

        if (distance > WORST_ERROR * taxicab_norm(position)) {
            place_exactly(vertex);
            return;
        }
    }

    vertex->position = position;
    vertex->error = error_as_float(distance + slack);
    make_right_handed(vertex, w < 0);
}

/* A plane's integers, modulo 2^64. */
typedef struct low_words {
    uint64_t x, y, z, offset;
} low_words;

static low_words low_words_of(const exact_plane *plane)
{
    double scale = (double)((uint64_t)1 << plane->exponent);

    return (low_words){
        (uint64_t)(int64_t)(plane->normal.x * scale), (uint64_t)(int64_t)(plane->normal.y * scale),
        (uint64_t)(int64_t)(plane->normal.z * scale), (uint64_t)(int64_t)(plane->offset * scale)};
}

/* The determinant is the height, which is under twice the error, times the normals' determinant, which is
   under 4, times each plane's scale. */
static bool determinant_fits_word(const exact_vertex *vertex, const exact_plane *plane)
{
    double bound = 8 * (double)vertex->error;

    for (int i = 0; i < 4; i++) {
        const exact_plane *factor = i < 3 ? vertex->planes[i] : plane;

        if (factor->limbs)
            return false;

        bound *= (double)((uint64_t)1 << factor->exponent);
    }

    return bound < 0x1p62;
}

/* Expands the determinant by the minors of its first two rows. */
static int side_in_words(const exact_vertex *vertex, const exact_plane *plane)
{
    low_words a = low_words_of(vertex->planes[0]), b = low_words_of(vertex->planes[1]);
    low_words c = low_words_of(vertex->planes[2]), d = low_words_of(plane);

    uint64_t determinant = (a.x * b.y - a.y * b.x) * (c.z * d.offset - c.offset * d.z) -
                           (a.x * b.z - a.z * b.x) * (c.y * d.offset - c.offset * d.y) +
                           (a.x * b.offset - a.offset * b.x) * (c.y * d.z - c.z * d.y) +
                           (a.y * b.z - a.z * b.y) * (c.x * d.offset - c.offset * d.x) -
                           (a.y * b.offset - a.offset * b.y) * (c.x * d.z - c.z * d.x) +
                           (a.z * b.offset - a.offset * b.z) * (c.x * d.y - c.y * d.x);

    if (determinant == 0)
        return 0;

    return determinant >> 63 ? 1 : -1;
}

/* Gives the memo, or `point`. */
static const homogeneous *homogeneous_of(const exact_vertex *vertex, homogeneous *point)
{
    if (!vertex->is_plain) {
        if (!vertex->memo || vertex->memo->w.sign == 0)
            intersect_exactly(vertex->planes, vertex->memo ? vertex->memo : point);

        return vertex->memo ? vertex->memo : point;
    }

    point->scaled.x = big_from_word((int64_t)(vertex->position.x / PLAIN_STEP));
    point->scaled.y = big_from_word((int64_t)(vertex->position.y / PLAIN_STEP));
    point->scaled.z = big_from_word((int64_t)(vertex->position.z / PLAIN_STEP));
    point->w = big_from_word((int64_t)(1 / PLAIN_STEP));
    return point;
}

int vertex_side_exactly(const exact_vertex *vertex, const exact_plane *plane)
{
    if (!vertex->is_plain) {
        for (int i = 0; i < 3; i++)
            if (vertex->planes[i] == plane || planes_coincide(vertex->planes[i], plane))
                return 0;

        if (determinant_fits_word(vertex, plane))
            return side_in_words(vertex, plane);
    }

    homogeneous room;
    const homogeneous *point = homogeneous_of(vertex, &room);
    plane_integers integers;

    plane_get_integers(plane, &integers);

    big reached = big3_dot(&integers.normal, &point->scaled),
        needed = big_multiply(&integers.offset, &point->w);
    return big_subtract(&reached, &needed).sign;
}

/* Whether a coordinate is at least a multiple of half the lattice's step. */
static bool reaches(const exact_vertex *vertex, int axis, double threshold)
{
    homogeneous room;
    const homogeneous *point = homogeneous_of(vertex, &room);
    const big *coordinates[3] = {&point->scaled.x, &point->scaled.y, &point->scaled.z};
    big half_steps = big_from_word((int64_t)(2 / LATTICE_STEP));
    big needed = big_from_word((int64_t)(threshold * 2 / LATTICE_STEP));

    return big_determinant(coordinates[axis], &half_steps, &needed, &point->w).sign >= 0;
}

/* Halves round up. The exact coordinate is hunted down only where the float depends on it. */
static float round_coordinate(const exact_vertex *vertex, int axis, double coordinate)
{
    double low = to_multiple(coordinate - 2 * vertex->error, LATTICE_STEP);
    double high = to_multiple(coordinate + 2 * vertex->error, LATTICE_STEP);

    while ((float)low != (float)high) {
        double middle = low + LATTICE_STEP * floor((high - low) / (2 * LATTICE_STEP));

        if (reaches(vertex, axis, middle + LATTICE_STEP / 2))
            low = middle + LATTICE_STEP;
        else
            high = middle;
    }

    return (float)low;
}

vec3f vertex_rounded_exactly(const exact_vertex *vertex)
{
    return (vec3f){round_coordinate(vertex, 0, vertex->position.x),
                   round_coordinate(vertex, 1, vertex->position.y),
                   round_coordinate(vertex, 2, vertex->position.z)};
}

aabb bounds_before_rounding(aabb rounded)
{
    for (int axis = 0; axis < 3; axis++) {
        double min = rounded.min[axis], max = rounded.max[axis];

        rounded.min[axis] = (float)(min - (fabs(min) * 0x1p-22 + 2 * LATTICE_STEP));
        rounded.max[axis] = (float)(max + (fabs(max) * 0x1p-22 + 2 * LATTICE_STEP));
    }

    return rounded;
}
