/* Planes that are given one by one are read here, and the rest come from the primitives. */

#include "brush/shape/source.h"

#include "brush/shape/primitives.h"
#include "core/space.h"
#include "core/wide.h"

static bool is_within_limit(scree_decimal number)
{
    uint64_t whole = magnitude_of(number.digits);

    for (uint32_t place = 0; place < number.places && whole > SCREE_LEVEL_LIMIT; place++)
        whole /= 10;

    return whole <= SCREE_LEVEL_LIMIT;
}

static scree_status plane_of_decimals(const scree_decimal *coordinates, arena *scratch, exact_plane *plane)
{
    for (int i = 0; i < 9; i++)
        if (coordinates[i].places > SCREE_MAX_DECIMAL_PLACES || !is_within_limit(coordinates[i]))
            return SCREE_OUT_OF_RANGE;

    return plane_through_decimals(coordinates, scratch, plane);
}

static scree_status plane_of_points(const vec3 *points, arena *scratch, exact_plane *plane)
{
    for (int i = 0; i < 3; i++) {
        if (!vec3_is_finite(points[i]))
            return SCREE_INVALID_ARGUMENT;

        if (largest_magnitude(points[i]) > SCREE_LEVEL_LIMIT)
            return SCREE_OUT_OF_RANGE;
    }

    return plane_through_points(to_fine_point(points[0]), to_fine_point(points[1]), to_fine_point(points[2]),
                                scratch, plane);
}

/* Reports a bare status. */
static scree_status read_plane(const scree_brush_desc *desc, size_t face, arena *scratch, exact_plane *plane)
{
    if (desc->shape == SCREE_BRUSH_POINTS)
        return desc->decimals ? plane_of_decimals(desc->decimals + 9 * face, scratch, plane)
                              : plane_of_points(desc->points + 3 * face, scratch, plane);

    scree_plane given = desc->planes[face];

    return vec3_is_finite(given.normal) && isfinite(given.offset) ? plane_from_doubles(given, scratch, plane)
                                                                  : SCREE_INVALID_ARGUMENT;
}

static scree_status explain_plane(scree_status status, uint32_t face, scree_error *error)
{
    switch (status) {
    case SCREE_INVALID_ARGUMENT:
        return FAIL_AT(error, status, face, "face %u has a number that is not finite", face);
    case SCREE_OUT_OF_RANGE:
        return FAIL_AT(error, status, face,
                       "face %u is given by a coordinate beyond %d, or with over %d decimal places", face,
                       SCREE_LEVEL_LIMIT, SCREE_MAX_DECIMAL_PLACES);
    case SCREE_BAD_DATA:
        return FAIL_AT(error, status, face,
                       "face %u is degenerate: its points lie on one line, or its normal is zero", face);
    default:
        return status;
    }
}

scree_status described_planes(const scree_brush_desc *desc, arena *scratch, exact_plane_list *planes,
                              scree_error *error)
{
    if (desc->shape < SCREE_BRUSH_BOX || desc->shape > SCREE_BRUSH_POINTS)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "%d is not a shape of a brush", desc->shape);

    if (desc->shape <= SCREE_BRUSH_HULL)
        return primitive_planes(desc, scratch, planes, error);

    bool has_points = desc->shape == SCREE_BRUSH_POINTS;
    uint32_t count = has_points ? desc->count / 3 : desc->count;

    if (has_points && desc->count % 3 != 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "%u points are not three for each face", desc->count);

    TRY(check_face_count(count, error));

    if (count > 0 && !(has_points && desc->decimals))
        TRY(has_points ? REQUIRE(error, desc->points) : REQUIRE(error, desc->planes));

    TRY(LIST_RESERVE(scratch, planes, count));

    for (uint32_t face = 0; face < count; face++)
        TRY(explain_plane(read_plane(desc, face, scratch, &planes->items[planes->count++]), face, error));

    return SCREE_OK;
}

scree_status described_styles(const scree_brush_desc *desc, uint32_t face_count, arena *scratch,
                              scree_face_style **styles, scree_error *error)
{
    if (desc->style_count > 1 && desc->style_count != face_count)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the brush has %u faces but %u styles", face_count,
                    desc->style_count);

    if (desc->style_count > 0)
        TRY(REQUIRE(error, desc->styles));

    TRY_MEMORY(*styles = ARENA_ARRAY(scratch, scree_face_style, face_count));

    for (uint32_t i = 0; i < face_count; i++)
        (*styles)[i] = desc->style_count > 0 ? desc->styles[desc->style_count > 1 ? i : 0]
                                             : (scree_face_style){.material = desc->material};

    return SCREE_OK;
}

scree_status check_styles(const scree_face_style *styles, uint32_t count, scree_error *error)
{
    /* So that a texture coordinate is a finite float, wherever a transform takes the face. */
    const float largest = 1e15F;

    for (uint32_t face = 0; face < count; face++) {
        bool is_sound = true;

        for (int i = 0; i < 4; i++)
            is_sound &= (fabsf(styles[face].u[i]) <= largest) & (fabsf(styles[face].v[i]) <= largest);

        if (!is_sound)
            return FAIL_AT(error, SCREE_INVALID_ARGUMENT, face,
                           "the texture mapping of face %u is not finite, or absurdly large", face);

        if (styles[face].material >= SCREE_MAX_FACE_MATERIALS)
            return FAIL_AT(error, SCREE_OUT_OF_RANGE, face, "the material of face %u is not below %d", face,
                           SCREE_MAX_FACE_MATERIALS);
    }

    return SCREE_OK;
}
