/* Writes beside the destination and renames, which the system does in one step. */

#include "io/output.h"

#include "io/text.h"

#include <errno.h>
#include <stdarg.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

enum {
    SUFFIX_SIZE = 16,
    MOST_ATTEMPTS = 1000, /* at a name that no other writer, living or dead, has taken */
};

static bool flush_to_disk(FILE *file)
{
#ifdef _WIN32
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
#else
    return fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
#endif
}

static bool replace_file(const char *from, const char *to)
{
#ifdef _WIN32
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
#else
    return rename(from, to) == 0;
#endif
}

static void check(output *out, bool succeeded)
{
    if (!succeeded && !out->failure)
        out->failure = errno ? errno : EIO;
}

static scree_status status_of(const output *out, scree_error *error)
{
    return out->failure ? FAIL(error, SCREE_FILE_ERROR, "cannot write the file: %s", strerror(out->failure))
                        : SCREE_OK;
}

scree_status output_open(output *out, const char *path, arena *scratch, scree_error *error)
{
    size_t size = strlen(path) + SUFFIX_SIZE;
    char *temporary_path = ARENA_ARRAY(scratch, char, size);
    TRY_MEMORY(temporary_path);

    *out = (output){.path = path};

    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        (void)snprintf(temporary_path, size, "%s.%d.tmp", path, attempt);
        out->file = fopen(temporary_path, "wbx");

        if (out->file || errno != EEXIST)
            break;
    }

    check(out, out->file != NULL);
    out->temporary_path = out->file ? temporary_path : NULL;
    return status_of(out, error);
}

scree_status output_close(output *out, scree_error *error)
{
    check(out, flush_to_disk(out->file));
    check(out, fclose(out->file) == 0);
    out->file = NULL;
    return status_of(out, error);
}

scree_status output_publish(output *out, scree_error *error)
{
    check(out, replace_file(out->temporary_path, out->path));

    if (!out->failure)
        out->temporary_path = NULL;

    return status_of(out, error);
}

void output_discard(output *out)
{
    if (out->file)
        (void)fclose(out->file);

    if (out->temporary_path)
        (void)remove(out->temporary_path);

    *out = (output){0};
}

uint64_t output_size(output *out)
{
    long size = ftell(out->file);

    check(out, size >= 0);
    return size >= 0 ? (uint64_t)size : 0;
}

void output_rewind(output *out)
{
    check(out, fseek(out->file, 0, SEEK_SET) == 0);
}

void output_bytes(output *out, const void *bytes, size_t size)
{
    if (!out->failure && size > 0)
        check(out, fwrite(bytes, 1, size, out->file) == size);
}

void output_text(output *out, const char *text)
{
    output_bytes(out, text, strlen(text));
}

void output_number(output *out, double number)
{
    char text[NUMBER_TEXT_SIZE];

    output_bytes(out, text, format_number(text, number));
}

void output_numbers(output *out, const double *numbers, size_t count, const char *separator)
{
    for (size_t i = 0; i < count; i++) {
        output_text(out, i > 0 ? separator : "");
        output_number(out, numbers[i]);
    }
}

void output_floats(output *out, const float *numbers, size_t count, const char *separator)
{
    char text[NUMBER_TEXT_SIZE];

    for (size_t i = 0; i < count; i++) {
        output_text(out, i > 0 ? separator : "");
        output_bytes(out, text, format_float(text, numbers[i]));
    }
}

void output_word(output *out, uint32_t word)
{
    uint8_t bytes[] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16), (uint8_t)(word >> 24)};

    output_bytes(out, bytes, sizeof bytes);
}

void output_binary_floats(output *out, const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t word;

        memcpy(&word, &numbers[i], sizeof word);
        output_word(out, word);
    }
}

void output_format(output *out, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    check(out, vfprintf(out->file, format, arguments) >= 0);
    va_end(arguments);
}
