/* They go to standard output. */

#include "cli/info/info_lines.h"

#include <stdio.h>

void print_heading(const job *run, const char *kind, const char *in_words)
{
    if (run->json)
        printf("{\"kind\": \"%s\", \"format\": \"%s\", ", kind, format_name(run->source.format));
    else
        printf("%s: %s, in %s format\n", printable(run->file).text, in_words,
               format_name(run->source.format));
}

void print_bounds(scree_box box)
{
    printf("  bounds        (%.10g, %.10g, %.10g) to (%.10g, %.10g, %.10g)\n", box.min.x, box.min.y,
           box.min.z, box.max.x, box.max.y, box.max.z);
}
