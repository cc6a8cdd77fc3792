/* Parses the chunks of a MagicaVoxel file, as ephtracy's notes on the format describe them. */

#include "io/terrain/vox_file.h"

#include "io/text.h"

enum {
    LONGEST_MODEL_SIDE = 256,
    LONGEST_VALUE = 63,
};

/* Reading past the end gives zeros, and is noted. */
typedef struct vox_cursor {
    byte_span rest;
    bool is_damaged;
} vox_cursor;

/* What counts of the pairs of a key and a value. */
typedef struct vox_attributes {
    bool is_hidden;
    scree_terrain_frame frame;
} vox_attributes;

static byte_span take_bytes(vox_cursor *from, uint64_t count)
{
    from->is_damaged = from->is_damaged || count > from->rest.size;

    byte_span taken = {from->rest.bytes, from->is_damaged ? 0 : (size_t)count};

    from->rest = (byte_span){taken.bytes + taken.size, from->rest.size - taken.size};
    return taken;
}

static uint32_t take_word(vox_cursor *from)
{
    byte_span word = take_bytes(from, 4);

    return from->is_damaged ? 0 : little_word(word.bytes);
}

static void take_string(vox_cursor *from, char text[LONGEST_VALUE + 1])
{
    byte_span string = take_bytes(from, take_word(from));
    size_t length = string.size < LONGEST_VALUE ? string.size : LONGEST_VALUE;

    memcpy(text, string.bytes, length);
    text[length] = '\0';
}

static bool scan_integer(const char **at, double *number)
{
    return scan_number(at, number) && fabs(*number) <= INT32_MAX && *number == floor(*number);
}

/* Two bits each give the column of the first and the second row's entry. Bits 4 to 6 give the rows' signs. */
static bool parse_rotation(const char *text, vec3 axes[3])
{
    double number;

    if (!scan_integer(&text, &number) || number < 0)
        return false;

    uint32_t bits = (uint32_t)number, first = bits & 3, second = bits >> 2 & 3;
    const uint32_t columns[] = {first, second, 3 - first - second};

    if (first == 3 || second == 3 || first == second)
        return false;

    for (uint32_t row = 0; row < 3; row++)
        axes[columns[row]] = scaled(PLAIN_FRAME.axes[row], bits >> (4 + row) & 1 ? -1 : 1);

    return true;
}

static bool parse_translation(const char *text, vec3 *by)
{
    return scan_integer(&text, &by->x) && scan_integer(&text, &by->y) && scan_integer(&text, &by->z);
}

static vox_attributes take_attributes(vox_cursor *from)
{
    vox_attributes found = {.frame = PLAIN_FRAME};

    for (uint32_t left = take_word(from); left > 0 && !from->is_damaged; left--) {
        char key[LONGEST_VALUE + 1], value[LONGEST_VALUE + 1];

        take_string(from, key);
        take_string(from, value);

        if (strcmp(key, "_hidden") == 0)
            found.is_hidden = strcmp(value, "1") == 0;
        else if (strcmp(key, "_r") == 0)
            from->is_damaged |= !parse_rotation(value, found.frame.axes);
        else if (strcmp(key, "_t") == 0)
            from->is_damaged |= !parse_translation(value, &found.frame.origin);
    }

    return found;
}

static scree_status take_size(input *in, vox_cursor *from, vox_file *file)
{
    vox_model model = {0};

    for (int axis = 0; axis < 3; axis++) {
        model.size[axis] = take_word(from);

        if (model.size[axis] > LONGEST_MODEL_SIDE)
            return FAIL(&in->error, SCREE_OUT_OF_RANGE,
                        "a model's side of %u is over the format's limit of %d", model.size[axis],
                        LONGEST_MODEL_SIDE);
    }

    return LIST_PUSH(&in->scratch, &file->models, model);
}

static scree_status take_voxels(input *in, vox_cursor *from, vox_file *file)
{
    if (file->models.count == 0 || file->models.items[file->models.count - 1].voxels)
        return FAIL(&in->error, SCREE_BAD_DATA, "a model's voxels come without its size");

    vox_model *model = &file->models.items[file->models.count - 1];
    byte_span voxels = take_bytes(from, (uint64_t)take_word(from) * VOXEL_SIZE);

    for (size_t i = 0; i < voxels.size; i++)
        if (i % VOXEL_SIZE < 3 && voxels.bytes[i] >= model->size[i % VOXEL_SIZE])
            return FAIL(&in->error, SCREE_BAD_DATA, "voxel %zu lies outside its model", i / VOXEL_SIZE);

    model->voxels = voxels.bytes;
    model->voxel_count = (uint32_t)(voxels.size / VOXEL_SIZE);
    return SCREE_OK;
}

/* Of an animation, the first frame and the first model count. */
static scree_status take_node(input *in, byte_span name, vox_cursor *from, vox_file *file)
{
    uint32_t id = take_word(from), number;
    vox_node node = {.is_shape = begins_with(name, "nSHP"), .layer = NO_INDEX, .frame = PLAIN_FRAME};

    node.is_hidden = take_attributes(from).is_hidden;
    node.child_count = begins_with(name, "nTRN") ? 1 : take_word(from);
    node.child_count = node.is_shape && node.child_count > 1 ? 1 : node.child_count;
    node.children = take_bytes(from, 4 * (uint64_t)node.child_count).bytes;

    if (begins_with(name, "nTRN")) {
        (void)take_word(from); /* reserved */
        node.layer = take_word(from);

        if (take_word(from) > 0)
            node.frame = take_attributes(from).frame;
    }

    TRY(key_table_add(&file->node_ids, &id, &number));
    from->is_damaged |= number < file->nodes.count;
    return LIST_PUSH(&in->scratch, &file->nodes, node);
}

static scree_status take_chunk(input *in, byte_span name, vox_cursor *from, vox_file *file)
{
    if (begins_with(name, "SIZE"))
        return take_size(in, from, file);

    if (begins_with(name, "XYZI"))
        return take_voxels(in, from, file);

    if (begins_with(name, "nTRN") || begins_with(name, "nGRP") || begins_with(name, "nSHP"))
        return take_node(in, name, from, file);

    if (begins_with(name, "RGBA"))
        file->palette = take_bytes(from, (uint64_t)4 * VOX_COLORS).bytes;

    if (begins_with(name, "LAYR")) {
        uint32_t layer = take_word(from), number;

        if (take_attributes(from).is_hidden)
            return key_table_add(&file->hidden_layers, &layer, &number);
    }

    return SCREE_OK;
}

/* Returns its name. */
static byte_span open_chunk(vox_cursor *from, vox_cursor *content, vox_cursor *children)
{
    byte_span name = take_bytes(from, 4);
    uint32_t content_size = take_word(from);
    uint32_t children_size = take_word(from);

    *content = (vox_cursor){.rest = take_bytes(from, content_size)};
    *children = (vox_cursor){.rest = take_bytes(from, children_size)};
    return name;
}

scree_status parse_vox(input *in, vox_file *file)
{
    vox_cursor all = {.rest = {in->bytes, in->size}}, chunks, content, children;
    key_table words = {.scratch = &in->scratch, .key_size = sizeof(uint32_t)};

    *file = (vox_file){.node_ids = words, .hidden_layers = words};
    (void)take_bytes(&all, 8); /* the mark and the version */

    if (!begins_with(open_chunk(&all, &content, &chunks), "MAIN") || all.is_damaged)
        return FAIL(&in->error, SCREE_BAD_DATA, "the file is cut short, or has no MAIN chunk");

    while (chunks.rest.size > 0) {
        size_t start = (size_t)(chunks.rest.bytes - in->bytes);
        byte_span name = open_chunk(&chunks, &content, &children);

        if (!chunks.is_damaged)
            TRY(take_chunk(in, name, &content, file));

        if (chunks.is_damaged || content.is_damaged)
            return FAIL(&in->error, SCREE_BAD_DATA, "the chunk at byte %zu is damaged or cut short", start);
    }

    return SCREE_OK;
}
