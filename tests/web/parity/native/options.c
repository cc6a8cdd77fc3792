#include "options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_BLOCKS = 16
};

static void *blocks[MAX_BLOCKS];
static size_t block_count;

_Noreturn void give_up(const char *cause, const char *name)
{
    (void)fprintf(stderr, "play_natively: %s: %s\n", name, cause);
    exit(EXIT_FAILURE);
}

void *step_memory(size_t count, size_t item_size)
{
    void *block = block_count < MAX_BLOCKS ? calloc(count + 1, item_size) : NULL;

    if (!block)
        give_up("out of memory", "a step");

    blocks[block_count++] = block;
    return block;
}

void free_step_memory(void)
{
    while (block_count > 0)
        free(blocks[--block_count]);
}

options member_of(options given, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(given, name);
}

bool flag_of(options given, const char *name)
{
    return cJSON_IsTrue(member_of(given, name));
}

static double value_of(options number)
{
    return number ? number->valuedouble : 0;
}

double number_of(options given, const char *name)
{
    return value_of(member_of(given, name));
}

uint32_t whole_of(options given, const char *name)
{
    return (uint32_t)number_of(given, name);
}

scree_vec3 point_of(options given, const char *name)
{
    options list = member_of(given, name);

    return (scree_vec3){value_of(cJSON_GetArrayItem(list, 0)), value_of(cJSON_GetArrayItem(list, 1)),
                        value_of(cJSON_GetArrayItem(list, 2))};
}

scree_box box_of(options given, const char *name)
{
    options box = member_of(given, name);
    return (scree_box){point_of(box, "min"), point_of(box, "max")};
}

int32_t choice_of(options given, const char *name, const char *const *words)
{
    const char *word = cJSON_GetStringValue(member_of(given, name));

    if (!word)
        return 0;

    for (int32_t i = 0; words[i]; i++)
        if (strcmp(word, words[i]) == 0)
            return i;

    give_up("there is no such choice", word);
}

uint32_t length_of_list(options given, const char *name)
{
    return (uint32_t)cJSON_GetArraySize(member_of(given, name));
}

static options first_of(options given, const char *name)
{
    options list = member_of(given, name);
    return list ? list->child : NULL;
}

static void *room_for(options given, const char *name, size_t item_size)
{
    return first_of(given, name) ? step_memory(length_of_list(given, name), item_size) : NULL;
}

const double *doubles_of(options given, const char *name)
{
    double *values = room_for(given, name, sizeof *values), *next = values;

    for (options item = first_of(given, name); item && next; item = item->next)
        *next++ = item->valuedouble;

    return values;
}

const float *floats_of(options given, const char *name)
{
    float *values = room_for(given, name, sizeof *values), *next = values;

    for (options item = first_of(given, name); item && next; item = item->next)
        *next++ = (float)item->valuedouble;

    return values;
}

const uint32_t *wholes_of(options given, const char *name)
{
    uint32_t *values = room_for(given, name, sizeof *values), *next = values;

    for (options item = first_of(given, name); item && next; item = item->next)
        *next++ = (uint32_t)item->valuedouble;

    return values;
}

const scree_plane *planes_of(options given, const char *name)
{
    scree_plane *planes = room_for(given, name, sizeof *planes), *next = planes;

    for (options item = first_of(given, name); item && next; item = item->next)
        *next++ = (scree_plane){point_of(item, "normal"), number_of(item, "offset")};

    return planes;
}
