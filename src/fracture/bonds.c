/* A bond sums all contacts between two pieces. Both sum them in the same order, so they agree to the bit. */

#include "fracture/bonds.h"

#include "core/sort.h"
#include "fracture/cut/grouping.h"
#include "mesh/mesh.h"
#include "mesh/piece.h"

/* A contact as one of its two pieces has it. */
typedef struct link {
    uint32_t neighbor;
    uint32_t side; /* twice the contact's index, plus one if the piece is its second */
} link;

typedef LIST_OF(scree_bond) bond_list;

static bool link_precedes(const link *a, const link *b)
{
    return a->neighbor < b->neighbor;
}

DEFINE_SORT(sort_links, link, link_precedes)

scree_status add_tagged_contacts(const draft *drafts, uint32_t index, arena *scratch, contact_list *contacts)
{
    const surface *skin = &drafts[index].solid->skin;
    contact *last = NULL;

    for (const surface_triangle *triangle = skin->triangles.items; triangle != LIST_END(&skin->triangles);
         triangle++) {
        if (triangle->tag >= index)
            continue;

        if (!last || last->second != triangle->tag) {
            TRY(LIST_PUSH(scratch, contacts, (contact){.first = index, .second = triangle->tag}));
            last = &contacts->items[contacts->count - 1];
        }

        add_to_contact(last, corner_position(skin, triangle, 0), corner_position(skin, triangle, 1),
                       corner_position(skin, triangle, 2));
    }

    return SCREE_OK;
}

static scree_status sum_bonds(const link *links, uint32_t count, const contact *contacts, vec3 origin,
                              double tolerance, arena *scratch, bond_list *bonds)
{
    /* Area vectors that cancel to this share of the area leave only rounding. */
    const double cancelled = 1e-6;

    for (uint32_t i = 0; i < count;) {
        contact sum = {.second = links[i].neighbor};

        for (; i < count && links[i].neighbor == sum.second; i++) {
            const contact *touch = &contacts[links[i].side / 2];

            sum.area += touch->area;
            sum.area_vector = plus(sum.area_vector, scaled(touch->area_vector, links[i].side % 2 ? -1 : 1));
            sum.moment = plus(sum.moment, touch->moment);
            sum.width = greater(sum.width, touch->width);
        }

        vec3 normal = length_of(sum.area_vector) > cancelled * sum.area ? unit(sum.area_vector) : (vec3){0};

        if (!is_hairline(&sum, tolerance))
            TRY(LIST_PUSH(
                scratch, bonds,
                (scree_bond){sum.second, sum.area, normal, plus(origin, scaled(sum.moment, 1 / sum.area))}));
    }

    return SCREE_OK;
}

scree_status bond_drafts(draft *drafts, uint32_t draft_count, const contact_list *contacts, double tolerance,
                         arena *scratch, scree_piece **pieces, uint32_t *piece_count)
{
    uint32_t *numbers = ARENA_ARRAY(scratch, uint32_t, draft_count);
    uint32_t *holders = ARENA_ARRAY(scratch, uint32_t, 2 * (uint64_t)contacts->count);
    link *links = ARENA_ARRAY(scratch, link, 2 * (uint64_t)contacts->count);
    uint32_t count = 0;
    bond_list bonds = {0};
    groups sides;

    TRY_MEMORY(numbers);
    TRY_MEMORY(holders);
    TRY_MEMORY(links);

    for (uint32_t i = 0; i < draft_count; i++)
        numbers[i] = drafts[i].data.volume > 0 ? count++ : NO_INDEX;

    for (size_t i = 0; i < contacts->count; i++) {
        uint32_t first = numbers[contacts->items[i].first], second = numbers[contacts->items[i].second];
        bool is_bond = first != second && first != NO_INDEX && second != NO_INDEX;

        holders[2 * i] = is_bond ? first : NO_INDEX;
        holders[2 * i + 1] = is_bond ? second : NO_INDEX;
    }

    TRY(group_by_key(holders, 2 * contacts->count, count, scratch, &sides));

    for (uint32_t i = 0; i < draft_count; i++) {
        if (numbers[i] == NO_INDEX)
            continue;

        uint32_t link_count = group_size(&sides, numbers[i]);
        scree_piece_data data = drafts[i].data;

        for (uint32_t j = 0; j < link_count; j++)
            links[j] = (link){holders[group_members(&sides, numbers[i])[j] ^ 1],
                              group_members(&sides, numbers[i])[j]};

        bonds.count = 0;
        TRY(sort_links(links, link_count, scratch));
        TRY(sum_bonds(links, link_count, contacts->items, data.mesh->origin, tolerance, scratch, &bonds));

        data.bonds = bonds.items;
        data.bond_count = bonds.count;
        drafts[i].data = (scree_piece_data){0};
        TRY_MEMORY(pieces[*piece_count] = piece_create(scratch->memory, &data));
        (*piece_count)++;
    }

    return SCREE_OK;
}
