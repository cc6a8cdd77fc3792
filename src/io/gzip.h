/* Files that are compressed with gzip. */

#ifndef IO_GZIP_H
#define IO_GZIP_H

#include "io/input.h"

enum {
    DEFLATE_BEST_RATIO = 1032
};

/* Puts what the input's gzipped bytes stand for in their place. If that is over `limit`, which is under 2^31,
 * it gives a bare SCREE_OUT_OF_RANGE. */
scree_status input_inflate(input *in, uint64_t limit);

/* The same, for a stream in zlib's own wrapping. */
scree_status input_inflate_zlib(input *in, uint64_t limit);

/* If the input's bytes are gzipped, puts what they stand for in their place. */
scree_status input_unzip(input *in);

#endif
