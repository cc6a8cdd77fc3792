/* Sure messages, and the words for partings. */

#include "rules/protocol/messages.h"

#include "core/random.h"
#include "rules/protocol/partings.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROOM = 8192
};

#define SAVE "not truly a save"

/* They are static so that their padding is zero, as that of a message that was read is. */
static const message samples[] = {
    {.kind = MESSAGE_HELLO,
     .version = PROTOCOL_VERSION,
     .name = "Zo\u00EB",
     .password = "open\tup",
     .faction = FACTION_DELVER},
    {.kind = MESSAGE_FACTION, .faction = FACTION_REAVER},
    {.kind = MESSAGE_FETCH, .thing = 70000},
    {.kind = MESSAGE_ROUND,
     .round = 3,
     .seed = UINT64_MAX - 5,
     .tick = 99999,
     .ship = MOST_SHIPS - 1,
     .save = SAVE,
     .save_size = sizeof SAVE},
    {.kind = MESSAGE_BLOWS,
     .tick = 7,
     .blow_count = 6,
     .check_count = 2,
     .blows =
         {
             {.kind = BLOW_GROW, .seed = UINT64_MAX, .radius = 10.0 / 3},
             {.kind = BLOW_BUILD, .seed = 4},
             {.kind = BLOW_WRECK, .at = {0.1, -0.0, 1e-310}, .seed = 5, .owner = FACTION_BASTION},
             {.kind = BLOW_CARVE,
              .target = 9,
              .at = {FURTHEST_BLOW, 0.2, 0.3},
              .to = {9999.9, -0.5, 0.6},
              .radius = 2.2},
             {.kind = BLOW_SHATTER, .target = UINT32_MAX, .at = {-0.7, 0.8, 0.9}, .seed = 6},
             {.kind = BLOW_REMOVE, .target = 11},
         },
     .checks = {{9, UINT64_MAX - 1}, {EVERY_THING, 12}}},
    {.kind = MESSAGE_SAVE, .thing = 5, .save = SAVE, .save_size = sizeof SAVE},
    {.kind = MESSAGE_SAVE, .thing = 6},
    {.kind = MESSAGE_ROSTER,
     .pilots = {[1] = {true, false, "abcdefghijklmnopqrstuvw", 65535},
                [MOST_SHIPS - 1] = {true, true, "Flint", 0}}},
    {.kind = MESSAGE_FAREWELL, .tick = 8, .check_count = 1, .checks = {{EVERY_THING, 13}}},
};

/* From memory of just that size, so that a sanitizer sees any reading beyond it. */
static scree_status read_tightly(const uint8_t *bytes, size_t size, message *read)
{
    scree_error error = {0};
    uint8_t *copy = test_allocate(size, 1);
    scree_status status = message_read(memcpy(copy, bytes, size), size, read, &error);

    assert_error(&error, status);

    if (status == SCREE_OK && read->save_size > 0) {
        assert_ptr_equal((const uint8_t *)read->save + read->save_size, copy + size);
        read->save = bytes + size - read->save_size;
    }

    free(copy);
    return status;
}

static scree_status pass_through(const message *said, message *read)
{
    static uint8_t bytes[ROOM];

    return read_tightly(bytes, message_write(said, bytes, sizeof bytes), read);
}

static void expect_refused(const message *said)
{
    message read;

    assert_int_equal(pass_through(said, &read), SCREE_BAD_DATA);
}

TEST(every_kind_comes_back_bit_for_bit)
{
    for (const message *said = samples; said < samples + COUNT_OF(samples); said++) {
        message read;

        assert_ok(pass_through(said, &read));

        if (said->save) {
            assert_memory_equal(read.save, SAVE, sizeof SAVE);
            read.save = said->save;
        }

        assert_memory_equal(&read, said, sizeof read);
    }
}

TEST(every_other_size_is_refused)
{
    for (const message *said = samples; said < samples + COUNT_OF(samples); said++) {
        uint8_t bytes[ROOM] = {0};
        size_t size = message_write(said, bytes, sizeof bytes);
        message read;

        assert_int_equal(message_write(said, NULL, 0), size);

        for (size_t other = 0; other <= size + 2; other++)
            if (other != size)
                assert_int_equal(read_tightly(bytes, other, &read), SCREE_BAD_DATA);
    }
}

TEST(a_blow_takes_only_the_room_of_its_kind)
{
    static const size_t sizes[] = {[BLOW_GROW] = 17,  [BLOW_BUILD] = 9,    [BLOW_WRECK] = 34,
                                   [BLOW_CARVE] = 61, [BLOW_SHATTER] = 37, [BLOW_REMOVE] = 5};
    message said = {.kind = MESSAGE_BLOWS};
    size_t bare = message_write(&said, NULL, 0);

    said.blow_count = 1;

    for (size_t kind = 0; kind < COUNT_OF(sizes); kind++) {
        said.blows[0].kind = (blow_kind)kind;
        assert_int_equal(message_write(&said, NULL, 0), bare + sizes[kind]);
    }
}

TEST(the_fullest_messages_fit)
{
    message hello = {.kind = MESSAGE_HELLO, .version = PROTOCOL_VERSION}, read;
    message blows = {
        .kind = MESSAGE_BLOWS, .blow_count = MOST_BLOWS_IN_MESSAGE, .check_count = MOST_CHECKS_IN_MESSAGE};

    memset(hello.name, 'n', NAME_SIZE - 1);
    memset(hello.password, 'p', PASSWORD_SIZE - 1);
    assert_that(message_write(&hello, NULL, 0) <= LARGEST_CLIENT_MESSAGE);
    assert_ok(pass_through(&hello, &read));
    assert_string_equal(read.password, hello.password);

    for (uint32_t i = 0; i < MOST_BLOWS_IN_MESSAGE; i++)
        blows.blows[i] = (blow){.kind = BLOW_CARVE, .target = i + 1, .radius = 1};

    assert_ok(pass_through(&blows, &read));
    assert_int_equal(read.blows[MOST_BLOWS_IN_MESSAGE - 1].target, MOST_BLOWS_IN_MESSAGE);
}

TEST(senseless_values_are_refused)
{
    static const blow senseless[] = {
        {.kind = BLOW_REMOVE + 1},
        {.kind = BLOW_REMOVE, .target = 0},
        {.kind = BLOW_GROW, .radius = NAN},
        {.kind = BLOW_GROW, .radius = LARGEST_GROWTH + 1},
        {.kind = BLOW_WRECK, .owner = FACTION_COUNT},
        {.kind = BLOW_WRECK, .at.x = INFINITY},
        {.kind = BLOW_SHATTER, .target = 1, .at.y = NAN},
        {.kind = BLOW_SHATTER, .target = 1, .at.z = -FURTHEST_BLOW - 1},
        {.kind = BLOW_CARVE, .target = 1, .radius = 0},
        {.kind = BLOW_CARVE, .target = 1, .radius = 1, .to.z = NAN},
        {.kind = BLOW_CARVE, .target = 1, .radius = 1, .to.x = LONGEST_CARVE + 1},
    };

    for (size_t i = 0; i < COUNT_OF(senseless); i++)
        expect_refused(&(message){.kind = MESSAGE_BLOWS, .blows = {senseless[i]}, .blow_count = 1});

    expect_refused(&(message){.kind = MESSAGE_FAREWELL + 1});
    expect_refused(&(message){.kind = MESSAGE_FACTION, .faction = FACTION_COUNT});
    expect_refused(&(message){.kind = MESSAGE_HELLO, .version = PROTOCOL_VERSION, .faction = FACTION_COUNT});
    expect_refused(&(message){.kind = MESSAGE_ROUND, .ship = NO_SHIP});
    expect_refused(&(message){.kind = MESSAGE_ROUND, .ship = MOST_SHIPS});
}

TEST(a_hello_of_another_version_is_read_as_far_as_that)
{
    static const uint8_t bytes[] = {0, 2, 1, 0, 0, 0xFF, 0xFF, 0xFF, 0xFF};
    message read;

    for (size_t size = 5; size <= sizeof bytes; size++) {
        assert_ok(read_tightly(bytes, size, &read));
        assert_int_equal(read.kind, MESSAGE_HELLO);
        assert_int_equal(read.version, 258);
    }

    assert_int_equal(read_tightly(bytes, 4, &read), SCREE_BAD_DATA);
}

TEST(names_are_plain_once_read)
{
    message read;

    assert_ok(pass_through(
        &(message){.kind = MESSAGE_HELLO, .version = PROTOCOL_VERSION, .name = "A\033[m\n"}, &read));
    assert_string_equal(read.name, "A[m");
    assert_ok(
        pass_through(&(message){.kind = MESSAGE_ROSTER, .pilots = {{true, false, "\aB\xFF", 0}}}, &read));
    assert_string_equal(read.pilots[0].name, "B");
}

TEST(damaged_bytes_are_refused_or_make_a_sound_message)
{
    random_stream random = {1};
    uint32_t accepted = 0;

    for (uint32_t i = 0; i < 20000; i++) {
        uint8_t bytes[ROOM];
        uint32_t size = (uint32_t)message_write(&samples[i % COUNT_OF(samples)], bytes, sizeof bytes);
        message read, again;

        for (int k = i % 2 ? 1 : 100; k > 0; k--) {
            uint32_t place = random_below(&random, size);

            bytes[place] = (uint8_t)random_bits(&random);
        }

        if (read_tightly(bytes, size, &read) != SCREE_OK)
            continue;

        accepted++;
        assert_that(read.blow_count <= MOST_BLOWS_IN_MESSAGE && read.check_count <= MOST_CHECKS_IN_MESSAGE);
        assert_that(read.faction < FACTION_COUNT && read.ship >= 0 && read.ship < MOST_SHIPS);
        assert_ok(pass_through(&read, &again));

        again.save = read.save;
        assert_memory_equal(&again, &read, sizeof read);
    }

    assert_in_range(accepted, 1000, 12000);
}

TEST(each_known_parting_has_words_of_its_own)
{
    const char *unknown = parting_for_log(UINT32_MAX);

    for (uint32_t reason = 0; reason <= REFUSAL_NO_HELLO; reason++) {
        bool is_known = reason <= PARTING_NO_ROOM || reason >= FIRST_OWN_PARTING;

        assert_int_equal(strcmp(parting_for_log(reason), unknown) != 0, is_known);
        assert_that(strlen(parting_for_player(reason)) > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_comes_back_bit_for_bit),
        cmocka_unit_test(every_other_size_is_refused),
        cmocka_unit_test(a_blow_takes_only_the_room_of_its_kind),
        cmocka_unit_test(the_fullest_messages_fit),
        cmocka_unit_test(senseless_values_are_refused),
        cmocka_unit_test(a_hello_of_another_version_is_read_as_far_as_that),
        cmocka_unit_test(names_are_plain_once_read),
        cmocka_unit_test(damaged_bytes_are_refused_or_make_a_sound_message),
        cmocka_unit_test(each_known_parting_has_words_of_its_own),
    };

    return RUN_TESTS(tests);
}
