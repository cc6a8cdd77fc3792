/* Radiance pictures: .hdr files. */

#ifndef RENDER_SKY_HDR_FILE_H
#define RENDER_SKY_HDR_FILE_H

#include "render/sky/panorama.h"

/* The pixels are in `memory`. An error names the file. */
scree_status hdr_read(const char *path, arena *memory, panorama *picture, scree_error *error);

#endif
