/* %APPDATA% on Windows, and elsewhere what the XDG Base Directory Specification says. */

#include "program/user_folder.h"

#include "core/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <direct.h>
#define mkdir(path, mode) _mkdir(path)
#else
#include <sys/stat.h>
#endif

scree_status find_configuration_file(const char *name, file_path *path, scree_error *error)
{
#ifdef _WIN32
    const char *base = getenv("APPDATA"), *below = "";
#else
    const char *base = getenv("XDG_CONFIG_HOME"), *below = "";

    if (!base || *base != '/') {
        base = getenv("HOME");
        below = "/.config";
    }
#endif

    int room = (int)sizeof path->text;

    if (base && *base && snprintf(path->text, (size_t)room, "%s%s/scree/%s", base, below, name) < room)
        return SCREE_OK;

    *path->text = '\0';
    return FAIL(error, SCREE_FILE_ERROR, "there is no home folder, so settings will not be kept");
}

void make_folders_for(const file_path *file)
{
    file_path folder = *file;

    for (char *slash = strchr(folder.text, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(folder.text, 0700);
        *slash = '/';
    }
}
