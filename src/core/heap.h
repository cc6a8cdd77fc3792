/* A context's heap: the user's allocator, behind a memory limit and a small cache of freed blocks.
   Any thread may allocate and free. The heap lasts until it is closed and its last block is freed. */

#ifndef CORE_HEAP_H
#define CORE_HEAP_H

#include <scree/context.h>

typedef struct heap heap;

heap *heap_open(const scree_context_desc *desc);
void heap_close(heap *memory);

/* Room for `count` items, aligned as malloc's is, or NULL. Sizes are 64 bits wide so that a sum of array
   sizes cannot wrap on a 32-bit machine before it is checked here. */
void *heap_allocate(heap *memory, uint64_t count, uint64_t item_size);
void *heap_allocate_zeroed(heap *memory, uint64_t count, uint64_t item_size);

/* A block knows its heap and its size. Accepts NULL. */
void heap_free(void *block);

/* A larger block that begins with the first `kept_count` items of `block`, and is zero after them.
   Frees `block` (which may be NULL) on success, and leaves it alone on failure. */
void *heap_enlarge(heap *memory, void *block, uint64_t kept_count, uint64_t count, uint64_t item_size);

/* Fills in the figures on memory. */
void heap_get_usage(heap *memory, scree_context_info *info);

#define HEAP_NEW(memory, type) ((type *)heap_allocate_zeroed(memory, 1, sizeof(type)))

#endif
