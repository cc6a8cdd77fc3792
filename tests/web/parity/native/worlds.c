/* The steps on maps, levels and terrains. */

#include "player.h"

#include <string.h>

static void create_map(player *self, options given)
{
    scree_map_desc desc = {.resolution = number_of(given, "resolution"),
                           .chunk_vertices = whole_of(given, "chunkVertices"),
                           .cloud_points = whole_of(given, "cloudPoints"),
                           .cloud_seed = whole_of(given, "cloudSeed"),
                           .uv_scale = number_of(given, "uvScale")};

    take_world(self, scree_map_create(self->context, &desc, &self->error));
}

static void scatter(player *self, options given)
{
    scree_vec3 max = point_of(given, "max");
    scree_scatter_desc desc = {.seed = whole_of(given, "seed"),
                               .max = {max.x, max.y},
                               .rectangles = whole_of(given, "rectangles"),
                               .circles = whole_of(given, "circles"),
                               .min_size = number_of(given, "minSize"),
                               .max_size = number_of(given, "maxSize"),
                               .material = whole_of(given, "material")};

    scree_map_scatter(self->world, &desc, &self->error);
}

static void create_level(player *self, options given)
{
    scree_level_desc desc = {.void_volume = whole_of(given, "voidVolume"),
                             .uv_scale = number_of(given, "uvScale")};

    take_world(self, scree_level_create(self->context, &desc, &self->error));
}

static void read_transform(options given, scree_brush_desc *desc)
{
    const double *transform = doubles_of(given, "transform");

    if (transform)
        memcpy(desc->transform, transform, sizeof desc->transform);
}

static void add_brush(player *self, options given)
{
    static const char *const shapes[] = {"box",    "wedge", "cylinder", "cone",
                                         "sphere", "hull",  "planes",   NULL};
    static const char *const actions[] = {"fill", "convert", NULL};

    scree_brush_desc desc = {.shape = choice_of(given, "shape", shapes),
                             .box = box_of(given, "box"),
                             .segments = whole_of(given, "segments"),
                             .planes = planes_of(given, "planes"),
                             .points = (const scree_vec3 *)doubles_of(given, "points"),
                             .count = length_of_list(given, "planes") + length_of_list(given, "points") / 3,
                             .action = choice_of(given, "action", actions),
                             .volume = whole_of(given, "volume"),
                             .from_volume = whole_of(given, "fromVolume"),
                             .time = (int32_t)number_of(given, "time"),
                             .material = whole_of(given, "material"),
                             .lock_uvs = flag_of(given, "lockUvs")};

    read_transform(given, &desc);
    scree_brush_add(self->world, &desc, &self->error);
}

static void move_brush(player *self, options given)
{
    scree_brush_desc desc = {0};

    scree_brush_get_desc(self->world, whole_of(given, "id"), &desc, &self->error);
    read_transform(given, &desc);
    scree_brush_change(self->world, whole_of(given, "id"), &desc, &self->error);
}

static void remove_brush(player *self, options given)
{
    scree_brush_remove(self->world, whole_of(given, "id"), &self->error);
}

/* As `saddle` in player.js. */
static void fill_saddle(void *user, const scree_sample_block *block)
{
    float *next = block->distances;

    (void)user;

    for (uint32_t k = 0; k < block->size[2]; k++) {
        for (uint32_t j = 0; j < block->size[1]; j++) {
            for (uint32_t i = 0; i < block->size[0]; i++) {
                double x = block->origin[0] + (double)(i * block->step);
                double y = block->origin[1] + (double)(j * block->step);
                double z = block->origin[2] + (double)(k * block->step);

                *next++ = (float)(y - x * z / 97);
            }
        }
    }
}

static scree_noise_desc noise_of(options field)
{
    return (scree_noise_desc){.kind = flag_of(field, "ridged") ? SCREE_NOISE_RIDGED : SCREE_NOISE_PLAIN,
                              .octaves = whole_of(field, "octaves"),
                              .wavelength = number_of(field, "wavelength"),
                              .gain = number_of(field, "gain"),
                              .warp = number_of(field, "warp"),
                              .ground = number_of(field, "ground"),
                              .relief = number_of(field, "relief"),
                              .depth_limit = number_of(field, "depthLimit"),
                              .is_round = flag_of(field, "isRound")};
}

static void create_terrain(player *self, options given)
{
    static const char *const kinds[] = {"hills",   "plain",  "asteroid", "planet", "noise",
                                        "heights", "volume", "saddle",   "empty",  NULL};

    options field = member_of(given, "field");
    scree_noise_desc noise = noise_of(field);
    scree_box bounds = box_of(given, "bounds");
    scree_vec3 size = point_of(field, "size");

    scree_terrain_desc desc = {.field = cJSON_IsString(field) ? choice_of(given, "field", kinds)
                                                              : choice_of(field, "kind", kinds),
                               .seed = whole_of(given, "seed"),
                               .cell_size = number_of(given, "cellSize"),
                               .min = {(int32_t)bounds.min.x, (int32_t)bounds.min.y, (int32_t)bounds.min.z},
                               .max = {(int32_t)bounds.max.x, (int32_t)bounds.max.y, (int32_t)bounds.max.z},
                               .radius = number_of(field, "radius"),
                               .noise = &noise,
                               .samples = floats_of(field, "samples"),
                               .size = {(uint32_t)size.x, (uint32_t)size.y, (uint32_t)size.z},
                               .iso = number_of(field, "iso")};

    if (desc.field == SCREE_FIELD_HEIGHTS)
        desc.size[2] = desc.size[1];

    if (desc.field == SCREE_FIELD_FUNCTION)
        desc.function = fill_saddle;

    take_world(self, scree_terrain_create(self->context, &desc, &self->error));
}

static void set_viewer(player *self, options given)
{
    scree_viewer viewer = {point_of(given, "at"), number_of(given, "radius"), number_of(given, "detail")};
    scree_terrain_set_viewer(self->world, 0, &viewer, &self->error);
}

static void set_anchor(player *self, options given)
{
    scree_box box = box_of(given, "box");
    scree_world_set_anchor(self->world, 0, &box, &self->error);
}

static void protect_material(player *self, options given)
{
    scree_material material = {.indestructible = true};
    scree_world_set_material(self->world, whole_of(given, "material"), &material, &self->error);
}

static void edit_world(player *self, options given)
{
    static const char *const operations[] = {"add", "subtract", "intersect", "xor", "paint", "smooth", NULL};
    static const char *const shapes[] = {"sphere", "box", "capsule", "polygon", NULL};
    static const char *const rules[] = {"even-odd", "non-zero", "positive", "negative", NULL};

    scree_edit edit = {.op = choice_of(given, "op", operations),
                       .shape = choice_of(given, "shape", shapes),
                       .at = point_of(given, "at"),
                       .to = point_of(given, "to"),
                       .radius = number_of(given, "radius"),
                       .material = whole_of(given, "material"),
                       .detach = flag_of(given, "detach"),
                       .segments = whole_of(given, "segments"),
                       .points = (const scree_vec2 *)doubles_of(given, "points"),
                       .ring_sizes = wholes_of(given, "ringSizes"),
                       .point_count = length_of_list(given, "points") / 2,
                       .ring_count = length_of_list(given, "ringSizes"),
                       .fill_rule = choice_of(given, "fillRule", rules)};

    scree_world_edit(self->world, &edit, &self->error);
}

static void update_world(player *self, options given)
{
    digest total = {0};
    uint32_t loose_count = 0;

    (void)given;
    scree_world_update(self->world, &self->error);

    for (scree_edit_result result; scree_world_next_result(self->world, &result);)
        for (uint32_t i = 0; i < result.piece_count; i++, loose_count++)
            digest_piece(self, &total, result.pieces[i]);

    for (scree_change change; scree_feed_next(self->feed, &change);)
        if (change.mesh)
            digest_mesh(self, &total, change.mesh);

    answer_with(self, scree_world_hash(self->world, &self->error), &total);
    cJSON_AddNumberToObject(self->answer, "pieces", loose_count);
}

const step world_steps[] = {
    {"createMap", create_map},
    {"scatter", scatter},
    {"createLevel", create_level},
    {"addBrush", add_brush},
    {"moveBrush", move_brush},
    {"removeBrush", remove_brush},
    {"createTerrain", create_terrain},
    {"setViewer", set_viewer},
    {"setAnchor", set_anchor},
    {"protect", protect_material},
    {"edit", edit_world},
    {"update", update_world},
    {NULL, NULL},
};
