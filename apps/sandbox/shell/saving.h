/* Writing files without harm to those that are there. */

#ifndef SANDBOX_SHELL_SAVING_H
#define SANDBOX_SHELL_SAVING_H

#include <scree/base.h>

typedef struct file_path {
    char text[4096];
} file_path;

/* Makes an empty file in the working folder, under the first name like `stem-1.scree` that is free, and gives
   its full path. So no file is ever overwritten. */
scree_status claim_new_file(const char *stem, const char *extension, file_path *path, scree_error *error);

/* A PNG, from rows of red, green, blue and alpha. A failure leaves an existing file as it was. */
scree_status write_picture(const char *path, const uint8_t *pixels, uint32_t width, uint32_t height,
                           scree_error *error);

#endif
