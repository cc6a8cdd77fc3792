/* The caller's thread prepares each round, and the worker takes its jobs one by one. */

#include "program/background_update.h"

#include "core/context.h"
#include "core/error.h"
#include "core/thread.h"

struct background_update {
    scree_world *world;
    thread worker;

    monitor gate; /* guards all below */
    uint32_t job_count, started_count, finished_count;
    bool is_ending;
};

static void work(void *argument)
{
    background_update *update = argument;

    monitor_enter(&update->gate);

    while (!update->is_ending) {
        if (update->started_count == update->job_count) {
            monitor_wait(&update->gate);
            continue;
        }

        uint32_t job = update->started_count++;

        monitor_leave(&update->gate);
        scree_world_run_job(update->world, job, NULL);
        monitor_enter(&update->gate);

        if (++update->finished_count == update->job_count)
            monitor_wake_all(&update->gate);
    }

    monitor_leave(&update->gate);
}

static bool start_worker(background_update *update)
{
    if (!monitor_init(&update->gate))
        return false;

    if (thread_start(&update->worker))
        return true;

    monitor_destroy(&update->gate);
    return false;
}

background_update *background_update_create(scree_context *context, scree_world *world, scree_error *error)
{
    background_update *update = HEAP_NEW(context->memory, background_update);

    if (update)
        *update = (background_update){.world = world, .worker = {.main = work, .argument = update}};

    if (update && start_worker(update))
        return update;

    heap_free(update);
    error_record(error, SCREE_OUT_OF_MEMORY, NO_ELEMENT, "could not start a thread to update the world");
    return NULL;
}

void background_update_destroy(background_update *update)
{
    if (!update)
        return;

    monitor_enter(&update->gate);
    update->is_ending = true;
    monitor_wake_all(&update->gate);
    monitor_leave(&update->gate);

    thread_join(&update->worker);
    monitor_destroy(&update->gate);
    heap_free(update);
}

bool background_update_poll(background_update *update)
{
    monitor_enter(&update->gate);
    bool is_busy = update->finished_count < update->job_count;
    monitor_leave(&update->gate);

    if (is_busy)
        return false;

    uint32_t count = scree_world_prepare(update->world, NULL);

    if (count == 0)
        return true;

    monitor_enter(&update->gate);
    update->job_count = count;
    update->started_count = update->finished_count = 0;
    monitor_wake_all(&update->gate);
    monitor_leave(&update->gate);
    return false;
}

void background_update_halt(background_update *update)
{
    monitor_enter(&update->gate);
    update->job_count = update->started_count;

    while (update->finished_count < update->job_count)
        monitor_wait(&update->gate);

    monitor_leave(&update->gate);
}
