/* What a command prints of its job, as a summary or as JSON. */

#ifndef CLI_COMMON_JOB_REPORT_H
#define CLI_COMMON_JOB_REPORT_H

#include "cli/common/job.h"

/* The `ms` member of the JSON object, and those of the GPU. */
void job_print_json_times(const job *run);

/* The last lines of a summary: the GPU, the times, and the files written. */
void job_print_ending(const job *run);

/* The members of a world's JSON object, without its braces. */
scree_status job_print_json_members(job *run);

/* Says what the command made, in the form that the options ask for. */
scree_status job_print_result(job *run);

#endif
