/* Most switches are a bit of the view. Quality and samples make the renderer build its passes again. */

#include "sandbox/shell/switches.h"

#include "core/error.h"

#include <string.h>

#define STOPS_A_PRESS 0.5
#define MOST_STOPS 16.0

enum {
    MSAA_SAMPLES = 4
};

const picture_switch picture_switches[] = {
    {"lights", "L", "lights", TECHNIQUE_LIGHTS},
    {"light-tiles", "T", "light tiles", TECHNIQUE_LIGHT_TILES},
    {NULL, "H", "heat map of tiles", SWITCH_HEAT_MAP},
    {"area-lights", "A", "sphere and tube lights", TECHNIQUE_AREA_LIGHTS},
    {"image-light", "I", "image-based light", TECHNIQUE_IMAGE_LIGHT},
    {"maps", "M", "material maps", TECHNIQUE_MATERIAL_MAPS},
    {"shadows", "S", "shadows", TECHNIQUE_SHADOWS},
    {"soft-shadows", "F", "soft shadows", TECHNIQUE_SOFT_SHADOWS},
    {"msaa", "X", "MSAA", SWITCH_MSAA},
    {"bloom", "B", "bloom", TECHNIQUE_BLOOM},
    {"tone-mapping", "O", "tone mapping", TECHNIQUE_TONE_MAPPING},
    {"particles", "P", "particles", TECHNIQUE_PARTICLES},
    {"soft-particles", "D", "soft particles", TECHNIQUE_SOFT_PARTICLES},
    {"bolts", "Z", "laser bolts", TECHNIQUE_BOLTS},
    {"nebulae", "N", "nebulae", TECHNIQUE_NEBULAE},
    {"cloak", "C", "cloak", TECHNIQUE_CLOAK},
    {"skinning", "K", "skinning", TECHNIQUE_SKINNING},
    {0},
};

static uint32_t bit_named(const char *name, size_t length)
{
    for (const picture_switch *each = picture_switches; each->key; each++)
        if (each->name && strlen(each->name) == length && strncmp(each->name, name, length) == 0)
            return each->bit;

    return 0;
}

bool choose_to_do_without(picture_choices *chosen, const char *names)
{
    do {
        size_t length = strcspn(names, ",");
        uint32_t bit = bit_named(names, length);

        if (!bit) {
            say("--without takes the names of techniques, with commas between, and `%.*s` is none",
                (int)length, names);
            return false;
        }

        if (bit == SWITCH_MSAA)
            chosen->samples = 1;
        else
            chosen->turned_off |= bit;

        names += length;
    } while (*names++ == ',');

    return true;
}

static bool has_msaa(const picture_choices *chosen, const renderer *painter)
{
    const quality_preset *preset = quality_preset_of(renderer_get_stats(painter).quality);

    return (chosen->samples ? chosen->samples : preset->samples) > 1;
}

uint32_t switches_that_are_on(const picture_choices *chosen, const renderer *painter)
{
    return ~(chosen->turned_off | (has_msaa(chosen, painter) ? 0 : SWITCH_MSAA) |
             (chosen->shows_heat_map ? 0 : SWITCH_HEAT_MAP));
}

static scree_status rebuild_passes(picture_choices *chosen, renderer *painter, render_quality quality,
                                   uint32_t samples, scree_error *error)
{
    TRY(renderer_set_quality(painter, quality, samples, error));
    chosen->quality = quality;
    chosen->samples = samples;
    return SCREE_OK;
}

static scree_status flip_switch(picture_choices *chosen, renderer *painter, uint32_t bit, scree_error *error)
{
    if (bit == SWITCH_MSAA)
        return rebuild_passes(chosen, painter, chosen->quality, has_msaa(chosen, painter) ? 1 : MSAA_SAMPLES,
                              error);

    if (bit == SWITCH_HEAT_MAP)
        chosen->shows_heat_map = !chosen->shows_heat_map;
    else
        chosen->turned_off ^= bit;

    return SCREE_OK;
}

scree_status follow_switch_keys(picture_choices *chosen, renderer *painter, const input *controls,
                                scree_error *error)
{
    /* With Control, the letters are commands. */
    if (controls->held[KEY_CONTROL])
        return SCREE_OK;

    chosen->stops += STOPS_A_PRESS * (controls->pressed[KEY_EQUALS] - controls->pressed[KEY_MINUS]);
    chosen->stops = greater(-MOST_STOPS, lesser(chosen->stops, MOST_STOPS));

    for (const picture_switch *each = picture_switches; each->key; each++)
        if (controls->pressed[(uint8_t)*each->key])
            TRY(flip_switch(chosen, painter, each->bit, error));

    return SCREE_OK;
}

scree_status choose_next_quality(picture_choices *chosen, renderer *painter, scree_error *error)
{
    render_quality now = renderer_get_stats(painter).quality;

    return rebuild_passes(chosen, painter, now == QUALITY_HIGH ? QUALITY_LOW : now + 1, chosen->samples,
                          error);
}

void apply_choices(const picture_choices *chosen, view *seen)
{
    seen->turned_off |= chosen->turned_off;
    seen->shows_light_counts = chosen->shows_heat_map;
    seen->exposure = (seen->exposure > 0 ? seen->exposure : 1) * exp2(chosen->stops);
}
