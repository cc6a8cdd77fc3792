/* Only the calling thread may assert, so the others count their successes. */

#include "support/driving.h"

#include "core/atomic.h"

void update_backwards_with_gaps(scree_world *world, mesh_hasher *hash_meshes)
{
    uint64_t hash = hash_of(world), meshes = hash_meshes(world);

    for (uint32_t count; (count = scree_world_prepare(world, NULL)) > 0;) {
        while (count-- > 0)
            if (count % 3 != 1)
                assert_ok(scree_world_run_job(world, count, NULL));

        assert_int_equal(hash_of(world), hash);
        assert_int_equal(hash_meshes(world), meshes);
    }

    assert_ok(scree_world_commit(world, NULL));
}

typedef struct shared_round {
    scree_world *world;
    questioner *ask;
    double answers;
    uint32_t job_count;
    shared_count taken, succeeded;
} shared_round;

static void take_jobs_between_queries(void *argument)
{
    shared_round *round = argument;

    for (uint32_t job; (job = shared_add(&round->taken, 1)) < round->job_count;) {
        scree_error error = {0};

        scree_world_run_job(round->world, job, &error);

        bool is_unchanged = round->ask(round->world, &error) == round->answers;

        shared_add(&round->succeeded, is_unchanged && error.code == SCREE_OK);
    }
}

void update_while_asking(scree_world *world, questioner *ask)
{
    double answers = ask(world, NULL);

    for (uint32_t count; (count = scree_world_prepare(world, NULL)) > 0;) {
        shared_round round = {.world = world, .ask = ask, .answers = answers, .job_count = count};
        thread others[2] = {{.main = take_jobs_between_queries, .argument = &round},
                            {.main = take_jobs_between_queries, .argument = &round}};

        assert_that(thread_start(&others[0]) && thread_start(&others[1]));
        take_jobs_between_queries(&round);
        thread_join(&others[0]);
        thread_join(&others[1]);
        assert_int_equal(shared_load(&round.succeeded), count);
    }

    assert_ok(scree_world_commit(world, NULL));
}
