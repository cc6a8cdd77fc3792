/* A cut's survey in one submission, whatever the number of cells. Points are labelled. Edges and triangles
   that a border may cross are marked, and compacted by prefix sums. Indirect dispatches then follow those
   edges and clip those triangles. A second submission is needed only if their records had too little room. */

#include "core/error.h"
#include "gpu/compute/commands.h"
#include "gpu/fracture/bounds.h"
#include "gpu/fracture/fracture.h"
#include "gpu/fracture/planes.h"

extern const gpu_shader fracture_labels_comp, fracture_marks_comp, fracture_compact_comp,
    fracture_crossings_comp, fracture_clips_comp;

/* As in tally.glsl. */
typedef struct list_tally {
    uint32_t groups[3];
    uint32_t count, words_needed, has_overrun;
} list_tally;

/* The work on the edges, or on the triangles. */
typedef struct element_pass {
    const gpu_shader *kernel;
    const void *points_of_elements;
    uint32_t element_count, points_in_element;
    uint32_t words_in_a_guess; /* see guess_room */

    uint32_t room; /* in words; 0 once the pass is done */
    compute_buffer elements, sums, list, words, tally_output, words_output;
    survey_list *result;
} element_pass;

typedef struct survey_job {
    const survey_request *request;
    compute_buffer points, sides, first_sides, labels, labels_output;
    element_pass passes[2];
} survey_job;

static uint64_t bytes_of(uint64_t words)
{
    return words * sizeof(uint32_t);
}

static void record_labels(compute_job *job, const survey_job *work, bool is_first)
{
    uint32_t count = work->request->point_count;
    const uint32_t push[] = {count, work->request->placed->cells.some_cell, is_first};

    compute_dispatch(job,
                     &(compute_call){
                         .shader = &fracture_labels_comp,
                         .buffers = {&work->points, &work->sides, &work->first_sides, &work->labels},
                         .push = push,
                         .push_size = sizeof push,
                         .groups = compute_groups_for(is_first ? (count + LABEL_RUN - 1) / LABEL_RUN : count),
                     });
}

static void record_marks(compute_job *job, const survey_job *work, const element_pass *pass)
{
    const uint32_t push[] = {pass->element_count, pass->points_in_element};

    compute_dispatch(job, &(compute_call){
                              .shader = &fracture_marks_comp,
                              .buffers = {&work->labels, &pass->elements, &pass->sums},
                              .push = push,
                              .push_size = sizeof push,
                              .groups = compute_groups_for(pass->element_count),
                          });
    compute_prefix_sum(job, &pass->sums, pass->element_count);
}

static void record_pass(compute_job *job, const survey_job *work, const element_pass *pass)
{
    compute_dispatch(job, &(compute_call){
                              .shader = &fracture_compact_comp,
                              .buffers = {&pass->sums, &pass->list},
                              .push = &pass->element_count,
                              .push_size = sizeof pass->element_count,
                              .groups = compute_groups_for(pass->element_count),
                          });
    compute_dispatch(job, &(compute_call){
                              .shader = pass->kernel,
                              .buffers = {&work->points, &work->sides, &work->first_sides, &work->labels,
                                          &pass->elements, &pass->list, &pass->words},
                              .push = &pass->room,
                              .push_size = sizeof pass->room,
                              .indirect = &pass->list,
                          });
    compute_copy(job, &pass->list, 0, &pass->tally_output, 0, sizeof(list_tally));
    compute_copy(job, &pass->words, 0, &pass->words_output, 0, bytes_of(pass->room));
}

static void record_open_passes(compute_job *job, void *user)
{
    const survey_job *work = user;

    for (size_t i = 0; i < COUNT_OF(work->passes); i++)
        if (work->passes[i].room > 0)
            record_pass(job, work, &work->passes[i]);

    compute_lap(job, SCREE_KERNEL_CLIPS);
}

static void record_survey(compute_job *job, void *user)
{
    const survey_job *work = user;

    record_labels(job, work, true);
    record_labels(job, work, false);
    compute_copy(job, &work->labels, 0, &work->labels_output, 0, bytes_of(work->request->point_count));
    compute_lap(job, SCREE_KERNEL_LABELS);

    for (size_t i = 0; i < COUNT_OF(work->passes); i++)
        record_marks(job, work, &work->passes[i]);

    record_open_passes(job, user);
}

static scree_status make_room(compute_job *job, element_pass *pass, uint64_t words)
{
    compute_give_back(job, &pass->words);
    compute_give_back(job, &pass->words_output);
    pass->room = (uint32_t)words;

    TRY(compute_take(job, COMPUTE_SCRATCH, bytes_of(words), &pass->words));
    return compute_take(job, COMPUTE_OUTPUT, bytes_of(words), &pass->words_output);
}

/* If every cell reaches the surface, the borders on it grow in length with the root of their number. So the
   elements that they cross go with the root of cells times elements, and the polygons with the cells too. */
static uint64_t guess_room(const compute_job *job, const element_pass *pass, uint32_t cell_count)
{
    double guess = pass->words_in_a_guess * (sqrt((double)cell_count * pass->element_count) + 256);
    uint64_t most = compute_largest_buffer(job->gpu) / sizeof(uint32_t);

    return compute_first_room(job->gpu, guess < (double)most ? (uint64_t)guess : most);
}

static scree_status prepare_pass(compute_job *job, element_pass *pass, uint32_t cell_count)
{
    uint64_t count = pass->element_count;

    TRY(compute_upload(job, pass->points_of_elements, bytes_of(count * pass->points_in_element),
                       &pass->elements));
    TRY(compute_take(job, COMPUTE_SCRATCH, bytes_of(count + 1), &pass->sums));
    TRY(compute_take(job, COMPUTE_SCRATCH, sizeof(list_tally) + bytes_of(count), &pass->list));
    TRY(compute_take(job, COMPUTE_OUTPUT, sizeof(list_tally), &pass->tally_output));
    return make_room(job, pass, guess_room(job, pass, cell_count));
}

static scree_status prepare_survey(compute_job *job, survey_job *work)
{
    const survey_request *request = work->request;
    const diagram *cells = &request->placed->cells;
    uint32_t cell_count = cells->functions.count;

    TRY(compute_upload(job, request->points, (uint64_t)request->point_count * sizeof(vec3f), &work->points));
    TRY(compute_upload(job, cells->first_sides, bytes_of(cell_count + 1), &work->first_sides));
    TRY(compute_take(job, COMPUTE_INPUT, (uint64_t)cells->first_sides[cell_count] * sizeof(shader_side),
                     &work->sides));
    write_shader_sides(request, work->sides.mapped);

    TRY(compute_take(job, COMPUTE_SCRATCH, bytes_of(request->point_count), &work->labels));
    TRY(compute_take(job, COMPUTE_OUTPUT, bytes_of(request->point_count), &work->labels_output));

    for (size_t i = 0; i < COUNT_OF(work->passes); i++)
        TRY(prepare_pass(job, &work->passes[i], cell_count));

    return SCREE_OK;
}

/* NULL without memory. */
static uint32_t *keep_words(const compute_buffer *output, uint32_t count, arena *memory)
{
    uint32_t *words = ARENA_ARRAY(memory, uint32_t, count);

    return words ? memcpy(words, output->mapped, count * sizeof(uint32_t)) : NULL;
}

/* Keeps what a pass wrote, or else gives it the room that it asked for. */
static scree_status collect_pass(compute_job *job, element_pass *pass, arena *memory)
{
    if (pass->room == 0)
        return SCREE_OK;

    list_tally tally = *(const list_tally *)pass->tally_output.mapped;

    if (tally.has_overrun)
        return SCREE_OUT_OF_MEMORY;

    if (tally.words_needed > pass->room)
        return make_room(job, pass, tally.words_needed);

    pass->room = 0;
    *pass->result = (survey_list){tally.count, keep_words(&pass->words_output, tally.words_needed, memory)};
    return pass->result->words ? SCREE_OK : SCREE_OUT_OF_MEMORY;
}

static scree_status run_survey(compute_job *job, survey_job *work, cut_survey *survey)
{
    TRY(prepare_survey(job, work));
    TRY(compute_run(job, record_survey, work));
    TRY_MEMORY(survey->labels =
                   keep_words(&work->labels_output, work->request->point_count, &survey->memory));

    for (;;) {
        for (size_t i = 0; i < COUNT_OF(work->passes); i++)
            TRY(collect_pass(job, &work->passes[i], &survey->memory));

        if (work->passes[0].room == 0 && work->passes[1].room == 0)
            return SCREE_OK;

        compute_count_repeat(job->gpu, SCREE_KERNEL_CLIPS);
        TRY(compute_run(job, record_open_passes, work));
    }
}

static bool survey_on_gpu(scree_gpu *gpu, const survey_request *request, cut_survey *survey)
{
    if (!suits_shaders(request))
        return false;

    survey_job work = {
        .request = request,
        .passes = {{.kernel = &fracture_crossings_comp,
                    .points_of_elements = request->edges,
                    .element_count = request->edge_count,
                    .points_in_element = 2,
                    .words_in_a_guess = 32,
                    .result = &survey->edges},
                   {.kernel = &fracture_clips_comp,
                    .points_of_elements = request->corners,
                    .element_count = request->triangle_count,
                    .points_in_element = 3,
                    .words_in_a_guess = 128,
                    .result = &survey->triangles}},
    };

    compute_job job = compute_open(gpu);
    return compute_close(&job, run_survey(&job, &work, survey));
}

const fracture_accelerator gpu_fracture = {survey_on_gpu};
