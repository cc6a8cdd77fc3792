/* Each family lays out its lobes at any size. They are then scaled to the asteroid's length, and the facets
   and the craters are fitted to them. */

#include "rules/matter/rock_form.h"

#include "core/random.h"
#include "core/trig.h"
#include "rules/terms/tuning.h"

/* Cells by which fillets, grain and rims may stand out from the lobes. */
#define ROOM_AROUND 5

typedef struct ellipsoid {
    vec3 center, radii;
} ellipsoid;

typedef struct sketch {
    random_stream random;
    ellipsoid lobes[MOST_ROCK_LOBES];
    uint32_t lobe_count;
    vec3 tips[2]; /* the ends of its length, which no facet or crater takes away */
} sketch;

typedef struct family_traits {
    void (*lay_out)(sketch *draft);
    double blend; /* of the radius */
    uint32_t facet_count, crater_count;
    double deepest_facet; /* the share that it may take of the rock's reach in its direction */
    double widest_crater; /* of its lobe's girth */
    double roughness;     /* of the radius */
} family_traits;

static double between(sketch *draft, double low, double high)
{
    return random_between(&draft->random, low, high);
}

static vec3 within(sketch *draft, vec3 low, vec3 high)
{
    vec3 point;

    point.x = between(draft, low.x, high.x);
    point.y = between(draft, low.y, high.y);
    point.z = between(draft, low.z, high.z);
    return point;
}

static vec3 any_direction(sketch *draft)
{
    double height = between(draft, -1, 1), across = sqrt(1 - height * height);
    scree_vec2 around = unit_vector(between(draft, 0, 1));

    return (vec3){across * around.x, height, across * around.y};
}

static double least_of(vec3 v)
{
    return lesser(v.x, lesser(v.y, v.z));
}

/* Lobes */

/* Each of its radii is up to a fifth less than it is given. */
static void add_lobe(sketch *draft, vec3 center, vec3 radii)
{
    draft->lobes[draft->lobe_count++] = (ellipsoid){center, within(draft, scaled(radii, 0.8), radii)};
}

static void add_ball(sketch *draft, vec3 center, double radius)
{
    add_lobe(draft, center, (vec3){radius, radius, radius});
}

static void lay_out_round(sketch *draft)
{
    add_lobe(draft, (vec3){0}, (vec3){1.05, 0.95, 0.92});
    add_ball(draft, scaled(any_direction(draft), 0.4), 0.62);
}

static void lay_out_long(sketch *draft)
{
    double bend = between(draft, 0, 0.22);

    add_lobe(draft, (vec3){-0.5, 0, 0}, (vec3){0.55, 0.42, 0.4});
    add_lobe(draft, (vec3){0, bend, 0}, (vec3){0.6, 0.4, 0.42});
    add_lobe(draft, (vec3){0.55, 0, bend / 2}, (vec3){0.5, 0.33, 0.33});
}

static void lay_out_lobed(sketch *draft)
{
    add_ball(draft, (vec3){0}, 0.5);
    add_ball(draft, within(draft, (vec3){-0.6, -0.2, -0.2}, (vec3){-0.5, 0.1, 0.2}), 0.54);
    add_ball(draft, within(draft, (vec3){0.5, -0.3, -0.2}, (vec3){0.6, 0, 0.2}), 0.46);
    add_ball(draft, within(draft, (vec3){-0.1, 0.4, -0.3}, (vec3){0.2, 0.55, 0.3}), 0.44);
}

static void lay_out_dumbbell(sketch *draft)
{
    add_lobe(draft, (vec3){-0.6, 0, 0}, (vec3){0.45, 0.52, 0.5});
    add_lobe(draft, (vec3){0.62, between(draft, -0.1, 0.1), 0}, (vec3){0.42, 0.42, 0.44});
    add_lobe(draft, (vec3){0}, (vec3){0.8, 0.21, 0.21});
}

static void lay_out_flat(sketch *draft)
{
    add_lobe(draft, (vec3){0}, (vec3){1.1, 0.36, 0.85});
    add_lobe(draft, within(draft, (vec3){-0.5, -0.1, -0.4}, (vec3){0.5, 0.1, 0.4}), (vec3){0.6, 0.34, 0.55});
}

static void lay_out_cratered(sketch *draft)
{
    add_lobe(draft, (vec3){0}, (vec3){1.1, 0.92, 0.9});
}

/* One side is much the heavier, and a third of them are open at the other. */
static void lay_out_arch(sketch *draft)
{
    int32_t skipped = random_below(&draft->random, 3) == 0 ? 1 : 0;
    double height = between(draft, 0.64, 0.74), twist = between(draft, -0.2, 0.2);

    for (int32_t i = skipped; i < MOST_ROCK_LOBES - skipped; i++) {
        scree_vec2 toward = unit_vector(0.25 + (i + 0.5) / MOST_ROCK_LOBES);
        double girth = 0.31 - 0.06 * toward.y;
        vec3 center = {0.76 * toward.x, height * toward.y, 2 * twist * toward.x * toward.y};

        add_lobe(draft, center, (vec3){girth, girth, 1.25 * girth});
    }
}

static void lay_out_shard(sketch *draft)
{
    add_lobe(draft, (vec3){0}, (vec3){1.1, 0.85, 0.75});
}

static const family_traits families[ROCK_FAMILY_COUNT] = {
    [ROCK_ROUND] = {lay_out_round, 0.25, 8, 10, 0.22, 0.42, 0.17},
    [ROCK_LONG] = {lay_out_long, 0.15, 8, 10, 0.2, 0.65, 0.15},
    [ROCK_LOBED] = {lay_out_lobed, 0.12, 9, 10, 0.2, 0.6, 0.18},
    [ROCK_DUMBBELL] = {lay_out_dumbbell, 0.1, 9, 8, 0.16, 0.6, 0.14},
    [ROCK_FLAT] = {lay_out_flat, 0.15, 9, 8, 0.26, 0.8, 0.12},
    [ROCK_CRATERED] = {lay_out_cratered, 0.2, 3, MOST_ROCK_CRATERS, 0.14, 0.55, 0.1},
    [ROCK_ARCH] = {lay_out_arch, 0.22, 9, 5, 0.12, 0.7, 0.13},
    [ROCK_SHARD] = {lay_out_shard, 0.2, MOST_ROCK_FACETS, 4, 0.42, 0.3, 0.09},
};

/* Puts the tips at x = -radius and x = radius. */
static void fit_lobes(sketch *draft, double radius)
{
    const ellipsoid *first = draft->lobes, *last = draft->lobes;

    for (const ellipsoid *lobe = draft->lobes; lobe < draft->lobes + draft->lobe_count; lobe++) {
        first = lobe->center.x - lobe->radii.x < first->center.x - first->radii.x ? lobe : first;
        last = lobe->center.x + lobe->radii.x > last->center.x + last->radii.x ? lobe : last;
    }

    double low = first->center.x - first->radii.x, high = last->center.x + last->radii.x;
    double scale = 2 * radius / (high - low);

    for (ellipsoid *lobe = draft->lobes; lobe < draft->lobes + draft->lobe_count; lobe++) {
        lobe->center = scaled(minus(lobe->center, (vec3){(low + high) / 2, 0, 0}), scale);
        lobe->radii = scaled(lobe->radii, scale);
    }

    draft->tips[0] = (vec3){-radius, first->center.y, first->center.z};
    draft->tips[1] = (vec3){radius, last->center.y, last->center.z};
}

static vec3 stretched(vec3 v, vec3 factors)
{
    return (vec3){v.x * factors.x, v.y * factors.y, v.z * factors.z};
}

/* How far the lobes reach in a direction. */
static double reach_along(const sketch *draft, vec3 direction)
{
    double reach = -INFINITY;

    for (const ellipsoid *lobe = draft->lobes; lobe < draft->lobes + draft->lobe_count; lobe++)
        reach = greater(reach, dot(lobe->center, direction) + length_of(stretched(direction, lobe->radii)));

    return reach;
}

static void set_lobes(rock_form *form, const sketch *draft)
{
    for (const ellipsoid *lobe = draft->lobes; lobe < draft->lobes + draft->lobe_count; lobe++)
        form->lobes[form->lobe_count++] = (rock_lobe){
            .center = narrow(lobe->center),
            .per_radii = narrow((vec3){1 / lobe->radii.x, 1 / lobe->radii.y, 1 / lobe->radii.z}),
            .girth = (float)least_of(lobe->radii),
        };

    for (int axis = 0; axis < 3; axis++) {
        vec3 ahead = {axis == 0, axis == 1, axis == 2};

        form->min[axis] = -(int32_t)ceil(reach_along(draft, scaled(ahead, -1))) - ROOM_AROUND;
        form->max[axis] = (int32_t)ceil(reach_along(draft, ahead)) + ROOM_AROUND;
    }
}

/* Facets and craters */

static void add_facet(rock_form *form, sketch *draft, double deepest)
{
    vec3 normal = any_direction(draft);
    double offset = reach_along(draft, normal) * (1 - between(draft, 0.4 * deepest, deepest));

    offset = greater(offset, greater(dot(draft->tips[0], normal), dot(draft->tips[1], normal)));
    form->facets[form->facet_count++] = (rock_facet){narrow(normal), (float)offset};
}

static vec3 behind_facets(const rock_form *form, vec3 point)
{
    for (const rock_facet *facet = form->facets; facet < form->facets + form->facet_count; facet++) {
        vec3 normal = widen(facet->normal);

        point = minus(point, scaled(normal, greater(dot(point, normal) - facet->offset, 0)));
    }

    return point;
}

static bool is_buried(const sketch *draft, const ellipsoid *own, vec3 point)
{
    for (const ellipsoid *lobe = draft->lobes; lobe < draft->lobes + draft->lobe_count; lobe++) {
        vec3 per_radii = {1 / lobe->radii.x, 1 / lobe->radii.y, 1 / lobe->radii.z};

        if (lobe != own && length_of(stretched(minus(point, lobe->center), per_radii)) < 1)
            return true;
    }

    return false;
}

/* A few are large, and most are small. One that would make a cave, or wear a tip away, is left out. */
static void add_crater(rock_form *form, sketch *draft, double widest)
{
    const double least_radius = 2.2;

    const ellipsoid *lobe = &draft->lobes[random_below(&draft->random, draft->lobe_count)];
    vec3 center = behind_facets(form, plus(lobe->center, stretched(any_direction(draft), lobe->radii)));
    double radius = least_of(lobe->radii) * widest * (0.4 + 1.8 / (3 + form->crater_count));
    double depth = radius * between(draft, 0.32, 0.48);

    if (radius < least_radius || is_buried(draft, lobe, center) ||
        length_of(minus(center, draft->tips[0])) < radius ||
        length_of(minus(center, draft->tips[1])) < radius)
        return;

    form->craters[form->crater_count++] =
        (rock_crater){narrow(center), (float)(1 / (radius * radius)), (float)depth};
}

static void set_grain(rock_form *form, sketch *draft, double roughness)
{
    form->roughness = (float)(roughness * between(draft, 0.8, 1.25));
    form->ore_above = (float)between(draft, RICHEST_ORE_GRAIN, POOREST_ORE_GRAIN);

    for (int axis = 0; axis < 3; axis++) {
        form->rough_from[axis] = (int32_t)random_below(&draft->random, GRAIN_SIDE);
        form->ore_from[axis] = (int32_t)random_below(&draft->random, GRAIN_SIDE);
    }
}

void rock_form_draw(rock_form *form, const grain *tile, uint64_t seed, double radius)
{
    const family_traits *family = &families[seed % ROCK_FAMILY_COUNT];
    double cells = greater(FEWEST_RADIUS_CELLS, lesser(radius / ASTEROID_CELL_SIZE, MOST_RADIUS_CELLS));
    sketch draft = {.random = {seed}};

    *form = (rock_form){.cell_size = radius / cells, .blend = (float)(family->blend * cells), .tile = tile};

    family->lay_out(&draft);
    fit_lobes(&draft, cells);
    set_lobes(form, &draft);
    set_grain(form, &draft, family->roughness * cells);

    for (uint32_t i = 0; i < family->facet_count; i++)
        add_facet(form, &draft, family->deepest_facet);

    for (uint32_t i = 0; i < family->crater_count; i++)
        add_crater(form, &draft, family->widest_crater);
}
