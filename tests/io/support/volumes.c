/* Builds the files byte by byte. */

#include "io/support/volumes.h"

#define ZLIB_CONST
#include <zlib.h>

void put_bytes(file_bytes *file, const void *bytes, size_t size)
{
    assert_that(size <= sizeof file->bytes - file->size);
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

void put_text(file_bytes *file, const char *text)
{
    put_bytes(file, text, strlen(text));
}

void put_word(file_bytes *file, uint32_t word)
{
    for (int i = 0; i < 4; i++)
        put_bytes(file, &(uint8_t){(uint8_t)(word >> 8 * i)}, 1);
}

void put_gzipped(file_bytes *file, const void *bytes, size_t size)
{
    z_stream stream = {.next_in = bytes,
                       .avail_in = (unsigned)size,
                       .next_out = file->bytes + file->size,
                       .avail_out = (unsigned)(sizeof file->bytes - file->size)};

    assert_int_equal(deflateInit2(&stream, 9, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    file->size += stream.total_out;
    deflateEnd(&stream);
}

test_path write_ball(const char *name, const char *fields)
{
    file_bytes file = {0};

    put_text(&file, "NRRD0005\ntype: float\ndimension: 3\nsizes: 24 24 24\nendian: little\nencoding: raw\n");
    put_text(&file, fields);
    put_text(&file, "\n");

    for (int z = 0; z < BALL_SIDE; z++) {
        for (int y = 0; y < BALL_SIDE; y++) {
            for (int x = 0; x < BALL_SIDE; x++) {
                float depth = (float)(BALL_RADIUS - length_of((vec3){x - 11, y - 11, z - 11}));
                uint32_t word;

                memcpy(&word, &depth, sizeof word);
                put_word(&file, word);
            }
        }
    }

    return scratch_file(name, file.bytes, file.size);
}

void open_vox(file_bytes *file)
{
    file->size = 0;
    put_text(file, "VOX ");
    put_word(file, 150);
    put_vox_chunk(file, "MAIN", "", 0);
}

void put_vox_chunk(file_bytes *file, const char *name, const void *content, size_t size)
{
    put_text(file, name);
    put_word(file, (uint32_t)size);
    put_word(file, 0);
    put_bytes(file, content, size);
}

void put_vox_model(file_bytes *file, const uint32_t size[3], const uint8_t (*voxels)[4], uint32_t count)
{
    file_bytes content = {0};

    for (int axis = 0; axis < 3; axis++)
        put_word(&content, size[axis]);

    put_vox_chunk(file, "SIZE", content.bytes, content.size);
    content.size = 0;
    put_word(&content, count);
    put_bytes(&content, voxels, count * sizeof *voxels);
    put_vox_chunk(file, "XYZI", content.bytes, content.size);
}

void close_vox(file_bytes *file)
{
    const size_t size = file->size, children_start = 20;

    file->size = children_start - 4;
    put_word(file, (uint32_t)(size - children_start));
    file->size = size;
}

scree_mesh **chunks_of(scree_world *world, uint32_t *count)
{
    scree_world_info info;

    assert_ok(scree_world_get_info(world, &info, NULL));

    scree_mesh **meshes = test_allocate(info.chunk_count + 1, sizeof(scree_mesh *));
    scree_feed *feed = scree_feed_create(world, NULL);

    *count = 0;

    for (scree_change change; scree_feed_next(feed, &change);)
        meshes[(*count)++] = change.mesh;

    scree_feed_destroy(feed);
    return meshes;
}

scree_box bounds_of_mesh(const scree_mesh *mesh)
{
    scree_mesh_data data;
    scree_box box = EMPTY_BOX;

    assert_ok(scree_mesh_get_data(mesh, &data, NULL));

    for (uint32_t i = 0; i < 3 * data.triangle_count; i++)
        box = box_with_point(box, plus(data.origin, mesh_corner(&data, i / 3, i % 3)));

    return box;
}

void assert_box_near(scree_box box, vec3 min, vec3 max, double tolerance)
{
    for (int axis = 0; axis < 3; axis++) {
        assert_near(component(box.min, axis), component(min, axis), tolerance);
        assert_near(component(box.max, axis), component(max, axis), tolerance);
    }
}

const read_terrain *terrain_from(scree_source source, const scree_terrain_read_desc *desc)
{
    static read_terrain last;
    scree_error error = {0};
    uint32_t count;

    scree_world_destroy(last.world);
    last.world = scree_terrain_read(shared_context(), &source, desc, &last.report, &error);
    assert_no_error(&error);
    assert_ok(scree_world_update(last.world, NULL));

    scree_mesh **chunks = chunks_of(last.world, &count);
    scree_mesh *placed = scree_mesh_optimize(shared_context(), chunks, count,
                                             &(scree_optimize_desc){.frame = &last.report.frame}, &error);

    assert_no_error(&error);
    last.skin = assert_sound_skin(survey_skin(&placed, 1, NULL));
    last.bounds = bounds_of_mesh(placed);
    last.hash = scree_world_hash(last.world, NULL);
    scree_mesh_release(placed);
    free(chunks);
    return &last;
}

void assert_terrain_refused(scree_source source, int64_t line, const char *words)
{
    scree_context_desc desc = {.threads = 1, .memory_limit = 4 << 20};
    scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
    scree_error error = {0};

    assert_null(scree_terrain_read(context, &source, NULL, NULL, &error));
    assert_contains(error.message, words);
    assert_int_equal(error.element, line);
    scree_context_destroy(context);
}
