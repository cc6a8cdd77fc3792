/* Makes libpng allocate from a context's heap, and report to a scree_error without printing. */

#ifndef IO_IMAGE_PNG_HOOKS_H
#define IO_IMAGE_PNG_HOOKS_H

#include "core/heap.h"

#include <png.h>

typedef struct png_hooks {
    heap *memory;
    scree_error *error;
    scree_status code; /* what a failure in libpng means, unless memory ran out */
    const char *cause; /* comes before libpng's own words */
} png_hooks;

/* Both return NULL for want of memory. On an error, libpng jumps to png_jmpbuf with `hooks->error` set. */
png_structp hooked_png_reader(png_hooks *hooks);
png_structp hooked_png_writer(png_hooks *hooks);

#endif
