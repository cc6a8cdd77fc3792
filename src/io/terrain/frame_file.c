/* The file is text: a line with the save's checksum, then one each for the origin and the three axes. */

#include "io/terrain/frame_file.h"

#include "io/frame.h"
#include "io/path.h"
#include "io/save_checksum.h"

#include <inttypes.h>

#define FRAME_ENDING ".frame"

enum {
    HEADING_SIZE = 64
};

static void make_heading(uint64_t checksum, char heading[HEADING_SIZE])
{
    (void)snprintf(heading, HEADING_SIZE, "scree frame %016" PRIx64, checksum);
}

static bool is_plain(const scree_terrain_frame *frame)
{
    double difference = taxicab_norm(frame->origin);

    for (int axis = 0; axis < 3; axis++)
        difference += taxicab_norm(minus(frame->axes[axis], PLAIN_FRAME.axes[axis]));

    return difference == 0;
}

static void write_vector_line(output *out, vec3 v)
{
    output_numbers(out, (double[]){v.x, v.y, v.z}, 3, " ");
    output_text(out, "\n");
}

scree_status write_frame_file(writer *to, const scree_terrain_frame *frame)
{
    scree_terrain_frame written = frame ? *frame : PLAIN_FRAME;
    const char *path = path_join(&to->scratch, span_of(to->path), FRAME_ENDING);
    char heading[HEADING_SIZE];
    output *out;

    TRY_MEMORY(path);
    TRY(frame_check(frame, &to->error));

    /* A plain frame needs no file, unless an older one would be taken for it. */
    if (is_plain(&written) && !is_plain_file(path))
        return SCREE_OK;

    make_heading(scree_world_hash(to->world, &to->error), heading);
    TRY(to->error.code);
    TRY(writer_add_companion(to, span_of(path), "", &out));
    output_format(out, "%s\n", heading);
    write_vector_line(out, written.origin);

    for (int axis = 0; axis < 3; axis++)
        write_vector_line(out, written.axes[axis]);

    return SCREE_OK;
}

static bool scan_vector_line(const char **at, vec3 *v)
{
    return scan_number(at, &v->x) && scan_number(at, &v->y) && scan_number(at, &v->z) && is_space(**at);
}

static bool parse_frame(const char *at, scree_terrain_frame *frame)
{
    return scan_vector_line(&at, &frame->origin) && scan_vector_line(&at, &frame->axes[0]) &&
           scan_vector_line(&at, &frame->axes[1]) && scan_vector_line(&at, &frame->axes[2]) &&
           frame_is_sound(frame);
}

scree_status read_frame_file(input *in, scree_context *context, scree_terrain_frame *frame)
{
    const char *path = path_join(&in->scratch, span_of(in->name), FRAME_ENDING);
    char heading[HEADING_SIZE];
    scree_terrain_frame found;
    byte_span file;

    TRY_MEMORY(path);
    TRY(load_plain_file(context, path, &in->scratch, &file));

    if (!file.bytes)
        return SCREE_OK;

    make_heading(checksum_of_save(in->bytes), heading);

    if (begins_with(file, heading) && parse_frame((const char *)file.bytes + strlen(heading), &found))
        *frame = found;
    else
        report_warning(in->report, NO_ELEMENT,
                       "`%.120s` is damaged or of another save, so the terrain stays in its own space",
                       path_file_name(path));

    return SCREE_OK;
}
