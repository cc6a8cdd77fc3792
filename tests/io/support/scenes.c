/* Reads scenes, and keeps the last. */

#include "io/support/scenes.h"

#include <stdio.h>
#include <zlib.h>

/* clang-format off */
const char small_level_map[] =
    WORLD(BOX(0, 0, 0, 64, 64, 8, "stone") BOX(8, 8, 4, 24, 24, 12, "*water"))
    ENTITY("func_door", "\"targetname\" \"the gate\"\n" BOX(0, 0, 8, 4, 32, 40, "wood"))
    ENTITY("trigger_once", BOX(32, 32, 8, 48, 48, 24, "trigger"))
    ENTITY("light", "\"origin\" \"1 2 3\"\n");
/* clang-format on */

static read_scene latest;

static void forget_latest(void)
{
    scree_scene_destroy(latest.scene);
    latest.scene = NULL;
}

const read_scene *scene_from(scree_source source, const scree_scene_read_desc *desc)
{
    scree_error error = {0};

    forget_latest();
    latest.scene = scree_scene_read(shared_context(), &source, desc, &latest.report, &error);
    assert_no_error(&error);
    assert_ok(scree_scene_get_data(latest.scene, &latest.data, NULL));
    latest.world = latest.data.entities[0]->level;
    return &latest;
}

const read_scene *scene_of(const char *text, const scree_scene_read_desc *desc)
{
    return scene_from(text_source(text), desc);
}

void assert_scene_refused(scree_source source, scree_status code, int64_t line, const char *words)
{
    scree_error error = {0};

    assert_null(scree_scene_read(shared_context(), &source, NULL, NULL, &error));
    assert_contains(error.message, words);
    assert_int_equal(error.element, line);
    assert_error(&error, code);
}

test_path scratch_gzip(const char *name, const void *bytes, size_t size, uint32_t repeats)
{
    test_path path = scratch_path(name);
    gzFile file = gzopen(path.text, "ab");

    assert_non_null(file);

    for (uint32_t i = 0; i < repeats; i++)
        assert_int_equal(gzwrite(file, bytes, (unsigned)size), size);

    assert_int_equal(gzclose(file), Z_OK);
    return path;
}

char *map_of_many_textures(uint32_t count)
{
    size_t size = 512 * ((size_t)count + 1), length = 0;
    char *text = test_allocate(size, 1);

    text[length++] = '{';

    for (uint32_t i = 0; i < count; i++)
        length += (size_t)snprintf(text + length, size - length,
                                   "{ ( %u 0 0 ) ( %u 1 0 ) ( %u 0 1 ) t%u" PLAIN
                                   " ( %u 0 0 ) ( %u 0 1 ) ( %u 1 0 ) t0" PLAIN
                                   "\n" CAPPED_FACES(-1, 0, 0, 1e6, 1, 1, "t0" PLAIN, "t0" PLAIN) "}\n",
                                   2 * i, 2 * i, 2 * i, i, 2 * i + 1, 2 * i + 1, 2 * i + 1);

    text[length] = '}';
    return text;
}
