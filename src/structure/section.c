/* A section is the overlap of two parts' cut faces. It is found from their triangles alone, so it is right
   whichever cuts made them: triangles that face each other in one plane are clipped, one by the other. */

#include "structure/section.h"

#include "core/sort.h"
#include "core/space.h"
#include "mesh/mesh.h"

enum {
    MOST_CORNERS = 24,  /* of a clipped triangle: 6 if all is exact, and a clip can at most double them */
    HAIRLINE_WIDTH = 4, /* in tolerances */
};

/* Below this product of their normals, two triangles may face each other. */
static const double facing = -0.9;

/* Positions are from the origin that the parts share. */
typedef struct face {
    vec3 corners[3];
    vec3 normal;
    double area;
    scree_box bounds;
} face;

/* A face's extent along the axis of the sweep. */
typedef struct face_span {
    double start, end;
    uint32_t face;
} face_span;

typedef struct face_set {
    LIST_OF(face) faces;
    face_span *spans; /* by their starts */
} face_set;

typedef struct outline {
    vec3 corners[MOST_CORNERS];
    uint32_t count;
} outline;

typedef struct overlap_sums {
    double tolerance;
    vec3 pivot; /* moments are about this point, which is near, so that they do not cancel */
    double area;
    vec3 area_vector, first, squares, products;
    LIST_OF(vec3) corners;
} overlap_sums;

static bool span_precedes(const face_span *a, const face_span *b)
{
    return a->start < b->start;
}

DEFINE_SORT(sort_spans, face_span, span_precedes)

static int longest_axis(vec3 size)
{
    if (size.x >= size.y && size.x >= size.z)
        return 0;

    return size.y >= size.z ? 1 : 2;
}

static scree_status gather_faces(const scree_mesh *mesh, const scree_box *region, touch_rule rule,
                                 arena *scratch, face_set *set)
{
    const vec3f *positions = (const vec3f *)mesh->positions;
    int axis = longest_axis(box_size(*region));

    for (size_t t = 0; t < mesh->triangle_count; t++) {
        if (mesh->materials[t] != rule.material)
            continue;

        const uint32_t *indices = mesh->indices + 3 * t;
        vec3 a = widen(positions[indices[0]]), b = widen(positions[indices[1]]);
        vec3 c = widen(positions[indices[2]]);
        scree_box bounds =
            box_widened(box_with_point(box_with_point((scree_box){a, a}, b), c), rule.tolerance);

        if (!boxes_touch(&bounds, region))
            continue;

        vec3 normal = area_vector(a, b, c);
        TRY(LIST_PUSH(scratch, &set->faces, (face){{a, b, c}, unit(normal), length_of(normal) / 2, bounds}));
    }

    TRY_MEMORY(set->spans = ARENA_ARRAY(scratch, face_span, set->faces.count));

    for (uint32_t i = 0; i < set->faces.count; i++) {
        const scree_box *bounds = &set->faces.items[i].bounds;
        set->spans[i] = (face_span){component(bounds->min, axis), component(bounds->max, axis), i};
    }

    return sort_spans(set->spans, set->faces.count, scratch);
}

/* Keeps what lies on the side of `point` that `inward` shows. */
static void clip_outline(const outline *whole, vec3 point, vec3 inward, outline *kept)
{
    kept->count = 0;

    for (uint32_t i = 0; i < whole->count; i++) {
        vec3 from = whole->corners[i], to = whole->corners[i + 1 < whole->count ? i + 1 : 0];
        double from_depth = dot(minus(from, point), inward), to_depth = dot(minus(to, point), inward);

        if (from_depth > 0)
            kept->corners[kept->count++] = from;

        if ((from_depth > 0) != (to_depth > 0))
            kept->corners[kept->count++] = mix(from, to, from_depth / (from_depth - to_depth));
    }
}

/* The larger face has the truer plane. Only what lies over it is held against that plane. */
static bool find_overlap(const face *large, const face *small, double tolerance, outline *overlap)
{
    outline other;
    outline *whole = &other, *kept = overlap;

    memcpy(whole->corners, small->corners, sizeof small->corners);
    whole->count = 3;

    for (int i = 0; i < 3; i++) {
        vec3 side = minus(large->corners[(i + 1) % 3], large->corners[i]);
        outline *spare = whole;

        clip_outline(whole, large->corners[i], cross(large->normal, side), kept);
        whole = kept;
        kept = spare;
    }

    for (uint32_t i = 0; i < overlap->count; i++)
        if (fabs(dot(minus(overlap->corners[i], large->corners[0]), large->normal)) > tolerance)
            return false;

    return overlap->count >= 3;
}

static void add_second_moments(vec3 *squares, vec3 *products, vec3 p, double weight)
{
    *squares = plus(*squares, scaled((vec3){p.x * p.x, p.y * p.y, p.z * p.z}, weight));
    *products = plus(*products, scaled((vec3){p.y * p.z, p.z * p.x, p.x * p.y}, weight));
}

/* The midpoints of a triangle's sides integrate any quadratic exactly. */
static void add_triangle(overlap_sums *sums, const vec3 corners[3], vec3 normal)
{
    double area = length_of(area_vector(corners[0], corners[1], corners[2])) / 2;

    sums->area += area;
    sums->area_vector = plus(sums->area_vector, scaled(normal, area));

    for (int i = 0; i < 3; i++) {
        vec3 midpoint = minus(mix(corners[i], corners[(i + 1) % 3], 0.5), sums->pivot);

        sums->first = plus(sums->first, scaled(midpoint, area / 3));
        add_second_moments(&sums->squares, &sums->products, midpoint, area / 3);
    }
}

static scree_status add_pair(overlap_sums *sums, const face *first, const face *second, arena *scratch)
{
    bool first_is_larger = first->area >= second->area;
    outline overlap;

    if (dot(first->normal, second->normal) > facing || !boxes_touch(&first->bounds, &second->bounds) ||
        !find_overlap(first_is_larger ? first : second, first_is_larger ? second : first, sums->tolerance,
                      &overlap))
        return SCREE_OK;

    vec3 normal = first_is_larger ? first->normal : scaled(second->normal, -1);

    for (uint32_t i = 2; i < overlap.count; i++)
        add_triangle(sums, (vec3[]){overlap.corners[0], overlap.corners[i - 1], overlap.corners[i]}, normal);

    for (uint32_t i = 0; i < overlap.count; i++)
        TRY(LIST_PUSH(scratch, &sums->corners, overlap.corners[i]));

    return SCREE_OK;
}

/* The span that starts next meets those of the other set that start before it ends. */
static scree_status sweep_pairs(const face_set sets[2], overlap_sums *sums, arena *scratch)
{
    uint32_t next[2] = {0, 0};

    while (next[0] < sets[0].faces.count && next[1] < sets[1].faces.count) {
        int side = sets[1].spans[next[1]].start < sets[0].spans[next[0]].start;
        const face_set *others = &sets[!side];
        face_span span = sets[side].spans[next[side]++];
        const face *pair[2];

        pair[side] = &sets[side].faces.items[span.face];

        for (uint32_t i = next[!side]; i < others->faces.count && others->spans[i].start <= span.end; i++) {
            pair[!side] = &others->faces.items[others->spans[i].face];
            TRY(add_pair(sums, pair[0], pair[1], scratch));
        }
    }

    return SCREE_OK;
}

/* The outermost corner in each of eight directions. Returns the greatest distance to any. */
static double find_rim(const overlap_sums *sums, vec3 center, bond_section *section)
{
    static const double steps[RIM_POINTS][2] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                                {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    double reach = 0;
    vec3 across, up;

    plane_frame(dot(section->normal, section->normal) > 0 ? section->normal : (vec3){0, 0, 1}, &across, &up);

    for (int i = 0; i < RIM_POINTS; i++) {
        vec3 direction = plus(scaled(across, steps[i][0]), scaled(up, steps[i][1]));
        vec3 outermost = center;

        for (uint32_t j = 0; j < sums->corners.count; j++)
            if (dot(minus(sums->corners.items[j], outermost), direction) > 0)
                outermost = sums->corners.items[j];

        section->rim[i] = narrow(minus(outermost, center));
        reach = greater(reach, length_of(minus(outermost, center)));
    }

    return reach;
}

static bond_section section_of_sums(const overlap_sums *sums, vec3 origin)
{
    /* Normals that cancel to this share of the area leave only rounding. */
    const double cancelled = 1e-6;

    vec3 offset = scaled(sums->first, 1 / sums->area), center = plus(sums->pivot, offset);
    bond_section section = {.area = sums->area,
                            .center = plus(origin, center),
                            .squares = sums->squares,
                            .products = sums->products};

    if (length_of(sums->area_vector) > cancelled * sums->area)
        section.normal = unit(sums->area_vector);

    add_second_moments(&section.squares, &section.products, offset, -sums->area);

    double length = 2 * find_rim(sums, center, &section);
    return sums->area > HAIRLINE_WIDTH * sums->tolerance * length ? section : (bond_section){0};
}

scree_status section_between(const graph_part *first, const graph_part *second, touch_rule rule,
                             arena *scratch, bond_section *section)
{
    scree_box reach = box_widened(first->bounds, rule.tolerance);

    *section = (bond_section){0};

    if (!boxes_touch(&reach, &second->bounds))
        return SCREE_OK;

    vec3 origin = first->mesh->origin;
    scree_box shared = boxes_shared(&reach, &second->bounds);
    scree_box region = {minus(shared.min, origin), minus(shared.max, origin)};
    overlap_sums sums = {.tolerance = rule.tolerance, .pivot = box_center(region)};
    face_set sets[2] = {0};
    arena_mark mark = arena_save(scratch);

    TRY(gather_faces(first->mesh, &region, rule, scratch, &sets[0]));
    TRY(gather_faces(second->mesh, &region, rule, scratch, &sets[1]));
    TRY(sweep_pairs(sets, &sums, scratch));

    if (sums.area > 0)
        *section = section_of_sums(&sums, origin);

    arena_rewind(scratch, mark);
    return SCREE_OK;
}
