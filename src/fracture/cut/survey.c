/* Asking the context's GPU for a survey. That is a round of one job, so that whoever plans the rounds, which
   may be a game's main thread, does not wait for the GPU. */

#include "fracture/cut/stages.h"

static const accelerator *accelerator_of(const cut_state *cut)
{
    return &cut->solid->context->accelerator;
}

scree_status start_survey(cut_state *cut, arena *scratch, stage_size *size)
{
    (void)scratch;

    if (!accelerator_takes(accelerator_of(cut), cut->solid->skin.triangles.count))
        return SCREE_OK;

    TRY_MEMORY(cut->survey = ARENA_ARRAY(&cut->memory, cut_survey, 1));

    *cut->survey = (cut_survey){.memory.memory = cut->memory.memory};
    size->item_count = 1;
    return SCREE_OK;
}

/* The bounds were rounded when the origin was added to them. */
static double extent_between(double low, double high, double origin)
{
    return greater(fabs(low - origin), fabs(high - origin)) + 0x1p-51 * (fabs(low) + fabs(high));
}

scree_status make_survey(const cut_state *cut, item_range items, arena *scratch, harvest *out)
{
    const scree_solid *solid = cut->solid;
    const accelerator *offer = accelerator_of(cut);
    vec3 low = solid->info.bounds.min, high = solid->info.bounds.max, origin = solid->skin.origin;
    (void)items, (void)scratch, (void)out;

    const survey_request request = {
        .placed = &cut->placed,
        .points = solid->skin.points.items,
        .edges = solid->edges,
        .corners = solid->corners,
        .point_count = solid->skin.points.count,
        .edge_count = solid->edge_count,
        .triangle_count = solid->skin.triangles.count,
        .extent = {extent_between(low.x, high.x, origin.x), extent_between(low.y, high.y, origin.y),
                   extent_between(low.z, high.z, origin.z)},
        .tie_distance = tie_distance(cut),
    };

    cut->survey->is_made = offer->fracture->survey(offer->gpu, &request, cut->survey);

    if (!cut->survey->is_made)
        arena_destroy(&cut->survey->memory);

    return SCREE_OK;
}

void count_shared_work(const cut_state *cut)
{
    const harvest *all = &cut->all;

    accelerator_count(accelerator_of(cut), KERNEL_LABELS, all->surveyed_labels,
                      solid_point_count(cut) - all->surveyed_labels);
    accelerator_count(accelerator_of(cut), KERNEL_CLIPS, all->surveyed_polygons,
                      all->polygons.count - all->surveyed_polygons);
}
