/* The draw distance is a ball. Detail goes by cubes around the viewer: if those for full detail reach two
   chunks or more, the levels that are wanted of neighbours differ by one at most. */

#include "terrain/view/viewers.h"

#define VIEW_MARGIN 1.0625
#define DETAIL_MARGIN 1.125

onlookers all_onlookers(const viewer *viewers, uint32_t count)
{
    onlookers all = {.all = viewers, .count = count};

    for (uint32_t i = 0; i < count; i++)
        all.members[i] = (uint8_t)i;

    return all;
}

static double gap_along(double at, double corner, double width)
{
    return greater(greater(corner - at, at - (corner + width)), 0);
}

appraisal appraise(const octree_node *node, const onlookers *watching, onlookers *remaining)
{
    double width = (double)node_width(node), detail_scale = node->level > 0 ? width / (2 * CHUNK_CELLS) : 0;
    appraisal result = {.distance = INFINITY};
    uint32_t remaining_count = 0;

    for (uint32_t i = 0; i < watching->count; i++) {
        const viewer *eye = &watching->all[watching->members[i]];
        vec3 gap = {gap_along(eye->at.x, node->corner[0], width),
                    gap_along(eye->at.y, node->corner[1], width),
                    gap_along(eye->at.z, node->corner[2], width)};
        double distance = length_of(gap), detail = eye->detail * detail_scale;
        bool stays_in_view = distance < eye->radius * VIEW_MARGIN;
        bool keeps_detail = largest_magnitude(gap) < detail * DETAIL_MARGIN;

        result.is_in_view |= distance < eye->radius;
        result.stays_in_view |= stays_in_view;
        result.needs_detail |= largest_magnitude(gap) < detail;
        result.keeps_detail |= keeps_detail;
        result.distance = lesser(result.distance, distance);

        if (remaining && (stays_in_view || keeps_detail))
            remaining->members[remaining_count++] = watching->members[i];
    }

    if (remaining) {
        remaining->all = watching->all;
        remaining->count = remaining_count;
    }

    if (node->level > COARSEST_LEVEL || !node->parent)
        result.needs_detail = result.keeps_detail = true;

    return result;
}
