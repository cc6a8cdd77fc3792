/* Peers that do what no endpoint would. Each is a true endpoint behind a meddler, who spoils its datagrams.
 */

#include "net/support/gathering.h"

#include <string.h>

enum {
    MARK_SIZE = 8,
    CALL_ID_FROM_END = 8,            /* where the number stands by which ENet tells calls apart */
    FRAGMENT_COUNT_BEFORE_MARK = 17, /* bytes, in a message's first fragment */
};

static const char mark[MARK_SIZE] = "a mark.";

static const endpoint_limits limits = {
    .peer_count = 4, .message_size = 1 << 15, .messages_per_second = 100, .silence_seconds = 30};

typedef enum mischief {
    MISCHIEF_NONE,
    MISCHIEF_GARBLE,   /* spoils the byte before the mark */
    MISCHIEF_BOAST,    /* claims that the mark's fragment is one of a million */
    MISCHIEF_WITHHOLD, /* loses the mark whenever it is sent */
    MISCHIEF_BABBLE,   /* adds datagrams that hold nothing */
} mischief;

typedef struct meddler {
    gathering party;
    guest *bystander, *culprit;
    int front, back;
    uint16_t guest_port;
    mischief deed;
} meddler;

/* Whether the datagram is to be passed on. */
static bool spoil(mischief deed, datagram *passing)
{
    for (size_t i = 1; i + MARK_SIZE <= passing->size; i++) {
        if (memcmp(passing->bytes + i, mark, MARK_SIZE) != 0)
            continue;

        if (deed == MISCHIEF_GARBLE)
            passing->bytes[i - 1] = 0xFF;

        if (deed == MISCHIEF_BOAST)
            memcpy(passing->bytes + i - FRAGMENT_COUNT_BEFORE_MARK, (const uint8_t[]){0, 0x10, 0, 0}, 4);

        return deed != MISCHIEF_WITHHOLD;
    }

    return true;
}

/* Always true, so that it can stand in a condition that is stepped for. */
static bool meddle(meddler *scene)
{
    uint16_t host_port = endpoint_port(scene->party.host);
    datagram passing;

    while (loopback_receive(scene->front, &passing)) {
        scene->guest_port = passing.port;

        if (spoil(scene->deed, &passing))
            loopback_send(scene->back, host_port, passing.bytes, passing.size);
    }

    while (loopback_receive(scene->back, &passing))
        if (spoil(scene->deed, &passing))
            loopback_send(scene->front, scene->guest_port, passing.bytes, passing.size);

    for (int i = 0; scene->deed == MISCHIEF_BABBLE && i < 200; i++)
        loopback_send(scene->back, host_port, "?", 1);

    return true;
}

static void begin(meddler *scene, endpoint_limits bounds, mischief deed)
{
    *scene =
        (meddler){.party = gathering_open(bounds, NULL), .front = loopback_open(), .back = loopback_open()};
    scene->bystander = gathering_admit(&scene->party);
    scene->party.port = loopback_port(scene->front);
    scene->culprit = gathering_call(&scene->party);

    STEP_UNTIL(&scene->party, meddle(scene) && scene->culprit->at_host.has_arrived);
    scene->deed = deed;
}

static void expect_drop(meddler *scene, uint32_t reason)
{
    STEP_UNTIL(&scene->party, meddle(scene) && scene->culprit->at_host.has_parted);
    assert_int_equal(scene->culprit->at_host.reason, reason);
    assert_int_equal(scene->culprit->at_host.taken[DELIVER_SURELY], 0);

    send_numbered(scene->bystander->end, &scene->bystander->of_host, DELIVER_SURELY, 10);
    STEP_UNTIL(&scene->party, meddle(scene) && scene->bystander->at_host.taken[DELIVER_SURELY] == 1);

    gathering_close(&scene->party);
    loopback_close(scene->front);
    loopback_close(scene->back);
}

static void send_mark(endpoint *end, const tally *line)
{
    assert_ok(endpoint_send(end, line->peer, DELIVER_SURELY, mark, MARK_SIZE, NULL));
    endpoint_flush(end);
}

TEST(a_packet_of_no_known_kind_drops_its_sender)
{
    meddler scene;

    begin(&scene, limits, MISCHIEF_GARBLE);
    send_mark(scene.culprit->end, &scene.culprit->of_host);
    expect_drop(&scene, PARTING_GARBLED);
}

TEST(a_fragment_that_claims_to_be_one_of_a_million_drops_its_sender)
{
    uint8_t long_message[4000] = {0};
    meddler scene;

    memcpy(long_message, mark, MARK_SIZE);
    begin(&scene, limits, MISCHIEF_BOAST);
    assert_ok(endpoint_send(scene.culprit->end, scene.culprit->of_host.peer, DELIVER_SURELY, long_message,
                            sizeof long_message, NULL));
    expect_drop(&scene, PARTING_GARBLED);
}

TEST(datagrams_without_messages_are_a_flood_too)
{
    meddler scene;

    begin(&scene, limits, MISCHIEF_BABBLE);
    expect_drop(&scene, PARTING_FLOOD);
}

TEST(messages_cannot_pile_up_behind_one_that_never_comes)
{
    meddler scene;
    endpoint_limits any_rate = limits;

    any_rate.messages_per_second = 0;
    begin(&scene, any_rate, MISCHIEF_WITHHOLD);
    send_mark(scene.culprit->end, &scene.culprit->of_host);

    for (int i = 0; i < 200; i++)
        send_numbered(scene.culprit->end, &scene.culprit->of_host, DELIVER_SURELY, 1 << 15);

    expect_drop(&scene, PARTING_FLOOD);
}

TEST(nor_can_tiny_messages_that_fill_no_memory)
{
    meddler scene;
    endpoint_limits generous = limits;

    generous.messages_per_second = 4000;
    begin(&scene, generous, MISCHIEF_WITHHOLD);
    send_mark(scene.culprit->end, &scene.culprit->of_host);

    for (int i = 0; i < 2000; i++)
        assert_ok(
            endpoint_send(scene.culprit->end, scene.culprit->of_host.peer, DELIVER_SURELY, NULL, 0, NULL));

    expect_drop(&scene, PARTING_FLOOD);
}

TEST(a_peer_that_talks_but_takes_nothing_is_dropped)
{
    meddler scene;
    endpoint_limits impatient = limits;

    impatient.silence_seconds = 1.5;
    begin(&scene, impatient, MISCHIEF_WITHHOLD);
    send_mark(scene.party.host, &scene.culprit->at_host);
    expect_drop(&scene, PARTING_BACKLOG);
}

static datagram overhear_a_call(void)
{
    int ear = loopback_open();
    endpoint *caller = endpoint_connect(loopback_address(loopback_port(ear)).text, &limits, NULL);
    datagram call;

    endpoint_flush(caller);
    assert_that(loopback_wait(ear, PATIENCE_SECONDS) && loopback_receive(ear, &call));
    endpoint_close(caller);
    loopback_close(ear);
    return call;
}

TEST(calls_that_are_never_finished_keep_nobody_out)
{
    gathering party = gathering_open(limits, &(relay_weather){.delay = 0.05});
    datagram call = overhear_a_call();
    int callers[60];

    for (size_t i = 0; i < COUNT_OF(callers); i++) {
        callers[i] = loopback_open();
        loopback_send(callers[i], endpoint_port(party.host), call.bytes, call.size);
        gathering_step(&party);
    }

    guest *one = gathering_call(&party);

    /* Meanwhile one of them calls again and again, each time as another. */
    while (!one->at_host.has_arrived) {
        for (int i = 0; i < 50; i++) {
            call.bytes[call.size - CALL_ID_FROM_END]++;
            loopback_send(callers[0], endpoint_port(party.host), call.bytes, call.size);
        }

        gathering_step(&party);
        assert_false(one->of_host.has_parted);
    }

    for (size_t i = 0; i < COUNT_OF(callers); i++)
        loopback_close(callers[i]);

    gathering_close(&party);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packet_of_no_known_kind_drops_its_sender),
        cmocka_unit_test(a_fragment_that_claims_to_be_one_of_a_million_drops_its_sender),
        cmocka_unit_test(datagrams_without_messages_are_a_flood_too),
        cmocka_unit_test(messages_cannot_pile_up_behind_one_that_never_comes),
        cmocka_unit_test(nor_can_tiny_messages_that_fill_no_memory),
        cmocka_unit_test(a_peer_that_talks_but_takes_nothing_is_dropped),
        cmocka_unit_test(calls_that_are_never_finished_keep_nobody_out),
    };

    return RUN_TESTS(tests);
}
