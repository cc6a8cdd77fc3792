/* Reading a terrain: finds the format from the contents, and makes a terrain of its reader's samples. */

#include "core/unicode.h"
#include "io/gzip.h"
#include "io/terrain/frame_file.h"
#include "io/terrain/grid.h"
#include "io/text.h"

#define UTF8_MARK "\xEF\xBB\xBF"
#define SMALLEST_CELL 0x1p-20
#define LARGEST_CELL 0x1p20
#define LARGEST_SCALE 1e9

static scree_status check_desc(scree_terrain_read_desc *desc, scree_error *error)
{
    desc->spacing = desc->spacing == 0 ? 1 : desc->spacing;
    desc->height_scale = desc->height_scale == 0 ? 1 : desc->height_scale;

    if (!(desc->spacing >= 1 / LARGEST_SCALE && desc->spacing <= LARGEST_SCALE &&
          desc->height_scale >= 1 / LARGEST_SCALE && desc->height_scale <= LARGEST_SCALE))
        return FAIL(error, SCREE_INVALID_ARGUMENT,
                    "the spacing and the height scale must be from 10^-9 to 10^9");

    if (desc->has_iso && !isfinite(desc->iso))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "`iso` is not finite");

    for (int axis = 0; axis < 3; axis++)
        if (desc->origin[axis] < -SCREE_TERRAIN_LIMIT ||
            (int64_t)desc->origin[axis] + desc->size[axis] > SCREE_TERRAIN_LIMIT)
            return FAIL(error, SCREE_OUT_OF_RANGE, "the region lies over %d cells from the origin",
                        SCREE_TERRAIN_LIMIT);

    return SCREE_OK;
}

/* An NRRD's header is text, and may have been through an editor. Binary samples may follow it, so the file is
   decoded only where it could not be read otherwise. */
static scree_status undo_editing(input *in)
{
    const size_t first_line = strlen("NRRD0004");

    if (begins_with((byte_span){in->bytes, in->size}, UTF8_MARK NRRD_MARK)) {
        in->bytes += strlen(UTF8_MARK);
        in->size -= strlen(UTF8_MARK);
    }

    bool has_lone_return = begins_with((byte_span){in->bytes, in->size}, NRRD_MARK) &&
                           in->size > first_line + 1 && in->bytes[first_line] == '\r' &&
                           !is_space((char)in->bytes[first_line + 1]);

    return has_lone_return || is_utf16(in->bytes, in->size) ? input_replace_by_text(in) : SCREE_OK;
}

static scree_status find_format(input *in, int32_t *format)
{
    static const struct {
        const char *mark;
        int32_t format;
    } marks[] = {{SAVE_MARK, SCREE_FORMAT_SAVE},
                 {PNG_MARK, SCREE_FORMAT_PNG},
                 {NRRD_MARK, SCREE_FORMAT_NRRD},
                 {VOX_MARK, SCREE_FORMAT_VOX}};

    if (in->size == 0)
        return FAIL(&in->error, SCREE_BAD_DATA, "the file is empty");

    TRY(input_unzip(in));

    TRY(undo_editing(in));

    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (begins_with((byte_span){in->bytes, in->size}, marks[i].mark)) {
            *format = marks[i].format;
            return SCREE_OK;
        }
    }

    return FAIL(&in->error, SCREE_UNSUPPORTED,
                "the file does not begin as an NRRD, a PNG, a MagicaVoxel file or a .scree does");
}

static bool asks_for_region(const scree_terrain_read_desc *desc)
{
    bool asks = false;

    for (int axis = 0; axis < 3; axis++)
        asks = asks || desc->origin[axis] != 0 || desc->size[axis] != 0;

    return asks;
}

/* Makes the terrain once more, now that it is known where the whole of it ends. */
static scree_status crop(sample_grid *grid, scree_terrain_desc *desc, scree_world **terrain)
{
    input *in = grid->in;
    scree_terrain_info whole;

    TRY(scree_terrain_get_info(*terrain, &whole, &in->error));

    for (int axis = 0; axis < 3; axis++) {
        int64_t end = (int64_t)grid->desc->origin[axis] + grid->desc->size[axis];

        if (grid->desc->size[axis] == 0 && !whole.is_bounded)
            return FAIL(&in->error, SCREE_INVALID_ARGUMENT, "a region of an endless terrain needs a size");

        desc->min[axis] = grid->desc->origin[axis];
        desc->max[axis] = grid->desc->size[axis] > 0 ? (int32_t)end : whole.max[axis];

        if (desc->min[axis] >= desc->max[axis])
            return FAIL(&in->error, SCREE_OUT_OF_RANGE,
                        "the region begins past the terrain's end, at %c = %d", "xyz"[axis], whole.max[axis]);
    }

    scree_world_destroy(*terrain);
    *terrain = grid->samples ? scree_terrain_create(grid->context, desc, &in->error)
                             : scree_terrain_load(grid->context, in->bytes, in->size, desc, &in->error);
    return in->error.code;
}

static scree_status load_terrain(sample_grid *grid, scree_world **terrain)
{
    input *in = grid->in;
    scree_terrain_desc desc = {.budget = grid->desc->budget};

    if (in->report)
        in->report->save_kind = scree_save_get_kind(in->bytes, in->size, NULL);

    grid->frame = PLAIN_FRAME;
    *terrain = scree_terrain_load(grid->context, in->bytes, in->size, &desc, &in->error);
    TRY(in->error.code);

    if (grid->has_path)
        TRY(read_frame_file(in, grid->context, &grid->frame));

    return asks_for_region(grid->desc) ? crop(grid, &desc, terrain) : SCREE_OK;
}

/* The terrain's cells are as near to the finest spacing as they can be, and its frame does the rest. */
static scree_status make_terrain(sample_grid *grid, scree_world **terrain)
{
    scree_error *error = &grid->in->error;
    vec3 *axes = grid->frame.axes;
    double finest = fmin(length_of(axes[0]), fmin(length_of(axes[1]), length_of(axes[2])));
    scree_terrain_info info;
    scree_terrain_desc desc = {.field = grid->field,
                               .cell_size = fmin(fmax(finest, SMALLEST_CELL), LARGEST_CELL),
                               .samples = grid->samples,
                               .materials = grid->materials,
                               .size = {grid->size[0], grid->size[1], grid->size[2]},
                               .budget = grid->desc->budget};

    TRY(frame_check(&grid->frame, error));
    *terrain = scree_terrain_create(grid->context, &desc, error);
    TRY(error->code);

    if (asks_for_region(grid->desc))
        TRY(crop(grid, &desc, terrain));

    TRY(scree_terrain_get_info(*terrain, &info, error));

    for (vec3 *axis = axes; axis < axes + 3; axis++)
        *axis = (vec3){axis->x / info.cell_size, axis->y / info.cell_size, axis->z / info.cell_size};

    for (uint32_t i = 0; i < SCREE_MAX_MATERIALS; i++)
        if (grid->colors[i])
            TRY(scree_world_set_material(*terrain, i, &(scree_material){.color = grid->colors[i]}, error));

    return SCREE_OK;
}

static scree_status read_terrain(sample_grid *grid, scree_world **terrain)
{
    input *in = grid->in;
    int32_t format = 0;

    TRY(find_format(in, &format));

    if (format == SCREE_FORMAT_NRRD)
        TRY(read_nrrd(grid));
    else if (format == SCREE_FORMAT_PNG)
        TRY(read_heights(grid));
    else if (format == SCREE_FORMAT_VOX)
        TRY(read_vox(grid));

    scree_status status =
        format == SCREE_FORMAT_SAVE ? load_terrain(grid, terrain) : make_terrain(grid, terrain);

    if (in->report) {
        in->report->format = format;
        in->report->frame = grid->frame;
        in->report->iso = grid->iso;
    }

    /* The elements of the terrain's errors are not lines. */
    in->error.element = NO_ELEMENT;
    return status;
}

scree_world *scree_terrain_read(scree_context *context, const scree_source *source,
                                const scree_terrain_read_desc *desc, scree_report *report, scree_error *error)
{
    scree_terrain_read_desc settings = desc ? *desc : (scree_terrain_read_desc){0};

    if (report)
        *report = (scree_report){0};

    if (REQUIRE(error, context) != SCREE_OK || REQUIRE(error, source) != SCREE_OK ||
        check_desc(&settings, error) != SCREE_OK)
        return NULL;

    input in;
    sample_grid grid = {.in = &in, .context = context, .desc = &settings, .has_path = source->path != NULL};
    scree_world *terrain = NULL;
    scree_status status = input_open(&in, context, source, report);

    if (input_close(&in, status == SCREE_OK ? read_terrain(&grid, &terrain) : status, error) == SCREE_OK)
        return terrain;

    scree_world_destroy(terrain);
    return NULL;
}
