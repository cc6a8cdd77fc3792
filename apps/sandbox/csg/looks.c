/* The renderer's own patterns stand in for textures. */

#include "sandbox/csg/looks.h"

#include "core/compiler.h"
#include "core/random.h"
#include "render/material/colors.h"

#include <ctype.h>
#include <string.h>

typedef struct named_look {
    const char *words; /* with spaces between */
    surface_pattern pattern;
    uint32_t color;
    float repeats; /* in a metre */
    float gloss, metallic, glow;
} named_look;

static const named_look palace_looks[PALACE_MATERIAL_COUNT] = {
    [PALACE_SANDSTONE] = {"sandstone", PATTERN_BLOCKS, 0xE0C49AFF, 0.375F, 0.1F, 0, 0},
    [PALACE_BRICK] = {"brick", PATTERN_BRICK, 0xB85C3CFF, 0.625F, 0.1F, 0, 0},
    [PALACE_MARBLE] = {"marble", PATTERN_MARBLE, 0xF0EBE0FF, 0.5F, 0.55F, 0, 0},
    [PALACE_PAVING] = {"paving", PATTERN_TILES, 0xCDBBA0FF, 0.25F, 0.3F, 0, 0},
    [PALACE_GLAZE] = {"glaze", PATTERN_TILES, 0x1F9FB0FF, 0.75F, 0.7F, 0, 0},
    [PALACE_ROOFING] = {"roofing", PATTERN_TILES, 0xB0502EFF, 0.75F, 0.2F, 0, 0},
    [PALACE_GOLD] = {"gold", PATTERN_NONE, 0xF2BE55FF, 1, 0.65F, 0.8F, 0},
    [PALACE_LAWN] = {"lawn", PATTERN_GRASS, 0x5F8F38FF, 0.5F, 0, 0, 0},
    [PALACE_CYPRESS] = {"cypress", PATTERN_GRASS, 0x35602FFF, 0.5F, 0, 0, 0},
    [PALACE_TIMBER] = {"timber", PATTERN_WOOD, 0x7A4E2DFF, 0.5F, 0.25F, 0, 0},
    [PALACE_SAND] = {"sand", PATTERN_SAND, 0xD9B47CFF, 0.125F, 0, 0, 0},
    [PALACE_CLIFF] = {"cliff", PATTERN_ROCK, 0xBC8058FF, 0.03125F, 0, 0, 0},
    [PALACE_WATER] = {"water", PATTERN_WATER, 0x2A9CC088, 0.25F, 0.95F, 0, 0},
};

/* In both tables the first row with a word that is in the name wins, and the last row takes the rest. */
static const named_look liquid_looks[] = {
    {"lava", PATTERN_WATER, 0xFF5A14F8, 0.25F, 0.3F, 0, 1.5F},
    {"slime", PATTERN_WATER, 0x5FA02CC0, 0.25F, 0.8F, 0, 0.2F},
    {"tele", PATTERN_WATER, 0x7A4FD8E0, 0.5F, 0.8F, 0, 0.8F},
    {"", PATTERN_WATER, 0x2A86B0A0, 0.25F, 0.95F, 0, 0},
};

static const named_look solid_looks[] = {
    {"light lamp flame", PATTERN_NONE, 0xFFE2A8FF, 1, 0, 0, 1},
    {"glass window", PATTERN_TILES, 0x5F9CC8FF, 0.5F, 0.85F, 0, 0.15F},
    {"grass turf moss swamp leaf", PATTERN_GRASS, 0x648A40FF, 0.5F, 0, 0, 0},
    {"wood crate plank door timber", PATTERN_WOOD, 0x93653CFF, 0.5F, 0.25F, 0, 0},
    {"dirt drt ground mud soil", PATTERN_SOIL, 0x85694AFF, 0.5F, 0, 0, 0},
    {"roof slate", PATTERN_TILES, 0x9A5A44FF, 0.75F, 0.2F, 0, 0},
    {"floor flr tile paving ceil", PATTERN_TILES, 0xA39C90FF, 0.25F, 0.35F, 0, 0},
    {"brick brk", PATTERN_BRICK, 0xAC6A50FF, 0.5F, 0.1F, 0, 0},
    {"rock cliff crack greenstone", PATTERN_ROCK, 0x938B7EFF, 0.25F, 0.05F, 0, 0},
    {"marble column pillar", PATTERN_MARBLE, 0xE2DCD0FF, 0.5F, 0.55F, 0, 0},
    {"cop rust trim gold brn", PATTERN_PANELS, 0xB88654FF, 0.5F, 0.45F, 0.3F, 0},
    {"met mtl tech comp grate rivet chrome base", PATTERN_PANELS, 0x8E99A4FF, 0.5F, 0.45F, 0.3F, 0},
    {"cem crete plaster caulk skip nodraw", PATTERN_CONCRETE, 0xB4B0A6FF, 0.25F, 0.1F, 0, 0},
    {"snow", PATTERN_SNOW, 0xEEF2F8FF, 0.25F, 0.3F, 0, 0},
    {"", PATTERN_BLOCKS, 0xC2B092FF, 0.375F, 0.1F, 0, 0},
};

static material_desc look_of(const named_look *row)
{
    return (material_desc){.color = row->color,
                           .gloss = row->gloss,
                           .metallic = row->metallic,
                           .glow = row->glow,
                           .pattern = row->pattern,
                           .repeats = row->repeats};
}

material_desc palace_look(uint32_t material)
{
    return look_of(&palace_looks[material]);
}

scree_model_material palace_file_material(uint32_t material)
{
    const named_look *row = &palace_looks[material];
    bool is_liquid = material == PALACE_WATER;
    scree_model_material described = {.name = row->words,
                                      .metallic = row->metallic,
                                      .roughness = 1 - row->gloss,
                                      .alpha_mode = is_liquid ? SCREE_ALPHA_BLEND : SCREE_ALPHA_OPAQUE,
                                      .double_sided = is_liquid};

    unpack_color(row->color, described.color);
    return described;
}

static bool holds_word(const char *name, const char *word, size_t length)
{
    for (; *name; name++) {
        size_t matched = 0;

        while (matched < length && tolower((unsigned char)name[matched]) == word[matched])
            matched++;

        if (matched == length)
            return true;
    }

    return false;
}

static bool holds_any_word(const char *name, const char *words)
{
    for (size_t length; (length = strcspn(words, " ")) > 0; words += length + (words[length] == ' '))
        if (holds_word(name, words, length))
            return true;

    return false;
}

static const named_look *find_look(const named_look *rows, const char *name)
{
    while (*rows->words && !holds_any_word(name, rows->words))
        rows++;

    return rows;
}

/* Textures of one kind should still be told apart, so each name gets its own brightness and warmth. */
static uint32_t vary_color(uint32_t color, const char *name)
{
    random_stream luck = {0};

    for (; *name; name++)
        luck.state = scramble(luck.state + (unsigned char)*name);

    double brightness = random_between(&luck, 0.76, 1.08), warmth = random_between(&luck, -0.05, 0.05);
    uint32_t varied = color & 0xFF;

    for (int channel = 0; channel < 3; channel++) {
        int shift = 24 - 8 * channel;
        double level = (color >> shift & 0xFF) * (brightness + warmth * (1 - channel));

        varied |= (uint32_t)lesser(level, 255) << shift;
    }

    return varied;
}

bool is_unseen_material(const scree_model_material *material)
{
    const char *name = material && material->name ? material->name : "";
    const char *leaf = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    char start[4] = {0};

    (void)strncat(start, leaf, 3);
    return holds_any_word(start, "sky") || holds_any_word(name, "skies/ invisible");
}

material_desc guess_look(const scree_model_material *material, bool keeps_color, double metre)
{
    const char *name = material && material->name ? material->name : "";
    bool is_liquid = material && material->alpha_mode == SCREE_ALPHA_BLEND;
    material_desc look = look_of(find_look(is_liquid ? liquid_looks : solid_looks, name));

    if (is_unseen_material(material))
        return (material_desc){.is_hidden = true};

    if (material && (keeps_color || material->textures[SCREE_TEXTURE_COLOR]))
        look.model = material;
    else if (!is_liquid)
        look.color = vary_color(look.color, name);

    look.repeats = (float)(look.repeats / metre);
    look.is_triplanar = true;
    return look;
}
