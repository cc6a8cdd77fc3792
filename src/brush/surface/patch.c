/* Making and sharing patches and their cells. */

#include "brush/surface/patch.h"

patch_cell *cell_create(heap *memory, const scree_box *box)
{
    patch_cell *cell = HEAP_NEW(memory, patch_cell);

    if (!cell)
        return NULL;

    shared_store(&cell->references, 1);
    cell->box = *box;

    for (int side = 0; side < 6; side++)
        if (isfinite(cell_side(box, side)))
            cell->sides[side] = dyadic_plane(side / 2, side % 2 ? 1 : -1, cell_side(box, side));

    return cell;
}

void cell_release(patch_cell *shared)
{
    if (shared && shared_drop(&shared->references))
        heap_free(shared);
}

static void *append(char **end, const void *items, size_t count, size_t item_size)
{
    void *start = memcpy(*end, items, count * item_size);

    *end += count * item_size;
    return start;
}

patch *patch_create(heap *memory, const patch *draft)
{
    patch *made = heap_allocate(memory, 1,
                                sizeof(patch) + (uint64_t)draft->fragment_count * sizeof(patch_fragment) +
                                    (uint64_t)draft->corner_count * sizeof(patch_corner) +
                                    (uint64_t)draft->point_count * (sizeof(vec3f) + sizeof(point_planes)));
    if (!made)
        return NULL;

    char *end = (char *)(made + 1);
    scree_box bounds = EMPTY_BOX;

    for (uint32_t i = 0; i < draft->point_count; i++)
        bounds = box_with_point(bounds, widen(draft->positions[i]));

    *made = (patch){.fragment_count = draft->fragment_count,
                    .corner_count = draft->corner_count,
                    .point_count = draft->point_count,
                    .bounds = aabb_of_box(bounds),
                    .cell = draft->cell,
                    .possible = draft->possible};

    made->fragments = append(&end, draft->fragments, draft->fragment_count, sizeof(patch_fragment));
    made->corners = append(&end, draft->corners, draft->corner_count, sizeof(patch_corner));
    made->sources = append(&end, draft->sources, draft->point_count, sizeof(point_planes));
    made->positions = append(&end, draft->positions, draft->point_count, sizeof(vec3f));
    shared_store(&made->references, 1);

    if (made->cell)
        shared_add(&made->cell->references, 1);

    return made;
}

void patch_release(patch *shared)
{
    if (shared && shared_drop(&shared->references)) {
        cell_release(shared->cell);
        heap_free(shared);
    }
}

void patch_get_vertex(const patch *source, uint32_t point, exact_vertex *vertex)
{
    const exact_plane *const *planes = source->sources[point].planes;

    if (planes[0])
        vertex_from_planes(planes[0], planes[1], planes[2], vertex);
    else
        *vertex = plain_vertex(widen(source->positions[point]));
}

aabb fragment_bounds(const patch *source, const patch_fragment *fragment)
{
    const patch_corner *corners = source->corners + fragment->first_corner;
    aabb bounds = aabb_of_point(source->positions[corners[0].point]);

    for (uint32_t i = 1; i < fragment->corner_count; i++)
        bounds = aabbs_joined(bounds, aabb_of_point(source->positions[corners[i].point]));

    return bounds;
}

bool patches_look_alike(const patch *a, const patch *b)
{
    if (a->fragment_count != b->fragment_count || a->corner_count != b->corner_count ||
        a->point_count != b->point_count)
        return false;

    for (uint32_t i = 0; i < a->point_count; i++)
        if (!same_position(a->positions[i], b->positions[i]) || !same_source(&a->sources[i], &b->sources[i]))
            return false;

    for (uint32_t i = 0; i < a->corner_count; i++)
        if (a->corners[i].point != b->corners[i].point)
            return false;

    for (uint32_t i = 0; i < a->fragment_count; i++) {
        const patch_fragment *first = &a->fragments[i], *second = &b->fragments[i];

        if (first->first_corner != second->first_corner || first->face != second->face ||
            first->material != second->material || first->front_volume != second->front_volume ||
            first->back_volume != second->back_volume)
            return false;
    }

    return true;
}
