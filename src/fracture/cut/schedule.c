/* Dividing each round of a cut into jobs, and joining what they made. */

#include "fracture/cut/schedule.h"

#include "fracture/cut/stages.h"
#include "mesh/piece.h"

/* Jobs are sized by the work alone, not by the threads. */
enum {
    NANOSECONDS_FOR_A_JOB = 100000,
    MOST_JOBS = 256
};

static const struct {
    stage_start *start;
    stage_job *job;
} stages[] = {
    {start_survey, make_survey},       {start_labels, label_points}, {start_crossings, cross_edges},
    {start_tracing, trace_triangles},  {start_caps, cap_faces},      {start_fragments, find_fragments},
    {start_assembly, assemble_pieces},
};

/* Appends one list of every harvest to the same list of the whole. */
#define JOIN_LISTS(cut, list)                                                                              \
    do {                                                                                                   \
        uint64_t total = 0;                                                                                \
                                                                                                           \
        for (uint32_t i = 0; i < (cut)->harvest_count; i++)                                                \
            total += (cut)->harvests[i].list.count;                                                        \
                                                                                                           \
        TRY(LIST_RESERVE(&(cut)->memory, &(cut)->all.list, total));                                        \
                                                                                                           \
        for (const harvest *part = (cut)->harvests; part < (cut)->harvests + (cut)->harvest_count; part++) \
            for (uint32_t i = 0; i < part->list.count; i++)                                                \
                (cut)->all.list.items[(cut)->all.list.count++] = part->list.items[i];                      \
    } while (0)

static void settle_point(uint32_t *point, uint32_t first_point)
{
    *point += *point & IN_HARVEST ? first_point - IN_HARVEST : 0;
}

/* Turns a harvest's own numbers into those that its items will have in the whole. */
static void renumber(harvest *part, uint32_t first_point, uint32_t first_corner)
{
    for (uint32_t i = 0; i < part->polygons.count; i++)
        part->polygons.items[i].first_corner += first_corner;

    for (uint32_t i = 0; i < part->corners.count; i++)
        settle_point(&part->corners.items[i], first_point);

    for (uint32_t i = 0; i < part->segments.count; i++) {
        settle_point(&part->segments.items[i].from, first_point);
        settle_point(&part->segments.items[i].to, first_point);
    }

    for (uint32_t i = 0; i < part->piercings.count; i++)
        settle_point(&part->piercings.items[i].point, first_point);

    for (uint32_t i = 0; part->points.count > 0 && i < part->caps.count; i++)
        for (int j = 0; j < 3; j++)
            settle_point(&part->caps.items[i].points[j], first_point);
}

static void free_harvests(cut_state *cut)
{
    for (uint32_t i = 0; i < cut->harvest_count; i++)
        arena_destroy(&cut->harvests[i].memory);

    cut->harvest_count = 0;
}

static scree_status join_harvests(cut_state *cut)
{
    /* Leaves room for IN_HARVEST, and for the elements and facets that a cap triangle is numbered among. */
    const uint64_t most_items = 1 << 29;

    uint64_t point_count = (uint64_t)solid_point_count(cut) + cut->all.points.count,
             corner_count = cut->all.corners.count;

    for (harvest *part = cut->harvests; part < cut->harvests + cut->harvest_count; part++) {
        renumber(part, (uint32_t)point_count, (uint32_t)corner_count);
        point_count += part->points.count;
        corner_count += part->corners.count;
        cut->all.surveyed_labels += part->surveyed_labels;
        cut->all.surveyed_polygons += part->surveyed_polygons;
    }

    JOIN_LISTS(cut, ties);
    JOIN_LISTS(cut, points);
    JOIN_LISTS(cut, polygons);
    JOIN_LISTS(cut, corners);
    JOIN_LISTS(cut, places);
    JOIN_LISTS(cut, segments);
    JOIN_LISTS(cut, piercings);
    JOIN_LISTS(cut, caps);
    JOIN_LISTS(cut, fragments);

    free_harvests(cut);
    return point_count > most_items || cut->all.caps.count > most_items ? SCREE_OUT_OF_MEMORY : SCREE_OK;
}

static scree_status start_stage(cut_state *cut, arena *scratch, job_round *round)
{
    stage_size size = {0};

    TRY(stages[cut->stage++].start(cut, scratch, &size));
    arena_reset(scratch);

    if (size.item_count == 0)
        return SCREE_OK;

    uint64_t wanted_jobs = 1 + size.nanoseconds / NANOSECONDS_FOR_A_JOB;

    cut->item_count = size.item_count;
    cut->job_size =
        1 + (uint32_t)((size.item_count - 1) / (wanted_jobs < MOST_JOBS ? wanted_jobs : MOST_JOBS));
    *round = (job_round){1 + (size.item_count - 1) / cut->job_size, size.nanoseconds / 1000};

    TRY_MEMORY(cut->harvests = ARENA_ARRAY(&cut->memory, harvest, round->job_count));

    for (; cut->harvest_count < round->job_count; cut->harvest_count++)
        cut->harvests[cut->harvest_count] = (harvest){.memory.memory = cut->memory.memory};

    return SCREE_OK;
}

scree_status cut_plan_round(cut_state *cut, arena *scratch, job_round *round)
{
    if (cut->harvest_count > 0)
        TRY(join_harvests(cut));

    while (round->job_count == 0 && cut->stage < COUNT_OF(stages))
        TRY(start_stage(cut, scratch, round));

    if (round->job_count == 0)
        count_shared_work(cut);

    return SCREE_OK;
}

scree_status cut_run_job(cut_state *cut, uint32_t index, arena *scratch)
{
    uint32_t first = index * cut->job_size, left = cut->item_count - first;
    item_range items = {first, first + (left < cut->job_size ? left : cut->job_size)};

    /* A copy, so that jobs do not count their items in one another's cache lines. */
    harvest out = cut->harvests[index];
    scree_status status = stages[cut->stage - 1].job(cut, items, scratch, &out);

    cut->harvests[index] = out;
    return status;
}

void draft_release(draft *unused)
{
    piece_data_release(&unused->data);
    scree_solid_destroy(unused->solid);
    *unused = (draft){0};
}

void cut_release(cut_state *cut)
{
    for (uint32_t i = 0; i < cut->draft_count; i++)
        draft_release(&cut->drafts[i]);

    if (cut->survey)
        arena_destroy(&cut->survey->memory);

    free_harvests(cut);
    arena_destroy(&cut->memory);
    *cut = (cut_state){.memory = cut->memory};
}
