/* Meshing a block. The cells and the loops of the seams are found first, so that the mesh is allocated once,
   at its size. Its vertices are those on whole edges, those of each split place, and the hubs of the loops.
 */

#include "terrain/mesher/mesher.h"

#include "terrain/mesher/plain.h"
#include "terrain/mesher/seams.h"

typedef struct mesh_plan {
    const plain_surface *plain; /* may be NULL */
    sample_block signs;         /* what its seams need of the samples */

    surface_cells cells;
    chunk_seams *seams; /* NULL without finer neighbours */

    crossed_edges whole_edges;
    const crossed_edges *edge_sets[NODE_COUNT]; /* all that have vertices to place */
    uint32_t edge_set_count;

    uint32_t vertex_count, triangle_count;
} mesh_plan;

static void add_edge_set(mesh_plan *plan, crossed_edges *edges)
{
    if (edges->count == 0)
        return;

    edges->first_vertex = plan->vertex_count;
    plan->vertex_count += edges->count;
    plan->edge_sets[plan->edge_set_count++] = edges;
}

static scree_status find_cells(const mesh_request *request, arena *scratch, mesh_plan *plan)
{
    if (plan->plain && !request->finer) {
        plan->cells.vertex_count = plan->plain->vertex_count;
        plan->cells.triangle_count = plan->plain->triangle_count;
        return SCREE_OK;
    }

    if (plan->plain) {
        TRY(spell_out_signs(plan->plain, request->samples, scratch, &plan->signs));
        plan->whole_edges.samples = &plan->signs;
    }

    return CHOOSE_KERNEL(find_surface_cells, request->simd)(plan->whole_edges.samples, scratch, &plan->cells);
}

static scree_status plan_mesh(const mesh_request *request, arena *scratch, mesh_plan *plan)
{
    float tick = tick_at_level(request->cell_size, request->samples->level);

    plan->plain = request->plain;
    plan->whole_edges = (crossed_edges){.samples = request->samples, .tick = tick};
    TRY(find_cells(request, scratch, plan));

    if (request->finer) {
        TRY_MEMORY(plan->seams = ARENA_ZEROED(scratch, chunk_seams, 1));
        TRY(read_borders(request, tick / 2, scratch, &plan->cells, &plan->seams->borders));
        TRY(trace_seams(plan->seams, &plan->whole_edges, scratch));
    }

    plan->whole_edges.count = plan->cells.vertex_count;
    plan->triangle_count = plan->cells.triangle_count;

    if (plan->plain) {
        /* Only a faulty driver gives other counts. */
        if (plan->plain->vertex_count != plan->whole_edges.count ||
            plan->plain->triangle_count != plan->triangle_count)
            return SCREE_BAD_DATA;

        plan->vertex_count = plan->whole_edges.count;
    } else {
        add_edge_set(plan, &plan->whole_edges);
    }

    if (plan->seams) {
        for (uint32_t place = 0; place < NODE_COUNT; place++)
            add_edge_set(plan, &plan->seams->borders.places[place]);

        plan->vertex_count += plan->seams->loops.count;
        plan->triangle_count += plan->seams->vertices.count;
    }

    return SCREE_OK;
}

static bool has_one_material(const mesh_plan *plan)
{
    for (uint32_t i = 0; i < plan->edge_set_count; i++) {
        const sample_block *samples = plan->edge_sets[i]->samples;

        if (samples->has_several_materials || samples->material != plan->edge_sets[0]->samples->material)
            return false;
    }

    return true;
}

static void read_solid_ends(const crossed_edges *edges, uint16_t *restrict materials)
{
    const sample_block *samples = edges->samples;

    for (uint32_t i = 0; i < edges->count; i++) {
        size_t lower = lower_sample(edges, edges->keys[i]);
        size_t to_solid = axis_stride(samples, key_axis(edges->keys[i])) * (samples->values[lower] >= 0);

        materials[edges->first_vertex + i] = material_at(samples, lower + to_solid);
    }
}

/* A vertex has the material of its edge's solid end, and a triangle that of most of its vertices, or else of
   its first. A hub is never first, and its vote changes nothing. It takes a triangle's material. */
static scree_status set_materials(const mesh_plan *plan, arena *scratch, scree_mesh *mesh)
{
    uint32_t triangle_count = mesh->triangle_count,
             first_triangle = plan->plain ? plan->plain->triangle_count : 0;

    if (first_triangle == triangle_count)
        return SCREE_OK;

    if (!plan->plain && has_one_material(plan)) {
        uint16_t material = plan->edge_sets[0]->samples->material;

        for (uint32_t i = 0; i < triangle_count; i++)
            mesh->materials[i] = material;

        memset(mesh->vertex_materials, material, mesh->vertex_count);
        return SCREE_OK;
    }

    uint16_t *of_vertices = ARENA_ARRAY(scratch, uint16_t, mesh->vertex_count);
    TRY_MEMORY(of_vertices);
    memset(of_vertices, 0xFF, mesh->vertex_count * sizeof *of_vertices);

    for (uint32_t i = 0; i < plan->edge_set_count; i++)
        read_solid_ends(plan->edge_sets[i], of_vertices);

    for (uint32_t i = 0; plan->plain && i < plan->plain->vertex_count; i++)
        of_vertices[i] = mesh->vertex_materials[i];

    for (uint32_t i = first_triangle; i < triangle_count; i++) {
        const uint32_t *corners = &mesh->indices[3 * (size_t)i];
        uint16_t first = of_vertices[corners[0]], second = of_vertices[corners[1]];

        mesh->materials[i] = second == of_vertices[corners[2]] ? second : first;
    }

    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        mesh->vertex_materials[i] = (uint8_t)of_vertices[i];

    for (size_t i = 3 * (size_t)plan->cells.triangle_count; plan->seams && i < 3 * (size_t)triangle_count;
         i++)
        if (of_vertices[mesh->indices[i]] == UINT16_MAX)
            mesh->vertex_materials[mesh->indices[i]] = (uint8_t)mesh->materials[i / 3];

    return SCREE_OK;
}

static scree_status fill_mesh(const mesh_request *request, mesh_plan *plan, arena *scratch, scree_mesh *mesh)
{
    const sample_block *samples = request->samples;
    double step = 1U << samples->level;

    mesh->origin = (scree_vec3){(samples->origin[0] + step) * request->cell_size,
                                (samples->origin[1] + step) * request->cell_size,
                                (samples->origin[2] + step) * request->cell_size};

    TRY_MEMORY(plan->whole_edges.keys = ARENA_ARRAY(scratch, uint32_t, plan->whole_edges.count + 1));

    if (plan->plain) {
        copy_plain_surface(plan->plain, mesh);
        list_edge_keys(&plan->cells, plan->whole_edges.keys);
    } else {
        TRY(CHOOSE_KERNEL(connect_cells, request->simd)(&plan->cells, scratch, plan->whole_edges.keys,
                                                        mesh->indices));
    }

    for (uint32_t i = 0; i < plan->edge_set_count; i++)
        CHOOSE_KERNEL(place_edge_vertices, request->simd)(plan->edge_sets[i], mesh);

    if (plan->seams)
        fan_seams(plan->seams, &plan->whole_edges, mesh);

    memset(mesh->uvs, 0, 2 * sizeof(float) * mesh->vertex_count);
    return set_materials(plan, scratch, mesh);
}

static scree_status build_mesh(const mesh_request *request, arena *scratch, scree_mesh **mesh)
{
    mesh_plan plan = {0};
    TRY(plan_mesh(request, scratch, &plan));

    if (plan.triangle_count == 0)
        return SCREE_OK;

    TRY_MEMORY(*mesh = mesh_create(scratch->memory, plan.vertex_count, plan.triangle_count + TRIANGLE_SLACK,
                                   WITH_NORMALS | WITH_VERTEX_MATERIALS));
    (*mesh)->triangle_count = plan.triangle_count;
    return fill_mesh(request, &plan, scratch, *mesh);
}

scree_status mesh_samples(const mesh_request *request, arena *scratch, scree_mesh **mesh)
{
    arena_mark mark = arena_save(scratch);

    *mesh = NULL;
    scree_status status = build_mesh(request, scratch, mesh);

    if (status != SCREE_OK) {
        scree_mesh_release(*mesh);
        *mesh = NULL;
    }

    arena_rewind(scratch, mark);
    return status;
}
