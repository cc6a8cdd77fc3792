/* Small NRRD and MagicaVoxel files, and a short way to read a terrain and measure it in its file's space. */

#ifndef IO_SUPPORT_VOLUMES_H
#define IO_SUPPORT_VOLUMES_H

#include "io/support/files.h"
#include "support/terrain/skin.h"

typedef struct file_bytes {
    uint8_t bytes[1 << 16];
    size_t size;
} file_bytes;

void put_bytes(file_bytes *file, const void *bytes, size_t size);
void put_text(file_bytes *file, const char *text);
void put_word(file_bytes *file, uint32_t word);
void put_gzipped(file_bytes *file, const void *bytes, size_t size);

static inline scree_source source_of(const file_bytes *file)
{
    return (scree_source){.data = file->bytes, .size = file->size};
}

#define BALL_SIDE 24
#define BALL_RADIUS 9.0
#define BALL_VOLUME (4 * 3.14159265358979 / 3 * BALL_RADIUS * BALL_RADIUS * BALL_RADIUS)

/* An NRRD of floats that are above 0 in a ball around sample (11, 11, 11). `fields` are further lines. */
test_path write_ball(const char *name, const char *fields);

/* Each must be closed with close_vox. A voxel is x, y, z and a colour's number. */
void open_vox(file_bytes *file);
void put_vox_chunk(file_bytes *file, const char *name, const void *content, size_t size);
void put_vox_model(file_bytes *file, const uint32_t size[3], const uint8_t (*voxels)[4], uint32_t count);
void close_vox(file_bytes *file);

typedef struct read_terrain {
    scree_world *world; /* updated */
    scree_report report;
    skin_survey skin; /* in the file's space, as are the bounds */
    scree_box bounds;
    uint64_t hash;
} read_terrain;

/* Must succeed, and be closed and manifold. What it gives is valid until the next call. */
const read_terrain *terrain_from(scree_source source, const scree_terrain_read_desc *desc);

/* Reading must fail at this line (or -1) within 4 MiB of memory, with a message that holds `words`. */
void assert_terrain_refused(scree_source source, int64_t line, const char *words);

/* A world's chunks, which last until its next update. Give the array to free. */
scree_mesh **chunks_of(scree_world *world, uint32_t *count);

scree_box bounds_of_mesh(const scree_mesh *mesh);
void assert_box_near(scree_box box, vec3 min, vec3 max, double tolerance);

#endif
