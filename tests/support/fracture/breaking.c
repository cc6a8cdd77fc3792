/* What is made from a context keeps it alive, so none of these hands one out. */

#include "support/fracture/breaking.h"

enum {
    MOST_GRID_SITES = 1000
};

static scree_context *new_context(uint32_t threads)
{
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = threads}, NULL);

    assert_non_null(context);
    return context;
}

scree_solid *new_solid_on_threads(test_shape shape, uint32_t threads)
{
    scree_context *context = new_context(threads);
    scree_solid *solid = solid_of_shape(context, shape);

    scree_context_destroy(context);
    return solid;
}

scree_solid *new_solid(test_shape shape)
{
    return new_solid_on_threads(shape, 1);
}

scree_solid *new_solid_from_piece(const scree_piece *piece)
{
    scree_error error = {0};
    scree_context *context = new_context(1);
    scree_solid *solid = scree_solid_from_piece(context, piece, &error);

    scree_context_destroy(context);
    assert_no_error(&error);
    return solid;
}

scree_pattern *new_pattern(scree_pattern_desc cells)
{
    scree_error error = {0};
    scree_context *context = new_context(1);
    scree_pattern *pattern = scree_pattern_create(context, &cells, &error);

    scree_context_destroy(context);
    assert_no_error(&error);
    return pattern;
}

test_shape shape_cube(double side)
{
    return shape_box((vec3){0}, (vec3){side, side, side});
}

scree_pattern_desc sites_pattern(const vec3 *sites, size_t count)
{
    return (scree_pattern_desc){.kind = SCREE_PATTERN_SITES, .sites = sites, .site_count = (uint32_t)count};
}

scree_pattern_desc planes_pattern(const scree_plane *planes, size_t count)
{
    return (scree_pattern_desc){
        .kind = SCREE_PATTERN_PLANES, .planes = planes, .plane_count = (uint32_t)count};
}

scree_pattern_desc grid_pattern(uint32_t across, uint32_t high, uint32_t deep, double spacing)
{
    static vec3 sites[MOST_GRID_SITES];
    uint32_t count = 0;

    assert_that(across * high * deep <= MOST_GRID_SITES);

    for (uint32_t z = 0; z < deep; z++)
        for (uint32_t y = 0; y < high; y++)
            for (uint32_t x = 0; x < across; x++)
                sites[count++] = scaled((vec3){x + 0.5, y + 0.5, z + 0.5}, spacing);

    return sites_pattern(sites, count);
}

scree_fracture *new_fracture(scree_solid *solid, scree_pattern_desc cells, const scree_fracture_desc *hit)
{
    scree_error error = {0};
    scree_pattern *pattern = new_pattern(cells);
    scree_fracture *fracture = scree_fracture_create(solid, pattern, hit, &error);

    scree_pattern_destroy(pattern);
    assert_no_error(&error);
    return fracture;
}

uint64_t hash_and_destroy(scree_fracture *fracture)
{
    scree_fracture_result result = result_of(fracture);
    uint64_t hash = scree_pieces_hash(result.pieces, result.piece_count, NULL);

    scree_fracture_destroy(fracture);
    assert_int_not_equal(hash, 0);
    return hash;
}

breakage break_solid(scree_solid *solid, scree_pattern_desc cells, const scree_fracture_desc *hit)
{
    scree_fracture_desc desc = {0};

    if (hit)
        desc = *hit;

    if (desc.inside_material == 0)
        desc.inside_material = info_of_solid(solid).material_count;

    if (cells.kind < SEEDED_KIND_COUNT && largest_magnitude(box_size(cells.bounds)) == 0) {
        cells.solid = solid;
        cells.at = desc.at;
    }

    scree_fracture *fracture = new_fracture(solid, cells, &desc);
    scree_fracture_result result = result_of(fracture);

    return (breakage){.fracture = fracture,
                      .pieces = result.pieces,
                      .count = result.piece_count,
                      .cell_count = result.cell_count,
                      .inside_material = desc.inside_material,
                      .tally = assert_pieces_are_sound(solid, &desc, fracture)};
}

breakage break_shape(test_shape shape, scree_pattern_desc cells, const scree_fracture_desc *hit)
{
    scree_solid *solid = new_solid(shape);
    breakage broken = break_solid(solid, cells, hit);

    scree_solid_destroy(solid);
    return broken;
}

piece_tally finish_breakage(breakage broken)
{
    scree_fracture_destroy(broken.fracture);
    return broken.tally;
}

mesh_survey survey_piece(const scree_piece *piece)
{
    return survey_mesh(data_of_piece(piece).mesh);
}

scree_box bounds_of_piece(const scree_piece *piece)
{
    mesh_survey mesh = survey_piece(piece);
    return (scree_box){plus(mesh.data.origin, mesh.bounds.min), plus(mesh.data.origin, mesh.bounds.max)};
}

vec3 world_corner(const scree_mesh_data *mesh, uint32_t triangle, uint32_t corner)
{
    return plus(mesh->origin, mesh_corner(mesh, triangle, corner));
}

uint32_t index_of_piece_at(const breakage *broken, vec3 point)
{
    for (uint32_t i = 0; i < broken->count; i++) {
        scree_mesh_data mesh = survey_piece(broken->pieces[i]).data;

        if (mesh_winding(&mesh, minus(point, mesh.origin)) > 0.5)
            return i;
    }

    fail_with("no piece holds (%g, %g, %g)", point.x, point.y, point.z);
}
