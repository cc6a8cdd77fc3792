/* A name keeps the characters that can be seen, with single spaces between words. */

#include "rules/protocol/names.h"

#include "core/compiler.h"
#include "core/unicode.h"

#include <string.h>

#define NAME_OF_THE_NAMELESS "Pilot"

enum {
    MOST_ACCENTS_IN_ROW = 2 /* more would pile up over other lines */
};

typedef struct character_range {
    uint32_t first, last;
} character_range;

static const character_range spaces[] = {
    {0x09, 0x0D},     {0x20, 0x20},     {0x85, 0x85},     {0xA0, 0xA0},
    {0x1680, 0x1680}, {0x2000, 0x200A}, {0x2028, 0x2029}, {0x202F, 0x202F},
    {0x205F, 0x205F}, {0x2800, 0x2800}, {0x3000, 0x3000},
};

/* Controls, and what Unicode calls default-ignorable, which has all marks of direction. */
static const character_range unseen[] = {
    {0x00, 0x1F},       {0x7F, 0x9F},
    {0xAD, 0xAD},       {0x034F, 0x034F},
    {0x061C, 0x061C},   {0x115F, 0x1160},
    {0x17B4, 0x17B5},   {0x180B, 0x180F},
    {0x200B, 0x200F},   {0x202A, 0x202E},
    {0x2060, 0x206F},   {0x3164, 0x3164},
    {0xFDD0, 0xFDEF},   {0xFE00, 0xFE0F},
    {0xFEFF, 0xFEFF},   {0xFFA0, 0xFFA0},
    {0xFFF0, 0xFFFB},   {0xFFFE, 0xFFFF},
    {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A},
    {0xE0000, 0xE0FFF}, {NO_CHARACTER, UINT32_MAX},
};

static const character_range accents[] = {
    {0x0300, 0x036F}, {0x1AB0, 0x1AFF}, {0x1DC0, 0x1DFF}, {0x20D0, 0x20FF}, {0xFE20, 0xFE2F},
};

static bool is_among(uint32_t character, const character_range *ranges, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (character >= ranges[i].first && character <= ranges[i].last)
            return true;

    return false;
}

void make_plain_name(const char *given, char name[NAME_SIZE])
{
    char plain[NAME_SIZE] = "";
    size_t size = 0, length = 0;
    uint32_t accents_allowed = 0;
    bool is_space_due = false;

    for (const char *next = given ? given : ""; *next; next += length) {
        uint32_t character = character_at(next, &length);
        bool is_accent = is_among(character, accents, COUNT_OF(accents));

        if (is_among(character, spaces, COUNT_OF(spaces))) {
            is_space_due = size > 0;
            accents_allowed = 0;
            continue;
        }

        if (is_among(character, unseen, COUNT_OF(unseen)) || (is_accent && accents_allowed == 0))
            continue;

        if (size + is_space_due + length >= NAME_SIZE)
            break;

        if (is_space_due)
            plain[size++] = ' ';

        memcpy(plain + size, next, length);
        size += length;
        is_space_due = false;
        accents_allowed = is_accent ? accents_allowed - 1 : MOST_ACCENTS_IN_ROW;
    }

    if (size == 0)
        memcpy(plain, NAME_OF_THE_NAMELESS, sizeof NAME_OF_THE_NAMELESS);

    memcpy(name, plain, NAME_SIZE);
}
