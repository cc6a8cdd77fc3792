/* Seeded convex cases. The brute force shares no search with the engine. */

#include "convex_cases.h"

enum {
    ROCK_POINTS = 14,
    PRISM_SIDES = 12,
};

scree_context *case_context;

int open_case_context(void **state)
{
    (void)state;
    case_context = scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);
    return case_context ? 0 : -1;
}

int close_case_context(void **state)
{
    (void)state;
    scree_context_destroy(case_context);
    return 0;
}

vec3f case_vector(random_stream *stream, double half_side)
{
    double x = random_between(stream, -half_side, half_side);
    double y = random_between(stream, -half_side, half_side);

    return narrow((vec3){x, y, random_between(stream, -half_side, half_side)});
}

quaternion case_rotation(random_stream *stream)
{
    return unit_rotation(rotation_about(case_vector(stream, 3)));
}

static shape *hull_of(const vec3f *points, uint32_t count)
{
    scree_error error = {0};
    shape *made = shape_create_hull(case_context, points, count, &error);

    assert_no_error(&error);
    return made;
}

static shape *case_hull(convex_form form, random_stream *stream)
{
    vec3f points[2 * PRISM_SIDES];
    pose slant = {.rotation = case_rotation(stream)};

    for (uint32_t i = 0; i < COUNT_OF(points); i++) {
        vec3f any = case_vector(stream, 0.5);
        scree_vec2 rim = unit_vector((double)(i % PRISM_SIDES) / PRISM_SIDES);

        if (form == FORM_ROCK)
            points[i] = any;
        else if (form == FORM_SLIVER)
            points[i] = posed(&slant, (vec3f){any.x, any.y / 1000, any.z});
        else
            points[i] = narrow((vec3){2 + rim.x / 2, i < PRISM_SIDES ? 1 : 1.5, rim.y / 2});
    }

    return hull_of(points, form == FORM_PRISM ? COUNT_OF(points) : ROCK_POINTS);
}

shape *case_shape(convex_form form, random_stream *stream)
{
    double sizes[3];

    for (int i = 0; i < 3; i++)
        sizes[i] = (1 + random_below(stream, 4)) / 8.0;

    switch (form) {
    case FORM_SPHERE:
        return shape_create_sphere(case_context, sizes[0], NULL);
    case FORM_CAPSULE:
        return shape_create_capsule(case_context, sizes[0], sizes[1] / 2, NULL);
    case FORM_BOX:
        return shape_create_box(case_context, (vec3){sizes[0], sizes[1], sizes[2]}, NULL);
    default:
        return case_hull(form, stream);
    }
}

shape *case_round_hull(uint32_t count, double radius, random_stream *stream)
{
    vec3f points[MOST_HULL_POINTS];

    for (uint32_t i = 0; i < count; i++)
        points[i] = scaledf(unitf(case_vector(stream, 1)), (float)radius);

    return hull_of(points, count);
}

pose case_pose(const shape *a, const shape *b, double spread, random_stream *stream)
{
    static const quaternion square[] = {{0, 0, 0, 1}, {1, 0, 0, 0}, {0.5F, 0.5F, 0.5F, 0.5F}};
    uint32_t style = random_below(stream, 3);
    vec3f apart = case_vector(stream, spread);
    quaternion rotation = case_rotation(stream);

    if (style > 0) {
        apart = (vec3f){floorf(8 * apart.x + 0.5F) / 8, floorf(8 * apart.y + 0.5F) / 8,
                        floorf(8 * apart.z + 0.5F) / 8};
        rotation = square[random_below(stream, COUNT_OF(square))];
    }

    if (style > 1) {
        double nudge = 1.0 / (double)(1U << (7 + random_below(stream, 22)));

        apart = plusf(apart, case_vector(stream, nudge));
        rotation = unit_rotation(joined_rotations(rotation_about(case_vector(stream, nudge)), rotation));
    }

    return (pose){minusf(plusf(a->center, apart), rotatedf(rotation, b->center)), rotation};
}

/* A shape's features, in A's space. */
typedef struct brute_shape {
    uint32_t point_count, edge_count, face_count;
    double radius;
    vec3 points[MOST_HULL_POINTS], normals[MOST_HULL_TRIANGLES];
    vec3 starts[3 * MOST_HULL_TRIANGLES], edges[3 * MOST_HULL_TRIANGLES];
} brute_shape;

static void add_edge(brute_shape *all, uint32_t from, uint32_t to)
{
    all->starts[all->edge_count] = all->points[from];
    all->edges[all->edge_count++] = minus(all->points[to], all->points[from]);
}

static void list_features(const shape *convex, const pose *at, brute_shape *all)
{
    convex_core core = core_of_shape(convex);
    wide_pose frame = widen_pose(at);

    all->point_count = core.count;
    all->radius = core.radius;
    all->edge_count = 0;
    all->face_count = convex->kind == SHAPE_HULL ? as_hull(convex)->face_count : 0;

    for (uint32_t i = 0; i < core.count; i++)
        all->points[i] = wide_posed(&frame, core.points[i]);

    if (core.count == 2)
        add_edge(all, 0, 1);

    for (uint32_t f = 0; f < all->face_count; f++) {
        const hull_face *face = &as_hull(convex)->faces[f];
        const uint8_t *corners = as_hull(convex)->corners + face->first;

        all->normals[f] = wide_rotated(&frame, widen(face->normal));

        for (uint32_t i = face->count - 1, j = 0; j < face->count; i = j++)
            if (corners[i] < corners[j])
                add_edge(all, corners[i], corners[j]);
    }
}

typedef struct brute_pair {
    brute_shape a, b;
    double best;
} brute_pair;

static void heights_along(const brute_shape *all, vec3 direction, double *low, double *high)
{
    *low = INFINITY;
    *high = -INFINITY;

    for (uint32_t i = 0; i < all->point_count; i++) {
        *low = lesser(dot(all->points[i], direction) - all->radius, *low);
        *high = greater(dot(all->points[i], direction) + all->radius, *high);
    }
}

static void try_axis(brute_pair *pair, vec3 axis)
{
    double low_a, high_a, low_b, high_b;

    if (largest_magnitude(axis) < 1e-100)
        return;

    heights_along(&pair->a, unit(axis), &low_a, &high_a);
    heights_along(&pair->b, unit(axis), &low_b, &high_b);
    pair->best = greater(greater(low_b - high_a, low_a - high_b), pair->best);
}

/* The axes that one shape gives by itself, and with the other's points. */
static void try_axes_of(brute_pair *pair, const brute_shape *own, const brute_shape *other)
{
    for (uint32_t f = 0; f < own->face_count; f++)
        try_axis(pair, own->normals[f]);

    for (uint32_t e = 0; e < own->edge_count; e++) {
        try_axis(pair, cross(own->edges[e], (vec3){1, 2, 3}));

        for (uint32_t i = 0; i < other->point_count; i++)
            try_axis(pair,
                     cross(cross(own->edges[e], minus(other->points[i], own->starts[e])), own->edges[e]));
    }
}

static brute_pair *list_pair(const shape *a, const shape *b, const pose *b_in_a)
{
    static brute_pair pair;

    list_features(a, &IDENTITY_POSE, &pair.a);
    list_features(b, b_in_a, &pair.b);
    pair.best = -INFINITY;
    return &pair;
}

double brute_gap_along(const shape *a, const shape *b, const pose *b_in_a, vec3 direction)
{
    brute_pair *pair = list_pair(a, b, b_in_a);
    double low_a, high_a, low_b, high_b;

    heights_along(&pair->a, direction, &low_a, &high_a);
    heights_along(&pair->b, direction, &low_b, &high_b);
    return low_b - high_a;
}

double brute_distance(const shape *a, const shape *b, const pose *b_in_a)
{
    brute_pair *pair = list_pair(a, b, b_in_a);

    try_axis(pair, (vec3){0, 1, 0});
    try_axes_of(pair, &pair->a, &pair->b);
    try_axes_of(pair, &pair->b, &pair->a);

    for (uint32_t i = 0; i < pair->a.point_count; i++)
        for (uint32_t j = 0; j < pair->b.point_count; j++)
            try_axis(pair, minus(pair->b.points[j], pair->a.points[i]));

    for (uint32_t i = 0; i < pair->a.edge_count; i++)
        for (uint32_t j = 0; j < pair->b.edge_count; j++)
            try_axis(pair, cross(pair->a.edges[i], pair->b.edges[j]));

    return pair->best;
}

double brute_distance_to_point(const shape *a, vec3f point)
{
    static const round_shape speck = {.base.kind = SHAPE_SPHERE};
    return brute_distance(a, &speck.base, &(pose){point, NO_ROTATION});
}
