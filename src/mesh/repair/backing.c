/* A crate's floor may be just two sheets, back to back between its walls. Neither has an inside, but the
   generalised winding number (Jacobson, Kavan and Sorkine-Hornung 2013) is near 1 between them. Such a sheet
   is backed with solid, most of the way to where that number falls to a half.

   The number is that of the capped surface, which one ray finds, less the solid angle of the caps. */

#include "mesh/repair/slabs.h"

#include "core/groups.h"
#include "core/priority_queue.h"
#include "core/trig.h"
#include "mesh/winding.h"

#define LEAST_BACKING 0.6  /* a lone sheet has 0.5 behind it */
#define MOST_BACKING 1.5   /* beyond this its front is inside too */
#define BACKED_SHARE 0.75  /* so that slabs from both sides overlap, and neither covers the other's face */
#define SAMPLE_SPREAD 0.7  /* from a triangle's centre towards a corner */
#define DEEPEST_BACKING 2. /* over the root of the sheet's area */

enum {
    SAMPLES_OF_SHEET = 12,
    FIRST_STEPS = 1024, /* to the limit */
    BISECTIONS = 6,
    MOST_SOLID_ANGLES = 1 << 24, /* in all; the widest sheets come first */
};

typedef struct winding_field {
    const repair *job;
    const surface_index *index;
    int8_t *weights; /* 1 for the triangles of open parts */
    index_list caps;
    uint64_t solid_angles;
} winding_field;

/* As a share of the sphere (Van Oosterom and Strackee 1983). */
static double solid_angle(const repair *job, uint32_t triangle, vec3 point)
{
    vec3 a = unit(minus(start_of_side(job, 3 * triangle), point));
    vec3 b = unit(minus(start_of_side(job, 3 * triangle + 1), point));
    vec3 c = unit(minus(start_of_side(job, 3 * triangle + 2), point));

    return turns_of(1 + dot(a, b) + dot(b, c) + dot(c, a), dot(a, cross(b, c)));
}

static double open_winding(winding_field *field, vec3 point)
{
    double winding = surface_weighted_winding(field->index, point, field->weights);

    for (uint32_t i = 0; i < field->caps.count; i++)
        winding -= solid_angle(field->job, field->caps.items[i], point);

    field->solid_angles += field->caps.count;
    return winding;
}

static double depth_behind(winding_field *field, uint32_t corner, double limit)
{
    const uint32_t triangle = corner / 3;
    const vec3 start =
        mix(center_of_triangle(field->job, triangle), start_of_side(field->job, corner), SAMPLE_SPREAD);
    const vec3 backward = scaled(unit(area_of_triangle(field->job, triangle)), -1);
    double inside = PROBE_DEPTH * field->job->rounding;
    double backing = open_winding(field, plus(start, scaled(backward, inside)));

    if (backing < LEAST_BACKING || backing > MOST_BACKING)
        return 0;

    if (open_winding(field, plus(start, scaled(backward, limit / FIRST_STEPS))) > 0.5)
        inside = greater(inside, limit / FIRST_STEPS);

    while (inside < limit && open_winding(field, plus(start, scaled(backward, 2 * inside))) > 0.5)
        inside *= 2;

    for (int i = 0, steps = 2; i < BISECTIONS; i++, steps *= 2)
        if (open_winding(field, plus(start, scaled(backward, inside + inside / steps))) > 0.5)
            inside += inside / steps;

    return lesser(inside, limit);
}

/* The least of its samples' depths, if most of them have any. A shell's own triangles precede its caps. */
static double depth_of_sheet(winding_field *field, const shell_shape *shape, const uint32_t *triangles,
                             uint32_t count)
{
    double depth = DEEPEST_BACKING * sqrt(shape->area);
    int lead = 0;

    while (has_tag(field->job, triangles[count - 1], TAG_ADDED))
        count--;

    for (uint32_t i = 0; i < 3 * count; i += 3 * count / SAMPLES_OF_SHEET + 1) {
        double sampled = depth_behind(field, 3 * triangles[i / 3] + i % 3, depth);

        lead += sampled > 0 ? 1 : -1;
        depth = sampled > 0 ? sampled : depth;
    }

    return lead > 0 ? depth : 0;
}

static scree_status create_field(const repair *job, const shell_shape *shapes, winding_field *field)
{
    *field = (winding_field){.job = job};
    TRY_MEMORY(field->weights = ARENA_ARRAY(job->scratch, int8_t, job->skin.triangles.count));

    for (uint32_t t = 0; t < job->skin.triangles.count; t++) {
        field->weights[t] = (int8_t)(shapes[job->shells[t]].rim_length > 0);

        if (field->weights[t] && has_tag(job, t, TAG_ADDED))
            TRY(LIST_PUSH(job->scratch, &field->caps, t));
    }

    return surface_index_create(&job->skin, job->scratch, &field->index);
}

scree_status find_backing(const repair *job, const shell_shape *shapes, slab *slabs)
{
    arena_mark mark = arena_save(job->scratch);
    priority_queue sheets = {0};
    winding_field field;
    groups triangles;

    /* A curved sheet would be its own backing. */
    for (uint32_t shell = 0; shell < job->shell_count; shell++)
        if (shapes[shell].is_flat)
            TRY(priority_push(&sheets, -shapes[shell].area, shell, job->scratch));

    if (sheets.count == 0)
        return SCREE_OK;

    TRY(create_field(job, shapes, &field));
    TRY(group_by_key(job->shells, job->skin.triangles.count, job->shell_count, job->scratch, &triangles));

    while (sheets.count > 0 && field.solid_angles < MOST_SOLID_ANGLES) {
        uint32_t shell = priority_pop(&sheets);

        slabs[shell].back =
            BACKED_SHARE * depth_of_sheet(&field, &shapes[shell], group_members(&triangles, shell),
                                          group_size(&triangles, shell));
    }

    arena_rewind(job->scratch, mark);
    return SCREE_OK;
}
