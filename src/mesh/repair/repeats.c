/* Triangles on the same three points form a stack. Stacks that adjoin form a patch, which is judged as one:
   - if the single triangles around it are closed with all of it, it is where parts touch or overlap, and is
     left for the union;
   - anywhere else it is a double-sided or repeated surface, and one triangle of each stack stays. */

#include "mesh/repair/repair.h"

#include "core/disjoint_sets.h"

typedef struct stack {
    uint32_t height; /* 0 unless this triangle is the first of its stack */
    int32_t votes;   /* at a patch's root: for keeping all, less those for keeping one */
} stack;

typedef struct stacker {
    repair *job;
    uint32_t *firsts; /* for each triangle, the first of its stack */
    uint32_t *patches;
    stack *stacks;
} stacker;

/* Stacks join across an edge that has nothing else. An edge where a patch ends against singles votes. */
static void survey_edge(stacker *state, uint32_t first_side, bool *is_seen)
{
    const uint32_t *rings = state->job->links.rings;
    uint32_t sides = 0, singles = 0, tall_stacks = 0, tall = NO_INDEX;

    for (uint32_t side = first_side; !is_seen[side]; side = rings[side]) {
        uint32_t height = state->stacks[side / 3].height;

        is_seen[side] = true;
        sides++;
        singles += height == 1;
        tall_stacks += height > 1;
        tall = height > 1 ? side / 3 : tall;
    }

    if (singles > 0 && tall_stacks % 2 == 1)
        state->stacks[tall].votes += sides % 2 == 0 ? 1 : -1;

    for (uint32_t side = first_side; singles == 0 && sides-- > 0; side = rings[side])
        sets_unite(state->patches, state->firsts[side / 3], tall);
}

static void thin_out_stacks(stacker *state)
{
    repair *job = state->job;

    for (uint32_t t = 0; t < job->skin.triangles.count; t++)
        if (sets_find(state->patches, t) != t)
            state->stacks[sets_find(state->patches, t)].votes += state->stacks[t].votes;

    for (uint32_t t = 0; t < job->skin.triangles.count; t++)
        if (state->firsts[t] != t && state->stacks[sets_find(state->patches, state->firsts[t])].votes <= 0)
            job->skin.triangles.items[t].tag |= TAG_DROPPED;
}

scree_status drop_repeats(repair *job)
{
    const uint32_t count = job->skin.triangles.count;
    arena_mark mark = arena_save(job->scratch);
    stacker state = {.job = job};
    bool any_repeated = false;

    TRY_MEMORY(state.firsts = ARENA_ARRAY(job->scratch, uint32_t, count));
    TRY_MEMORY(state.stacks = ARENA_ZEROED(job->scratch, stack, count));
    TRY(find_stacks(&job->links, job->scratch, state.firsts));

    for (uint32_t t = 0; t < count; t++) {
        state.stacks[state.firsts[t]].height++;
        any_repeated |= state.firsts[t] != t;
    }

    if (any_repeated) {
        bool *is_seen = ARENA_ZEROED(job->scratch, bool, job->links.count);

        TRY_MEMORY(is_seen);
        TRY_MEMORY(state.patches = sets_create(job->scratch, count));

        for (uint32_t side = 0; side < job->links.count; side++)
            survey_edge(&state, side, is_seen);

        thin_out_stacks(&state);
    }

    arena_rewind(job->scratch, mark);
    return any_repeated ? relink(job) : SCREE_OK;
}
