/* A name is claimed by creating its file exclusively, so two sandboxes in one folder cannot take the same. */

#include "sandbox/shell/saving.h"

#include "core/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#ifdef _WIN32
#include <direct.h>
#else
#include <unistd.h>
#endif

enum {
    ROOM_FOR_STEM = 128,
    ROOM_FOR_ENDING = 32,
    LAST_NUMBER = 100000,
};

/* Ends the path with the first number and the extension that make a new file, and opens that. */
static FILE *create_numbered(file_path *path, const char *extension)
{
    char *end = path->text + strlen(path->text);
    FILE *file = NULL;

    errno = EEXIST;

    for (int number = 1; !file && errno == EEXIST && number <= LAST_NUMBER; number++) {
        (void)snprintf(end, ROOM_FOR_ENDING, "-%d%s", number, extension);
        file = fopen(path->text, "wbx");
    }

    return file;
}

scree_status claim_new_file(const char *stem, const char *extension, file_path *path, scree_error *error)
{
    if (!getcwd(path->text, sizeof path->text - ROOM_FOR_STEM - ROOM_FOR_ENDING))
        return FAIL(error, SCREE_FILE_ERROR, "cannot find the working folder: %s", strerror(errno));

    (void)snprintf(path->text + strlen(path->text), ROOM_FOR_STEM, "/%s", stem);

    FILE *file = create_numbered(path, extension);

    if (!file || fclose(file) != 0)
        return FAIL(error, SCREE_FILE_ERROR, "%s: cannot write it: %s; the sandbox saves where it is started",
                    path->text, strerror(errno));

    return SCREE_OK;
}
