/* Sampling an asteroid's form, a run of samples along X at a time. The loops have no
   branch, so compilers turn them into vector code, and what is the same all along a run is worked out once.
 */

#include "rules/matter/rock_form.h"

#include "rules/terms/materials.h"

#include <string.h>

enum {
    RUN = GRAIN_RUN, /* at most */
    LANES = 4,
};

#define LOBE_REACH 5.0F   /* cells, beyond the blend; a row that passes further away ignores it */
#define FAR_OUTSIDE 64.0F /* cells */
#define CORE_SQUARE 1e-6F /* keeps the slope at the centre of a lobe from zero */

/* A crater is a parabolic bowl, inside a rim of this share of its depth. The rim falls away until the squared
   distance is CRATER_SKIRT times the squared radius. */
#define CRATER_RIM 0.25F
#define CRATER_SKIRT 2.5F

/* In cells: craters that overlap dig no deeper, and dust lies in those that are this deep. */
#define DEEPEST_DENT 4.5F
#define DUSTY_DENT 0.6F
#define DUST_DEPTH 2.0F

typedef struct sample_run {
    int32_t first[3];
    size_t length; /* a multiple of LANES */
    float x[RUN], y, z;
    float distances[RUN], dents[RUN];
} sample_run;

static inline float least(float a, float b)
{
    return a < b ? a : b;
}

static inline float most(float a, float b)
{
    return a > b ? a : b;
}

/* The same as most(a, 0), in a form that compilers do not turn into a branch. */
static inline float positive_part(float a)
{
    return 0.5F * (a + fabsf(a));
}

/* The distance is the ellipsoid's implicit value over its slope, and lobes unite by the quadratic smooth
   minimum (both after Quilez). A value that rose slowly along the long axis would let the grain make islands
   there. */
static void add_lobe(sample_run *run, rock_lobe lobe, float blend)
{
    float y = (run->y - lobe.center.y) * lobe.per_radii.y, z = (run->z - lobe.center.z) * lobe.per_radii.z;
    float y_slope = y * lobe.per_radii.y, z_slope = z * lobe.per_radii.z, fillet = 0.25F / blend;
    float across = y * y + z * z + CORE_SQUARE * lobe.girth * lobe.girth;
    float slope_across = y_slope * y_slope + z_slope * z_slope + CORE_SQUARE;

    if ((sqrtf(across) - 1) * lobe.girth > blend + LOBE_REACH)
        return;

    for (size_t i = 0; i < run->length; i++) {
        float x = (run->x[i] - lobe.center.x) * lobe.per_radii.x;
        float x_slope = x * lobe.per_radii.x, reach = sqrtf(x * x + across);
        float distance = (reach - 1) * reach / sqrtf(x_slope * x_slope + slope_across);
        float closeness = positive_part(blend - fabsf(distance - run->distances[i]));

        run->distances[i] = least(distance, run->distances[i]) - closeness * closeness * fillet;
    }
}

static void cut_facet(sample_run *run, rock_facet facet)
{
    float rest = run->y * facet.normal.y + run->z * facet.normal.z - facet.offset;

    for (size_t i = 0; i < run->length; i++)
        run->distances[i] = most(run->distances[i], run->x[i] * facet.normal.x + rest);
}

static void dig_crater(sample_run *run, rock_crater crater)
{
    float y = run->y - crater.center.y, z = run->z - crater.center.z, across = y * y + z * z;

    if (across * crater.per_squared_radius >= CRATER_SKIRT)
        return;

    for (size_t i = 0; i < run->length; i++) {
        float x = run->x[i] - crater.center.x, spread = (x * x + across) * crater.per_squared_radius;
        float skirt = positive_part(CRATER_SKIRT - spread) * (1 / (CRATER_SKIRT - 1));

        run->dents[i] -= crater.depth * least(spread + (CRATER_RIM - 1), skirt * skirt * CRATER_RIM);
    }
}

static const float *grain_of(const rock_form *form, const sample_run *run, const int32_t from[3])
{
    return grain_at(form->tile, run->first[0] + from[0], run->first[1] + from[1], run->first[2] + from[2]);
}

static void find_distances(const rock_form *form, sample_run *restrict run)
{
    const float *rough = grain_of(form, run, form->rough_from);

    run->y = (float)run->first[1];
    run->z = (float)run->first[2];

    for (size_t i = 0; i < run->length; i++) {
        run->x[i] = (float)(run->first[0] + (int32_t)i);
        run->distances[i] = FAR_OUTSIDE;
        run->dents[i] = 0;
    }

    for (uint32_t i = 0; i < form->lobe_count; i++)
        add_lobe(run, form->lobes[i], form->blend);

    for (uint32_t i = 0; i < form->facet_count; i++)
        cut_facet(run, form->facets[i]);

    for (uint32_t i = 0; i < form->crater_count; i++)
        dig_crater(run, form->craters[i]);

    for (size_t i = 0; i < run->length; i++)
        run->distances[i] += least(run->dents[i], DEEPEST_DENT) + form->roughness * rough[i];
}

static void find_materials(const rock_form *form, const sample_run *run, uint8_t materials[restrict RUN])
{
    const float *ore = grain_of(form, run, form->ore_from);

    for (size_t i = 0; i < run->length; i++) {
        int is_dust = (run->dents[i] > DUSTY_DENT) & (run->distances[i] > -DUST_DEPTH);
        int bedrock = ore[i] > form->ore_above ? MATERIAL_ORE : MATERIAL_ROCK;

        materials[i] = (uint8_t)(is_dust ? MATERIAL_DUST : bedrock);
    }
}

void sample_rock(void *user, const scree_sample_block *block)
{
    /* The samples of a coarser level are not next to each other, so each is the first of a run. */
    uint32_t stride = block->step == 1 ? RUN : 1;
    size_t filled = 0;

    for (uint32_t z = 0; z < block->size[2]; z++) {
        for (uint32_t y = 0; y < block->size[1]; y++) {
            for (uint32_t x = 0; x < block->size[0]; x += stride) {
                uint32_t count = block->size[0] - x < stride ? block->size[0] - x : stride;
                uint8_t materials[RUN];
                sample_run run;

                run.length = (size_t)(count + LANES - 1) / LANES * LANES;
                run.first[0] = block->origin[0] + (int32_t)(x * block->step);
                run.first[1] = block->origin[1] + (int32_t)(y * block->step);
                run.first[2] = block->origin[2] + (int32_t)(z * block->step);
                find_distances(user, &run);
                find_materials(user, &run, materials);

                memcpy(block->distances + filled, run.distances, count * sizeof(float));
                memcpy(block->materials + filled, materials, count);
                filled += count;
            }
        }
    }
}
