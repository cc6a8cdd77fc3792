/* The engine's cases. */

#include "physics/cases.h"

#include "core/compiler.h"
#include "physics/broad.h"
#include "physics/scenes.h"
#include "turns.h"

#include <stdlib.h>

/* The sides take turns of so many steps, so that a busy moment falls on all of them. */
enum {
    STEPS_IN_A_TURN = 20
};

/* How a pile ended. */
typedef struct pile_outcome {
    double mean_height, mean_speed;
    uint32_t contact_count; /* between hulls */
} pile_outcome;

static void add_to_outcome(pile_outcome *outcome, hull_motion motion)
{
    if (!(motion.center.y > 0))
        bench_fail("a hull fell through the ground");

    outcome->mean_height += motion.center.y / PILE_HULLS;
    outcome->mean_speed += length_of(motion.velocity) / PILE_HULLS;
}

static pile_outcome our_outcome(const bench_scene *scene)
{
    pile_outcome outcome = {0};
    contact_event event;

    for (uint32_t i = 0; i < scene->count; i++) {
        body_info info = info_of_body(scene, scene->bodies[i]);
        add_to_outcome(&outcome, (hull_motion){info.center, info.state.velocity});
    }

    for (uint32_t cursor = 0; simulation_next_contact(scene->sim, &cursor, &event);)
        outcome.contact_count += event.a != scene->ground && event.b != scene->ground;

    if (outcome.contact_count < PILE_HULLS)
        bench_fail("the hulls lie apart, and not in a pile");

    return outcome;
}

static pile_outcome bullet_outcome(const bullet_pile *pile)
{
    pile_outcome outcome = {.contact_count = bullet_count_contacts(pile)};

    for (uint32_t i = 0; i < PILE_HULLS; i++)
        add_to_outcome(&outcome, bullet_motion(pile, i));

    return outcome;
}

static double time_bullet(bullet_pile *pile, uint32_t steps)
{
    double start = bench_now();

    for (uint32_t i = 0; i < steps; i++)
        bullet_step(pile);

    return (bench_now() - start) / steps;
}

static void report_outcomes(bench *report, pile_outcome ours, pile_outcome peer, const char *peer_name)
{
    bench_report_as(report, (bench_case){.unit = "cm/s", 100 * ours.mean_speed, 100 * peer.mean_speed},
                    "physics/pile-rest", peer_name, "< 1 cm/s");
    bench_report_as(report, (bench_case){.unit = "m", ours.mean_height, peer.mean_height},
                    "physics/pile-height", peer_name, NULL);
    bench_report_as(report, (bench_case){.unit = "pairs", ours.contact_count, peer.contact_count},
                    "physics/pile-contacts", peer_name, NULL);
}

static void bench_pile(bench *report)
{
    static const char *const threads_case = "physics/pile-2-threads";

    bool with_threads = bench_wants(report, threads_case);
    bool is_threads_alone = with_threads && !bench_wants(report, "physics/pile-");
    bool with_peer = !report->without_peers && !is_threads_alone;
    const char *peer_name = with_peer ? BULLET_NAME : NULL;
    pile_plan plan = plan_pile();
    bench_scene one = pile_scene(&plan, 1), two = pile_scene(&plan, 2);
    bullet_pile *peer = bullet_create(&plan);
    bench_case alone = {.unit = "ms"}, shared = alone;

    for (uint32_t step = 0; step < PILE_STEPS; step += STEPS_IN_A_TURN) {
        double share = (double)STEPS_IN_A_TURN / PILE_STEPS;

        alone.ours += share * time_steps(&one, STEPS_IN_A_TURN);
        alone.peer += with_peer ? share * time_bullet(peer, STEPS_IN_A_TURN) : 0;
        shared.ours += with_threads ? share * time_steps(&two, STEPS_IN_A_TURN) : 0;
    }

    pile_outcome ours = our_outcome(&one), theirs = bullet_outcome(peer);

    shared.peer = alone.ours;
    bench_report_as(report, alone, "physics/pile", peer_name, ">= 3");
    report_outcomes(report, ours, theirs, peer_name);
    bench_report_as(report, shared, threads_case, "scree on one thread", ">= 1.5");

    /* No two engines make the same heap, and Bullet's hulls have a rim of 4 cm. */
    if (with_peer) {
        bench_check_agreement("the pile's mean height", ours.mean_height, theirs.mean_height, 0.3);
        bench_check_agreement("the number of contacts", ours.contact_count, theirs.contact_count, 0.3);
    }

    if (with_threads && simulation_hash(one.sim) != simulation_hash(two.sim))
        bench_fail("two threads made another pile than one");

    bullet_destroy(peer);
    bench_scene_destroy(&one);
    bench_scene_destroy(&two);
    free(plan.hulls);
}

/* Returns the mean milliseconds of a step. */
static double time_drift(uint32_t count)
{
    bench_scene scene = drift_scene(count);
    double time = time_steps(&scene, DRIFT_STEPS);

    bench_scene_destroy(&scene);
    return time;
}

static double median_drift_time(uint32_t count, size_t runs)
{
    double times[BENCH_TURNS];

    for (size_t i = 0; i < runs; i++)
        times[i] = time_drift(count);

    return bench_median(times, runs);
}

static void report_cost_of_body(bench *report, const char *name, uint32_t count, size_t runs, double time)
{
    if (!bench_wants(report, name))
        return;

    bench_case result = {.unit = "ns",
                         .ours = 1e6 * median_drift_time(count, runs) / count,
                         .peer = 1e6 * time / DRIFT_BODIES};

    bench_report_as(report, result, name, "a body among 5,000", "near 1");
}

static void bench_drift(bench *report)
{
    double time = median_drift_time(DRIFT_BODIES, BENCH_TURNS);

    bench_report_as(report, (bench_case){.unit = "ms", .ours = time}, "physics/drift", NULL, NULL);
    report_cost_of_body(report, "physics/drift-body-among-500", 500, BENCH_TURNS, time);
    report_cost_of_body(report, "physics/drift-body-among-50000", 50000, 1, time);
}

void bench_physics(bench *report)
{
    static const bench_group groups[] = {
        {"physics/pile", bench_pile},
        {"physics/drift", bench_drift},
        {"physics/broad-pile", bench_broad_pile},
        {"physics/broad-drift", bench_broad_drift},
        {"physics/broad-mixed", bench_broad_mixed},
    };

    bench_run_groups(report, groups, COUNT_OF(groups));
}
