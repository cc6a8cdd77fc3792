/* A file is written as a draft beside its place, and renamed once it is all on the disk. */

#include "program/whole_file.h"

#include "core/error.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#define S_ISREG(mode) (((mode)&S_IFMT) == S_IFREG)
#define fsync _commit
#else
#include <unistd.h>
#endif

enum {
    MOST_DRAFTS = 1000 /* of other writers, living or dead */
};

static scree_status refuse(const char *path, const char *deed, const char *cause, scree_error *error)
{
    return FAIL(error, SCREE_FILE_ERROR, "%s: cannot %s it: %s", path, deed, cause);
}

scree_status read_whole_file(const char *path, size_t limit, void **bytes, size_t *size, scree_error *error)
{
    struct stat about;

    if (stat(path, &about) != 0)
        return refuse(path, "read", strerror(errno), error);

    if (!S_ISREG(about.st_mode))
        return refuse(path, "read", "it is not a plain file", error);

    if ((uint64_t)about.st_size > limit)
        return refuse(path, "read", "it is too large for a file of its kind", error);

    FILE *file = fopen(path, "rb");

    if (!file)
        return refuse(path, "read", strerror(errno), error);

    scree_status status = SCREE_OK;

    *bytes = calloc((size_t)about.st_size + 1, 1);
    *size = *bytes ? fread(*bytes, 1, (size_t)about.st_size, file) : 0;

    if (!*bytes || ferror(file)) {
        status = refuse(path, "read", strerror(errno), error);
        free(*bytes);
        *bytes = NULL;
    }

    (void)fclose(file);
    return status;
}

static scree_status open_draft(const char *path, file_path *draft, FILE **file, scree_error *error)
{
    struct stat about;

    /* The draft would take the place of a device or a pipe. */
    if (stat(path, &about) == 0 && !S_ISREG(about.st_mode))
        return refuse(path, "write", "it is not a plain file", error);

    for (int number = 0; number < MOST_DRAFTS; number++) {
        if (snprintf(draft->text, sizeof draft->text, "%s.%d.tmp", path, number) >= (int)sizeof draft->text)
            return refuse(path, "write", "its name is too long", error);

        *file = fopen(draft->text, "wbx");

        if (*file)
            return SCREE_OK;

        if (errno != EEXIST)
            break;
    }

    return refuse(path, "write", strerror(errno), error);
}

static bool take_place(const char *draft, const char *path)
{
#ifdef _WIN32
    errno = EACCES;
    return MoveFileExA(draft, path, MOVEFILE_REPLACE_EXISTING);
#else
    return rename(draft, path) == 0;
#endif
}

scree_status write_whole_file(const char *path, const void *bytes, size_t size, scree_error *error)
{
    file_path draft;
    FILE *file = NULL;

    TRY(open_draft(path, &draft, &file, error));

    bool is_written = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
                      (fsync(fileno(file)) == 0 || errno == EINVAL);

    if (fclose(file) == 0 && is_written && take_place(draft.text, path))
        return SCREE_OK;

    scree_status status = refuse(path, "write", strerror(errno), error);

    (void)remove(draft.text);
    return status;
}

scree_status check_file_can_be_written(const char *path, scree_error *error)
{
    file_path draft;
    FILE *file = NULL;

    TRY(open_draft(path, &draft, &file, error));
    (void)fclose(file);
    (void)remove(draft.text);
    return SCREE_OK;
}
