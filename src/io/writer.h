/* What the writers of all formats share. */

#ifndef IO_WRITER_H
#define IO_WRITER_H

#include "core/vector.h"
#include "io/input.h"
#include "io/key_table.h"
#include "io/material.h"
#include "io/output.h"
#include "io/report.h"
#include "io/text.h"

enum {
    OBJECT_NAME_SIZE = 128,
};

typedef struct writer {
    const char *path;
    int32_t format;
    output out;
    LIST_OF(output *) companions; /* further files, to be published with the first */

    const scree_world *world;        /* for the materials of outlines */
    scree_box page;                  /* what a picture shows; it has an area */
    scree_model_material *materials; /* of meshes, by number */
    uint32_t material_count;
    LIST_OF(const scree_texture *) images; /* one texture for each distinct image in those */
    key_table image_numbers;               /* by the address of the image's bytes */

    arena scratch;
    scree_report *report;
    scree_error error;
} writer;

/* Meshes that are exported as one thing, such as the chunks of a world. */
typedef struct export_object {
    char name[OBJECT_NAME_SIZE];   /* of letters, digits and underscores */
    const scree_mesh_data *meshes; /* all have the same streams */
    uint32_t mesh_count;
    const scree_terrain_frame *frame; /* places the meshes; may be NULL */
    vec3 offset;                      /* then moves all of it */

    bool omits_uvs;
    bool has_pivot;
    vec3 pivot;       /* before the move */
    bool is_collider; /* it has neither UVs nor materials, and belongs to the last object that is none */
} export_object;

typedef scree_status outline_writer(writer *to, const scree_outline_data *outline);
typedef scree_status object_writer(writer *to, const export_object *objects, uint32_t object_count);

outline_writer write_png, write_svg, write_geojson, write_wkt;
object_writer write_obj, write_glb, write_stl;

/* Settles the format, from the path if `format` is 0, and opens the file.
   Call writer_close whether or not this succeeds. */
scree_status writer_open(writer *to, scree_context *context, const char *path, int32_t format,
                         scree_report *report);

/* Publishes the files if `status` is SCREE_OK, and otherwise gives its cause to the caller's `error`. */
scree_status writer_close(writer *to, scree_status status, scree_error *error);

/* NULL unless the format holds meshes. */
object_writer *object_writer_of(const writer *to);

/* Gives an object the meshes of a world's chunks, which last until the world's next update. */
scree_status writer_gather_chunks(writer *to, scree_world *world, export_object *object);

/* A world's save, in the scratch memory. */
scree_status writer_save_world(writer *to, const scree_world *world, byte_span *save);

/* Opens a file whose name is `stem` and then `ending`. It may be closed early. */
scree_status writer_add_companion(writer *to, text_span stem, const char *ending, output **out);

/* Sets `materials` and `images`, with names that are distinct and need no escapes in the format.
   The number after those given, if any are, is the inside. The rest have the colours of `world`. */
scree_status writer_set_materials(writer *to, const scree_model_material *const *given, uint32_t count);

/* The same for levels, which have no inside, and whose faces may have more materials: `used` of them. */
scree_status writer_set_level_materials(writer *to, const scree_model_material *const *given, uint32_t count,
                                        uint32_t used);

/* The place of a texture's image in `images`. */
uint32_t writer_image_number(const writer *to, const scree_texture *texture);

#endif
