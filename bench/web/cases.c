/* The npm package's cases. Both sides run in Node, and each one's pieces are held against the native
 * library's.
 */

#include "web/cases.h"

#include "core/compiler.h"
#include "fracture/runs.h"
#include "manifold/peer.h"
#include "turns.h"

enum {
    SITE_COUNT = 50
};

typedef struct contender {
    const char *name, *script;
    double tolerance; /* of its pieces' volume and area */
} contender;

static const contender package = {"scree", "web/fracture.js", 1e-9};
static const contender manifold = {MANIFOLD_NAME, "manifold/fracture.js", 1e-4};
static const contender pinata = {"@dgreenheck/three-pinata 2.0.1", "web/pinata.js", 1e-4};

static peer_process start_script(const contender *player, const fracture_model *model)
{
    peer_process process = peer_start("node", BENCH_FOLDER, player->script);

    model_send(model, &process);
    return process;
}

static void check_pieces(const contender *player, const peer_process *process, const debris *native)
{
    bench_check_agreement("the pieces' volume", native->volume, process->volume, player->tolerance);
    bench_check_agreement("the pieces' area", native->area, process->area, player->tolerance);
}

/* `other` may be NULL. */
static bench_case compare(const fracture_model *model, const debris *native, const contender *other)
{
    peer_process ours = start_script(&package, model), peer = {0};
    bench_side peer_side = {0};

    if (other) {
        peer = start_script(other, model);
        peer_side = (bench_side){peer_run, &peer};
    }

    bench_case result = bench_compare((bench_side){peer_run, &ours}, peer_side);

    /* The later process holds the earlier one's pipe open too, so it has to end first. */
    if (other) {
        peer_stop(&peer);
        check_pieces(other, &peer, native);
    }

    peer_stop(&ours);
    check_pieces(&package, &ours, native);
    return result;
}

static void bench_spot(bench *report)
{
    static const struct {
        const char *name;
        const contender *peer;
        const char *goal;
    } cases[] = {
        {"web/fracture", &manifold, ">= 15"},
        {"web/fracture-pinata", &pinata, ">= 100"},
    };

    fracture_model model = model_create(SPOT, SITE_COUNT);
    target work = target_create(&model, 1);
    debris native = measure_debris(&work);

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (!bench_wants(report, cases[i].name))
            continue;

        if (report->without_peers)
            bench_report_as(report, compare(&model, &native, NULL), cases[i].name, NULL, NULL);
        else
            bench_report_as(report, compare(&model, &native, cases[i].peer), cases[i].name,
                            cases[i].peer->name, cases[i].goal);
    }

    target_destroy(&work);
    model_destroy(&model);
}

void bench_web(bench *report)
{
    bench_run_groups_on_data(report, "web/", &(bench_group){"web/fracture", bench_spot}, 1);
}
