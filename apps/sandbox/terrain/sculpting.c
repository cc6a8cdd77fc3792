/* A stroke is a row of dabs, each a capsule from the last, so a fast hand leaves no gaps. Most tools follow
   the surface. Building stays at the depth where it began instead, so it can draw an arch through the air. */

#include "sandbox/terrain/sculpting.h"

#include "core/error.h"

/* In cells. */
#define SMALLEST_RADIUS 1.5
#define LARGEST_RADIUS 32.0
#define USUAL_RADIUS 4.0
#define LONGEST_DAB 256.0

#define GROWTH_PER_NOTCH 0.2
#define SECONDS_A_DAB (1.0 / 24)

/* Dabs on the surface that are more radii apart than this are on different slopes. */
#define JOINED_RADII 3.0

static const struct {
    const char *name;
    int32_t op;
    uint32_t color;
} sculpting_tools[SCULPT_TOOL_COUNT] = {
    [SCULPT_DIG] = {"Dig", SCREE_SUBTRACT, 0xFFB347FF},
    [SCULPT_BUILD] = {"Build", SCREE_ADD, 0x7FE3FFFF},
    [SCULPT_PAINT] = {"Paint", SCREE_PAINT, 0xFF9DE0FF},
    [SCULPT_SMOOTH] = {"Smooth", SCREE_SMOOTH, 0xFFFFFFFF},
};

static bool uses_material(const sculptor *hand)
{
    return hand->tool == SCULPT_BUILD || hand->tool == SCULPT_PAINT;
}

static double allowed_radius(double radius)
{
    return greater(SMALLEST_RADIUS, lesser(radius, LARGEST_RADIUS));
}

sculptor sculptor_for(const terrain_source *source)
{
    return (sculptor){.radius =
                          source->span > 0 ? allowed_radius(source->span / source->cell / 40) : USUAL_RADIUS,
                      .material = SANDSTONE};
}

static void choose_tool(sculptor *hand, const tract *land, const input *controls)
{
    double notches =
        controls->wheel + controls->pressed[KEY_RIGHT_BRACKET] - controls->pressed[KEY_LEFT_BRACKET];
    double growth = 1 + GROWTH_PER_NOTCH * fabs(notches);

    hand->radius = allowed_radius(notches > 0 ? hand->radius * growth : hand->radius / growth);

    for (int tool = 0; tool < SCULPT_TOOL_COUNT; tool++)
        if (controls->pressed['1' + tool] && !hand->is_stroking)
            hand->tool = (sculpting_tool)tool;

    if (controls->pressed['M'])
        hand->material = (hand->material + (controls->held[KEY_SHIFT] ? land->material_count - 1 : 1)) %
                         land->material_count;
}

static scree_status aim_brush(sculptor *hand, const tract *land, const view_camera *camera,
                              const input *controls, scree_error *error)
{
    scree_ray ray = pointer_ray(camera, controls);
    vec3 ahead = unit(camera->forward);
    scree_hit hit;

    if (hand->is_stroking && hand->tool == SCULPT_BUILD) {
        hand->at = plus(ray.from, scaled(ray.direction, hand->depth / dot(ray.direction, ahead)));
        hand->normal = scaled(ahead, -1);
        return SCREE_OK;
    }

    ray.max_distance = camera->far;
    TRY(scree_world_query_ray(land->source.world, &ray, &hit, error));

    hand->is_aimed = hit.is_found;
    hand->at = hit.point;
    hand->normal = hit.distance > 0 ? hit.normal : ahead;
    hand->depth = hit.distance * dot(ray.direction, ahead);
    return SCREE_OK;
}

static scree_status dab(sculptor *hand, tract *land, scree_error *error)
{
    double cell = land->source.cell, gap = length_of(minus(hand->at, hand->last_dab)) / cell;
    bool is_joined = gap <= (hand->tool == SCULPT_BUILD ? LONGEST_DAB : JOINED_RADII * hand->radius);
    scree_edit edit = {.op = sculpting_tools[hand->tool].op,
                       .shape = is_joined && gap > 0 ? SCREE_CAPSULE : SCREE_SPHERE,
                       .at = hand->at,
                       .to = hand->last_dab,
                       .radius = hand->radius * cell,
                       .material = hand->material,
                       .detach = !uses_material(hand)};

    if (uses_material(hand))
        TRY(tract_color_material(land, hand->material, error));

    if (hand->tool == SCULPT_DIG)
        TRY(debris_raise_dust(&land->loose, hand->at, hand->normal, edit.radius, error));

    hand->last_dab = hand->at;
    hand->seconds_left = SECONDS_A_DAB;
    return scree_world_edit(land->source.world, &edit, error) != 0 ? SCREE_OK : error->code;
}

scree_status sculptor_update(sculptor *hand, tract *land, const view_camera *camera, const scene_frame *frame,
                             scree_error *error)
{
    const input *controls = &frame->controls;
    bool is_down = controls->held[MOUSE_LEFT];
    bool ends_building = hand->is_stroking && hand->tool == SCULPT_BUILD && !is_down;

    choose_tool(hand, land, controls);
    TRY(aim_brush(hand, land, camera, controls, error));
    hand->is_stroking &= is_down;

    if (is_down && hand->is_aimed && !hand->is_stroking) {
        TRY(history_remember(&land->steps, land->source.world, error));
        hand->is_stroking = true;
        hand->last_dab = hand->at;
        hand->seconds_left = 0;
    }

    hand->seconds_left -= frame->seconds;

    bool is_due = hand->is_stroking && hand->is_aimed && hand->seconds_left <= 0;

    return is_due || ends_building ? dab(hand, land, error) : SCREE_OK;
}

void sculptor_describe(const sculptor *hand, const tract *land, char *text, size_t size)
{
    const char *name;
    char material[32] = "";

    tract_material(land, hand->material, &name);

    if (uses_material(hand) && name)
        SET_TEXT(material, " with %s", name);
    else if (uses_material(hand))
        SET_TEXT(material, " with material %u", hand->material);

    if (snprintf(text, size, "%s%s, radius %.1f", sculpting_tools[hand->tool].name, material, hand->radius) <
        0)
        text[0] = 0;
}

/* A dome of three rings, and a dot in the colour of the material. */
void draw_sculptor(renderer *painter, const sculptor *hand, const tract *land)
{
    if (!hand->is_aimed)
        return;

    const char *name;
    uint32_t color = sculpting_tools[hand->tool].color;
    uint32_t dot_color = uses_material(hand) ? tract_material(land, hand->material, &name) : color;
    double radius = hand->radius * land->source.cell;
    vec3 across, up;

    plane_frame(hand->normal, &across, &up);
    draw_circle(painter, hand->at, hand->normal, radius, &(line_style){color, 2.5F, true});
    draw_circle(painter, hand->at, across, radius, &(line_style){color & 0xFFFFFFA0, 1.5F, false});
    draw_circle(painter, hand->at, up, radius, &(line_style){color & 0xFFFFFFA0, 1.5F, false});
    draw_dot(painter, hand->at, &(line_style){dot_color, uses_material(hand) ? 12 : 5, true});
}
