/* A selection is read anew after each change, so it never holds anything that the level does not. */

#include "sandbox/csg/selection.h"

#define FAINT_ALPHA 0x58U

static brush_extent measure_extent(const scree_faces_data *data, const brush_frame *frame)
{
    brush_extent extent = {.axes = {unit(frame->axes[0])}};

    /* A file's transform may shear. */
    extent.axes[2] = unit(cross(extent.axes[0], frame->axes[1]));
    extent.axes[1] = cross(extent.axes[2], extent.axes[0]);

    for (int i = 0; i < 3; i++) {
        double low = INFINITY, high = -INFINITY;

        for (uint32_t k = 0; k < data->point_count; k++) {
            low = lesser(low, dot(data->points[k], extent.axes[i]));
            high = greater(high, dot(data->points[k], extent.axes[i]));
        }

        extent.reach[i] = (high - low) / 2;
        extent.center = plus(extent.center, scaled(extent.axes[i], (low + high) / 2));
    }

    return extent;
}

void select_brush(selection *chosen, scree_world *level, uint64_t brush)
{
    scree_faces_data data;

    scree_faces_destroy(chosen->faces);
    *chosen = (selection){.faces = brush ? scree_faces_create(level, brush, NULL) : NULL};

    if (scree_faces_get_data(chosen->faces, &data, NULL) != SCREE_OK)
        return;

    chosen->brush = brush;
    chosen->is_crater = scree_brush_get_desc(level, brush, &chosen->desc, NULL) != SCREE_OK;

    brush_frame frame = frame_of_brush(&chosen->desc);

    chosen->extent = measure_extent(&data, &frame);
}

scree_status selection_place(const selection *chosen, scree_world *level, const brush_frame *frame,
                             scree_error *error)
{
    scree_brush_desc desc = chosen->desc;

    set_brush_frame(&desc, frame);
    return scree_brush_change(level, chosen->brush, &desc, error);
}

scree_status selection_paint(const selection *chosen, scree_world *level, uint32_t material,
                             scree_error *error)
{
    scree_brush_desc desc = chosen->desc;
    scree_face_style style = {.material = material};

    desc.material = material < SCREE_MAX_MATERIALS ? material : desc.material;
    desc.styles = &style;
    desc.style_count = 1;
    return scree_brush_change(level, chosen->brush, &desc, error);
}

brush_role selection_role(const selection *chosen)
{
    if (chosen->is_crater || chosen->desc.volume == SCREE_VOLUME_AIR)
        return ROLE_AIR;

    return chosen->desc.volume == SCREE_VOLUME_SOLID ? ROLE_SOLID : ROLE_FLOOD;
}

uint32_t role_color(brush_role role)
{
    static const uint32_t colors[] = {
        [ROLE_SOLID] = 0xFFD23CFF, [ROLE_AIR] = 0xFFFFFFFF, [ROLE_FLOOD] = 0x58E0FFFF};

    return colors[role];
}

/* Two faces share each edge, and run along it in opposite ways. */
static bool runs_forward(vec3 from, vec3 to)
{
    if (from.x != to.x)
        return from.x < to.x;

    return from.y != to.y ? from.y < to.y : from.z < to.z;
}

void draw_selection(renderer *painter, const selection *chosen)
{
    scree_faces_data data;

    if (scree_faces_get_data(chosen->faces, &data, NULL) != SCREE_OK)
        return;

    uint32_t color = role_color(selection_role(chosen));
    line_style hidden = {(color & ~0xFFU) | FAINT_ALPHA, 1.25F, true}, seen = {color, 2, false};

    for (const scree_face *face = data.faces; face < data.faces + data.face_count; face++) {
        const vec3 *corners = data.points + face->first_point;

        for (uint32_t i = 0; i < face->point_count; i++) {
            vec3 from = corners[i], to = corners[(i + 1) % face->point_count];

            if (runs_forward(from, to)) {
                draw_line(painter, from, to, &hidden);
                draw_line(painter, from, to, &seen);
            }
        }
    }
}
