/* FreeType gives outlines, advances and kerning, unscaled and unhinted. Fields are packed on shelves. */

#include "render/overlay/font.h"

#include "core/error.h"
#include "render/overlay/distance_field.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include <math.h>
#include <stdio.h>

typedef struct font_weight {
    FT_Face face;
    glyph *glyphs; /* by the face's own numbers */
} font_weight;

typedef struct atlas_shelf {
    uint32_t top, height, used_width;
} atlas_shelf;

#define FIRST_SHELF ((atlas_shelf){.height = 1})

struct font {
    FT_Library library;
    font_weight weights[2]; /* regular, bold */
    float scale;            /* texels for each of the font's units */
    font_metrics metrics;
    arena scratch;

    uint8_t *atlas; /* not written below the shelf */
    atlas_shelf shelf;
    uint64_t version;
    bool is_full;
};

static const char *const FONT_FILES[] = {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf"};

static const char *const FONT_FOLDERS[] = {
#ifdef SCREE_FONT_FOLDER
    SCREE_FONT_FOLDER, /* where the build found it */
#endif
    "/usr/share/fonts/truetype/dejavu",   /* Debian, Ubuntu */
    "/usr/share/fonts/dejavu-sans-fonts", /* Fedora */
    "/usr/share/fonts/TTF",               /* Arch */
    "/usr/share/fonts/truetype",          /* openSUSE */
    "/usr/share/fonts/dejavu",            /* Alpine, Gentoo */
    "/usr/local/share/fonts/dejavu",      /* FreeBSD */
};

static FT_Face open_face(FT_Library library, const char *folder, const char *file)
{
    char path[FILENAME_MAX];
    FT_Face face = NULL;
    int length = snprintf(path, sizeof path, "%s/%s", folder, file);

    if (length < 0 || (size_t)length >= sizeof path || FT_New_Face(library, path, 0, &face) != 0)
        return NULL;

    return face;
}

static scree_status open_weight(font *type, bool is_bold, const char *folder, scree_error *error)
{
    font_weight *weight = &type->weights[is_bold];
    const char *const *folders = folder ? &folder : FONT_FOLDERS;
    size_t folder_count = folder ? 1 : COUNT_OF(FONT_FOLDERS);

    for (size_t i = 0; i < folder_count && !weight->face; i++)
        weight->face = open_face(type->library, folders[i], FONT_FILES[is_bold]);

    if (!weight->face || !FT_IS_SCALABLE(weight->face) || weight->face->num_glyphs <= 0 ||
        weight->face->ascender <= weight->face->descender)
        return FAIL(error, SCREE_FILE_ERROR,
                    "cannot read the font %s in %s: install DejaVu Sans (fonts-dejavu-core on Debian and "
                    "Ubuntu), or set SCREE_FONT_FOLDER to the folder that holds it",
                    FONT_FILES[is_bold], folders[0]);

    TRY_MEMORY(weight->glyphs = heap_allocate_zeroed(type->scratch.memory, (uint64_t)weight->face->num_glyphs,
                                                     sizeof(glyph)));
    return SCREE_OK;
}

static scree_status start_font(font *type, const char *folder, scree_error *error)
{
    if (FT_Init_FreeType(&type->library) != 0)
        return SCREE_OUT_OF_MEMORY;

    TRY(open_weight(type, false, folder, error));
    TRY(open_weight(type, true, folder, error));
    TRY_MEMORY(type->atlas = heap_allocate(type->scratch.memory, ATLAS_SIZE, ATLAS_SIZE));
    memset(type->atlas, 0, ATLAS_SIZE);

    FT_Face face = type->weights[0].face;
    bool has_x = FT_Load_Char(face, 'x', FT_LOAD_NO_SCALE) == 0 && face->glyph->metrics.horiBearingY > 0;

    type->scale = (float)FONT_LINE_HEIGHT / (float)(face->ascender - face->descender);
    type->metrics.ascent = type->scale * face->ascender;
    type->metrics.x_height =
        has_x ? type->scale * (float)face->glyph->metrics.horiBearingY : FONT_LINE_HEIGHT / 2.0F;
    return SCREE_OK;
}

font *font_open(heap *memory, const char *folder, scree_error *error)
{
    font *type = HEAP_NEW(memory, font);

    if (type)
        *type = (font){.scratch = {.memory = memory}, .shelf = FIRST_SHELF, .version = 1};

    if (error_explain(error, type ? start_font(type, folder, error) : SCREE_OUT_OF_MEMORY) == SCREE_OK)
        return type;

    font_close(type);
    return NULL;
}

void font_close(font *type)
{
    if (!type)
        return;

    for (size_t i = 0; i < COUNT_OF(type->weights); i++)
        heap_free(type->weights[i].glyphs);

    FT_Done_FreeType(type->library); /* and its faces */
    arena_destroy(&type->scratch);
    heap_free(type->atlas);
    heap_free(type);
}

font_metrics font_get_metrics(const font *type)
{
    return type->metrics;
}

static FT_UInt number_of(const font *type, const glyph *shape)
{
    return (FT_UInt)(shape - type->weights[shape->is_bold].glyphs);
}

/* Valid until the next glyph is loaded. NULL if the file is damaged. */
static FT_GlyphSlot load_glyph(const font *type, const glyph *shape)
{
    FT_Face face = type->weights[shape->is_bold].face;

    return FT_Load_Glyph(face, number_of(type, shape), FT_LOAD_NO_SCALE) == 0 ? face->glyph : NULL;
}

static void measure_glyph(const font *type, glyph *shape)
{
    FT_GlyphSlot loaded = load_glyph(type, shape);
    FT_BBox ink;

    if (!loaded)
        return;

    FT_Outline_Get_CBox(&loaded->outline, &ink);
    shape->advance = type->scale * (float)loaded->metrics.horiAdvance;

    float left = floorf(type->scale * (float)ink.xMin) - FONT_SPREAD;
    float top = ceilf(type->scale * (float)ink.yMax) + FONT_SPREAD;
    float width = ceilf(type->scale * (float)ink.xMax) + FONT_SPREAD - left;
    float height = top - floorf(type->scale * (float)ink.yMin) + FONT_SPREAD;

    if (loaded->outline.n_points == 0 || fabsf(left) + fabsf(top) + width + height > ATLAS_SIZE)
        return;

    shape->left = (int16_t)left;
    shape->top = (int16_t)top;
    shape->width = (uint16_t)width;
    shape->height = (uint16_t)height;
}

glyph *font_find_glyph(font *type, uint32_t character, bool is_bold)
{
    const font_weight *weight = &type->weights[is_bold];
    glyph *shape = &weight->glyphs[FT_Get_Char_Index(weight->face, character)];

    if (!shape->is_measured) {
        *shape = (glyph){.is_measured = true, .is_bold = is_bold};
        measure_glyph(type, shape);
    }

    return shape;
}

float font_kerning(const font *type, const glyph *first, const glyph *second)
{
    FT_Vector kerning = {0};

    FT_Get_Kerning(type->weights[first->is_bold].face, number_of(type, first), number_of(type, second),
                   FT_KERNING_UNSCALED, &kerning);
    return type->scale * (float)kerning.x;
}

/* Finds room on the shelf, or on a new one below it. Rows are cleared as the shelf grows into them. */
static bool shelve_glyph(font *type, glyph *shape)
{
    atlas_shelf shelf = type->shelf;

    if (shelf.used_width + shape->width > ATLAS_SIZE)
        shelf = (atlas_shelf){.top = shelf.top + shelf.height};

    if (shelf.top + shape->height > ATLAS_SIZE)
        return false;

    for (; shelf.height < shape->height; shelf.height++)
        memset(type->atlas + (size_t)(shelf.top + shelf.height) * ATLAS_SIZE, 0, ATLAS_SIZE);

    shape->atlas_x = (uint16_t)shelf.used_width;
    shape->atlas_y = (uint16_t)shelf.top;
    shelf.used_width += shape->width;
    type->shelf = shelf;
    type->version++;
    return true;
}

scree_status font_prepare_glyph(font *type, glyph *shape)
{
    if (shape->is_in_atlas || shape->width == 0)
        return SCREE_OK;

    if (!shelve_glyph(type, shape)) {
        type->is_full = true;
        return SCREE_OK;
    }

    FT_GlyphSlot loaded = load_glyph(type, shape);
    distance_field field = {
        .texels = type->atlas + (size_t)shape->atlas_y * ATLAS_SIZE + shape->atlas_x,
        .width = shape->width,
        .height = shape->height,
        .row_size = ATLAS_SIZE,
        .scale = type->scale,
        .left = shape->left,
        .top = shape->top,
        .spread = FONT_SPREAD,
    };

    TRY_MEMORY(loaded); /* since it could be loaded when it was measured */
    arena_reset(&type->scratch);
    TRY(distance_field_fill(&field, &loaded->outline, &type->scratch));
    shape->is_in_atlas = true;
    return SCREE_OK;
}

void font_make_room(font *type)
{
    if (!type->is_full)
        return;

    for (size_t i = 0; i < COUNT_OF(type->weights); i++)
        for (FT_Long j = 0; j < type->weights[i].face->num_glyphs; j++)
            type->weights[i].glyphs[j].is_in_atlas = false;

    type->shelf = FIRST_SHELF;
    type->is_full = false;
}

font_atlas font_get_atlas(const font *type)
{
    return (font_atlas){type->atlas, type->shelf.top + type->shelf.height, type->version};
}
