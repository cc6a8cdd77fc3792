/* A body that slides up to the next piece of ground is nearest to that piece's edge, and a contact along the
   shortest line would stop it. The usual cure is to know each edge's other face, which a chunk's border and
   a T-junction do not have. So the body itself is the witness here: an edge can only be as sharp as the body
   reaches round it. Of all the directions that separate it from a triangle, the contact takes the one nearest
   to the triangle's normal. On flat or hollow ground that is the normal itself, and on a ridge or a peak it
   is the true direction, to within the graze depth. */

#include "physics/collide/seams.h"

#include "physics/collide/flakes.h"

enum {
    MOST_GRAZED_PLANES = 8,
    MOST_TILTS = 12,
};

/* A cosine. A normal that would lean farther is left to the shortest line. */
#define MOST_LEAN 0.1

/* How many times longer than the shortest way out the way through the front may be. */
#define MOST_DETOUR 3

typedef struct ground_search {
    const posed_convex *body;
    double margin, graze;
    uint32_t plane_count;
    vec3 grazed_planes[MOST_GRAZED_PLANES]; /* the normals of those that the body lies on */
    cluster_set *found;
} ground_search;

/* What holds a normal back: lines from the triangle to the body, with which it may make no obtuse angle. */
typedef struct tilt {
    vec3 normal;
    uint32_t count;
    vec3 lines[2];
} tilt;

static vec3 line_across(const face_outline *ground, const posed_convex *body, vec3 up)
{
    return minus(lowest_point(body, up), highest_corner(ground, up));
}

static double height_over(const face_outline *ground, const posed_convex *body, vec3 up)
{
    return dot(line_across(ground, body, up), up);
}

/* The direction nearest to `ideal` that is square to a new line, and that the old ones allow. */
static tilt tilt_further(const tilt *old, vec3 ideal, vec3 line)
{
    tilt tried[3] = {{unit(cross(line, cross(ideal, line))), 1, {line}}}, best = {0};

    for (uint32_t i = 0; i < old->count; i++) {
        vec3 square = unit(cross(line, old->lines[i]));
        tried[1 + i] = (tilt){scaled(square, dot(square, ideal) < 0 ? -1 : 1), 2, {line, old->lines[i]}};
    }

    for (uint32_t i = 0; i <= old->count; i++) {
        bool is_allowed = true;

        for (uint32_t k = 0; k < old->count; k++)
            is_allowed &= k + 1 == i || dot(tried[i].normal, old->lines[k]) >= -1e-9;

        if (is_allowed && dot(tried[i].normal, ideal) > dot(best.normal, ideal))
            best = tried[i];
    }

    return best;
}

/* Projects the triangle's normal onto the cone of directions that separate it from the raised body. */
static bool find_gentlest_normal(const ground_search *search, const face_outline *ground, vec3 *normal)
{
    vec3 raise = scaled(ground->normal, search->graze);
    tilt current = {.normal = ground->normal};

    for (int turn = 0; turn < MOST_TILTS && dot(current.normal, ground->normal) > MOST_LEAN; turn++) {
        vec3 line = plus(line_across(ground, search->body, current.normal), raise);

        if (dot(line, current.normal) >= -search->graze / 8) {
            *normal = current.normal;
            return true;
        }

        current = tilt_further(&current, ground->normal, line);
    }

    return false;
}

/* For a body that is deep in a triangle, or beside it. */
static void add_shortest_line(const ground_search *search, const flat_triangle *triangle,
                              const face_outline *ground)
{
    const posed_convex *body = search->body;
    core_pair pair = {.a = {triangle->corners, NULL, 3, 0}, .b = body->core, .b_in_a = body->frame};
    separation_cache cache = {0};
    separation line;

    if (!find_separation(&pair, search->margin, &cache, &line))
        return;

    double facing = dot(line.normal, ground->normal);
    bool is_deep = line.distance < -search->graze;

    if (dot(minus(body->center, ground->corners[0]), ground->normal) < 0 && facing < MOST_LEAN)
        return;

    /* The front is the way out, unless it is far longer: then this is the far side of the mesh. */
    if (facing < -EDGE_LEEWAY) {
        if (is_deep && height_over(ground, body, ground->normal) > MOST_DETOUR * line.distance)
            lift_convex(ground, body, ground->normal, search->margin, search->found);

        return;
    }

    manifold_point point = {narrow(plus(line.on_a, scaled(line.normal, line.distance / 2))),
                            (float)line.distance};

    if (!lift_convex(ground, body, line.normal, search->margin, search->found) && line.distance <= 0)
        clusters_add(search->found, narrow(line.normal), &point, 1);
}

/* For a body that reaches beneath the triangle's plane. */
static void add_edge_contact(const ground_search *search, const flat_triangle *triangle,
                             const face_outline *ground)
{
    const posed_convex *body = search->body;
    vec3 normal;

    /* The top of a kerb must not catch what slides along its side. */
    for (uint32_t i = 0; i < search->plane_count; i++) {
        normal = search->grazed_planes[i];

        if (height_over(ground, body, normal) >= -search->graze) {
            if (dot(normal, ground->normal) > MOST_LEAN)
                lift_convex(ground, body, normal, search->margin, search->found);

            return;
        }
    }

    if (!find_gentlest_normal(search, ground, &normal))
        add_shortest_line(search, triangle, ground);
    else if (height_over(ground, body, normal) <= search->margin)
        lift_convex(ground, body, normal, search->margin, search->found);
}

/* Whether the line from the body's centre to its lowest point goes in at the triangle's front. */
static bool is_sunk_in(const face_outline *ground, vec3 center, vec3 lowest)
{
    for (int i = 0; i < 3; i++)
        if (dot(area_vector(center, ground->corners[i], ground->corners[(i + 1) % 3]),
                minus(lowest, center)) > 0)
            return false;

    return dot(minus(center, ground->corners[0]), ground->normal) > 0;
}

static void note_grazed_plane(ground_search *search, vec3 normal)
{
    for (uint32_t i = 0; i < search->plane_count; i++)
        if (dot(search->grazed_planes[i], normal) > SAME_DIRECTION)
            return;

    if (search->plane_count < MOST_GRAZED_PLANES)
        search->grazed_planes[search->plane_count++] = normal;
}

/* Finds the planes that the body lies on. A smaller body that has sunk in is allowed to dip that much more.
 */
static void survey_ground(ground_search *search, const mesh_shape *mesh, const aabb_pair *places,
                          uint32_t count)
{
    const posed_convex *body = search->body;
    face_outline ground;
    double sunk = 0;

    for (uint32_t i = 0; i < count; i++) {
        outline_triangle(&mesh->triangles[places[i].a], &ground);

        vec3 lowest = lowest_point(body, ground.normal);
        double height = dot(minus(lowest, ground.corners[0]), ground.normal);

        if (fabs(height) <= search->graze)
            note_grazed_plane(search, ground.normal);

        if (height < -sunk && is_sunk_in(&ground, body->center, lowest))
            sunk = -height;
    }

    if (body->shape->outer.radius <= mesh->base.outer.radius)
        search->graze += sunk;
}

void collide_with_triangles(const mesh_shape *mesh, const aabb_pair *places, uint32_t count,
                            const posed_convex *body, double margin, cluster_set *found)
{
    ground_search search = {
        .body = body, .margin = margin, .graze = graze_depth(body->shape), .found = found};
    double overhang = body->shape->kind == SHAPE_SPHERE ? 0 : 2 * body->shape->outer.radius;
    face_outline ground;

    if (is_flake(body->shape) && lift_buried_flake(mesh, places, count, body, margin, found))
        return;

    survey_ground(&search, mesh, places, count);

    for (uint32_t i = 0; i < count; i++) {
        const flat_triangle *triangle = &mesh->triangles[places[i].a];

        outline_triangle(triangle, &ground);

        double center_height = dot(minus(body->center, ground.corners[0]), ground.normal);
        double height = dot(minus(lowest_point(body, ground.normal), ground.corners[0]), ground.normal);

        if (height > margin || center_height < -overhang)
            continue;

        if (height >= -search.graze && center_height >= 0)
            lift_convex(&ground, body, ground.normal, margin, found);
        else
            add_edge_contact(&search, triangle, &ground);
    }
}

bool skim_hull(const hull_shape *ground, const posed_convex *body, vec3f normal, double margin,
               cluster_set *found)
{
    const hull_face *skimmed = NULL;
    double least = INFINITY;

    for (const hull_face *face = ground->faces; face < ground->faces + ground->face_count; face++) {
        double graze = graze_of_plane(body, widen(face->normal), face->offset);

        if (graze == INFINITY)
            continue;

        /* It only grazes a corner, and either face may be the hidden one. */
        if (skimmed && dotf(skimmed->normal, face->normal) < CORNER_ANGLE)
            return true;

        if (graze < least) {
            least = graze;
            skimmed = face;
        }
    }

    if (!skimmed || dotf(skimmed->normal, normal) > SAME_DIRECTION)
        return false;

    face_outline outline;

    outline_hull_face(ground, skimmed, NULL, &outline);
    lift_convex(&outline, body, outline.normal, margin, found);
    return true;
}
