/* Every public model, standing and free, is hit many times. */

#include "core/random.h"
#include "support/fracture/structures.h"

#include <scree/io.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MANY_TRIANGLES = 10000, /* a solid with more gets no colliders, and fewer shots */
};

static scree_solid *read_model_as_solid(const char *row)
{
    char relative[512];
    (void)snprintf(relative, sizeof relative, "models/%.*s", (int)strcspn(row, "\t"), row);

    test_path path = test_data_path(relative);
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_model *model = scree_model_read(context, &(scree_source){.path = path.text}, NULL, NULL, NULL);
    scree_model_data contents;

    assert_ok(scree_model_get_data(model, &contents, NULL));
    scree_solid *solid = scree_solid_create(context, contents.mesh, NULL, NULL);

    scree_model_destroy(model);
    scree_context_destroy(context);
    return solid;
}

/* Each shot is at a vertex of something that still stands. */
static void shoot(watched *subject, double radius, uint32_t count)
{
    random_stream random = {count};

    for (uint32_t i = 0; i < count && subject->now.part_count > 0; i++) {
        const scree_part *part = &subject->now.parts[random_below(&random, subject->now.part_count)];
        scree_mesh_data mesh;

        assert_ok(scree_mesh_get_data(data_of_piece(part->piece).mesh, &mesh, NULL));

        vec3 at = plus(mesh.origin, mesh_corner(&mesh, random_below(&random, mesh.triangle_count), 0));

        hit_and_check(subject, (scree_impact){.at = at, .radius = radius});
        assert_that(subject->now.debris_count > 0);
    }
}

static void shoot_model(scree_solid *solid)
{
    scree_solid_info info = info_of_solid(solid);
    bool is_large = info.triangle_count > MANY_TRIANGLES;
    double size = length_of(box_size(info.bounds));
    scree_box base = info.bounds;

    base.max.y = base.min.y + 0.1 * box_size(info.bounds).y;

    if (!is_large)
        assert_ok(scree_solid_decompose(solid, &(scree_decompose_desc){.max_hulls = 8}, NULL));

    /* The strength goes with the size, since the models are in all sorts of units. */
    scree_structure_desc statue = {
        .anchors = &base, .anchor_count = 1, .gravity = EARTH_GRAVITY, .tensile_strength = 2e6 * size};
    watched standing = watch(scree_structure_create(solid, &statue, NULL));
    watched thrown = watch(scree_structure_create(solid, NULL, NULL));

    shoot(&standing, 0.06 * size, is_large ? 5 : 20);
    shoot(&thrown, 0.06 * size, is_large ? 1 : 8);
    stop_watching(&standing);
    stop_watching(&thrown);
}

TEST(every_model_keeps_its_mass_and_sheds_closed_pieces)
{
    char *table = test_read_file(test_data_path("models/expected.tsv").text, NULL);
    uint32_t count = 0;

    for (const char *end = strchr(table, '\n'); end && end[1]; end = strchr(end + 1, '\n'), count++) {
        scree_solid *solid = read_model_as_solid(end + 1);

        shoot_model(solid);
        scree_solid_destroy(solid);
    }

    assert_that(count > 0);
    free(table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_keeps_its_mass_and_sheds_closed_pieces),
    };

    return RUN_TESTS(tests);
}
