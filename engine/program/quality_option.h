/* --quality and --validate, for the programs that draw. */

#ifndef PROGRAM_QUALITY_OPTION_H
#define PROGRAM_QUALITY_OPTION_H

#include "core/error.h"
#include "program/options.h"

/* A row of an option table. It leaves a render_quality, which is the default while it is 0. */
#define QUALITY_OPTION(target)                                                                               \
    {                                                                                                        \
        "--quality", NULL, "low|medium|high", "of the picture (default: what suits the device)", parse_rank, \
            target, 0, 0                                                                                     \
    }

#define VALIDATE_OPTION(target)                                                                             \
    {                                                                                                       \
        "--validate", NULL, NULL, "runs Vulkan's validation layer, and fails on any message", parse_switch, \
            target, 0, 0                                                                                    \
    }

static inline scree_status fail_on_validation(uint32_t messages, scree_error *error)
{
    if (messages == 0)
        return SCREE_OK;

    return FAIL(error, SCREE_BAD_STATE, "the validation layer gave %u message%s", messages,
                messages == 1 ? "" : "s");
}

#endif
