/* Sites bring their own diagram. Planes get one that is made to the size of the solid. */

#include "fracture/pattern/placement.h"

#include "core/space.h"
#include "fracture/pattern/envelope.h"
#include "mesh/solid.h"

/* Of a scale, and of a distance: beyond this, products could overflow. */
static const double largest_factor = 1e50;

static vec3 scale_of(const scree_fracture_desc *desc)
{
    return (vec3){desc->scale.x != 0 ? desc->scale.x : 1, desc->scale.y != 0 ? desc->scale.y : 1,
                  desc->scale.z != 0 ? desc->scale.z : 1};
}

/* Where the pattern's three axes point. */
static void turn_axes(const double rotation[4], vec3 axes[3])
{
    double longest =
        greater(largest_magnitude((vec3){rotation[0], rotation[1], rotation[2]}), fabs(rotation[3]));
    vec3 v = {0};
    double w = 1;

    if (longest > 0) {
        v = (vec3){rotation[0] / longest, rotation[1] / longest, rotation[2] / longest};
        w = rotation[3] / longest;
    }

    for (int i = 0; i < 3; i++) {
        vec3 axis = {i == 0, i == 1, i == 2};
        vec3 twist = scaled(cross(v, axis), 2 / (dot(v, v) + w * w));

        axes[i] = plus(axis, plus(scaled(twist, w), cross(v, twist)));
    }
}

/* To the space in which a point p of the pattern lies at (p - center) / radius, and back. */
static void place_frame(const scree_solid *solid, const scree_fracture_desc *desc, vec3 center, double radius,
                        placement *placed)
{
    vec3 impact = minus(desc->at, solid->skin.origin), scale = scale_of(desc), axes[3], columns[3];

    turn_axes(desc->rotation, axes);
    *placed = (placement){.stretch = 1 / (radius * lesser(scale.x, lesser(scale.y, scale.z)))};

    for (int i = 0; i < 3; i++) {
        placed->to_diagram.rows[i] = scaled(axes[i], 1 / (radius * component(scale, i)));
        columns[i] = scaled(axes[i], radius * component(scale, i));
    }

    for (int i = 0; i < 3; i++)
        placed->to_solid.rows[i] =
            (vec3){component(columns[0], i), component(columns[1], i), component(columns[2], i)};

    center = scaled(center, 1 / radius);
    placed->to_diagram.shift = scaled(plus(apply_transform(&placed->to_diagram, impact), center), -1);
    placed->to_solid.shift = plus(apply_transform(&placed->to_solid, center), impact);
}

static scree_box local_bounds(const scree_solid *solid)
{
    return (scree_box){minus(solid->info.bounds.min, solid->skin.origin),
                       minus(solid->info.bounds.max, solid->skin.origin)};
}

scree_plane plane_of_gap(const placement *placed, const affine *gap)
{
    affine on_solid = pull_back(&placed->to_diagram, gap);
    double length = length_of(on_solid.slope);

    return (scree_plane){scaled(on_solid.slope, -1 / length), on_solid.offset / length};
}

scree_status check_placement(const scree_pattern *pattern, const scree_solid *solid,
                             const scree_fracture_desc *desc, scree_error *error)
{
    const double *rotation = desc->rotation;
    vec3 scale = scale_of(desc);

    if (!vec3_is_finite(desc->at) || !vec3_is_finite(scale) || !isfinite(rotation[3]) ||
        !vec3_is_finite((vec3){rotation[0], rotation[1], rotation[2]}))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the pattern's place, rotation or scale is not finite");

    double least_scale = lesser(scale.x, lesser(scale.y, scale.z));

    if (least_scale < 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the pattern's scale is negative");

    if (least_scale < 1 / largest_factor ||
        greater(largest_magnitude(scale), largest_magnitude(desc->at)) > largest_factor)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the pattern's place or scale is beyond %g", largest_factor);

    if (pattern->recipe.kind != SCREE_PATTERN_SITES || pattern->recipe.sites.count == 1)
        return SCREE_OK;

    scree_box bounds = local_bounds(solid);
    placement placed;

    place_frame(solid, desc, pattern->center, pattern->radius, &placed);

    if (length_of(apply_transform(&placed.to_diagram, box_center(bounds))) +
            placed.stretch * length_of(box_size(bounds)) >
        SITE_DIAGRAM_REACH)
        return FAIL(error, SCREE_OUT_OF_RANGE,
                    "the solid reaches over a million times further than the pattern's sites");

    return SCREE_OK;
}

/* A diagram whose unit ball holds the solid, and the signed distances of the planes in it. */
static scree_status fit_planes(const scree_plane *planes, uint32_t count, const scree_solid *solid,
                               const scree_fracture_desc *desc, arena *memory, placement *placed,
                               affine **distances)
{
    scree_box bounds = local_bounds(solid);
    vec3 center = box_center(bounds);
    double radius = length_of(box_size(bounds)) / 2 + 64 * solid->tolerance;
    placement pattern;

    place_frame(solid, desc, (vec3){0}, 1, &pattern);

    *placed = (placement){
        .to_diagram = {{{1 / radius, 0, 0}, {0, 1 / radius, 0}, {0, 0, 1 / radius}},
                       scaled(center, -1 / radius)},
        .to_solid = {{{radius, 0, 0}, {0, radius, 0}, {0, 0, radius}}, center},
        .stretch = 1 / radius,
    };

    TRY_MEMORY(*distances = ARENA_ARRAY(memory, affine, count));

    for (uint32_t i = 0; i < count; i++) {
        affine on_solid = pull_back(&pattern.to_diagram, &(affine){planes[i].normal, -planes[i].offset});
        affine distance = pull_back(&placed->to_solid, &on_solid);
        double length = length_of(distance.slope);

        (*distances)[i] = (affine){scaled(distance.slope, 1 / length), distance.offset / length};
    }

    return SCREE_OK;
}

/* Minus the mean distance from the planes, as it runs within the cell around a point. Planes that miss the
   unit ball count for nothing. */
static affine slice_function(const affine *distances, uint32_t count, vec3 point)
{
    affine sum = {0};

    for (uint32_t i = 0; i < count; i++) {
        double weight = (value_at(&distances[i], point) > 0 ? -1.0 : 1.0) / count;

        if (fabs(distances[i].offset) < 1)
            sum = (affine){plus(sum.slope, scaled(distances[i].slope, weight)),
                           sum.offset + distances[i].offset * weight};
    }

    return sum;
}

/* The cells between planes are those of the lowest of all such functions. Where a vertex shows that one is
   still missing, it is added; when none does, the diagram is complete. */
static scree_status build_slices(const affine *distances, uint32_t count, arena *memory, diagram *cells)
{
    /* Well above what functions are raised by, and below what a float shows even when shared among all
     * planes. */
    const double least_gain = 0x1p-35;

    index_list unchecked = {0};
    envelope builder;

    TRY(envelope_begin(&builder, 1, memory));
    TRY(envelope_add_function(&builder, slice_function(distances, count, (vec3){0})));

    for (uint32_t cell = 0, near = NO_INDEX; cell < builder.cells.functions.count; cell++) {
        if (cell == SCREE_MAX_CELLS)
            return SCREE_OUT_OF_RANGE;

        TRY(envelope_insert(&builder, cell, near));

        for (uint32_t i = 0; i < builder.fresh.count; i++)
            TRY(LIST_PUSH(memory, &unchecked, builder.fresh.items[i]));

        while (unchecked.count > 0 && builder.cells.functions.count == cell + 1) {
            near = unchecked.items[--unchecked.count];

            const diagram_vertex *vertex = &builder.cells.vertices.items[near];
            affine lowest = slice_function(distances, count, vertex->at);
            double gain = value_at(&builder.cells.functions.items[cell_at_vertex(vertex)], vertex->at) -
                          value_at(&lowest, vertex->at);

            if (envelope_has_vertex(&builder, near) && gain > least_gain + 4 * vertex->error)
                TRY(envelope_add_function(&builder, lowest));
        }
    }

    return envelope_finish(&builder, memory, cells);
}

scree_status place_pattern(const scree_pattern *pattern, const scree_solid *solid,
                           const scree_fracture_desc *desc, arena *memory, placement *placed)
{
    const pattern_recipe *recipe = &pattern->recipe;
    affine *distances;

    if (recipe->kind == SCREE_PATTERN_PLANES) {
        TRY(fit_planes(recipe->planes.items, recipe->planes.count, solid, desc, memory, placed, &distances));
        return build_slices(distances, recipe->planes.count, memory, &placed->cells);
    }

    place_frame(solid, desc, pattern->center, pattern->radius, placed);
    placed->cells = pattern->cells;
    placed->owners = recipe->owners.count > 0 ? recipe->owners.items : NULL;
    return SCREE_OK;
}

/* The cell is where zero is lower than minus each distance. */
scree_status place_convex_cell(const scree_plane *planes, uint32_t count, uint32_t owner,
                               const scree_solid *solid, const scree_fracture_desc *desc, arena *memory,
                               placement *placed, bool *touches)
{
    uint32_t *owners = ARENA_ARRAY(memory, uint32_t, (uint64_t)count + 1);
    affine *distances;
    envelope builder;

    TRY_MEMORY(owners);
    TRY(fit_planes(planes, count, solid, desc, memory, placed, &distances));
    TRY(envelope_begin(&builder, 1, memory));
    TRY(envelope_add_function(&builder, (affine){0}));

    *touches = true;

    for (uint32_t i = 0; i < count; i++)
        *touches &= distances[i].offset < 1;

    for (uint32_t i = 0; i < count && *touches; i++)
        if (distances[i].offset > -1)
            TRY(envelope_add_function(&builder,
                                      (affine){scaled(distances[i].slope, -1), -distances[i].offset}));

    for (uint32_t cell = 0; cell < builder.cells.functions.count; cell++) {
        owners[cell] = cell == 0 && *touches ? owner : STAYS;
        TRY(envelope_insert(&builder, cell, NO_INDEX));
    }

    placed->owners = owners;
    return envelope_finish(&builder, memory, &placed->cells);
}
