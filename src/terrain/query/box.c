/* Whether any solid meets a box. The box is halved until the field's bounds or a sample settle a part. In a
   small part that holds surface, either a triangle meets the box or all of the box is like one of its points.
 */

#include "terrain/query/cells.h"
#include "terrain/query/point.h"
#include "terrain/terrain.h"

/* Work is counted in samples. */
enum {
    SMALL_PART = 16, /* cells along each axis */
    WORK_OF_A_PART = 256,
    MOST_WORK = 1 << 26,
};

typedef struct box_search {
    const ground *source;
    scree_box box;
    arena scratch;
    uint32_t work;
    bool is_found;
} box_search;

static bool axis_separates(vec3 axis, const vec3 corners[3], const scree_box *box)
{
    double a = dot(axis, corners[0]), b = dot(axis, corners[1]), c = dot(axis, corners[2]);
    double low = 0, high = 0;

    for (int i = 0; i < 3; i++) {
        double at_min = component(axis, i) * component(box->min, i);
        double at_max = component(axis, i) * component(box->max, i);

        low += lesser(at_min, at_max);
        high += greater(at_min, at_max);
    }

    return lesser(a, lesser(b, c)) > high || greater(a, greater(b, c)) < low;
}

/* By the thirteen axes of Akenine-Moller, "Fast 3D triangle-box overlap testing" (2001). */
static bool triangle_meets_box(const vec3 triangle[3], const scree_box *box)
{
    static const vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

    vec3 corners[3] = {{0}, minus(triangle[1], triangle[0]), minus(triangle[2], triangle[0])};
    scree_box near = {minus(box->min, triangle[0]), minus(box->max, triangle[0])};

    for (int i = 0; i < 3; i++)
        if (axis_separates(axes[i], corners, &near))
            return false;

    for (int i = 0; i < 9; i++)
        if (axis_separates(cross(axes[i / 3], minus(corners[(i + 1) % 3], corners[i % 3])), corners, &near))
            return false;

    return !axis_separates(cross(corners[1], corners[2]), corners, &near);
}

static scree_box part_within(const box_search *search, const cell_box *cells)
{
    scree_box a = search->box, b = space_of_cells(search->source, cells);

    return (scree_box){{greater(a.min.x, b.min.x), greater(a.min.y, b.min.y), greater(a.min.z, b.min.z)},
                       {lesser(a.max.x, b.max.x), lesser(a.max.y, b.max.y), lesser(a.max.z, b.max.z)}};
}

static scree_status probe_middle(box_search *search, const cell_box *cells)
{
    scree_sample sample;

    TRY(ground_at_point(search->source, box_center(part_within(search, cells)), &search->scratch, &sample));
    search->is_found = sample.is_solid;
    return SCREE_OK;
}

static scree_status search_small_part(box_search *search, const cell_box *cells)
{
    scree_box part = part_within(search, cells);
    sample_block block;
    scree_mesh *mesh = NULL;

    TRY(read_cells(search->source, cells, &search->scratch, &block));
    search->work += block.slice_stride * block.size[2];

    if (contents_of_cells(&block, cells) == MAYBE_BOTH)
        TRY(mesh_cells(search->source, cells, &search->scratch, &mesh));

    for (uint32_t triangle = 0; mesh && triangle < mesh->triangle_count && !search->is_found; triangle++) {
        vec3 corners[3];

        corners_of_triangle(mesh, triangle, corners);
        search->is_found = triangle_meets_box(corners, &part);
    }

    scree_mesh_release(mesh);
    return SCREE_OK;
}

static int64_t cells_across(const cell_box *cells, int axis)
{
    return (int64_t)cells->max[axis] - cells->min[axis];
}

static scree_status search_part(box_search *search, const cell_box *cells)
{
    contents known = ground_classify(search->source, cells);

    search->work += WORK_OF_A_PART;
    search->is_found = known == ALL_SOLID || search->work > MOST_WORK;

    if (search->is_found || known == ALL_AIR)
        return SCREE_OK;

    arena_reset(&search->scratch);
    TRY(probe_middle(search, cells));

    if (search->is_found)
        return SCREE_OK;

    int longest = 0;

    for (int axis = 1; axis < 3; axis++)
        if (cells_across(cells, axis) > cells_across(cells, longest))
            longest = axis;

    if (cells_across(cells, longest) <= SMALL_PART)
        return search_small_part(search, cells);

    cell_box lower = *cells, upper = *cells;

    lower.max[longest] = upper.min[longest] =
        cells->min[longest] + (int32_t)(cells_across(cells, longest) / 2);
    TRY(search_part(search, &lower));
    return search->is_found ? SCREE_OK : search_part(search, &upper);
}

/* Where it cannot tell, for want of memory or after too much work, it says yes. */
bool terrain_holds_solid(const scree_world *world, const scree_box *box)
{
    box_search search = {
        .source = &as_const_terrain(world)->ground, .box = *box, .scratch = {.memory = world->memory}};
    cell_box cells;

    if (!cells_under_box(search.source, box, &cells))
        return false;

    scree_status status = search_part(&search, &cells);

    arena_destroy(&search.scratch);
    return search.is_found || status != SCREE_OK;
}
