/* A point is like a corner of its cell if the line between them crosses the cell's triangles an even number
   of times. */

#include "terrain/query/point.h"

#include "terrain/query/cells.h"
#include "terrain/query/sight.h"
#include "terrain/terrain.h"

/* In cells. Both ends of the line are kept off the cell's sides, where its triangles end. No vertex comes as
   near to a corner as the line's end does. */
static const double point_inset = SURFACE_DOUBT / 2;
static const double corner_inset = 0x1p-24;

/* Which side of an edge the line passes, if it is moved by an infinitely small step. */
static int side_of_edge(const seen_triangle *seen, int opposite)
{
    vec3 from = seen->corners[(opposite + 1) % 3], to = seen->corners[(opposite + 2) % 3];
    double side = seen->weights[opposite];

    if (side == 0)
        side = from.y != to.y ? from.y - to.y : to.x - from.x;

    return (side > 0) - (side < 0);
}

static bool crosses_ahead(const sight_line *line, const vec3 corners[3])
{
    seen_triangle seen = see_triangle(line, corners);
    int sides = side_of_edge(&seen, 0) + side_of_edge(&seen, 1) + side_of_edge(&seen, 2);

    return (sides == 3 || sides == -3) && depth_of_crossing(&seen) > 0;
}

static double within_cell(double offset, double cell_size)
{
    return greater(point_inset * cell_size, lesser(offset, (1 - point_inset) * cell_size));
}

/* Whether the surface parts a point from the cell's first corner, or from its last. The mesh is that of the
   one cell, so no triangle lies beyond the corner. */
static bool is_parted_from_corner(const scree_mesh *mesh, double cell_size, vec3 offset, bool is_last)
{
    double end = (is_last ? 1 - corner_inset : corner_inset) * cell_size;
    vec3 from = {within_cell(offset.x, cell_size), within_cell(offset.y, cell_size),
                 within_cell(offset.z, cell_size)};
    sight_line line = sight_along(from, minus((vec3){end, end, end}, from));
    bool is_parted = false;

    for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        vec3 corners[3];
        corners_of_triangle(mesh, triangle, corners);

        for (int i = 0; i < 3; i++)
            corners[i] = minus(corners[i], mesh->origin);

        is_parted ^= crosses_ahead(&line, corners);
    }

    return is_parted;
}

/* `place` runs from 0 to 1 across the cell. */
static uint32_t material_of_nearest_solid(const sample_block *cell, vec3 place)
{
    double least = INFINITY;
    uint32_t material = 0;

    for (uint32_t corner = 0; corner < 8; corner++) {
        uint32_t x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        size_t index = sample_index(cell, x, y, z);
        vec3 step = minus(place, (vec3){x, y, z});

        if (cell->values[index] < 0 && dot(step, step) < least) {
            least = dot(step, step);
            material = material_at(cell, index);
        }
    }

    return material;
}

scree_status ground_at_point(const ground *source, vec3 point, arena *scratch, scree_sample *sample)
{
    cell_box cell;
    sample_block block;
    scree_mesh *mesh = NULL;

    if (!cells_under_box(source, &(scree_box){point, point}, &cell)) {
        *sample = (scree_sample){0};
        return SCREE_OK;
    }

    TRY(read_cells(source, &cell, scratch, &block));

    if (contents_of_cells(&block, &cell) == MAYBE_BOTH)
        TRY(mesh_cells(source, &cell, scratch, &mesh));

    /* The further corner, so that the line has a length. */
    vec3 offset = minus(point, position_of_sample(source, cell.min));
    bool is_last = offset.x < source->cell_size / 2;
    bool is_solid = block.values[sample_index(&block, is_last, is_last, is_last)] < 0;

    if (mesh)
        is_solid ^= is_parted_from_corner(mesh, source->cell_size, offset, is_last);

    scree_mesh_release(mesh);
    *sample = (scree_sample){.is_solid = is_solid};

    if (is_solid)
        sample->material = material_of_nearest_solid(&block, scaled(offset, 1 / source->cell_size));

    return SCREE_OK;
}

scree_status terrain_sample(const scree_world *world, scree_vec3 point, scree_sample *sample)
{
    arena scratch = {.memory = world->memory};
    scree_status status = ground_at_point(&as_const_terrain(world)->ground, point, &scratch, sample);

    arena_destroy(&scratch);
    return status;
}
