/* Taking file names apart, and putting them together. */

#ifndef IO_PATH_H
#define IO_PATH_H

#include "core/arena.h"
#include "io/text.h"

/* What follows the folders. */
static inline const char *path_file_name(const char *path)
{
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\')
            path = at + 1;

    return path;
}

/* All but the extension. */
static inline text_span path_stem(const char *path)
{
    const char *dot = strrchr(path_file_name(path), '.');

    return (text_span){path, dot ? (size_t)(dot - path) : strlen(path)};
}

/* Returns NULL for want of memory. */
static inline char *path_join(arena *scratch, text_span start, const char *rest)
{
    size_t rest_size = strlen(rest) + 1;
    char *path = ARENA_ARRAY(scratch, char, start.length + rest_size);

    if (path) {
        memcpy(path, start.start, start.length);
        memcpy(path + start.length, rest, rest_size);
    }

    return path;
}

#endif
