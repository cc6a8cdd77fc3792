/* The saves of solids and of pieces. */

#include "core/save.h"
#include "support/allocator.h"
#include "support/forgery.h"
#include "support/fracture/breaking.h"
#include "support/fracture/colliders.h"
#include "support/map/maps.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PIECES = 64
};

typedef struct saved {
    uint8_t *bytes;
    size_t size;
} saved;

static scree_context *new_context(void)
{
    return scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);
}

/* With colours, two materials, an origin, a repair and a decomposition. */
static scree_solid *new_rich_solid(test_shape shape)
{
    shape.origin = (vec3){5, 6, 7};
    shape.has_colors = true;

    for (uint32_t i = 0; i < 3 * shape.triangle_count; i++) {
        shape.corners[i].color[1] = shape.corners[i].position.x > 0.5F ? 200 : 30;
        shape.materials[i / 3] = i / 6 % 2;
    }

    scree_solid *solid = new_solid(shape_inside_out(shape));

    assert_ok(scree_solid_decompose(solid, NULL, NULL));
    return solid;
}

static scree_fracture *shatter(scree_solid *solid, uint32_t count)
{
    return new_fracture(solid, (scree_pattern_desc){.count = count, .solid = solid}, NULL);
}

static saved save_solid(const scree_solid *solid)
{
    size_t size = scree_solid_save(solid, NULL, 0, NULL);
    saved save = {test_allocate(size, 1), size};

    assert_true(size > 0 && scree_solid_save(solid, save.bytes, size, NULL) == size);
    return save;
}

static saved save_pieces(scree_piece *const *pieces, uint32_t count)
{
    size_t size = scree_pieces_save(pieces, count, NULL, 0, NULL);
    saved save = {test_allocate(size, 1), size};

    assert_true(size > 0 && scree_pieces_save(pieces, count, save.bytes, size, NULL) == size);
    return save;
}

/* Of an L, or of its two pieces. */
static saved small_save(int32_t kind)
{
    scree_solid *solid = new_rich_solid(shape_l());
    scree_fracture *fracture = shatter(solid, 2);
    scree_fracture_result result = result_of(fracture);
    saved save =
        kind == SCREE_KIND_SOLID ? save_solid(solid) : save_pieces(result.pieces, result.piece_count);

    scree_fracture_destroy(fracture);
    scree_solid_destroy(solid);
    return save;
}

TEST(a_loaded_solid_is_the_saved_one_and_breaks_the_same)
{
    scree_context *context = new_context();
    const test_shape shapes[] = {shape_torus(1, 0.3, 24, 12), shape_ladder(2)};

    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        scree_solid *solid = new_rich_solid(shapes[i]);
        saved save = save_solid(solid);
        scree_solid *loaded = scree_solid_load(context, save.bytes, save.size, NULL);
        saved again = save_solid(loaded);
        scree_solid_info before = info_of_solid(solid), after = info_of_solid(loaded);

        assert_int_equal(scree_save_get_kind(save.bytes, save.size, NULL), SCREE_KIND_SOLID);
        assert_true(again.size == save.size && memcmp(again.bytes, save.bytes, save.size) == 0);
        assert_true(after.flipped_triangles == before.flipped_triangles && after.flipped_triangles > 0);
        assert_true(after.hull_count == before.hull_count && after.volume == before.volume);
        assert_int_equal(hash_and_destroy(shatter(loaded, 30)), hash_and_destroy(shatter(solid, 30)));
        assert_int_not_equal(hash_and_destroy(shatter(loaded, 30)), hash_and_destroy(shatter(solid, 31)));

        free(save.bytes);
        free(again.bytes);
        scree_solid_destroy(loaded);
        scree_solid_destroy(solid);
    }

    scree_context_destroy(context);
}

static void assert_same_mesh(scree_mesh_data a, scree_mesh_data b)
{
    assert_true(a.vertex_count == b.vertex_count && a.triangle_count == b.triangle_count);
    assert_true(!a.normals == !b.normals && !a.colors == !b.colors);
    assert_memory_equal(&a.origin, &b.origin, sizeof a.origin);
    assert_memory_equal(a.positions, b.positions, 3 * sizeof(float) * a.vertex_count);
    assert_memory_equal(a.uvs, b.uvs, 2 * sizeof(float) * a.vertex_count);
    assert_memory_equal(a.normals, b.normals, a.normals ? 3 * sizeof(float) * a.vertex_count : 0);
    assert_memory_equal(a.colors, b.colors, a.colors ? 4 * a.vertex_count : 0);
    assert_memory_equal(a.indices, b.indices, 3 * sizeof(uint32_t) * a.triangle_count);
    assert_memory_equal(a.materials, b.materials, sizeof(uint16_t) * a.triangle_count);
}

static void assert_same_collider(scree_collider_data a, scree_collider_data b)
{
    assert_true(a.point_count == b.point_count && a.hull_count == b.hull_count);
    assert_true(a.triangle_count == b.triangle_count && a.chain_count == b.chain_count);
    assert_memory_equal(&a.origin, &b.origin, sizeof a.origin);
    assert_memory_equal(a.hulls, b.hulls, sizeof(scree_hull) * a.hull_count);
    assert_memory_equal(a.points, b.points, 3 * sizeof(float) * a.point_count);
    assert_memory_equal(a.edge_materials, b.edge_materials, sizeof(uint16_t) * a.point_count);
    assert_memory_equal(a.triangles, b.triangles, 3 * a.triangle_count);
}

static void assert_same_piece(scree_piece_data a, scree_piece_data b)
{
    assert_same_mesh(mesh_data_of(a.mesh), mesh_data_of(b.mesh));
    assert_same_collider(collider_data_of(a.collider), collider_data_of(b.collider));
    assert_true(a.volume == b.volume && a.cell == b.cell && a.is_remainder == b.is_remainder);
    assert_memory_equal(&a.center, &b.center, sizeof a.center);
    assert_memory_equal(a.inertia, b.inertia, sizeof a.inertia);
    assert_int_equal(a.bond_count, b.bond_count);

    for (uint32_t i = 0; i < a.bond_count; i++) {
        assert_true(a.bonds[i].neighbor == b.bonds[i].neighbor && a.bonds[i].area == b.bonds[i].area);
        assert_memory_equal(&a.bonds[i].normal, &b.bonds[i].normal, sizeof(vec3));
        assert_memory_equal(&a.bonds[i].center, &b.bonds[i].center, sizeof(vec3));
    }
}

static void assert_pieces_survive(scree_piece *const *pieces, uint32_t count)
{
    scree_context *context = new_context();
    saved save = save_pieces(pieces, count);
    scree_piece *loaded[MOST_PIECES] = {0};
    scree_error error = {0};

    assert_in_range(count, 1, MOST_PIECES);
    assert_int_equal(scree_pieces_load(context, save.bytes, save.size, NULL, 0, NULL), count);
    assert_int_equal(scree_pieces_load(context, save.bytes, save.size, loaded, count - 1, &error), 0);
    assert_error(&error, SCREE_OUT_OF_RANGE);
    assert_int_equal(scree_pieces_load(context, save.bytes, save.size, loaded, count, NULL), count);
    assert_int_equal(scree_pieces_hash(loaded, count, NULL), scree_pieces_hash(pieces, count, NULL));
    scree_context_destroy(context);

    for (uint32_t i = 0; i < count; i++) {
        assert_same_piece(data_of_piece(loaded[i]), data_of_piece(pieces[i]));
        scree_piece_release(loaded[i]);
    }

    free(save.bytes);
}

TEST(the_pieces_of_a_fracture_load_as_they_were)
{
    scree_solid *solid = new_rich_solid(shape_torus(1, 0.3, 24, 12));
    scree_fracture *fracture = shatter(solid, 20);

    assert_pieces_survive(result_of(fracture).pieces, result_of(fracture).piece_count);
    assert_pieces_survive(result_of(fracture).pieces + 2, 1);
    scree_fracture_destroy(fracture);
    scree_solid_destroy(solid);
}

TEST(the_pieces_of_a_map_load_as_they_were)
{
    scree_world *map = new_map(NULL);

    apply_edit(map, with_material(2, circle_edit(SCREE_ADD, 0, 0, 10)));
    assert_ok(scree_world_set_anchor(map, 0, &(scree_box){{-11, -1, 0}, {-9, 1, 0}}, NULL));

    scree_edit_result result = apply_edit(map, with_detach(rect_edit(SCREE_SUBTRACT, -1, -11, 1, 11)));

    assert_pieces_survive(result.pieces, result.piece_count);
    scree_world_destroy(map);
}

/* Loads, checks and frees what the save holds. */
static bool try_to_load(scree_context *context, int32_t kind, saved save, scree_error *error)
{
    scree_piece *pieces[MOST_PIECES];

    if (kind == SCREE_KIND_SOLID) {
        scree_solid *solid = scree_solid_load(context, save.bytes, save.size, error);

        scree_solid_destroy(solid);
        return solid != NULL;
    }

    uint32_t count = scree_pieces_load(context, save.bytes, save.size, pieces, MOST_PIECES, error);

    for (uint32_t i = 0; i < count; i++) {
        scree_piece_data data = data_of_piece(pieces[i]);
        scree_mesh_data mesh = mesh_data_of(data.mesh);

        for (uint32_t corner = 0; corner < 3 * mesh.triangle_count; corner++)
            assert_true(mesh.indices[corner] < mesh.vertex_count);

        assert_true(data.volume > 0 && isfinite(data.volume + data.center.x + data.inertia[4]));
        scree_piece_release(pieces[i]);
    }

    return count > 0;
}

TEST(wrong_arguments_and_saves_of_another_kind_are_errors)
{
    scree_context *context = new_context();
    saved solid = small_save(SCREE_KIND_SOLID), pieces = small_save(SCREE_KIND_PIECES);
    scree_error error = {0};

    assert_false(try_to_load(context, SCREE_KIND_SOLID, pieces, &error));
    assert_error(&error, SCREE_BAD_DATA);
    assert_false(try_to_load(context, SCREE_KIND_PIECES, solid, &error));
    assert_error(&error, SCREE_BAD_DATA);
    assert_false(try_to_load(NULL, SCREE_KIND_SOLID, solid, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_false(try_to_load(context, SCREE_KIND_PIECES, (saved){0}, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_int_equal(scree_solid_hash(NULL, &error), 0);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_int_equal(scree_solid_save(NULL, NULL, 0, &error), 0);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_int_equal(scree_pieces_hash((scree_piece *[]){NULL}, 1, &error), 0);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_int_equal(scree_pieces_save(NULL, 1, NULL, 0, &error), 0);
    assert_error(&error, SCREE_INVALID_ARGUMENT);

    free(solid.bytes);
    free(pieces.bytes);
    scree_context_destroy(context);
}

static void assert_alterations_are_safe(int32_t kind)
{
    const uint32_t changes[] = {0, 1, UINT32_MAX, 1U << 8, 1U << 22, 1U << 30, 1U << 31};
    scree_context *context = new_context();
    saved save = small_save(kind), altered = {test_allocate(save.size, 1), 0};
    uint32_t refused_count = 0, loaded_count = 0;

    for (uint64_t word = 0; word < (save.size - SAVE_HEADER_SIZE) / 4; word++) {
        for (size_t i = 0; i < COUNT_OF(changes); i++) {
            scree_error error = {0};

            altered.size = forge_save(save.bytes, save.size, word, changes[i], altered.bytes);

            if (!try_to_load(context, kind, altered, &error)) {
                assert_error(&error, SCREE_BAD_DATA);
                refused_count++;
                continue;
            }

            assert_int_not_equal(changes[i], 0);
            loaded_count++;

            if (kind == SCREE_KIND_SOLID) {
                scree_solid *solid = scree_solid_load(context, altered.bytes, altered.size, NULL);
                scree_piece *whole = scree_piece_from_solid(solid, NULL);

                assert_collider_is_sound(data_of_piece(whole).collider, SCREE_MAX_HULL_VERTICES);
                assert_int_equal(survey_mesh(data_of_piece(whole).mesh).open_edges, 0);
                scree_piece_release(whole);
                scree_solid_destroy(solid);
            }
        }
    }

    assert_true(loaded_count > 0 && refused_count > 0);
    free(altered.bytes);
    free(save.bytes);
    scree_context_destroy(context);
}

TEST(an_altered_save_with_the_right_checksum_is_refused_or_sound)
{
    assert_alterations_are_safe(SCREE_KIND_SOLID);
    assert_alterations_are_safe(SCREE_KIND_PIECES);
}

TEST(a_failed_allocation_leaks_nothing)
{
    const int32_t kinds[] = {SCREE_KIND_SOLID, SCREE_KIND_PIECES};

    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        saved save = small_save(kinds[i]);
        uint64_t passed = 0;

        for (bool has_loaded = false; !has_loaded; passed++) {
            test_allocator allocator = {0};
            scree_context_desc desc = test_allocator_desc(&allocator, 1);
            scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
            scree_error error = {0};

            test_allocator_refuse_after(&allocator, passed);
            has_loaded = try_to_load(context, kinds[i], save, &error);
            assert_error(&error, has_loaded ? SCREE_OK : SCREE_OUT_OF_MEMORY);
            scree_context_destroy(context);
            assert_nothing_leaked(&allocator);
        }

        assert_true(passed > 3);
        free(save.bytes);
    }
}

static bool is_within(const float *coordinates, uint32_t point_count, double reach)
{
    for (size_t i = 0; i < 3 * (size_t)point_count; i++)
        if (!(fabsf(coordinates[i]) <= reach))
            return false;

    return true;
}

static void assert_piece_is_within(const scree_piece *piece, double reach)
{
    scree_mesh_data mesh = mesh_data_of(data_of_piece(piece).mesh);
    scree_collider_data hulls = collider_data_of(data_of_piece(piece).collider);

    assert_true(is_within(mesh.positions, mesh.vertex_count, reach));
    assert_true(is_within(hulls.points, hulls.point_count, reach));
}

/* NULL if it is refused. */
static scree_piece *load_one_piece(scree_context *context, int32_t kind, saved save)
{
    scree_piece *piece = NULL;

    if (kind == SCREE_KIND_PIECES) {
        scree_pieces_load(context, save.bytes, save.size, &piece, 1, NULL);
        return piece;
    }

    scree_solid *solid = scree_solid_load(context, save.bytes, save.size, NULL);

    piece = scree_piece_from_solid(solid, NULL);
    scree_solid_destroy(solid);
    return piece;
}

static void assert_no_far_point_loads(int32_t kind, saved save)
{
    const float largest = FLT_MAX;
    scree_context *context = new_context();
    saved altered = {test_allocate(save.size, 1), 0};
    uint32_t loaded_count = 0;

    for (uint64_t word = 0; word < (save.size - SAVE_HEADER_SIZE) / 4; word++) {
        uint32_t old_bits, new_bits;

        memcpy(&old_bits, save.bytes + SAVE_HEADER_SIZE + 4 * word, sizeof old_bits);
        memcpy(&new_bits, &largest, sizeof new_bits);
        altered.size = forge_save(save.bytes, save.size, word, new_bits - old_bits, altered.bytes);

        scree_piece *piece = load_one_piece(context, kind, altered);

        if (piece)
            assert_piece_is_within(piece, 1e33);

        loaded_count += piece != NULL;
        scree_piece_release(piece);
    }

    assert_true(loaded_count > 0);
    free(altered.bytes);
    free(save.bytes);
    scree_context_destroy(context);
}

TEST(a_point_at_the_end_of_the_floats_is_refused)
{
    scree_solid *solid = new_rich_solid(shape_box((vec3){0}, (vec3){2, 1, 1}));
    scree_piece *whole = scree_piece_from_solid(solid, NULL);

    assert_no_far_point_loads(SCREE_KIND_SOLID, save_solid(solid));
    assert_no_far_point_loads(SCREE_KIND_PIECES, save_pieces(&whole, 1));
    scree_piece_release(whole);
    scree_solid_destroy(solid);
}

TEST(the_pieces_of_the_largest_model_load)
{
    scree_solid *solid = new_rich_solid(shape_moved(shape_l(), 4.9e29, (vec3){1.9e30, 1.9e30, 1.9e30}));
    scree_fracture *fracture = shatter(solid, 4);

    assert_pieces_survive(result_of(fracture).pieces, result_of(fracture).piece_count);
    scree_fracture_destroy(fracture);
    scree_solid_destroy(solid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_solid_is_the_saved_one_and_breaks_the_same),
        cmocka_unit_test(the_pieces_of_a_fracture_load_as_they_were),
        cmocka_unit_test(the_pieces_of_a_map_load_as_they_were),
        cmocka_unit_test(wrong_arguments_and_saves_of_another_kind_are_errors),
        cmocka_unit_test(an_altered_save_with_the_right_checksum_is_refused_or_sound),
        cmocka_unit_test(a_failed_allocation_leaks_nothing),
        cmocka_unit_test(a_point_at_the_end_of_the_floats_is_refused),
        cmocka_unit_test(the_pieces_of_the_largest_model_load),
    };

    return RUN_TESTS(tests);
}
