/* A pattern is only as thick as its props, and has as many cells as fit, so shards are alike in size whether
   they come from a pane or from a boulder. */

#include "sandbox/fracture/pattern_shelf.h"

#include "core/error.h"
#include "core/vector.h"

/* In radii of an impact, which is about a metre. */
#define CELL_SIZE 0.32

enum {
    RADIAL_CELLS = 96,
    MOST_GRADED_CELLS = 160, /* where they are small at the impact, or along a grain */
};

static vec3 least_axis(vec3 v)
{
    if (v.z <= v.x && v.z <= v.y)
        return (vec3){0, 0, 1};

    return (vec3){v.x <= v.y, v.x > v.y, 0};
}

static scree_pattern_desc pattern_to_meet(const pattern_need *need, int32_t choice)
{
    int32_t kind = choice == FITTING_PATTERN ? need->fitting_kind : choice;
    vec3 reach = {lesser(need->size.x, PATTERN_REACH), lesser(need->size.y, PATTERN_REACH),
                  lesser(need->size.z, PATTERN_REACH)};
    double count = choice == FITTING_PATTERN ? need->fineness : 1;

    for (int axis = 0; axis < 3; axis++)
        count *= greater(1, 2 * component(reach, axis) / CELL_SIZE);

    if (kind == SCREE_PATTERN_CLUSTERED || kind == SCREE_PATTERN_SPLINTERS)
        count = lesser(count, MOST_GRADED_CELLS);

    return (scree_pattern_desc){.kind = kind,
                                .count = kind == SCREE_PATTERN_RADIAL ? RADIAL_CELLS : (uint32_t)count + 1,
                                .bounds = {scaled(reach, -1), reach},
                                .axis =
                                    least_axis(scaled(need->size, kind == SCREE_PATTERN_RADIAL ? 1 : -1))};
}

scree_status pattern_shelf_fill(pattern_shelf *shelf, scree_context *context, const pattern_need *needs,
                                uint32_t need_count, scree_error *error)
{
    for (uint32_t i = 0; i < need_count && !shelf->given; i++) {
        scree_pattern_desc desc = pattern_to_meet(&needs[i], shelf->choice);

        shelf->made[i] = scree_pattern_create(context, &desc, error);
        TRY(error->code);
    }

    return SCREE_OK;
}

void pattern_shelf_clear(pattern_shelf *shelf)
{
    for (uint32_t i = 0; i < MOST_PATTERN_NEEDS; i++)
        scree_pattern_destroy(shelf->made[i]);

    *shelf = (pattern_shelf){0};
}
