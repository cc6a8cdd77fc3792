/* Files that are compressed with gzip. */

#ifndef IO_GZIP_H
#define IO_GZIP_H

#include "io/input.h"

/* If the input's bytes are gzipped, puts what they stand for in their place. */
scree_status input_unzip(input *in);

#endif
