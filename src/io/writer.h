/* What the writers of all formats share. */

#ifndef IO_WRITER_H
#define IO_WRITER_H

#include "io/output.h"
#include "io/report.h"

typedef struct writer {
    output out;
    output companion; /* a second file that the format may open, to be published with the first */

    const scree_world *world; /* for its materials */
    scree_box page;           /* what a picture shows; it has an area */
    arena scratch;
    scree_report *report;
    scree_error error;
} writer;

/* Meshes that are exported as one thing, such as the chunks of a world. */
typedef struct export_object {
    const char *name; /* of letters, digits and underscores */
    scree_mesh *const *meshes;
    uint32_t mesh_count;
} export_object;

typedef scree_status outline_writer(writer *to, const scree_outline_data *outline);
typedef scree_status object_writer(writer *to, const export_object *objects, uint32_t object_count);

outline_writer write_png, write_svg, write_geojson, write_wkt;
object_writer write_obj, write_glb;

#endif
