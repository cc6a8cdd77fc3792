/* Clears the speckle that reducing a painting to a few colours leaves. Patches are the connected sets of
   runs with one label, found with union-find. */

#include "core/disjoint_sets.h"
#include "io/image/run_image.h"

enum {
    SMALLEST_PATCH = 24, /* pixels */
    ROUNDS = 4,          /* a speck among specks needs more than one */
};

/* The arrays have an entry for each run. Those of a patch are at its root. */
typedef struct patches {
    run_image *image;
    uint32_t *parents;
    uint32_t *areas;
    uint32_t *hosts; /* the largest of the patch itself and its neighbours */
} patches;

typedef void pair_visitor(patches *found, uint32_t a, uint32_t b);

static uint32_t run_end(const run_image *image, uint32_t y, uint32_t run)
{
    return run + 1 < image->row_starts[y + 1] ? image->runs.items[run + 1].x : image->width;
}

/* Visits each pair of runs that share a side. */
static void visit_neighbours(patches *found, pair_visitor *visit)
{
    const run_image *image = found->image;
    const uint32_t *starts = image->row_starts;

    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t run = starts[y] + 1; run < starts[y + 1]; run++)
            visit(found, run - 1, run);

    for (uint32_t y = 1; y < image->height; y++) {
        for (uint32_t above = starts[y - 1], below = starts[y]; above < starts[y];) {
            uint32_t above_end = run_end(image, y - 1, above);
            uint32_t below_end = run_end(image, y, below);

            visit(found, above, below);
            above += above_end <= below_end;
            below += below_end <= above_end;
        }
    }
}

static void join_if_alike(patches *found, uint32_t a, uint32_t b)
{
    if (found->image->runs.items[a].label == found->image->runs.items[b].label)
        sets_unite(found->parents, a, b);
}

static void offer_host(patches *found, uint32_t patch, uint32_t host)
{
    uint32_t best = found->hosts[patch];

    if (found->areas[host] > found->areas[best] || (found->areas[host] == found->areas[best] && host < best))
        found->hosts[patch] = host;
}

static void offer_each_other(patches *found, uint32_t a, uint32_t b)
{
    if (found->image->runs.items[a].label == EMPTY_LABEL || found->image->runs.items[b].label == EMPTY_LABEL)
        return;

    a = sets_find(found->parents, a);
    b = sets_find(found->parents, b);
    offer_host(found, a, b);
    offer_host(found, b, a);
}

static void merge_equal_runs(run_image *image)
{
    pixel_run *runs = image->runs.items;
    uint32_t kept = 0;

    for (uint32_t y = 0, run = 0; y < image->height; y++) {
        for (; run < image->row_starts[y + 1]; run++)
            if (runs[run].x == 0 || runs[run].label != runs[kept - 1].label)
                runs[kept++] = runs[run];

        image->row_starts[y + 1] = kept;
    }

    image->runs.count = kept;
}

static scree_status absorb_once(run_image *image, arena *scratch)
{
    patches found = {
        .image = image,
        .parents = sets_create(scratch, image->runs.count),
        .areas = ARENA_ZEROED(scratch, uint32_t, image->runs.count),
        .hosts = sets_create(scratch, image->runs.count),
    };

    if (!found.parents || !found.areas || !found.hosts)
        return SCREE_OUT_OF_MEMORY;

    visit_neighbours(&found, join_if_alike);

    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t run = image->row_starts[y]; run < image->row_starts[y + 1]; run++)
            found.areas[sets_find(found.parents, run)] += run_end(image, y, run) - image->runs.items[run].x;

    visit_neighbours(&found, offer_each_other);

    for (uint32_t run = 0; run < image->runs.count; run++) {
        uint32_t patch = sets_find(found.parents, run);

        /* Each host is larger than its guest, so this ends within SMALLEST_PATCH steps, ties apart. */
        for (uint32_t step = 0; step < SMALLEST_PATCH && found.areas[patch] < SMALLEST_PATCH; step++)
            patch = found.hosts[patch];

        image->runs.items[run].label = image->runs.items[patch].label;
    }

    merge_equal_runs(image);
    return SCREE_OK;
}

scree_status absorb_specks(run_image *image, arena *scratch)
{
    arena_mark mark = arena_save(scratch);

    for (uint32_t round = 0; round < ROUNDS; round++) {
        TRY(absorb_once(image, scratch));
        arena_rewind(scratch, mark);
    }

    return SCREE_OK;
}
