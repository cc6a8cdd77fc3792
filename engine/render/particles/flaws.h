/* What the checks of particles, bolts and trails share. A flaw is a phrase that follows "was given". */

#ifndef RENDER_PARTICLES_FLAWS_H
#define RENDER_PARTICLES_FLAWS_H

#include "core/error.h"
#include "core/space.h"
#include "render/description/view.h"

/* Amounts stay within this, so that the product of three of them fits a float. */
#define GREATEST_AMOUNT 1e9

/* How a flaw ends that is about one of them. */
#define NOT_AN_AMOUNT " that is negative, over 1e9 or not a number"

static inline bool is_amount(double value)
{
    return value >= 0 && value <= GREATEST_AMOUNT;
}

static inline bool is_amount_each_way(vec3 v)
{
    return is_amount(fabs(v.x)) && is_amount(fabs(v.y)) && is_amount(fabs(v.z));
}

static inline bool is_color(linear_color color)
{
    return is_amount(color.red) && is_amount(color.green) && is_amount(color.blue);
}

static inline scree_status refuse_flaw(const char *call, const char *flaw, scree_error *error)
{
    return flaw ? FAIL(error, SCREE_INVALID_ARGUMENT, "%s was given %s", call, flaw) : SCREE_OK;
}

#endif
