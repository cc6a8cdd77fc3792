/* What all benchmarks share: choosing cases, the clock, percentiles, checks and the report. */

#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <scree/context.h>

typedef struct bench {
    const char *prefix; /* of the cases to report */
    bool json;
    bool without_peers; /* the slow ones */
    bool has_skipped;
    uint32_t reported_count;
} bench;

/* One line of the report. Its ratio is peer over ours, so above 1 we are ahead. */
typedef struct bench_case {
    const char *name, *unit;
    double ours, peer;
    const char *peer_name; /* NULL for a figure that is compared with nothing */
    const char *goal;      /* in words, for the table; may be NULL */
} bench_case;

/* Cases that come from the same runs, and whose names all begin with `prefix`. */
typedef struct bench_group {
    const char *prefix;
    void (*run)(bench *report);
} bench_group;

/* Runs the groups that hold a chosen case. */
void bench_run_groups(bench *report, const bench_group *groups, size_t count);

/* The same for groups under `prefix` that read public files. Reports a skip without SCREE_TEST_DATA. */
void bench_run_groups_on_data(bench *report, const char *prefix, const bench_group *groups, size_t count);

typedef struct bench_path {
    char text[4096];
} bench_path;

bench_path bench_data_path(const char *folder, const char *file);

bool bench_wants(const bench *report, const char *name);

/* Prints the case if it was chosen. */
void bench_report(bench *report, const bench_case *result);

/* Milliseconds from an arbitrary moment. */
double bench_now(void);

/* The value that `share` of the samples do not exceed. Both sort the samples. */
double bench_percentile(double *samples, size_t count, double share);
double bench_median(double *samples, size_t count);

/* These end the program when something is wrong, since its figures would mean nothing. */
_Noreturn void bench_fail(const char *cause);
void bench_check(const scree_error *error);
void bench_check_agreement(const char *what, double ours, double peer, double relative_tolerance);
void *bench_allocate(size_t count, size_t item_size);
scree_context *bench_context(uint32_t threads);

#endif
