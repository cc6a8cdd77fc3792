/* The life of a shape. */

#include "physics/shape/making.h"

#include "core/error.h"

shape *shape_allocate(heap *memory, shape_kind kind, uint64_t size)
{
    shape *made = heap_allocate_zeroed(memory, 1, size);

    if (made) {
        shared_store(&made->references, 1);
        made->kind = kind;
    }

    return made;
}

void shape_set_mass(shape *made, const mass_properties *mass)
{
    made->volume = mass->volume;
    made->center = narrow(mass->center);
    memcpy(made->inertia, mass->inertia, sizeof made->inertia);
}

scree_status shape_check_size(double size, const char *name, scree_error *error)
{
    if (size >= LEAST_SHAPE_SIZE && size <= MOST_SHAPE_SIZE)
        return SCREE_OK;

    return FAIL(error, SCREE_INVALID_ARGUMENT, "%s is %g, and must be from %g to %g", name, size,
                LEAST_SHAPE_SIZE, MOST_SHAPE_SIZE);
}

shape *shape_retain(shape *shared)
{
    shared_add(&shared->references, 1);
    return shared;
}

void shape_release(shape *shared)
{
    if (!shared || !shared_drop(&shared->references))
        return;

    if (shared->release_parts)
        shared->release_parts(shared);

    heap_free(shared);
}
