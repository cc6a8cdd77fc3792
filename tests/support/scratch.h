/* Files that a test writes. */

#ifndef SUPPORT_SCRATCH_H
#define SUPPORT_SCRATCH_H

#include "support/test.h"

/* In a folder that goes when the program ends. */
test_path scratch_path(const char *name);
test_path scratch_file(const char *name, const void *bytes, size_t size);
test_path scratch_text(const char *name, const char *text);

/* How many files of that folder have a name that holds `part`. */
uint32_t count_scratch_files(const char *part);

#endif
