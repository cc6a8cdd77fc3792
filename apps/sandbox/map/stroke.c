/* A stroke is a chain of capsules. Where they overlap, XOR would undo itself, and an intersection would keep
   only that. So those two gather the capsules in a map of their own, and apply its outline to the map as it
   was when the stroke began. */

#include "sandbox/map/stroke.h"

#include "core/error.h"
#include "sandbox/map/land/edits.h"

#define LEAST_MOVE 0.02 /* of the radius */

scree_status map_stroke_begin(map_stroke *stroke, scree_context *context, scree_world *map, int32_t op,
                              uint32_t material, scree_error *error)
{
    scree_map_info info;

    *stroke = (map_stroke){
        .map = map,
        .last = {.op = op, .shape = SCREE_CAPSULE, .material = material, .segments = BRUSH_SEGMENTS}};

    if (op != SCREE_XOR && op != SCREE_INTERSECT)
        return SCREE_OK;

    TRY(scree_map_get_info(map, &info, error));
    TRY_MEMORY(stroke->start = scree_snapshot_create(map, error));
    TRY_MEMORY(stroke->trail =
                   scree_map_create(context, &(scree_map_desc){.resolution = info.resolution}, error));
    return SCREE_OK;
}

bool map_stroke_would_move(const map_stroke *stroke, vec3 to, double radius)
{
    return radius > stroke->last.radius || length_of(minus(to, stroke->last.to)) > LEAST_MOVE * radius;
}

static scree_status extend_trail(const map_stroke *stroke, scree_edit capsule, scree_error *error)
{
    capsule.op = SCREE_ADD;
    TRY(edit_at_once(stroke->trail, &capsule, error));
    TRY(scree_world_restore(stroke->map, stroke->start, error));
    return edit_with_stencil(stroke->map, stroke->last.op, stroke->last.material, stroke->trail, error);
}

scree_status map_stroke_extend(map_stroke *stroke, vec3 to, double radius, scree_error *error)
{
    scree_edit *capsule = &stroke->last;

    capsule->at = capsule->radius > 0 ? capsule->to : to;
    capsule->to = to;
    capsule->radius = radius;

    return stroke->trail ? extend_trail(stroke, *capsule, error) : edit_at_once(stroke->map, capsule, error);
}

void map_stroke_end(map_stroke *stroke)
{
    scree_snapshot_destroy(stroke->start);
    scree_world_destroy(stroke->trail);
    *stroke = (map_stroke){0};
}
