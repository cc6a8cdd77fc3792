/* Random shapes of cubes, cut by sites, planes and boxes on the same lattice: nearly every decision is a tie.
   `fracture_lattice FIRST COUNT` runs other seeds.

   docs/fracture.md gives one limit: where faces that look opposite ways share a point and lie in a border of
   the pattern, a piece may get a fin. At such a saddle the pieces must still be closed, have the right mass,
   and fill the solid exactly. Everywhere else they must pass every check. */

#include "core/random.h"
#include "support/fracture/breaking.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    SIDE = 4,
    MOST_SITES = 24,
    MOST_PLANES = 24,
};

static const double closeness = 1e-5;

static uint64_t first_seed = 0, seed_count = 400;

typedef struct trial {
    random_stream random;
    double unit; /* the side of a cube */
    vec3 sites[MOST_SITES];
    scree_plane planes[MOST_PLANES];
    uint32_t cell_sizes[MOST_PLANES];
    scree_pattern_desc cells;
    scree_fracture_desc hit;
} trial;

typedef enum outcome {
    SOUND,
    SOUND_AT_A_SADDLE, /* a small fin may have gone unseen, so its pieces are not broken again */
    FIN_AT_A_SADDLE,
    FAULTY
} outcome;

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

static vec3 unturned(const trial *draw, vec3 vector)
{
    return draw->hit.rotation[0] != 0 ? (vec3){vector.y, vector.z, vector.x} : vector;
}

static bool are_parallel(vec3 a, vec3 b)
{
    return length_of(cross(unit(a), unit(b))) < closeness;
}

/* Whether the plane through a point is a border of the pattern there. Both are in the pattern's space. */
static bool is_border(const trial *draw, vec3 point, vec3 normal)
{
    const vec3 *sites = draw->sites;
    double nearest = INFINITY;

    for (const scree_plane *plane = draw->planes; plane < draw->planes + draw->cells.plane_count; plane++)
        if (are_parallel(plane->normal, normal) &&
            fabs(dot(plane->normal, point) - plane->offset) < closeness)
            return true;

    for (uint32_t i = 0; i < draw->cells.site_count; i++)
        nearest = lesser(nearest, length_of(minus(sites[i], point)));

    for (uint32_t i = 0; i < draw->cells.site_count; i++)
        for (uint32_t k = 0; k < i && length_of(minus(sites[i], point)) < nearest + closeness; k++)
            if (length_of(minus(sites[k], point)) < nearest + closeness &&
                are_parallel(minus(sites[i], sites[k]), normal))
                return true;

    return false;
}

static bool has_saddle_in_a_border(const trial *draw, const scree_solid *solid)
{
    scree_piece *whole = scree_piece_from_solid(solid, NULL);
    scree_mesh_data mesh = survey_piece(whole).data;
    bool found = false;

    for (uint32_t i = 0; i < 3 * mesh.triangle_count && !found; i++) {
        vec3 point = world_corner(&mesh, i / 3, i % 3), normal = mesh_area_vector(&mesh, i / 3);

        if (!is_border(draw, unturned(draw, point), unturned(draw, normal)))
            continue;

        for (uint32_t k = 0; k < i && !found; k++) {
            vec3 other = mesh_area_vector(&mesh, k / 3);

            found = length_of(minus(world_corner(&mesh, k / 3, k % 3), point)) < closeness &&
                    dot(normal, other) < 0 && are_parallel(normal, other);
        }
    }

    scree_piece_release(whole);
    return found;
}

/* Breaks the solid, and puts one of its pieces in its place. It prints a fault. */
static outcome break_once(trial *draw, scree_solid **solid, const char *label)
{
    scree_error error = {0};
    scree_pattern *pattern = new_pattern(draw->cells);
    scree_fracture *fracture = scree_fracture_create(*solid, pattern, &draw->hit, &error);
    piece_tally tally = {0};

    if (fracture)
        tally = check_pieces(*solid, &draw->hit, fracture);

    bool has_saddle = has_saddle_in_a_border(draw, *solid);
    outcome result = FAULTY;

    if (fracture && tally.fault[0] == '\0') {
        result = has_saddle ? SOUND_AT_A_SADDLE : SOUND;
        scree_solid_destroy(*solid);
        *solid = new_solid_from_piece(result_of(fracture).pieces[random_below(&draw->random, tally.pieces)]);
    } else if (tally.may_be_a_fin && has_saddle) {
        result = FIN_AT_A_SADDLE;
    } else {
        print_error("%s: %s%s\n", label, error.message, tally.fault);
    }

    scree_fracture_destroy(fracture);
    scree_pattern_destroy(pattern);
    return result;
}

static outcome run_trial(uint64_t seed, double unit, pattern_drawer draw_pattern)
{
    trial draw = {.random = {seed}, .unit = unit};
    scree_solid *solid = new_solid(draw_shape(&draw));
    outcome result = SOUND;

    for (int generation = 1; generation <= 2 && result == SOUND; generation++) {
        char label[64];
        (void)snprintf(label, sizeof label, "seed %llu, generation %d", (unsigned long long)seed, generation);

        draw_pattern(&draw);
        draw_hit(&draw, solid);
        result = break_once(&draw, &solid, label);
    }

    scree_solid_destroy(solid);
    return result;
}

static void run_trials(double unit, pattern_drawer draw_pattern)
{
    uint32_t counts[FAULTY + 1] = {0};

    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++)
        counts[run_trial(seed, unit, draw_pattern)]++;

    print_message("%u trials met a saddle, and %u of them show a fin\n",
                  counts[SOUND_AT_A_SADDLE] + counts[FIN_AT_A_SADDLE], counts[FIN_AT_A_SADDLE]);
    assert_int_equal(counts[FAULTY], 0);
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
