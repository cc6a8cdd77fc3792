/* The manifold of two convex shapes. Its normal is that of their nearest features, whatever those are. Its
   points are the corners of where their two faces overlap as seen along it, so each is a true pair of surface
   points, and the patch changes smoothly as a contact goes from an edge to a face. */

#include "physics/convex/convex.h"

#include "physics/convex/patch.h"

/* An overlap counts as resting up to this depth in metres, and up to a share of the thinner shape's radius.
 */
#define MOST_RESTING_DEPTH 0.01F
#define RESTING_SHARE 0.1F

/* A face with a smaller cosine to the normal is seen too nearly edge on to clip by. */
#define LEAST_FACING_COSINE 0.2

/* Two capsules touch at an end of their common stretch if the way between them there has this cosine to the
   normal. Otherwise they cross. */
#define LEAST_LYING_COSINE 0.999

/* In metres. A patch whose deepest point is less deep than the nearest features by this has missed them. */
#define MISSED_DEPTH 1e-4

enum {
    MOST_PREFETCHED_FACES = 48
};

typedef struct contact_points {
    vec3 normal;
    double radius_a, radius_b, margin;
    double deepest;
    uint32_t count;
    manifold_point points[MOST_PATCH_POINTS];
} contact_points;

/* `on_a` is on A's core, and B's is `apart` from there along the normal. */
static inline void add_contact(contact_points *found, vec3 on_a, double apart)
{
    double gap = apart - found->radius_a - found->radius_b;
    vec3 halfway = plus(on_a, scaled(found->normal, found->radius_a + gap / 2));

    found->points[found->count] = (manifold_point){narrow(halfway), (float)gap};
    found->count += gap <= found->margin;
    found->deepest = lesser(gap, found->deepest);
}

static void add_face_contacts(contact_points *found, const face_outline *of_a, const face_outline *of_b)
{
    double facing_a = dot(of_a->normal, found->normal), facing_b = -dot(of_b->normal, found->normal);
    bool clips_by_a = facing_a >= facing_b;
    double facing = greater(facing_a, facing_b);

    if (facing < LEAST_FACING_COSINE)
        return;

    const face_outline *reference = clips_by_a ? of_a : of_b, *incident = clips_by_a ? of_b : of_a;
    vec3 clipped[MOST_PATCH_POINTS], rise = scaled(reference->normal, 1 / facing);
    uint32_t count = clip_outline(incident, reference, scaled(found->normal, clips_by_a ? 1 : -1), clipped);

    for (uint32_t i = 0; i < count; i++) {
        double apart = dot(minus(clipped[i], reference->corners[0]), rise);
        add_contact(found, minus(clipped[i], scaled(found->normal, clips_by_a ? apart : 0)), apart);
    }
}

/* A's axis is Y. The ends of the stretch along which B runs beside it may touch. */
static void add_capsule_contacts(contact_points *found, const face_outline *of_a, const face_outline *of_b)
{
    vec3 from = of_b->corners[0], to = of_b->corners[1];
    double ends[] = {greater(lesser(from.y, to.y), of_a->corners[0].y),
                     lesser(greater(from.y, to.y), of_a->corners[1].y)};

    for (int i = 0; i < 2 && ends[0] < ends[1]; i++) {
        vec3 on_a = {0, ends[i], 0};
        vec3 between = minus(mix(from, to, (ends[i] - from.y) / (to.y - from.y)), on_a);
        double apart = length_of(between);

        if (dot(between, found->normal) >= LEAST_LYING_COSINE * apart)
            add_contact(found, on_a, apart);
    }
}

static void add_outline_contacts(contact_points *found, const shape *a, const shape *b,
                                 const wide_pose *b_in_a, const separation *nearest)
{
    face_outline of_a, of_b;

    outline_toward(a, NULL, nearest->on_a, nearest->normal, &of_a);
    outline_toward(b, b_in_a, nearest->on_b, scaled(nearest->normal, -1), &of_b);

    if (a->kind == SHAPE_CAPSULE && b->kind == SHAPE_CAPSULE)
        add_capsule_contacts(found, &of_a, &of_b);
    else
        add_face_contacts(found, &of_a, &of_b);
}

/* How far floats may misjudge which point of a shape lies farthest. */
static float rounding_of(const shape *convex)
{
    vec3f center = convex->outer.center;
    return 0x1p-21F * (fabsf(center.x) + fabsf(center.y) + fabsf(center.z) + convex->outer.radius);
}

/* A hull is seldom in the processor's cache. Its faces can arrive while its points are searched. */
static ALWAYS_INLINE void prefetch_hull(const shape *convex, bool with_faces)
{
    if (convex->kind != SHAPE_HULL || as_hull(convex)->face_count > MOST_PREFETCHED_FACES)
        return;

    const hull_shape *hull = as_hull(convex);
    const uint8_t *end = with_faces ? hull->corners : (const uint8_t *)hull->plane_blocks;

    for (const uint8_t *line = (const uint8_t *)hull->points; end - line > CACHE_LINE_SIZE;
         line += CACHE_LINE_SIZE)
        PREFETCH(line);

    PREFETCH(end);
}

bool collide_convex(const shape *a, const shape *b, const pose *b_in_a, float margin, separation_cache *cache,
                    manifold *patch)
{
    prefetch_hull(a, cache->gap <= margin);
    prefetch_hull(b, cache->gap <= margin);

    core_pair pair = pair_of_cores(core_of_shape(a), core_of_shape(b), b_in_a);
    separation nearest;

    pair.resting_depth =
        lesserf(RESTING_SHARE * lesserf(a->inner.radius, b->inner.radius), MOST_RESTING_DEPTH);
    bool is_near = find_separation(&pair, margin, cache, &nearest);

    cache->gap = greaterf(cache->gap - (rounding_of(a) + rounding_of(b)), 0);
    patch->count = 0;

    if (!is_near)
        return false;

    contact_points found;
    found.normal = nearest.normal;
    found.radius_a = pair.a.radius;
    found.radius_b = pair.b.radius;
    found.margin = margin;
    found.deepest = INFINITY;
    found.count = 0;

    if (a->kind != SHAPE_SPHERE && b->kind != SHAPE_SPHERE)
        add_outline_contacts(&found, a, b, &pair.b_in_a, &nearest);

    if (found.count == 0 || found.deepest > nearest.distance + MISSED_DEPTH)
        add_contact(&found, nearest.on_a, nearest.distance + found.radius_a + found.radius_b);

    patch->normal = narrow(nearest.normal);
    keep_best_points(found.points, found.count, patch);
    return patch->count > 0;
}
