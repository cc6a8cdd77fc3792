/* Whole fractures, from the solid and the sites to finished pieces. The GPU labels and clips, and the CPU
   makes the caps and the meshes on both sides. */

#include "fracture/runs.h"
#include "gpu/cases.h"
#include "gpu/rig.h"

static target target_in(scree_context *context, const fracture_model *model)
{
    scree_error error = {0};
    scree_solid *solid = scree_solid_create(context, model->mesh, NULL, &error);

    bench_check(&error);
    return (target){model, context, solid};
}

static void compare_fractures(bench *report, const char *name, const char *file, uint32_t site_count,
                              bool is_refined)
{
    if (!bench_wants(report, name))
        return;

    fracture_model model = model_create(file, site_count);
    gpu_contest contest = gpu_contest_open();

    if (is_refined)
        model_refine(&model);

    target on_gpu = target_in(contest.context, &model), on_cpu = target_in(contest.plain, &model);

    gpu_contest_run(report, &contest, name, SCREE_KERNEL_CLIPS, (bench_side){time_fracture, &on_gpu},
                    (bench_side){time_fracture, &on_cpu}, is_refined ? "ratio above 1" : NULL);

    if (measure_debris(&on_gpu).hash != measure_debris(&on_cpu).hash)
        bench_fail("the GPU's pieces differ from the CPU's");

    scree_solid_destroy(on_gpu.solid);
    scree_solid_destroy(on_cpu.solid);
    gpu_contest_close(&contest);
    model_destroy(&model);
}

static void compare_models(bench *report)
{
    compare_fractures(report, "gpu/fracture-spot-200", SPOT, 200, false);
    compare_fractures(report, "gpu/fracture-nefertiti-200", NEFERTITI, 200, false);
    compare_fractures(report, "gpu/fracture-nefertiti-2000", NEFERTITI, 2000, false);
    compare_fractures(report, "gpu/fracture-million-200", NEFERTITI, 200, true);
    compare_fractures(report, "gpu/fracture-million-2000", NEFERTITI, 2000, true);
}

void bench_gpu_fractures(bench *report)
{
    static const bench_group on_models = {"gpu/fracture", compare_models};

    bench_run_groups_on_data(report, on_models.prefix, &on_models, 1);
}
