/* Making a structure of a solid: what the anchors hold is cut off first, so that the bonds to it are true
   cross-sections, and then all is cut into parts. */

#include "core/space.h"
#include "fracture/pattern/pattern.h"
#include "mesh/solid.h"
#include "structure/damage.h"
#include "structure/split.h"

enum {
    DEFAULT_PART_COUNT = 64,
    DEFAULT_MAX_GENERATION = 3,
    DEFAULT_MAX_PIECES = 256,
    BOX_SIDES = 6,
    MATING_TOLERANCE = 32, /* in the solid's own tolerances */
};

/* An anchor holds what lies within this share of the solid's size, so it is enough that it touches. */
static const double anchor_margin = 0.001;

/* A smaller share of what is cut into parts joins a neighbour, since its bonds might be too fine to hold it.
 */
static const double sliver_share = 1e-5;

/* By default a loose piece under this share of the solid is dropped: no engine could simulate it. */
static const double dust_share = 1e-10;

/* A material's numbers lie within this factor of 1, which keeps their products in range. */
static const double largest_amount = 1e30;

static double or_default(double value, double fallback)
{
    return value != 0 ? value : fallback;
}

static structure_rules rules_of(const scree_solid *solid, const scree_structure_desc *desc)
{
    double tensile_strength = or_default(desc->tensile_strength, 2e6);

    return (structure_rules){
        .is_anchored = desc->anchor_count > 0,
        .density = or_default(desc->density, 2400),
        .gravity = desc->gravity,
        .tensile_strength = tensile_strength,
        .compressive_strength =
            or_default(desc->compressive_strength, lesser(10 * tensile_strength, largest_amount)),
        .impact_strength = or_default(desc->impact_strength, 50),
        .toughness = or_default(desc->toughness, 5000),
        .turns_pattern = !desc->impact_pattern,
        .inside_material = desc->inside_material,
        .inside_uv_scale = desc->inside_uv_scale,
        .tolerance = MATING_TOLERANCE * solid->tolerance,
        .min_volume =
            or_default(desc->min_volume, greater(dust_share * solid->info.volume, 1 / largest_amount)),
        .max_generation = desc->max_generation ? desc->max_generation : DEFAULT_MAX_GENERATION,
        .max_pieces = desc->max_pieces ? desc->max_pieces : DEFAULT_MAX_PIECES,
    };
}

static scree_status check_amount(double value, const char *name, scree_error *error)
{
    if (!isfinite(value) || value < 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the %s is negative or not finite", name);

    if (value < 1 / largest_amount || value > largest_amount)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the %s is not between %g and %g", name, 1 / largest_amount,
                    largest_amount);

    return SCREE_OK;
}

scree_status structure_check_rules(const structure_rules *rules, scree_error *error)
{
    TRY(check_amount(rules->density, "density", error));
    TRY(check_amount(rules->tensile_strength, "tensile strength", error));
    TRY(check_amount(rules->compressive_strength, "compressive strength", error));
    TRY(check_amount(rules->impact_strength, "impact strength", error));
    TRY(check_amount(rules->toughness, "toughness", error));
    TRY(check_amount(or_default(rules->min_volume, 1), "least volume", error));
    TRY(check_amount(or_default(fabs(rules->inside_uv_scale), 1), "UV scale", error));

    if (!vec3_is_finite(rules->gravity))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the gravity is not finite");

    if (largest_magnitude(rules->gravity) > largest_amount)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the gravity is beyond %g", largest_amount);

    if (rules->inside_material >= SCREE_MAX_MATERIALS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "material %u is not below the limit of %d",
                    rules->inside_material, SCREE_MAX_MATERIALS);

    return SCREE_OK;
}

static scree_status check_desc(const scree_structure_desc *desc, scree_error *error)
{
    if (desc->part_count > SCREE_MAX_PARTS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "%u parts are more than the limit of %d", desc->part_count,
                    SCREE_MAX_PARTS);

    if (desc->anchor_count > SCREE_MAX_ANCHORS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "%u anchors are more than the limit of %d", desc->anchor_count,
                    SCREE_MAX_ANCHORS);

    if (desc->anchor_count > 0)
        TRY(REQUIRE(error, desc->anchors));

    for (uint32_t i = 0; i < desc->anchor_count; i++)
        if (check_box(&desc->anchors[i], NULL) != SCREE_OK)
            return FAIL_AT(error, SCREE_INVALID_ARGUMENT, i,
                           "anchor %u has a NaN, or a minimum above its maximum", i);

    return SCREE_OK;
}

/* A convex cell for each anchor that meets the bounds, ending a little beyond them. */
static scree_status describe_anchors(const scree_structure_desc *desc, scree_box bounds, arena *scratch,
                                     scree_pattern_desc *cells)
{
    scree_plane *planes = ARENA_ARRAY(scratch, scree_plane, (uint64_t)BOX_SIDES * desc->anchor_count);
    uint32_t *sizes = ARENA_ARRAY(scratch, uint32_t, desc->anchor_count);
    double margin = anchor_margin * largest_magnitude(box_size(bounds));
    scree_box near = box_widened(bounds, margin);

    TRY_MEMORY(planes);
    TRY_MEMORY(sizes);
    *cells = (scree_pattern_desc){.kind = SCREE_PATTERN_CELLS, .planes = planes, .cell_sizes = sizes};

    for (uint32_t i = 0; i < desc->anchor_count; i++) {
        if (!boxes_touch(&desc->anchors[i], &near))
            continue;

        scree_box held = box_widened(boxes_shared(&desc->anchors[i], &near), margin);

        for (int axis = 0; axis < 3; axis++) {
            vec3 normal = {axis == 0, axis == 1, axis == 2};

            planes[cells->plane_count++] = (scree_plane){normal, component(held.max, axis)};
            planes[cells->plane_count++] = (scree_plane){scaled(normal, -1), -component(held.min, axis)};
        }

        sizes[cells->cell_count++] = BOX_SIDES;
    }

    return SCREE_OK;
}

static scree_status split_all(structure_work *work, scree_pattern *pattern, split_purpose purpose,
                              scree_error *error)
{
    uint32_t old_count = work->graph.parts.count;

    for (uint32_t i = 0; i < old_count; i++) {
        const graph_part *part = &work->graph.parts.items[i];
        scree_fracture_desc place = {.min_volume =
                                         purpose == SPLIT_INTO_PARTS ? sliver_share * part->volume : 0};

        if (part->fate == PART_STANDS)
            TRY(split_by_pattern(work, i, pattern, place, purpose, error));
    }

    return SCREE_OK;
}

static scree_status split_all_by(structure_work *work, const scree_pattern_desc *cells, split_purpose purpose,
                                 scree_error *error)
{
    scree_error cause = {0};
    scree_pattern *pattern = scree_pattern_create(work->structure->context, cells, &cause);
    scree_status status =
        pattern ? split_all(work, pattern, purpose, error) : FAIL(error, cause.code, "%s", cause.message);

    scree_pattern_destroy(pattern);
    return status;
}

static scree_status cut_off_anchors(structure_work *work, const scree_solid *solid,
                                    const scree_structure_desc *desc, scree_error *error)
{
    scree_pattern_desc cells;

    TRY(describe_anchors(desc, solid->info.bounds, &work->scratch, &cells));

    if (cells.cell_count > 0)
        TRY(split_all_by(work, &cells, SPLIT_OFF_ANCHORS, error));

    for (uint32_t i = 0; i < work->graph.parts.count; i++)
        if (work->graph.parts.items[i].is_fixed)
            return SCREE_OK;

    return FAIL(error, SCREE_INVALID_ARGUMENT, "no anchor touches the solid");
}

static scree_status cut_by_own_pattern(structure_work *work, scree_pattern *pattern, scree_error *error)
{
    uint32_t count = 0;

    TRY(split_all(work, pattern, SPLIT_INTO_PARTS, error));

    for (uint32_t i = 0; i < work->graph.parts.count; i++)
        count += work->graph.parts.items[i].fate == PART_STANDS && !work->graph.parts.items[i].is_fixed;

    if (count > SCREE_MAX_PARTS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the pattern makes %u parts, more than the limit of %d", count,
                    SCREE_MAX_PARTS);

    return SCREE_OK;
}

static scree_status cut_into_parts(structure_work *work, const scree_solid *solid,
                                   const scree_structure_desc *desc, scree_error *error)
{
    scree_pattern_desc cells = {.count = desc->part_count, .seed = desc->seed, .solid = solid};
    graph_part whole = {.piece = scree_piece_from_solid(solid, NULL)};

    TRY_MEMORY(whole.piece);
    TRY(graph_add_part(&work->graph, whole, &work->lists));

    if (desc->anchor_count > 0) {
        TRY(cut_off_anchors(work, solid, desc, error));
        cells.count = cells.count ? cells.count : DEFAULT_PART_COUNT;
    }

    if (desc->part_pattern)
        return cut_by_own_pattern(work, desc->part_pattern, error);

    return cells.count > 1 ? split_all_by(work, &cells, SPLIT_INTO_PARTS, error) : SCREE_OK;
}

scree_structure *scree_structure_create(scree_solid *solid, const scree_structure_desc *desc,
                                        scree_error *error)
{
    scree_structure_desc options = desc ? *desc : (scree_structure_desc){0};

    if (REQUIRE(error, solid) != SCREE_OK || check_desc(&options, error) != SCREE_OK)
        return NULL;

    structure_rules rules = rules_of(solid, &options);

    if (structure_check_rules(&rules, error) != SCREE_OK)
        return NULL;

    scree_structure *structure = structure_allocate(solid->context);

    if (!structure) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    structure->rules = rules;
    structure->random_state = options.seed;
    structure->pattern = options.impact_pattern ? pattern_retain(options.impact_pattern)
                                                : damage_default_pattern(solid->context, options.seed, error);

    structure_work work = structure_begin_work(structure);
    scree_status status =
        structure->pattern ? cut_into_parts(&work, solid, &options, error) : SCREE_OUT_OF_MEMORY;

    return structure_finish(&work, status, error);
}
