/* Fragments that touch are joined in three steps: those that one cell of the pattern owns; those that stay
   behind; and then each sliver to a neighbour. The caps between them are simply left out of the piece. */

#include "fracture/cut/grouping.h"

#include "core/disjoint_sets.h"

/* A further island of a cell is a crumb below this share of the mean cell. */
static const double crumb_share = 0.001;

/* Kept at the root of each set of fragments. */
typedef struct cluster {
    fragment sums;
    uint32_t owner;
    double owner_volume; /* of the largest part, which names the owner */
    bool stays;
    bool is_main; /* it has the largest island of some cell of the pattern */
} cluster;

typedef struct grouper {
    cut_state *cut;
    arena *scratch;
    uint32_t count;
    uint32_t *sets;
    cluster *clusters;
    double crumb_volume;
} grouper;

void add_to_contact(contact *touch, vec3 a, vec3 b, vec3 c)
{
    vec3 normal = scaled(area_vector(a, b, c), 0.5);
    double area = length_of(normal);
    double perimeter = taxicab_norm(minus(b, a)) + taxicab_norm(minus(c, b)) + taxicab_norm(minus(a, c));

    touch->area += area;
    touch->area_vector = plus(touch->area_vector, normal);
    touch->moment = plus(touch->moment, scaled(plus(plus(a, b), c), area / 3));

    if (8 * area > touch->width * perimeter)
        touch->width = 8 * area / perimeter;
}

/* A face's triangles follow each other, loop by loop, so a contact is a run of them. */
static scree_status find_contacts(cut_state *cut)
{
    const harvest *all = &cut->all;
    uint32_t cell_count = cut->placed.cells.functions.count;
    contact *last = NULL;

    TRY_MEMORY(cut->first_fragments = ARENA_ARRAY(&cut->memory, uint32_t, (uint64_t)cell_count + 1));
    TRY(LIST_RESERVE(&cut->memory, &cut->contacts, cut->placed.cells.faces.count));

    for (uint32_t cell = 0, i = 0; cell <= cell_count; cell++) {
        while (i < all->fragments.count && all->fragments.items[i].cell < cell)
            i++;

        cut->first_fragments[cell] = i;
    }

    for (uint32_t i = 0; i < all->caps.count; i++) {
        uint32_t first = fragment_beside(cut, 2 * i), second = fragment_beside(cut, 2 * i + 1);
        const uint32_t *points = all->caps.items[i].points;

        if (!last || last->first != first || last->second != second) {
            TRY(LIST_PUSH(&cut->memory, &cut->contacts, (contact){.first = first, .second = second}));
            last = &cut->contacts.items[cut->contacts.count - 1];
        }

        add_to_contact(last, widen(position_of(cut, points[0])), widen(position_of(cut, points[1])),
                       widen(position_of(cut, points[2])));
    }

    return SCREE_OK;
}

static cluster *cluster_of(const grouper *job, uint32_t member)
{
    return &job->clusters[sets_find(job->sets, member)];
}

static void join(grouper *job, uint32_t first, uint32_t second)
{
    cluster *a = cluster_of(job, first), *b = cluster_of(job, second);

    if (a == b)
        return;

    cluster joined = b->owner_volume > a->owner_volume ? *b : *a;

    joined.sums = a->sums;
    joined.is_main = a->is_main || b->is_main;
    absorb_fragment(&joined.sums, &b->sums);

    sets_unite(job->sets, first, second);
    *cluster_of(job, first) = joined;
}

static void join_touching(grouper *job, bool by_owner)
{
    const contact_list *contacts = &job->cut->contacts;

    for (const contact *touch = contacts->items; touch != LIST_END(contacts); touch++) {
        const cluster *a = cluster_of(job, touch->first), *b = cluster_of(job, touch->second);

        if ((by_owner ? a->owner == b->owner : a->stays && b->stays) &&
            !is_hairline(touch, job->cut->solid->tolerance))
            join(job, touch->first, touch->second);
    }
}

/* Also counts the cells of the pattern that hold material. */
static scree_status mark_main_islands(grouper *job)
{
    cut_state *cut = job->cut;

    /* A convex cell is alone in its cut, whatever its number. */
    uint32_t owner_limit = cut->is_peeling ? 1 : cut->placed.cells.functions.count;
    cluster **largest = ARENA_ZEROED(job->scratch, cluster *, owner_limit);
    double volume = 0;
    TRY_MEMORY(largest);

    for (uint32_t i = 0; i < job->count; i++) {
        cluster *part = &job->clusters[i];

        if (job->sets[i] != i || part->owner == STAYS || is_too_thin(&part->sums, cut->solid->tolerance))
            continue;

        cluster **rival = &largest[part->owner % owner_limit];

        cut->owner_count += *rival == NULL;
        volume += part->sums.volume;

        if (!*rival || part->sums.volume > (*rival)->sums.volume)
            *rival = part;
    }

    for (uint32_t i = 0; i < owner_limit; i++)
        if (largest[i])
            largest[i]->is_main = true;

    job->crumb_volume =
        cut->owner_count > 0 && !cut->is_peeling ? crumb_share * volume / cut->owner_count : 0;
    return SCREE_OK;
}

static void mark_what_stays(grouper *job)
{
    const scree_fracture_desc *desc = job->cut->desc;
    vec3 impact = minus(desc->at, job->cut->solid->skin.origin);

    for (cluster *part = job->clusters; part < job->clusters + job->count; part++) {
        vec3 center = is_too_thin(&part->sums, job->cut->solid->tolerance)
                          ? box_center(part->sums.bounds)
                          : scaled(part->sums.moment, 1 / part->sums.volume);

        part->stays =
            part->owner == STAYS || (desc->radius > 0 && length_of(minus(center, impact)) > desc->radius);
    }
}

static bool is_sliver(const grouper *job, const cluster *part)
{
    double min_volume = job->cut->desc->min_volume;

    if (is_too_thin(&part->sums, job->cut->solid->tolerance))
        return true;

    return min_volume > 0 ? part->sums.volume < min_volume
                          : !part->is_main && part->sums.volume < job->crumb_volume;
}

/* Something with a volume of its own must not hang from a hairline. */
static void offer_contact(const grouper *job, uint32_t member, const contact *touch, const contact **best)
{
    uint32_t root = sets_find(job->sets, member);
    double tolerance = job->cut->solid->tolerance;

    if (is_sliver(job, &job->clusters[root]) && (!best[root] || touch->area > best[root]->area) &&
        (!is_hairline(touch, tolerance) ||
         job->clusters[root].sums.volume < 16 * tolerance * job->clusters[root].sums.area))
        best[root] = touch;
}

static scree_status join_slivers(grouper *job)
{
    const contact_list *contacts = &job->cut->contacts;
    const contact **best = ARENA_ZEROED(job->scratch, const contact *, job->count);
    TRY_MEMORY(best);

    for (bool any_joined = true; any_joined;) {
        any_joined = false;

        for (const contact *touch = contacts->items; touch != LIST_END(contacts); touch++) {
            if (cluster_of(job, touch->first) != cluster_of(job, touch->second)) {
                offer_contact(job, touch->first, touch, best);
                offer_contact(job, touch->second, touch, best);
            }
        }

        for (uint32_t i = 0; i < job->count; i++) {
            if (best[i] && is_sliver(job, cluster_of(job, i))) {
                join(job, best[i]->first, best[i]->second);
                any_joined = true;
            }

            best[i] = NULL;
        }
    }

    return SCREE_OK;
}

static scree_status start_drafts(grouper *job)
{
    cut_state *cut = job->cut;
    uint32_t next_tag = cut->first_tag;

    TRY_MEMORY(cut->piece_of = ARENA_ARRAY(&cut->memory, uint32_t, job->count));
    TRY_MEMORY(cut->drafts = ARENA_ARRAY(&cut->memory, draft, job->count));

    for (uint32_t i = 0; i < job->count; i++) {
        const cluster *part = &job->clusters[i];

        if (job->sets[i] != i) {
            cut->piece_of[i] = cut->piece_of[sets_find(job->sets, i)];
            continue;
        }

        cut->piece_of[i] = cut->draft_count;
        cut->drafts[cut->draft_count++] = (draft){
            .data = {.cell = part->owner == STAYS ? 0 : part->owner, .is_remainder = part->stays},
            .tag = cut->is_peeling && !part->stays ? next_tag++ : NO_INDEX,
        };
    }

    return group_by_key(cut->piece_of, job->count, cut->draft_count, &cut->memory, &cut->fragments_by_piece);
}

scree_status group_fragments(cut_state *cut, arena *scratch)
{
    grouper job = {.cut = cut, .scratch = scratch, .count = cut->all.fragments.count};

    TRY(find_contacts(cut));
    TRY_MEMORY(job.sets = sets_create(scratch, job.count));
    TRY_MEMORY(job.clusters = ARENA_ARRAY(scratch, cluster, job.count));

    for (uint32_t i = 0; i < job.count; i++) {
        const fragment *part = &cut->all.fragments.items[i];
        job.clusters[i] = (cluster){
            .sums = *part, .owner = owner_of(&cut->placed, part->cell), .owner_volume = part->volume};
    }

    join_touching(&job, true);
    TRY(mark_main_islands(&job));
    mark_what_stays(&job);
    join_touching(&job, false);
    TRY(join_slivers(&job));
    return start_drafts(&job);
}
