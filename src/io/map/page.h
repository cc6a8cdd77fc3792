/* Pages: the rectangles of the world that images and drawings show. */

#ifndef IO_MAP_PAGE_H
#define IO_MAP_PAGE_H

#include "core/error.h"

#include <math.h>

/* As far as the coarsest grid reaches. Sums and products of such numbers stay finite. */
#define FARTHEST_COORDINATE 0x1p90

static inline scree_status page_check(scree_box page, scree_error *error)
{
    const double coordinates[] = {page.min.x, page.min.y, page.max.x, page.max.y};

    for (size_t i = 0; i < COUNT_OF(coordinates); i++)
        if (!(fabs(coordinates[i]) <= FARTHEST_COORDINATE))
            return FAIL(error, SCREE_OUT_OF_RANGE, "the page is not finite, or too large for any map");

    return SCREE_OK;
}

static inline double longer_side(scree_box page)
{
    return fmax(page.max.x - page.min.x, page.max.y - page.min.y);
}

#endif
