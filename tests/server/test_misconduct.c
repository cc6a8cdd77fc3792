/* A real server is told what no scree-game would tell it, by bare endpoints in this process. A real client
   plays all the while, and must come to no harm. */

#include "net/support/loopback.h"
#include "rules/protocol/inputs.h"
#include "rules/protocol/messages.h"
#include "rules/protocol/partings.h"
#include "server/support/joining.h"

enum {
    MOST_POLLS = 30000,
    MESSAGES_PER_GUST = 200,
};

#define POLL_SECONDS 0.01

typedef struct caller {
    endpoint *end;
    peer_id host; /* 0 until it is connected */
    bool is_welcomed, has_parted;
    uint32_t reason;
} caller;

static process *host, *bystander;
static uint16_t port;

static caller callers[MOST_SHIPS];
static uint32_t caller_count;

static void listen_to_server(caller *who, double seconds)
{
    arrival heard;

    while (endpoint_poll(who->end, seconds, &heard)) {
        seconds = 0;

        if (heard.kind == ARRIVAL_PEER) {
            who->host = heard.peer;
        } else if (heard.kind == ARRIVAL_PARTING) {
            who->has_parted = true;
            who->reason = heard.reason;
        } else {
            who->is_welcomed = true;
        }
    }
}

static void keep_callers_alive(void)
{
    for (uint32_t i = 0; i < caller_count; i++)
        listen_to_server(&callers[i], 0);
}

#define LISTEN_UNTIL(who, condition)                        \
    for (int polls = 0; !(condition); polls++) {            \
        if (polls == MOST_POLLS)                            \
            fail_with("%s never came to hold", #condition); \
        listen_to_server(who, POLL_SECONDS);                \
        keep_callers_alive();                               \
    }

/* It has been welcomed or refused. */
static caller *greet_server(uint32_t version)
{
    endpoint_limits limits = {.message_size = LARGEST_SERVER_MESSAGE, .silence_seconds = 60};
    message hello = {.kind = MESSAGE_HELLO, .version = version, .name = "Rogue"};

    assert_that(caller_count < COUNT_OF(callers));

    caller *who = &callers[caller_count];

    *who = (caller){.end = endpoint_connect(loopback_address(port).text, &limits, NULL)};
    assert_that(who->end != NULL);
    caller_count++;

    LISTEN_UNTIL(who, who->host != 0);
    assert_ok(message_send(who->end, who->host, &hello, NULL));
    LISTEN_UNTIL(who, who->is_welcomed || who->has_parted);
    return who;
}

static caller *join_server(void)
{
    caller *who = greet_server(PROTOCOL_VERSION);

    assert_false(who->has_parted);
    return who;
}

static void assert_dropped(caller *who, uint32_t reason)
{
    LISTEN_UNTIL(who, who->has_parted);
    assert_int_equal(who->reason, reason);
    await_log(host, 0, parting_for_log(reason));
}

static void begin_match(void)
{
    host = start_server(SMALL_MATCH);
    port = await_port(host);
    bystander = start_client(port, "");
    await_players(host, 1);
    do_while_waiting(keep_callers_alive);
}

static void assert_match_went_on(uint32_t dropped)
{
    await_players(host, 1);
    stop_server(host);
    assert_ends_in_step(bystander, host);
    assert_near(figure_of(host, "dropped"), dropped, 0);
    assert_near(figure_of(host, "failures"), 0, 0);
}

static int end_match(void **state)
{
    while (caller_count > 0)
        endpoint_close(callers[--caller_count].end);

    return end_processes(state);
}

TEST(another_version_and_a_seventeenth_player_are_refused)
{
    begin_match();

    caller *foreigner = greet_server(PROTOCOL_VERSION + 1);

    assert_dropped(foreigner, REFUSAL_VERSION);
    assert_contains(host->log, "it runs another version");
    assert_contains(parting_for_player(foreigner->reason), "the server runs another version");

    for (uint32_t players = 1; players < MOST_SHIPS; players++)
        join_server();

    process *refused = start_client(port, "");

    finish_process(refused, 1);
    assert_contains(refused->log, "the server is full");
    await_log(host, 0, "was refused: the server is full");

    assert_match_went_on(2);
    assert_near(figure_of(host, "players"), MOST_SHIPS, 0);
}

/* From a socket that never connected. */
static void send_stray_datagrams(void)
{
    uint8_t bytes[2000];
    int stranger = loopback_open();

    assert_that(stranger >= 0);

    for (size_t size = 0; size < sizeof bytes; size += 1 + size / 16) {
        for (size_t i = 0; i < size; i++)
            bytes[i] = (uint8_t)((size + i) * (size + i) >> 3);

        loopback_send(stranger, port, bytes, size);
    }

    loopback_close(stranger);
}

static void assert_bytes_drop_sender(delivery way, const uint8_t *bytes, size_t size, uint32_t reason)
{
    caller *who = join_server();

    assert_ok(endpoint_send(who->end, who->host, way, bytes, size, NULL));
    assert_dropped(who, reason);
}

static void assert_inputs_drop_sender(input_packet packet)
{
    uint8_t bytes[LARGEST_INPUT_PACKET];

    assert_bytes_drop_sender(DELIVER_LATEST, bytes, inputs_write(&packet, bytes), REFUSAL_NONSENSE);
}

/* Each message would be in order by itself. */
static void assert_flood_drops_sender(void)
{
    caller *who = join_server();

    for (int gust = 0; gust < MOST_POLLS && !who->has_parted; gust++) {
        for (int i = 0; i < MESSAGES_PER_GUST; i++)
            assert_ok(inputs_send(who->end, who->host, &(input_packet){.round = 1}, NULL));

        listen_to_server(who, POLL_SECONDS);
    }

    assert_dropped(who, PARTING_FLOOD);
}

TEST(bad_packets_impossible_inputs_and_a_flood_drop_only_their_senders)
{
    static const uint8_t fetch[LARGEST_CLIENT_MESSAGE + 100] = {MESSAGE_FETCH}, senseless[] = {0xEE, 1, 2};

    begin_match();
    send_stray_datagrams();

    assert_bytes_drop_sender(DELIVER_SURELY, fetch, 2, REFUSAL_NONSENSE);
    assert_bytes_drop_sender(DELIVER_LATEST, fetch, 2, REFUSAL_NONSENSE);
    assert_bytes_drop_sender(DELIVER_SURELY, fetch, sizeof fetch, PARTING_OVERSIZED);
    assert_bytes_drop_sender(DELIVER_SURELY, senseless, sizeof senseless, REFUSAL_NONSENSE);

    assert_inputs_drop_sender(
        (input_packet){.round = 1, .last_input = 1, .controls = {{.thrust = INT16_MIN}}, .count = 1});
    assert_inputs_drop_sender((input_packet){.round = 1, .last_input = UINT32_MAX, .count = 1});
    assert_inputs_drop_sender((input_packet){.round = 1, .last_snapshot = 1000000});
    assert_flood_drops_sender();

    assert_match_went_on(caller_count);
    assert_near(figure_of(host, "players"), 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(another_version_and_a_seventeenth_player_are_refused, end_match),
        cmocka_unit_test_teardown(bad_packets_impossible_inputs_and_a_flood_drop_only_their_senders,
                                  end_match),
    };

    return RUN_TESTS(tests);
}
