#define _POSIX_C_SOURCE 200809L

#include "support/scratch.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char folder[1024];

static uint32_t visit_scratch_files(const char *part, bool remove_them)
{
    DIR *listing = opendir(folder);
    uint32_t count = 0;

    for (struct dirent *entry; listing && (entry = readdir(listing));) {
        if (entry->d_name[0] != '.' && strstr(entry->d_name, part)) {
            count++;

            if (remove_them)
                (void)remove(scratch_path(entry->d_name).text);
        }
    }

    if (listing)
        closedir(listing);

    return count;
}

static void remove_folder(void)
{
    visit_scratch_files("", true);
    (void)remove(folder);
}

test_path scratch_path(const char *name)
{
    test_path path;

    if (!folder[0]) {
        const char *parent = getenv("TMPDIR");

        (void)snprintf(folder, sizeof folder, "%s/scree-test-XXXXXX", parent ? parent : "/tmp");
        assert_non_null(mkdtemp(folder));
        assert_int_equal(atexit(remove_folder), 0);
    }

    (void)snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    return path;
}

test_path scratch_file(const char *name, const void *bytes, size_t size)
{
    test_path path = scratch_path(name);
    FILE *file = fopen(path.text, "wb");

    assert_that(file != NULL);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}

test_path scratch_text(const char *name, const char *text)
{
    return scratch_file(name, text, strlen(text));
}

uint32_t count_scratch_files(const char *part)
{
    return visit_scratch_files(part, false);
}
