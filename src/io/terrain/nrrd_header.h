/* The header of an NRRD, the "nearly raw raster data" format of Kindlmann's Teem. */

#ifndef IO_TERRAIN_NRRD_HEADER_H
#define IO_TERRAIN_NRRD_HEADER_H

#include "io/frame.h"
#include "io/input.h"

typedef enum nrrd_number {
    NRRD_SIGNED,
    NRRD_UNSIGNED,
    NRRD_FLOAT,
} nrrd_number;

typedef enum nrrd_encoding {
    NRRD_RAW,
    NRRD_GZIP,
    NRRD_TEXT,
} nrrd_encoding;

typedef struct nrrd_header {
    nrrd_number number;
    uint32_t sample_size; /* in bytes */
    bool is_big_endian;
    nrrd_encoding encoding;

    double size[3];            /* whole numbers, of 1 or more */
    scree_terrain_frame frame; /* from a sample's indices to its place */

    const char *data_file; /* NULL if the data follow the header */
    size_t end;            /* of the header, in the input */
    int64_t line_skip;
    int64_t byte_skip; /* -1 if the data are the last bytes */
} nrrd_header;

scree_status read_nrrd_header(input *in, nrrd_header *header);

#endif
