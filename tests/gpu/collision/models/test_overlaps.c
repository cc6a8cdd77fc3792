/* Real models, each pushed into a copy of itself. */

#include "core/context.h"
#include "gpu/support/compute_rig.h"
#include "physics/collide/mesh_pairs.h"
#include "physics/support/scenes.h"

#include <scree/io.h>

enum {
    POSES = 12
};

typedef struct checked_filter {
    scree_context *context;
    uint32_t hits, misses, wrong;
} checked_filter;

static flat_triangle triangle_in_batch(const triangle_batch *batch, uint32_t column, size_t first_corner)
{
    size_t stride = batch->count;
    flat_triangle triangle;

    for (size_t i = 0; i < 3; i++) {
        const float *x = batch->coordinates + 3 * (first_corner + i) * stride + column;
        triangle.corners[i] = (vec3f){x[0], x[stride], x[2 * stride]};
    }

    return triangle;
}

static scree_status filter_and_check(void *user, const triangle_batch *batch, arena *scratch)
{
    checked_filter *filter = user;
    scree_status status = filter_in_context(filter->context, batch, scratch);

    for (uint32_t i = 0; i < batch->pair_count; i++) {
        flat_triangle a = triangle_in_batch(batch, i, 0), b = triangle_in_batch(batch, i, 3);
        bool meet = triangles_meet(&a, &b);

        filter->hits += meet;
        filter->misses += !meet;
        filter->wrong += batch->verdicts[i] != TRIANGLES_UNDECIDED && batch->verdicts[i] != meet;
    }

    return status;
}

static void check_overlaps(const char *name)
{
    test_path path = test_data_path(name);
    random_stream stream = {3};
    shape_pair pairs[POSES];
    manifold_list found[POSES];
    scree_model_data parts;
    compute_rig gpu;

    compute_rig_open(&gpu, 1);
    scree_model *model = scree_model_read(gpu.plain, &(scree_source){.path = path.text}, NULL, NULL, NULL);
    assert_ok(scree_model_get_data(model, &parts, NULL));

    shape *body = shape_create_mesh(gpu.plain, parts.mesh, NULL);
    arena scratch = {.memory = gpu.plain->memory};
    checked_filter filter = {.context = gpu.context};

    assert_that(body);

    for (int i = 0; i < POSES; i++) {
        pairs[i] = (shape_pair){.a = body, .b = body, .margin = body->outer.radius / 1000};
        pairs[i].b_in_a.position = narrow(random_offset(&stream, body->outer.radius / 3));
        pairs[i].b_in_a.rotation = random_attitude(&stream);
    }

    assert_ok(collide_mesh_pairs_with(pairs, POSES, NULL, (triangle_filter){filter_and_check, &filter},
                                      &scratch, found));

    scree_kernel_info kernel = compute_rig_kernel(&gpu, SCREE_KERNEL_TRIANGLE_PAIRS);

    assert_int_equal(filter.wrong, 0);
    assert_that(filter.hits > 1000 && filter.misses > 1000);
    assert_that(kernel.gpu_items > 99 * kernel.cpu_items);

    arena_destroy(&scratch);
    shape_release(body);
    scree_model_destroy(model);
    compute_rig_close(&gpu);
}

TEST(the_gpu_finds_the_same_hits_on_real_models)
{
    check_overlaps("models/keenan-crane-spot/spot_triangulated.obj");
    check_overlaps("models/odedstein-meshes/wingnut.obj");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gpu_finds_the_same_hits_on_real_models),
    };

    return RUN_TESTS(tests);
}
