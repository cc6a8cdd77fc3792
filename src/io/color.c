/* Reading colours, and choosing them for materials that have none. */

#include "io/color.h"

#include "core/compiler.h"
#include "core/random.h"

#include <math.h>

static bool parse_hexadecimal(text_span digits, uint32_t *color)
{
    bool is_short = digits.length == 3 || digits.length == 4;
    uint32_t value = 0;

    if (!is_short && digits.length != 6 && digits.length != 8)
        return false;

    for (size_t i = 0; i < digits.length; i++) {
        int c = lower_case(digits.start[i]);

        if (!is_digit(digits.start[i]) && (c < 'a' || c > 'f'))
            return false;

        uint32_t digit = (uint32_t)(c <= '9' ? c - '0' : c - 'a' + 10);
        value = is_short ? value << 8 | digit * 0x11 : value << 4 | digit;
    }

    *color = digits.length % 3 == 0 ? value << 8 | 0xFF : value;
    return true;
}

static bool parse_function(const char *at, uint32_t *color)
{
    uint32_t value = 0;

    scan_word(&at);
    if (!scan_char(&at, '('))
        return false;

    for (uint32_t channel = RED; channel <= ALPHA; channel++) {
        double amount = 1;

        if (!scan_number(&at, &amount) && channel != ALPHA)
            return false;

        if (scan_char(&at, '%'))
            amount = amount * 255 / 100;
        else if (channel == ALPHA)
            amount *= 255;

        value = value << 8 | (uint32_t)(fmin(fmax(amount, 0), 255) + 0.5);

        if (!scan_char(&at, ','))
            scan_char(&at, '/');
    }

    *color = value;
    return true;
}

static bool parse_name(text_span name, uint32_t *color)
{
    /* The keywords of CSS 2.1, and two more that maps often use. */
    static const struct {
        const char *name;
        uint32_t color;
    } names[] = {
        {"transparent", 0},     {"black", 0x000000FF},  {"gray", 0x808080FF},    {"grey", 0x808080FF},
        {"silver", 0xC0C0C0FF}, {"white", 0xFFFFFFFF},  {"red", 0xFF0000FF},     {"maroon", 0x800000FF},
        {"brown", 0xA52A2AFF},  {"orange", 0xFFA500FF}, {"yellow", 0xFFFF00FF},  {"olive", 0x808000FF},
        {"lime", 0x00FF00FF},   {"green", 0x008000FF},  {"aqua", 0x00FFFFFF},    {"teal", 0x008080FF},
        {"blue", 0x0000FFFF},   {"navy", 0x000080FF},   {"fuchsia", 0xFF00FFFF}, {"purple", 0x800080FF},
    };

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (span_is(name, names[i].name)) {
            *color = names[i].color;
            return true;
        }
    }

    return false;
}

bool color_parse(text_span text, uint32_t *color)
{
    if (span_starts_with(text, "#"))
        return parse_hexadecimal((text_span){text.start + 1, text.length - 1}, color);

    if (span_starts_with(text, "rgb"))
        return parse_function(text.start, color);

    return parse_name(text, color);
}

uint32_t color_distance(uint32_t a, uint32_t b)
{
    const uint32_t weights[] = {[RED] = 3, [GREEN] = 4, [BLUE] = 2};
    uint32_t sum = 0;

    for (uint32_t channel = RED; channel <= BLUE; channel++) {
        int difference = (int)color_channel(a, channel) - (int)color_channel(b, channel);

        sum += weights[channel] * (uint32_t)(difference * difference);
    }

    return sum;
}

double linear_from_srgb(double encoded)
{
    double linear = encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);

    return round(linear * 1e6) / 1e6;
}

double srgb_from_linear(double linear)
{
    double encoded = linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;

    return round(encoded * 1e4) / 1e4;
}

/* Each channel is from 0x50 to 0xCF. */
uint32_t arbitrary_color(uint64_t number)
{
    return ((uint32_t)scramble(number) & 0x7F7F7F00) + 0x505050FF;
}

uint32_t material_color(const scree_world *world, uint32_t material)
{
    /* Earth, grass, stone, sand, water, brick, heather and moss. */
    static const uint32_t first_colors[] = {0x9A6B45FF, 0x6FAE4BFF, 0x7D8590FF, 0xE0C384FF,
                                            0x4F9BD1FF, 0xC2553FFF, 0x9470B8FF, 0x3F7F6BFF};
    scree_material settings = {0};

    if (scree_world_get_material(world, material, &settings, NULL) == SCREE_OK && settings.color != 0)
        return settings.color;

    if (material < COUNT_OF(first_colors))
        return first_colors[material];

    return arbitrary_color(material);
}
