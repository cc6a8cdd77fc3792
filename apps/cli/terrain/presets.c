/* Each preset is a field of the library's, and a region that shows it well. */

#include "cli/terrain/presets.h"

#include "core/vector.h"

typedef struct preset_layout {
    int32_t field;
    double radius; /* of a body, which is shown whole unless a region is given */
    vec3 size;     /* of the region, which lies around the origin */
} preset_layout;

static const preset_layout layouts[] = {
    [HILLS_PRESET] = {SCREE_FIELD_HILLS, 0, {256, 192, 256}},
    [PLAIN_PRESET] = {SCREE_FIELD_PLAIN, 0, {128, 128, 128}},
    [ASTEROID_PRESET] = {SCREE_FIELD_ASTEROID, 24, {128, 128, 128}},
    [PLANET_PRESET] = {SCREE_FIELD_PLANET, 100, {256, 256, 256}},
    [NOISE_PRESET] = {SCREE_FIELD_PLAIN, 0, {128, 128, 128}},
};

static scree_status choose_region(const preset_layout *layout, const terrain_input *input,
                                  scree_terrain_desc *desc, scree_error *error)
{
    for (int axis = 0; axis < 3; axis++) {
        double size = component(input->size.is_given ? input->size.at : layout->size, axis);
        double start = input->origin.is_given ? component(input->origin.at, axis) : -floor(size / 2);

        if (start + size > SCREE_TERRAIN_LIMIT)
            return FAIL(error, SCREE_OUT_OF_RANGE, "the region lies over %d cells from the origin",
                        SCREE_TERRAIN_LIMIT);

        desc->min[axis] = (int32_t)start;
        desc->max[axis] = (int32_t)(start + size);
    }

    return SCREE_OK;
}

scree_status make_preset(job *run, int32_t preset, double radius, const terrain_input *input)
{
    const preset_layout *layout = &layouts[preset];
    scree_terrain_desc desc = {.field = layout->field,
                               .seed = run->seed,
                               .cell_size = input->spacing,
                               .radius = radius > 0 ? radius : layout->radius};

    if (layout->radius == 0 || input->origin.is_given || input->size.is_given)
        TRY(choose_region(layout, input, &desc, &run->error));

    warn_of_idle_terrain_options(run, input);
    run->source.frame = (scree_terrain_frame){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    job_begin_step(run, "making the terrain", 0);
    run->world = scree_terrain_create(run->context, &desc, &run->error);
    return job_end_step(run, WORKING);
}
