/* The server has a context of its own, with one thread, so the thread's CPU clock around a step holds all its
   work, and the system's for its sockets. */

#include "net/party.h"

#include "program/metronome.h"
#include "rules/client/client.h"
#include "rules/server/server.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    MOST_TICKS_TO_PART = 30 * TICKS_PER_SECOND,
    NEWEST = MOST_SHIPS - 1,
};

struct party {
    scree_context *server_context, *client_context;
    shipyard *server_yard, *client_yard;
    server *host;
    match_source *clients[MOST_SHIPS];
    metronome beat;
};

static double thread_milliseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static void connect_client(party *all, uint32_t index)
{
    char address[32], name[NAME_SIZE];
    scree_error error = {0};
    client_desc desc = {.address = address,
                        .name = name,
                        .faction = (faction)(index % FACTION_COUNT),
                        .is_bot = true,
                        .skill = DIFFICULTY_NORMAL};

    (void)snprintf(address, sizeof address, "127.0.0.1:%u", server_get_stats(all->host).port);
    (void)snprintf(name, sizeof name, "Player %u", index + 1);
    all->clients[index] = open_client(all->client_context, &desc, all->client_yard, &error);
    bench_check(&error);
}

party *party_open(uint64_t seed)
{
    party *all = bench_allocate(1, sizeof *all);
    match_desc endless = usual_match(seed);
    server_desc desc = {.address = "127.0.0.1:0", .seed = seed, .round = &endless};
    scree_error error = {0};

    endless.kills_to_win = endless.seconds = 0;
    all->server_context = bench_context(1);
    all->client_context = bench_context(1);
    all->server_yard = shipyard_create(all->server_context, &error);
    all->client_yard = shipyard_create(all->client_context, &error);
    bench_check(&error);
    all->host = server_create(all->server_context, &desc, all->server_yard, &error);
    bench_check(&error);

    for (uint32_t i = 0; i < MOST_SHIPS; i++)
        connect_client(all, i);

    all->beat = metronome_start(TICKS_PER_SECOND);
    return all;
}

/* Gives the milliseconds of CPU that it took. */
static double step_server(party *all)
{
    scree_error error = {0};
    double start = thread_milliseconds();

    server_step(all->host, &error);

    double time = thread_milliseconds() - start;

    bench_check(&error);
    return time;
}

static void step_clients(party *all)
{
    scree_error error = {0};

    for (uint32_t i = 0; i < MOST_SHIPS; i++)
        if (all->clients[i] && !all->clients[i]->has_run_out)
            all->clients[i]->step(all->clients[i], NULL, &error);

    bench_check(&error);
    metronome_wait(&all->beat);
}

void party_replace_player(party *all)
{
    all->clients[NEWEST]->close(all->clients[NEWEST]);
    all->clients[NEWEST] = NULL;

    for (uint32_t tick = 0; server_get_stats(all->host).player_count == MOST_SHIPS; tick++) {
        if (tick == MOST_TICKS_TO_PART)
            bench_fail("the server missed a player's leaving");

        step_server(all);
        step_clients(all);
    }

    connect_client(all, NEWEST);
}

static void check_clients(const party *all)
{
    if (server_get_stats(all->host).player_count != MOST_SHIPS)
        bench_fail("a player is missing");

    for (uint32_t i = 0; i < MOST_SHIPS; i++) {
        client_stats stats = client_get_stats(all->clients[i]);

        if (stats.hash_checks == 0 || stats.desyncs > 0)
            bench_fail("a client checked no hash, or found one that differs");
    }
}

/* What each client has received. */
typedef struct byte_counts {
    double of[MOST_SHIPS];
} byte_counts;

static byte_counts count_bytes(const party *all)
{
    byte_counts counts;

    for (uint32_t i = 0; i < MOST_SHIPS; i++)
        counts.of[i] = (double)client_get_stats(all->clients[i]).received_bytes;

    return counts;
}

static double largest_gain(const byte_counts *before, const byte_counts *after)
{
    double largest = 0;

    for (uint32_t i = 0; i < MOST_SHIPS; i++)
        largest = greater(largest, after->of[i] - before->of[i]);

    return largest;
}

party_figures party_play(party *all, uint32_t seconds)
{
    const match_state *state = match_get_state(server_match(all->host));
    uint32_t tick_count = seconds * TICKS_PER_SECOND;
    double *times = bench_allocate(tick_count, sizeof *times);
    match_counts earlier = state->counts;
    byte_counts first = count_bytes(all), last = first;
    party_figures figures = {0};

    for (uint32_t tick = 0; tick < tick_count; tick++) {
        times[tick] = step_server(all);
        step_clients(all);
        figures.core_share += times[tick] / (1000.0 * seconds);
        figures.newest_seconds_to_join += all->clients[NEWEST]->ship == NO_SHIP ? TICK_SECONDS : 0;

        if ((tick + 1) % TICKS_PER_SECOND == 0) {
            byte_counts now = count_bytes(all);

            figures.peak_bytes_per_second = greater(figures.peak_bytes_per_second, largest_gain(&last, &now));
            last = now;
        }
    }

    check_clients(all);

    if (state->counts.kills == earlier.kills || state->counts.carves == earlier.carves)
        bench_fail("the players did not fight and dig");

    figures.tick_p99 = bench_percentile(times, tick_count, 0.99);
    figures.most_bytes_per_second = largest_gain(&first, &last) / seconds;
    figures.newest_bytes_per_second = (last.of[NEWEST] - first.of[NEWEST]) / seconds;
    figures.carves_per_second = (double)(state->counts.carves - earlier.carves) / seconds;
    free(times);
    return figures;
}

static bool have_all_run_out(const party *all)
{
    for (uint32_t i = 0; i < MOST_SHIPS; i++)
        if (!all->clients[i]->has_run_out)
            return false;

    return true;
}

void party_close(party *all)
{
    uint64_t hash = server_get_stats(all->host).geometry_hash;

    server_destroy(all->host);

    for (uint32_t tick = 0; !have_all_run_out(all); tick++) {
        if (tick == MOST_TICKS_TO_PART)
            bench_fail("a client missed the farewell");

        step_clients(all);
    }

    for (uint32_t i = 0; i < MOST_SHIPS; i++) {
        if (all->clients[i]->hash(all->clients[i]) != hash)
            bench_fail("a client's geometry is not the server's");

        all->clients[i]->close(all->clients[i]);
    }

    shipyard_destroy(all->client_yard);
    shipyard_destroy(all->server_yard);
    scree_context_destroy(all->client_context);
    scree_context_destroy(all->server_context);
    free(all);
}
