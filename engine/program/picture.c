/* Screenshots, through libpng. */

#include "program/picture.h"

#include "core/error.h"
#include "program/terminal.h"
#include "program/whole_file.h"

#include <png.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool is_screenshot_name(const char *path)
{
    static const char ending[] = ".png";
    const char *dot = strrchr(path, '.');
    size_t matched = 0;

    while (dot && matched < sizeof ending && tolower((unsigned char)dot[matched]) == ending[matched])
        matched++;

    if (matched < sizeof ending)
        say("%s: a screenshot's name must end in %s", path, ending);

    return matched == sizeof ending;
}

scree_status write_picture(const char *path, const uint8_t *pixels, picture_size size, scree_error *error)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = size.width, .height = size.height, .format = PNG_FORMAT_RGBA};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = malloc(length);
    TRY_MEMORY(bytes);

    scree_status status = png_image_write_to_memory(&image, bytes, &length, 0, pixels, 0, NULL)
                              ? write_whole_file(path, bytes, length, error)
                              : FAIL(error, SCREE_FILE_ERROR, "%s: cannot write it: %s", path, image.message);

    free(bytes);
    return status;
}
