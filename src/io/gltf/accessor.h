/* The arrays of numbers in a glTF's buffers. */

#ifndef IO_GLTF_ACCESSOR_H
#define IO_GLTF_ACCESSOR_H

#include "io/gltf/document.h"

/* In bytes. Infinite if the type is unknown. */
double gltf_component_size(const cJSON *holder);
double gltf_component_count(const cJSON *accessor);

/* That it lies within its views, and those within their buffers. */
scree_status gltf_check_accessor(gltf_document *gltf, const cJSON *accessor, bool is_compressed);

/* Gives the first `count` items of the accessor at an index, which must have `width` finite numbers each, in
   the input's scratch memory. `what` names them in an error. */
scree_status gltf_read_accessor(gltf_document *gltf, const cJSON *index, const char *what, uint32_t width,
                                size_t count, double **numbers);

#endif
