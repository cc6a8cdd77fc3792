/* Terrains of every field, with levels of detail and edits. */

#include "golden/scenes.h"

/* Every case of marching cubes, with values of all sizes. */
static void fill_randomly(void *user, const scree_sample_block *block)
{
    uint32_t count = block->size[0] * block->size[1] * block->size[2];

    (void)user;

    for (uint32_t i = 0; i < count; i++) {
        uint64_t bits = 1;

        for (uint32_t axis = 0, rest = i; axis < 3; rest /= block->size[axis++])
            bits = scramble(bits + (uint32_t)block->origin[axis] + rest % block->size[axis] * block->step);

        block->distances[i] = (float)((int32_t)(bits & 0xFFFF) - 0x8000) / (float)(1U << (8 + (bits >> 60)));
        block->materials[i] = (uint8_t)((bits >> 16) & 3);
    }
}

typedef struct scene {
    const char *name;
    scree_terrain_desc desc;
    scree_vec3 at;
} scene;

static const scree_noise_desc warped = {.kind = SCREE_NOISE_RIDGED, .warp = 20, .relief = 32};
static const scree_noise_desc caves = {.relief = 64, .depth_limit = 0.25};

static const scene scenes[] = {
    {.name = "hills", .desc = {.field = SCREE_FIELD_HILLS, .seed = 1}},
    {.name = "far hills", .desc = {.field = SCREE_FIELD_HILLS, .cell_size = 0.75}, .at = {7e8, 0, -6e8}},
    {.name = "plain", .desc = {.field = SCREE_FIELD_PLAIN}},
    {.name = "asteroid", .desc = {.field = SCREE_FIELD_ASTEROID, .seed = 2}, .at = {0, 20, 0}},
    {.name = "planet", .desc = {.field = SCREE_FIELD_PLANET, .radius = 1000}, .at = {0, 1000, 0}},
    {.name = "warped", .desc = {.field = SCREE_FIELD_NOISE, .noise = &warped}},
    {.name = "caves", .desc = {.field = SCREE_FIELD_NOISE, .noise = &caves, .seed = 3}},
    {.name = "random", .desc = {.field = SCREE_FIELD_FUNCTION, .function = fill_randomly}},
};

/* An emulator is slow, so a scene is cut down to a strip that runs from the viewer into the next level. */
static scree_terrain_desc strip_of(const scene *shown)
{
    scree_terrain_desc desc = shown->desc;
    const double at[] = {shown->at.x, shown->at.y, shown->at.z};
    const int32_t before[] = {0, 30, 0}, after[] = {180, 30, 30};

    for (int axis = 0; axis < 3; axis++) {
        int32_t cell = (int32_t)(at[axis] / (desc.cell_size != 0 ? desc.cell_size : 1));

        desc.min[axis] = cell - before[axis];
        desc.max[axis] = cell + after[axis];
    }

    return desc;
}

static void print_scene(scree_context *context, const scene *shown, scree_error *error)
{
    scree_terrain_desc desc = strip_of(shown);
    scree_world *terrain = scree_terrain_create(context, &desc, error);
    scree_feed *feed = scree_feed_create(terrain, error);
    scree_vec3 at = shown->at, aside = {at.x + 20, at.y + 3, at.z + 12};
    const scree_edit edits[] = {
        {.op = SCREE_ADD, .at = at, .radius = 9, .material = 1},
        {.op = SCREE_SUBTRACT, .shape = SCREE_CAPSULE, .at = at, .to = aside, .radius = 5},
        {.op = SCREE_XOR, .shape = SCREE_BOX, .at = at, .to = aside, .material = 2},
        {.op = SCREE_SMOOTH, .at = aside, .radius = 6},
    };
    digest sum = {.error = error};

    scree_terrain_set_viewer(terrain, 0, &(scree_viewer){.at = at, .radius = 170, .detail = 1}, error);

    for (size_t i = 0; i < COUNT_OF(edits); i++)
        scree_world_edit(terrain, &edits[i], error);

    digest_update(&sum, terrain, feed);
    digest_save(&sum, terrain);
    print_digest(&sum, "terrain", shown->name);
    scree_world_destroy(terrain);
}

void print_terrains(scree_context *context, scree_error *error)
{
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        print_scene(context, &scenes[i], error);
}
