/* Checks and culls nebulae, and measures them from the camera. */

#include "render/nebula/nebula_list.h"

#include "core/random.h"

/* Within these, all that a shader works out fits in a float, and a colour in half of one. */
#define LEAST_RADIUS 1e-6
#define GREATEST_RADIUS 1e9
#define GREATEST_DENSITY 1e9
#define GREATEST_GLOW 5e4

/* Of a cloud's dust, as a share of the thickest. */
#define MEAN_THICKNESS 0.05

static bool is_within(vec3 v, double least, double most)
{
    return v.x >= least && v.y >= least && v.z >= least && largest_magnitude(v) <= most;
}

static bool is_color_up_to(linear_color color, double most)
{
    return is_within((vec3){color.red, color.green, color.blue}, 0, most);
}

const char *flaw_in_nebula(const nebula_desc *nebula)
{
    if (!nebula)
        return "no nebula";
    if (!isfinite(taxicab_norm(nebula->at)))
        return "a place that is not finite";
    if (!is_within(nebula->radii, LEAST_RADIUS, GREATEST_RADIUS))
        return "a radius that is not from 1e-6 to 1e9";
    if (!(nebula->density >= 0 && nebula->density <= GREATEST_DENSITY))
        return "a density that is not from 0 to 1e9";
    if (!is_color_up_to(nebula->albedo, 1))
        return "an albedo that is not from 0 to 1";
    if (!is_color_up_to(nebula->glow, GREATEST_GLOW) || !is_color_up_to(nebula->core_glow, GREATEST_GLOW))
        return "a glow that is not from 0 to 50,000";

    return NULL;
}

static vec3 stretched(vec3 v, vec3 factors)
{
    return (vec3){v.x * factors.x, v.y * factors.y, v.z * factors.z};
}

/* A nebula this many radii away is far smaller than a pixel. */
static bool is_a_speck(vec3 center, vec3 radii)
{
    return largest_magnitude(center) > 1e5 * largest_magnitude(radii);
}

static nebula_record record_of(const nebula_desc *nebula, vec3 center)
{
    random_stream chance = {nebula->seed};
    vec3 radii = nebula->radii, offset;

    offset.x = random_between(&chance, 0, 1);
    offset.y = random_between(&chance, 0, 1);
    offset.z = random_between(&chance, 0, 1);

    return (nebula_record){.center = narrow(center),
                           .density = (float)nebula->density,
                           .inverse_radii = narrow((vec3){1 / radii.x, 1 / radii.y, 1 / radii.z}),
                           .is_uniform = nebula->is_uniform,
                           .albedo = nebula->albedo,
                           .glow = nebula->glow,
                           .core_glow = nebula->core_glow,
                           .noise_offset = narrow(offset)};
}

static scree_status add_nebula(render_frame *frame, const nebula_desc *nebula)
{
    const frame_camera *camera = &frame->camera;
    vec3 center = minus(nebula->at, camera->at), radii = nebula->radii;

    if (!frame_uses(frame, TECHNIQUE_NEBULAE) || nebula->density == 0 || is_a_speck(center, radii) ||
        !frustum_may_see(&camera->frustum, (scree_box){minus(center, radii), plus(center, radii)}))
        return SCREE_OK;

    if (!frame->nebulae) {
        TRY_MEMORY(frame->nebulae = ARENA_ARRAY(&frame->scratch, nebula_list, 1));
        *frame->nebulae = (nebula_list){0};
    }

    nebula_list *list = frame->nebulae;
    double reach = dot(center, camera->forward) + length_of(stretched(camera->forward, radii));

    if (list->count == MOST_NEBULAE)
        return FAIL(&frame->fault, SCREE_OUT_OF_RANGE, "over %d nebulae are in view", MOST_NEBULAE);

    list->records[list->count++] = record_of(nebula, center);
    list->reach = (float)greater(list->reach, greater(reach, camera->near));
    return SCREE_OK;
}

void nebula_list_add(render_frame *frame, const nebula_desc *nebula)
{
    frame_check(frame, add_nebula(frame, nebula));
}

/* The share of a segment that lies within a nebula. */
static double share_within(const nebula_record *nebula, vec3 from, vec3 span)
{
    vec3 start = stretched(minus(from, widen(nebula->center)), widen(nebula->inverse_radii));
    vec3 way = stretched(span, widen(nebula->inverse_radii));

    double pace = greater(dot(way, way), 1e-200), middle = -dot(start, way) / pace;
    vec3 nearest = plus(start, scaled(way, middle));
    double half = sqrt(greater(1 - dot(nearest, nearest), 0) / pace);

    return greater(lesser(middle + half, 1) - greater(middle - half, 0), 0);
}

float nebula_clearness(const render_frame *frame, vec3 position)
{
    const frame_camera *camera = &frame->camera;
    const nebula_list *list = frame->nebulae;

    if (!list)
        return 1;

    vec3 span = camera->is_flat ? scaled(camera->forward, dot(position, camera->forward)) : position;
    double density = 0;

    for (const nebula_record *nebula = list->records; nebula < list->records + list->count; nebula++)
        density += share_within(nebula, minus(position, span), span) * nebula->density *
                   (nebula->is_uniform ? 1 : MEAN_THICKNESS);

    return (float)exp(-density * length_of(span));
}
