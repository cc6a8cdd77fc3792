/* The box of a boulder may hold thousands of a mesh's triangles while the boulder touches none, so the mesh's
   tree is tested against the hull's own planes. The plane that kept one box out mostly keeps the next out
   too. */

#include "physics/collide/hull_culling.h"

#include "physics/shape/hull_shape.h"

#include <float.h>

/* Of the hull's radius. What is nearer than this is looked at closely, for a gap that lasts some steps. */
static const float SLACK_SHARE = 0.04F;

enum {
    MOST_PLANES = 2 * MOST_HULL_POINTS + 6
};

typedef struct hull_plane {
    vec3f normal;
    float offset;
} hull_plane;

typedef struct culling {
    const mesh_shape *mesh;
    hull_plane planes[MOST_PLANES]; /* in the mesh's space */
    uint32_t plane_count, last_plane;
    float margin, wide_margin, gap;
    bool mesh_is_a;
    place_pair_visitor *visit;
    void *user;
    float limit;
} culling;

static inline float height_of_box(const hull_plane *plane, vec3f middle, vec3f half_size)
{
    vec3f n = plane->normal;

    return dotf(n, middle) - dotf((vec3f){fabsf(n.x), fabsf(n.y), fabsf(n.z)}, half_size) - plane->offset;
}

static bool is_box_far(culling *work, const aabb *box)
{
    vec3f middle = aabb_middle(box), half_size = aabb_half_size(box);

    if (height_of_box(&work->planes[work->last_plane], middle, half_size) > work->wide_margin)
        return true;

    for (uint32_t i = 0; i < work->plane_count; i++) {
        if (height_of_box(&work->planes[i], middle, half_size) > work->wide_margin) {
            work->last_plane = i;
            return true;
        }
    }

    return false;
}

static inline float height_of_triangle(const hull_plane *plane, const vec3f corners[3])
{
    vec3f n = plane->normal;

    return lesserf(dotf(n, corners[0]), lesserf(dotf(n, corners[1]), dotf(n, corners[2]))) - plane->offset;
}

/* Over the plane that it is highest above, or over any that is far enough. */
static float clearance_of_triangle(culling *work, const vec3f corners[3])
{
    float highest = height_of_triangle(&work->planes[work->last_plane], corners);

    for (uint32_t i = 0; i < work->plane_count && highest <= work->wide_margin; i++) {
        float height = height_of_triangle(&work->planes[i], corners);

        if (height > highest) {
            highest = height;
            work->last_plane = i;
        }
    }

    return highest;
}

static void cull_node(culling *work, const aabb_node *node)
{
    if (work->limit < 0 || is_box_far(work, &node->box))
        return;

    if (node->count == 0) {
        cull_node(work, &work->mesh->tree.nodes[node->first]);
        cull_node(work, &work->mesh->tree.nodes[node->first + 1]);
        return;
    }

    for (uint32_t place = node->first; place < node->first + node->count && work->limit >= 0; place++) {
        float clearance = clearance_of_triangle(work, work->mesh->triangles[place].corners);
        aabb_pair places = work->mesh_is_a ? (aabb_pair){place, 0} : (aabb_pair){0, place};

        if (clearance > work->margin)
            work->gap = lesserf(work->gap, clearance);
        else
            work->limit = work->visit(work->user, places, work->limit);
    }
}

static void add_plane(culling *work, const pose *frame, vec3f path, vec3f normal, float offset)
{
    vec3f turned = rotatedf(frame->rotation, normal);

    work->planes[work->plane_count++] =
        (hull_plane){turned, offset + dotf(turned, frame->position) + greaterf(dotf(turned, path), 0)};
}

/* The sides of its box blunt the sharp corners, beside which its faces alone keep little out. */
static void set_planes(culling *work, const hull_shape *hull, const pose *frame, vec3f path)
{
    static const vec3f axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

    work->plane_count = work->last_plane = 0;

    for (int axis = 0; axis < 3; axis++) {
        add_plane(work, frame, path, axes[axis], hull->base.bounds.max[axis]);
        add_plane(work, frame, path, negatedf(axes[axis]), -hull->base.bounds.min[axis]);
    }

    for (uint32_t i = 0; i < hull->face_count && work->plane_count < MOST_PLANES; i++)
        add_plane(work, frame, path, hull->faces[i].normal, hull->faces[i].offset);
}

float visit_triangles_near_hull(const tree_query *query, place_pair_visitor *visit, void *user)
{
    bool mesh_is_a = query->a->kind == SHAPE_MESH;
    const shape *hull = mesh_is_a ? query->b : query->a;
    pose frame = mesh_is_a ? *query->b_in_a : inverse_pose(query->b_in_a);
    vec3f path = mesh_is_a ? query->path : rotatedf(frame.rotation, negatedf(query->path));
    float rounding =
        16 * FLT_EPSILON * (lengthf(frame.position) + lengthf(hull->outer.center) + hull->outer.radius);
    culling work; /* its planes are too many to zero */

    work.mesh = as_mesh(mesh_is_a ? query->a : query->b);
    work.mesh_is_a = mesh_is_a;
    work.visit = visit;
    work.user = user;
    work.limit = 1;
    work.margin = query->margin + rounding;
    work.gap = work.wide_margin = work.margin + SLACK_SHARE * hull->outer.radius;
    set_planes(&work, as_hull(hull), &frame, path);

    if (work.mesh->tree.count > 0)
        cull_node(&work, work.mesh->tree.nodes);

    return work.gap - rounding;
}
