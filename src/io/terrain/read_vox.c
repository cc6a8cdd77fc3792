/* Puts a MagicaVoxel file's models in their places, with a sample at the centre of each voxel. */

#include "io/color.h"
#include "io/terrain/grid.h"
#include "io/terrain/vox_file.h"

enum {
    DEEPEST_NODE = 256,
    MOST_VISITS = 1 << 18,
};

/* The frame takes a voxel's indices to its centre. */
typedef struct vox_instance {
    const vox_model *model;
    scree_terrain_frame frame;
} vox_instance;

typedef struct vox_scene {
    input *in;
    vox_file file;
    LIST_OF(vox_instance) instances;
    uint64_t visits, voxel_count;
} vox_scene;

#define Z_UP_TO_Y_UP ((scree_terrain_frame){.axes = {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}})

static scree_status add_instance(vox_scene *scene, const vox_model *model, scree_terrain_frame frame,
                                 vec3 pivot)
{
    scene->voxel_count += model->voxel_count;

    if (scene->voxel_count > MOST_GRID_SAMPLES)
        return FAIL(&scene->in->error, SCREE_OUT_OF_RANGE, "the scene is over the limit of %d voxels",
                    MOST_GRID_SAMPLES);

    frame.origin = frame_point(&frame, minus((vec3){0.5, 0.5, 0.5}, pivot));
    return LIST_PUSH(&scene->in->scratch, &scene->instances, (vox_instance){model, frame});
}

/* A node places the middle of its model, rounded down to a corner of a voxel. */
static scree_status add_shape(vox_scene *scene, uint32_t number, scree_terrain_frame frame)
{
    if (number >= scene->file.models.count)
        return FAIL(&scene->in->error, SCREE_BAD_DATA, "the scene uses model %u, which is missing", number);

    const vox_model *model = &scene->file.models.items[number];

    return add_instance(scene, model, frame,
                        (vec3){model->size[0] >> 1, model->size[1] >> 1, model->size[2] >> 1});
}

static scree_status visit_node(vox_scene *scene, uint32_t id, const scree_terrain_frame *parent,
                               uint32_t depth)
{
    uint32_t number = key_table_find(&scene->file.node_ids, &id);

    if (number == NO_INDEX)
        return FAIL(&scene->in->error, SCREE_BAD_DATA, "the scene uses node %u, which is missing", id);

    if (depth > DEEPEST_NODE || ++scene->visits > MOST_VISITS)
        return FAIL(&scene->in->error, SCREE_OUT_OF_RANGE,
                    "the scene's nodes form a cycle, or are over the limit of %d deep or %d in all",
                    DEEPEST_NODE, MOST_VISITS);

    const vox_node *node = &scene->file.nodes.items[number];
    scree_terrain_frame frame = {.origin = frame_point(parent, node->frame.origin)};

    if (node->is_hidden || key_table_find(&scene->file.hidden_layers, &node->layer) != NO_INDEX) {
        report_warning(scene->in->report, NO_ELEMENT, "a hidden object is left out");
        return SCREE_OK;
    }

    for (int axis = 0; axis < 3; axis++)
        frame.axes[axis] = combine_axes(parent->axes, node->frame.axes[axis]);

    for (size_t i = 0; i < node->child_count; i++) {
        uint32_t child = little_word(node->children + 4 * i);

        TRY(node->is_shape ? add_shape(scene, child, frame) : visit_node(scene, child, &frame, depth + 1));
    }

    return SCREE_OK;
}

static scree_status place_models(vox_scene *scene)
{
    if (scene->file.models.count == 0)
        return FAIL(&scene->in->error, SCREE_BAD_DATA, "the file holds no model");

    if (scene->file.nodes.count > 0)
        return visit_node(scene, 0, &Z_UP_TO_Y_UP, 1);

    if (scene->file.models.count > 1)
        report_warning(scene->in->report, NO_ELEMENT,
                       "models without a scene are the frames of an animation, so only the first is read");

    return add_instance(scene, &scene->file.models.items[0], Z_UP_TO_Y_UP, (vec3){0});
}

static vec3 voxel_center(const vox_instance *instance, size_t index)
{
    const uint8_t *voxel = instance->model->voxels + VOXEL_SIZE * index;

    return frame_point(&instance->frame, (vec3){voxel[0], voxel[1], voxel[2]});
}

static scree_box measure_centers(const vox_scene *scene)
{
    scree_box box = EMPTY_BOX;

    for (uint32_t i = 0; i < scene->instances.count; i++)
        for (size_t k = 0; k < scene->instances.items[i].model->voxel_count; k++)
            box = box_with_point(box, voxel_center(&scene->instances.items[i], k));

    return scene->voxel_count > 0 ? box : (scree_box){0};
}

static void stamp_instance(sample_grid *grid, const vox_instance *instance, vec3 first,
                           const uint8_t *palette)
{
    for (size_t i = 0; i < instance->model->voxel_count; i++) {
        vec3 at = minus(voxel_center(instance, i), first);
        size_t index = (size_t)(at.x + grid->size[0] * (at.y + grid->size[1] * at.z));
        uint8_t number = instance->model->voxels[VOXEL_SIZE * i + 3];

        if (number == 0)
            continue;

        grid->samples[index] = 1;
        grid->materials[index] = (uint8_t)(number - 1);

        const uint8_t *color = palette + (size_t)4 * (number - 1U);

        grid->colors[number - 1] = opaque_color(color[RED], color[GREEN], color[BLUE]);
    }
}

/* The default palette is a cube of six levels a channel, from white down to just before black, and then ramps
   of red, green, blue and grey through the ten levels that the cube lacks. */
static void make_default_palette(uint8_t palette[4 * VOX_COLORS])
{
    enum {
        CUBE_COLORS = 6 * 6 * 6 - 1,
        RAMP_LENGTH = 10,
        CUBE_STEP = 0x33,
        RAMP_STEP = 0x11,
        GREY_RAMP = 3
    };

    for (uint32_t i = 0; i < VOX_COLORS; i++) {
        const uint32_t cube[] = {i / 36, i / 6 % 6, i % 6};
        uint32_t ramp = (i - CUBE_COLORS) / RAMP_LENGTH, place = (i - CUBE_COLORS) % RAMP_LENGTH;

        for (uint32_t channel = RED; channel <= BLUE; channel++) {
            uint32_t level = ramp == channel || ramp == GREY_RAMP ? RAMP_STEP * (14 - place - place / 2) : 0;

            palette[4 * i + channel] =
                (uint8_t)(i < CUBE_COLORS ? UINT8_MAX - CUBE_STEP * cube[channel] : level);
        }
    }
}

scree_status read_vox(sample_grid *grid)
{
    vox_scene scene = {.in = grid->in};
    uint8_t default_palette[4 * VOX_COLORS] = {0};
    double spacing = grid->desc->spacing;

    TRY(parse_vox(grid->in, &scene.file));
    TRY(place_models(&scene));

    scree_box centers = measure_centers(&scene);
    vec3 extent = box_size(centers);

    /* One more layer makes sure that the least value, which surrounds a volume, is air. */
    TRY(grid_set_size(grid, (double[]){extent.x + 1, extent.y + 1, extent.z + 2}));
    TRY_MEMORY(grid->samples = ARENA_ARRAY(&grid->in->scratch, float, grid_sample_count(grid)));
    TRY_MEMORY(grid->materials = ARENA_ZEROED(&grid->in->scratch, uint8_t, grid_sample_count(grid)));
    make_default_palette(default_palette);

    for (size_t i = 0; i < grid_sample_count(grid); i++)
        grid->samples[i] = -1;

    for (uint32_t i = 0; i < scene.instances.count; i++)
        stamp_instance(grid, &scene.instances.items[i], centers.min,
                       scene.file.palette ? scene.file.palette : default_palette);

    grid->field = SCREE_FIELD_VOLUME;
    grid->frame = (scree_terrain_frame){scaled(centers.min, spacing),
                                        {{spacing, 0, 0}, {0, spacing, 0}, {0, 0, spacing}}};
    return SCREE_OK;
}
