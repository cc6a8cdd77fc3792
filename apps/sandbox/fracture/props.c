/* Sizes are in metres. Strengths are set so that a ball breaks each prop, and falling debris mostly does not.
 */

#include "sandbox/fracture/props.h"

#include "core/error.h"
#include "program/world_model.h"
#include "sandbox/common/solids.h"

/* Each is followed by its inside. */
enum {
    BRICK_LOOK = 0,
    GLASS_LOOK = 2,
    MARBLE_LOOK = 4,
    GLAZE_LOOK = 6,
    WOOD_LOOK = 8,
};

static const struct {
    const char *name;
    material_desc desc;
} prop_looks[] = {
    {"brick", {.color = 0x9C4A2CFF, .pattern = PATTERN_BRICK}},
    {"brick_inside", {.color = 0xE5A468FF, .pattern = PATTERN_CONCRETE, .is_triplanar = true}},
    {"glass", {.color = 0x8FD0E058, .gloss = 0.95F}},
    {"glass_inside", {.color = 0xB5FFE8FF, .gloss = 0.8F, .glow = 0.35F}},
    {"marble",
     {.color = 0xF0EBE0FF, .gloss = 0.55F, .pattern = PATTERN_MARBLE, .repeats = 0.5F, .is_triplanar = true}},
    {"marble_inside", {.color = 0xC9A56EFF, .pattern = PATTERN_ROCK, .is_triplanar = true}},
    {"glaze", {.color = 0x14569EFF, .gloss = 0.82F}},
    {"glaze_inside", {.color = 0xF5B23DFF, .pattern = PATTERN_CONCRETE, .is_triplanar = true}},
    {"wood", {.color = 0x7D5231FF, .gloss = 0.25F, .pattern = PATTERN_WOOD}},
    {"wood_inside", {.color = 0xEBCB94FF, .pattern = PATTERN_WOOD}},
};

#define PLINTH_HEIGHT 0.35
#define CRUMB_VOLUME 2e-5

static const scree_box floor_anchor = {{-100, -1, -100}, {100, 0, 100}};
static const scree_box plinth_anchor = {{-100, 0, -100}, {100, PLINTH_HEIGHT, 100}};

/* Around a point of its underside. */
static scree_box box_on(vec3 base, vec3 size)
{
    vec3 low = {base.x - size.x / 2, base.y, base.z - size.z / 2};
    return (scree_box){low, plus(low, size)};
}

static scree_structure_desc masonry(const scree_box *anchor, uint32_t look)
{
    return (scree_structure_desc){.anchors = anchor,
                                  .anchor_count = anchor ? 1 : 0,
                                  .gravity.y = -STAGE_GRAVITY,
                                  .impact_strength = 900,
                                  .inside_material = look + 1,
                                  .min_volume = CRUMB_VOLUME,
                                  .max_generation = 4};
}

/* Returns its index. */
static uint32_t add_need(exhibit *show, vec3 size, int32_t fitting_kind, double fineness)
{
    show->needs[show->need_count] = (pattern_need){size, fitting_kind, fineness};
    return show->need_count++;
}

static scree_status add_wall(exhibit *show, scree_error *error)
{
    /* The brick pattern's own proportions, so that it comes to just these bricks and courses. */
    const double half_brick = 0.26, course = 0.7 * half_brick;
    const uint32_t bricks = 10, courses = 18;

    scree_box box = box_on(WALL_AT, (vec3){2 * bricks * half_brick, courses * course, half_brick});
    scree_pattern_desc bond = {
        .kind = SCREE_PATTERN_BRICKS, .count = bricks * courses + courses / 2, .bounds = box};
    scree_vec2 tile = {4 * 2 * half_brick, 12 * course};
    prop wall = {make_block(show->context, box, tile, BRICK_LOOK, error), masonry(&floor_anchor, BRICK_LOOK),
                 add_need(show, box_size(box), SCREE_PATTERN_UNIFORM, 0.3)};

    wall.desc.density = 1800;
    wall.desc.tensile_strength = 150e3;
    wall.desc.toughness = 3500;
    wall.desc.max_pieces = 600;
    wall.desc.part_pattern = scree_pattern_create(show->context, &bond, error);
    return exhibit_add_prop(show, wall, 1, error);
}

/* The bars of its frame are its anchors. */
static scree_status add_pane(exhibit *show, scree_error *error)
{
    const vec3 size = {2.4, 2.4, 0.04}, at = PANE_AT;
    const double bar = 0.1, depth = 0.16, sill = PLINTH_HEIGHT, post = (size.x + bar) / 2;
    scree_box *bars = ARENA_ARRAY(&show->memory, scree_box, 4);

    TRY(error_explain(error, bars ? SCREE_OK : SCREE_OUT_OF_MEMORY));
    bars[0] = box_on(at, (vec3){size.x + 4 * bar, sill, 3 * depth});
    bars[1] = box_on(plus(at, (vec3){-post, sill, 0}), (vec3){bar, size.y, depth});
    bars[2] = box_on(plus(at, (vec3){post, sill, 0}), (vec3){bar, size.y, depth});
    bars[3] = box_on(plus(at, (vec3){0, sill + size.y, 0}), (vec3){size.x + 2 * bar, bar, depth});

    for (int i = 0; i < 4; i++)
        TRY(exhibit_add_fixture(show, bars[i], i == 0 ? PLINTH_LOOK : FRAME_LOOK, error));

    scree_box box = box_on(plus(at, (vec3){0, sill, 0}), size);
    prop pane = {make_block(show->context, box, (scree_vec2){1, 1}, GLASS_LOOK, error),
                 masonry(bars, GLASS_LOOK), add_need(show, size, SCREE_PATTERN_RADIAL, 1)};

    pane.desc.anchor_count = 4;
    pane.desc.part_count = 1;
    pane.desc.impact_strength = 250;
    pane.desc.density = 600; /* light, so that its shards fly */
    pane.desc.toughness = 2500;

    return exhibit_add_prop(show, pane, 1, error);
}

/* It is a stack of drums, and topples between them. */
static scree_status add_column(exhibit *show, scree_error *error)
{
    static const profile_point profile[] = {
        {0, 0, 0},          {0.56, 0, 0},      {0.58, 0.07, 0}, {0.55, 0.14, 0}, {0.46, 0.2, 0},
        {0.42, 0.26, 0.09}, {0.35, 3.5, 0.09}, {0.39, 3.56, 0}, {0.39, 3.62, 0}, {0.56, 3.8, 0},
        {0.6, 3.8, 0},      {0.6, 4, 0},       {0, 4, 0}};

    lathe_desc turning = {profile,   COUNT_OF(profile), 64, plus(COLUMN_AT, (vec3){0, PLINTH_HEIGHT, 0}),
                          {0, 1, 0}, MARBLE_LOOK};
    scree_plane joints[5];

    for (uint32_t i = 0; i < COUNT_OF(joints); i++)
        joints[i] = (scree_plane){{0, 1, 0}, 0.9 + 0.7 * i};

    TRY(exhibit_add_fixture(show, box_on(COLUMN_AT, (vec3){1.4, PLINTH_HEIGHT, 1.4}), PLINTH_LOOK, error));

    scree_pattern_desc drums = {
        .kind = SCREE_PATTERN_PLANES, .planes = joints, .plane_count = COUNT_OF(joints)};
    prop column = {make_turned(show->context, &turning, error), masonry(&plinth_anchor, MARBLE_LOOK),
                   add_need(show, (vec3){1.2, 4, 1.2}, SCREE_PATTERN_CLUSTERED, 0.15)};

    column.desc.tensile_strength = 300e3;
    column.desc.density = 1200;
    column.desc.toughness = 5000;
    column.desc.part_pattern = scree_pattern_create(show->context, &drums, error);

    return exhibit_add_prop(show, column, 3, error);
}

/* Its foot is sunk in the plinth. */
static scree_status add_torus(exhibit *show, scree_error *error)
{
    const double major = 1.05, minor = 0.42;
    vec3 center = plus(TORUS_AT, (vec3){0, PLINTH_HEIGHT + major + 0.75 * minor, 0});

    TRY(exhibit_add_fixture(show, box_on(TORUS_AT, (vec3){2, PLINTH_HEIGHT, 1.2}), PLINTH_LOOK, error));

    prop torus = {make_round(show->context, center, major, minor, GLAZE_LOOK, error),
                  masonry(&plinth_anchor, GLAZE_LOOK),
                  add_need(show, (vec3){2 * major, 2 * major, 2 * minor}, SCREE_PATTERN_UNIFORM, 0.5)};

    torus.desc.density = 1200;
    torus.desc.tensile_strength = 200e3;
    torus.desc.part_count = 4;
    return exhibit_add_prop(show, torus, 16, error);
}

/* Loose beams, piled crosswise, to drag about. */
static scree_status add_timber(exhibit *show, scree_error *error)
{
    const double side = 0.24, length = 1.5, spread = 0.45;

    for (int way = 0; way < 2; way++) {
        vec3 size = {way == 0 ? length : side, side, way == 0 ? side : length};
        prop beam = {NULL, masonry(NULL, WOOD_LOOK), add_need(show, size, SCREE_PATTERN_SPLINTERS, 2)};

        beam.desc.density = 600;
        beam.desc.impact_strength = 600;

        for (int layer = way; layer < 3; layer += 2) {
            for (int hand = -1; hand <= 1; hand += 2) {
                vec3 offset = {hand * spread * way, layer * side, hand * spread * (1 - way)};

                beam.solid = make_block(show->context, box_on(plus(TIMBER_AT, offset), size),
                                        (scree_vec2){1, 1}, WOOD_LOOK, error);
                TRY(exhibit_add_prop(show, beam, 1, error));
            }
        }
    }

    return SCREE_OK;
}

static scree_status add_looks(exhibit *show)
{
    scree_model_material *materials = ARENA_ARRAY(&show->memory, scree_model_material, COUNT_OF(prop_looks));
    const scree_model_material **list =
        ARENA_ARRAY(&show->memory, const scree_model_material *, COUNT_OF(prop_looks));

    TRY_MEMORY(materials);
    TRY_MEMORY(list);

    for (uint32_t i = 0; i < COUNT_OF(prop_looks); i++) {
        materials[i] = plain_model_material(prop_looks[i].name, prop_looks[i].desc.color);
        materials[i].roughness = 1 - prop_looks[i].desc.gloss;
        list[i] = &materials[i];
        TRY(LIST_PUSH(&show->memory, &show->looks, prop_looks[i].desc));
    }

    show->data = (scree_model_data){.materials = list, .material_count = COUNT_OF(prop_looks)};
    return SCREE_OK;
}

scree_status exhibit_add_built_in(exhibit *show, scree_error *error)
{
    show->scale = 1;

    TRY(error_explain(error, add_looks(show)));
    TRY(add_wall(show, error));
    TRY(add_pane(show, error));
    TRY(add_column(show, error));
    TRY(add_torus(show, error));
    return add_timber(show, error);
}
