/* Arithmetic on linear colours. */

#ifndef RENDER_PARTICLES_TINTS_H
#define RENDER_PARTICLES_TINTS_H

#include "render/description/view.h"

static inline linear_color tint_scaled(linear_color color, float factor)
{
    return (linear_color){color.red * factor, color.green * factor, color.blue * factor};
}

static inline linear_color tint_plus(linear_color a, linear_color b)
{
    return (linear_color){a.red + b.red, a.green + b.green, a.blue + b.blue};
}

#endif
