/* From an operation to its table of labels, and from a tally to a result. */

#include "map/edit.h"

/* What the operation makes of a label that it may change, on the side of the shape where it acts. */
static label outcome(int32_t op, label before, label material)
{
    switch (op) {
    case SCREE_ADD:
        return material;
    case SCREE_XOR:
        return is_solid(before) ? LABEL_EMPTY : material;
    case SCREE_PAINT:
        return is_solid(before) ? material : LABEL_EMPTY;
    default:
        return LABEL_EMPTY;
    }
}

scree_status edit_start(map_edit *edit, uint32_t label_count, arena *memory)
{
    const queued_edit *queued = &edit->queued;
    label *unchanged = ARENA_ARRAY(memory, label, 2 * (uint64_t)label_count);
    shared_tally *total = arena_take(memory, 1, sizeof(shared_tally) + 2 * sizeof(uint64_t) * label_count);
    TRY_MEMORY(unchanged);
    TRY_MEMORY(total);

    label *changed = unchanged + label_count;

    for (uint32_t i = 0; i < label_count; i++) {
        label face = (label)i;
        bool fixed = face == LABEL_OUTSIDE ||
                     (is_solid(face) && material_set_has(&queued->indestructible, material_of_label(face)));

        unchanged[i] = face;
        changed[i] = fixed ? face : outcome(queued->op, face, label_of_material(queued->material));
        total->areas[i] = total->areas[label_count + i] = 0;
    }

    edit->rule =
        queued->op == SCREE_INTERSECT ? (label_rule){unchanged, changed} : (label_rule){changed, unchanged};
    edit->total = total;
    total->changes = (tally){total->areas, total->areas + label_count, EMPTY_GRID_BOX};
    spin_release(&total->lock);
    return SCREE_OK;
}

void edit_add_changes(map_edit *edit, const tally *changes, uint32_t label_count)
{
    spin_acquire(&edit->total->lock);

    for (uint32_t i = LABEL_FIRST_SOLID; i < label_count; i++) {
        edit->total->changes.removed[i] += changes->removed[i];
        edit->total->changes.added[i] += changes->added[i];
    }

    edit->total->changes.bounds = box_union(edit->total->changes.bounds, changes->bounds);
    spin_release(&edit->total->lock);
}

scree_status edit_report(const map_world *map, const map_edit *edit, arena *memory, scree_edit_result *result)
{
    const tally *changes = &edit->total->changes;
    uint32_t count = 0;

    if (box_is_empty(changes->bounds))
        return SCREE_OK;

    for (uint32_t i = LABEL_FIRST_SOLID; i < map->update.label_count; i++)
        count += changes->removed[i] || changes->added[i];

    scree_amount *amounts = ARENA_ARRAY(memory, scree_amount, count);
    TRY_MEMORY(amounts);

    result->has_changed = true;
    result->bounds = world_box(map, changes->bounds);
    result->amounts = amounts;
    result->amount_count = count;

    for (uint32_t i = LABEL_FIRST_SOLID; i < map->update.label_count; i++)
        if (changes->removed[i] || changes->added[i])
            *amounts++ = (scree_amount){material_of_label((label)i), world_area(map, changes->removed[i]),
                                        world_area(map, changes->added[i])};

    return SCREE_OK;
}
