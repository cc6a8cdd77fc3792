#include "fuzz/support/uses.h"

#include "support/brush/levels.h"
#include "support/fracture/pieces.h"
#include "support/fracture/shapes.h"
#include "support/fracture/structures.h"
#include "support/map/soundness.h"
#include "support/scratch.h"
#include "support/terrain/terrains.h"

#include <stdlib.h>
#include <string.h>

/* Beyond this, the thorough checks would take the time that mutations should have. */
enum {
    MOST_CHECKED_TRIANGLES = 20000
};

void assert_mesh_is_readable(const scree_mesh *mesh)
{
    scree_mesh_data data = mesh_data_of(mesh);

    for (size_t i = 0; i < 3 * (size_t)data.triangle_count; i++)
        assert_that(data.indices[i] < data.vertex_count);

    for (size_t i = 0; i < 3 * (size_t)data.vertex_count; i++)
        assert_that(isfinite(data.positions[i]));
}

static void assert_collider_is_readable(const scree_collider *collider)
{
    scree_collider_data data = collider_data_of(collider);

    for (size_t i = 0; i < 3 * (size_t)data.point_count; i++)
        assert_that(isfinite(data.points[i]));

    for (uint32_t i = 0; i < data.hull_count; i++) {
        scree_hull hull = data.hulls[i];

        assert_that((uint64_t)hull.first_point + hull.point_count <= data.point_count);
        assert_that((uint64_t)hull.first_triangle + hull.triangle_count <= data.triangle_count);

        for (size_t corner = 0; corner < 3 * (size_t)hull.triangle_count; corner++)
            assert_that(data.triangles[3 * (size_t)hull.first_triangle + corner] < hull.point_count);
    }
}

void assert_piece_is_readable(const scree_piece *piece)
{
    scree_piece_data data = data_of_piece(piece);

    assert_that(isfinite(data.volume));
    assert_mesh_is_readable(data.mesh);

    if (data.collider)
        assert_collider_is_readable(data.collider);
}

static void assert_piece_is_closed(const scree_piece *piece)
{
    assert_piece_is_readable(piece);
    assert_int_equal(survey_mesh(data_of_piece(piece).mesh).open_edges, 0);
}

/* Worlds */

void assert_world_is_closed(scree_world *world)
{
    scree_world_info info = world_info_of(world);

    if (info.triangle_count > MOST_CHECKED_TRIANGLES)
        return;

    if (info.kind == SCREE_KIND_MAP)
        assert_map_is_sound(world);
    else if (info.kind == SCREE_KIND_LEVEL)
        assert_int_equal(survey_level(world).open_edges, 0);
    else if (terrain_info_of(world).is_whole)
        assert_int_equal(survey_world(world, NULL).open_edges, 0);
}

bool try_to_update(scree_world *world)
{
    scree_error error = {0};
    uint64_t hash = hash_of(world);

    if (!succeeded(scree_world_update(world, &error) == SCREE_OK, &error)) {
        assert_int_equal(hash_of(world), hash);
        assert_ok(scree_world_discard(world, NULL));
        return false;
    }

    bool is_flat = world_info_of(world).kind == SCREE_KIND_MAP;

    for (scree_edit_result result; scree_world_next_result(world, &result);)
        for (uint32_t i = 0; i < result.piece_count; i++)
            (is_flat ? assert_piece_is_readable : assert_piece_is_closed)(result.pieces[i]);

    return true;
}

/* NULL only for want of memory. */
static scree_world *copy_of_world(scree_context *context, const scree_world *world)
{
    int32_t kind = world_info_of(world).kind;
    saved_world save = save_of(world);
    scree_error error = {0};
    scree_world *copy;

    if (kind == SCREE_KIND_TERRAIN)
        copy = scree_terrain_load(context, save.bytes, save.size,
                                  &(scree_terrain_desc){.budget = TERRAIN_BUDGET}, &error);
    else
        copy = (kind == SCREE_KIND_MAP ? scree_map_load : scree_level_load)(context, save.bytes, save.size,
                                                                            &error);

    assert_error(&error, copy ? SCREE_OK : SCREE_OUT_OF_MEMORY);
    free(save.bytes);
    return copy;
}

/* A point of its surface, if there is one to be found, and a size that suits the world. */
static scree_edit crater_in(const scree_world *world)
{
    scree_world_info info = world_info_of(world);
    vec3 diagonal = minus(info.bounds.max, info.bounds.min);
    scree_edit crater = {
        .op = SCREE_SUBTRACT, .at = plus(info.bounds.min, scaled(diagonal, 0.5)), .segments = 8};
    scree_error error = {0};
    scree_hit hit;

    crater.radius =
        info.kind == SCREE_KIND_TERRAIN ? 2 * terrain_info_of(world).cell_size : length_of(diagonal) / 8;
    crater.detach = info.kind != SCREE_KIND_TERRAIN || terrain_info_of(world).is_whole;

    scree_ray ray = {info.bounds.max, minus((vec3){0, -crater.radius, 0}, diagonal), 16 * crater.radius};

    if (succeeded(scree_world_query_ray(world, &ray, &hit, &error) == SCREE_OK, &error) && hit.is_found)
        crater.at = hit.point;

    return crater;
}

static void ask_around(const scree_world *world, vec3 point, double reach)
{
    scree_box box = cube_around(point, reach);
    scree_error error = {0};
    scree_sample sample;
    uint64_t chunks[4];

    succeeded(scree_world_query_point(world, &point, &sample, &error) == SCREE_OK, &error);
    uint32_t count = scree_world_query_box(world, &box, chunks, COUNT_OF(chunks), NULL);

    for (uint32_t i = 0; i < count && i < COUNT_OF(chunks); i++) {
        scree_collider *collider = scree_collider_create(world, chunks[i], &error);

        if (succeeded(collider != NULL, &error))
            assert_collider_is_readable(collider);

        scree_collider_destroy(collider);
    }
}

static bool try_to_edit(scree_world *world, const scree_edit *edit)
{
    scree_error error = {0};

    return succeeded(scree_world_edit(world, edit, &error) != 0, &error) && try_to_update(world);
}

bool use_world(scree_context *context, scree_world *world)
{
    if (!world)
        return false;

    try_to_update(world);
    assert_world_is_closed(world);

    scree_edit crater = crater_in(world);
    scree_world *copy = copy_of_world(context, world);

    ask_around(world, crater.at, crater.radius);

    if (copy) {
        assert_int_equal(hash_of(copy), hash_of(world));

        if (try_to_edit(world, &crater) && try_to_edit(copy, &crater)) {
            assert_int_equal(hash_of(copy), hash_of(world));
            assert_world_is_closed(world);
        }
    }

    scree_world_destroy(copy);
    scree_world_destroy(world);
    return true;
}

/* Fracture */

static void assert_pieces_come_out_closed(scree_solid *solid, scree_pattern *pattern, vec3 at)
{
    scree_error error = {0};
    scree_fracture *fracture =
        scree_fracture_create(solid, pattern, &(scree_fracture_desc){.at = at}, &error);

    if (!succeeded(fracture != NULL, &error))
        return;

    for (uint32_t i = 0; i < result_of(fracture).piece_count; i++)
        assert_piece_is_closed(result_of(fracture).pieces[i]);

    scree_fracture_destroy(fracture);
}

bool use_solid(scree_context *context, scree_solid *solid)
{
    if (!solid)
        return false;

    scree_error error = {0};
    scree_pattern_desc desc = {.count = 4, .solid = solid, .at = info_of_solid(solid).center};
    scree_pattern *pattern = scree_pattern_create(context, &desc, &error);

    if (succeeded(pattern != NULL, &error))
        assert_pieces_come_out_closed(solid, pattern, desc.at);

    scree_pattern_destroy(pattern);
    scree_solid_destroy(solid);
    return true;
}

bool use_pattern(scree_context *context, scree_pattern *pattern)
{
    if (!pattern)
        return false;

    scree_solid *solid = solid_of_shape(context, shape_l());

    assert_pieces_come_out_closed(solid, pattern, (vec3){0.5, 0.5, 0.5});
    scree_solid_destroy(solid);
    scree_pattern_destroy(pattern);
    return true;
}

static bool try_to_hit(scree_structure *structure, const scree_impact *impact)
{
    scree_error error = {0};

    succeeded(scree_structure_hit(structure, impact, &error) == SCREE_OK, &error);
    uint64_t hash = scree_structure_hash(structure, NULL);

    if (!succeeded(scree_structure_update(structure, &error) == SCREE_OK, &error)) {
        assert_int_equal(scree_structure_hash(structure, NULL), hash);
        return false;
    }

    scree_structure_state now = state_of(structure);

    for (uint32_t i = 0; i < now.debris_count; i++)
        assert_piece_is_readable(now.debris[i].piece);

    return true;
}

bool use_structure(scree_context *context, scree_structure *structure)
{
    if (!structure)
        return false;

    scree_impact impact = {.at = state_of(structure).center, .impulse = {0, 0, -400}};
    scree_error error = {0};
    size_t size;
    void *save = save_of_structure(structure, &size);
    scree_structure *copy = scree_structure_load(context, save, size, &error);

    assert_no_error(&error);

    if (try_to_hit(structure, &impact) && try_to_hit(copy, &impact))
        assert_int_equal(scree_structure_hash(copy, NULL), scree_structure_hash(structure, NULL));

    free(save);
    scree_structure_destroy(copy);
    scree_structure_destroy(structure);
    return true;
}

/* Scenes */

void assert_materials_are_readable(const scree_model_material *const *materials, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        assert_that(materials[i]->name != NULL);

        for (size_t channel = 0; channel < COUNT_OF(materials[i]->color); channel++)
            assert_that(materials[i]->color[channel] >= 0 && materials[i]->color[channel] <= 1);

        for (size_t slot = 0; slot < COUNT_OF(materials[i]->textures); slot++) {
            const scree_texture *image = materials[i]->textures[slot];

            if (image)
                free(memcpy(test_allocate(image->size, 1), image->data, image->size));
        }
    }
}

bool read_and_use_scene(const trial *input)
{
    scree_source source = source_of_trial(input);
    scree_scene_read_desc desc = {.solid_void = option_of(input, 3) == 1,
                                  .scale = option_of(input, 5) == 1 ? 0.03 : 1};
    scree_error error = {0};
    scree_report report;
    scree_scene_data data;
    scree_scene *scene = scree_scene_read(input->context, &source, &desc, &report, &error);

    if (!succeeded(scene != NULL, &error))
        return false;

    assert_ok(scree_scene_get_data(scene, &data, NULL));
    assert_materials_are_readable(data.materials, data.material_count);

    for (uint32_t i = 0; i < data.entity_count; i++)
        if (data.entities[i]->level)
            assert_world_is_closed(data.entities[i]->level);

    /* All that it holds goes through a save. */
    test_path path = scratch_path("written.scree");

    scree_scene_write(input->context, &data, path.text, NULL, NULL, &error);
    scree_scene_destroy(
        scree_scene_read(input->context, &(scree_source){.path = path.text}, NULL, NULL, &error));
    assert_no_error(&error);
    scree_scene_destroy(scene);
    return true;
}
