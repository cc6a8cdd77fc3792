/* Gift wrapping (Chand and Kapur 1970): a plane turns about an edge of the hull until it rests on the points.
   That finds each face whole, in one pass over the points, so it can stop at the limit on faces.
   A face's edges come from a monotone chain (Andrew 1979). */

#include "brush/shape/hull.h"

#include "core/index_table.h"
#include "core/random.h"
#include "core/sort.h"
#include "core/wide.h"

enum {
    /* By Euler's formula, with each edge once in each direction. */
    MOST_EDGES = 6 * SCREE_MAX_BRUSH_FACES
};

/* A height in doubles has under 10 roundings of 2^-53 in each term, those of its inputs included. */
#define HEIGHT_ERROR 0x1p-49

typedef struct site {
    fine_point at;
    vec3 offset; /* from the first of the points */
    uint64_t shuffle_key;
    bool is_spent; /* it lies on a face that has been found, and is no corner */
} site;

typedef struct hull_edge {
    fine_point from, to;
} hull_edge;

typedef struct turning_plane {
    fine_point pivot;
    big3 normal;
    vec3 rounded_normal;
    double rounded_offset, error;
} turning_plane;

typedef struct wrapping {
    arena *scratch;
    fine_point origin;
    vec3 reach; /* of the offsets */
    site *sites;
    uint32_t site_count;

    /* Of the latest face: the sites in its plane, and its corners, counter-clockwise from outside. */
    site **contacts, **corners;
    uint32_t contact_count, corner_count;

    LIST_OF(hull_edge) edges;
    index_table edge_table;
} wrapping;

static fine_point difference(fine_point a, fine_point b)
{
    return (fine_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static bool is_same_point(fine_point a, fine_point b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool comes_before(fine_point a, fine_point b)
{
    if (a.x != b.x)
        return a.x < b.x;

    return a.y != b.y ? a.y < b.y : a.z < b.z;
}

static uint64_t hash_point(uint64_t hash, fine_point p)
{
    return scramble(scramble(scramble(hash + (uint64_t)p.x) + (uint64_t)p.y) + (uint64_t)p.z);
}

static big3 exact_vector(fine_point v)
{
    return (big3){big_from_word(v.x), big_from_word(v.y), big_from_word(v.z)};
}

static vec3 rounded_vector(fine_point v)
{
    return (vec3){(double)v.x, (double)v.y, (double)v.z};
}

static vec3 magnitudes(vec3 v)
{
    return (vec3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static bool is_shuffled_before(const site *a, const site *b)
{
    return a->shuffle_key != b->shuffle_key ? a->shuffle_key < b->shuffle_key : comes_before(a->at, b->at);
}

typedef site *site_pointer;

static bool is_swept_before(const site_pointer *a, const site_pointer *b)
{
    return comes_before((*a)->at, (*b)->at);
}

DEFINE_SORT(shuffle_sites, site, is_shuffled_before)
DEFINE_SORT(sort_for_sweep, site_pointer, is_swept_before)

/* Without repeats, and shuffled, so that a plane seldom has to turn. */
static scree_status gather_sites(wrapping *hull, const fine_point *points, uint32_t count)
{
    TRY_MEMORY(hull->sites = ARENA_ARRAY(hull->scratch, site, count));
    hull->origin = points[0];

    for (uint32_t i = 0; i < count; i++)
        if (comes_before(points[i], hull->origin))
            hull->origin = points[i];

    for (uint32_t i = 0; i < count; i++) {
        vec3 offset = rounded_vector(difference(points[i], hull->origin));

        hull->sites[i] = (site){points[i], offset, hash_point(0, points[i]), false};
        hull->reach = box_with_point((scree_box){.max = hull->reach}, magnitudes(offset)).max;
    }

    TRY(shuffle_sites(hull->sites, count, hull->scratch));

    for (uint32_t i = 0; i < count; i++)
        if (i == 0 || !is_same_point(hull->sites[i].at, hull->sites[i - 1].at))
            hull->sites[hull->site_count++] = hull->sites[i];

    return SCREE_OK;
}

/* Returns false if the point lies on the edge's line. */
static bool lay_plane(const wrapping *hull, hull_edge hinge, fine_point point, turning_plane *plane)
{
    big3 along = exact_vector(difference(hinge.to, hinge.from));
    big3 across = exact_vector(difference(point, hinge.from));

    plane->pivot = hinge.from;
    plane->normal = big3_cross(&along, &across);

    vec3 normal = {big_to_double(&plane->normal.x), big_to_double(&plane->normal.y),
                   big_to_double(&plane->normal.z)};

    plane->rounded_normal = normal;
    plane->rounded_offset = dot(normal, rounded_vector(difference(hinge.from, hull->origin)));
    plane->error = 2 * HEIGHT_ERROR * dot(magnitudes(normal), hull->reach);
    return taxicab_norm(normal) > 0;
}

static int exact_side(const turning_plane *plane, fine_point point)
{
    big3 offset = exact_vector(difference(point, plane->pivot));
    return big3_dot(&plane->normal, &offset).sign;
}

static inline int side_of(const turning_plane *plane, const site *point)
{
    double height = dot(plane->rounded_normal, point->offset) - plane->rounded_offset;

    if (height < -plane->error)
        return -1;

    return height > plane->error ? 1 : exact_side(plane, point->at);
}

static void drop_lost_contacts(wrapping *hull, const turning_plane *plane)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < hull->contact_count; i++)
        if (side_of(plane, hull->contacts[i]) == 0)
            hull->contacts[kept++] = hull->contacts[i];

    hull->contact_count = kept;
}

/* Turns a plane about a line, around which the sites span less than half a turn, until none is above it.
   Returns false if all of them are in it. */
static bool turn_plane(wrapping *hull, hull_edge hinge, turning_plane *plane)
{
    site *end = hull->sites + hull->site_count, *start = hull->sites;

    while (start < end && !lay_plane(hull, hinge, start->at, plane))
        start++;

    if (start == end)
        return false;

    hull->contact_count = 0;

    for (site *next = hull->sites; next < end; next++) {
        int side = side_of(plane, next);

        if (side < 0)
            continue;

        if (side > 0) {
            lay_plane(hull, hinge, next->at, plane);
            drop_lost_contacts(hull, plane);
        }

        hull->contacts[hull->contact_count++] = next;
    }

    return hull->contact_count < hull->site_count;
}

/* Of three points in a plane, seen from above it. */
static bool turns_left(const big3 *normal, fine_point a, fine_point b, fine_point c)
{
    fine_point u = difference(b, a), v = difference(c, a);

    if (normal->x.sign != 0)
        return wide_compare_products(u.y, v.z, u.z, v.y) == normal->x.sign;

    if (normal->y.sign != 0)
        return wide_compare_products(u.z, v.x, u.x, v.z) == normal->y.sign;

    return wide_compare_products(u.x, v.y, u.y, v.x) == normal->z.sign;
}

/* Pushes a corner, after those beyond the first `fixed` that it makes hollow or straight have gone. */
static void extend_chain(wrapping *hull, const big3 *normal, uint32_t fixed, site *corner)
{
    site **corners = hull->corners;
    uint32_t count = hull->corner_count;

    while (count > fixed && !turns_left(normal, corners[count - 2]->at, corners[count - 1]->at, corner->at))
        count--;

    corners[count] = corner;
    hull->corner_count = count + 1;
}

/* Contacts along one line give its two ends. */
static scree_status find_corners(wrapping *hull, const big3 *normal)
{
    TRY(sort_for_sweep(hull->contacts, hull->contact_count, hull->scratch));
    hull->corner_count = 0;

    for (uint32_t i = 0; i < hull->contact_count; i++)
        extend_chain(hull, normal, 1, hull->contacts[i]);

    uint32_t lower_count = hull->corner_count;

    for (uint32_t i = hull->contact_count - 1; i-- > 0;)
        extend_chain(hull, normal, lower_count, hull->contacts[i]);

    hull->corner_count--;
    return SCREE_OK;
}

/* They would cost an exact test at each of the face's edges. */
static void drop_spent_sites(wrapping *hull)
{
    uint32_t kept = 0;

    if (hull->contact_count == hull->corner_count)
        return;

    for (uint32_t i = 0; i < hull->contact_count; i++)
        hull->contacts[i]->is_spent = true;

    for (uint32_t i = 0; i < hull->corner_count; i++)
        hull->corners[i]->is_spent = false;

    for (uint32_t i = 0; i < hull->site_count; i++)
        if (!hull->sites[i].is_spent)
            hull->sites[kept++] = hull->sites[i];

    hull->site_count = kept;
}

/* Holds NO_INDEX if no face has the edge yet. */
static uint32_t *slot_of_edge(const wrapping *hull, hull_edge edge)
{
    uint32_t *slot = table_first(&hull->edge_table, hash_point(hash_point(0, edge.from), edge.to));

    while (*slot != NO_INDEX && !(is_same_point(hull->edges.items[*slot].from, edge.from) &&
                                  is_same_point(hull->edges.items[*slot].to, edge.to)))
        slot = table_next(&hull->edge_table, slot);

    return slot;
}

static scree_status refuse_flat(scree_error *error)
{
    return FAIL(error, SCREE_BAD_DATA, "the points lie in one plane, so their hull is flat");
}

/* Adds the face that runs along an edge. */
static scree_status add_face(wrapping *hull, hull_edge hinge, exact_plane_list *planes, scree_error *error)
{
    turning_plane resting;
    exact_plane plane;

    if (!turn_plane(hull, hinge, &resting))
        return refuse_flat(error);

    TRY(find_corners(hull, &resting.normal));

    if (planes->count == SCREE_MAX_BRUSH_FACES || hull->edges.count + hull->corner_count > MOST_EDGES)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the hull of the points has more than %d faces",
                    SCREE_MAX_BRUSH_FACES);

    site *const *corners = hull->corners;

    for (uint32_t i = 0; i < hull->corner_count; i++) {
        hull_edge edge = {corners[i]->at, corners[(i + 1) % hull->corner_count]->at};

        TRY(LIST_PUSH(hull->scratch, &hull->edges, edge));
        *slot_of_edge(hull, edge) = hull->edges.count - 1;
    }

    TRY(plane_through_points(corners[0]->at, corners[1]->at, corners[2]->at, hull->scratch, &plane));
    drop_spent_sites(hull);
    return LIST_PUSH(hull->scratch, planes, plane);
}

/* A plane that turns about a line along Z through the first point comes to rest on an edge, or on a face. */
static scree_status find_first_edge(wrapping *hull, hull_edge *edge, scree_error *error)
{
    fine_point first = hull->origin;
    turning_plane resting;

    if (!turn_plane(hull, (hull_edge){first, {first.x, first.y, first.z + 1}}, &resting))
        return refuse_flat(error);

    TRY(find_corners(hull, &resting.normal));
    *edge = (hull_edge){hull->corners[0]->at, hull->corners[1]->at};
    return SCREE_OK;
}

scree_status exact_exact_hull_planes(const fine_point *points, uint32_t count, arena *scratch,
                                     exact_plane_list *planes, scree_error *error)
{
    wrapping hull = {.scratch = scratch};
    uint64_t most_edges = 6 * (uint64_t)count < MOST_EDGES ? 6 * (uint64_t)count : MOST_EDGES;
    hull_edge first;

    TRY(gather_sites(&hull, points, count));
    TRY_MEMORY(hull.contacts = ARENA_ARRAY(scratch, site_pointer, count));
    TRY_MEMORY(hull.corners = ARENA_ARRAY(scratch, site_pointer, 2 * (uint64_t)count));
    TRY(table_create(&hull.edge_table, most_edges, scratch));

    TRY(find_first_edge(&hull, &first, error));
    TRY(add_face(&hull, first, planes, error));

    for (uint32_t i = 0; i < hull.edges.count; i++) {
        hull_edge reverse = {hull.edges.items[i].to, hull.edges.items[i].from};

        if (*slot_of_edge(&hull, reverse) == NO_INDEX)
            TRY(add_face(&hull, reverse, planes, error));
    }

    return SCREE_OK;
}
