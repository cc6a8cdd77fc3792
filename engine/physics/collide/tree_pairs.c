/* Each tree's boxes are square to its own axes, so every pair of boxes has the same fifteen axes that could
   separate them (Gottschalk, Lin and Manocha 1996). They are worked out once, and a test is then one loop
   that compilers vectorise. Of two nodes that are near, the larger is opened. */

#include "physics/collide/tree_pairs.h"

#include <float.h>

enum {
    AXIS_SLOTS = 16 /* the last is a repeat */
};

typedef struct axis_table {
    float in_a[3][AXIS_SLOTS], in_b[3][AXIS_SLOTS]; /* the same directions in each space */
    float offset[AXIS_SLOTS];                       /* of B's origin */
    float slowness[AXIS_SLOTS];                     /* the share of the path for each metre */
} axis_table;

/* A node, or one place of a leaf. */
typedef struct branch {
    vec3f middle, half_size;
    uint32_t first, count; /* as in a node */
} branch;

typedef struct pair_search {
    axis_table axes;
    const shape_tree *a, *b;
    bool moves;
    float reach; /* the margin, and room for rounding */
    float limit, gap;
    place_pair_visitor *visit;
    void *user;
} pair_search;

typedef struct pair_lister {
    place_pair_list *list;
    arena *scratch;
    uint32_t most;
    scree_status status;
} pair_lister;

static void set_axis(axis_table *axes, int slot, vec3 axis, const wide_pose *frame, vec3f path)
{
    vec3 in_b = wide_unrotated(frame, axis);
    double speed = dot(axis, widen(path));

    for (int i = 0; i < 3; i++) {
        axes->in_a[i][slot] = (float)component(axis, i);
        axes->in_b[i][slot] = (float)component(in_b, i);
    }

    axes->offset[slot] = (float)dot(axis, frame->position);
    axes->slowness[slot] = fabs(speed) > 1e-20 ? (float)(1 / speed) : 1e20F;
}

static void set_axes(axis_table *axes, const pose *b_in_a, vec3f path)
{
    static const vec3 of_a[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    wide_pose frame = widen_pose(b_in_a);
    vec3 of_b[3] = {frame.x, frame.y, frame.z};

    for (int i = 0; i < 3; i++) {
        set_axis(axes, i, of_a[i], &frame, path);
        set_axis(axes, 3 + i, of_b[i], &frame, path);

        for (int j = 0; j < 3; j++) {
            vec3 across = cross(of_a[i], of_b[j]);
            set_axis(axes, 6 + 3 * i + j, dot(across, across) > 1e-12 ? unit(across) : of_a[i], &frame, path);
        }
    }

    set_axis(axes, AXIS_SLOTS - 1, of_a[0], &frame, path);
}

static inline float offset_along(const axis_table *axes, int k, vec3f a, vec3f b)
{
    return axes->offset[k] + (axes->in_b[0][k] * b.x + axes->in_b[1][k] * b.y + axes->in_b[2][k] * b.z) -
           (axes->in_a[0][k] * a.x + axes->in_a[1][k] * a.y + axes->in_a[2][k] * a.z);
}

static inline float width_along(const axis_table *axes, int k, vec3f a, vec3f b)
{
    return fabsf(axes->in_a[0][k]) * a.x + fabsf(axes->in_a[1][k]) * a.y + fabsf(axes->in_a[2][k]) * a.z +
           fabsf(axes->in_b[0][k]) * b.x + fabsf(axes->in_b[1][k]) * b.y + fabsf(axes->in_b[2][k]) * b.z;
}

static inline float greatest_of_slots(const float values[AXIS_SLOTS])
{
    float most[4];

    KEEP_LOOP
    for (int k = 0; k < 4; k++)
        most[k] = greaterf(greaterf(values[k], values[k + 4]), greaterf(values[k + 8], values[k + 12]));

    return greaterf(greaterf(most[0], most[1]), greaterf(most[2], most[3]));
}

/* The share at which two boxes may come near; infinite if they do not. */
static float share_at_meeting(pair_search *search, const branch *a, const branch *b)
{
    const axis_table *axes = &search->axes;
    float gaps[AXIS_SLOTS], enters[AXIS_SLOTS], stays[AXIS_SLOTS];

    if (!search->moves) {
        KEEP_LOOP
        for (int k = 0; k < AXIS_SLOTS; k++)
            gaps[k] = fabsf(offset_along(axes, k, a->middle, b->middle)) -
                      width_along(axes, k, a->half_size, b->half_size);

        float gap = greatest_of_slots(gaps);

        if (gap <= search->reach)
            return 0;

        search->gap = lesserf(search->gap, gap);
        return INFINITY;
    }

    KEEP_LOOP
    for (int k = 0; k < AXIS_SLOTS; k++) {
        float middle = offset_along(axes, k, a->middle, b->middle) * axes->slowness[k];
        float half =
            (width_along(axes, k, a->half_size, b->half_size) + search->reach) * fabsf(axes->slowness[k]);

        enters[k] = -middle - half;
        stays[k] = middle - half; /* minus the share at which they part */
    }

    float share = greaterf(greatest_of_slots(enters), 0);
    return share <= -greatest_of_slots(stays) ? share : INFINITY;
}

static inline branch branch_of(const aabb *box, uint32_t first, uint32_t count)
{
    return (branch){aabb_middle(box), aabb_half_size(box), first, count};
}

static inline branch child_of(const shape_tree *tree, const branch *parent, uint32_t index)
{
    uint32_t at = parent->first + index;

    if (parent->count > 0)
        return branch_of(&tree->boxes[at], at, 1);

    return branch_of(&tree->nodes[at].box, tree->nodes[at].first, tree->nodes[at].count);
}

/* Volume would not do: that of a flat piece of ground is zero. */
static inline float size_of_branch(const branch *box)
{
    return box->half_size.x + box->half_size.y + box->half_size.z;
}

static void descend(pair_search *search, const branch *a, const branch *b)
{
    if (a->count == 1 && b->count == 1) {
        search->limit = search->visit(search->user, (aabb_pair){a->first, b->first}, search->limit);
        return;
    }

    bool opens_a = b->count == 1 || (a->count != 1 && size_of_branch(a) > size_of_branch(b));
    const branch *parent = opens_a ? a : b;
    uint32_t count = parent->count > 0 ? parent->count : 2;
    branch children[AABB_LEAF_SIZE];
    float shares[AABB_LEAF_SIZE];

    for (uint32_t i = 0; i < count; i++) {
        children[i] = child_of(opens_a ? search->a : search->b, parent, i);
        shares[i] = share_at_meeting(search, opens_a ? &children[i] : a, opens_a ? b : &children[i]);
    }

    uint32_t nearer = count == 2 && shares[1] < shares[0];

    for (uint32_t turn = 0; turn < count; turn++) {
        uint32_t i = turn ^ nearer;

        if (shares[i] <= search->limit)
            descend(search, opens_a ? &children[i] : a, opens_a ? b : &children[i]);
    }
}

static branch root_of(const shape *whole, const shape_tree *tree)
{
    return tree ? branch_of(&whole->bounds, tree->nodes->first, tree->nodes->count)
                : branch_of(&whole->bounds, 0, 1);
}

float visit_near_places(const tree_query *query, place_pair_visitor *visit, void *user)
{
    pair_search search = {.a = tree_of_shape(query->a),
                          .b = tree_of_shape(query->b),
                          .limit = 1,
                          .gap = INFINITY,
                          .visit = visit,
                          .user = user};

    if ((search.a && search.a->count == 0) || (search.b && search.b->count == 0))
        return INFINITY;

    branch a = root_of(query->a, search.a), b = root_of(query->b, search.b);
    float rounding = 8 * FLT_EPSILON *
                     (lengthf(a.middle) + lengthf(b.middle) + size_of_branch(&a) + size_of_branch(&b) +
                      lengthf(query->b_in_a->position));

    search.moves = squared_lengthf(query->path) > 0;
    search.reach = query->margin + rounding;
    set_axes(&search.axes, query->b_in_a, query->path);

    if (share_at_meeting(&search, &a, &b) <= 1)
        descend(&search, &a, &b);

    return search.gap - rounding;
}

static float list_pair(void *user, aabb_pair places, float limit)
{
    pair_lister *lister = user;

    lister->status = LIST_PUSH(lister->scratch, lister->list, places);
    return lister->status == SCREE_OK && lister->list->count < lister->most ? limit : -1;
}

scree_status list_places_with(place_pair_search *search, const tree_query *query, uint32_t most,
                              arena *scratch, place_pair_list *list, float *gap)
{
    pair_lister lister = {list, scratch, most, SCREE_OK};

    list->count = 0;
    *gap = search(query, list_pair, &lister);
    return lister.status;
}

scree_status list_near_places(const tree_query *query, uint32_t most, arena *scratch, place_pair_list *list,
                              float *gap)
{
    return list_places_with(visit_near_places, query, most, scratch, list, gap);
}

static float note_pair(void *user, aabb_pair places, float limit)
{
    (void)places;
    (void)limit;
    *(bool *)user = true;
    return -1;
}

float gap_beyond_margin(const tree_query *query)
{
    bool has_pair = false;
    float gap = visit_near_places(query, note_pair, &has_pair);

    return has_pair ? 0 : gap;
}
