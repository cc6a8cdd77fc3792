/* The lines that scree info prints for every kind of file. */

#ifndef CLI_INFO_INFO_LINES_H
#define CLI_INFO_INFO_LINES_H

#include "cli/common/job.h"

/* The first line, or the start of the JSON object. */
void print_heading(const job *run, const char *kind, const char *in_words);
void print_bounds(scree_box box);

#endif
