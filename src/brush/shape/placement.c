/* A transform is rounded to fine steps, and then applied to the planes without rounding. So a quarter turn is
   exact, and brushes that share a transform stay flush. */

#include "brush/shape/placement.h"

#include "brush/shape/source.h"
#include "core/error.h"

enum {
    LARGEST_FACTOR = 4096
};

static const double identity[12] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0};

static bool is_translation(int entry)
{
    return entry % 4 == 3;
}

scree_status check_transform(const double transform[12], scree_error *error)
{
    for (int i = 0; i < 12; i++) {
        if (!isfinite(transform[i]))
            return FAIL(error, SCREE_INVALID_ARGUMENT, "the transform is not finite");

        if (is_translation(i) ? fabs(transform[i]) > 2 * SCREE_LEVEL_LIMIT
                              : fabs(transform[i]) >= LARGEST_FACTOR)
            return FAIL(error, SCREE_OUT_OF_RANGE,
                        "the transform scales by %d or more, or moves beyond the level's limit",
                        LARGEST_FACTOR);
    }

    return SCREE_OK;
}

void complete_transform(const double given[12], double transform[12])
{
    bool has_matrix = false;

    for (int i = 0; i < 12; i++)
        has_matrix |= !is_translation(i) && given[i] != 0;

    for (int i = 0; i < 12; i++)
        transform[i] = has_matrix || is_translation(i) ? given[i] : identity[i];
}

bool is_identity(const double given[12])
{
    double transform[12];
    complete_transform(given, transform);

    for (int i = 0; i < 12; i++)
        if (transform[i] != identity[i])
            return false;

    return true;
}

/* Makes a texture coordinate follow the transform. Its gradient goes as a normal does. */
static void carry_mapping(const double m[12], float mapping[4])
{
    vec3 x = {m[0], m[4], m[8]}, y = {m[1], m[5], m[9]}, z = {m[2], m[6], m[10]};
    vec3 sum = plus(plus(scaled(cross(y, z), mapping[0]), scaled(cross(z, x), mapping[1])),
                    scaled(cross(x, y), mapping[2]));
    vec3f gradient = narrow(scaled(sum, 1 / dot(x, cross(y, z))));

    mapping[0] = gradient.x;
    mapping[1] = gradient.y;
    mapping[2] = gradient.z;
    mapping[3] = (float)(mapping[3] - dot(widen(gradient), (vec3){m[3], m[7], m[11]}));
}

scree_status place_shape(heap *memory, const convex *original, const double transform[12], bool lock_uvs,
                         double uv_scale, arena *scratch, convex **placed, scree_error *error)
{
    uint32_t count = original->face_count;
    exact_plane *planes = ARENA_ARRAY(scratch, exact_plane, count);
    scree_face_style *styles = ARENA_ARRAY(scratch, scree_face_style, count);
    fine_transform fine;

    TRY_MEMORY(planes);
    TRY_MEMORY(styles);

    for (int i = 0; i < 12; i++)
        fine.rows[i / 4][i % 4] = to_fine_steps(transform[i]);

    for (uint32_t face = 0; face < count; face++) {
        scree_status status = plane_transformed(&original->planes[face], &fine, scratch, &planes[face]);

        if (status == SCREE_BAD_DATA)
            return FAIL(error, status, "the transform flattens the brush");

        if (status == SCREE_OUT_OF_RANGE)
            return FAIL_AT(error, status, face, "the transform takes face %u beyond the level's limit", face);

        TRY(status);
        styles[face] = original->styles[face];

        if (lock_uvs) {
            styles[face] = style_with_mapping(styles[face], original->planes[face].normal, uv_scale);
            carry_mapping(transform, styles[face].u);
            carry_mapping(transform, styles[face].v);
        }
    }

    TRY(check_styles(styles, count, error));
    return convex_create(memory, planes, styles, count, scratch, placed, error);
}
