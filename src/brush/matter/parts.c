/* From convex regions to staged brushes. */

#include "brush/matter/parts.h"

scree_status edit_shape_from_planes(const level_world *level, const exact_plane_list *planes,
                                    uint32_t material, arena *scratch, convex **shape)
{
    scree_face_style *styles = ARENA_ARRAY(scratch, scree_face_style, planes->count);
    TRY_MEMORY(styles);

    for (uint32_t i = 0; i < planes->count; i++)
        styles[i] = style_with_mapping((scree_face_style){.material = material}, planes->items[i].normal,
                                       level->uv_scale);

    return convex_create(level->world.memory, planes->items, styles, planes->count, scratch, shape, NULL);
}

scree_status part_from_region(const level_world *level, const polyhedron *region, int32_t op,
                              const material_set *shield, arena *scratch, brush **part)
{
    const material_set no_materials = {0};
    arena_mark mark = arena_save(scratch);
    exact_plane_list planes = {0};
    polyhedron packed;
    convex *shape;

    TRY(polyhedron_pack(region, scratch, &packed));
    TRY(LIST_RESERVE(scratch, &planes, packed.faces.count));

    for (const polyhedron_face *face = packed.faces.items; planes.count < packed.faces.count; face++)
        planes.items[planes.count++] = face->is_flipped ? plane_flipped(*face->plane) : *face->plane;

    TRY(edit_shape_from_planes(level, &planes, 0, scratch, &shape));
    arena_rewind(scratch, mark);

    *part = brush_from_edit(level->world.memory, shape, op, 0, shield ? shield : &no_materials, level->rules);
    convex_release(shape);
    return *part ? SCREE_OK : SCREE_OUT_OF_MEMORY;
}

scree_status stage_part(part_writer *writer, brush *part)
{
    part->id = writer->id;
    part->part = writer->count++;
    part->time = writer->time;
    return stage_brush(writer->level, NULL, part, NULL);
}

scree_status stage_region(part_writer *writer, const polyhedron *region, int32_t op, arena *scratch)
{
    brush *part;
    TRY(part_from_region(writer->level, region, op, NULL, scratch, &part));

    scree_status status = stage_part(writer, part);

    brush_release(part);
    return status;
}

scree_status slabs_around(exact_box inner, scree_box outer, arena *scratch, polyhedron_list *slabs,
                          polyhedron *core)
{
    exact_box whole;

    TRY(exact_box_create(outer, 0, scratch, &whole));
    TRY(box_to_polyhedron(whole, scratch, core));

    for (int i = 0; i < 6; i++)
        TRY(peel_off(core, &inner.sides[i], scratch, slabs));

    return SCREE_OK;
}

scree_box bounds_of_brushes(const brush_list *brushes)
{
    scree_box bounds = EMPTY_BOX;

    for (uint32_t i = 0; i < brushes->count; i++)
        bounds = box_around_both(bounds, box_of_aabb(brushes->items[i]->shape->bounds));

    return box_with_room(bounds);
}
