#include "gpu/support/twin_solids.h"

#include "core/random.h"

enum {
    DRAWN_PLANES = 6,
    DRAWN_SITES = 30
};

twin_solids twins_of_mesh(compute_rig *rig, const scree_mesh *mesh)
{
    scree_error error = {0};
    twin_solids twins = {rig, scree_solid_create(rig->context, mesh, NULL, &error),
                         scree_solid_create(rig->plain, mesh, NULL, &error)};

    assert_no_error(&error);
    return twins;
}

twin_solids twins_of_shape(compute_rig *rig, test_shape shape)
{
    scree_mesh *mesh = mesh_of_shape(rig->plain, shape);
    twin_solids twins = twins_of_mesh(rig, mesh);

    scree_mesh_release(mesh);
    return twins;
}

void twins_destroy(twin_solids *twins)
{
    scree_solid_destroy(twins->on_gpu);
    scree_solid_destroy(twins->on_cpu);
}

static shared_work work_since(const compute_rig *rig, shared_work before)
{
    scree_kernel_info labels = compute_rig_kernel(rig, SCREE_KERNEL_LABELS);
    scree_kernel_info clips = compute_rig_kernel(rig, SCREE_KERNEL_CLIPS);
    scree_gpu_info info = compute_rig_info(rig);

    return (shared_work){
        .gpu_labels = labels.gpu_items - before.gpu_labels,
        .cpu_labels = labels.cpu_items - before.cpu_labels,
        .gpu_clips = clips.gpu_items - before.gpu_clips,
        .cpu_clips = clips.cpu_items - before.cpu_clips,
        .submissions = info.submissions - before.submissions,
        .repeats = clips.repeats - before.repeats,
        .fallbacks = info.fallbacks - before.fallbacks,
    };
}

shared_work break_twins(const twin_solids *twins, scree_pattern_desc cells, const scree_fracture_desc *hit)
{
    shared_work before = work_since(twins->rig, (shared_work){0});
    scree_pattern *pattern = new_pattern(cells);
    scree_error error = {0};
    scree_fracture *expected = scree_fracture_create(twins->on_cpu, pattern, hit, &error);
    scree_fracture *actual = scree_fracture_create(twins->on_gpu, pattern, hit, &error);

    scree_pattern_destroy(pattern);
    assert_no_error(&error);
    assert_int_equal(hash_and_destroy(actual), hash_and_destroy(expected));
    return work_since(twins->rig, before);
}

static vec3 draw_offset(random_stream *random, vec3 size)
{
    double shares[3];

    for (int i = 0; i < 3; i++)
        shares[i] = random_between(random, -0.3, 0.3);

    return (vec3){shares[0] * size.x, shares[1] * size.y, shares[2] * size.z};
}

shared_work break_twins_by_seed(const twin_solids *twins, int32_t kind, uint64_t seed)
{
    scree_box bounds = info_of_solid(twins->on_cpu).bounds;
    random_stream random = {seed};
    vec3 size = box_size(bounds), sites[DRAWN_SITES];
    scree_plane planes[DRAWN_PLANES];

    for (int i = 0; i < DRAWN_SITES; i++)
        sites[i] = draw_offset(&random, size);

    for (int i = 0; i < DRAWN_PLANES; i++) {
        vec3 normal = draw_offset(&random, (vec3){1, 1, 1});
        planes[i] = (scree_plane){normal, fabs(dot(normal, sites[i]))};
    }

    const scree_fracture_desc hit = {
        .at = plus(box_center(bounds), draw_offset(&random, scaled(size, 0.5))),
        .radius = seed % 3 == 1 ? length_of(size) / 3 : 0,
        .roughness = seed % 3 == 2 && kind != SCREE_PATTERN_CELLS ? 0.5 : 0,
    };

    return break_twins(twins,
                       (scree_pattern_desc){
                           .kind = kind,
                           .count = 10 + random_below(&random, 60),
                           .seed = seed,
                           .solid = twins->on_cpu,
                           .at = hit.at,
                           .sites = sites,
                           .site_count = DRAWN_SITES,
                           .planes = planes,
                           .plane_count = DRAWN_PLANES,
                           .cell_sizes = (const uint32_t[]){DRAWN_PLANES / 2, DRAWN_PLANES / 2},
                           .cell_count = 2,
                       },
                       &hit);
}
