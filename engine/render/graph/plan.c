/* Chooses a frame's passes, joins them into stages, and finds the fewest barriers that keep them in order. */

#include "render/graph/plan.h"

#define DEPTH_STAGES \
    (VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT)
#define COLOR_ACCESS (VK_ACCESS_2_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT)
#define WRITE_ACCESS                                                                           \
    (VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT | \
     VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT)

/* Which passes run */

static graph_set passes_that_can_run(const graph_wiring *wiring, graph_set on)
{
    graph_set able = 0, made = set_of(SCREEN_RESOURCE);

    for (uint32_t i = 0; i < wiring->pass_count; i++) {
        const wired_pass *pass = &wiring->passes[i];
        graph_set missing = used_by(&pass->uses) & ~(made | pass->declared | pass->optional);

        if (set_has(on, i) && !missing) {
            able |= set_of(i);
            made |= pass->declared;
        }
    }

    return able;
}

static graph_set passes_that_matter(const graph_wiring *wiring, graph_set able)
{
    graph_set running = 0, needed = set_of(SCREEN_RESOURCE);

    for (uint32_t i = wiring->pass_count; i-- > 0;) {
        const wired_pass *pass = &wiring->passes[i];

        if (set_has(able, i) && (!used_by(&pass->uses) || (written_by(&pass->uses) & needed))) {
            running |= set_of(i);
            needed |= used_by(&pass->uses);
        }
    }

    return running;
}

/* Stages */

static bool can_join(const graph_wiring *wiring, const graph_stage *stage, const wired_pass *pass)
{
    const wired_pass *first = &wiring->passes[stage->first];
    const resource_uses *old = &stage->uses, *new = &pass->uses;

    /* Under multiview a timestamp takes a query for each view, so those passes are timed from outside. */
    if (pass->attachment_count == 0 || pass->targets.view_mask)
        return false;

    if (pass->attachment_count != first->attachment_count ||
        memcmp(pass->attachments, first->attachments, sizeof pass->attachments) != 0)
        return false;

    graph_set hazards = (written_by(old) & bound_by(new)) | (bound_by(old) & written_by(new));
    graph_set in_two_layouts = (sampled_by(old) & new->by_kind[USE_STORAGE_READ]) |
                               (old->by_kind[USE_STORAGE_READ] & sampled_by(new));
    return !hazards && !in_two_layouts;
}

static void form_stages(const graph_wiring *wiring, graph_set running, graph_plan *plan)
{
    graph_stage *stage = NULL;
    graph_set made = 0;

    for (uint32_t i = 0; i < wiring->pass_count; i++) {
        const wired_pass *pass = &wiring->passes[i];
        if (!set_has(running, i))
            continue;

        if (!stage || !can_join(wiring, stage, pass)) {
            stage = &plan->stages[plan->stage_count++];
            *stage = (graph_stage){.first = i};
        }

        stage->passes |= set_of(i);
        stage->last = i;
        stage->fresh |= written_by(&pass->uses) & ~made;
        made |= written_by(&pass->uses);

        for (int kind = 0; kind < USE_KIND_COUNT; kind++)
            stage->uses.by_kind[kind] |= pass->uses.by_kind[kind] & made;
    }
}

/* Goes from the last stage to the first. Readers of a multisampled image are turned to its copy, and the last
   stage to write the image before them resolves it. */
static void plan_stores(const graph_wiring *wiring, graph_plan *plan)
{
    graph_set used_later = set_of(SCREEN_RESOURCE), awaited = 0;

    for (graph_stage *stage = plan->stages + plan->stage_count; stage != plan->stages;) {
        stage--;
        stage->kept = used_later;
        stage->resolved = awaited & written_by(&stage->uses);
        awaited &= ~stage->resolved;

        for (uint32_t i = 0; i < wiring->resource_count; i++) {
            uint32_t copy = wiring->resources[i].sampled_as;

            if (copy != i && set_has(stage->uses.by_kind[USE_SAMPLED], i)) {
                stage->uses.by_kind[USE_SAMPLED] ^= set_of(i) | set_of(copy);
                awaited |= set_of(i);
            }
        }

        used_later |= used_by(&stage->uses);
    }

    plan->resources = used_later;
}

void plan_frame(const graph_wiring *wiring, graph_set passes_on, graph_plan *plan)
{
    plan->stage_count = 0;
    form_stages(wiring, passes_that_matter(wiring, passes_that_can_run(wiring, passes_on)), plan);
    plan_stores(wiring, plan);
}

VkAttachmentLoadOp stage_load_op(const graph_wiring *wiring, const graph_stage *stage, uint32_t attachment)
{
    if (!set_has(stage->fresh, attachment))
        return VK_ATTACHMENT_LOAD_OP_LOAD;

    return wiring->resources[attachment].image->needs_no_clear ? VK_ATTACHMENT_LOAD_OP_DONT_CARE
                                                               : VK_ATTACHMENT_LOAD_OP_CLEAR;
}

VkAttachmentStoreOp stage_store_op(const graph_stage *stage, uint32_t attachment)
{
    if (!set_has(written_by(&stage->uses), attachment))
        return VK_ATTACHMENT_STORE_OP_NONE;

    return set_has(stage->kept, attachment) ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE;
}

/* Barriers */

static bool is_resolved_into(const graph_wiring *wiring, const graph_stage *stage, uint32_t copy)
{
    for (uint32_t i = 0; i < copy; i++) {
        if (wiring->resources[i].sampled_as == copy)
            return set_has(stage->resolved, i);
    }

    return false;
}

static VkPipelineStageFlags2 shader_stages(const wired_pass *pass, const graph_resource *resource)
{
    if (pass->attachment_count == 0)
        return VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT;

    /* A tiled GPU shades vertices long before fragments, and would stall if those waited for an image. */
    return VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT |
           (resource->buffer ? VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT : 0);
}

static gpu_use use_of_kind(const wired_pass *pass, const graph_resource *resource, use_kind kind)
{
    VkPipelineStageFlags2 shaders = shader_stages(pass, resource);
    VkImageLayout storage = resource->image ? VK_IMAGE_LAYOUT_GENERAL : VK_IMAGE_LAYOUT_UNDEFINED;
    VkImageLayout read_only = is_depth_format(resource->format)
                                  ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_READ_ONLY_OPTIMAL
                                  : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    switch (kind) {
    case USE_COLOR:
        return (gpu_use){VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT, COLOR_ACCESS,
                         VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    case USE_DEPTH:
        return (gpu_use){DEPTH_STAGES,
                         VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT |
                             VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
                         VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    case USE_DEPTH_TEST:
        return (gpu_use){DEPTH_STAGES, VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_READ_BIT, read_only};
    case USE_SAMPLED:
    case USE_EACH_SAMPLE:
        return (gpu_use){shaders, VK_ACCESS_2_SHADER_SAMPLED_READ_BIT, read_only};
    case USE_STORAGE_READ:
        return (gpu_use){shaders, VK_ACCESS_2_SHADER_STORAGE_READ_BIT, storage};
    case USE_STORAGE_WRITE:
        return (gpu_use){shaders, VK_ACCESS_2_SHADER_STORAGE_READ_BIT | VK_ACCESS_2_SHADER_STORAGE_WRITE_BIT,
                         storage};
    default:
        return (gpu_use){VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT, VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT,
                         storage};
    }
}

/* How a stage uses a resource. It is zeroed if it does not. */
static gpu_use stage_use(const graph_wiring *wiring, const graph_stage *stage, uint32_t resource)
{
    const wired_pass *pass = &wiring->passes[stage->first];
    const graph_resource *used = &wiring->resources[resource];
    bool is_copy = is_resolved_into(wiring, stage, resource);
    gpu_use all = {0};

    if (is_copy)
        all = use_of_kind(pass, used, is_depth_format(used->format) ? USE_DEPTH : USE_COLOR);

    /* Of depth that is both written and tested, the first kind has the layout that serves both. */
    for (use_kind kind = USE_COLOR; kind < USE_KIND_COUNT; kind++) {
        if (set_has(stage->uses.by_kind[kind], resource)) {
            gpu_use use = use_of_kind(pass, used, kind);
            all = (gpu_use){all.stages | use.stages, all.access | use.access,
                            all.layout ? all.layout : use.layout};
        }
    }

    /* Vulkan counts every resolve as work on colour, even that of depth. */
    if (is_copy || set_has(stage->resolved, resource)) {
        all.stages |= VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT;
        all.access |= COLOR_ACCESS;
    }

    return all;
}

uint32_t plan_barriers(const graph_wiring *wiring, const graph_stage *stage, resource_history *histories,
                       planned_barrier *barriers)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < wiring->resource_count; i++) {
        resource_history *history = &histories[i];
        gpu_use before = history->write, after = stage_use(wiring, stage, i);
        VkAccessFlags2 writes = after.access & WRITE_ACCESS;

        if (!after.stages)
            continue;

        if (set_has(stage->fresh, i) || is_resolved_into(wiring, stage, i))
            before.layout = VK_IMAGE_LAYOUT_UNDEFINED;

        /* A change of layout is a write as well, and must wait for the readers. */
        if (writes || after.layout != before.layout) {
            before.stages |= history->readers;
            *history = (resource_history){{after.stages, writes, after.layout}, writes ? 0 : after.stages};
        } else if (after.stages & ~history->readers) {
            history->readers |= after.stages;
        } else {
            continue;
        }

        barriers[count++] = (planned_barrier){i, before, after};
    }

    return count;
}
