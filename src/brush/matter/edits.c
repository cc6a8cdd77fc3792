/* Each part of an edit is measured by the cells that it would change, and staged if there are any. The parts
   do not overlap, so none need see the others. */

#include "brush/matter/edits.h"

#include "brush/matter/detach.h"

typedef struct edit_job {
    part_writer parts;
    const queued_edit *edit;
    arena *scratch;

    scree_amount *amounts; /* for each material */
    material_set changed_materials;
    scree_box bounds;
} edit_job;

static scree_amount *amount_of(edit_job *job, uint32_t material)
{
    if (!material_set_has(&job->changed_materials, material)) {
        job->changed_materials.bits[material / 64] |= (uint64_t)1 << (material % 64);
        job->amounts[material] = (scree_amount){.material = material};
    }

    return &job->amounts[material];
}

static void count_cell(edit_job *job, const brush *part, const cell *changed)
{
    volume_rules rules = job->parts.level->rules;
    matter after = brush_act(part, rules, (matter){.volume = changed->volume, .material = changed->material});
    bool was_solid = is_solid(rules, changed->volume), stays_solid = is_solid(rules, after.volume);
    double volume = polyhedron_volume(&changed->shape);

    job->bounds = box_around_both(job->bounds, corner_bounds(&changed->shape));

    if (was_solid && stays_solid && after.material == changed->material)
        return;

    if (was_solid)
        amount_of(job, changed->material)->removed += volume;

    if (stays_solid)
        amount_of(job, after.material)->added += volume;
}

static scree_status measure_and_stage(edit_job *job, brush *part)
{
    cell_query query = {.level = job->parts.level, .view = STAGED_BRUSHES, .edit = part};
    arena_mark mark = arena_save(job->scratch);
    cell_list cells = {0};
    polyhedron region;

    TRY(staging_settle(job->parts.level, job->scratch));
    TRY(convex_to_polyhedron(part->shape, job->scratch, &region));
    TRY(find_cells(&query, &region, job->scratch, &cells));

    for (uint32_t i = 0; i < cells.count; i++)
        count_cell(job, part, &cells.items[i]);

    arena_rewind(job->scratch, mark);
    return cells.count > 0 ? stage_part(&job->parts, part) : SCREE_OK;
}

/* Takes over the brush. */
static scree_status apply_part(edit_job *job, brush *part)
{
    TRY_MEMORY(part);

    scree_status status = measure_and_stage(job, part);

    brush_release(part);
    return status;
}

/* Slabs clear what lies beyond the shape's bounds, and caps what lies within them. */
static scree_status clear_outside(edit_job *job, const convex *shape)
{
    const scree_box everywhere = box_widened((scree_box){0}, BEYOND_LEVEL);
    level_world *level = job->parts.level;
    brush_list brushes = {0};
    polyhedron_list regions = {0};
    polyhedron core;
    exact_box bounds;

    TRY(staging_settle(level, job->scratch));
    TRY(level_find_brushes(level, STAGED_BRUSHES, aabb_of_box(everywhere), job->scratch, &brushes));
    TRY(exact_box_create(box_with_room(box_of_aabb(shape->bounds)), 0, job->scratch, &bounds));
    TRY(slabs_around(bounds, bounds_of_brushes(&brushes), job->scratch, &regions, &core));

    for (uint32_t face = 0; face < shape->face_count; face++)
        TRY(peel_off(&core, &shape->planes[face], job->scratch, &regions));

    for (uint32_t i = 0; i < regions.count; i++) {
        brush *part;

        TRY(part_from_region(level, &regions.items[i], SCREE_SUBTRACT, &job->edit->indestructible,
                             job->scratch, &part));
        TRY(apply_part(job, part));
    }

    return SCREE_OK;
}

static scree_status report_amounts(const edit_job *job, scree_edit_result *result)
{
    uint32_t count = 0;

    for (uint32_t material = 0; material < SCREE_MAX_MATERIALS; material++)
        if (material_set_has(&job->changed_materials, material))
            job->amounts[count++] = job->amounts[material];

    scree_amount *amounts = ARENA_ARRAY(&job->parts.level->world.update.memory, scree_amount, count);
    TRY_MEMORY(amounts);

    memcpy(amounts, job->amounts, count * sizeof(scree_amount));
    result->amounts = amounts;
    result->amount_count = count;
    return SCREE_OK;
}

scree_status edit_apply(level_world *level, const queued_edit *edit, convex *shape, uint64_t id,
                        arena *scratch, scree_edit_result *result)
{
    staging_begin(level);

    edit_job job = {.parts = {level, id, level->update.state.latest_time, 0},
                    .edit = edit,
                    .scratch = scratch,
                    .amounts = ARENA_ARRAY(scratch, scree_amount, SCREE_MAX_MATERIALS),
                    .bounds = EMPTY_BOX};
    TRY_MEMORY(job.amounts);

    if (edit->op == SCREE_INTERSECT)
        TRY(clear_outside(&job, shape));
    else
        TRY(apply_part(&job, brush_from_edit(level->world.memory, shape, edit->op, edit->material,
                                             &edit->indestructible, level->rules)));

    if (job.parts.count == 0)
        return SCREE_OK;

    result->has_changed = true;
    result->bounds = job.bounds;
    TRY(report_amounts(&job, result));
    return edit->detach ? detach_loose_matter(&job.parts, edit, shape, scratch, result) : SCREE_OK;
}
