/* Follows the commands of SVG's path data with a pen. */

#include "io/svg/svg.h"

typedef struct path_reader {
    const svg_node *node;
    pen *tip;
    const char *at;

    scree_vec2 origin;  /* what the current command's coordinates count from */
    scree_vec2 start;   /* of the subpath */
    scree_vec2 control; /* the last control point of the command before */
    int previous;       /* that command, in lower case */
} path_reader;

static scree_status expected(const path_reader *path, const char *wanted)
{
    return svg_bad_attribute(path->node, "d", path->at, wanted);
}

static scree_status read_number(path_reader *path, double offset, double *number)
{
    if (!svg_scan_number(&path->at, number))
        return expected(path, "a finite number");

    *number += offset;
    return SCREE_OK;
}

static scree_status read_point(path_reader *path, scree_vec2 *point)
{
    TRY(read_number(path, path->origin.x, &point->x));
    return read_number(path, path->origin.y, &point->y);
}

/* A flag is one digit, and the next number may follow it at once. */
static scree_status read_flag(path_reader *path, bool *flag)
{
    *flag = scan_char(&path->at, '1');

    if (!*flag && !scan_char(&path->at, '0'))
        return expected(path, "an arc's flag, 0 or 1");

    scan_char(&path->at, ',');
    return SCREE_OK;
}

static scree_status follow_arc(path_reader *path)
{
    pen_arc arc;

    TRY(read_number(path, 0, &arc.radii.x));
    TRY(read_number(path, 0, &arc.radii.y));
    TRY(read_number(path, 0, &arc.degrees));
    TRY(read_flag(path, &arc.large));
    TRY(read_flag(path, &arc.sweep));
    TRY(read_point(path, &arc.to));
    return pen_arc_to(path->tip, &arc);
}

/* C, S, Q or T. The second of each pair mirrors the control point of a like curve before it. */
static scree_status follow_curve(path_reader *path, int command)
{
    const char *family = command == 'c' || command == 's' ? "cs" : "qt";
    scree_vec2 first = path->tip->at;
    scree_vec2 to;

    if (command == family[0])
        TRY(read_point(path, &first));
    else if (path->previous == family[0] || path->previous == family[1])
        first = (scree_vec2){2 * first.x - path->control.x, 2 * first.y - path->control.y};

    path->control = first;

    if (family[0] == 'c')
        TRY(read_point(path, &path->control));

    TRY(read_point(path, &to));
    return family[0] == 'c' ? pen_cubic_to(path->tip, first, path->control, to)
                            : pen_quadratic_to(path->tip, first, to);
}

static scree_status follow_command(path_reader *path, int command)
{
    scree_vec2 to = path->tip->at;

    switch (command) {
    case 'm':
        TRY(read_point(path, &path->start));
        return pen_move_to(path->tip, path->start);
    case 'z':
        return pen_move_to(path->tip, path->start);
    case 'l':
        TRY(read_point(path, &to));
        return pen_line_to(path->tip, to);
    case 'h':
        TRY(read_number(path, path->origin.x, &to.x));
        return pen_line_to(path->tip, to);
    case 'v':
        TRY(read_number(path, path->origin.y, &to.y));
        return pen_line_to(path->tip, to);
    case 'a':
        return follow_arc(path);
    default:
        return follow_curve(path, command);
    }
}

scree_status svg_outline_path(const svg_node *node, pen *tip)
{
    path_reader path = {.node = node, .tip = tip, .at = xml_attribute(node->element, "d")};
    bool relative = false;

    if (!path.at || span_is(span_trim(span_of(path.at)), "none"))
        return SCREE_OK;

    while (*(path.at = skip_space(path.at))) {
        int letter = lower_case(*path.at);
        int command = path.previous == 'm' ? 'l' : path.previous; /* numbers alone repeat a command */

        if (!path.previous && letter != 'm')
            return expected(&path, "the command M");

        if (strchr("mzlhvcsqta", letter)) {
            command = letter;
            relative = letter == *path.at++;
        } else if (command == 'z' || is_letter(*path.at)) {
            return expected(&path, "a command");
        }

        path.origin = relative ? tip->at : (scree_vec2){0, 0};
        TRY(follow_command(&path, command));
        path.previous = command;
    }

    return SCREE_OK;
}
