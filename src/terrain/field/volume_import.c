/* From a user's floats to a volume's tiles.

   One scale serves all samples, so that the surface crosses each edge where it did. It is chosen from the
   edges that cross: to make the usual one about a cell's distance, to leave the gentlest their precision, and
   to let none saturate. Only edges that are far steeper than the rest are scaled on their own. */

#include "core/vector.h"
#include "terrain/field/volume.h"

#include <float.h>

enum {
    /* Values are kept this far around a crossing edge, for normals, edits and the next levels. */
    KEPT_REACH = 3,

    /* The sizes of edges are counted by the top bits of their doubles: 16 classes to each doubling,
       from 2^-160 to 2^160, which holds any difference of floats. */
    CLASS_SHIFT = 48,
    FIRST_CLASS = (1023 - 160) * 16,
    CLASS_COUNT = 320 * 16,

    /* The least change of value along all but a hundredth of the edges, if there is room. */
    GENTLE_EDGE = 256,

    /* Steep edges may lower the scale by this factor. */
    MOST_FLATTENING = 32,
};

/* The median change of a true distance along the edges that cross its surface. */
#define USUAL_EDGE (0.707 * SAMPLE_UNIT)

typedef struct volume_source {
    const scree_terrain_desc *desc;
    volume_field *made;
    double surround; /* as a height */

    uint32_t *edges_by_class;
    uint64_t edge_count;
    double steepest; /* the greatest magnitude at the end of a crossing edge */
    double scale;
} volume_source;

static bool is_inside(const volume_source *from, const int32_t at[3])
{
    const uint32_t *size = from->desc->size;

    return ((uint32_t)at[0] < size[0]) & ((uint32_t)at[1] < size[1]) & ((uint32_t)at[2] < size[2]);
}

static size_t index_of(const volume_source *from, const int32_t at[3])
{
    return (size_t)at[0] +
           from->desc->size[0] * ((size_t)at[1] + (size_t)from->desc->size[1] * (size_t)at[2]);
}

/* How far a sample lies below the iso value, so negative in the solid. */
static double height_at(const volume_source *from, const int32_t at[3])
{
    return is_inside(from, at) ? from->desc->iso - from->desc->samples[index_of(from, at)] : from->surround;
}

static scree_status find_surround(volume_source *from, scree_error *error)
{
    const scree_terrain_desc *desc = from->desc;
    size_t slice = (size_t)desc->size[0] * desc->size[1];
    float least = FLT_MAX;

    for (size_t i = 0; i < slice * desc->size[2]; i++) {
        if (!isfinite(desc->samples[i]))
            return FAIL_AT(error, SCREE_INVALID_ARGUMENT, (int64_t)i,
                           "the volume's sample at (%u, %u, %u) is not a finite number",
                           (unsigned)(i % desc->size[0]), (unsigned)(i % slice / desc->size[0]),
                           (unsigned)(i / slice));

        least = desc->samples[i] < least ? desc->samples[i] : least;
    }

    from->surround = fabs(desc->iso - least);
    return SCREE_OK;
}

/* Marks the tiles near a sample, for now with any index. */
static void keep_values_around(volume_field *made, const int32_t at[3])
{
    uint32_t first[3], last[3];

    for (int axis = 0; axis < 3; axis++) {
        int32_t low = at[axis] + VOLUME_MARGIN - KEPT_REACH;
        uint32_t high = (uint32_t)(at[axis] + VOLUME_MARGIN + KEPT_REACH) / VOLUME_TILE;

        first[axis] = low < 0 ? 0 : (uint32_t)low / VOLUME_TILE;
        last[axis] = high < made->tiles_along[axis] ? high : made->tiles_along[axis] - 1;
    }

    for (uint32_t z = first[2]; z <= last[2]; z++)
        for (uint32_t y = first[1]; y <= last[1]; y++)
            for (uint32_t x = first[0]; x <= last[0]; x++)
                volume_tile_at(made, x, y, z)->values = 0;
}

static uint32_t class_of(double change)
{
    uint64_t bits;

    memcpy(&bits, &change, sizeof bits);
    bits >>= CLASS_SHIFT;
    return bits < FIRST_CLASS ? 0 : (uint32_t)bits - FIRST_CLASS;
}

/* The greatest magnitude at the ends of a sample's crossing edges, or 0 without any. Counts those edges in
   `classes`, unless that is NULL. */
static double survey_edges(const volume_source *from, const int32_t at[3], uint32_t *classes)
{
    double height = height_at(from, at), steepest = 0;

    for (int side = 0; side < 6; side++) {
        int32_t next[3] = {at[0], at[1], at[2]};

        next[side / 2] += side % 2 ? 1 : -1;

        double other = height_at(from, next);

        if ((other < 0) == (height < 0))
            continue;

        steepest = greater(steepest, greater(fabs(height), fabs(other)));

        if (classes)
            classes[class_of(fabs(other - height))]++;
    }

    return steepest;
}

/* Whether a solid sample has only solid around it, as most have. */
static bool is_buried(const volume_source *from, const int32_t at[3], const float *sample)
{
    const uint32_t *size = from->desc->size;
    const size_t strides[3] = {1, size[0], (size_t)size[0] * size[1]};

    for (int axis = 0; axis < 3; axis++)
        if (at[axis] == 0 || (uint32_t)at[axis] == size[axis] - 1 ||
            *(sample - strides[axis]) <= from->desc->iso || sample[strides[axis]] <= from->desc->iso)
            return false;

    return true;
}

/* Notes a solid sample in its tile, and its crossing edges. Each of those has one solid end. */
static void survey_solid_sample(volume_source *from, const int32_t at[3], size_t index)
{
    volume_tile *tile = volume_tile_at(from->made, (uint32_t)(at[0] + VOLUME_MARGIN) / VOLUME_TILE,
                                       (uint32_t)(at[1] + VOLUME_MARGIN) / VOLUME_TILE,
                                       (uint32_t)(at[2] + VOLUME_MARGIN) / VOLUME_TILE);
    uint8_t material = from->desc->materials ? from->desc->materials[index] : 0;

    if (tile->contents == ALL_AIR)
        tile->material = material;
    else if (tile->material != material)
        tile->materials = 0;

    /* If it has air too, it keeps its values, and those set this right. */
    tile->contents = ALL_SOLID;

    if (!is_buried(from, at, from->desc->samples + index)) {
        from->steepest = greater(from->steepest, survey_edges(from, at, from->edges_by_class));
        keep_values_around(from->made, at);
    }
}

static void survey_samples(volume_source *from)
{
    const scree_terrain_desc *desc = from->desc;
    size_t index = 0;

    for (int32_t z = 0; z < (int32_t)desc->size[2]; z++)
        for (int32_t y = 0; y < (int32_t)desc->size[1]; y++)
            for (int32_t x = 0; x < (int32_t)desc->size[0]; x++, index++)
                if (desc->samples[index] > desc->iso)
                    survey_solid_sample(from, (const int32_t[]){x, y, z}, index);

    for (uint32_t i = 0; i < CLASS_COUNT; i++)
        from->edge_count += from->edges_by_class[i];
}

/* About the change along the edge that has this many gentler ones before it. */
static double change_at_rank(const volume_source *from, uint64_t rank)
{
    uint32_t size_class = 0;
    double change;

    for (uint64_t passed = from->edges_by_class[0]; passed <= rank;)
        passed += from->edges_by_class[++size_class];

    uint64_t bits = (2 * (uint64_t)(FIRST_CLASS + size_class) + 1) << (CLASS_SHIFT - 1);

    memcpy(&change, &bits, sizeof change);
    return change;
}

static double choose_scale(const volume_source *from)
{
    double usual = USUAL_EDGE / change_at_rank(from, from->edge_count / 2);
    double precise = GENTLE_EDGE / change_at_rank(from, from->edge_count / 100);

    return greater(lesser(greater(usual, precise), OPEN_AIR / from->steepest), usual / MOST_FLATTENING);
}

static int16_t value_at(const volume_source *from, const int32_t at[3])
{
    double height = height_at(from, at), scale = from->scale;

    if (from->steepest * scale > OPEN_AIR + 1) {
        double steepest = survey_edges(from, at, NULL);

        scale = steepest * scale > OPEN_AIR ? OPEN_AIR / steepest : scale;
    }

    return sample_from(height < 0 ? lesser(height * scale, -1) : height * scale);
}

static void fill_tile(const volume_source *from, const volume_tile *tile, const int32_t corner[3])
{
    const volume_field *made = from->made;

    for (int32_t i = 0; i < VOLUME_TILE_SAMPLES; i++) {
        int32_t at[3] = {corner[0] + i % VOLUME_TILE, corner[1] + i / VOLUME_TILE % VOLUME_TILE,
                         corner[2] + i / (VOLUME_TILE * VOLUME_TILE)};

        if (tile->values != NO_INDEX)
            made->values[tile->values][i] = value_at(from, at);

        if (tile->materials != NO_INDEX)
            made->materials[tile->materials][i] =
                height_at(from, at) < 0 ? from->desc->materials[index_of(from, at)] : tile->material;
    }
}

static scree_status fill_tiles(const volume_source *from)
{
    volume_field *made = from->made;

    for (uint32_t i = 0; i < made->tile_count; i++) {
        volume_tile *tile = &made->tiles[i];

        tile->values = tile->values == NO_INDEX ? NO_INDEX : made->kept_values++;
        tile->materials = tile->materials == NO_INDEX ? NO_INDEX : made->kept_materials++;
    }

    TRY(volume_allocate_samples(made));

    for (uint32_t i = 0; i < made->tile_count; i++) {
        int32_t corner[3];
        uint32_t rest = i;

        for (int axis = 0; axis < 3; axis++) {
            corner[axis] = (int32_t)(rest % made->tiles_along[axis]) * VOLUME_TILE - VOLUME_MARGIN;
            rest /= made->tiles_along[axis];
        }

        if (made->tiles[i].values != NO_INDEX || made->tiles[i].materials != NO_INDEX)
            fill_tile(from, &made->tiles[i], corner);
    }

    return SCREE_OK;
}

scree_status volume_import(field *made, const scree_terrain_desc *desc, arena *scratch, scree_error *error)
{
    volume_source from = {.desc = desc, .made = (volume_field *)made};

    if (!desc->samples)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the terrain's field is a volume, and `samples` is NULL");

    TRY(field_check_range(desc->iso, -FLT_MAX, FLT_MAX, "`iso`", error));
    TRY(volume_set_size(from.made, desc->size, error));
    TRY(volume_allocate_tiles(from.made));
    TRY(find_surround(&from, error));
    TRY_MEMORY(from.edges_by_class = ARENA_ZEROED(scratch, uint32_t, CLASS_COUNT));

    survey_samples(&from);

    if (from.edge_count > 0)
        from.scale = choose_scale(&from);

    TRY(fill_tiles(&from));
    volume_survey(from.made);
    return SCREE_OK;
}
