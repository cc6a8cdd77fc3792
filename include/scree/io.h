/* libscree-io: worlds from files and to files. docs/formats.md gives each format's rules and limits.
   Numbers are read and written in the same way in every locale. An error's message names the file, and its
   element is the line where the format has lines. */

#ifndef SCREE_IO_H
#define SCREE_IO_H

#include "map.h"

SCREE_BEGIN_DECLARATIONS

typedef struct scree_script scree_script;

#define SCREE_MAX_WARNINGS 32
#define SCREE_WARNING_SIZE 240

enum {
    SCREE_FORMAT_SAVE = 1, /* .scree */
    SCREE_FORMAT_PNG = 2,
    SCREE_FORMAT_SVG = 3,
    SCREE_FORMAT_GEOJSON = 4, /* .geojson or .json */
    SCREE_FORMAT_WKT = 5,
    SCREE_FORMAT_OBJ = 6, /* written only */
    SCREE_FORMAT_GLB = 7, /* written only */
};

/* How an image's pixels become outlines. */
enum {
    SCREE_TRACE_SMOOTH = 0, /* few vertices, with corners, thin features and the area kept */
    SCREE_TRACE_PIXELS = 1, /* exactly along the pixels' sides */
};

/* What to read: the bytes at `data`, or else the file at `path`. Beside `data`, a path only gives a name. */
typedef struct scree_source {
    const char *path;
    const void *data;
    size_t size;
} scree_source;

/* One kind of thing that was ignored or changed. */
typedef struct scree_warning {
    uint64_t count;
    int64_t line; /* of the first, or -1 */
    char message[SCREE_WARNING_SIZE];
} scree_warning;

/* What reading or writing a file met with. Each call that takes one overwrites it, and accepts NULL. */
typedef struct scree_report {
    int32_t format;
    scree_box page; /* an image's rectangle or an SVG's viewBox, in world units; zero if there is none */
    uint32_t warning_count;
    scree_warning warnings[SCREE_MAX_WARNINGS];
} scree_report;

typedef struct scree_read_desc {
    /* Settings of the new map, or NULL; a save keeps its own. With a resolution of 0, a drawing that is too
       large or too small for the default gets one that suits it. */
    const scree_map_desc *map;

    int32_t trace;
    bool materials; /* the colours of a PNG or an SVG become materials */
    bool no_update; /* leaves the shapes queued, for you to run the update */
} scree_read_desc;

typedef struct scree_write_desc {
    int32_t format; /* 0 for that of the path's extension */
    scree_box page; /* a PNG or an SVG shows this as well as all of the solid, unless it is zero */
} scree_write_desc;

/* The SCREE_FORMAT_* that a path's extension names, in upper or lower case, or 0 on failure. */
SCREE_API int32_t scree_format_of_path(const char *path, scree_error *error);

/* Makes a map from a save, a PNG, an SVG, GeoJSON or WKT, which it tells apart by their contents.
   `desc` may be NULL. Returns NULL on failure. */
SCREE_API scree_world *scree_map_read(scree_context *context, const scree_source *source,
                                      const scree_read_desc *desc, scree_report *report, scree_error *error);

/* Writes the world as of its last update. An OBJ gets an MTL file beside it. `desc` may be NULL.
   A failure leaves an existing file as it was. */
SCREE_API scree_status scree_world_write(scree_context *context, scree_world *world, const char *path,
                                         const scree_write_desc *desc, scree_report *report,
                                         scree_error *error);

/* Reads an edits file. Its points have `dimensions` coordinates: 2 for a map, or 3.
   Returns NULL on failure. */
SCREE_API scree_script *scree_script_read(scree_context *context, const scree_source *source,
                                          uint32_t dimensions, scree_error *error);

/* How many edits the script holds; 0 for NULL. */
SCREE_API uint32_t scree_script_count(const scree_script *script);

/* Gives one edit, whose points are valid for as long as the script is. Returns its line, or 0 on failure. */
SCREE_API uint32_t scree_script_get(const scree_script *script, uint32_t index, scree_edit *edit,
                                    scree_error *error);

SCREE_API void scree_script_destroy(scree_script *script);

SCREE_END_DECLARATIONS

#endif
