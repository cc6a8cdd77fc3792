/* Uniting parts that overlap or touch. `mesh_union FIRST COUNT` runs other seeds. */

#include "core/random.h"
#include "support/fracture/repairs.h"

#include <stdlib.h>

enum {
    GRID = 5,
    MOST_BOXES = 9
};

static uint64_t first_seed = 0, seed_count = 150;

/* Boxes on a lattice, and the cells that they fill, with a margin of empty ones. */
typedef struct pile {
    test_shape shape;
    bool cells[GRID + 2][GRID + 2][GRID + 2];
    double volume, area;
} pile;

static void add_box(pile *boxes, random_stream *random)
{
    uint32_t min[3], max[3];

    for (int axis = 0; axis < 3; axis++) {
        min[axis] = random_below(random, GRID);
        max[axis] = min[axis] + 1 + random_below(random, GRID - min[axis]);
    }

    for (uint32_t copies = 1 + (random_below(random, 8) == 0); copies-- > 0;)
        shape_append(&boxes->shape,
                     shape_divided_box((vec3){min[0], min[1], min[2]}, (vec3){max[0], max[1], max[2]},
                                       1 + random_below(random, 2)));

    for (uint32_t x = min[0]; x < max[0]; x++)
        for (uint32_t y = min[1]; y < max[1]; y++)
            for (uint32_t z = min[2]; z < max[2]; z++)
                boxes->cells[x + 1][y + 1][z + 1] = true;
}

static pile random_pile(random_stream *random)
{
    pile boxes = {0};

    for (uint32_t count = 2 + random_below(random, MOST_BOXES - 1); count-- > 0;)
        add_box(&boxes, random);

    for (int x = 0; x <= GRID; x++) {
        for (int y = 0; y <= GRID; y++) {
            for (int z = 0; z <= GRID; z++) {
                bool here = boxes.cells[x][y][z];

                boxes.volume += here;
                boxes.area += (here != boxes.cells[x + 1][y][z]) + (here != boxes.cells[x][y + 1][z]) +
                              (here != boxes.cells[x][y][z + 1]);
            }
        }
    }

    return boxes;
}

static test_shape randomly_turned(test_shape shape, random_stream *random)
{
    double x = random_between(random, -1, 1), z = random_between(random, -1, 1);
    return shape_turned(shape, (vec3){x, 1, z}, random_between(random, 0, 6));
}

static void assert_piles_unite(bool turns)
{
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        random_stream random = {seed};
        pile boxes = random_pile(&random);
        scree_solid_info info =
            info_of_repair(turns ? randomly_turned(boxes.shape, &random) : boxes.shape, NULL);

        if (fabs(info.volume / boxes.volume - 1) > 1e-5 || fabs(info.area / boxes.area - 1) > 1e-4)
            fail_with("seed %d: volume %.9g for %g, area %.9g for %g", (int)seed, info.volume, boxes.volume,
                      info.area, boxes.area);
    }
}

TEST(boxes_on_a_lattice_unite_without_inner_faces)
{
    assert_piles_unite(false);
}

TEST(they_do_so_when_turned_off_the_axes)
{
    assert_piles_unite(true);
}

TEST(round_parts_unite_as_their_winding_number_says)
{
    for (uint64_t seed = first_seed; seed < first_seed + seed_count / 10; seed++) {
        random_stream random = {seed};
        test_shape parts = shape_hollow_ball(1.5, 1, 12);

        for (int i = 0; i < 4; i++)
            shape_append(
                &parts,
                randomly_turned(shape_moved(shape_torus(1, 0.4, 12, 6), 1, (vec3){0.3 * i, 0, 0}), &random));

        scree_mesh *mesh = new_mesh(parts);
        repaired result = repair_mesh(mesh, NULL);

        assert_near(winding_agreement(mesh, &result, 300), 1, 0);
        scree_mesh_release(result.mesh);
        scree_mesh_release(mesh);
    }
}

TEST(a_shell_that_cuts_itself_keeps_what_is_wound_at_all)
{
    for (uint64_t seed = first_seed; seed < first_seed + seed_count / 10; seed++) {
        test_shape ball = shape_sphere(1, 12);

        for (uint32_t i = 0; i < 3 * ball.triangle_count; i++) {
            vec3f *at = &ball.corners[i].position;
            random_stream random = {seed + (uint64_t)(int64_t)(1e6 * dot(widen(*at), (vec3){1, 17, 301}))};

            at->x += (float)random_between(&random, -0.8, 0.8);
            at->y += (float)random_between(&random, -0.8, 0.8);
        }

        scree_mesh *mesh = new_mesh(ball);
        repaired result = repair_mesh(mesh, NULL);

        assert_that(result.info.crossing_pairs > 0);
        assert_near(winding_agreement(mesh, &result, 500), 1, 0);
        scree_mesh_release(result.mesh);
        scree_mesh_release(mesh);
    }
}

static test_shape damaged(test_shape shape, uint32_t one_in, random_stream *random)
{
    for (uint32_t t = shape.triangle_count; t-- > 0;) {
        uint32_t draw = random_below(random, one_in);

        if (draw == 0)
            shape_remove_triangle(&shape, t);
        else if (draw == 1)
            shape_flip_triangle(&shape, t);
    }

    return shape;
}

TEST(a_torus_survives_lost_and_flipped_triangles)
{
    const double whole = info_of_repair(shape_torus(2, 0.7, 32, 16), NULL).volume;

    for (uint64_t seed = first_seed; seed < first_seed + seed_count / 5; seed++) {
        random_stream random = {seed};
        double volume = info_of_repair(damaged(shape_torus(2, 0.7, 32, 16), 10, &random), NULL).volume;

        if (fabs(volume / whole - 1) > 0.02)
            fail_with("seed %d: volume %g for %g", (int)seed, volume, whole);
    }
}

TEST(damaged_piles_still_close_and_mostly_keep_their_volume)
{
    double lost = 0;

    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        random_stream random = {seed};
        pile boxes = random_pile(&random);
        test_shape shape = damaged(boxes.shape, 20, &random);

        lost += fabs(info_of_repair(seed % 2 ? randomly_turned(shape, &random) : shape, NULL).volume /
                         boxes.volume -
                     1);
    }

    assert_near(lost / (double)seed_count, 0, 0.02);
}

TEST(cut_triangles_keep_their_attributes)
{
    test_shape parts = shape_box((vec3){0}, (vec3){2, 2, 2}),
               other = shape_box((vec3){1, 0.5, 0.25}, (vec3){3, 1, 4});

    for (uint32_t t = 0; t < other.triangle_count; t++)
        other.materials[t] = 1;

    shape_append(&parts, other);

    repaired result = repair_shape(parts, NULL);
    const scree_mesh_data *data = &result.survey.data;
    double areas[2] = {0};

    for (uint32_t corner = 0; corner < 3 * data->triangle_count; corner++) {
        vec3 at = mesh_corner(data, corner / 3, corner % 3),
             normal = mesh_normal(data, data->indices[corner]);
        int axis = (normal.y != 0) + 2 * (normal.z != 0);

        assert_near(dot(normal, unit(mesh_area_vector(data, corner / 3))), 1, 1e-6);
        assert_near(data->uvs[2 * data->indices[corner]], component(at, (axis + 1) % 3), 1e-6);
        assert_near(data->uvs[2 * data->indices[corner] + 1], component(at, (axis + 2) % 3), 1e-6);
        areas[data->materials[corner / 3]] += length_of(mesh_area_vector(data, corner / 3)) / 6;
    }

    assert_near(areas[0], 24 - 0.875 - 0.5, 1e-6);
    assert_near(areas[1], 20.75 - 3.5 - 0.875 - 0.5, 1e-6);
    scree_mesh_release(result.mesh);
}

TEST(a_promise_of_no_overlaps_spares_the_search_for_them)
{
    const float points[] = {0, 0,    0,    2, 0,    0,    0, 2,    0,    0, 0,    2,
                            1, 0.2F, 0.2F, 3, 0.2F, 0.2F, 1, 2.2F, 0.2F, 1, 0.2F, 2.2F};
    const uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3, 4, 6, 5, 4, 5, 7, 4, 7, 6, 5, 6, 7};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_mesh_desc pair = {.vertex_count = 8, .triangle_count = 8, .positions = points, .indices = indices};
    scree_mesh *mesh = scree_mesh_create(context, &pair, NULL);

    for (int is_promised = 0; is_promised < 2; is_promised++) {
        scree_solid *solid =
            scree_solid_create(context, mesh, &(scree_solid_desc){.has_no_overlaps = is_promised}, NULL);
        scree_solid_info info;

        assert_ok(scree_solid_get_info(solid, &info, NULL));
        assert_int_equal(info.crossing_pairs == 0, is_promised);
        assert_near(info.volume, (2 * 8 - (is_promised ? 0 : 0.6 * 0.6 * 0.6)) / 6, 1e-4);
        scree_solid_destroy(solid);
    }

    scree_mesh_release(mesh);
    scree_context_destroy(context);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_on_a_lattice_unite_without_inner_faces),
        cmocka_unit_test(they_do_so_when_turned_off_the_axes),
        cmocka_unit_test(round_parts_unite_as_their_winding_number_says),
        cmocka_unit_test(a_shell_that_cuts_itself_keeps_what_is_wound_at_all),
        cmocka_unit_test(a_torus_survives_lost_and_flipped_triangles),
        cmocka_unit_test(damaged_piles_still_close_and_mostly_keep_their_volume),
        cmocka_unit_test(cut_triangles_keep_their_attributes),
        cmocka_unit_test(a_promise_of_no_overlaps_spares_the_search_for_them),
    };

    if (argc == 3) {
        first_seed = strtoull(argv[1], NULL, 10);
        seed_count = strtoull(argv[2], NULL, 10);
    }

    return RUN_TESTS(tests);
}
