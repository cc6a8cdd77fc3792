/* Finds the files that a model names: its libraries of materials, its buffers and its textures.

   Names come from other machines, so each is tried as it stands, with its URL escapes undone, and then
   without its folders. */

#include "io/beside.h"
#include "io/model/model.h"
#include "io/path.h"
#include "io/text.h"

#include <stdlib.h>

static scree_status try_name(model_reader *from, const char *name, byte_span *contents)
{
    return contents->bytes ? SCREE_OK : load_file_beside(from->in, from->context, name, contents);
}

static void undo_escapes(char *name)
{
    for (const char *at = name; (*name = *at) != '\0'; name++, at++) {
        if (*at == '%' && strspn(at + 1, "0123456789abcdefABCDEF") >= 2) {
            *name = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
    }
}

scree_status load_companion(model_reader *from, const char *name, byte_span *contents)
{
    *contents = (byte_span){0};

    if (!from->has_path)
        return SCREE_OK;

    char *spelling = copy_bytes(&from->in->scratch, name, strlen(name));
    TRY_MEMORY(spelling);

    TRY(try_name(from, spelling, contents));
    undo_escapes(spelling);
    TRY(try_name(from, spelling, contents));
    return try_name(from, path_file_name(spelling), contents);
}
