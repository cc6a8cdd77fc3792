/* Which bodies are near each other. A body's box is larger than it needs to be, so that it rarely changes,
   and only those that changed look for new pairs. The pairs stay sorted, so their order owes nothing to the
   broad phase or to threads. */

#include "physics/simulation/state.h"

#include "core/sort.h"

/* A new box has room for so many steps, as long as that is not over a few times the body's size. */
static const double STEPS_AHEAD = 8, SIZES_AHEAD = 3;
static const double SLACK_OF_SIZE = 0.1, MOST_SLACK = 0.25;

enum {
    SEARCHES_A_JOB = 32
};

static scree_box stretched_box(scree_box box, vec3 path)
{
    return box_with_point(box_with_point(box, plus(box.min, path)), plus(box.max, path));
}

static vec3 magnitudes(vec3f v)
{
    return (vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

/* What the shape's turned bounds, once their points have moved by `swing`, share with its outer ball. */
static scree_box bounds_of_shape(aabb bounds, ball outer, const placement *at, double swing)
{
    scree_box own = box_of_aabb(bounds);
    matrix3 axes = matrix_of_rotation(at->rotation);
    vec3 half = scaled(box_size(own), 0.5);
    vec3 extent = plus(plus(scaled(magnitudes(axes.x), half.x), scaled(magnitudes(axes.y), half.y)),
                       scaled(magnitudes(axes.z), half.z));
    vec3 middle = plus(at->position, widen(matrix_times(&axes, narrow(box_center(own)))));
    vec3 center = plus(at->position, widen(matrix_times(&axes, outer.center)));
    scree_box turned = box_widened((scree_box){minus(middle, extent), plus(middle, extent)}, swing);
    scree_box round = box_widened((scree_box){center, center}, outer.radius);

    return (scree_box){{greater(turned.min.x, round.min.x), greater(turned.min.y, round.min.y),
                        greater(turned.min.z, round.min.z)},
                       {lesser(turned.max.x, round.max.x), lesser(turned.max.y, round.max.y),
                        lesser(turned.max.z, round.max.z)}};
}

scree_box bounds_of_sweep(const shape *any, const placement *from, vec3 path)
{
    return box_widened(stretched_box(bounds_of_shape(any->bounds, any->outer, from, 0), path),
                       CONTACT_MARGIN);
}

bool refit_box(const simulation *sim, body *moving, bool anyway)
{
    vec3 path = scaled(widen(moving->velocity), sim->now.step);
    double swing = moving->turning_speed * sim->now.step;
    aabb needed = aabb_of_box(
        box_widened(stretched_box(bounds_of_shape(moving->bounds, moving->outer, &moving->at, swing), path),
                    CONTACT_MARGIN / 2));

    if (!anyway && aabb_holds_aabb(&moving->box, &needed))
        return false;

    double size = moving->outer.radius, travel = length_of(path);
    double steps =
        greater(1, STEPS_AHEAD * travel > SIZES_AHEAD * size ? SIZES_AHEAD * size / travel : STEPS_AHEAD);
    double slack = moving->kind == BODY_STATIC ? 0 : lesser(SLACK_OF_SIZE * size, MOST_SLACK);
    scree_box ahead = stretched_box(
        bounds_of_shape(moving->bounds, moving->outer, &moving->at, steps * swing), scaled(path, steps));

    moving->box = aabb_of_box(box_widened(ahead, CONTACT_MARGIN / 2 + slack));
    moving->marks |= MARK_BOX_MOVED;
    return true;
}

typedef LIST_OF(uint64_t) key_list;

typedef struct pair_search {
    simulation *sim;
    uint8_t *marks;
    index_list moved;

    /* For the pairs that stay, by the higher of their two bodies: the lower ones. */
    uint32_t *starts, *lowers;

    spin_lock lock; /* guards the rest, and the arena that `found` grows in */
    arena found_memory;
    key_list found;
    scree_status status;
} pair_search;

static void wake_if_disturbed(pair_search *search, uint32_t a, uint32_t b)
{
    if ((search->marks[a] | search->marks[b]) & MARK_DISTURBED) {
        wake_body(search->sim, &search->sim->now.bodies[a]);
        wake_body(search->sim, &search->sim->now.bodies[b]);
    }
}

static bool pair_lasts(pair_search *search, const pair *old)
{
    const body *bodies = search->sim->now.bodies;
    uint8_t marks = search->marks[old->a] | search->marks[old->b];

    if (!marks)
        return true;

    wake_if_disturbed(search, old->a, old->b);
    return !(marks & MARK_RENEWED) && aabbs_meet(&bodies[old->a].box, &bodies[old->b].box);
}

static void drop_old_pairs(pair_search *search)
{
    simulation_state *now = &search->sim->now;
    uint32_t kept = 0;

    for (uint32_t i = 0; i < now->pair_count; i++) {
        pair *old = &now->pairs[i];
        uint64_t key = pair_key(old->a, old->b);

        if (!pair_lasts(search, old)) {
            heap_free(old->contacts);
            continue;
        }

        if (kept != i)
            now->pairs[kept] = *old;

        search->starts[(key >> 32) + 1]++;
        search->lowers[kept++] = (uint32_t)key;
    }

    now->pair_count = kept;

    for (uint32_t i = 0; i < now->body_count; i++)
        search->starts[i + 1] += search->starts[i];
}

static bool is_known(const pair_search *search, uint64_t key)
{
    uint32_t first = search->starts[key >> 32], count = search->starts[(key >> 32) + 1] - first;

    for (; count > 1; count -= count / 2)
        first += search->lowers[first + count / 2] <= (uint32_t)key ? count / 2 : 0;

    return count > 0 && search->lowers[first] == (uint32_t)key;
}

typedef struct neighbor_search {
    const pair_search *all;
    uint32_t slot;
    arena *scratch;
    key_list found;
    scree_status status;
} neighbor_search;

static bool note_neighbor(void *user, uint32_t other)
{
    neighbor_search *search = user;
    const body *a = &search->all->sim->now.bodies[search->slot], *b = &search->all->sim->now.bodies[other];
    uint64_t key = pair_key(search->slot, other);

    /* Of two that moved, the higher finds the pair. */
    if ((other >= search->slot && search->all->marks[other] & MARK_BOX_MOVED) || is_known(search->all, key))
        return true;

    if ((a->kind == BODY_DYNAMIC || b->kind == BODY_DYNAMIC) && filters_meet(&a->filter, &b->filter))
        search->status = LIST_PUSH(search->scratch, &search->found, key);

    return search->status == SCREE_OK;
}

static void search_neighbors(void *user, uint32_t first, uint32_t end, arena *scratch)
{
    pair_search *all = user;
    neighbor_search search = {.all = all, .scratch = scratch};

    for (uint32_t i = first; i < end && search.status == SCREE_OK; i++) {
        search.slot = all->moved.items[i];
        broad_search(all->sim->broad, all->sim->now.bodies[search.slot].box, note_neighbor, &search);
    }

    spin_acquire(&all->lock);

    for (uint32_t i = 0; i < search.found.count && search.status == SCREE_OK; i++)
        search.status = LIST_PUSH(&all->found_memory, &all->found, search.found.items[i]);

    if (search.status != SCREE_OK)
        all->status = search.status;

    spin_release(&all->lock);
}

static bool key_precedes(const uint64_t *a, const uint64_t *b)
{
    return *a < *b;
}

DEFINE_SORT(sort_keys, uint64_t, key_precedes)

/* Merges from the back, so that each old pair moves once. */
static scree_status insert_new_pairs(pair_search *search)
{
    simulation_state *now = &search->sim->now;
    uint32_t old_end = now->pair_count;

    TRY(search->status);
    TRY(sort_keys(search->found.items, search->found.count, &search->sim->scratch));
    TRY(state_reserve(search->sim, &now->pairs, &now->pair_capacity, (uint64_t)old_end + search->found.count,
                      sizeof(pair)));

    for (uint32_t left = search->found.count; left > 0; left--) {
        uint64_t key = search->found.items[left - 1];
        uint32_t higher = (uint32_t)(key >> 32), lower = (uint32_t)key;
        uint32_t place = search->starts[higher];

        while (place < search->starts[higher + 1] && search->lowers[place] < lower)
            place++;

        memmove(&now->pairs[place + left], &now->pairs[place], (old_end - place) * sizeof(pair));
        old_end = place;

        bool lower_is_smaller = now->bodies[lower].outer.radius < now->bodies[higher].outer.radius;

        now->pairs[place + left - 1] =
            (pair){.a = lower_is_smaller ? higher : lower, .b = lower_is_smaller ? lower : higher};
        wake_if_disturbed(search, lower, higher);
    }

    now->pair_count += search->found.count;
    return SCREE_OK;
}

scree_status find_pairs(simulation *sim)
{
    simulation_state *now = &sim->now;
    pair_search search = {.sim = sim, .found_memory = {.memory = sim->context->memory}};

    if (!now->has_marks)
        return SCREE_OK;

    TRY_MEMORY(search.marks = ARENA_ARRAY(&sim->scratch, uint8_t, now->body_count));
    TRY_MEMORY(search.starts = ARENA_ZEROED(&sim->scratch, uint32_t, now->body_count + 1));
    TRY_MEMORY(search.lowers = ARENA_ARRAY(&sim->scratch, uint32_t, now->pair_count));

    for (uint32_t i = 0; i < now->body_count; i++) {
        search.marks[i] = now->bodies[i].marks;

        if (search.marks[i] & MARK_BOX_MOVED)
            TRY(LIST_PUSH(&sim->scratch, &search.moved, i));
    }

    drop_old_pairs(&search);
    pool_run_ranges(sim->context->workers, search_neighbors, &search, search.moved.count, SEARCHES_A_JOB,
                    &sim->scratch);

    scree_status status = insert_new_pairs(&search);

    arena_destroy(&search.found_memory);
    TRY(status);

    for (uint32_t i = 0; i < now->body_count; i++)
        if (search.marks[i])
            now->bodies[i].marks = 0;

    now->has_marks = false;
    return SCREE_OK;
}
