/* Reading a scene: finds the format from the contents, and hands over to its reader. */

#include "core/context.h"
#include "core/unicode.h"
#include "io/gzip.h"
#include "io/level/quake_map.h"

/* Some old editors end a file with zero bytes. In UTF-16, the last one may belong to a character. */
static void drop_padding(input *in)
{
    byte_span all = {in->bytes, in->size};

    while (in->size > 0 && in->bytes[in->size - 1] == 0)
        in->size--;

    if (in->size < all.size && is_utf16(all.bytes, all.size))
        in->size += in->size % 2;
}

static scree_status read_quake_map(input *in, const scree_scene_read_desc *desc, scree_scene *scene)
{
    quake_map map = {.in = in, .brush_memory = &scene->brush_memory};

    drop_padding(in);
    TRY(input_decode_text(in));
    TRY(parse_quake_map(&map));
    return assemble_scene(&map, desc, scene);
}

static scree_status read_scene(input *in, const scree_scene_read_desc *desc, scree_scene *scene)
{
    int32_t named = scree_path_get_format(in->name, NULL);

    if (desc->scale != 0 && !(desc->scale >= SCREE_MIN_SCENE_SCALE && desc->scale <= SCREE_MAX_SCENE_SCALE))
        return FAIL(&in->error, SCREE_OUT_OF_RANGE, "the scale must be from 0.000001 to %d",
                    SCREE_MAX_SCENE_SCALE);

    TRY(input_unzip(in));

    if (in->size == 0)
        return FAIL(&in->error, SCREE_BAD_DATA, "the file is empty");

    bool is_save = begins_with((byte_span){in->bytes, in->size}, SAVE_MARK);

    if (!is_save && named != 0 && named != SCREE_FORMAT_SAVE && named != SCREE_FORMAT_QUAKE_MAP)
        return FAIL(&in->error, SCREE_UNSUPPORTED, "this is not a brush level; use .map, .map.gz or .scree");

    /* A damaged save goes by its name, so that the error can say what is wrong with it. */
    is_save = is_save || named == SCREE_FORMAT_SAVE;

    if (in->report)
        in->report->format = is_save ? SCREE_FORMAT_SAVE : SCREE_FORMAT_QUAKE_MAP;

    return is_save ? load_scene(in, desc->world_only, scene) : read_quake_map(in, desc, scene);
}

static scree_scene *create_scene(scree_context *context, bool solid_void)
{
    scree_scene *scene = HEAP_NEW(context->memory, scree_scene);

    if (scene)
        *scene = (scree_scene){.context = context_retain(context),
                               .memory = {.memory = context->memory},
                               .brush_memory = {.memory = context->memory},
                               .solid_void = solid_void};

    return scene;
}

scree_scene *scree_scene_read(scree_context *context, const scree_source *source,
                              const scree_scene_read_desc *desc, scree_report *report, scree_error *error)
{
    const scree_scene_read_desc settings = desc ? *desc : (scree_scene_read_desc){0};

    if (report)
        *report = (scree_report){0};

    if (REQUIRE(error, context) != SCREE_OK || REQUIRE(error, source) != SCREE_OK)
        return NULL;

    input in;
    scree_scene *scene = create_scene(context, settings.solid_void);
    scree_status status = input_open(&in, context, source, report);

    if (status == SCREE_OK)
        status = scene ? read_scene(&in, &settings, scene) : SCREE_OUT_OF_MEMORY;

    /* The text goes first, since the levels need the most memory. */
    arena_destroy(&in.scratch);

    if (status == SCREE_OK && !settings.no_build)
        status = scene_build(scene, report, &in.error);

    if (input_close(&in, status, error) == SCREE_OK)
        return scene;

    scree_scene_destroy(scene);
    return NULL;
}
