/* The size of a window or a picture, and pictures as files. */

#ifndef PROGRAM_PICTURE_H
#define PROGRAM_PICTURE_H

#include "program/options.h"

#define USUAL_PICTURE_SIZE \
    {                      \
        1280, 720          \
    }

/* A row of an option table, for a picture_size. */
#define SIZE_OPTION(target)                                                                                \
    {                                                                                                      \
        "--size", NULL, "WxH", "of the window or the picture (default 1280x720)", parse_size, target, 0, 0 \
    }

/* Says what is wrong with it, if anything is. */
bool is_screenshot_name(const char *path);

/* A PNG, from rows of red, green, blue and alpha. A failure leaves an existing file as it was. */
scree_status write_picture(const char *path, const uint8_t *pixels, picture_size size, scree_error *error);

#endif
