/* Only an edge whose box meets the bent one's can be in its way, and few do. */

#include "polygon/bend.h"

static bool is_swept_over(const edge *bent, grid_point vertex)
{
    return !same_point(vertex, bent->from) && !same_point(vertex, bent->to) &&
           comes_near_pixel(bent->from, bent->to, vertex);
}

bool edge_may_bend(region area, const edge *bent, grid_point pixel)
{
    /* An edge that the pixel's centre lies on, such as a side of the frame, does not move at all. */
    bool moves = orientation(bent->from, bent->to, pixel) != 0;
    grid_box reach = moves ? box_around(bent->from, bent->to) : (grid_box){pixel, pixel};

    for (const edge *line = area.edges; line < area.edges + area.count && line->from.x <= reach.max.x;
         line++) {
        if (line->to.x < reach.min.x || !edge_reaches_box(line, reach) || line == bent)
            continue;

        if (comes_near_pixel(line->from, line->to, pixel))
            return false;

        if (moves && (is_swept_over(bent, line->from) || is_swept_over(bent, line->to)))
            return false;
    }

    return true;
}
