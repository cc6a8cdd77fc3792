/* Filling in the caller's error. */

#include "core/error.h"

#include "core/unicode.h"

#include <stdarg.h>
#include <stdio.h>

void error_record(scree_error *error, scree_status code, int64_t element, const char *format, ...)
{
    if (!error || error->code != SCREE_OK)
        return;

    error->code = code;
    error->element = element;

    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);

    /* It may quote a file, or have been cut within a character. */
    make_printable(error->message, "", '?');
}
