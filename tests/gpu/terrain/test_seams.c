/* The GPU leaves exactly the right cells and edges to the seams, whichever neighbours are finer. */

#include "core/context.h"
#include "core/random.h"
#include "gpu/support/compute_rig.h"
#include "gpu/terrain/marching.h"
#include "support/mirror.h"
#include "terrain/mesher/borders.h"

enum {
    LEVEL = 1,
    STEP = 1 << LEVEL,
    WIDTH = CHUNK_CELLS * STEP,
    SIDE = CHUNK_CELLS + 3,
};

static const block_shape chunk = {{-STEP, -STEP, -STEP}, {SIDE, SIDE, SIDE}, LEVEL};

/* Specks of solid, near the chunk's edges and more thinly over its faces. */
static uint32_t word_at(const int32_t point[3])
{
    uint64_t bits = 0;
    uint32_t sides = 0;

    for (int axis = 0; axis < 3; axis++) {
        bits = scramble(bits + (uint32_t)point[axis] + 100);
        sides += point[axis] <= STEP || point[axis] >= WIDTH - STEP;
    }

    bool is_solid = sides > 0 && (bits >> 32) % (sides == 1 ? 24 : 3) == 0;
    return ((uint32_t)bits & 0x37FFF) | (uint32_t)is_solid << 15;
}

static void write_specks(const block_shape *shape, uint32_t *words)
{
    for (uint32_t i = 0; i < samples_in_shape(shape); i++) {
        uint32_t rest = i;
        int32_t point[3];

        for (int axis = 0; axis < 3; rest /= shape->size[axis++])
            point[axis] = shape->origin[axis] + (int32_t)(rest % shape->size[axis] << shape->level);

        words[i] = word_at(point);
    }
}

static scree_status read_specks(const void *user, sample_block *block, arena *scratch)
{
    block_shape shape = shape_of_block(block);
    uint32_t *words = ARENA_ARRAY(scratch, uint32_t, samples_in_shape(&shape));

    (void)user;
    TRY_MEMORY(words);
    write_specks(&shape, words);
    block_from_words(block, words);
    return SCREE_OK;
}

typedef struct seam_trial {
    arena scratch;
    sample_block samples;
    int32_t simd;
    uint32_t finer[MOST_BATCH_CHUNKS];
    uint32_t compared_count;
} seam_trial;

static scree_status give_specks(void *user, uint32_t index, uint32_t *words)
{
    (void)index;
    block_to_words(&((seam_trial *)user)->samples, words);
    return SCREE_OK;
}

static scree_status compare_surface(void *user, uint32_t index, const plain_surface *surface,
                                    const uint32_t *slab_words)
{
    seam_trial *trial = user;
    sample_block no_samples = block_without_room(&chunk);
    mesh_request request = {.samples = &trial->samples,
                            .cell_size = 1,
                            .simd = trial->simd,
                            .finer = trial->finer[index],
                            .read_finer = read_specks};
    scree_mesh *expected, *finished;

    (void)slab_words;
    assert_ok(mesh_samples(&request, &trial->scratch, &expected));

    request.samples = &no_samples;
    request.plain = surface;
    assert_ok(mesh_samples(&request, &trial->scratch, &finished));

    assert_that(surface->triangle_count > 0 && surface->triangle_count < finished->triangle_count);
    assert_same_mesh(finished, expected);
    assert_memory_equal(finished->vertex_materials, expected->vertex_materials, expected->vertex_count);

    scree_mesh_release(expected);
    scree_mesh_release(finished);
    trial->compared_count++;
    return SCREE_OK;
}

/* Each face and edge alone, then all of them, and then some at random. */
static void choose_neighbors(uint32_t finer[MOST_BATCH_CHUNKS])
{
    random_stream random = {3};
    uint32_t count = 0, all = 0;

    for (uint32_t place = 0; place < NODE_COUNT; place++) {
        if (plan_borders(1U << place).split != 0)
            all |= finer[count++] = 1U << place;
    }

    assert_int_equal(count, 18);
    finer[count++] = all;

    while (count < MOST_BATCH_CHUNKS) {
        uint64_t bits = random_bits(&random);
        finer[count++] = all & (uint32_t)(bits & bits >> 32);
    }
}

TEST(any_finer_neighbors_give_the_same_mesh)
{
    compute_rig rig;
    compute_rig_open(&rig, 1);

    seam_trial trial = {.scratch = {.memory = rig.plain->memory}, .simd = rig.plain->simd};
    marching_chunk chunks[MOST_BATCH_CHUNKS];

    choose_neighbors(trial.finer);
    assert_ok(block_create_shaped(&trial.samples, &chunk, &trial.scratch));
    assert_ok(read_specks(NULL, &trial.samples, &trial.scratch));

    for (uint32_t i = 0; i < MOST_BATCH_CHUNKS; i++)
        chunks[i] = (marching_chunk){chunk, tick_at_level(1, LEVEL), plan_borders(trial.finer[i]).split};

    gpu_terrain.march(rig.gpu, &(marching_batch){.chunks = chunks,
                                                 .count = MOST_BATCH_CHUNKS,
                                                 .cases = cube_cases,
                                                 .give_samples = give_specks,
                                                 .take_surface = compare_surface,
                                                 .user = &trial});

    assert_int_equal(trial.compared_count, MOST_BATCH_CHUNKS);
    arena_destroy(&trial.scratch);
    compute_rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_finer_neighbors_give_the_same_mesh),
    };

    return RUN_TESTS(tests);
}
