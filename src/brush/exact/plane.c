/* Each way to a plane ends in integers, which are reduced so that equal planes are equal bit for bit.
   Most planes of real levels fit in words, and never touch a `big`. */

#include "brush/exact/plane.h"

#include "core/error.h"
#include "core/wide.h"

enum {
    FINE_PLACES = 10,
    NORMAL_PLACES = 13,
    DOUBLE_BITS = 53,

    /* No offset has more bits than this beyond its normal's. Such a plane lies far outside the level. */
    MOST_OFFSET_BITS = 64,
};

static int64_t power_of_ten(uint32_t exponent)
{
    int64_t power = 1;

    while (exponent-- > 0)
        power *= 10;

    return power;
}

/* The whole part and the fraction are scaled apart, so that large values keep all their places. */
static int64_t to_steps(double value, int64_t steps)
{
    int64_t whole = (int64_t)value;
    double fraction = (value - (double)whole) * (double)steps;

    return whole * steps + (int64_t)(fraction + copysign(0.5, fraction));
}

int64_t to_fine_steps(double value)
{
    return to_steps(value, FINE_STEPS);
}

fine_point to_fine_point(vec3 point)
{
    return (fine_point){to_fine_steps(point.x), to_fine_steps(point.y), to_fine_steps(point.z)};
}

static uint32_t larger_of(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

/* The normal is not zero, and all four are in lowest terms and below 2^53. */
static exact_plane narrow_plane(int64_t x, int64_t y, int64_t z, int64_t offset)
{
    uint32_t exponent = highest_bit(magnitude_of(x) | magnitude_of(y) | magnitude_of(z)) + 1;
    double scale = 1 / (double)((uint64_t)1 << exponent);

    return (exact_plane){.normal = scaled((vec3){(double)x, (double)y, (double)z}, scale),
                         .offset = (double)offset * scale,
                         .exponent = (uint16_t)exponent,
                         .is_short = exponent <= SHORT_NORMAL_BITS};
}

static int64_t word_of(const big *value)
{
    return value->size > 0 ? value->sign * (int64_t)value->limbs[0] : 0;
}

/* The four are in lowest terms. */
static scree_status plane_from_reduced(const big parts[4], arena *scratch, exact_plane *plane)
{
    uint32_t exponent = larger_of(big_bits(&parts[0]), larger_of(big_bits(&parts[1]), big_bits(&parts[2])));
    uint32_t bits = larger_of(exponent, big_bits(&parts[3])), limb_count = (bits + 63) / 64;

    if (limb_count > MOST_PLANE_LIMBS || bits > exponent + MOST_OFFSET_BITS)
        return SCREE_OUT_OF_RANGE;

    if (bits <= DOUBLE_BITS) {
        *plane = narrow_plane(word_of(&parts[0]), word_of(&parts[1]), word_of(&parts[2]), word_of(&parts[3]));
        return SCREE_OK;
    }

    uint64_t *limbs = ARENA_ZEROED(scratch, uint64_t, 4 * (uint64_t)limb_count);
    double rounded[4];
    TRY_MEMORY(limbs);

    for (size_t i = 0; i < 4; i++) {
        memcpy(limbs + i * limb_count, parts[i].limbs, parts[i].size * sizeof(uint64_t));
        rounded[i] = big_scaled_to_double(&parts[i], -(int)exponent);
    }

    *plane = (exact_plane){.normal = {rounded[0], rounded[1], rounded[2]},
                           .offset = rounded[3],
                           .limbs = limbs,
                           .limb_count = (uint16_t)limb_count,
                           .exponent = (uint16_t)exponent};
    return SCREE_OK;
}

static bool is_one(const big *value)
{
    return value->size == 1 && value->limbs[0] == 1;
}

/* Divides out what the values share. The first that is not zero had best be small. */
static void reduce(big *values, uint32_t count)
{
    big divisor = big_gcd(&values[0], &values[1]);

    for (uint32_t i = 2; i < count && !is_one(&divisor); i++)
        divisor = big_gcd(&divisor, &values[i]);

    for (uint32_t i = 0; i < count && !is_one(&divisor); i++)
        values[i] = big_divide_exactly(&values[i], &divisor);
}

static bool is_zero(const big3 *v)
{
    return v->x.sign == 0 && v->y.sign == 0 && v->z.sign == 0;
}

scree_status plane_from_integers(const plane_integers *integers, arena *scratch, exact_plane *plane)
{
    big parts[4] = {integers->normal.x, integers->normal.y, integers->normal.z, integers->offset};

    if (is_zero(&integers->normal))
        return SCREE_BAD_DATA;

    reduce(parts, 4);
    return plane_from_reduced(parts, scratch, plane);
}

scree_status plane_from_words(int64_t x, int64_t y, int64_t z, int64_t offset, arena *scratch,
                              exact_plane *plane)
{
    int64_t words[4] = {x, y, z, offset};
    uint64_t divisor = word_gcd(word_gcd(magnitude_of(x), magnitude_of(y)), magnitude_of(z)), all_bits = 0;

    if (divisor == 0)
        return SCREE_BAD_DATA;

    divisor = word_gcd(divisor, magnitude_of(offset) % divisor);

    for (int i = 0; i < 4; i++) {
        words[i] /= (int64_t)divisor;
        all_bits |= magnitude_of(words[i]);
    }

    if (all_bits >> DOUBLE_BITS == 0) {
        *plane = narrow_plane(words[0], words[1], words[2], words[3]);
        return SCREE_OK;
    }

    big parts[4] = {big_from_word(words[0]), big_from_word(words[1]), big_from_word(words[2]),
                    big_from_word(words[3])};
    return plane_from_reduced(parts, scratch, plane);
}

/* Where coordinate `axis` is digits / scale. */
static scree_status axial_plane(int axis, int sign, int64_t digits, int64_t scale, arena *scratch,
                                exact_plane *plane)
{
    int64_t normal[3] = {0};

    if (digits % scale == 0) {
        digits /= scale;
        scale = 1;
    }

    normal[axis] = sign * scale;
    return plane_from_words(normal[0], normal[1], normal[2], sign * digits, scratch, plane);
}

scree_status plane_across_axis(int axis, int sign, int64_t steps, arena *scratch, exact_plane *plane)
{
    return axial_plane(axis, sign, steps, FINE_STEPS, scratch, plane);
}

exact_plane dyadic_plane(int axis, int sign, double coordinate)
{
    const uint64_t finest = 1 << 20;
    int64_t steps = (int64_t)(coordinate * (double)finest), normal[3] = {0};
    int64_t divisor = (int64_t)1 << lowest_bit((uint64_t)steps | finest);

    normal[axis] = sign * ((int64_t)finest / divisor);
    return narrow_plane(normal[0], normal[1], normal[2], sign * (steps / divisor));
}

static bool is_whole(double value)
{
    return fabs(value) < 0x1p53 && value == floor(value);
}

scree_status plane_from_doubles(scree_plane given, arena *scratch, exact_plane *plane)
{
    const double farthest = 0x1p29;

    if (largest_magnitude(given.normal) == 0)
        return SCREE_BAD_DATA;

    if (is_whole(given.normal.x) && is_whole(given.normal.y) && is_whole(given.normal.z) &&
        is_whole(given.offset))
        return plane_from_words((int64_t)given.normal.x, (int64_t)given.normal.y, (int64_t)given.normal.z,
                                (int64_t)given.offset, scratch, plane);

    /* Powers of ten leave the digits as they are. */
    double numbers[4] = {given.normal.x, given.normal.y, given.normal.z, given.offset};
    double size = largest_magnitude(given.normal);

    while (size >= 10 || size < 1) {
        bool shrinks = size >= 10;

        for (int i = 0; i < 4; i++)
            numbers[i] = shrinks ? numbers[i] / 10 : numbers[i] * 10;

        size = shrinks ? size / 10 : size * 10;
    }

    if (fabs(numbers[3]) > farthest)
        return SCREE_OUT_OF_RANGE;

    int64_t steps = power_of_ten(NORMAL_PLACES);
    big offset = big_from_word(to_fine_steps(numbers[3])), widening = big_from_word(steps / FINE_STEPS);
    plane_integers integers = {{big_from_word(to_steps(numbers[0], steps)),
                                big_from_word(to_steps(numbers[1], steps)),
                                big_from_word(to_steps(numbers[2], steps))},
                               big_multiply(&offset, &widening)};

    return plane_from_integers(&integers, scratch, plane);
}

/* For nine whole coordinates so small that no product overflows. */
static scree_status plane_through_words(const int64_t p[9], arena *scratch, exact_plane *plane)
{
    int64_t u[3] = {p[3] - p[0], p[4] - p[1], p[5] - p[2]}, v[3] = {p[6] - p[0], p[7] - p[1], p[8] - p[2]};
    int64_t x = u[1] * v[2] - u[2] * v[1], y = u[2] * v[0] - u[0] * v[2], z = u[0] * v[1] - u[1] * v[0];

    if ((x != 0) + (y != 0) + (z != 0) == 1) {
        x = (x > 0) - (x < 0);
        y = (y > 0) - (y < 0);
        z = (z > 0) - (z < 0);
        *plane = narrow_plane(x, y, z, x * p[0] + y * p[1] + z * p[2]);
        return SCREE_OK;
    }

    return plane_from_words(x, y, z, x * p[0] + y * p[1] + z * p[2], scratch, plane);
}

static big3 point_in_places(const scree_decimal coordinates[3], uint32_t places)
{
    big parts[3];

    for (int i = 0; i < 3; i++) {
        big digits = big_from_word(coordinates[i].digits);
        big widening = big_from_word(power_of_ten(places - coordinates[i].places));

        parts[i] = big_multiply(&digits, &widening);
    }

    return (big3){parts[0], parts[1], parts[2]};
}

/* The normal is reduced first. After that, only a factor of the scale can be common to all four. */
static scree_status plane_through_wide_points(const scree_decimal coordinates[9], uint32_t places,
                                              arena *scratch, exact_plane *plane)
{
    big3 a = point_in_places(coordinates, places), b = point_in_places(coordinates + 3, places),
         c = point_in_places(coordinates + 6, places);
    big3 u = big3_subtract(&b, &a), v = big3_subtract(&c, &a), normal = big3_cross(&u, &v);
    big parts[4] = {normal.x, normal.y, normal.z};

    if (is_zero(&normal))
        return SCREE_BAD_DATA;

    reduce(parts, 3);
    normal = (big3){parts[0], parts[1], parts[2]};

    big scale_and_offset[2] = {big_from_word(power_of_ten(places)), big3_dot(&normal, &a)};
    reduce(scale_and_offset, 2);

    for (int i = 0; i < 3; i++)
        parts[i] = big_multiply(&parts[i], &scale_and_offset[0]);

    parts[3] = scale_and_offset[1];
    return plane_from_reduced(parts, scratch, plane);
}

scree_status plane_through_decimals(const scree_decimal coordinates[9], arena *scratch, exact_plane *plane)
{
    const uint64_t word_limit = 1 << 19;
    uint32_t places = 0;
    uint64_t all_bits = 0;
    int64_t words[9];

    for (int i = 0; i < 9; i++) {
        places = larger_of(places, coordinates[i].places);
        all_bits |= magnitude_of(coordinates[i].digits);
        words[i] = coordinates[i].digits;
    }

    if (places == 0 && all_bits < word_limit)
        return plane_through_words(words, scratch, plane);

    return plane_through_wide_points(coordinates, places, scratch, plane);
}

scree_status plane_through_points(fine_point a, fine_point b, fine_point c, arena *scratch,
                                  exact_plane *plane)
{
    const int64_t steps[9] = {a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z};
    scree_decimal coordinates[9];

    for (int i = 0; i < 9; i++)
        coordinates[i] = steps[i] % FINE_STEPS == 0 ? (scree_decimal){steps[i] / FINE_STEPS, 0}
                                                    : (scree_decimal){steps[i], FINE_PLACES};

    return plane_through_decimals(coordinates, scratch, plane);
}

static big3 transform_column(const fine_transform *transform, int column, int64_t divisor)
{
    return (big3){big_from_word(transform->rows[0][column] / divisor),
                  big_from_word(transform->rows[1][column] / divisor),
                  big_from_word(transform->rows[2][column] / divisor)};
}

/* What the steps in a unit have in common with the transform's entries. Dividing it out keeps a move along
   the grid in small numbers. */
static int64_t common_steps(const fine_transform *transform)
{
    uint64_t divisor = FINE_STEPS;

    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            divisor = word_gcd(divisor, magnitude_of(transform->rows[row][column]) % divisor);

    return (int64_t)divisor;
}

/* With p' = (M p + t) / s, and C the cofactors of M, the plane n p = d becomes
   s (C n) p' = d det M + (C n) t. */
scree_status plane_transformed(const exact_plane *given, const fine_transform *transform, arena *scratch,
                               exact_plane *plane)
{
    int64_t divisor = common_steps(transform);
    big3 x = transform_column(transform, 0, divisor), y = transform_column(transform, 1, divisor),
         z = transform_column(transform, 2, divisor), translation = transform_column(transform, 3, divisor);
    big3 yz = big3_cross(&y, &z), zx = big3_cross(&z, &x), xy = big3_cross(&x, &y);
    big determinant = big3_dot(&x, &yz), steps = big_from_word(FINE_STEPS / divisor * determinant.sign);
    plane_integers old;

    plane_get_integers(given, &old);

    big3 normal = {big3_dot(&(big3){yz.x, zx.x, xy.x}, &old.normal),
                   big3_dot(&(big3){yz.y, zx.y, xy.y}, &old.normal),
                   big3_dot(&(big3){yz.z, zx.z, xy.z}, &old.normal)};
    big kept = big_multiply(&old.offset, &determinant), moved = big3_dot(&normal, &translation);
    plane_integers result = {big3_scale(&normal, &steps), big_add(&kept, &moved)};

    result.offset.sign *= determinant.sign;
    return plane_from_integers(&result, scratch, plane);
}

static big coefficient(const exact_plane *plane, size_t index, double rounded)
{
    if (!plane->limbs)
        return big_from_word((int64_t)(rounded * (double)((uint64_t)1 << plane->exponent)));

    return big_from_limbs(rounded < 0 ? -1 : 1, plane->limbs + index * plane->limb_count, plane->limb_count);
}

void plane_get_integers(const exact_plane *plane, plane_integers *integers)
{
    integers->normal.x = coefficient(plane, 0, plane->normal.x);
    integers->normal.y = coefficient(plane, 1, plane->normal.y);
    integers->normal.z = coefficient(plane, 2, plane->normal.z);
    integers->offset = coefficient(plane, 3, plane->offset);
}

scree_plane plane_rounded(const exact_plane *plane)
{
    vec3 n = plane->normal;
    double length = length_of(n);

    return (scree_plane){{n.x / length, n.y / length, n.z / length}, plane->offset / length};
}

scree_plane plane_in_doubles(const exact_plane *plane)
{
    double scale = plane->limbs ? 1 : (double)((uint64_t)1 << plane->exponent);
    return (scree_plane){scaled(plane->normal, scale), plane->offset * scale};
}

static bool has_doubles_of(const exact_plane *a, const exact_plane *b, double sign)
{
    return a->offset == sign * b->offset && a->normal.x == sign * b->normal.x &&
           a->normal.y == sign * b->normal.y && a->normal.z == sign * b->normal.z;
}

int planes_coincide(const exact_plane *a, const exact_plane *b)
{
    if (a->exponent != b->exponent || a->limb_count != b->limb_count)
        return 0;

    int sign = has_doubles_of(a, b, 1) - has_doubles_of(a, b, -1);

    if (sign != 0 && a->limbs && memcmp(a->limbs, b->limbs, 4 * sizeof(uint64_t) * a->limb_count) != 0)
        return 0;

    return sign;
}
