/* Random shapes of cubes, cut by sites, planes and boxes on the same lattice: nearly every decision is a tie.
   `fracture_lattice FIRST COUNT` runs other seeds. */

#include "core/random.h"
#include "support/breaking.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 4,
    MOST_SITES = 24,
    MOST_PLANES = 24,
};

static uint64_t first_seed = 0, seed_count = 250;

typedef struct trial {
    random_stream random;
    double unit; /* the side of a cube */
    vec3 sites[MOST_SITES];
    scree_plane planes[MOST_PLANES];
    uint32_t cell_sizes[MOST_PLANES];
    scree_pattern_desc cells;
    scree_fracture_desc hit;
} trial;

typedef void (*pattern_drawer)(trial *draw);

static int draw_between(trial *draw, int low, int high)
{
    return low + (int)random_below(&draw->random, (uint32_t)(high - low + 1));
}

static vec3 draw_vector(trial *draw, int low, int high)
{
    vec3 vector;

    vector.x = draw_between(draw, low, high);
    vector.y = draw_between(draw, low, high);
    vector.z = draw_between(draw, low, high);
    return vector;
}

/* On the lattice, or halfway along its edges, faces or cubes. */
static vec3 draw_point(trial *draw)
{
    return scaled(draw_vector(draw, 0, 2 * SIDE), draw->unit / 2);
}

/* Cubes may meet along no more than an edge or at a corner. */
static test_shape draw_shape(trial *draw)
{
    char cells[SIDE * SIDE * SIDE];
    vec3 size = draw_vector(draw, 1, SIDE);
    int density = draw_between(draw, 4, 10);

    for (size_t i = 0; i < sizeof cells; i++)
        cells[i] = i == 0 || draw_between(draw, 1, 10) <= density ? '#' : '.';

    return shape_moved(shape_of_cubes((int)size.x, (int)size.y, (int)size.z, cells), draw->unit, (vec3){0});
}

static void draw_sites(trial *draw)
{
    uint32_t count = 0;
    bool is_coarse = draw_between(draw, 0, 1);

    for (int tries = draw_between(draw, 2, MOST_SITES); tries > 0; tries--) {
        vec3 site = is_coarse
                        ? scaled(plus(draw_vector(draw, 0, SIDE - 1), (vec3){0.5, 0.5, 0.5}), draw->unit)
                        : draw_point(draw);
        bool is_new = true;

        for (uint32_t i = 0; i < count; i++)
            is_new &= taxicab_norm(minus(site, draw->sites[i])) > 0;

        if (is_new)
            draw->sites[count++] = site;
    }

    draw->cells = sites_pattern(draw->sites, count);
}

static scree_plane draw_plane(trial *draw)
{
    vec3 normal = {0};

    while (taxicab_norm(normal) == 0)
        normal = draw_vector(draw, -1, 1);

    return (scree_plane){normal, dot(normal, draw_point(draw))};
}

static void draw_planes(trial *draw)
{
    draw->cells = planes_pattern(draw->planes, (size_t)draw_between(draw, 1, 7));

    for (uint32_t i = 0; i < draw->cells.plane_count; i++)
        draw->planes[i] = draw_plane(draw);
}

static void draw_convex_cells(trial *draw)
{
    scree_pattern_desc *cells = &draw->cells;

    *cells = (scree_pattern_desc){
        .kind = SCREE_PATTERN_CELLS, .planes = draw->planes, .cell_sizes = draw->cell_sizes};
    cells->cell_count = (uint32_t)draw_between(draw, 1, 4);

    for (uint32_t i = 0; i < cells->cell_count; i++) {
        draw->cell_sizes[i] = (uint32_t)draw_between(draw, 1, 4);

        for (uint32_t k = 0; k < draw->cell_sizes[i]; k++)
            draw->planes[cells->plane_count++] = draw_plane(draw);
    }
}

/* A turn about (1, 1, 1) that swaps the axes keeps the pattern on the lattice, but for rounding. */
static void draw_hit(trial *draw, const scree_solid *solid)
{
    draw->hit = (scree_fracture_desc){.inside_material = info_of_solid(solid).material_count};

    if (draw_between(draw, 0, 3) == 0)
        draw->hit.radius = draw->unit * draw_between(draw, 1, 5);

    if (draw_between(draw, 0, 7) == 0)
        draw->hit.min_volume = draw->unit * draw->unit * draw->unit / 2;

    if (draw_between(draw, 0, 3) == 0)
        for (int i = 0; i < 4; i++)
            draw->hit.rotation[i] = 0.3;
}

/* Breaks the solid, and puts one of its pieces in its place. Returns false after a fault, which it prints. */
static bool break_once(trial *draw, scree_solid **solid, const char *label)
{
    scree_error error = {0};
    scree_pattern *pattern = new_pattern(draw->cells);
    scree_fracture *fracture = scree_fracture_create(*solid, pattern, &draw->hit, &error);
    piece_tally tally = {0};

    if (fracture)
        tally = check_pieces(*solid, &draw->hit, fracture);

    bool is_sound = fracture && tally.fault[0] == '\0';

    if (is_sound) {
        scree_solid_destroy(*solid);
        *solid = new_solid_from_piece(result_of(fracture).pieces[random_below(&draw->random, tally.pieces)]);
    } else {
        print_error("%s: %s%s\n", label, error.message, tally.fault);
    }

    scree_fracture_destroy(fracture);
    scree_pattern_destroy(pattern);
    return is_sound;
}

static bool run_trial(uint64_t seed, double unit, pattern_drawer draw_pattern)
{
    trial draw = {.random = {seed}, .unit = unit};
    scree_solid *solid = new_solid(draw_shape(&draw));
    bool is_sound = true;

    for (int generation = 1; generation <= 2 && is_sound; generation++) {
        char label[64];
        (void)snprintf(label, sizeof label, "seed %llu, generation %d", (unsigned long long)seed, generation);

        draw_pattern(&draw);
        draw_hit(&draw, solid);
        is_sound = break_once(&draw, &solid, label);
    }

    scree_solid_destroy(solid);
    return is_sound;
}

static void run_trials(double unit, pattern_drawer draw_pattern)
{
    uint32_t fault_count = 0;

    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++)
        fault_count += !run_trial(seed, unit, draw_pattern);

    assert_int_equal(fault_count, 0);
}

TEST(sites_on_the_lattice)
{
    run_trials(1, draw_sites);
}

TEST(planes_on_the_lattice)
{
    run_trials(1, draw_planes);
}

TEST(convex_cells_on_the_lattice)
{
    run_trials(1, draw_convex_cells);
}

/* With cubes of a tenth, the shape's floats and the pattern's doubles miss each other by a rounding. */
TEST(sites_nearly_on_the_lattice)
{
    run_trials(0.1, draw_sites);
}

TEST(planes_nearly_on_the_lattice)
{
    run_trials(0.1, draw_planes);
}

TEST(convex_cells_nearly_on_the_lattice)
{
    run_trials(0.1, draw_convex_cells);
}

int main(int argument_count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sites_on_the_lattice),         cmocka_unit_test(planes_on_the_lattice),
        cmocka_unit_test(convex_cells_on_the_lattice),  cmocka_unit_test(sites_nearly_on_the_lattice),
        cmocka_unit_test(planes_nearly_on_the_lattice), cmocka_unit_test(convex_cells_nearly_on_the_lattice),
    };

    if (argument_count == 3) {
        first_seed = strtoull(arguments[1], NULL, 10);
        seed_count = strtoull(arguments[2], NULL, 10);
    }

    return RUN_TESTS(tests);
}
