/* Accepts `--flag value` and `--flag=value` in any order. After `--`, all is a file's name. */

#include "program/options.h"

#include "program/terminal.h"

#include <scree/terrain.h>

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HELP_COLUMN = 30,
    LONGEST_SIDE = 16384,
};

bool parse_switch(const option *flag, const char *text)
{
    (void)text;
    *(bool *)flag->target = true;
    return true;
}

bool parse_path(const option *flag, const char *text)
{
    const char **path = flag->target;

    if (*path || !*text)
        return false;

    *path = text;
    return true;
}

bool parse_paths(const option *flag, const char *text)
{
    path_list *list = flag->target;

    if (list->count == MOST_OUTPUTS || !*text)
        return false;

    list->paths[list->count++] = text;
    return true;
}

/* Returns what follows the number, or NULL. */
static const char *read_whole(const option *flag, const char *text, uint64_t *number)
{
    char *end;

    errno = 0;
    *number = strtoull(text, &end, 10);

    bool valid = *text >= '0' && *text <= '9' && errno == 0;
    return valid && *number >= flag->lowest && *number <= flag->highest ? end : NULL;
}

bool parse_whole(const option *flag, const char *text)
{
    const char *end = read_whole(flag, text, flag->target);

    return end && !*end;
}

bool parse_given_whole(const option *flag, const char *text)
{
    given_whole *number = flag->target;
    const char *end = read_whole(flag, text, &number->value);

    number->is_given = true;
    return end && !*end;
}

bool parse_size(const option *flag, const char *text)
{
    const option side = {.lowest = 1, .highest = LONGEST_SIDE};
    uint64_t width, height = 0;

    text = read_whole(&side, text, &width);
    text = text && (*text == 'x' || *text == 'X') ? read_whole(&side, text + 1, &height) : NULL;
    *(picture_size *)flag->target = (picture_size){(uint32_t)width, (uint32_t)height};
    return text && !*text;
}

bool parse_set(const option *flag, const char *text)
{
    bool *members = flag->target;

    for (uint64_t number; (text = read_whole(flag, text, &number)); text++) {
        members[number] = true;

        if (*text != ',')
            return !*text;
    }

    return false;
}

bool parse_amount(const option *flag, const char *text)
{
    char *end;
    double number = strtod(text, &end);

    if (*end == '/')
        number /= strtod(end + 1, &end);

    *(double *)flag->target = number;
    return *text && !*end && isfinite(number) && number >= 0;
}

bool parse_positive(const option *flag, const char *text)
{
    return parse_amount(flag, text) && *(double *)flag->target > 0;
}

bool parse_share(const option *flag, const char *text)
{
    return parse_amount(flag, text) && *(double *)flag->target <= 1;
}

bool parse_portion(const option *flag, const char *text)
{
    return parse_share(flag, text) && *(double *)flag->target > 0;
}

bool parse_number(const option *flag, const char *text)
{
    char *end;
    double number = strtod(text, &end);

    *(given_number *)flag->target = (given_number){true, number};
    return *text && !*end && isfinite(number);
}

bool parse_point(const option *flag, const char *text)
{
    double coordinates[3];

    for (int axis = 0; axis < 3; axis++) {
        char *end;

        coordinates[axis] = strtod(text, &end);

        if (end == text || *end != (axis < 2 ? ',' : '\0') || !isfinite(coordinates[axis]))
            return false;

        text = end + 1;
    }

    *(given_point *)flag->target = (given_point){true, {coordinates[0], coordinates[1], coordinates[2]}};
    return true;
}

static bool parse_whole_point(const option *flag, const char *text, double lowest)
{
    if (!parse_point(flag, text))
        return false;

    scree_vec3 at = ((const given_point *)flag->target)->at;

    return at.x == floor(at.x) && at.y == floor(at.y) && at.z == floor(at.z) &&
           fmin(at.x, fmin(at.y, at.z)) >= lowest && fmax(at.x, fmax(at.y, at.z)) <= SCREE_TERRAIN_LIMIT;
}

bool parse_cell(const option *flag, const char *text)
{
    return parse_whole_point(flag, text, -SCREE_TERRAIN_LIMIT);
}

bool parse_cell_counts(const option *flag, const char *text)
{
    return parse_whole_point(flag, text, 1);
}

bool parse_choice(const option *flag, const char *text)
{
    int32_t index = 0;

    for (const char *word = flag->value; *word; word += *word == '|', index++) {
        size_t length = strcspn(word, "|");

        if (strlen(text) == length && strncmp(word, text, length) == 0) {
            *(int32_t *)flag->target = index;
            return true;
        }

        word += length;
    }

    return false;
}

bool parse_rank(const option *flag, const char *text)
{
    if (!parse_choice(flag, text))
        return false;

    ++*(int32_t *)flag->target;
    return true;
}

static bool is_named(const char *name, const char *argument)
{
    size_t length = strcspn(argument, "=");

    return name && strlen(name) == length && strncmp(name, argument, length) == 0;
}

static const option *find_option(const option *const *tables, const char *argument)
{
    for (; *tables; tables++)
        for (const option *flag = *tables; flag->name; flag++)
            if (is_named(flag->name, argument) || is_named(flag->alias, argument))
                return flag;

    return NULL;
}

static void refuse_value(const option *flag, const char *text)
{
    if (flag->highest > 0)
        say("%s takes %s from %llu to %llu, not `%s`", flag->name,
            flag->parse == parse_set ? "whole numbers, with commas between," : "a whole number",
            (unsigned long long)flag->lowest, (unsigned long long)flag->highest, text);
    else if (flag->parse == parse_size)
        say("%s takes WxH, such as 640x360, with sides from 1 to %d, not `%s`", flag->name, LONGEST_SIDE,
            text);
    else if (flag->parse == parse_positive)
        say("%s takes a number above zero, not `%s`", flag->name, text);
    else if (flag->parse == parse_amount || flag->parse == parse_share)
        say("%s takes a number from 0 %s, not `%s`", flag->name, flag->parse == parse_share ? "to 1" : "up",
            text);
    else if (flag->parse == parse_portion)
        say("%s takes a share above 0 and up to 1, not `%s`", flag->name, text);
    else if (flag->parse == parse_number)
        say("%s takes a number, not `%s`", flag->name, text);
    else if (flag->parse == parse_cell || flag->parse == parse_cell_counts)
        say("%s takes X,Y,Z as whole numbers from %d to %d, not `%s`", flag->name,
            flag->parse == parse_cell ? -SCREE_TERRAIN_LIMIT : 1, SCREE_TERRAIN_LIMIT, text);
    else if (flag->parse == parse_choice || flag->parse == parse_rank || flag->parse == parse_point || !*text)
        say("%s takes %s, not `%s`", flag->name, flag->value, text);
    else
        say("%s is given too many times", flag->name);
}

/* Returns how many arguments the option took, or 0 on wrong usage. */
static int parse_option(char **arguments, const option *const *tables)
{
    const option *flag = find_option(tables, arguments[0]);
    const char *equals = strchr(arguments[0], '=');
    const char *text = equals ? equals + 1 : arguments[1];

    if (!flag)
        say("there is no option %.*s", (int)strcspn(arguments[0], "="), arguments[0]);
    else if (!flag->value && equals)
        say("%s takes no value", flag->name);
    else if (flag->value && (!text || (!equals && find_option(tables, text))))
        say("%s needs a value: %s", flag->name, flag->value);
    else if (!flag->parse(flag, text))
        refuse_value(flag, text);
    else
        return flag->value && !equals ? 2 : 1;

    return 0;
}

bool parse_arguments(char **arguments, const option *const *tables, const char **file)
{
    bool only_files = false;

    for (int taken; *arguments; arguments += taken) {
        taken = 1;

        if (!only_files && strcmp(*arguments, "--") == 0) {
            only_files = true;
        } else if (!only_files && **arguments == '-') {
            taken = parse_option(arguments, tables);
        } else if (*file) {
            say("expected one file, but got `%s` and `%s`%s", *file, *arguments,
                find_option(tables, "-o") ? "; an output needs -o before it" : "");
            taken = 0;
        } else {
            *file = *arguments;
        }

        if (taken == 0)
            return false;
    }

    return true;
}

void print_options(const option *table)
{
    for (const option *flag = table; flag->name; flag++) {
        int width = printf("  %s%s%s %s", flag->name, flag->alias ? ", " : "", flag->alias ? flag->alias : "",
                           flag->value ? flag->value : "");

        if (width >= HELP_COLUMN)
            printf("\n%*s%s\n", HELP_COLUMN, "", flag->help);
        else
            printf("%*s%s\n", HELP_COLUMN - width, "", flag->help);
    }
}

int refuse_usage(const char *command)
{
    say("see `%s%s%s --help`", name_of_program(), command ? " " : "", command ? command : "");
    return EXIT_USAGE;
}
