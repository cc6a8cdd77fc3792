/* A name that leads nowhere is followed a folder at a time, taking the case of what each folder holds. */

#include "io/beside.h"

#include "io/path.h"

#include <sys/stat.h>

#ifdef _WIN32

/* The system ignores case. */
static void match_case(const char *path, char *part)
{
    (void)path;
    (void)part;
}

#else

#include <dirent.h>

static bool differ_only_in_case(const char *a, const char *b)
{
    for (; *a && lower_case(*a) == lower_case(*b); a++)
        b++;

    return *a == *b;
}

/* Respells `part`, which ends the path. Of several that match, it takes the same one whatever their order. */
static void match_case(const char *path, char *part)
{
    char first = *part;

    *part = '\0';
    DIR *folder = opendir(*path ? path : ".");
    *part = first;

    if (!folder)
        return;

    bool is_matched = false;

    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
        if (differ_only_in_case(entry->d_name, part) && (!is_matched || strcmp(entry->d_name, part) > 0)) {
            memcpy(part, entry->d_name, strlen(part) + 1);
            is_matched = true;
        }
    }

    (void)closedir(folder);
}

#endif

/* `name` is the end of `path`. */
static void follow_name(const char *path, char *name)
{
    struct stat facts;

    for (bool exists = true; exists && *name;) {
        char *end = name + strcspn(name, "/");
        char separator = *end;

        *end = '\0';

        if (stat(path, &facts) != 0)
            match_case(path, name);

        exists = end == name || stat(path, &facts) == 0;
        *end = separator;
        name = separator ? end + 1 : end;
    }
}

scree_status load_file_beside(input *in, scree_context *context, const char *name, byte_span *contents)
{
    bool is_absolute = name[0] == '/' || name[0] == '\\' || (is_letter(name[0]) && name[1] == ':');
    size_t folder_length = is_absolute ? 0 : (size_t)(path_file_name(in->name) - in->name);
    char *path = path_join(&in->scratch, (text_span){in->name, folder_length}, name);
    TRY_MEMORY(path);

    for (char *at = path + folder_length; (at = strchr(at, '\\')) != NULL;)
        *at = '/';

    if (!is_plain_file(path))
        follow_name(path, path + folder_length);

    return load_plain_file(context, path, &in->scratch, contents);
}
