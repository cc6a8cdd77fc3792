/* The tools, and what the keys and the mouse do with them. */

#ifndef SANDBOX_CSG_EDITOR_H
#define SANDBOX_CSG_EDITOR_H

#include "sandbox/common/debris.h"
#include "sandbox/common/history.h"
#include "sandbox/csg/gizmo.h"
#include "sandbox/csg/level.h"

/* In the order of their keys, from 1. */
typedef enum level_tool {
    TOOL_SELECT,
    TOOL_ADD_SOLID,
    TOOL_ADD_AIR,
    TOOL_ADD_FLOOD,
    TOOL_BLAST,
    LEVEL_TOOL_COUNT,
} level_tool;

typedef struct level_editor {
    open_level level;
    debris loose;
    history steps;

    level_tool tool;
    brush_form form;
    uint32_t material;
    double size; /* of a new brush or a hole, in metres */

    scree_ray pointer;
    scree_level_hit under_pointer;
    bool points_at_level;
    handle hovered;

    selection chosen;
    brush_drag drag;
    bool is_remembered; /* the stroke that is under way has its step of undo */
    double reload_seconds;
} level_editor;

/* Close it after a failure too. */
scree_status editor_open(level_editor *editor, const stage *shared, const char *path, scree_report *report,
                         scree_error *error);
void editor_close(level_editor *editor);

/* Edits and updates the level. */
scree_status editor_update(level_editor *editor, const view_camera *camera, scene_frame *frame,
                           scree_error *error);

/* The brush that a click would add. */
brush_plan editor_plan(const level_editor *editor);

/* What the tool would do at the pointer, and the selection with its handles. */
void draw_editor(renderer *painter, const level_editor *editor);
void describe_editor(const level_editor *editor, scene_frame *frame);

#endif
