/* A terrain's solid, ready to fracture: what an intersection with a box would leave of it. */

#include "terrain/edit/body.h"
#include "terrain/edit/patch.h"
#include "terrain/edit/shape.h"
#include "terrain/terrain.h"

enum {
    MOST_SOLID_CELLS = 1024, /* along each side */
};

/* Keeps what is inside a shape, or all for NULL. */
static scree_status keep_inside(const void *user, sample_block *block, arena *scratch)
{
    (void)scratch;

    for (uint32_t z = 0; user && z < block->size[2]; z++) {
        for (uint32_t y = 0; y < block->size[1]; y++) {
            int32_t first[3] = {block->origin[0], block->origin[1] + (int32_t)y,
                                block->origin[2] + (int32_t)z};
            int16_t *values = block->values + sample_index(block, 0, y, z), depths[MOST_PATCH_WIDTH];

            find_row_depths(user, first, (int32_t)block->size[0], depths);

            for (uint32_t x = 0; x < block->size[0]; x++)
                if (depths[x] > values[x])
                    values[x] = depths[x];
        }
    }

    return SCREE_OK;
}

static scree_status refuse_nothing(const scree_box *box, scree_error *error)
{
    return FAIL(error, SCREE_BAD_DATA, "the %s holds no solid sample", box ? "box" : "terrain");
}

scree_status terrain_build_solid(const scree_world *world, const scree_box *box, arena *scratch,
                                 scree_solid **solid, scree_error *error)
{
    const ground *source = &as_const_terrain(world)->ground;
    scree_box wanted = box ? *box : ALL_OF_SPACE;
    cell_box samples = samples_near_box(source, &wanted, 0, source->bounds);
    surface skin;

    if (!box && !source->is_bounded)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the terrain has no end; give a box");

    vec3 size = box_size(wanted);

    if (cells_are_none(samples) || !(size.x > 0 && size.y > 0 && size.z > 0))
        return refuse_nothing(box, error);

    if (cells_across(samples) > MOST_SOLID_CELLS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the solid would be over %d cells across; give a smaller box",
                    MOST_SOLID_CELLS);

    scree_edit cut = {.op = SCREE_INTERSECT, .shape = SCREE_BOX, .at = wanted.min, .to = wanted.max};
    sample_shape outside = sample_shape_of(source, &cut, samples.min);

    /* Rounding may put one more sample inside the shape. */
    samples = cells_in_both(cells_widened(samples, 1), cells_widened(source->bounds, -1));

    if (cells_are_none(samples))
        return refuse_nothing(box, error);

    scree_status status = skin_of_ground(source, samples, keep_inside, box ? &outside : NULL, scratch, &skin);

    if (status == SCREE_OUT_OF_RANGE)
        return FAIL(error, status, "the solid would have over %d triangles; give a smaller box",
                    SCREE_MAX_TRIANGLES);

    TRY(status);
    return skin.triangles.count > 0
               ? solid_of_ground(world->context, &skin, source->cell_size, scratch, solid)
               : refuse_nothing(box, error);
}
