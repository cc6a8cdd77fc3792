/* A writer's life: its files are all written in full before any of them is published. */

#include "io/writer.h"

#include "core/context.h"
#include "io/path.h"

scree_status writer_open(writer *to, scree_context *context, const char *path, int32_t format,
                         scree_report *report)
{
    *to = (writer){.path = path, .scratch = {.memory = context->memory}, .report = report};
    to->image_numbers = (key_table){.scratch = &to->scratch, .key_size = sizeof(const void *)};
    to->format = format ? format : scree_path_get_format(path, NULL);

    if (format < 0 || format > SCREE_FORMAT_VOX)
        return FAIL(&to->error, SCREE_INVALID_ARGUMENT, "%d is not a format", format);

    if (!to->format)
        return FAIL(&to->error, SCREE_UNSUPPORTED,
                    "the name must end in the extension of a format that is written");

    return output_open(&to->out, path, &to->scratch, &to->error);
}

scree_status writer_add_companion(writer *to, text_span stem, const char *ending, output **out)
{
    const char *path = path_join(&to->scratch, stem, ending);
    TRY_MEMORY(path);
    TRY_MEMORY(*out = ARENA_ZEROED(&to->scratch, output, 1));
    TRY(LIST_PUSH(&to->scratch, &to->companions, *out));

    return output_open(*out, path, &to->scratch, &to->error);
}

static scree_status publish_files(writer *to)
{
    TRY(output_close(&to->out, &to->error));

    for (uint32_t i = 0; i < to->companions.count; i++)
        if (to->companions.items[i]->file)
            TRY(output_close(to->companions.items[i], &to->error));

    for (uint32_t i = 0; i < to->companions.count; i++)
        TRY(output_publish(to->companions.items[i], &to->error));

    return output_publish(&to->out, &to->error);
}

scree_status writer_close(writer *to, scree_status status, scree_error *error)
{
    status = error_explain(&to->error, status == SCREE_OK ? publish_files(to) : status);

    for (uint32_t i = 0; i < to->companions.count; i++)
        output_discard(to->companions.items[i]);

    output_discard(&to->out);
    arena_destroy(&to->scratch);

    if (status != SCREE_OK)
        return report_error(error, to->path, NO_ELEMENT, &to->error);

    if (to->report) {
        to->report->format = to->format;
        to->report->page = to->page;
    }

    return SCREE_OK;
}
