/* Writes a small save of each kind into the working folder, for a new version of the format to keep.
   Between them they use every optional part of it. */

#include "support/brush/levels.h"
#include "support/fracture/structures.h"
#include "support/terrain/terrains.h"

#include <scree/io.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    LARGEST_SAVE = 1 << 16,
    VOLUME_SIDE = 10,
};

static scree_context *context;
static uint8_t buffer[LARGEST_SAVE];

static const scree_texture mortar = {".png",          "pixels",         6,
                                     .clamp_u = true, .mirror_v = true, .strength = 0.5F};

static const scree_model_material brick = {"brick",
                                           .color = {0.5F, 0.25F, 0.125F, 1},
                                           .emissive = {0, 2, 0},
                                           .metallic = 0.25F,
                                           .roughness = 0.75F,
                                           .alpha_mode = SCREE_ALPHA_MASK,
                                           .alpha_cutoff = 0.375F,
                                           .double_sided = true,
                                           .textures = {[SCREE_TEXTURE_NORMAL] = &mortar}};

static const scree_model_material *const materials[] = {&brick};

static void write_buffer(const char *path, size_t size)
{
    FILE *file = fopen(path, "wb");

    assert_that(size > 0 && file && fwrite(buffer, 1, size, file) == size && fclose(file) == 0);
}

static void write_world(const char *path, scree_world *world, const scree_terrain_frame *frame)
{
    assert_ok(scree_world_write(context, world, path, &(scree_world_write_desc){.frame = frame}, NULL, NULL));
    scree_world_destroy(world);
}

/* A beam with three holes, between an indestructible post and an anchor. */
static scree_world *make_map(void)
{
    scree_world *map = new_map(&(scree_map_desc){1.0 / 256, 8, .uv_scale = 0.5, .never_merge = true});

    queue_edit(map, rect_edit(SCREE_ADD, 0, 0, 40, 4));
    queue_edit(map, with_material(1, rect_edit(SCREE_PAINT, 20, 0, 24, 4)));
    queue_edit(map, with_material(2, rect_edit(SCREE_ADD, 0, 4, 4, 10)));

    for (int x = 8; x <= 16; x += 4)
        queue_edit(map, rect_edit(SCREE_SUBTRACT, x, 1, x + 1, 2));

    update_world(map);
    make_indestructible(map, 2);
    assert_ok(scree_world_set_material(map, 1, &(scree_material){.color = 0x8040C0FF}, NULL));
    assert_ok(scree_world_set_anchor(map, 3, &(scree_box){{39, 0, 0}, {41, 4, 0}}, NULL));
    return map;
}

/* A floor with a notch, a pillar, a pool and a block apart. */
static scree_world *make_level(void)
{
    scree_world *level = new_level(&(scree_level_desc){.hidden_volumes = 1 << 3, .uv_scale = 0.25});
    scree_brush_desc floor = made_of(1, box_brush(0, 0, 0, 8, 1, 8));
    scree_brush_desc pillar = made_of(2, moved_by((vec3){1, 1, 1}, box_brush(0, 0, 0, 2, 3, 2)));
    scree_brush_desc block = at_time(-5, box_brush(20, 0, 0, 22, 2, 2));
    const scree_face_style style = {300, {1, 0, 0, 0.5F}, {0, 1, 1, 0}};

    floor.user_data = 0x1122334455667788;
    pillar.styles = &style;
    pillar.style_count = 1;
    pillar.lock_uvs = true;
    block.action = SCREE_BRUSH_TABLE;
    block.table[SCREE_VOLUME_AIR] = SCREE_VOLUME_SOLID;

    add_brush(level, floor);
    add_brush(level, pillar);
    add_brush(level, converting(SCREE_VOLUME_AIR, SCREE_VOLUME_WATER, box_brush(4, 0, 4, 8, 2, 8)));
    add_brush(level, block);
    remove_brush(level, add_brush(level, box_brush(30, 0, 0, 31, 1, 1)));
    make_indestructible(level, 2);
    apply_edit(level, cuboid_edit(SCREE_SUBTRACT, (vec3){5, 0, 0}, (vec3){7, 1, 1}));
    return level;
}

static void write_scene(void)
{
    const char *const keys[] = {"classname", "origin"}, *const values[] = {"light", "1 2 3"};
    const scree_entity world = {"world", .level = make_level()};
    const scree_entity lamp = {"lamp", .keys = keys, .values = values, .key_count = 2};
    const scree_scene_data scene = {(const scree_entity *[]){&world, &lamp}, materials, 2, 1};

    assert_ok(scree_scene_write(context, &scene, "scene.scree", NULL, NULL, NULL));
    scree_world_destroy(world.level);
}

/* With a block of material 7 from 1 to 7 cells, which is hollow. */
static scree_world *make_terrain(scree_terrain_desc desc)
{
    desc.seed = 11;
    desc.cell_size = 0.5;

    scree_world *terrain = new_terrain(&desc);

    queue_edit(terrain,
               with_material(7, cuboid_edit(SCREE_ADD, (vec3){0.5, 0.5, 0.5}, (vec3){3.5, 3.5, 3.5})));
    apply_edit(terrain, ball_edit(SCREE_SUBTRACT, (vec3){2, 2, 2}, 0.75));
    return terrain;
}

static void write_generated_terrains(void)
{
    const scree_noise_desc noise = {SCREE_NOISE_RIDGED, 3, 12, 0.625, 2, 9, 6, 2, .is_round = true};
    const point_field ground = floor_field(-2.5);

    write_world("hills.scree", make_terrain((scree_terrain_desc){0}), NULL);
    write_world("plain.scree", make_terrain((scree_terrain_desc){.field = SCREE_FIELD_PLAIN}), NULL);
    write_world("asteroid.scree", make_terrain((scree_terrain_desc){SCREE_FIELD_ASTEROID, .radius = 12}),
                NULL);
    write_world("planet.scree", make_terrain((scree_terrain_desc){SCREE_FIELD_PLANET, .radius = 14}), NULL);
    write_world("large_asteroid.scree",
                make_terrain((scree_terrain_desc){SCREE_FIELD_ASTEROID, .radius = 600}), NULL);
    write_world("large_planet.scree", make_terrain((scree_terrain_desc){SCREE_FIELD_PLANET, .radius = 3000}),
                NULL);
    write_world("noise.scree", make_terrain((scree_terrain_desc){SCREE_FIELD_NOISE, .noise = &noise}), NULL);
    write_world("function.scree", make_terrain(field_desc(&ground)), NULL);
    write_world("empty.scree", make_terrain((scree_terrain_desc){.field = SCREE_FIELD_EMPTY}), NULL);
}

/* A slope, in stripes of material. Its first layer serves as heights. */
static void write_sampled_terrains(void)
{
    static float samples[VOLUME_SIDE * VOLUME_SIDE * VOLUME_SIDE];
    static uint8_t stripes[COUNT_OF(samples)];
    const scree_terrain_frame frame = {{10, 20, 30}, {{0, 0, 2}, {0, 3, 0}, {-4, 0, 0}}};

    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        samples[i] = (float)(i % VOLUME_SIDE + i / VOLUME_SIDE % VOLUME_SIDE) / 2 + 1;
        stripes[i] = (uint8_t)(i % 3);
    }

    scree_terrain_desc desc = {SCREE_FIELD_HEIGHTS, .samples = samples, .materials = stripes,
                               .size = {VOLUME_SIDE, VOLUME_SIDE, VOLUME_SIDE}, .iso = 4.25};

    write_world("heights.scree", make_terrain(desc), NULL);
    desc.field = SCREE_FIELD_VOLUME;
    write_world("volume.scree", make_terrain(desc), &frame);
}

/* It was made inside out, so it has a record of repairs. */
static void write_solid(void)
{
    test_shape shape = shape_inside_out(shape_l());

    shape.origin = (vec3){100, 0, 0};
    shape.has_colors = true;

    for (uint32_t i = 0; i < 3 * shape.triangle_count; i++)
        for (int channel = 0; channel < 4; channel++)
            shape.corners[i].color[channel] = (uint8_t)(10 * (channel + 1));

    scree_solid *solid = new_solid(shape);
    const scree_model_write_desc desc = {.materials = materials, .material_count = 1};

    assert_ok(scree_solid_decompose(solid, NULL, NULL));
    assert_ok(scree_solid_write(context, solid, "solid.scree", &desc, NULL, NULL));
    scree_solid_destroy(solid);
}

static void write_pattern(const char *path, scree_pattern_desc desc)
{
    scree_pattern *pattern = new_pattern(desc);

    write_buffer(path, scree_pattern_save(pattern, buffer, sizeof buffer, NULL));
    scree_pattern_destroy(pattern);
}

static void write_patterns(const scree_solid *cube)
{
    const scree_plane planes[] = {{{1, 0, 0}, 0.5}, {{0, 2, 0}, 2}};
    const uint32_t both = COUNT_OF(planes);

    write_pattern("sites.scree", grid_pattern(2, 2, 1, 1));
    write_pattern("splinters.scree", (scree_pattern_desc){SCREE_PATTERN_SPLINTERS, 5, .solid = cube});
    write_pattern("bricks.scree", (scree_pattern_desc){SCREE_PATTERN_BRICKS, 7, .solid = cube});
    write_pattern("planes.scree", planes_pattern(planes, both));
    write_pattern("cells.scree",
                  (scree_pattern_desc){SCREE_PATTERN_CELLS, .planes = planes, .cell_sizes = &both,
                                       .plane_count = both, .cell_count = 1});
}

/* The quarters of the cube, and a length of the map's beam. */
static void write_pieces(scree_solid *cube)
{
    breakage broken = break_solid(cube, grid_pattern(2, 2, 1, 1), NULL);
    scree_world *map = make_map();

    apply_edit(map, rect_edit(SCREE_SUBTRACT, 26, -1, 27, 5));

    scree_edit_result cut = apply_edit(map, with_detach(rect_edit(SCREE_SUBTRACT, 30, -1, 31, 5)));

    assert_that(broken.count == 4 && cut.piece_count == 1);

    scree_piece *pieces[] = {broken.pieces[0], broken.pieces[1], broken.pieces[2], broken.pieces[3],
                             cut.pieces[0]};

    write_buffer("pieces.scree", scree_pieces_save(pieces, COUNT_OF(pieces), buffer, sizeof buffer, NULL));
    scree_world_destroy(map);
    finish_breakage(broken);
}

/* A wall that stands, with a blast in its queue. */
static void write_structure(void)
{
    scree_structure *wall =
        new_wall((scree_structure_desc){.density = 1800, .impact_strength = 70, .part_count = 3});

    assert_ok(scree_structure_update(wall, NULL));
    assert_ok(scree_structure_hit(wall, &(scree_impact){{3, 2.5, 0}, {0, 0, 900}, 0.75}, NULL));
    write_buffer("structure.scree", scree_structure_save(wall, buffer, sizeof buffer, NULL));
    scree_structure_destroy(wall);
}

int main(void)
{
    scree_solid *cube = new_solid(shape_cube(2));

    context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    assert_ok(scree_solid_decompose(cube, NULL, NULL));

    write_world("map.scree", make_map(), NULL);
    write_world("level.scree", make_level(), NULL);
    write_scene();
    write_generated_terrains();
    write_sampled_terrains();
    write_solid();
    write_patterns(cube);
    write_pieces(cube);
    write_structure();

    scree_solid_destroy(cube);
    scree_context_destroy(context);
    return EXIT_SUCCESS;
}
