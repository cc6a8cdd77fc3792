/* What the faces of pieces look like: the solid's attributes outside, and new ones on the cuts. */

#include "support/fracture/breaking.h"

enum {
    LEFT_MATERIAL = 3,
    RIGHT_MATERIAL = 7,
    INSIDE_MATERIAL = 40
};

static const scree_fracture_desc inside = {.inside_material = INSIDE_MATERIAL};

/* A sphere whose attributes are linear in space, so that any point's are known. Its halves have different
   materials, and a seam of UVs between them. */
static shape_corner painted(vec3 at, uint16_t material)
{
    return (shape_corner){.position = narrow(at),
                          .normal = narrow(unit(at)),
                          .uv = {(float)(at.x + 2 * at.y + material), (float)(at.z - at.y)},
                          .color = {(uint8_t)(128 + 120 * at.x), (uint8_t)(128 - 120 * at.z), 9, 200}};
}

static test_shape painted_sphere(void)
{
    test_shape sphere = shape_sphere(1, 16);
    sphere.has_colors = true;

    for (uint32_t i = 0; i < sphere.triangle_count; i++) {
        shape_corner *corners = &sphere.corners[3 * i];
        bool is_left = corners[0].position.x + corners[1].position.x + corners[2].position.x < 0;

        sphere.materials[i] = is_left ? LEFT_MATERIAL : RIGHT_MATERIAL;

        for (int k = 0; k < 3; k++)
            corners[k] = painted(widen(corners[k].position), sphere.materials[i]);
    }

    return sphere;
}

static void assert_corner_is_painted(const scree_mesh_data *mesh, uint32_t triangle, uint32_t corner)
{
    uint32_t vertex = mesh->indices[3 * triangle + corner];
    uint16_t material = mesh->materials[triangle];
    vec3 at = world_corner(mesh, triangle, corner);
    shape_corner expected = painted(at, material);

    assert_that((material == LEFT_MATERIAL && at.x < 1e-6) || (material == RIGHT_MATERIAL && at.x > -1e-6));
    assert_same_place(mesh_normal(mesh, vertex), widen(expected.normal), 1e-4);

    for (uint32_t i = 0; i < 2; i++)
        assert_near(mesh->uvs[2 * vertex + i], expected.uv[i], 1e-5);

    for (uint32_t i = 0; i < 4; i++)
        assert_near(mesh->colors[4 * vertex + i], expected.color[i], 2);
}

static void assert_paint_carries_over(const scree_fracture_desc *hit)
{
    breakage broken = break_shape(painted_sphere(), (scree_pattern_desc){.count = 40}, hit);

    for (uint32_t i = 0; i < broken.count; i++) {
        scree_mesh_data mesh = survey_piece(broken.pieces[i]).data;
        assert_that(mesh.colors != NULL);

        for (uint32_t corner = 0; corner < 3 * mesh.triangle_count; corner++)
            if (mesh.materials[corner / 3] != INSIDE_MATERIAL)
                assert_corner_is_painted(&mesh, corner / 3, corner % 3);
    }

    finish_breakage(broken);
}

TEST(uvs_normals_colours_and_materials_carry_over)
{
    assert_paint_carries_over(&inside);
    assert_paint_carries_over(&(scree_fracture_desc){.inside_material = INSIDE_MATERIAL, .roughness = 0.7});
    assert_paint_carries_over(
        &(scree_fracture_desc){.inside_material = INSIDE_MATERIAL, .at = {1, 0, 0}, .radius = 0.7});
}

TEST(pieces_have_no_colours_if_the_solid_has_none)
{
    breakage broken = break_shape(shape_cube(1), (scree_pattern_desc){.count = 2}, NULL);

    assert_null(survey_piece(broken.pieces[0]).data.colors);
    finish_breakage(broken);
}

/* The faces are flat, but their UVs are not linear, so their inner vertices must stay. */
TEST(vertices_that_shape_the_uvs_of_a_flat_face_are_kept)
{
    test_shape cube = shape_divided_box((vec3){0}, (vec3){4, 4, 4}, 4);

    for (uint32_t i = 0; i < 3 * cube.triangle_count; i++) {
        vec3 at = widen(cube.corners[i].position);
        cube.corners[i].uv[0] = (float)(at.x * at.x + at.y * at.y + at.z * at.z);
    }

    /* Each half has 41 points to itself, and the 16 that lie on the cut. */
    piece_tally tally =
        finish_breakage(break_shape(cube, planes_pattern(&(scree_plane){{1, 0, 0}, 2}, 1), NULL));
    assert_int_equal(tally.points, 2 * (41 + 16));
}

static void assert_cut_triangle_is_mapped(const scree_mesh_data *mesh, uint32_t triangle, double uv_scale)
{
    const uint32_t *vertices = &mesh->indices[3 * triangle];
    vec3 facing = mesh_area_vector(mesh, triangle);

    for (uint32_t i = 0; i < 3; i++) {
        const float *from = &mesh->uvs[2 * vertices[i]], *to = &mesh->uvs[2 * vertices[(i + 1) % 3]];
        vec3 side = minus(mesh_corner(mesh, triangle, (i + 1) % 3), mesh_corner(mesh, triangle, i));

        assert_near(hypotf(to[0] - from[0], to[1] - from[1]), uv_scale * length_of(side), 1e-5 * uv_scale);
        assert_near(length_of(cross(mesh_normal(mesh, vertices[i]), facing)), 0, 1e-5);
    }
}

TEST(cut_faces_have_the_inside_material_flat_normals_and_unstretched_uvs)
{
    static const double scales[] = {0, 0.25, 3};

    for (size_t k = 0; k < COUNT_OF(scales); k++) {
        scree_fracture_desc hit = {
            .inside_material = INSIDE_MATERIAL, .inside_uv_scale = scales[k], .scale = {1, 2, 0.5}};
        breakage broken = break_shape(shape_sphere(1, 12), (scree_pattern_desc){.count = 20}, &hit);

        for (uint32_t i = 0; i < broken.count; i++) {
            scree_mesh_data mesh = survey_piece(broken.pieces[i]).data;

            for (uint32_t triangle = 0; triangle < mesh.triangle_count; triangle++)
                if (mesh.materials[triangle] != 0)
                    assert_cut_triangle_is_mapped(&mesh, triangle, scales[k] > 0 ? scales[k] : 1);
        }

        assert_that(finish_breakage(broken).cut_area > 10);
    }
}

/* A convex polyhedron whose corners each have three faces has 2 * faces - 4 of them. */
TEST(a_cell_inside_the_solid_is_just_its_faces)
{
    breakage broken = break_shape(shape_sphere(1, 32), (scree_pattern_desc){.count = 150}, &inside);
    uint32_t inner_count = 0;

    for (uint32_t i = 0; i < broken.count; i++) {
        mesh_survey mesh = survey_piece(broken.pieces[i]);
        bool is_inner = true;

        for (uint32_t triangle = 0; triangle < mesh.data.triangle_count; triangle++)
            is_inner &= mesh.data.materials[triangle] == INSIDE_MATERIAL;

        if (is_inner)
            assert_in_range(mesh.points, 4, 2 * data_of_piece(broken.pieces[i]).bond_count - 4);

        inner_count += is_inner;
    }

    assert_that(inner_count > 10);
    finish_breakage(broken);
}

/* How far the cut between two halves of a cube strays from its plane. */
static double relief_of_cut(double roughness)
{
    scree_fracture_desc hit = {.roughness = roughness};
    breakage broken = break_shape(shape_cube(2), planes_pattern(&(scree_plane){{0, 1, 0}, 1}, 1), &hit);
    scree_mesh_data mesh = survey_piece(broken.pieces[0]).data;
    double relief = 0;

    for (uint32_t i = 0; i < 3 * mesh.triangle_count; i++)
        if (mesh.materials[i / 3] == broken.inside_material)
            relief = greater(relief, fabs(world_corner(&mesh, i / 3, i % 3).y - 1));

    assert_int_equal(finish_breakage(broken).pieces, 2);
    return relief;
}

TEST(roughness_bends_cut_faces_by_degrees)
{
    assert_near(relief_of_cut(0), 0, 0);
    assert_that(relief_of_cut(0.2) > 0.001);
    assert_that(relief_of_cut(1) > 2 * relief_of_cut(0.2));
}

TEST(the_seed_decides_the_roughness)
{
    scree_solid *solid = new_solid(shape_cube(2));
    uint64_t hashes[3];

    for (uint32_t i = 0; i < 3; i++)
        hashes[i] = hash_and_destroy(new_fracture(solid, grid_pattern(2, 2, 1, 1),
                                                  &(scree_fracture_desc){.roughness = 0.5, .seed = i % 2}));

    assert_int_equal(hashes[0], hashes[2]);
    assert_int_not_equal(hashes[0], hashes[1]);
    scree_solid_destroy(solid);
}

/* The check of pieces finds gaps, overlaps and faces that poke out of the solid. */
TEST(rough_neighbours_mate_in_every_pattern)
{
    test_shape shapes[] = {shape_cube(2), shape_torus(2, 0.7, 16, 8), shape_hollow_ball(1, 0.9, 12)};

    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        scree_solid *solid = new_solid(shapes[i]);

        for (int32_t kind = 0; kind < SEEDED_KIND_COUNT; kind++) {
            scree_pattern_desc cells = {.kind = kind, .count = 15, .seed = i};
            piece_tally flat = finish_breakage(break_solid(solid, cells, NULL));
            piece_tally rough =
                finish_breakage(break_solid(solid, cells, &(scree_fracture_desc){.roughness = 1}));

            assert_that(rough.triangles > flat.triangles);
        }

        scree_solid_destroy(solid);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uvs_normals_colours_and_materials_carry_over),
        cmocka_unit_test(pieces_have_no_colours_if_the_solid_has_none),
        cmocka_unit_test(vertices_that_shape_the_uvs_of_a_flat_face_are_kept),
        cmocka_unit_test(cut_faces_have_the_inside_material_flat_normals_and_unstretched_uvs),
        cmocka_unit_test(a_cell_inside_the_solid_is_just_its_faces),
        cmocka_unit_test(roughness_bends_cut_faces_by_degrees),
        cmocka_unit_test(the_seed_decides_the_roughness),
        cmocka_unit_test(rough_neighbours_mate_in_every_pattern),
    };

    return RUN_TESTS(tests);
}
