/* The contacts of two triangles, which bound two bodies. Lifting one off the other gives both kinds, corner
   on face and edge on edge; what matters is the normal. A face is preferred to a pair of edges, so that
   bodies slide, and of two faces the one that the other mesh reaches less far beneath.

   Triangles that do not meet can be no deeper than a graze: they may be the far sides of two thin walls. */

#include "physics/collide/mesh_pairs.h"
#include "physics/collide/seams.h"

/* From A to B, and how far apart the triangles are along it. */
typedef struct contact_axis {
    vec3 normal;
    double height;
} contact_axis;

static contact_axis measure_axis(const face_outline *a, const face_outline *b, vec3 normal)
{
    double top = -INFINITY, bottom = INFINITY;

    for (int i = 0; i < 3; i++) {
        top = greater(top, dot(a->corners[i], normal));
        bottom = lesser(bottom, dot(b->corners[i], normal));
    }

    return (contact_axis){normal, bottom - top};
}

/* Of those that lead out of A and into B. */
static contact_axis best_edge_axis(const face_outline *a, const face_outline *b)
{
    contact_axis best = {.height = -INFINITY};

    for (int i = 0; i < 3; i++) {
        for (int k = 0; k < 3; k++) {
            vec3 normal = unit(cross(minus(a->corners[(i + 1) % 3], a->corners[i]),
                                     minus(b->corners[(k + 1) % 3], b->corners[k])));
            double out_of_a = dot(normal, a->normal), into_b = -dot(normal, b->normal);
            double sign = out_of_a + into_b < 0 ? -1 : 1;

            if (out_of_a + into_b == 0 || lesser(sign * out_of_a, sign * into_b) < -EDGE_LEEWAY)
                continue;

            contact_axis axis = measure_axis(a, b, scaled(normal, sign));

            if (axis.height > best.height)
                best = axis;
        }
    }

    return best;
}

void collide_triangles(const near_triangles *pair, uint32_t verdict, double graze, double margin,
                       cluster_set *found)
{
    face_outline a, b;

    outline_triangle(&pair->a, &a);
    outline_triangle(&pair->b, &b);

    contact_axis faces[2] = {measure_axis(&a, &b, a.normal), measure_axis(&a, &b, scaled(b.normal, -1))};
    int flatter = pair->clearance_of_b > pair->clearance_of_a;
    contact_axis best = faces[flatter];

    if (best.height < -graze) {
        contact_axis other = faces[1 - flatter];

        if (other.height < -graze) {
            contact_axis edges = best_edge_axis(&a, &b);
            other = edges.height > other.height ? edges : other;
        }

        bool meet =
            verdict == TRIANGLES_UNDECIDED ? triangles_meet(&pair->a, &pair->b) : verdict == TRIANGLES_MEET;

        if (!meet && other.height < -graze)
            return;

        if (!meet || best.height < 2 * other.height - graze)
            best = other;
    }

    if (best.height <= margin)
        lift_outline(&a, &b, best.normal, margin, found);
}
