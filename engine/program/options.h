/* Command lines, parsed by tables of options. */

#ifndef PROGRAM_OPTIONS_H
#define PROGRAM_OPTIONS_H

#include <scree/base.h>

enum {
    EXIT_USAGE = 2,
    KEEP_GOING = -1, /* no exit status yet */
};

typedef struct option option;

/* Stores a value at the option's target. Returns false if the option cannot take it. */
typedef bool value_parser(const option *flag, const char *text);

/* A table ends with an option that has no name. */
struct option {
    const char *name;
    const char *alias; /* may be NULL */
    const char *value; /* what the help calls it; NULL for a switch */
    const char *help;
    value_parser *parse;
    void *target;
    uint64_t lowest, highest; /* of a whole number */
};

enum {
    MOST_OUTPUTS = 32
};

typedef struct path_list {
    const char *paths[MOST_OUTPUTS];
    uint32_t count;
} path_list;

typedef struct given_point {
    bool is_given;
    scree_vec3 at;
} given_point;

typedef struct given_whole {
    bool is_given;
    uint64_t value;
} given_whole;

typedef struct picture_size {
    uint32_t width, height;
} picture_size;

typedef struct given_number {
    bool is_given;
    double value;
} given_number;

value_parser parse_switch;      /* to a bool */
value_parser parse_path;        /* to a const char *, only once */
value_parser parse_paths;       /* adds to a path_list */
value_parser parse_whole;       /* to a uint64_t */
value_parser parse_given_whole; /* to a given_whole */
value_parser parse_size;        /* WxH, to a picture_size */
value_parser parse_set;         /* whole numbers with commas between, which index an array of bool */
value_parser parse_positive;    /* a decimal or a fraction, to a double */
value_parser parse_amount;      /* the same, but it may be zero */
value_parser parse_share;       /* the same, from 0 to 1 */
value_parser parse_portion;     /* the same, but above 0 */
value_parser parse_number;      /* any, to a given_number */
value_parser parse_point;       /* X,Y,Z, to a given_point */
value_parser parse_cell;        /* the same, of whole numbers within a terrain's reach */
value_parser parse_cell_counts; /* the same, and above 0 */
value_parser parse_choice;      /* one of the words between the bars in `value`, to its int32_t index */
value_parser parse_rank;        /* the same, but counted from 1, so that 0 stands for none */

/* `tables` ends with NULL, and so do the arguments. The one argument that is no option goes to `file`.
   On wrong usage this says what is wrong, and returns false. */
bool parse_arguments(char **arguments, const option *const *tables, const char **file);

void print_options(const option *table);

/* Points to the help, which is that of `command` unless that is NULL. Gives EXIT_USAGE. */
int refuse_usage(const char *command);

#endif
