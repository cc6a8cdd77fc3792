/* The colliders of public models and of their pieces. */

#include "support/fracture/breaking.h"
#include "support/fracture/colliders.h"

#include <scree/io.h>

static void assert_colliders_are_close(const char *file, double most_solid_excess)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_model *model = scree_model_read(context, &(scree_source){.path = file}, NULL, NULL, NULL);
    scree_model_data contents;

    assert_ok(scree_model_get_data(model, &contents, NULL));
    scree_solid *solid = scree_solid_create(context, contents.mesh, NULL, NULL);
    assert_ok(scree_solid_decompose(solid, NULL, NULL));

    scree_piece *whole = scree_piece_from_solid(solid, NULL);
    double volume = info_of_solid(solid).volume;
    double excess =
        assert_collider_is_sound(data_of_piece(whole).collider, SCREE_MAX_HULL_VERTICES) / volume - 1;

    assert_true(excess >= 0 && excess <= most_solid_excess);

    for (uint32_t count = 2; count <= 250; count *= 5) {
        scree_fracture *fracture =
            new_fracture(solid, (scree_pattern_desc){.count = count, .solid = solid}, NULL);
        scree_fracture_result result = result_of(fracture);
        double sum = 0;

        for (uint32_t i = 0; i < result.piece_count; i++)
            sum += assert_collider_is_sound(data_of_piece(result.pieces[i]).collider, 32);

        assert_near(sum / volume, 1, 0.2);
        scree_fracture_destroy(fracture);
    }

    scree_piece_release(whole);
    scree_solid_destroy(solid);
    scree_model_destroy(model);
    scree_context_destroy(context);
}

TEST(colliders_are_within_a_fifth_of_the_volume_of_the_pieces)
{
    assert_colliders_are_close(test_data_path("models/odedstein-meshes/wingnut.obj").text, 0.05);
    assert_colliders_are_close(test_data_path("models/keenan-crane-spot/spot_triangulated.obj").text, 0.05);
    assert_colliders_are_close(test_data_path("models/kaykit-dungeon/crates_stacked.gltf.glb").text, 0.1);
    assert_colliders_are_close(test_data_path("models/trimesh/featuretype.STL").text, 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colliders_are_within_a_fifth_of_the_volume_of_the_pieces),
    };

    return RUN_TESTS(tests);
}
