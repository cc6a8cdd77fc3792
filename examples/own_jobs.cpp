/* Your own job system: scree starts no thread, and hands out its work in rounds of jobs that never wait. */

#include <scree/scree.h>

#include <atomic>
#include <cstdio>
#include <functional>
#include <thread>

/* Your engine's parallel loop goes here. */
static void parallel_for(uint32_t count, const std::function<void(uint32_t)> &job)
{
    std::atomic<uint32_t> next{0};
    std::thread workers[4];

    for (std::thread &worker : workers)
        worker = std::thread([&] {
            for (uint32_t index = next++; index < count; index = next++)
                job(index);
        });

    for (std::thread &worker : workers)
        worker.join();
}

int main()
{
    scree_error error = {};
    scree_context_desc no_pool = {};

    no_pool.threads = 1;

    scree_context *context = scree_context_create(SCREE_API_VERSION, &no_pool, &error);
    scree_world *map = scree_map_create(context, nullptr, &error);
    scree_world *twin = scree_map_create(context, nullptr, &error);
    std::atomic<uint32_t> jobs{0};

    scree_map_scatter(map, nullptr, &error);
    scree_map_scatter(twin, nullptr, &error);

    /* This does what scree_world_update does. A game may spread the rounds over frames: until the commit,
       queries and feeds see the world as it was. A job needs no error, since the commit reports a failure. */
    while (uint32_t count = scree_world_prepare(map, &error))
        parallel_for(count, [&](uint32_t index) {
            scree_world_run_job(map, index, nullptr);
            jobs++;
        });

    scree_world_commit(map, &error);

    scree_world_update(twin, &error);
    bool agree = scree_world_hash(map, &error) == scree_world_hash(twin, &error);

    if (error.code == SCREE_OK)
        std::printf("%u jobs gave %s map as one thread\n", jobs.load(), agree ? "the same" : "another");
    else
        std::puts(error.message);

    scree_world_destroy(twin);
    scree_world_destroy(map);
    scree_context_destroy(context);
    return error.code;
}
