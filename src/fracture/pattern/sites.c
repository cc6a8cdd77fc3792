/* A Voronoi cell holds its own site, so a site in the solid makes a cell that holds material. */

#include "fracture/pattern/sites.h"

#include "core/sort.h"
#include "core/trig.h"
#include "fracture/pattern/bricks.h"

enum {
    DEFAULT_CELL_COUNT = 32
};

/* Splinters are about this many times as long as they are wide, if the solid is long enough. */
static const double splinter_stretch = 8;

typedef struct candidate {
    double rank;
    vec3 site;
} candidate;

typedef LIST_OF(candidate) candidate_list;

static bool candidate_precedes(const candidate *a, const candidate *b)
{
    return a->rank < b->rank;
}

DEFINE_SORT(sort_candidates, candidate, candidate_precedes)

static vec3 choose_axis(const scree_pattern_desc *desc, vec3 size)
{
    double longest = largest_magnitude(desc->axis);

    if (longest > 0)
        return unit((vec3){desc->axis.x / longest, desc->axis.y / longest, desc->axis.z / longest});

    if (desc->kind == SCREE_PATTERN_RADIAL)
        size = scaled(size, -1);

    if (size.z >= size.x && size.z >= size.y && desc->kind == SCREE_PATTERN_RADIAL)
        return (vec3){0, 0, 1};

    if (size.x >= size.y && size.x >= size.z)
        return (vec3){1, 0, 0};

    return size.y >= size.z ? (vec3){0, 1, 0} : (vec3){0, 0, 1};
}

/* How far the box reaches from a line through the origin. */
static double reach_around(scree_box box, vec3 axis)
{
    double reach = 0;

    for (int i = 0; i < 8; i++) {
        vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                       i & 4 ? box.max.z : box.min.z};
        reach = greater(reach, length_of(cross(corner, axis)));
    }

    return reach;
}

/* Ranks that are random over a weight draw a weighted sample (Ohlsson 1998). The weight falls with the cube
   of the distance, so a cell's size grows in step with it. */
static scree_status draw_clustered(sampler *space, uint32_t count, arena *scratch, candidate_list *found)
{
    enum {
        DRAWS_FOR_A_SITE = 24
    };
    double core = length_of(box_size(space->bounds)) / 24;

    for (uint32_t i = 0; i < DRAWS_FOR_A_SITE * count; i++) {
        vec3 site = sampler_next(space);
        double distance = length_of(site) + core;

        TRY(LIST_PUSH(
            scratch, found,
            (candidate){random_between(&space->random, 0, 1) * distance * distance * distance, site}));
    }

    return SCREE_OK;
}

/* Whether a line through the point, along the axis, meets the solid at one of some depths. */
static bool line_meets_solid(const sampler *space, vec3 point, vec3 axis)
{
    enum {
        DEPTHS = 16
    };
    vec3 size = box_size(space->bounds);
    double thickness = fabs(axis.x) * size.x + fabs(axis.y) * size.y + fabs(axis.z) * size.z;
    double middle = dot(box_center(space->bounds), axis);

    for (int i = -DEPTHS; i <= DEPTHS; i++)
        if (sampler_holds(space, plus(point, scaled(axis, middle + thickness * i / (2 * DEPTHS + 1)))))
            return true;

    return false;
}

/* Sites on spokes and rings, a little astray. The rings widen outward. */
static scree_status draw_web(sampler *space, vec3 axis, double site_count, arena *scratch,
                             candidate_list *found)
{
    uint32_t rings = (uint32_t)ceil(sqrt(site_count / 3));
    uint32_t spokes = (uint32_t)ceil(site_count / rings);
    double radius = 0.8 * reach_around(space->bounds, axis);
    vec3 across, up;

    plane_frame(axis, &across, &up);
    found->count = 0;

    for (uint32_t spoke = 0; spoke < spokes; spoke++) {
        double turns = (spoke + random_between(&space->random, -0.3, 0.3)) / spokes;

        for (uint32_t ring = 0; ring < rings; ring++) {
            double step = (ring + 0.7 + random_between(&space->random, -0.25, 0.25) / sqrt(spokes)) / rings;
            scree_vec2 heading = unit_vector(turns + random_between(&space->random, -0.03, 0.03) / spokes);
            vec3 site =
                scaled(plus(scaled(across, heading.x), scaled(up, heading.y)), radius * step * sqrt(step));

            /* If there are too many, the outermost go. */
            if (line_meets_solid(space, site, axis))
                TRY(LIST_PUSH(scratch, found,
                              (candidate){ring + random_between(&space->random, 0, 1), site}));
        }
    }

    return SCREE_OK;
}

/* The web is made finer until enough of it lies over the solid. */
static scree_status draw_radial(sampler *space, vec3 axis, uint32_t count, arena *scratch,
                                candidate_list *found)
{
    enum {
        MOST_WEBS = 16
    };
    const double refinement = 1.25;
    double site_count = count;

    for (int web = 0; web < MOST_WEBS && found->count < count && site_count < MOST_SITES; web++) {
        TRY(draw_web(space, axis, site_count, scratch, found));
        site_count *= refinement;
    }

    return SCREE_OK;
}

scree_status generate_sites(const scree_pattern_desc *desc, scree_pattern *pattern, arena *scratch,
                            scree_error *error)
{
    pattern_recipe *recipe = &pattern->recipe;
    uint32_t count = desc->count ? desc->count : DEFAULT_CELL_COUNT;
    candidate_list found = {0};
    sampler space;

    TRY(sampler_begin(desc, scratch, &space));
    recipe->axis = choose_axis(desc, box_size(space.bounds));

    if (desc->kind == SCREE_PATTERN_BRICKS)
        return lay_bricks(&space, desc->axis, count, pattern, scratch, error);

    if (desc->kind == SCREE_PATTERN_CLUSTERED)
        TRY(draw_clustered(&space, count, scratch, &found));

    if (desc->kind == SCREE_PATTERN_RADIAL) {
        recipe->axis_weight = 0;
        TRY(draw_radial(&space, recipe->axis, count, scratch, &found));
    }

    if (desc->kind == SCREE_PATTERN_SPLINTERS)
        recipe->axis_weight = 1 / (splinter_stretch * splinter_stretch);

    TRY(sort_candidates(found.items, found.count, scratch));
    TRY(LIST_RESERVE(&pattern->storage, &recipe->sites, count));

    for (uint32_t i = 0; i < count; i++)
        recipe->sites.items[recipe->sites.count++] =
            i < found.count ? found.items[i].site : sampler_next(&space);

    return SCREE_OK;
}
