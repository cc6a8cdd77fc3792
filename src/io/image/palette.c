/* Colour reduction by k-means (Lloyd 1982) over a histogram. Each new cluster starts at the bin that the
   others fit worst. All arithmetic is in integers, so the outcome is the same everywhere. */

#include "io/image/palette.h"

#include "core/sort.h"
#include "io/color.h"

enum {
    BIN_COUNT = 1 << 15,
    MOST_CLUSTERS = 16,
    ROUNDS_A_CLUSTER = 4,
    CLOSE_ENOUGH = 9 * 12 * 12, /* the color_distance of 12 in each channel */
};

typedef struct ranked_color {
    uint64_t pixel_count;
    uint32_t color, index;
} ranked_color;

static bool is_commoner(const ranked_color *a, const ranked_color *b)
{
    return a->pixel_count != b->pixel_count ? a->pixel_count > b->pixel_count : a->color < b->color;
}

DEFINE_SORT(sort_colors, ranked_color, is_commoner)

static uint32_t bin_of(uint32_t color)
{
    return color_channel(color, RED) >> 3 << 10 | color_channel(color, GREEN) >> 3 << 5 |
           color_channel(color, BLUE) >> 3;
}

static void add_to_bin(color_bin *bin, uint32_t color, uint64_t pixel_count)
{
    for (uint32_t channel = RED; channel <= BLUE; channel++)
        bin->sums[channel] += color_channel(color, channel) * pixel_count;

    bin->count += pixel_count;
}

static void find_means(color_bin *bins, uint32_t count)
{
    for (color_bin *bin = bins; bin < bins + count; bin++)
        if (bin->count > 0)
            bin->color = opaque_color((uint32_t)(bin->sums[RED] / bin->count),
                                      (uint32_t)(bin->sums[GREEN] / bin->count),
                                      (uint32_t)(bin->sums[BLUE] / bin->count));
}

palette *palette_create(arena *scratch)
{
    palette *colors = ARENA_ZEROED(scratch, palette, 1);
    color_bin *bins = ARENA_ZEROED(scratch, color_bin, BIN_COUNT);

    if (!colors || !bins)
        return NULL;

    colors->distinct = (key_table){.scratch = scratch, .key_size = sizeof(uint32_t)};
    colors->bins = bins;
    return colors;
}

scree_status palette_count(palette *colors, uint32_t color, uint32_t pixel_count)
{
    uint32_t index;

    add_to_bin(&colors->bins[bin_of(color)], color, pixel_count);

    if (colors->is_reduced)
        return SCREE_OK;

    TRY(key_table_add(&colors->distinct, &color, &index));
    colors->is_reduced = index == SCREE_MAX_MATERIALS;

    if (!colors->is_reduced)
        add_to_bin(&colors->distinct_bins[index], color, pixel_count);

    return SCREE_OK;
}

/* Gives each bin to its nearest cluster, and moves each cluster to its mean.
   Returns the bin with the most error, or NULL if all are close enough. */
static const color_bin *refine_clusters(color_bin *bins, color_bin *clusters, uint32_t count)
{
    const color_bin *worst = NULL;
    uint64_t worst_error = 0;

    for (uint32_t i = 0; i < count; i++)
        clusters[i] = (color_bin){.color = clusters[i].color};

    for (color_bin *bin = bins; bin < bins + BIN_COUNT; bin++) {
        uint32_t nearest = UINT32_MAX;

        if (bin->count == 0)
            continue;

        for (uint32_t i = 0; i < count; i++) {
            uint32_t distance = color_distance(bin->color, clusters[i].color);

            bin->material = distance < nearest ? i : bin->material;
            nearest = distance < nearest ? distance : nearest;
        }

        add_to_bin(&clusters[bin->material], bin->color, bin->count);

        if (nearest > CLOSE_ENOUGH && nearest * bin->count > worst_error) {
            worst = bin;
            worst_error = nearest * bin->count;
        }
    }

    find_means(clusters, count);
    return worst;
}

static uint32_t find_clusters(color_bin *bins, color_bin *clusters)
{
    find_means(bins, BIN_COUNT);

    for (uint32_t count = 1;; count++) {
        const color_bin *worst = NULL;

        for (uint32_t round = 0; round < ROUNDS_A_CLUSTER; round++)
            worst = refine_clusters(bins, clusters, count);

        if (!worst || count == MOST_CLUSTERS)
            return count;

        clusters[count].color = worst->color;
    }
}

/* Gives each of the chosen colours its material. */
static scree_status rank_colors(palette *colors, color_bin *chosen)
{
    ranked_color ranks[SCREE_MAX_MATERIALS];

    for (uint32_t i = 0; i < colors->count; i++)
        ranks[i] = (ranked_color){chosen[i].count, chosen[i].color, i};

    TRY(sort_colors(ranks, colors->count, colors->distinct.scratch));

    for (uint32_t material = 0; material < colors->count; material++) {
        chosen[ranks[material].index].material = material;
        colors->colors[material] = ranks[material].color;
    }

    return SCREE_OK;
}

scree_status palette_choose(palette *colors)
{
    if (!colors->is_reduced) {
        colors->count = colors->distinct.count;
        find_means(colors->distinct_bins, colors->count);
        return rank_colors(colors, colors->distinct_bins);
    }

    color_bin clusters[MOST_CLUSTERS] = {0};

    colors->count = find_clusters(colors->bins, clusters);
    TRY(rank_colors(colors, clusters));

    for (uint32_t i = 0; i < BIN_COUNT; i++)
        colors->bins[i].material = clusters[colors->bins[i].material].material;

    return SCREE_OK;
}

uint32_t palette_material(const palette *colors, uint32_t color)
{
    if (colors->is_reduced)
        return colors->bins[bin_of(color)].material;

    return colors->distinct_bins[key_table_find(&colors->distinct, &color)].material;
}
