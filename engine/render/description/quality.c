/* The presets of quality. */

#include "render/description/quality.h"

static const quality_preset low = {
    .level = QUALITY_LOW,
    .name = "low",
    .samples = 1,
};

static const quality_preset medium = {
    .level = QUALITY_MEDIUM,
    .name = "medium",
    .samples = 4,
};

static const quality_preset high = {
    .level = QUALITY_HIGH,
    .name = "high",
    .samples = 4,
};

const quality_preset *quality_preset_of(render_quality level)
{
    return level == QUALITY_LOW ? &low : level == QUALITY_MEDIUM ? &medium : &high;
}
