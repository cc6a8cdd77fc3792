/* A file that is being written. It has a temporary name until it is whole.
   Writing cannot fail on the way: the first failure is kept, and reported when the file is closed. */

#ifndef IO_OUTPUT_H
#define IO_OUTPUT_H

#include "core/arena.h"
#include "core/error.h"

#include <stdio.h>

/* Zeroed is not open, and may be discarded. */
typedef struct output {
    const char *path;
    char *temporary_path; /* NULL unless such a file exists */
    FILE *file;
    int failure; /* errno */
} output;

/* The messages of these errors leave out the file's name. */
scree_status output_open(output *out, const char *path, arena *scratch, scree_error *error);

/* Closes the file, with all of it on the disk. */
scree_status output_close(output *out, scree_error *error);

/* Gives a closed file its name, in place of any file that had it. */
scree_status output_publish(output *out, scree_error *error);

/* Removes the file unless it was published. */
void output_discard(output *out);

/* How much has been written so far, and a way back to write over the start of it. */
uint64_t output_size(output *out);
void output_rewind(output *out);

void output_bytes(output *out, const void *bytes, size_t size);
void output_text(output *out, const char *text);
void output_number(output *out, double number);
void output_numbers(output *out, const double *numbers, size_t count, const char *separator);
void output_floats(output *out, const float *numbers, size_t count, const char *separator);

/* Four bytes each, little-endian. */
void output_word(output *out, uint32_t word);
void output_binary_floats(output *out, const float *numbers, size_t count);

/* Not for floating-point numbers, which would follow the locale. */
void output_format(output *out, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
