/* Describes a model, or a saved solid, list of pieces, structure or pattern. */

#include "cli/common/job_report.h"
#include "cli/common/piece_figures.h"
#include "cli/info/info.h"

#include <inttypes.h>
#include <stdio.h>

static void print_reason(uint64_t count, const char *thing, const char *reason)
{
    if (count > 0)
        printf("%16s%" PRIu64 " %s%s%s\n", "", count, thing, plural(count), reason);
}

static void print_check(const scree_mesh_data *mesh, const scree_mesh_inspection *check)
{
    printf("  closed        %s\n", check->is_closed ? "yes" : "no");
    print_reason(check->open_edges, "open edge", ", with one triangle only");
    print_reason(check->branching_edges, "branching edge", ", with more than two triangles");
    print_reason(check->misoriented_edges, "misoriented edge", ", between triangles that face opposite ways");
    print_bounds(check->bounds);
    printf("  triangles     %u", mesh->triangle_count);

    if (check->collapsed_triangles > 0)
        printf(", %u of them collapsed", check->collapsed_triangles);

    printf("\n  parts         %u\n", check->parts);
    printf("  crossings     %" PRIu64 " pair%s of triangles\n", check->crossing_pairs,
           plural(check->crossing_pairs));
    printf("  area          %.10g\n", check->area);

    if (check->is_closed)
        printf("  volume        %.10g%s\n", check->volume, check->volume < 0 ? ", so it is inside out" : "");
}

static void print_json_check(const scree_mesh_data *mesh, const scree_mesh_inspection *check)
{
    printf("\"closed\": %s, \"open_edges\": %u, \"branching_edges\": %u, \"misoriented_edges\": %u, ",
           check->is_closed ? "true" : "false", check->open_edges, check->branching_edges,
           check->misoriented_edges);
    printf("\"triangles\": %u, \"collapsed_triangles\": %u, \"parts\": %u, \"crossing_pairs\": %" PRIu64 ", ",
           mesh->triangle_count, check->collapsed_triangles, check->parts, check->crossing_pairs);
    printf("\"area\": %.17g, \"volume\": %.17g, ", check->area, check->volume);
    print_json_bounds(check->bounds);
}

static scree_status describe_mesh(job *run, const scree_mesh *mesh)
{
    scree_mesh_data data;
    scree_mesh_inspection check;

    job_begin_step(run, "inspecting", 0);
    scree_mesh_get_data(mesh, &data, &run->error);
    scree_mesh_inspect(run->context, mesh, &check, &run->error);
    TRY(job_end_step(run, WORKING));

    print_heading(run, "model", "a model");
    (run->json ? print_json_check : print_check)(&data, &check);
    return SCREE_OK;
}

static scree_status describe_pieces(job *run, scree_piece *const *pieces, uint32_t count, bool is_solid)
{
    piece_figures figures;

    TRY(measure_pieces(run, pieces, count, &figures));

    if (run->source.save_kind == SCREE_KIND_STRUCTURE)
        print_heading(run, "structure", "a structure, whose standing parts are the pieces");
    else
        print_heading(run, is_solid ? "solid" : "pieces", is_solid ? "a solid, ready to break" : "pieces");

    if (run->json) {
        printf("\"closed\": true, ");
        print_json_figures(&figures);
        return SCREE_OK;
    }

    if (!is_solid)
        printf("  pieces        %u\n", figures.pieces);

    print_bounds(figures.bounds);
    printf("  triangles     %" PRIu64 "\n", figures.triangles);
    printf("  area          %.10g\n", figures.area);
    printf("  volume        %.10g\n", figures.volume);
    printf("  hulls         %" PRIu64 ", of volume %.10g\n", figures.hulls, figures.collider_volume);
    printf("  hash          %016" PRIx64 "\n", figures.hash);
    return SCREE_OK;
}

static scree_status describe_solid(job *run, const scree_solid *solid)
{
    scree_piece *whole = scree_piece_from_solid(solid, &run->error);
    scree_status status = whole ? describe_pieces(run, &whole, 1, true) : run->error.code;

    scree_piece_release(whole);
    return status;
}

static uint32_t count_textures(const scree_model_material *material)
{
    uint32_t count = 0;

    for (size_t i = 0; i < COUNT_OF(material->textures); i++)
        count += material->textures[i] != NULL;

    return count;
}

static void print_materials(const job *run, const scree_model_data *model)
{
    printf("%s", run->json ? "\"materials\": [" : "");

    for (uint32_t i = 0; i < model->material_count; i++) {
        uint32_t textures = count_textures(model->materials[i]);

        if (run->json)
            printf("%s{\"index\": %u, \"textures\": %u}", i > 0 ? ", " : "", i, textures);
        else
            printf("  material %-5u`%s`, with %u texture%s\n", i, printable(model->materials[i]->name).text,
                   textures, plural(textures));
    }

    printf("%s", run->json ? "], " : "");
}

static scree_status print_ending(const job *run)
{
    if (run->json) {
        job_print_json_times(run);
        printf("}\n");
    }

    return SCREE_OK;
}

scree_status describe_model(job *run)
{
    scree_model_data model;

    job_warn(run, run->file, &run->source);
    TRY(scree_model_get_data(run->model, &model, &run->error));

    if (model.mesh)
        TRY(describe_mesh(run, model.mesh));
    else if (model.solid)
        TRY(describe_solid(run, model.solid));
    else
        TRY(describe_pieces(run, model.pieces, model.piece_count, false));

    print_materials(run, &model);
    return print_ending(run);
}

scree_status describe_pattern(job *run)
{
    job_begin_step(run, "reading", 0);
    scree_pattern_destroy(scree_pattern_read(run->context, &(scree_source){.path = run->file}, NULL,
                                             &run->source, &run->error));
    TRY(job_end_step(run, READING));

    print_heading(run, "pattern", "a pattern to give to --sites");
    return print_ending(run);
}
