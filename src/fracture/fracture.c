/* The public face of a fracture: one cut, or one for each convex cell, and then the pieces. */

#include "fracture/bonds.h"
#include "fracture/cut/schedule.h"
#include "fracture/peel.h"

#include <float.h>

enum {
    DEFAULT_HULL_VERTICES = 32,
    FEWEST_HULL_VERTICES = 8
};

struct scree_fracture {
    scree_solid *solid; /* with the pattern, only until the work is done */
    scree_pattern *pattern;
    scree_fracture_desc desc;
    double tolerance;

    rounds work;
    bool has_begun;
    arena memory, scratch;
    cut_state cut;
    peeler peel;

    scree_piece **pieces;
    uint32_t piece_count, cell_count;
};

static bool is_peeling(const scree_fracture *fracture)
{
    return fracture->pattern->recipe.kind == SCREE_PATTERN_CELLS;
}

static scree_status begin_cutting(scree_fracture *fracture)
{
    cut_state *cut = &fracture->cut;

    fracture->has_begun = true;

    if (is_peeling(fracture)) {
        fracture->peel = (peeler){
            .recipe = &fracture->pattern->recipe, .desc = &fracture->desc, .memory = &fracture->memory};
        TRY(peel_begin(&fracture->peel, fracture->solid));
        return peel_advance(&fracture->peel, cut);
    }

    cut->solid = fracture->solid;
    cut->desc = &fracture->desc;
    return place_pattern(fracture->pattern, fracture->solid, &fracture->desc, &cut->memory, &cut->placed);
}

static scree_status make_pieces(scree_fracture *fracture, draft *drafts, uint32_t count,
                                const contact_list *contacts)
{
    TRY_MEMORY(fracture->pieces = heap_allocate(fracture->memory.memory, count, sizeof(scree_piece *)));

    return bond_drafts(drafts, count, contacts, fracture->tolerance, &fracture->scratch, fracture->pieces,
                       &fracture->piece_count);
}

static scree_status finish_cut(scree_fracture *fracture)
{
    cut_state *cut = &fracture->cut;

    for (contact *touch = cut->contacts.items; touch != LIST_END(&cut->contacts); touch++) {
        touch->first = cut->piece_of[touch->first];
        touch->second = cut->piece_of[touch->second];
    }

    fracture->cell_count = cut->owner_count;
    return make_pieces(fracture, cut->drafts, cut->draft_count, &cut->contacts);
}

static scree_status finish_peeling(scree_fracture *fracture)
{
    draft_list *drafts = &fracture->peel.pieces;
    contact_list contacts = {0};

    for (uint32_t i = 0; i < drafts->count; i++)
        if (drafts->items[i].solid)
            TRY(add_tagged_contacts(drafts->items, i, &fracture->scratch, &contacts));

    fracture->cell_count = fracture->peel.cell_count;
    return make_pieces(fracture, drafts->items, drafts->count, &contacts);
}

static scree_status plan_round(void *user, job_round *round)
{
    scree_fracture *fracture = user;

    if (!fracture->has_begun)
        TRY(begin_cutting(fracture));

    while (fracture->cut.solid) {
        TRY(cut_plan_round(&fracture->cut, &fracture->scratch, round));

        if (round->job_count > 0)
            return SCREE_OK;

        if (!is_peeling(fracture))
            return finish_cut(fracture);

        TRY(peel_advance(&fracture->peel, &fracture->cut));
    }

    return finish_peeling(fracture);
}

static scree_status run_job(void *user, uint32_t index, arena *scratch)
{
    scree_fracture *fracture = user;
    return cut_run_job(&fracture->cut, index, scratch);
}

static bool is_amount(double value)
{
    return isfinite(value) && value >= 0;
}

static scree_status check_desc(const scree_solid *solid, const scree_pattern *pattern,
                               const scree_fracture_desc *desc, scree_error *error)
{
    TRY(REQUIRE(error, solid));
    TRY(REQUIRE(error, pattern));

    if (!is_amount(desc->radius) || !is_amount(desc->min_volume) || !is_amount(desc->roughness))
        return FAIL(error, SCREE_INVALID_ARGUMENT,
                    "the radius, the least volume or the roughness is negative or not finite");

    if (!isfinite(desc->inside_uv_scale))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the UV scale is not finite");

    scree_box bounds = solid->info.bounds;
    double reach =
        taxicab_norm(minus(box_center(bounds), solid->skin.origin)) + taxicab_norm(box_size(bounds));

    if (fabs(desc->inside_uv_scale) * reach > FLT_MAX)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a UV scale of %g takes the UVs beyond all floats",
                    desc->inside_uv_scale);

    if (desc->roughness > 1)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a roughness of %g is not between 0 and 1", desc->roughness);

    if (desc->roughness > 0 && pattern->recipe.kind == SCREE_PATTERN_CELLS)
        return FAIL(error, SCREE_UNSUPPORTED, "convex cells of your own cannot be cut rough");

    if (desc->inside_material >= SCREE_MAX_MATERIALS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "material %u is not below the limit of %d",
                    desc->inside_material, SCREE_MAX_MATERIALS);

    if (desc->hull_vertices != 0 &&
        (desc->hull_vertices < FEWEST_HULL_VERTICES || desc->hull_vertices > SCREE_MAX_HULL_VERTICES))
        return FAIL(error, SCREE_OUT_OF_RANGE, "a hull has from %d to %d vertices, not %u",
                    FEWEST_HULL_VERTICES, SCREE_MAX_HULL_VERTICES, desc->hull_vertices);

    return check_placement(pattern, solid, desc, error);
}

scree_fracture *scree_fracture_begin(scree_solid *solid, scree_pattern *pattern,
                                     const scree_fracture_desc *desc, scree_error *error)
{
    scree_fracture_desc options = desc ? *desc : (scree_fracture_desc){0};

    if (check_desc(solid, pattern, &options, error) != SCREE_OK)
        return NULL;

    scree_fracture *fracture = HEAP_NEW(solid->context->memory, scree_fracture);

    if (!fracture) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    options.inside_uv_scale = options.inside_uv_scale != 0 ? options.inside_uv_scale : 1;
    options.hull_vertices = options.hull_vertices ? options.hull_vertices : DEFAULT_HULL_VERTICES;

    fracture->solid = solid_retain(solid);
    fracture->pattern = pattern_retain(pattern);
    fracture->desc = options;
    fracture->tolerance = solid->tolerance;
    fracture->memory = fracture->scratch = fracture->cut.memory = (arena){.memory = solid->context->memory};
    fracture->work = (rounds){.plan = plan_round,
                              .run = run_job,
                              .user = fracture,
                              .workers = solid->context->workers,
                              .scratch = &fracture->scratch};
    return fracture;
}

/* The rounds report a bare status. */
static scree_status explain(const scree_fracture *fracture, scree_error *error)
{
    scree_status status = (scree_status)shared_load(&fracture->work.failure);

    if (status == SCREE_OUT_OF_RANGE)
        return FAIL(error, status, "the planes make more than %d cells", SCREE_MAX_CELLS);

    if (status != SCREE_OK && status != SCREE_OUT_OF_MEMORY)
        return FAIL(error, status, "the pattern met the solid in an exact tie; move it a little");

    return error_explain(error, status);
}

uint32_t scree_fracture_prepare(scree_fracture *fracture, scree_error *error)
{
    if (REQUIRE(error, fracture) != SCREE_OK)
        return 0;

    uint32_t job_count = rounds_prepare(&fracture->work, &fracture->memory, NULL);
    return explain(fracture, error) == SCREE_OK ? job_count : 0;
}

scree_status scree_fracture_run_job(scree_fracture *fracture, uint32_t index, scree_error *error)
{
    TRY(REQUIRE(error, fracture));

    if (fracture->work.current.job_count == 0)
        return FAIL(error, SCREE_BAD_STATE, "no round of jobs has been prepared");

    scree_status status = rounds_run_job(&fracture->work, index, error);
    explain(fracture, error);
    return status;
}

/* Keeps only the pieces. */
static void release_work(scree_fracture *fracture)
{
    cut_release(&fracture->cut);
    peel_release(&fracture->peel);
    arena_destroy(&fracture->memory);
    arena_destroy(&fracture->scratch);
    scree_pattern_destroy(fracture->pattern);
    scree_solid_destroy(fracture->solid);

    fracture->pattern = NULL;
    fracture->solid = NULL;
}

scree_status scree_fracture_finish(scree_fracture *fracture, scree_error *error)
{
    TRY(REQUIRE(error, fracture));

    rounds_finish(&fracture->work);
    release_work(fracture);
    return explain(fracture, error);
}

scree_fracture *scree_fracture_create(scree_solid *solid, scree_pattern *pattern,
                                      const scree_fracture_desc *desc, scree_error *error)
{
    scree_fracture *fracture = scree_fracture_begin(solid, pattern, desc, error);

    if (!fracture || scree_fracture_finish(fracture, error) == SCREE_OK)
        return fracture;

    scree_fracture_destroy(fracture);
    return NULL;
}

scree_status scree_fracture_get_result(const scree_fracture *fracture, scree_fracture_result *result,
                                       scree_error *error)
{
    TRY(REQUIRE(error, fracture));
    TRY(REQUIRE(error, result));

    if (fracture->solid || !fracture->work.done)
        return FAIL(error, SCREE_BAD_STATE, "the fracture has not been finished, or has failed");

    *result = (scree_fracture_result){fracture->pieces, fracture->piece_count, fracture->cell_count};
    return SCREE_OK;
}

void scree_fracture_destroy(scree_fracture *fracture)
{
    if (!fracture)
        return;

    release_work(fracture);

    for (uint32_t i = 0; i < fracture->piece_count; i++)
        scree_piece_release(fracture->pieces[i]);

    heap_free(fracture->pieces);
    heap_free(fracture);
}
