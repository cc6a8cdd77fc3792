/* Files that another file names. */

#ifndef IO_BESIDE_H
#define IO_BESIDE_H

#include "io/input.h"

/* Loads the file that `name` leads to from the input's folder, into its scratch memory. The name may be one
   that Windows would follow: with backslashes, and in any case. Gives no bytes if there is no such file. */
scree_status load_file_beside(input *in, scree_context *context, const char *name, byte_span *contents);

#endif
