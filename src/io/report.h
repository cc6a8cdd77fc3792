/* Filling in the caller's report. */

#ifndef IO_REPORT_H
#define IO_REPORT_H

#include "core/compiler.h"

#include <scree/io.h>

/* Counts a warning, in one entry with those that have the same words. `report` may be NULL. */
void report_warning(scree_report *report, int64_t line, const char *format, ...) PRINTF_LIKE(3, 4);

/* Passes on the error of a call that knows nothing of files, with the file's name and the line before it. */
scree_status report_error(scree_error *error, const char *name, int64_t line, const scree_error *cause);

#endif
