/* Takes each edit back through the terrain's frame. */

#include "cli/terrain/terrain_edits.h"

#include "core/vector.h"

/* Files give directions to few digits. */
#define FRAME_TOLERANCE 1e-4

static double determinant(vec3 a, vec3 b, vec3 c)
{
    return dot(a, cross(b, c));
}

/* By Cramer's rule. */
static vec3 point_in_terrain(const scree_terrain_frame *frame, vec3 point)
{
    vec3 x = frame->axes[0], y = frame->axes[1], z = frame->axes[2], p = minus(point, frame->origin);
    double whole = determinant(x, y, z);

    return (vec3){determinant(p, y, z) / whole, determinant(x, p, z) / whole, determinant(x, y, p) / whole};
}

/* The cube root of how volumes grow, by Newton's method, since libm's differs between platforms. */
static double mean_scale(const scree_terrain_frame *frame)
{
    const vec3 *axes = frame->axes;
    double cube = fabs(determinant(axes[0], axes[1], axes[2]));
    double root = greater(length_of(axes[0]), greater(length_of(axes[1]), length_of(axes[2])));

    for (double next; (next = (2 * root + cube / (root * root)) / 3) < root;)
        root = next;

    return root;
}

static bool is_stretched(const scree_terrain_frame *frame)
{
    double scale = mean_scale(frame);

    for (int axis = 0; axis < 3; axis++)
        if (length_of(frame->axes[axis]) > scale * (1 + FRAME_TOLERANCE))
            return true;

    return false;
}

static bool is_oblique(const scree_terrain_frame *frame)
{
    for (int axis = 0; axis < 3; axis++)
        if (taxicab_norm(frame->axes[axis]) > largest_magnitude(frame->axes[axis]) * (1 + FRAME_TOLERANCE))
            return true;

    return false;
}

static scree_status move_into_terrain(const job *run, scree_edit *edit, scree_error *error)
{
    const scree_terrain_frame *frame = &run->source.frame;

    if (edit->shape == SCREE_BOX && is_oblique(frame))
        return FAIL(error, SCREE_UNSUPPORTED, "a box cannot edit a volume whose axes are oblique");

    edit->at = point_in_terrain(frame, edit->at);
    edit->to = point_in_terrain(frame, edit->to);
    edit->radius /= mean_scale(frame);
    return SCREE_OK;
}

static bool has_round_edit(const scree_script *script)
{
    scree_edit edit;

    for (uint32_t i = 0; scree_script_get_edit(script, i, &edit, NULL); i++)
        if (edit.shape != SCREE_BOX)
            return true;

    return false;
}

scree_status edit_terrain(job *run, const char *path)
{
    if (!run->quiet && is_stretched(&run->source.frame) && has_round_edit(run->edits))
        say("%s: warning: the terrain's cells are stretched, and spheres and capsules with them; "
            "read the original file with --cubic to keep those round",
            path);

    return job_apply_edits(run, path, run->world, move_into_terrain);
}
