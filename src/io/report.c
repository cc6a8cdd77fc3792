/* Warnings, and errors that name a file. */

#include "io/report.h"

#include "core/error.h"
#include "core/unicode.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NAME = 200 /* leaves room in a message for the cause */
};

void report_warning(scree_report *report, int64_t line, const char *format, ...)
{
    if (!report)
        return;

    scree_warning warning = {.count = 1, .line = line};

    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    make_printable(warning.message, "", '?');

    for (uint32_t i = 0; i < report->warning_count; i++) {
        if (strcmp(report->warnings[i].message, warning.message) == 0) {
            report->warnings[i].count++;
            return;
        }
    }

    if (report->warning_count < SCREE_MAX_WARNINGS)
        report->warnings[report->warning_count++] = warning;
}

scree_status report_error(scree_error *error, const char *name, int64_t line, const scree_error *cause)
{
    size_t length = strlen(name);
    const char *dots = length > LONGEST_NAME ? "..." : "";
    const char *tail = length > LONGEST_NAME ? name + length - LONGEST_NAME : name;

    if (line == NO_ELEMENT)
        return FAIL(error, cause->code, "%s%s: %s", dots, tail, cause->message);

    return FAIL_AT(error, cause->code, line, "%s%s:%lld: %s", dots, tail, (long long)line, cause->message);
}
