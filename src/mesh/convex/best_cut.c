/* A cut is judged by the empty space in the hulls of its two sides. No single cut of a ring or a bowl lessens
   that, so it also counts in a cut's favour if it shares that space out evenly and has little area.

   The candidates are square to the axes of the model and of the hull, or lie in faces deep inside the hull,
   which suits machined shapes. The best one is then nudged for as long as that helps. */

#include "mesh/convex/best_cut.h"

#include "core/error.h"
#include "core/random.h"

enum {
    MOST_FINE_TRIANGLES = 3000, /* cuts of a larger lump are tried on a likeness */
    LIKENESS_CELLS = 20,
    TRIAL_HULL_POINTS = 48,

    CUTS_PER_AXIS = 3,
    FACE_CUTS = 24,
    SAMPLED_FACES = 512,
    NUDGES = 16,
};

#define UNEVENNESS_WEIGHT 0.25
#define AREA_WEIGHT 0.05
#define FACE_PREFERENCE 0.95 /* other cuts must beat this share of the cost of one along a face */
#define FIRST_NUDGE 0.3      /* in radians, and as a share of the hull's half-width */
#define NUDGE_DECAY 0.88

typedef struct cut_search {
    lump likeness;
    const convex_hull *hull;
    arena *scratch;
    random_stream random;
    double area_cost;

    double *heights;
    vec3f *side_points;

    lump_cut best;
    double best_cost;
} cut_search;

typedef struct side_measure {
    double empty_volume, cut_area;
    uint32_t point_count;
} side_measure;

/* Appends the point where the triangle's rim leaves the side; its neighbour adds the other.
   Returns the area vector, doubled, of what stays. */
static vec3 clip_face(cut_search *search, const uint32_t *corners, double margin, uint32_t *point_count)
{
    const vec3f *points = search->likeness.points;
    const double *heights = search->heights;
    vec3 polygon[4] = {{0}};
    uint32_t count = 0;

    for (int i = 0, before = 2; i < 3; before = i++) {
        uint32_t from = corners[before], to = corners[i];
        bool keeps_from = heights[from] < -margin, keeps_to = heights[to] < -margin;

        if (keeps_from && !keeps_to) {
            polygon[count] = cut_point(points[from], heights[from], points[to], heights[to]);
            search->side_points[(*point_count)++] = narrow(polygon[count++]);
        }

        if (!keeps_from && keeps_to)
            polygon[count++] = cut_point(points[to], heights[to], points[from], heights[from]);

        if (keeps_to)
            polygon[count++] = widen(points[to]);
    }

    return cross(minus(polygon[2], polygon[0]), minus(polygon[count == 4 ? 3 : 0], polygon[1]));
}

/* Volumes are cones from a point on the plane, to which the missing cap would add nothing. */
static scree_status measure_side(cut_search *search, lump_cut cut, side_measure *side)
{
    const lump *shape = &search->likeness;
    vec3 apex = widen(shape->points[0]), area = {0};
    double six_volumes = 0, *heights = search->heights;
    uint32_t count = 0;

    apex = minus(apex, scaled(cut.plane.normal, height_over(cut.plane, apex)));

    for (uint32_t i = 0; i < shape->point_count; i++) {
        heights[i] = height_over(cut.plane, widen(shape->points[i]));
        search->side_points[count] = shape->points[i];
        count += heights[i] < -cut.margin;
    }

    for (const uint32_t *t = shape->corners; t < shape->corners + 3 * (size_t)shape->triangle_count; t += 3) {
        int kept =
            (heights[t[0]] < -cut.margin) + (heights[t[1]] < -cut.margin) + (heights[t[2]] < -cut.margin);
        if (kept == 0)
            continue;

        vec3 a = widen(shape->points[t[0]]);
        vec3 face = kept == 3 ? area_vector(a, widen(shape->points[t[1]]), widen(shape->points[t[2]]))
                              : clip_face(search, t, cut.margin, &count);

        area = plus(area, face);
        six_volumes += dot(face, minus(a, apex));
    }

    arena_mark mark = arena_save(search->scratch);
    convex_hull hull;

    TRY(hull_build(search->side_points, count, (hull_limits){.most_points = TRIAL_HULL_POINTS},
                   search->scratch, &hull));
    arena_rewind(search->scratch, mark);

    *side = (side_measure){greater(hull_full_volume(&hull) - six_volumes / 6, 0),
                           fabs(dot(area, cut.plane.normal)) / 2, count};
    return SCREE_OK;
}

static scree_status try_cut(cut_search *search, vec3 normal, double offset)
{
    lump_cut cut = {{normal, offset}, search->best.margin};
    side_measure below, above;

    TRY(measure_side(search, cut, &below));

    if (below.point_count == 0 || (1 + UNEVENNESS_WEIGHT) * below.empty_volume >= search->best_cost)
        return SCREE_OK;

    TRY(measure_side(search, opposite_cut(cut), &above));

    /* A face that lies in the plane counts as cut on one side only. */
    double cost = below.empty_volume + above.empty_volume +
                  UNEVENNESS_WEIGHT * greater(below.empty_volume, above.empty_volume) +
                  search->area_cost * lesser(below.cut_area, above.cut_area);

    if (above.point_count > 0 && cost < search->best_cost) {
        search->best = cut;
        search->best_cost = cost;
    }

    return SCREE_OK;
}

static double reach_along(const convex_hull *hull, vec3 direction)
{
    return support_of_points(hull->points, hull->point_count, direction);
}

static scree_status try_cuts_along(cut_search *search, vec3 axis)
{
    double low = -reach_along(search->hull, scaled(axis, -1)), high = reach_along(search->hull, axis);

    for (int i = 1; i <= CUTS_PER_AXIS; i++)
        TRY(try_cut(search, axis, low + (high - low) * i / (CUTS_PER_AXIS + 1)));

    return SCREE_OK;
}

/* The direction of the hull's longest chord, as seen along `view`, which is of length 1 or zero. */
static vec3 longest_chord(const convex_hull *hull, vec3 view)
{
    vec3 longest = {0};

    for (uint32_t i = 0; i < hull->point_count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            vec3 chord = minus(widen(hull->points[i]), widen(hull->points[j]));

            chord = minus(chord, scaled(view, dot(chord, view)));
            longest = dot(chord, chord) > dot(longest, longest) ? chord : longest;
        }
    }

    return unit(longest);
}

static scree_status try_axes(cut_search *search)
{
    vec3 length = longest_chord(search->hull, (vec3){0}), width = longest_chord(search->hull, length);
    const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, length, width, unit(cross(length, width))};

    for (size_t i = 0; i < COUNT_OF(axes); i++)
        TRY(try_cuts_along(search, axes[i]));

    return SCREE_OK;
}

static double depth_in(const plane_list *walls, vec3 point)
{
    double depth = INFINITY;

    for (uint32_t i = 0; i < walls->count; i++)
        depth = lesser(depth, -height_over(walls->items[i], point));

    return greater(depth, 0);
}

/* Picks faces at even steps of area times depth. */
static scree_status try_deep_faces(cut_search *search, const lump *whole)
{
    uint32_t count = whole->triangle_count < SAMPLED_FACES ? whole->triangle_count : SAMPLED_FACES;
    scree_plane *planes = ARENA_ARRAY(search->scratch, scree_plane, count);
    double *sums = ARENA_ARRAY(search->scratch, double, count), sum = 0;
    plane_list walls = {0};

    TRY_MEMORY(planes);
    TRY_MEMORY(sums);
    TRY(hull_planes(search->hull, search->scratch, &walls));

    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *t = whole->corners + 3 * (size_t)((uint64_t)i * whole->triangle_count / count);
        vec3 a = widen(whole->points[t[0]]), b = widen(whole->points[t[1]]), c = widen(whole->points[t[2]]);
        vec3 area = area_vector(a, b, c), middle = scaled(plus(plus(a, b), c), 1.0 / 3);

        planes[i] = (scree_plane){unit(area), dot(unit(area), middle)};
        sums[i] = sum += length_of(area) * depth_in(&walls, middle);
    }

    for (uint32_t i = 0, picked = 0; i < count && sum > 0; i++) {
        uint32_t due = (uint32_t)(sums[i] / sum * FACE_CUTS + 0.5);

        if (due > picked)
            TRY(try_cut(search, planes[i].normal, planes[i].offset));

        picked = due;
    }

    return SCREE_OK;
}

/* Turns the plane about the middle of the lump, or shifts it. */
static scree_status try_nudges(cut_search *search)
{
    vec3 middle = box_center(bounds_of_points(search->hull->points, search->hull->point_count));
    double size = FIRST_NUDGE;

    for (int i = 0; i < NUDGES; i++) {
        scree_plane plane = search->best.plane;
        vec3 pivot = minus(middle, scaled(plane.normal, height_over(plane, middle))), normal = plane.normal;
        double width = reach_along(search->hull, normal) + reach_along(search->hull, scaled(normal, -1));

        if (i % 2 == 0) {
            pivot = plus(pivot, scaled(normal, random_between(&search->random, -size, size) * width / 2));
        } else {
            normal.x += random_between(&search->random, -size, size);
            normal.y += random_between(&search->random, -size, size);
            normal.z += random_between(&search->random, -size, size);
            normal = unit(normal);
        }

        TRY(try_cut(search, normal, dot(normal, pivot)));
        size *= NUDGE_DECAY;
    }

    return SCREE_OK;
}

scree_status find_best_cut(const lump *whole, const convex_hull *hull, arena *scratch, lump_cut *cut)
{
    arena_mark mark = arena_save(scratch);
    cut_search search = {*whole, hull, scratch, .best = *cut, .best_cost = INFINITY};
    vec3 length = longest_chord(hull, (vec3){0});
    double high = reach_along(hull, length), low = -reach_along(hull, scaled(length, -1));

    /* In units of the hull's mean section across its length. */
    search.area_cost =
        AREA_WEIGHT * (hull_full_volume(hull) - lump_volume(whole)) * (high - low) / hull->volume;
    search.best.plane = (scree_plane){length, (low + high) / 2};

    if (whole->triangle_count > MOST_FINE_TRIANGLES)
        TRY(lump_coarsen(whole, LIKENESS_CELLS, scratch, &search.likeness));

    uint64_t point_count = search.likeness.point_count;

    TRY_MEMORY(search.heights = ARENA_ARRAY(scratch, double, point_count));
    TRY_MEMORY(search.side_points =
                   ARENA_ARRAY(scratch, vec3f, point_count + search.likeness.triangle_count));
    TRY(try_deep_faces(&search, whole));
    search.best_cost *= FACE_PREFERENCE;
    TRY(try_axes(&search));
    TRY(try_nudges(&search));

    *cut = search.best;
    arena_rewind(scratch, mark);
    return SCREE_OK;
}
