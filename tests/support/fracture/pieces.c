/* Every measure is taken from the meshes alone, and then compared with what the library says. */

#include "support/fracture/pieces.h"

#include "core/random.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SPACE_SAMPLES = 200,  /* in the solid's bounds */
    SAMPLES_PER_PIECE = 4 /* in its own bounds, and as many on its faces */
};

static const double volume_tolerance = 1e-5;
static const double area_tolerance = 1e-4;

typedef struct inspection {
    scree_fracture_desc desc;
    mesh_survey whole;
    bool knows_cut_faces;
    double grain; /* a length that rounding to float may lose */

    uint32_t count;
    scree_piece_data *pieces;
    mesh_survey *surveys;

    random_stream random;
    piece_tally tally;
} inspection;

scree_fracture_result result_of(const scree_fracture *fracture)
{
    scree_fracture_result result = {0};
    assert_ok(scree_fracture_get_result(fracture, &result, NULL));
    return result;
}

scree_piece_data data_of_piece(const scree_piece *piece)
{
    scree_piece_data data = {0};
    assert_ok(scree_piece_get_data(piece, &data, NULL));
    return data;
}

scree_solid_info info_of_solid(const scree_solid *solid)
{
    scree_solid_info info = {0};
    assert_ok(scree_solid_get_info(solid, &info, NULL));
    return info;
}

static void require(inspection *check, bool holds, const char *format, ...) PRINTF_LIKE(3, 4);

static void require(inspection *check, bool holds, const char *format, ...)
{
    if (holds || check->tally.fault[0] != '\0')
        return;

    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(check->tally.fault, sizeof check->tally.fault, format, arguments);
    va_end(arguments);
}

static bool is_near(double a, double b, double tolerance)
{
    return fabs(a - b) <= tolerance;
}

static void check_topology(inspection *check, uint32_t index)
{
    const mesh_survey *mesh = &check->surveys[index];
    piece_tally *tally = &check->tally;

    require(check, mesh->open_edges == 0, "piece %u has %u open edges", index, mesh->open_edges);
    require(check, mesh->volume > 0, "piece %u has the volume %g", index, mesh->volume);

    tally->remainders += check->pieces[index].is_remainder;
    tally->cavities += mesh->cavities;
    tally->triangles += mesh->data.triangle_count;
    tally->points += mesh->points;
    tally->branching_edges += mesh->branching_edges;
    tally->flat_triangles += mesh->flat_triangles;
    tally->volume += mesh->volume;
    tally->least_volume = lesser(tally->least_volume, mesh->volume);
}

static void check_mass(inspection *check, uint32_t index)
{
    const mesh_survey *mesh = &check->surveys[index];
    const scree_piece_data *piece = &check->pieces[index];

    double size = length_of(box_size(mesh->bounds));
    double slack = 1e-9 * mesh->volume + check->grain * mesh->area;
    double shift = length_of(minus(minus(piece->center, mesh->data.origin), mesh->center));

    require(check, piece->volume > 0 && is_near(piece->volume, mesh->volume, slack),
            "piece %u claims the volume %.9g, and its mesh has %.9g", index, piece->volume, mesh->volume);
    require(check, shift * mesh->volume <= slack * size, "the centre of piece %u is off by %g", index, shift);

    for (int i = 0; i < 9; i++)
        require(check, is_near(piece->inertia[i], mesh->inertia[i], slack * size * size),
                "piece %u claims the inertia[%d] %.9g, and its mesh has %.9g", index, i, piece->inertia[i],
                mesh->inertia[i]);
}

static void check_attributes(inspection *check, uint32_t index)
{
    const scree_mesh_data *mesh = &check->surveys[index].data;
    assert_that(mesh->normals && mesh->uvs);

    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        double length = length_of(mesh_normal(mesh, i));

        require(check, is_near(length, 1, 1e-3), "piece %u has a normal of length %g", index, length);
        require(check, isfinite(mesh->uvs[2 * i] + mesh->uvs[2 * i + 1]), "piece %u has a bad UV", index);
    }
}

/* Cut faces that overlap, or that lie outside their outline, have too much area, and some are turned over. */
static void check_cut_faces(inspection *check, uint32_t index)
{
    const mesh_survey *survey = &check->surveys[index];
    const scree_mesh_data *mesh = &survey->data;
    const scree_piece_data *piece = &check->pieces[index];
    double cut_area = 0, turned_area = 0, bond_area = 0;

    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        if (mesh->materials[i] != check->desc.inside_material)
            continue;

        vec3 facing = mesh_area_vector(mesh, i), normals = {0};

        for (uint32_t corner = 0; corner < 3; corner++)
            normals = plus(normals, mesh_normal(mesh, mesh->indices[3 * i + corner]));

        cut_area += length_of(facing) / 2;
        turned_area += dot(facing, normals) < 0 ? length_of(facing) / 2 : 0;
    }

    for (uint32_t i = 0; i < piece->bond_count; i++)
        bond_area += piece->bonds[i].area;

    double slack = area_tolerance * cut_area + 16 * check->grain * length_of(box_size(survey->bounds));

    require(check, turned_area <= slack, "piece %u has cut faces of area %g turned over", index, turned_area);
    require(check, is_near(cut_area, bond_area, slack),
            "piece %u has cut faces of area %.9g, and bonds of %.9g", index, cut_area, bond_area);

    check->tally.cut_area += cut_area;
}

static const scree_bond *find_bond(const scree_piece_data *piece, uint32_t neighbor)
{
    for (uint32_t i = 0; i < piece->bond_count; i++)
        if (piece->bonds[i].neighbor == neighbor)
            return &piece->bonds[i];

    return NULL;
}

static void check_bonds(inspection *check, uint32_t index)
{
    const scree_piece_data *piece = &check->pieces[index];

    for (uint32_t i = 0; i < piece->bond_count; i++) {
        const scree_bond *bond = &piece->bonds[i];
        uint32_t other = bond->neighbor;
        const scree_bond *back = other < check->count ? find_bond(&check->pieces[other], index) : NULL;
        double length = length_of(bond->normal);

        require(check, other != index, "piece %u is bonded to itself", index);
        require(check, i == 0 || bond[-1].neighbor < other, "the bonds of piece %u are out of order", index);
        require(check, bond->area > 0, "the bond of %u to %u has the area %g", index, other, bond->area);
        require(check, length == 0 || is_near(length, 1, 1e-9),
                "the bond of %u to %u has a normal of length %g", index, other, length);
        require(check,
                back && is_near(back->area, bond->area, 1e-9 * bond->area) &&
                    length_of(plus(back->normal, bond->normal)) <= 1e-9 &&
                    length_of(minus(back->center, bond->center)) <= check->grain,
                "the bond of %u to %u has no mirror image", index, other);

        check->tally.bond_area += bond->area;
    }
}

/* Larger triangles are likelier. */
static uint32_t draw_triangle(inspection *check, const mesh_survey *mesh)
{
    double area = random_between(&check->random, 0, 2 * mesh->area);
    uint32_t triangle = 0;

    for (; triangle + 1 < mesh->data.triangle_count; triangle++) {
        area -= length_of(mesh_area_vector(&mesh->data, triangle));

        if (area < 0)
            break;
    }

    return triangle;
}

static void probe_face(inspection *check, uint32_t index)
{
    const mesh_survey *mesh = &check->surveys[index];
    uint32_t triangle = draw_triangle(check, mesh);

    vec3 on_side = mix(mesh_corner(&mesh->data, triangle, 0), mesh_corner(&mesh->data, triangle, 1),
                       random_between(&check->random, 0.3, 0.7));
    vec3 on_face =
        mix(on_side, mesh_corner(&mesh->data, triangle, 2), random_between(&check->random, 0.2, 0.5));
    vec3 step = scaled(unit(mesh_area_vector(&mesh->data, triangle)), check->grain / 16);

    int behind = closed_mesh_winding(mesh, minus(on_face, step));
    int before = closed_mesh_winding(mesh, plus(on_face, step));

    require(check, behind == 1 && before == 0,
            "piece %u winds %d times behind its triangle %u and %d times before it, at (%.9g, %.9g, %.9g)",
            index, behind, triangle, before, on_face.x, on_face.y, on_face.z);
}

/* The point is given from the solid's origin. */
static bool is_covered_rightly(const inspection *check, vec3 point)
{
    int holders = 0;

    for (const mesh_survey *mesh = check->surveys; mesh < check->surveys + check->count; mesh++) {
        int winding =
            closed_mesh_winding(mesh, plus(point, minus(check->whole.data.origin, mesh->data.origin)));

        if (winding != 0 && winding != 1)
            return false;

        holders += winding;
    }

    return holders == closed_mesh_winding(&check->whole, point);
}

static void probe_space(inspection *check, const mesh_survey *around)
{
    scree_box box = around->bounds;
    vec3 point;

    point.x = random_between(&check->random, box.min.x, box.max.x);
    point.y = random_between(&check->random, box.min.y, box.max.y);
    point.z = random_between(&check->random, box.min.z, box.max.z);
    point = plus(point, minus(around->data.origin, check->whole.data.origin));

    /* Rounding moves faces a little, so a fault must show to either side of the point too. */
    vec3 step = scaled((vec3){2.3, 3.1, 4.3}, check->grain);

    require(check,
            is_covered_rightly(check, point) || is_covered_rightly(check, plus(point, step)) ||
                is_covered_rightly(check, minus(point, step)),
            "the pieces and the solid disagree about (%.9g, %.9g, %.9g)", point.x, point.y, point.z);
}

static void check_piece(inspection *check, uint32_t index)
{
    check_topology(check, index);
    check_mass(check, index);
    check_attributes(check, index);
    check_bonds(check, index);

    for (int i = 0; i < SAMPLES_PER_PIECE; i++)
        probe_space(check, &check->surveys[index]);
}

static void check_sums(inspection *check)
{
    const mesh_survey *whole = &check->whole;

    require(check, is_near(check->tally.volume, whole->volume, volume_tolerance * whole->volume),
            "the pieces have the volume %.9g, and the solid %.9g", check->tally.volume, whole->volume);

    for (int i = 0; i < SPACE_SAMPLES; i++)
        probe_space(check, whole);
}

/* What fins and other faces that enclose nothing would upset. */
static void check_faces(inspection *check)
{
    double area = 0, whole_area = check->whole.area;

    for (uint32_t i = 0; i < check->count; i++) {
        const mesh_survey *mesh = &check->surveys[i];

        require(check, mesh->lumps == 1, "piece %u is in %u lumps", i, mesh->lumps);
        area += mesh->area;

        if (check->knows_cut_faces)
            check_cut_faces(check, i);

        for (int k = 0; k < SAMPLES_PER_PIECE; k++)
            probe_face(check, i);
    }

    area -= check->tally.cut_area;
    require(check, !check->knows_cut_faces || is_near(area, whole_area, area_tolerance * whole_area),
            "the pieces' outsides have the area %.9g, and the solid's %.9g", area, whole_area);
}

piece_tally check_pieces(const scree_solid *solid, const scree_fracture_desc *desc,
                         const scree_fracture *fracture)
{
    scree_fracture_result result = result_of(fracture);
    scree_piece *whole = scree_piece_from_solid(solid, NULL);

    inspection check = {
        .whole = survey_mesh(data_of_piece(whole).mesh),
        .count = result.piece_count,
        .pieces = test_allocate(result.piece_count, sizeof(scree_piece_data)),
        .surveys = test_allocate(result.piece_count, sizeof(mesh_survey)),
        .tally = {.pieces = result.piece_count, .least_volume = INFINITY},
    };

    if (desc)
        check.desc = *desc;

    scree_box bounds = check.whole.bounds;
    check.grain = 0x1p-22 * greater(largest_magnitude(bounds.min), largest_magnitude(bounds.max));
    check.knows_cut_faces = check.desc.inside_material >= info_of_solid(solid).material_count;

    for (uint32_t i = 0; i < check.count; i++) {
        check.pieces[i] = data_of_piece(result.pieces[i]);
        check.surveys[i] = survey_mesh(check.pieces[i].mesh);
    }

    for (uint32_t i = 0; i < check.count; i++)
        check_piece(&check, i);

    check_sums(&check);

    bool holds_but_for_faces = check.tally.fault[0] == '\0';
    check_faces(&check);
    check.tally.may_be_a_fin = holds_but_for_faces && check.tally.fault[0] != '\0';

    free(check.pieces);
    free(check.surveys);
    scree_piece_release(whole);
    return check.tally;
}

piece_tally assert_pieces_are_sound(const scree_solid *solid, const scree_fracture_desc *desc,
                                    const scree_fracture *fracture)
{
    piece_tally tally = check_pieces(solid, desc, fracture);

    if (tally.fault[0] != '\0')
        fail_with("%s", tally.fault);

    return tally;
}
