/* Files that are read or written in one go. The messages of errors begin with the path. */

#ifndef PROGRAM_WHOLE_FILE_H
#define PROGRAM_WHOLE_FILE_H

#include <scree/base.h>

typedef struct file_path {
    char text[4096];
} file_path;

/* Only a plain file, of at most `limit` bytes. A zero follows them. Give `bytes` to free. */
scree_status read_whole_file(const char *path, size_t limit, void **bytes, size_t *size, scree_error *error);

/* A failure leaves a file that was there as it was. */
scree_status write_whole_file(const char *path, const void *bytes, size_t size, scree_error *error);

/* To find out before the work, and not after it. This changes nothing. */
scree_status check_file_can_be_written(const char *path, scree_error *error);

#endif
