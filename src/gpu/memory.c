/* Blocks of device memory, each with a range allocator. A block holds either buffers or images, so
   bufferImageGranularity never comes into play. Blocks double in size as they multiply, and one empty block
   of each sort is kept, so that making and destroying a resource in turn does not reach the driver. */

#include "gpu/memory.h"

#include "core/thread.h"

#define FIRST_BLOCK_SIZE (UINT64_C(8) << 20)
#define LARGEST_BLOCK_SIZE (UINT64_C(128) << 20)

/* A small heap, such as a window into a discrete GPU's memory, has room for at least this many blocks. */
#define LEAST_BLOCKS_IN_A_HEAP 8

typedef struct block_sort {
    uint32_t type;
    bool holds_images, is_mapped;
    bool is_shared; /* or else it is one resource's own */
} block_sort;

typedef struct memory_block {
    struct memory_block *next;
    block_sort sort;
    VkDeviceMemory handle;
    uint64_t size;
    void *mapped;
    range_allocator *ranges;
} memory_block;

typedef struct gpu_allocator {
    const gpu_device *device;
    VkPhysicalDeviceMemoryProperties properties;
    monitor gate;
    memory_block *blocks; /* the oldest first */
    gpu_memory_usage usage;
} gpu_allocator;

typedef struct memory_taste {
    VkMemoryPropertyFlags needed, wanted, unwanted;
} memory_taste;

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    VISIBLE = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
    COHERENT = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
    LAZY = VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT,
};

uint32_t gpu_choose_memory_type(const VkPhysicalDeviceMemoryProperties *properties, uint32_t allowed_types,
                                gpu_memory_kind kind)
{
    static const memory_taste tastes[] = {
        [GPU_MEMORY_DEVICE] = {.wanted = LOCAL, .unwanted = VISIBLE},
        [GPU_MEMORY_UPLOAD] = {.needed = VISIBLE | COHERENT, .unwanted = LOCAL | CACHED},
        [GPU_MEMORY_READBACK] = {.needed = VISIBLE, .wanted = CACHED, .unwanted = LOCAL},
        [GPU_MEMORY_TRANSIENT] = {.wanted = LOCAL | LAZY, .unwanted = VISIBLE},
    };
    memory_taste taste = tastes[kind];

    /* Any other property, such as being protected, asks for a feature that is not on. */
    VkMemoryPropertyFlags harmless = taste.wanted | LOCAL | VISIBLE | COHERENT | CACHED;
    uint32_t best = NO_MEMORY_TYPE;
    int best_score = 0;

    for (uint32_t type = 0; type < properties->memoryTypeCount; type++) {
        VkMemoryPropertyFlags flags = properties->memoryTypes[type].propertyFlags;
        int score = 4 * (int)set_bit_count(flags & taste.wanted) - (int)set_bit_count(flags & taste.unwanted);
        bool will_do =
            (allowed_types >> type & 1) && (flags & taste.needed) == taste.needed && !(flags & ~harmless);

        if (will_do && (best == NO_MEMORY_TYPE || score > best_score)) {
            best = type;
            best_score = score;
        }
    }

    return best;
}

static bool same_sort(block_sort a, block_sort b)
{
    return a.type == b.type && a.holds_images == b.holds_images && a.is_mapped == b.is_mapped &&
           a.is_shared == b.is_shared;
}

static void free_block(const gpu_allocator *allocator, memory_block *block)
{
    vkFreeMemory(allocator->device->handle, block->handle, NULL);
    ranges_destroy(block->ranges);
    heap_free(block);
}

static VkResult fill_block(const gpu_device *device, memory_block *block)
{
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = block->size,
                                 .memoryTypeIndex = block->sort.type};
    VkDeviceMemory handle;

    block->ranges = ranges_create(device->memory, block->size);
    VkResult result =
        block->ranges ? vkAllocateMemory(device->handle, &info, NULL, &handle) : VK_ERROR_OUT_OF_HOST_MEMORY;

    if (result != VK_SUCCESS)
        return result;

    block->handle = handle;
    return block->sort.is_mapped ? vkMapMemory(device->handle, handle, 0, VK_WHOLE_SIZE, 0, &block->mapped)
                                 : result;
}

/* The link is the end of the list. */
static VkResult append_block(gpu_allocator *allocator, memory_block **link, block_sort sort, uint64_t size)
{
    memory_block *block = HEAP_NEW(allocator->device->memory, memory_block);

    if (!block)
        return VK_ERROR_OUT_OF_HOST_MEMORY;

    *block = (memory_block){.sort = sort, .size = size};
    VkResult result = fill_block(allocator->device, block);

    if (result != VK_SUCCESS) {
        free_block(allocator, block);
        return result;
    }

    *link = block;
    allocator->usage.allocated_bytes += size;
    allocator->usage.block_count++;
    return VK_SUCCESS;
}

static bool take_from_block(memory_block *block, const VkMemoryRequirements *needs,
                            gpu_allocation *allocation)
{
    taken_range range = ranges_take(block->ranges, needs->size, needs->alignment);

    if (range.size == 0)
        return false;

    *allocation = (gpu_allocation){.block = block,
                                   .range = range,
                                   .handle = block->handle,
                                   .mapped = block->mapped ? (char *)block->mapped + range.offset : NULL};
    return true;
}

static VkResult take_memory(gpu_allocator *allocator, block_sort sort, const VkMemoryRequirements *needs,
                            uint64_t largest_block, gpu_allocation *allocation)
{
    memory_block **link = &allocator->blocks;
    uint64_t size = FIRST_BLOCK_SIZE;

    for (; *link; link = &(*link)->next) {
        if (!sort.is_shared || !same_sort((*link)->sort, sort))
            continue;

        if (take_from_block(*link, needs, allocation))
            return VK_SUCCESS;

        size = size > (*link)->size ? size : 2 * (*link)->size;
    }

    size = size < largest_block ? size : largest_block;
    sort.is_shared = sort.is_shared && needs->size <= size;

    VkResult result =
        sort.is_shared ? append_block(allocator, link, sort, size) : VK_ERROR_OUT_OF_DEVICE_MEMORY;

    /* Where a whole block is too much, the resource alone may not be. */
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        sort.is_shared = false;
        result = append_block(allocator, link, sort, needs->size);
    }

    if (result == VK_SUCCESS && !take_from_block(*link, needs, allocation))
        return VK_ERROR_OUT_OF_HOST_MEMORY;

    return result;
}

static VkResult allocate_of_type(gpu_allocator *allocator, const gpu_memory_request *request, uint32_t type,
                                 gpu_allocation *allocation)
{
    VkMemoryType traits = allocator->properties.memoryTypes[type];
    uint64_t heap_size = allocator->properties.memoryHeaps[traits.heapIndex].size;
    uint64_t largest_block = LARGEST_BLOCK_SIZE;
    VkMemoryRequirements needs = request->needs;

    if (needs.size > heap_size)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;

    while (largest_block > heap_size / LEAST_BLOCKS_IN_A_HEAP)
        largest_block /= 2;

    block_sort sort = {.type = type,
                       .holds_images = request->is_image,
                       .is_mapped =
                           request->kind == GPU_MEMORY_UPLOAD || request->kind == GPU_MEMORY_READBACK,
                       .is_shared = needs.size <= largest_block / 2 && !(traits.propertyFlags & LAZY)};

    /* Caches are invalidated in whole atoms, so no two resources may share one. */
    if (sort.is_mapped && !(traits.propertyFlags & COHERENT)) {
        uint64_t atom = allocator->device->properties.limits.nonCoherentAtomSize;

        needs.alignment = aligned_up(needs.alignment, atom);
        needs.size = aligned_up(needs.size, atom);
    }

    monitor_enter(&allocator->gate);
    VkResult result = take_memory(allocator, sort, &needs, largest_block, allocation);
    allocator->usage.used_bytes += allocation->range.size;
    monitor_leave(&allocator->gate);
    return result;
}

scree_status gpu_allocate(gpu_device *device, const gpu_memory_request *request, gpu_allocation *allocation,
                          scree_error *error)
{
    uint32_t untried = request->needs.memoryTypeBits;
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;

    *allocation = (gpu_allocation){0};

    /* When the best type is full, a slower one is better than none. */
    while (result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        uint32_t type = gpu_choose_memory_type(&device->allocator->properties, untried, request->kind);

        if (type == NO_MEMORY_TYPE)
            break;

        result = allocate_of_type(device->allocator, request, type, allocation);
        untried &= ~(1U << type);
    }

    return gpu_check(result, "allocate memory for the GPU", error);
}

static void remove_block(gpu_allocator *allocator, memory_block **link)
{
    memory_block *block = *link;

    *link = block->next;
    allocator->usage.allocated_bytes -= block->size;
    allocator->usage.block_count--;
    free_block(allocator, block);
}

/* Of shared blocks, the first is kept. */
static void remove_empty_blocks(gpu_allocator *allocator, block_sort sort)
{
    bool has_spare = !sort.is_shared;

    for (memory_block **link = &allocator->blocks; *link;) {
        bool is_spare = same_sort((*link)->sort, sort) && ranges_used((*link)->ranges) == 0;

        if (is_spare && has_spare)
            remove_block(allocator, link);
        else
            link = &(*link)->next;

        has_spare = has_spare || is_spare;
    }
}

void gpu_free(gpu_device *device, const gpu_allocation *allocation)
{
    gpu_allocator *allocator = device->allocator;
    memory_block *block = allocation->block;

    if (!block)
        return;

    monitor_enter(&allocator->gate);
    ranges_give_back(block->ranges, allocation->range);
    allocator->usage.used_bytes -= allocation->range.size;

    if (ranges_used(block->ranges) == 0)
        remove_empty_blocks(allocator, block->sort);

    monitor_leave(&allocator->gate);
}

scree_status gpu_invalidate(gpu_device *device, const gpu_allocation *allocation, scree_error *error)
{
    if (device->allocator->properties.memoryTypes[allocation->block->sort.type].propertyFlags & COHERENT)
        return SCREE_OK;

    VkMappedMemoryRange range = {.sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
                                 .memory = allocation->handle,
                                 .offset = allocation->range.offset,
                                 .size = allocation->range.size};

    return gpu_check(vkInvalidateMappedMemoryRanges(device->handle, 1, &range), "read from the GPU", error);
}

gpu_memory_usage gpu_get_memory_usage(const gpu_device *device)
{
    monitor_enter(&device->allocator->gate);
    gpu_memory_usage usage = device->allocator->usage;
    monitor_leave(&device->allocator->gate);
    return usage;
}

gpu_allocator *gpu_allocator_create(const gpu_device *device)
{
    gpu_allocator *allocator = HEAP_NEW(device->memory, gpu_allocator);

    if (!allocator || !monitor_init(&allocator->gate)) {
        heap_free(allocator);
        return NULL;
    }

    allocator->device = device;
    vkGetPhysicalDeviceMemoryProperties(device->physical, &allocator->properties);
    return allocator;
}

void gpu_allocator_destroy(gpu_allocator *allocator)
{
    if (!allocator)
        return;

    while (allocator->blocks)
        remove_block(allocator, &allocator->blocks);

    monitor_destroy(&allocator->gate);
    heap_free(allocator);
}
