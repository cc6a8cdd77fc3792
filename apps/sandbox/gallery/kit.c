/* A part's material has the part's own number. The plating is a set by itself, so that all the rest is drawn
   by a pipeline that samples no maps. */

#include "sandbox/gallery/kit.h"

#include "core/error.h"
#include "core/random.h"
#include "sandbox/common/solids.h"
#include "sandbox/gallery/exhibits.h"
#include "sandbox/gallery/patch.h"
#include "sandbox/gallery/plating.h"

enum {
    ROCK_CUTS = 22
};

/* Materials */

static material_desc look_of_part(int part)
{
    static const uint32_t glows[GLOW_COLORS] = {[GLOW_BLUE] = 0x50C8FFFF,
                                                [GLOW_PINK] = 0xFF58B0FF,
                                                [GLOW_AMBER] = 0xFFB050FF,
                                                [GLOW_GREEN] = 0x70FFB0FF};
    float step = (float)((part - PART_METAL_BALL) % ROUGHNESS_STEPS) / (ROUGHNESS_STEPS - 1);
    float gloss = 0.92F - 0.72F * step;

    if (part >= PART_PAINTED_BALL)
        return (material_desc){.color = 0xC8281EFF, .gloss = gloss};

    if (part >= PART_METAL_BALL)
        return (material_desc){.color = 0xFFD98CFF, .gloss = gloss, .metallic = 1};

    if (part >= PART_BEAD)
        return (material_desc){.color = glows[(part - PART_BEAD) % GLOW_COLORS], .glow = 6};

    if (part >= PART_ROCK || part == PART_BOULDER)
        return (material_desc){
            .color = 0x8F8478FF, .pattern = PATTERN_ROCK, .repeats = 0.5F, .is_triplanar = true};

    switch (part) {
    case PART_DECK:
        return (material_desc){.color = 0x5C6270FF,
                               .gloss = 0.68F,
                               .pattern = PATTERN_TILES,
                               .repeats = 0.125F,
                               .is_triplanar = true};
    case PART_POOL:
        return (material_desc){.color = 0x34373FFF, .gloss = 0.35F};
    case PART_WALL:
        return (material_desc){.color = 0x74767CFF, .gloss = 0.45F};
    case PART_STEEL_BLOCK:
    case PART_STEEL_DRUM:
        return (material_desc){.color = 0x8C929CFF, .gloss = 0.55F, .metallic = 0.7F};
    case PART_RED_BLOCK:
    case PART_FIN:
        return (material_desc){.color = 0xC2452DFF, .gloss = 0.6F};
    case PART_GLOWING_DRUM:
        return (material_desc){.color = 0x70B0FFFF, .glow = 7};
    case PART_HULL:
        return (material_desc){.color = 0xD8DCE2FF, .gloss = 0.6F, .metallic = 0.3F};
    case PART_CANOPY:
        return (material_desc){.color = 0x14283CFF, .gloss = 0.9F};
    default:
        return (material_desc){.color = 0xB8B2A6FF,
                               .gloss = 0.4F,
                               .pattern = PATTERN_MARBLE,
                               .repeats = 0.5F,
                               .is_triplanar = true};
    }
}

/* Meshes */

/* A ball with slices taken off it. `user` is its seed. */
static vec3 point_of_rock(const void *user, double u, double v)
{
    random_stream luck = {*(const uint64_t *)user};
    vec3 way = point_of_ball(NULL, u, v);
    double radius = 1.1;

    for (int i = 0; i < ROCK_CUTS; i++) {
        double turns = random_between(&luck, 0, 1), rise = random_between(&luck, 0.1, 0.9);
        double distance = random_between(&luck, 0.68, 1), facing = dot(way, point_of_ball(NULL, turns, rise));

        if (facing * radius > distance)
            radius = distance / facing;
    }

    return scaled(way, radius);
}

/* Takes over the solid, which may be NULL after a failure. */
static scree_mesh *mesh_from_solid(scree_solid *solid, scree_error *error)
{
    scree_piece *piece = solid ? scree_piece_from_solid(solid, error) : NULL;
    scree_piece_data data;
    scree_mesh *mesh =
        piece && scree_piece_get_data(piece, &data, error) == SCREE_OK ? scree_mesh_retain(data.mesh) : NULL;

    scree_piece_release(piece);
    scree_solid_destroy(solid);
    return mesh;
}

#define OUTLINE(profile, sides) ((lathe_desc){profile, COUNT_OF(profile), sides, .axis = {0, 1, 0}})

/* Without a profile for a part that is not turned. */
static lathe_desc outline_of_part(int part)
{
    static const profile_point deck[] = {
        {0, -5, 0},          {4, -4, 0}, {DECK_RADIUS - 1, -0.9, 0}, {DECK_RADIUS, -0.4, 0},
        {DECK_RADIUS, 0, 0}, {0, 0, 0}};
    static const profile_point drum[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    static const profile_point column[] = {{0, 0, 0},       {0.46, 0, 0},     {0.46, 0.2, 0},
                                           {0.34, 0.28, 0}, {0.33, 0.4, 0.1}, {0.27, 4.1, 0.1},
                                           {0.29, 4.2, 0},  {0.44, 4.5, 0},   {0, 4.5, 0}};
    static const profile_point hull[] = {{0, 0, 0},       {0.7, 0, 0},    {1, 0.15, 0},
                                         {0.85, 0.45, 0}, {0.3, 0.93, 0}, {0, 1, 0}};
    static const profile_point fin[] = {{0, 0, 0}, {1, 0, 0}, {0.3, 1, 0}, {0, 1, 0}};

    switch (part) {
    case PART_DECK:
        return OUTLINE(deck, 72);
    case PART_POOL:
    case PART_STONE_DRUM:
        return OUTLINE(drum, 56);
    case PART_STEEL_DRUM:
    case PART_GLOWING_DRUM:
        return OUTLINE(drum, 20);
    case PART_COLUMN:
        return OUTLINE(column, 40);
    case PART_HULL:
        return OUTLINE(hull, 8);
    case PART_FIN:
        return OUTLINE(fin, 4);
    default:
        return (lathe_desc){0};
    }
}

static scree_mesh *make_part(scree_context *context, int part, scree_error *error)
{
    static const scree_box block = {{-0.5, 0, -0.5}, {0.5, 1, 0.5}};
    uint16_t material = (uint16_t)part;
    uint64_t seed = material;
    lathe_desc outline = outline_of_part(part);

    outline.material = material;

    if (outline.profile)
        return mesh_from_solid(make_turned(context, &outline, error), error);

    if (part == PART_WALL || part == PART_STONE_BLOCK || part == PART_STEEL_BLOCK || part == PART_RED_BLOCK ||
        part == PART_PLATED_BLOCK)
        return mesh_from_solid(make_block(context, block, (scree_vec2){1, 1}, material, error), error);

    if (part == PART_BOULDER)
        return make_patch(context, &(patch_desc){point_of_rock, &seed, 48, 24, material}, error);

    if (part >= PART_ROCK && part < PART_BEAD)
        return make_patch(context, &(patch_desc){point_of_rock, &seed, 10, 6, material}, error);

    if (part >= PART_BEAD && part < PART_BULB)
        return make_patch(context, &(patch_desc){point_of_ball, NULL, 4, 2, material}, error);

    if (part >= PART_BULB && part < PART_METAL_BALL)
        return make_patch(context, &(patch_desc){point_of_ball, NULL, 20, 10, material}, error);

    return make_patch(context, &(patch_desc){point_of_ball, NULL, 32, 16, material}, error);
}

scree_status kit_make(gallery_kit *kit, const stage *shared, scree_error *error)
{
    material_desc looks[PART_COUNT];

    kit->painter = shared->painter;

    for (int part = 0; part < PART_COUNT; part++) {
        looks[part] = look_of_part(part);
        kit->meshes[part] = make_part(shared->context, part, error);
        TRY(error->code);
    }

    kit->materials = material_set_create(shared->painter, looks, PART_COUNT, error);
    kit->plating = make_plating(shared, error);
    return error->code;
}

void kit_free(gallery_kit *kit)
{
    for (int part = 0; part < PART_COUNT; part++)
        scree_mesh_release(kit->meshes[part]);

    material_set_destroy(kit->materials);
    material_set_destroy(kit->plating);
}

void draw_part(const gallery_kit *kit, kit_part part, transform place, const draw_style *style)
{
    bool is_plated = part == PART_PLATED_BLOCK || part == PART_PLATED_BALL;
    draw_style placed = style ? *style : (draw_style){0};
    scree_mesh_data mesh = {0};

    scree_mesh_get_data(kit->meshes[part], &mesh, NULL);
    placed.at = mesh.origin;
    placed.parent = &place;
    draw_mesh(kit->painter, kit->meshes[part], is_plated ? kit->plating : kit->materials, &placed);
}
