/* Materials, text and bytes as the words of a save.
   Loading gives a bare SCREE_BAD_DATA for words that do not fit. */

#ifndef IO_SAVED_MATERIALS_H
#define IO_SAVED_MATERIALS_H

#include "core/save.h"
#include "io/writer.h"

void save_bytes(save_writer *out, const void *data, size_t size);
void save_text(save_writer *out, const char *text);

/* The writer's first `count` materials, and its images. */
void save_materials(const writer *to, uint32_t count, save_writer *out);

/* Gives bytes that lie in the save. */
scree_status load_bytes(save_reader *in, byte_span *bytes);

/* Both make copies in `memory`. */
scree_status load_text(save_reader *in, arena *memory, const char **text);
scree_status load_materials(save_reader *in, arena *memory, material_list *materials);

#endif
