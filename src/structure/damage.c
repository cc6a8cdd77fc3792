/* One placing of the pattern cuts every part near the impact. The cells within its radius come loose, and the
   rest of each part stays whole, so the graph hardly grows however often a structure is hit. */

#include "structure/damage.h"

#include "core/random.h"
#include "core/trig.h"
#include "mesh/convex/hull.h"
#include "mesh/mesh.h"
#include "mesh/winding.h"
#include "structure/split.h"

enum {
    /* A radius of fewer tolerances is lost in rounding. */
    LEAST_RADIUS = 16,

    /* The default pattern has three shells of sites. The last only bounds the crater. */
    CORE_SITES = 4,
    MANTLE_SITES = 14,
    CRUST_SITES = 14,
};

/* Along a spiral that turns by the golden angle, which spreads them evenly, and then shaken. */
static vec3 *add_shell(vec3 *sites, uint32_t count, double radius, random_stream *random)
{
    const double golden_turn = 0.3819660112501051;
    double start = random_between(random, 0, 1);

    for (uint32_t i = 0; i < count; i++) {
        double height = 1 - 2 * (i + random_between(random, 0.2, 0.8)) / count;
        double width = sqrt(1 - height * height);
        scree_vec2 around = unit_vector(start + i * golden_turn + random_between(random, -0.04, 0.04));

        *sites++ = scaled((vec3){width * around.x, height, width * around.y},
                          radius * random_between(random, 0.9, 1.1));
    }

    return sites;
}

scree_pattern *damage_default_pattern(scree_context *context, uint64_t seed, scree_error *error)
{
    vec3 sites[CORE_SITES + MANTLE_SITES + CRUST_SITES];
    random_stream random = {seed};
    vec3 *next = add_shell(sites, CORE_SITES, 0.25, &random);

    next = add_shell(next, MANTLE_SITES, 0.65, &random);
    add_shell(next, CRUST_SITES, 1.25, &random);

    return scree_pattern_create(
        context,
        &(scree_pattern_desc){.kind = SCREE_PATTERN_SITES, .sites = sites, .site_count = COUNT_OF(sites)},
        error);
}

/* Each step quarters the error of the logarithm. Unlike cbrt, sqrt has the same bits everywhere. */
static double cube_root(double value)
{
    double root = 1;

    for (int i = 0; i < 24; i++)
        root = sqrt(sqrt(value) * sqrt(root));

    return root;
}

static double radius_of(const scree_impact *impact, const structure_rules *rules)
{
    const double half_unit_ball = RADIANS_PER_TURN / 3;

    return impact->radius > 0 ? impact->radius
                              : cube_root(length_of(impact->impulse) / (rules->toughness * half_unit_ball));
}

/* False only if the part's bounds, or a plane across the line to its centre, keep it out of the ball. */
static bool may_reach(const graph_part *part, vec3 at, double radius)
{
    vec3 below = minus(part->bounds.min, at), above = minus(at, part->bounds.max);
    vec3 gap = {greater(0, greater(below.x, above.x)), greater(0, greater(below.y, above.y)),
                greater(0, greater(below.z, above.z))};

    if (part->fate != PART_STANDS || dot(gap, gap) > radius * radius)
        return false;

    const scree_mesh *mesh = part->mesh;
    vec3 outward = unit(minus(at, part->center));
    double extent = support_of_points((const vec3f *)mesh->positions, mesh->vertex_count, outward);

    return dot(minus(at, mesh->origin), outward) - extent <= radius;
}

static scree_status meets_material(structure_work *work, vec3 at, double radius, bool *meets)
{
    *meets = false;

    for (uint32_t i = 0; i < work->graph.parts.count && !*meets; i++) {
        const graph_part *part = &work->graph.parts.items[i];

        if (!may_reach(part, at, radius))
            continue;

        arena_mark mark = arena_save(&work->scratch);
        vec3 point = minus(at, part->mesh->origin);
        const surface_index *index;
        surface skin;

        TRY(surface_from_mesh(part->mesh, &work->scratch, &skin));
        TRY(surface_index_create(&skin, &work->scratch, &index));
        *meets = surface_distance(index, point, radius) < radius || surface_winding(index, point) != 0;
        arena_rewind(&work->scratch, mark);
    }

    return SCREE_OK;
}

/* A pattern that dwarfed the structure would hold it all in a cell or two. */
static double scale_for(const support_graph *graph, vec3 at, double radius)
{
    scree_box bounds = EMPTY_BOX;

    for (const graph_part *part = graph->parts.items; part != LIST_END(&graph->parts); part++)
        if (part->fate == PART_STANDS)
            bounds = box_with_point(box_with_point(bounds, part->bounds.min), part->bounds.max);

    return lesser(length_of(minus(box_center(bounds), at)) + length_of(box_size(bounds)) / 2, radius);
}

static scree_status break_out(structure_work *work, vec3 at, double radius)
{
    const scree_structure *structure = work->structure;
    double scale = scale_for(&work->graph, at, radius);
    scree_fracture_desc place = {.at = at, .scale = {scale, scale, scale}, .radius = radius};
    random_stream random = {work->random_state};
    uint32_t old_count = work->graph.parts.count;

    for (size_t i = 0; i < COUNT_OF(place.rotation) && structure->rules.turns_pattern; i++)
        place.rotation[i] = random_between(&random, -1, 1);

    for (uint32_t i = 0; i < old_count; i++) {
        const graph_part *part = &work->graph.parts.items[i];

        if (part->generation >= structure->rules.max_generation || !may_reach(part, at, radius))
            continue;

        /* A part that the pattern cannot cut stays whole. To fail would leave the impact queued for ever. */
        if (split_by_pattern(work, i, structure->pattern, place, SPLIT_OFF_SHARDS, NULL) ==
            SCREE_OUT_OF_MEMORY)
            return SCREE_OUT_OF_MEMORY;
    }

    if (work->graph.parts.count > old_count)
        work->random_state = random.state;

    return SCREE_OK;
}

/* Shares out what the shards from `first` on have taken of the impulse, and returns that share. */
static double push_shards(structure_work *work, uint32_t first, vec3 impulse)
{
    const structure_rules *rules = &work->structure->rules;
    graph_part *parts = work->graph.parts.items;
    double volume = 0;

    for (uint32_t i = first; i < work->graph.parts.count; i++)
        volume += parts[i].fate == PART_IS_LOOSE ? parts[i].volume : 0;

    double cost = greater(rules->toughness * volume, rules->impact_strength);
    double share = cost < length_of(impulse) ? cost / length_of(impulse) : 1;

    for (uint32_t i = first; i < work->graph.parts.count; i++)
        if (parts[i].fate == PART_IS_LOOSE)
            parts[i].impulse = scaled(impulse, share * parts[i].volume / volume);

    return share;
}

scree_status damage_apply(structure_work *work, const scree_impact *impact, double *absorbed)
{
    const structure_rules *rules = &work->structure->rules;
    double radius = radius_of(impact, rules), least_radius = LEAST_RADIUS * rules->tolerance;
    bool is_harmful = impact->radius > 0 || length_of(impact->impulse) > rules->impact_strength;
    uint32_t old_count = work->graph.parts.count;
    bool meets;

    if (is_harmful && radius >= least_radius && old_count > 0)
        TRY(break_out(work, impact->at, radius));

    if (work->graph.parts.count > old_count) {
        *absorbed = push_shards(work, old_count, impact->impulse);
        return SCREE_OK;
    }

    TRY(meets_material(work, impact->at, greater(radius, least_radius), &meets));
    *absorbed = meets ? 1 : 0;
    return SCREE_OK;
}
