/* From the description of a material to its record. */

#include "render/material/material_record.h"

#include "render/description/material_limits.h"
#include "render/material/colors.h"
#include "render/material/model_image.h"
#include "render/material/swatch.h"

#include <string.h>

#define DEFAULT_COLOR 0xC8C8C8FFU

/* The size of a swatch over that of the broad one. Neither is near a simple fraction. */
#define BROAD_SHARE 0.137f
#define BROAD_SHARE_OF_WATER 0.37f

static float within_unit(float value)
{
    return value > 0 ? fminf(value, 1) : 0;
}

static void take_own_numbers(const material_desc *desc, material_record *record)
{
    unpack_color(desc->color ? desc->color : DEFAULT_COLOR, record->color);

    for (int channel = 0; channel < 3; channel++)
        record->emission[channel] = desc->glow * record->color[channel];

    record->roughness = within_unit(1 - desc->gloss);
    record->metallic = within_unit(desc->metallic);
    record->flags = record->color[3] < 1 ? MATERIAL_IS_TRANSLUCENT : 0;
}

/* A model's numbers multiply its textures. Only that of colour is sampled, and the others count by their
 * means. */
static void take_model(const scree_model_material *model, material_record *record)
{
    const scree_texture *finish = model->textures[SCREE_TEXTURE_METALLIC_ROUGHNESS];
    const scree_texture *emissive = model->textures[SCREE_TEXTURE_EMISSIVE];
    float finish_mean[3] = {1, 1, 1}, emissive_mean[3] = {1, 1, 1};

    if (finish && !model_image_mean(finish, false, finish_mean))
        finish_mean[2] = 0;

    if (emissive && !model_image_mean(emissive, true, emissive_mean))
        memset(emissive_mean, 0, sizeof emissive_mean);

    for (int channel = 0; channel < 3; channel++) {
        record->color[channel] = within_unit(model->color[channel]);
        record->emission[channel] = within_unit(model->emissive[channel]) * emissive_mean[channel];
    }

    record->color[3] = within_unit(model->color[3]);
    record->cutoff = model->alpha_mode == SCREE_ALPHA_MASK ? within_unit(model->alpha_cutoff) : 0;
    record->roughness = within_unit(model->roughness) * finish_mean[1];
    record->metallic = within_unit(model->metallic) * finish_mean[2];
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

scree_status material_record_from(const material_desc *desc, uint32_t number, material_record *record,
                                  scree_error *error)
{
    if ((uint32_t)desc->pattern >= PATTERN_COUNT)
        return FAIL_AT(error, SCREE_INVALID_ARGUMENT, number, "material %u has no known pattern", number);

    if (!isfinite(desc->gloss + desc->metallic + desc->glow + desc->repeats) || desc->glow < 0 ||
        desc->repeats < 0)
        return FAIL_AT(error, SCREE_INVALID_ARGUMENT, number,
                       "material %u has a number that is not finite, or negative glow or repeats", number);

    *record = (material_record){0};

    if (desc->model)
        take_model(desc->model, record);
    else
        take_own_numbers(desc, record);

    take_pattern(desc, record);

    if (desc->is_hidden)
        *record = (material_record){.flags = MATERIAL_IS_HIDDEN};

    return SCREE_OK;
}

void material_record_set_image(material_record *record, const scree_texture *texture, uint32_t layer)
{
    image_size size = model_image_measure(texture);

    record->image_size[0] = (float)size.width;
    record->image_size[1] = (float)size.height;
    record->image_layer = (float)layer;

    record->flags &= ~(uint32_t)(MATERIAL_HAS_SWATCH | MATERIAL_IS_TRIPLANAR);
    record->flags |=
        MATERIAL_HAS_IMAGE | (texture->nearest ? MATERIAL_IS_PIXELATED : 0U) |
        (texture->clamp_u ? MATERIAL_CLAMPS_U : 0U) | (texture->clamp_v ? MATERIAL_CLAMPS_V : 0U) |
        (texture->mirror_u ? MATERIAL_MIRRORS_U : 0U) | (texture->mirror_v ? MATERIAL_MIRRORS_V : 0U);
}
