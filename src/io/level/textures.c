/* Maps come from systems that ignore case, and name textures with characters that a file's name cannot have.
   So a name is tried in several spellings. */

#include "io/level/textures.h"

#include "io/path.h"

#include <stdio.h>
#include <sys/stat.h>

enum {
    LONGEST_TEXTURE_NAME = 255,
    ROOM_FOR_AFFIXES = 32,
};

typedef enum letter_case {
    AS_GIVEN,
    LOWER_CASE,
    UPPER_CASE,
    CASE_COUNT,
} letter_case;

typedef struct image_search {
    input *in;
    scree_context *context;
    texture_image *image;
    char *path;
    size_t folder_length; /* with its slash */
} image_search;

scree_status check_texture_folder(input *in, const char *folder)
{
    struct stat facts;

    if (stat(folder, &facts) == 0 && (facts.st_mode & S_IFMT) == S_IFDIR)
        return SCREE_OK;

    return FAIL(&in->error, SCREE_FILE_ERROR, "`%.200s` is not a folder, so it has no textures", folder);
}

static void set_case(char *text, letter_case wanted)
{
    for (; *text && wanted != AS_GIVEN; text++)
        if (is_letter(*text))
            *text = (char)(lower_case(*text) + (wanted == UPPER_CASE ? 'A' - 'a' : 0));
}

/* The path has its name already, up to `end`. */
static scree_status try_extensions(image_search *search, char *end)
{
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".wal", ".pcx"};
    texture_image *image = search->image;

    for (size_t i = 0; i < 2 * COUNT_OF(extensions) && !image->file.bytes; i++) {
        const char *extension = extensions[i / 2];

        memcpy(end, extension, strlen(extension) + 1);
        set_case(end, i % 2 ? UPPER_CASE : AS_GIVEN);
        TRY(load_plain_file(search->context, search->path, &search->in->scratch, &image->file));

        if (image->file.bytes && !measure_image(image->file, extension, &image->size))
            *image = (texture_image){0};
    }

    return SCREE_OK;
}

static scree_status try_spellings(image_search *search, const char *prefix, const char *name)
{
    char *start = search->path + search->folder_length;

    for (letter_case spelling = AS_GIVEN; spelling < CASE_COUNT; spelling++) {
        int length = snprintf(start, LONGEST_TEXTURE_NAME + ROOM_FOR_AFFIXES, "%s%s", prefix, name);

        set_case(start + strlen(prefix), spelling);
        TRY(try_extensions(search, start + length));
    }

    return SCREE_OK;
}

scree_status find_texture_image(input *in, scree_context *context, const char *folder, text_span name,
                                texture_image *image)
{
    char plain[LONGEST_TEXTURE_NAME + 1] = "";

    *image = (texture_image){0};

    if (name.length <= LONGEST_TEXTURE_NAME)
        memcpy(plain, name.start, name.length);

    for (char *at = plain; (at = strchr(at, '\\')) != NULL;)
        *at = '/';

    /* A map must not reach files outside the folder. */
    if (!*plain || strstr(plain, "../"))
        return SCREE_OK;

    image_search search = {in, context, image, .folder_length = strlen(folder) + 1};

    TRY_MEMORY(search.path = ARENA_ARRAY(&in->scratch, char,
                                         search.folder_length + LONGEST_TEXTURE_NAME + ROOM_FOR_AFFIXES));
    (void)snprintf(search.path, search.folder_length + 1, "%s/", folder);
    TRY(try_spellings(&search, "", plain));

    if (*plain == '*') {
        TRY(try_spellings(&search, "#", plain + 1));
        TRY(try_spellings(&search, "star_", plain + 1));
        return try_spellings(&search, "", plain + 1);
    }

    TRY(try_spellings(&search, "textures/", plain));

    if (span_starts_with(name, "textures/"))
        TRY(try_spellings(&search, "", plain + strlen("textures/")));

    return strchr(plain, '/') ? try_spellings(&search, "", path_file_name(plain)) : SCREE_OK;
}
