/* The report is a table for people, or one JSON object a line for programs. */

#include "harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static bool begins_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool bench_wants(const bench *report, const char *name)
{
    return begins_with(name, report->prefix);
}

static bool may_hold_chosen(const bench *report, const char *prefix)
{
    return bench_wants(report, prefix) || begins_with(report->prefix, prefix);
}

void bench_run_groups(bench *report, const bench_group *groups, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (may_hold_chosen(report, groups[i].prefix))
            groups[i].run(report);
}

void bench_run_groups_on_data(bench *report, const char *prefix, const bench_group *groups, size_t count)
{
    const char *folder = getenv("SCREE_TEST_DATA");

    if (folder && folder[0] != '\0') {
        bench_run_groups(report, groups, count);
    } else if (may_hold_chosen(report, prefix)) {
        (void)fprintf(stderr,
                      "scree-bench: SCREE_TEST_DATA is not set, so %s skips its cases on public files\n",
                      prefix);
        report->has_skipped = true;
    }
}

bench_path bench_data_path(const char *folder, const char *file)
{
    bench_path path;

    (void)snprintf(path.text, sizeof path.text, "%s/%s/%s", getenv("SCREE_TEST_DATA"), folder, file);
    return path;
}

static void print_json(const bench_case *result)
{
    printf("{\"case\": \"%s\", \"ours\": %.6g, ", result->name, result->ours);

    if (result->peer_name)
        printf("\"peer\": %.6g, \"unit\": \"%s\", \"peer_name\": \"%s\", \"ratio\": %.4g}\n", result->peer,
               result->unit, result->peer_name, result->peer / result->ours);
    else
        printf("\"peer\": null, \"unit\": \"%s\", \"peer_name\": null, \"ratio\": null}\n", result->unit);
}

static void print_row(const bench_case *result, bool is_first)
{
    const char *goal = result->goal ? result->goal : "";

    if (is_first)
        printf("%-36s %10s %10s %-6s %7s  %-10s %s\n", "case", "ours", "peer", "unit", "ratio", "goal",
               "the peer is");

    if (result->peer_name)
        printf("%-36s %10.4g %10.4g %-6s %7.3g  %-10s %s\n", result->name, result->ours, result->peer,
               result->unit, result->peer / result->ours, goal, result->peer_name);
    else
        printf("%-36s %10.4g %10s %-6s %7s  %s\n", result->name, result->ours, "", result->unit, "", goal);
}

void bench_report(bench *report, const bench_case *result)
{
    if (!bench_wants(report, result->name))
        return;

    if (report->json)
        print_json(result);
    else
        print_row(result, report->reported_count == 0);

    report->reported_count++;
    (void)fflush(stdout);
}

double bench_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static int compare_samples(const void *a, const void *b)
{
    double first = *(const double *)a;
    double second = *(const double *)b;
    return (first > second) - (first < second);
}

double bench_percentile(double *samples, size_t count, double share)
{
    qsort(samples, count, sizeof samples[0], compare_samples);
    return samples[(size_t)ceil(share * (double)count) - 1];
}

double bench_median(double *samples, size_t count)
{
    return bench_percentile(samples, count, 0.5);
}

void bench_fail(const char *cause)
{
    (void)fprintf(stderr, "scree-bench: %s\n", cause);
    exit(EXIT_FAILURE);
}

void bench_check(const scree_error *error)
{
    if (error->code != SCREE_OK)
        bench_fail(error->message);
}

void bench_check_agreement(const char *what, double ours, double peer, double relative_tolerance)
{
    if (fabs(ours - peer) <= relative_tolerance * fabs(peer))
        return;

    (void)fprintf(stderr, "scree-bench: %s is %.17g for us, and %.17g for the peer\n", what, ours, peer);
    bench_fail("the results disagree");
}

void *bench_allocate(size_t count, size_t item_size)
{
    void *memory = calloc(count, item_size);
    if (!memory)
        bench_fail("out of memory");

    return memory;
}

scree_context *bench_context(uint32_t threads)
{
    scree_error error = {0};
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = threads}, &error);

    bench_check(&error);
    return context;
}
