/* What the editor shows of itself, in the world and in the line of status. */

#include "sandbox/csg/editor.h"

#include <inttypes.h>

#define BLAST_COLOR 0xFF7A3CFFU

static const char *const role_names[] = {[ROLE_SOLID] = "solid", [ROLE_AIR] = "air", [ROLE_FLOOD] = "flood"};

static void draw_plan(renderer *painter, brush_plan plan)
{
    vec3 half = plan.turns == 0 ? (vec3){plan.size.x / 2, 0, plan.size.z / 2}
                                : (vec3){plan.size.z / 2, 0, plan.size.x / 2};
    scree_box box = {minus(plan.foot, half), plus(plan.foot, half)};

    box.max.y += plan.size.y;
    draw_box_edges(painter, box, &(line_style){(role_color(plan.role) & ~0xFFU) | 0xB0, 1.5F, true});
}

void draw_editor(renderer *painter, const level_editor *editor)
{
    draw_selection(painter, &editor->chosen);

    if (editor->tool == TOOL_SELECT) {
        if (selection_can_change(&editor->chosen))
            draw_gizmo(painter, &editor->chosen.extent, editor->pointer.from, &editor->hovered);
    } else if (editor->tool == TOOL_BLAST) {
        if (editor->points_at_level)
            draw_circle(painter, editor->under_pointer.point, editor->under_pointer.normal,
                        editor->size * editor->level.metre / 2, &(line_style){BLAST_COLOR, 2, true});
    } else if (editor->drag.held.kind == NO_HANDLE) {
        draw_plan(painter, editor_plan(editor));
    }
}

static void describe_selection(const level_editor *editor, scene_frame *frame)
{
    const selection *chosen = &editor->chosen;
    const double *reach = chosen->extent.reach;
    double factor = 2 / editor->level.metre;

    if (!chosen->brush)
        SET_TEXT(frame->status, "Select: click a surface to pick the brush that made it");
    else if (chosen->is_crater)
        SET_TEXT(frame->status, "Brush %" PRIu64 ": a blast, which can only be deleted", chosen->brush);
    else
        SET_TEXT(frame->status, "Brush %" PRIu64 ": %s, %s, %.2f × %.2f × %.2f m", chosen->brush,
                 role_names[selection_role(chosen)],
                 level_material_name(&editor->level, chosen->desc.material), factor * reach[0],
                 factor * reach[1], factor * reach[2]);
}

void describe_editor(const level_editor *editor, scene_frame *frame)
{
    if (editor->tool == TOOL_SELECT) {
        describe_selection(editor, frame);
    } else if (editor->tool == TOOL_BLAST) {
        SET_TEXT(frame->status, "Blast: %.2f m across", editor->size);
    } else {
        brush_plan plan = editor_plan(editor);

        SET_TEXT(frame->status, "Add %s: %s, %s, %.2f m", role_names[plan.role], form_name(plan.form),
                 level_material_name(&editor->level, plan.material), editor->size);
    }
}
