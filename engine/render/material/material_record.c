/* From the description of a material to its record. */

#include "render/material/material_record.h"

#include "core/vector.h"
#include "render/description/material_limits.h"
#include "render/material/colors.h"
#include "render/material/swatch.h"

#include <string.h>

#define DEFAULT_COLOR 0xC8C8C8FFU
#define WHITE 0xFFFFFFFFU

/* Keeps squares in the shaders finite. */
#define STEEPEST_NORMAL_SCALE 1000.0f

/* The size of a swatch over that of the broad one. Neither is near a simple fraction. */
#define BROAD_SHARE 0.137f
#define BROAD_SHARE_OF_WATER 0.37f

static float within_unit(float value)
{
    return value > 0 ? fminf(value, 1) : 0;
}

static void take_own_numbers(const material_desc *desc, material_record *record)
{
    uint32_t default_color = desc->color_map ? WHITE : DEFAULT_COLOR;

    unpack_color(desc->color ? desc->color : default_color, record->color);

    for (int channel = 0; channel < 3; channel++)
        record->emission[channel] = desc->glow * (desc->glow_map ? 1 : record->color[channel]);

    record->roughness = within_unit(1 - desc->gloss);
    record->metallic = within_unit(desc->metallic);
    record->flags = record->color[3] < 1 ? MATERIAL_IS_TRANSLUCENT : 0;
}

static void take_model(const scree_model_material *model, material_record *record)
{
    for (int channel = 0; channel < 3; channel++) {
        record->color[channel] = within_unit(model->color[channel]);
        record->emission[channel] = fminf(fmaxf(model->emissive[channel], 0), SCREE_MAX_EMISSIVE);
    }

    record->color[3] = within_unit(model->color[3]);
    record->cutoff = model->alpha_mode == SCREE_ALPHA_MASK ? within_unit(model->alpha_cutoff) : 0;
    record->roughness = within_unit(model->roughness);
    record->metallic = within_unit(model->metallic);
    record->flags = (model->alpha_mode == SCREE_ALPHA_BLEND ? MATERIAL_IS_TRANSLUCENT : 0U) |
                    (model->double_sided ? MATERIAL_IS_TWO_SIDED : 0U);
}

/* Texture coordinates jump by a period, in which a swatch has to repeat a whole number of times. */
static float whole_in_period(float repeats)
{
    return fmaxf(floorf(repeats * TEXTURE_PERIOD + 0.5f), 1) / TEXTURE_PERIOD;
}

static void take_pattern(const material_desc *desc, material_record *record)
{
    const swatch_traits *traits = swatch_get_traits(desc->pattern);
    bool ripples = desc->pattern == PATTERN_WATER;

    for (int channel = 0; channel < 3; channel++)
        record->accent[channel] = within_unit(record->color[channel] * traits->accent_factor[channel] +
                                              traits->accent_color[channel]);

    record->broad_accent = traits->broad_accent;
    record->accent_roughness = within_unit(record->roughness - traits->accent_gloss);
    record->accent_metallic = within_unit(record->metallic + traits->accent_metallic);
    record->repeats = whole_in_period(desc->repeats > 0 ? desc->repeats : 1);
    record->broad_repeats = whole_in_period(record->repeats * (ripples ? BROAD_SHARE_OF_WATER : BROAD_SHARE));
    record->flags |= (desc->pattern != PATTERN_NONE ? MATERIAL_HAS_SWATCH : 0U) |
                     (desc->is_triplanar ? MATERIAL_IS_TRIPLANAR : 0U) | (ripples ? MATERIAL_RIPPLES : 0U);
}

static scree_status check_maps(const material_desc *desc, uint32_t number, scree_error *error)
{
    static const char *const names[IMAGE_ROLE_COUNT] = {"colour", "glow", "finish", "normal", "occlusion"};

    for (image_role role = 0; role < IMAGE_ROLE_COUNT; role++) {
        const material_map *map = own_map_of(desc, role);
        uint64_t count = map && map->pixels ? (uint64_t)map->width * map->height : 0;

        if (map && (count == 0 || count > IMAGE_PIXEL_LIMIT))
            return FAIL_AT(error, SCREE_INVALID_ARGUMENT, number,
                           "the %s map of material %u needs from 1 to %d pixels", names[role], number,
                           IMAGE_PIXEL_LIMIT);
    }

    return SCREE_OK;
}

scree_status material_record_from(const material_desc *desc, uint32_t number, material_record *record,
                                  scree_error *error)
{
    if ((uint32_t)desc->pattern >= PATTERN_COUNT)
        return FAIL_AT(error, SCREE_INVALID_ARGUMENT, number, "material %u has no known pattern", number);

    if (!isfinite(desc->gloss + desc->metallic + desc->glow + desc->repeats) || desc->glow < 0 ||
        desc->repeats < 0)
        return FAIL_AT(error, SCREE_INVALID_ARGUMENT, number,
                       "material %u has a number that is not finite, or negative glow or repeats", number);

    TRY(check_maps(desc, number, error));
    *record = (material_record){0};

    if (desc->model)
        take_model(desc->model, record);
    else
        take_own_numbers(desc, record);

    take_pattern(desc, record);

    memcpy(record->mapped_emission, record->emission, sizeof record->emission);
    record->mapped_roughness = record->roughness;
    record->mapped_metallic = record->metallic;
    record->image_repeats = desc->model ? 1 : record->repeats;

    if (desc->is_hidden)
        *record = (material_record){.flags = MATERIAL_IS_HIDDEN};

    return SCREE_OK;
}

static void take_mean(material_record *record, image_role role, const float mean[3])
{
    if (role == FINISH_IMAGE) {
        record->roughness *= mean[1];
        record->metallic *= mean[2];
    }

    for (int channel = 0; role == GLOW_IMAGE && channel < 3; channel++)
        record->emission[channel] *= mean[channel];
}

void material_record_set_image(material_record *record, image_role role, const material_image *image,
                               uint32_t layer, const float mean[3])
{
    const scree_texture *texture = &image->texture;

    record->images[role] = (image_record){
        .flags = (texture->nearest ? IMAGE_IS_PIXELATED : 0) | (texture->clamp_u ? IMAGE_CLAMPS_U : 0) |
                 (texture->clamp_v ? IMAGE_CLAMPS_V : 0) | (texture->mirror_u ? IMAGE_MIRRORS_U : 0) |
                 (texture->mirror_v ? IMAGE_MIRRORS_V : 0),
        .layer = (uint16_t)layer,
        .width = (uint16_t)lesser(image->size.width, UINT16_MAX),
        .height = (uint16_t)lesser(image->size.height, UINT16_MAX),
    };

    float strength = texture->strength != 0 && isfinite(texture->strength) ? texture->strength : 1;

    if (role == NORMAL_IMAGE)
        record->normal_scale = fmaxf(fminf(strength, STEEPEST_NORMAL_SCALE), -STEEPEST_NORMAL_SCALE);

    if (role == OCCLUSION_IMAGE)
        record->occlusion_strength = within_unit(strength);

    if (role == COLOR_IMAGE)
        record->flags &= ~(uint32_t)(MATERIAL_HAS_SWATCH | MATERIAL_IS_TRIPLANAR);

    record->flags |= flag_of_image(role);
    take_mean(record, role, mean);
}

void material_record_lose_image(material_record *record, image_role role)
{
    take_mean(record, role, (float[]){0, role == FINISH_IMAGE ? 1 : 0, 0});
}
