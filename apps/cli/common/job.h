/* One run of a command: the options that all commands share, the context, the clock and the outcome. */

#ifndef CLI_COMMON_JOB_H
#define CLI_COMMON_JOB_H

#include "core/error.h"
#include "program/gpu_option.h"
#include "program/options.h"
#include "program/terminal.h"

#include <scree/io.h>

#define FORMAT_BIT(format) (1U << (format))
#define MESH_FORMATS \
    (FORMAT_BIT(SCREE_FORMAT_OBJ) | FORMAT_BIT(SCREE_FORMAT_GLB) | FORMAT_BIT(SCREE_FORMAT_STL))
#define DRAWING_FORMATS                                                                               \
    (FORMAT_BIT(SCREE_FORMAT_PNG) | FORMAT_BIT(SCREE_FORMAT_SVG) | FORMAT_BIT(SCREE_FORMAT_GEOJSON) | \
     FORMAT_BIT(SCREE_FORMAT_WKT))

typedef enum phase {
    READING,
    WORKING,
    WRITING,
    PHASE_COUNT,
} phase;

typedef struct command {
    const char *name;
    const char *arguments;
    const char *purpose;
    uint32_t output_formats;                                  /* FORMAT_BITs */
    const char *output_extensions;                            /* the same, for a message */
    int (*run)(const struct command *self, char **arguments); /* gives the exit status */
} command;

/* Start one zeroed. */
typedef struct job {
    const char *file;
    path_list outputs;
    uint64_t seed, threads;
    int32_t simd;
    bool json, quiet, help;

    scree_context *context;
    program_gpu gpu;
    scree_world *world;
    scree_mesh *mesh; /* stands for a terrain's chunks */
    scree_model *model;
    scree_scene *scene;
    scree_script *edits;
    scree_report source; /* what reading the file found */
    scree_error error;

    double milliseconds[PHASE_COUNT];
    double step_start;
    progress meter;
} job;

extern const command map_command, fracture_command, csg_command, terrain_command, info_command;

/* Parses the arguments and makes the context. Gives KEEP_GOING, or the status to exit with. */
int job_start(job *run, const command *self, const option *own_options, char **arguments);

/* Says what is wrong with the options, frees everything, and gives the status to exit with. */
int job_refuse(job *run, const command *self, const char *mistake);

/* For --gpu. Opening the device counts as work. */
scree_status job_attach_gpu(job *run);

/* Reports a failure, frees everything, and gives the status to exit with. */
int job_finish(job *run, scree_status status);

/* Times a step and shows its progress. Ending it gives the status in the job's error. */
void job_begin_step(job *run, const char *task, uint32_t total);
scree_status job_end_step(job *run, phase counted_as);

/* A SCREE_FORMAT_*, as people write it. */
const char *format_name(int32_t format);

void job_warn(const job *run, const char *file, const scree_report *report);

/* Puts the name of the job's file before an error of a call that knows nothing of files. Gives the status. */
scree_status job_blame_file(job *run);

/* Does nothing without a path. Call it first, so that a slip in the edits shows before any long work. */
scree_status job_read_edits(job *run, const char *path, uint32_t dimensions);

typedef scree_status edit_adapter(const job *run, scree_edit *edit, scree_error *error);

/* Applies each of those edits in an update of its own, as a game would. `adapt` may be NULL. */
scree_status job_apply_edits(job *run, const char *path, scree_world *world, edit_adapter *adapt);

scree_status job_write_outputs(job *run);

#endif
