/* --quality, for the programs that draw. */

#ifndef PROGRAM_QUALITY_OPTION_H
#define PROGRAM_QUALITY_OPTION_H

#include "program/options.h"

/* A row of an option table. It leaves a render_quality, which is the default while it is 0. */
#define QUALITY_OPTION(target)                                                                               \
    {                                                                                                        \
        "--quality", NULL, "low|medium|high", "of the picture (default: what suits the device)", parse_rank, \
            target, 0, 0                                                                                     \
    }

#endif
