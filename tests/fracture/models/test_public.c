/* Every public model in every pattern. `fracture_models_public FIRST COUNT` runs other seeds. */

#include "core/random.h"
#include "support/fracture/breaking.h"

#include <scree/io.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PLANE_COUNT = 5,
    SITE_COUNT = 20,
    FURTHER_SEEDS = 12,
    MANY_TRIANGLES = 10000, /* a solid with more takes every third seed of the thorough check */
};

static uint64_t first_seed = 0, seed_count = 3;

static scree_solid *read_solid(const char *file)
{
    char relative[512];
    (void)snprintf(relative, sizeof relative, "models/%s", file);

    test_path path = test_data_path(relative);
    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_model *model = scree_model_read(context, &(scree_source){.path = path.text}, NULL, NULL, &error);
    scree_model_data contents = {0};

    scree_model_get_data(model, &contents, &error);
    scree_solid *solid = scree_solid_create(context, contents.mesh, NULL, &error);

    scree_model_destroy(model);
    scree_context_destroy(context);
    assert_no_error(&error);
    return solid;
}

static vec3 draw_point(random_stream *random, scree_box box)
{
    vec3 point;

    point.x = random_between(random, box.min.x, box.max.x);
    point.y = random_between(random, box.min.y, box.max.y);
    point.z = random_between(random, box.min.z, box.max.z);
    return point;
}

/* A fracture, with what it was asked for. */
typedef struct trial {
    scree_fracture *fracture;
    scree_fracture_desc hit;
    uint32_t cell_count;
} trial;

/* Returns how many faults it printed. */
typedef uint32_t pattern_check(scree_solid *solid, int32_t kind, const char *file);

/* One seed in three breaks all of the solid, one a part, and one roughly. */
static trial break_at_random(scree_solid *solid, int32_t kind, uint64_t seed)
{
    scree_solid_info whole = info_of_solid(solid);
    random_stream random = {seed};
    scree_fracture_desc hit = {.at = draw_point(&random, whole.bounds),
                               .inside_material = whole.material_count};
    scree_box around = {minus(whole.bounds.min, hit.at), minus(whole.bounds.max, hit.at)};

    vec3 sites[SITE_COUNT];
    scree_plane planes[PLANE_COUNT];

    for (int i = 0; i < SITE_COUNT; i++)
        sites[i] = draw_point(&random, around);

    for (int i = 0; i < PLANE_COUNT; i++) {
        planes[i].normal = draw_point(&random, (scree_box){{-1, -1, -1}, {1, 1, 1}});
        planes[i].offset = dot(planes[i].normal, sites[i]);
    }

    hit.radius = seed % 3 == 1 ? length_of(box_size(whole.bounds)) / 3 : 0;
    hit.roughness = seed % 3 == 2 && kind != SCREE_PATTERN_CELLS ? 0.5 : 0;

    const scree_pattern_desc cells = {.kind = kind,
                                      .count = 10 + random_below(&random, 60),
                                      .seed = seed,
                                      .solid = solid,
                                      .at = hit.at,
                                      .sites = sites,
                                      .site_count = SITE_COUNT,
                                      .planes = planes,
                                      .plane_count = PLANE_COUNT,
                                      .cell_sizes = (const uint32_t[]){3, PLANE_COUNT - 3},
                                      .cell_count = 2};

    return (trial){new_fracture(solid, cells, &hit), hit, cells.count};
}

static bool breaks_soundly(scree_solid *solid, int32_t kind, uint64_t seed, const char *file)
{
    trial broken = break_at_random(solid, kind, seed);
    piece_tally tally = check_pieces(solid, &broken.hit, broken.fracture);
    uint32_t cell_count = result_of(broken.fracture).cell_count;

    if (tally.fault[0] == '\0' && kind < SEEDED_KIND_COUNT && seed % 3 == 0 &&
        cell_count != broken.cell_count)
        (void)snprintf(tally.fault, sizeof tally.fault, "%u of %u cells hold material", cell_count,
                       broken.cell_count);

    if (tally.fault[0] != '\0')
        print_error("%s, kind %d, seed %llu: %s\n", file, kind, (unsigned long long)seed, tally.fault);

    scree_fracture_destroy(broken.fracture);
    return tally.fault[0] == '\0';
}

static uint32_t check_thoroughly(scree_solid *solid, int32_t kind, const char *file)
{
    uint32_t fault_count = 0;

    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++)
        if (info_of_solid(solid).triangle_count <= MANY_TRIANGLES || (seed + (uint64_t)kind) % 3 == 0)
            fault_count += !breaks_soundly(solid, kind, seed, file);

    return fault_count;
}

/* Far quicker than the whole check, so it takes more seeds, and all of them on every model. */
static uint32_t check_closure_and_volume(scree_solid *solid, int32_t kind, const char *file)
{
    double whole = info_of_solid(solid).volume;
    uint32_t fault_count = 0;

    for (uint64_t seed = first_seed + seed_count; seed < first_seed + seed_count + FURTHER_SEEDS; seed++) {
        scree_fracture *fracture = break_at_random(solid, kind, seed).fracture;
        scree_fracture_result result = result_of(fracture);
        uint32_t unsound_count = 0;
        double volume = 0;

        for (uint32_t i = 0; i < result.piece_count; i++) {
            mesh_survey survey = survey_piece(result.pieces[i]);

            unsound_count += survey.open_edges > 0 || !(survey.volume > 0);
            volume += survey.volume;
        }

        if (unsound_count > 0 || !(fabs(volume - whole) <= 1e-5 * whole)) {
            print_error(
                "%s, kind %d, seed %llu: %u pieces are open or empty, and the volume is %.9g of %.9g\n", file,
                kind, (unsigned long long)seed, unsound_count, volume, whole);
            fault_count++;
        }

        scree_fracture_destroy(fracture);
    }

    return fault_count;
}

/* The columns are the file, its triangles, whether it is closed, its parts, its crossing pairs and its
 * volume. */
static uint32_t count_faults(char *row, pattern_check *check)
{
    const char *columns[6];

    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        columns[i] = row;
        row += strcspn(row, "\t");
        assert_that(*row == '\t');
        *row++ = '\0';
    }

    scree_solid *solid = read_solid(columns[0]);
    double volume = strtod(columns[5], NULL);
    uint32_t fault_count = 0;

    /* The table counts twice what several parts have in common. */
    if (volume > 0 && strcmp(columns[3], "1") == 0)
        assert_near(info_of_solid(solid).volume, volume, 1e-5 * volume);

    for (int32_t kind = 0; kind <= SCREE_PATTERN_CELLS; kind++)
        fault_count += check(solid, kind, columns[0]);

    scree_solid_destroy(solid);
    return fault_count;
}

static void check_every_model(pattern_check *check)
{
    char *table = test_read_file(test_data_path("models/expected.tsv").text, NULL);
    uint32_t model_count = 0, fault_count = 0;

    (void)strtok(table, "\n");

    for (char *row; (row = strtok(NULL, "\n")); model_count++)
        fault_count += count_faults(row, check);

    free(table);
    assert_that(model_count > 0);
    assert_int_equal(fault_count, 0);
}

TEST(every_model_breaks_into_sound_pieces_in_every_pattern)
{
    check_every_model(check_thoroughly);
}

TEST(over_many_seeds_all_pieces_are_closed_and_the_volume_is_kept)
{
    check_every_model(check_closure_and_volume);
}

int main(int argument_count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_model_breaks_into_sound_pieces_in_every_pattern),
        cmocka_unit_test(over_many_seeds_all_pieces_are_closed_and_the_volume_is_kept),
    };

    if (argument_count == 3) {
        first_seed = strtoull(arguments[1], NULL, 10);
        seed_count = strtoull(arguments[2], NULL, 10);
    }

    return RUN_TESTS(tests);
}
