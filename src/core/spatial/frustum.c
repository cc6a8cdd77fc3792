#include "core/spatial/frustum.h"

#include "core/error.h"

enum {
    ROW_X,
    ROW_Y,
    ROW_DEPTH,
    ROW_W,
};

/* Where w_share w + sign c >= 0, for the clip coordinate c of that row. */
static scree_plane side_of(const double matrix[16], double w_share, double sign, int row)
{
    double sum[4];

    for (int column = 0; column < 4; column++)
        sum[column] = w_share * matrix[4 * column + ROW_W] + sign * matrix[4 * column + row];

    return (scree_plane){{sum[0], sum[1], sum[2]}, -sum[3]};
}

scree_status frustum_from_camera(const scree_frustum *camera, frustum_planes *planes, scree_error *error)
{
    double largest = 0, matrix[16];
    int exponent;

    for (int i = 0; i < 16; i++) {
        if (!isfinite(camera->view_projection[i]))
            return FAIL_AT(error, SCREE_INVALID_ARGUMENT, i, "the frustum's matrix is not finite");

        largest = greater(largest, fabs(camera->view_projection[i]));
    }

    if (largest == 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the frustum's matrix is all zero");

    /* A matrix's scale means nothing, and this keeps all products in range. */
    (void)frexp(largest, &exponent);

    for (int i = 0; i < 16; i++)
        matrix[i] = ldexp(camera->view_projection[i], -exponent);

    *planes = (frustum_planes){{side_of(matrix, 1, 1, ROW_X), side_of(matrix, 1, -1, ROW_X),
                                side_of(matrix, 1, 1, ROW_Y), side_of(matrix, 1, -1, ROW_Y),
                                side_of(matrix, camera->depth_from_minus_one, 1, ROW_DEPTH),
                                side_of(matrix, 1, -1, ROW_DEPTH)}};
    return SCREE_OK;
}
