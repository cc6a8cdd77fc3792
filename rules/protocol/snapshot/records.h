/* A record is a struct's members as whole numbers, by a table of their ranges and steps. It is sent as its
   difference from a record that both ends expect. */

#ifndef RULES_PROTOCOL_SNAPSHOT_RECORDS_H
#define RULES_PROTOCOL_SNAPSHOT_RECORDS_H

#include "core/compiler.h"
#include "net/bits.h"

enum {
    MOST_NUMBERS_IN_MEMBER = 4
};

typedef enum member_type {
    MEMBER_FLAG, /* bool */
    MEMBER_BYTE,
    MEMBER_WHOLE, /* 32 bits, or an enum */
    MEMBER_WIDE,  /* 64 bits, which make two numbers */
    MEMBER_FLOAT,
    MEMBER_DOUBLE,
} member_type;

/* Numbers that lie side by side, and tend to change together. */
typedef struct record_member {
    size_t offset;
    member_type type;
    uint32_t count;
    double least, most; /* 0 lies between them. What lies beyond is sent as the nearer one */

    /* Steps in a unit, as powers of two: usually, and in a fine record. */
    uint32_t precision, fine_precision;
} record_member;

#define FLAG_MEMBER(type, name)                          \
    {                                                    \
        offsetof(type, name), MEMBER_FLAG, 1, 0, 1, 0, 0 \
    }
#define RANGE_MEMBER(type, name, least, most)                    \
    {                                                            \
        offsetof(type, name), MEMBER_WHOLE, 1, least, most, 0, 0 \
    }
#define COUNTER_MEMBER(type, name) RANGE_MEMBER(type, name, INT32_MIN, INT32_MAX)
#define WIDE_MEMBER(type, name)                                          \
    {                                                                    \
        offsetof(type, name), MEMBER_WIDE, 2, INT32_MIN, INT32_MAX, 0, 0 \
    }
#define AMOUNT_MEMBER(type, name, most, ...)                         \
    {                                                                \
        offsetof(type, name), MEMBER_DOUBLE, 1, 0, most, __VA_ARGS__ \
    }
#define VECTOR_MEMBER(type, name, most, ...)                               \
    {                                                                      \
        offsetof(type, name), MEMBER_DOUBLE, 3, -(most), most, __VA_ARGS__ \
    }
#define ROTATION_MEMBER(type, name, ...)                          \
    {                                                             \
        offsetof(type, name), MEMBER_FLOAT, 4, -1, 1, __VA_ARGS__ \
    }

/* Limits that lie far above all play: metres, metres a second, and radians a second. */
#define FARTHEST_SENT 32768.0
#define FASTEST_SENT 4096.0
#define FASTEST_SPIN_SENT 256.0

typedef struct record_layout {
    const record_member *members;
    uint32_t member_count;
    bool is_fine;
} record_layout;

void quantise(const record_layout *layout, const void *source, int32_t *numbers);

/* Leaves alone the members that the layout does not name. */
void dequantise(const record_layout *layout, const int32_t *numbers, void *target);

/* One bit if all is as expected. */
void put_record(bit_writer *out, const record_layout *layout, const int32_t *numbers,
                const int32_t *expected);

/* `numbers` holds what is expected, and becomes what was sent. False if any is out of its range. */
bool take_record(bit_reader *in, const record_layout *layout, int32_t *numbers);

/* Five bits for its width, and then so many. */
void put_number(bit_writer *out, uint32_t number);
uint32_t take_number(bit_reader *in);

#endif
