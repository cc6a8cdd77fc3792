/* An allocator that counts what it lends, and refuses on request. Any thread may use it. */

#ifndef SUPPORT_ALLOCATOR_H
#define SUPPORT_ALLOCATOR_H

#include <scree/context.h>

#include <stdatomic.h>

/* Zeroed never refuses. */
typedef struct test_allocator {
    _Atomic uint64_t requests, refusals;
    _Atomic uint64_t live_blocks, live_bytes;
    _Atomic uint64_t wrong_sizes; /* releases whose size was not that of the request */
    uint64_t refused_request;     /* counted from 1 */
} test_allocator;

scree_context_desc test_allocator_desc(test_allocator *allocator, uint32_t threads);

/* Lets `count` more requests pass, and refuses the one after them. */
void test_allocator_refuse_after(test_allocator *allocator, uint64_t count);
void test_allocator_stop_refusing(test_allocator *allocator);

/* Everything has come back, with its right size. */
void assert_nothing_leaked(const test_allocator *allocator);

#endif
