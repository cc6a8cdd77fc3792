/* The calls that say what to draw. They are checked here, and handed to the part that gathers their kind. */

#include "render/renderer_state.h"

#include "core/space.h"
#include "core/trig.h"
#include "render/batch/draw_list.h"
#include "render/lights/light_list.h"
#include "render/material/material_set.h"
#include "render/nebula/nebula_list.h"
#include "render/overlay/overlay.h"
#include "render/particles/appearance.h"
#include "render/particles/beams.h"
#include "render/rig/rig_state.h"
#include "render/rig/skinning_list.h"

#include <float.h>

enum {
    CIRCLE_SIDES = 48
};

static const draw_style plain_draw;
static const line_style plain_line;
static const text_style plain_text;

material_set *material_set_create(renderer *painter, const material_desc *materials, uint32_t count,
                                  scree_error *error)
{
    if (REQUIRE(error, painter) != SCREE_OK || REQUIRE(error, materials) != SCREE_OK)
        return NULL;

    return materials_create(&painter->frame, materials, count, error);
}

world_batches *world_batches_create(renderer *painter, scree_world *world, const material_set *materials,
                                    scree_error *error)
{
    if (REQUIRE(error, painter) != SCREE_OK || REQUIRE(error, world) != SCREE_OK ||
        REQUIRE(error, materials) != SCREE_OK)
        return NULL;

    return draw_list_follow_world(&painter->frame, world, materials, error);
}

rig *rig_create(renderer *painter, scree_mesh *mesh, const scree_rig *desc, const material_set *materials,
                scree_error *error)
{
    if (REQUIRE(error, painter) != SCREE_OK || REQUIRE(error, mesh) != SCREE_OK ||
        REQUIRE(error, desc) != SCREE_OK || REQUIRE(error, materials) != SCREE_OK)
        return NULL;

    return rig_make(&painter->frame, mesh, desc, materials, error);
}

/* Whether a call is to be carried out. If it has a flaw, that becomes the frame's fault. */
static bool accepts(renderer *painter, const char *call, const char *flaw)
{
    if (!painter)
        return false;

    scree_error *fault = &painter->frame.fault;

    if (!painter->frame.is_open)
        error_record(fault, SCREE_BAD_STATE, NO_ELEMENT, "%s was called outside a frame", call);
    else if (flaw)
        error_record(fault, SCREE_INVALID_ARGUMENT, NO_ELEMENT, "%s was given %s", call, flaw);

    return painter->is_drawing && fault->code == SCREE_OK;
}

static const char *flaw_in_draw(const draw_style *style)
{
    const float *turn = style->rotation;

    if (!vec3_is_finite(style->at) || !isfinite(style->scale) ||
        !isfinite(turn[0] + turn[1] + turn[2] + turn[3]))
        return "a place, rotation or scale that is not finite";

    if (!(style->cloak >= 0 && style->cloak <= 1))
        return "a cloak that is not from 0 to 1";

    bool fits_a_float = style->scale >= FLT_MIN && style->scale <= FLT_MAX;
    return style->scale == 0 || fits_a_float ? NULL
                                             : "a scale that is negative, or beyond the range of a float";
}

void draw_world(renderer *painter, const world_batches *batches, const draw_style *style)
{
    style = style ? style : &plain_draw;

    if (accepts(painter, __func__, batches ? flaw_in_draw(style) : "no batches"))
        draw_list_add_world(&painter->frame, batches, style);
}

void draw_mesh(renderer *painter, scree_mesh *mesh, const material_set *materials, const draw_style *style)
{
    style = style ? style : &plain_draw;

    if (accepts(painter, __func__, mesh && materials ? flaw_in_draw(style) : "no mesh or no materials"))
        draw_list_add_mesh(&painter->frame, mesh, materials, style);
}

void draw_light(renderer *painter, const light_desc *light)
{
    if (accepts(painter, __func__, flaw_in_light(light)))
        light_list_add(&painter->frame, light);
}

void draw_nebula(renderer *painter, const nebula_desc *nebula)
{
    if (accepts(painter, __func__, flaw_in_nebula(nebula)))
        nebula_list_add(&painter->frame, nebula);
}

void draw_particles(renderer *painter, const particle_system *system)
{
    if (accepts(painter, __func__, system ? NULL : "no system"))
        frame_check(&painter->frame, add_particles(&painter->frame, system));
}

void draw_bolt(renderer *painter, const bolt_desc *bolt)
{
    if (accepts(painter, __func__, flaw_in_bolt(bolt)))
        frame_check(&painter->frame, add_bolt(&painter->frame, bolt));
}

void draw_trail(renderer *painter, const trail_desc *trail)
{
    if (accepts(painter, __func__, flaw_in_trail(trail)))
        frame_check(&painter->frame, add_trail(&painter->frame, trail));
}

static const char *flaw_in_instances(const mesh_instance *instances, uint32_t count, const draw_style *style)
{
    if (!instances && count > 0)
        return "no instances";

    for (uint32_t i = 0; i < count; i++) {
        const float *turn = instances[i].rotation;

        if (!vec3_is_finite(instances[i].at) || !isfinite(turn[0] + turn[1] + turn[2] + turn[3]))
            return "an instance whose place or rotation is not finite";
        if (!(instances[i].scale >= 0 && instances[i].scale <= FLT_MAX))
            return "an instance whose scale is negative or not finite";
    }

    return flaw_in_draw(style);
}

void draw_instances(renderer *painter, scree_mesh *mesh, const material_set *materials,
                    const mesh_instance *instances, uint32_t count, const draw_style *style)
{
    style = style ? style : &plain_draw;

    if (accepts(painter, __func__,
                mesh && materials ? flaw_in_instances(instances, count, style) : "no mesh or no materials"))
        draw_list_add_instances(&painter->frame, mesh, materials, instances, count, style);
}

void draw_rig(renderer *painter, const rig_pose *pose, const draw_style *style)
{
    style = style ? style : &plain_draw;

    if (accepts(painter, __func__, pose ? flaw_in_draw(style) : "no pose"))
        skinning_list_add(&painter->frame, pose, style);
}

static const char *flaw_in_line(vec3 from, vec3 to, const line_style *style)
{
    if (!vec3_is_finite(from) || !vec3_is_finite(to))
        return "a point that is not finite";

    return style->width >= 0 && isfinite(style->width) ? NULL : "a width that is negative or not finite";
}

void draw_line(renderer *painter, scree_vec3 from, scree_vec3 to, const line_style *style)
{
    style = style ? style : &plain_line;

    if (accepts(painter, __func__, flaw_in_line(from, to, style)))
        overlay_add_line(painter->frame.overlay, from, to, style);
}

void draw_box_edges(renderer *painter, scree_box box, const line_style *style)
{
    style = style ? style : &plain_line;

    if (accepts(painter, __func__, flaw_in_line(box.min, box.max, style)))
        overlay_add_box_edges(painter->frame.overlay, box, style);
}

void draw_circle(renderer *painter, scree_vec3 center, scree_vec3 axis, double radius,
                 const line_style *style)
{
    vec3 across, up;

    style = style ? style : &plain_line;

    if (!accepts(painter, __func__,
                 isfinite(radius) ? flaw_in_line(center, axis, style) : "a radius that is not finite"))
        return;

    plane_frame(direction_of(axis), &across, &up);

    vec3 last = plus(center, scaled(across, radius));

    for (int i = 1; i <= CIRCLE_SIDES; i++) {
        scree_vec2 turn = unit_vector((double)i / CIRCLE_SIDES);
        vec3 next = plus(center, plus(scaled(across, radius * turn.x), scaled(up, radius * turn.y)));

        overlay_add_line(painter->frame.overlay, last, next, style);
        last = next;
    }
}

void draw_dot(renderer *painter, scree_vec3 at, const line_style *style)
{
    style = style ? style : &plain_line;

    if (accepts(painter, __func__, flaw_in_line(at, at, style)))
        overlay_add_dot(painter->frame.overlay, at, style);
}

/* One number that is not finite spoils the sum of them all. */
static const char *flaw_in_figure(float sum)
{
    return isfinite(sum) ? NULL : "a place or size that is not finite";
}

static float sum_of_pixel(scree_vec2 pixel)
{
    return (float)pixel.x + (float)pixel.y;
}

void draw_panel(renderer *painter, const panel_style *style)
{
    if (!style)
        return;

    float sum = style->x + style->y + style->width + style->height + style->corner_radius + style->fade;

    if (accepts(painter, __func__, flaw_in_figure(sum)))
        overlay_add_panel(painter->frame.overlay, style);
}

void draw_segment(renderer *painter, scree_vec2 from, scree_vec2 to, const line_style *style)
{
    style = style ? style : &plain_line;

    if (accepts(painter, __func__, flaw_in_figure(sum_of_pixel(from) + sum_of_pixel(to) + style->width)))
        overlay_add_segment(painter->frame.overlay, from, to, style);
}

void draw_triangle(renderer *painter, const triangle_style *style)
{
    if (!style)
        return;

    const scree_vec2 *corners = style->corners;
    float sum = sum_of_pixel(corners[0]) + sum_of_pixel(corners[1]) + sum_of_pixel(corners[2]);

    if (accepts(painter, __func__, flaw_in_figure(sum + style->outset)))
        overlay_add_triangle(painter->frame.overlay, style);
}

void draw_arc(renderer *painter, const arc_style *style)
{
    if (!style)
        return;

    float sum = sum_of_pixel(style->center) + style->radius + style->width + style->from + style->sweep;

    if (accepts(painter, __func__, flaw_in_figure(sum)))
        overlay_add_arc(painter->frame.overlay, style);
}

static const char *flaw_in_text(const char *text, const text_style *style)
{
    if (!text)
        return "no text";

    bool is_finite = isfinite(style->x + style->y + style->size + style->anchor);
    return is_finite && style->size >= 0 ? NULL : "a negative size, or a number that is not finite";
}

void draw_text(renderer *painter, const char *text, const text_style *style)
{
    style = style ? style : &plain_text;

    if (accepts(painter, __func__, flaw_in_text(text, style)))
        overlay_add_text(painter->frame.overlay, text, style);
}

float text_width(const renderer *painter, const char *text, const text_style *style)
{
    style = style ? style : &plain_text;

    return painter && !flaw_in_text(text, style) ? overlay_text_width(painter->frame.overlay, text, style)
                                                 : 0;
}
