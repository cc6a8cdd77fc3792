/* Reads a PNG as heights. Its rows run along +Z, so that from above it looks as the image does. */

#include "io/image/png_rows.h"
#include "io/terrain/grid.h"

enum {
    /* The cells of a small image stay cubes up to this many layers. */
    FEWEST_LAYERS_TO_STRETCH = 256
};

typedef struct height_reader {
    png_header header;
    float *next;
    float highest;
    bool has_color;
} height_reader;

static uint32_t channel_at(const height_reader *reader, const uint8_t *pixels, size_t index)
{
    return reader->header.is_deep ? 256U * pixels[2 * index] + pixels[2 * index + 1] : pixels[index];
}

static scree_status take_row(void *user, const uint8_t *pixels)
{
    height_reader *reader = user;

    for (size_t x = 0; x < reader->header.width; x++) {
        uint32_t red = channel_at(reader, pixels, 4 * x);
        uint32_t green = channel_at(reader, pixels, 4 * x + 1);
        uint32_t blue = channel_at(reader, pixels, 4 * x + 2);
        float height = (float)(red + green + blue) / 3;

        reader->has_color = reader->has_color || red != green || green != blue;
        reader->highest = fmaxf(reader->highest, height);
        *reader->next++ = height;
    }

    return SCREE_OK;
}

/* Values that count millimetres, say, would make a tower of millions of cells with no more shape in it. */
static double choose_cell_height(const sample_grid *grid, double top)
{
    double most_layers = fmax(FEWEST_LAYERS_TO_STRETCH, fmax(grid->size[0], grid->size[2]));
    double height = grid->desc->spacing;

    while (!grid->desc->cubic && top / height > most_layers)
        height *= 2;

    return height;
}

scree_status read_heights(sample_grid *grid)
{
    const scree_terrain_read_desc *desc = grid->desc;
    height_reader reader = {0};

    TRY(decode_png(grid->in, &reader.header, NULL, NULL));
    TRY(grid_set_size(grid, (double[]){reader.header.width, 1, reader.header.height}));
    TRY_MEMORY(reader.next = grid->samples = ARENA_ARRAY(&grid->in->scratch, float, grid_sample_count(grid)));
    TRY(decode_png_in_full_depth(grid->in, &reader.header, take_row, &reader));

    if (reader.has_color)
        report_warning(grid->in->report, NO_ELEMENT,
                       "the image has colours, so a height is the mean of red, green and blue");

    double cell_height = choose_cell_height(grid, reader.highest * desc->height_scale);

    for (size_t i = 0; i < grid_sample_count(grid); i++)
        grid->samples[i] = (float)(grid->samples[i] * desc->height_scale / cell_height);

    grid->field = SCREE_FIELD_HEIGHTS;
    grid->frame =
        (scree_terrain_frame){.axes = {{desc->spacing, 0, 0}, {0, cell_height, 0}, {0, 0, desc->spacing}}};
    return SCREE_OK;
}
