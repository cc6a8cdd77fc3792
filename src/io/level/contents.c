/* The conventions of the Quake games and of their compilers. */

#include "io/level/contents.h"

#include "core/compiler.h"

#include <string.h>

/* The bits of Quake 2, which the editors of Quake 3 use too. */
enum {
    FLAG_LAVA = 0x8,
    FLAG_SLIME = 0x10,
    FLAG_WATER = 0x20,
    FLAG_AREA_PORTAL = 0x8000,
    FLAG_PLAYER_CLIP = 0x10000,
    FLAG_MONSTER_CLIP = 0x20000,
    FLAG_ORIGIN = 0x1000000,

    SURFACE_HINT = 0x100,
    SURFACE_SKIP = 0x200,
};

static const struct {
    const char *name;
    contents held;
} tool_textures[] = {
    {"skip", CONTENTS_NONE},
    {"nodraw", CONTENTS_NONE},
    {"nodrawnonsolid", CONTENTS_NONE},
    {"caulk", CONTENTS_CAULK},
    {"null", CONTENTS_CAULK},
    {"hint", CONTENTS_MARKER},
    {"hintskip", CONTENTS_MARKER},
    {"hintlocal", CONTENTS_MARKER},
    {"subtlehint", CONTENTS_MARKER},
    {"origin", CONTENTS_MARKER},
    {"areaportal", CONTENTS_MARKER},
    {"antiportal", CONTENTS_MARKER},
    {"clusterportal", CONTENTS_MARKER},
    {"visportal", CONTENTS_MARKER},
    {"donotenter", CONTENTS_MARKER},
    {"nodrop", CONTENTS_MARKER},
    {"lightgrid", CONTENTS_MARKER},
    {"trigger", CONTENTS_TRIGGER},
    {"aaatrigger", CONTENTS_TRIGGER},
    {"clip", CONTENTS_CLIP},
    {"clip_mon", CONTENTS_CLIP},
    {"playerclip", CONTENTS_CLIP},
    {"monsterclip", CONTENTS_CLIP},
    {"weapclip", CONTENTS_CLIP},
    {"botclip", CONTENTS_CLIP},
};

static bool span_holds(text_span span, const char *word)
{
    for (; span.length > 0; span.start++, span.length--)
        if (span_starts_with(span, word))
            return true;

    return false;
}

/* Takes the last part off a path, and returns it. */
static text_span split_off_last(text_span *path)
{
    size_t start = path->length;

    while (start > 0 && path->start[start - 1] != '/' && path->start[start - 1] != '\\')
        start--;

    text_span last = {path->start + start, path->length - start};

    path->length = start > 0 ? start - 1 : 0;
    return last;
}

static bool has_liquid_mark(text_span name)
{
    return span_starts_with(name, "*") || span_starts_with(name, "!");
}

static contents liquid_named(text_span name)
{
    if (span_holds(name, "lava"))
        return CONTENTS_LAVA;

    return span_holds(name, "slime") ? CONTENTS_SLIME : CONTENTS_WATER;
}

contents contents_of_texture(text_span name)
{
    text_span rest = name;
    text_span file = split_off_last(&rest);
    text_span folder = split_off_last(&rest);
    bool is_tool = span_is(folder, "common") || span_is(folder, "editor");

    if (has_liquid_mark(file) || span_starts_with(folder, "liquid"))
        return liquid_named(name);

    for (size_t i = 0; i < COUNT_OF(tool_textures); i++)
        if (span_is(file, tool_textures[i].name))
            return tool_textures[i].held;

    if (is_tool && (span_starts_with(file, "water") || span_starts_with(file, "slime") ||
                    span_starts_with(file, "lava")))
        return liquid_named(file);

    if (is_tool && span_holds(file, "clip"))
        return CONTENTS_CLIP;

    return is_tool && span_starts_with(file, "trig") ? CONTENTS_TRIGGER : CONTENTS_SOLID;
}

contents contents_of_flags(uint32_t content_flags, uint32_t surface_flags, contents named)
{
    if (content_flags & FLAG_LAVA)
        return CONTENTS_LAVA;

    if (content_flags & FLAG_SLIME)
        return CONTENTS_SLIME;

    if (content_flags & FLAG_WATER)
        return CONTENTS_WATER;

    if (content_flags & (FLAG_PLAYER_CLIP | FLAG_MONSTER_CLIP))
        return CONTENTS_CLIP;

    if (content_flags & (FLAG_AREA_PORTAL | FLAG_ORIGIN) || surface_flags & SURFACE_HINT)
        return CONTENTS_MARKER;

    return surface_flags & SURFACE_SKIP ? CONTENTS_NONE : named;
}

contents contents_with_face(contents so_far, contents face, text_span texture)
{
    /* Quake goes by a brush's first face, so a wall with one face of water stays a wall. */
    if (so_far == CONTENTS_SOLID && has_liquid_mark(texture))
        return so_far;

    return face > so_far ? face : so_far;
}

contents contents_in_entity(contents own, text_span class_name)
{
    if (span_is(class_name, "func_areaportal"))
        return CONTENTS_MARKER;

    return own != CONTENTS_MARKER && span_starts_with(class_name, "trigger_") ? CONTENTS_TRIGGER : own;
}
