/* Datagrams wait in one list, in the order in which they are due. */

#include "net/support/relay.h"

#include "core/atomic.h"
#include "core/random.h"
#include "core/vector.h"
#include "support/test.h"

#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_CLIENTS = 128,
    MOST_TAKEN_AT_ONCE = 512, /* from one socket */
    IP_AND_UDP_HEADER_SIZE = 28,
};

#define HOLDING_BACK 0.06
#define THREAD_NAP 0.02

/* One direction of one client. */
typedef struct lane {
    int handle;    /* that it leaves by */
    uint16_t port; /* that it goes to */
    uint64_t last_taken, newest_passed;
} lane;

typedef struct route {
    lane up, down;
} route;

typedef struct parcel {
    struct parcel *next;
    lane *way;
    uint64_t number;
    double taken_at, due_at;
    size_t size;
    uint8_t bytes[];
} parcel;

struct relay {
    int front;
    uint16_t server_port;
    address_text address;
    route routes[MOST_CLIENTS];
    parcel *waiting;
    random_stream random;

    monitor gate; /* for the next two */
    relay_weather weather;
    relay_counts counts;

    thread pumper;
    bool has_thread;
    shared_count stopping;
};

relay *relay_open(uint16_t server_port, relay_weather weather, uint64_t seed)
{
    relay *between = test_allocate(1, sizeof *between);

    between->front = loopback_open();
    assert_that(between->front >= 0);
    assert_that(monitor_init(&between->gate));

    between->server_port = server_port;
    between->address = loopback_address(relay_port(between));
    between->random = (random_stream){seed};
    between->weather = weather;
    return between;
}

void relay_close(relay *between)
{
    if (!between)
        return;

    shared_store(&between->stopping, 1);

    if (between->has_thread)
        thread_join(&between->pumper);

    for (parcel *next, *item = between->waiting; item; item = next) {
        next = item->next;
        free(item);
    }

    for (uint32_t i = 0; i < between->counts.clients; i++)
        loopback_close(between->routes[i].up.handle);

    loopback_close(between->front);
    monitor_destroy(&between->gate);
    free(between);
}

uint16_t relay_port(const relay *between)
{
    return loopback_port(between->front);
}

const char *relay_address(const relay *between)
{
    return between->address.text;
}

/* Pumping */

static route *route_from(relay *between, uint16_t port)
{
    uint32_t count = between->counts.clients;

    for (uint32_t i = 0; i < count; i++)
        if (between->routes[i].down.port == port)
            return &between->routes[i];

    int handle = count < MOST_CLIENTS ? loopback_open() : -1;

    if (handle < 0)
        return NULL;

    between->routes[count] = (route){.up = {.handle = handle, .port = between->server_port},
                                     .down = {.handle = between->front, .port = port}};
    between->counts.clients++;
    return &between->routes[count];
}

static void take(relay *between, lane *way, const datagram *received)
{
    const relay_weather *weather = &between->weather;
    bool is_lost = random_between(&between->random, 0, 1) < weather->loss;
    bool is_held_back = random_between(&between->random, 0, 1) < weather->reordering;
    double delay = weather->delay + random_between(&between->random, 0, weather->jitter);
    parcel *item = is_lost ? NULL : malloc(sizeof *item + received->size);

    between->counts.taken++;

    if (!item) {
        between->counts.lost++;
        return;
    }

    *item = (parcel){
        .way = way, .number = ++way->last_taken, .taken_at = clock_seconds(), .size = received->size};
    item->due_at = item->taken_at + delay + (is_held_back ? HOLDING_BACK : 0);
    memcpy(item->bytes, received->bytes, received->size);

    parcel **place = &between->waiting;

    while (*place && (*place)->due_at <= item->due_at)
        place = &(*place)->next;

    item->next = *place;
    *place = item;
}

static void take_from_clients(relay *between)
{
    datagram received;

    for (int i = 0; i < MOST_TAKEN_AT_ONCE && loopback_receive(between->front, &received); i++) {
        route *path = route_from(between, received.port);

        between->counts.bytes_from_clients += IP_AND_UDP_HEADER_SIZE + received.size;

        if (path)
            take(between, &path->up, &received);
    }
}

static void take_from_server(relay *between, route *path)
{
    datagram received;

    for (int i = 0; i < MOST_TAKEN_AT_ONCE && loopback_receive(path->up.handle, &received); i++) {
        between->counts.bytes_from_server += IP_AND_UDP_HEADER_SIZE + received.size;
        take(between, &path->down, &received);
    }
}

static void pass_on_what_is_due(relay *between)
{
    relay_counts *counts = &between->counts;
    double now = clock_seconds();

    while (between->waiting && between->waiting->due_at <= now) {
        parcel *item = between->waiting;
        double delay = now - item->taken_at;

        loopback_send(item->way->handle, item->way->port, item->bytes, item->size);

        if (item->number < item->way->newest_passed)
            counts->reordered++;
        else
            item->way->newest_passed = item->number;

        counts->least_delay = counts->passed++ ? lesser(counts->least_delay, delay) : delay;
        counts->most_delay = greater(counts->most_delay, delay);

        between->waiting = item->next;
        free(item);
    }
}

void relay_pump(relay *between, double seconds)
{
    struct pollfd sockets[MOST_CLIENTS + 1];
    uint32_t count = between->counts.clients;

    for (uint32_t i = 0; i <= count; i++)
        sockets[i] = (struct pollfd){.fd = i < count ? between->routes[i].up.handle : between->front,
                                     .events = POLLIN};

    if (between->waiting)
        seconds = lesser(seconds, greater(0, between->waiting->due_at - clock_seconds()));

    (void)poll(sockets, count + 1, (int)ceil(seconds * 1e3));

    monitor_enter(&between->gate);
    take_from_clients(between);

    for (uint32_t i = 0; i < count; i++)
        if (sockets[i].revents)
            take_from_server(between, &between->routes[i]);

    pass_on_what_is_due(between);
    monitor_leave(&between->gate);
}

static void pump_until_stopped(void *argument)
{
    relay *between = argument;

    while (!shared_load(&between->stopping))
        relay_pump(between, THREAD_NAP);
}

void relay_start_thread(relay *between)
{
    between->pumper = (thread){.main = pump_until_stopped, .argument = between};
    between->has_thread = thread_start(&between->pumper);
    assert_that(between->has_thread);
}

void relay_set_weather(relay *between, relay_weather weather)
{
    monitor_enter(&between->gate);
    between->weather = weather;
    monitor_leave(&between->gate);
}

relay_counts relay_get_counts(relay *between)
{
    monitor_enter(&between->gate);

    relay_counts counts = between->counts;

    monitor_leave(&between->gate);
    return counts;
}
