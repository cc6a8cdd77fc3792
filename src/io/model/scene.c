/* Joins the meshes of a scene's nodes into one. Transforms are applied in doubles, and the result is rounded
   once, from an origin that is near the model if the world's is not. */

#include "io/model/scene.h"

#include "core/space.h"
#include "io/model/faces.h"
#include "io/rig/reading.h"

#include <float.h>

typedef struct mesh_builder {
    model_reader *from;
    const struct aiScene *scene;
    material_use *uses;

    placed_meshes instances;
    uint32_t nodes_seen;
    uint64_t vertex_total, triangle_total; /* at most */
    bool has_normals, has_colors;

    vec3 *positions, *normals;
    float *uvs;
    uint8_t *colors;
    uint32_t *indices;
    uint16_t *materials;
    uint32_t vertex_count, triangle_count;
} mesh_builder;

static bool is_mirrored(const affine *place)
{
    return affine_determinant(place) < 0;
}

/* By the inverse transpose, up to a positive factor. */
static vec3 place_normal(const affine *place, vec3 normal)
{
    const vec3 *axes = place->axes;
    affine cofactors = {.axes = {cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])}};

    return scaled(affine_vector(&cofactors, normal), is_mirrored(place) ? -1 : 1);
}

static scree_status check_mesh(input *in, const struct aiMesh *mesh)
{
    if (!mesh->mVertices || (!mesh->mFaces && mesh->mNumFaces > 0))
        return FAIL(&in->error, SCREE_BAD_DATA, "a mesh has no positions");

    for (uint32_t i = 0; i < mesh->mNumVertices; i++)
        if (!vec3_is_finite(vector_of(mesh->mVertices[i])))
            return FAIL(&in->error, SCREE_BAD_DATA, "the position of vertex %u of a mesh is NaN or infinite",
                        i);

    for (uint32_t i = 0; i < mesh->mNumFaces; i++)
        for (uint32_t corner = 0; corner < mesh->mFaces[i].mNumIndices; corner++)
            if (mesh->mFaces[i].mIndices[corner] >= mesh->mNumVertices)
                return FAIL(&in->error, SCREE_BAD_DATA, "face %u has the index %u, in a mesh of %u vertices",
                            i, mesh->mFaces[i].mIndices[corner], mesh->mNumVertices);

    return SCREE_OK;
}

scree_status check_scene(model_reader *from, const struct aiScene *scene)
{
    for (uint32_t i = 0; i < scene->mNumMeshes; i++) {
        TRY(check_mesh(from->in, scene->mMeshes[i]));

        if (scene->mMeshes[i]->mMaterialIndex >= scene->mNumMaterials)
            return FAIL(&from->in->error, SCREE_BAD_DATA, "a mesh has a material that is not in the file");
    }

    return SCREE_OK;
}

static scree_status add_instance(mesh_builder *build, const placed_mesh *placed)
{
    const struct aiMesh *mesh = placed->mesh;
    input *in = build->from->in;
    uint64_t triangles = 0;
    bool has_lines = false;

    for (uint32_t i = 0; i < mesh->mNumFaces; i++) {
        triangles += triangles_in_face(&mesh->mFaces[i]);
        has_lines |= triangles_in_face(&mesh->mFaces[i]) == 0;
    }

    if (has_lines)
        report_warning(in->report, NO_ELEMENT, "points and lines are left out");

    if (triangles == 0)
        return SCREE_OK;

    build->vertex_total += mesh->mNumVertices;
    build->triangle_total += triangles;

    if (build->vertex_total > SCREE_MAX_TRIANGLES || build->triangle_total > SCREE_MAX_TRIANGLES)
        return FAIL(&in->error, SCREE_OUT_OF_RANGE,
                    "the model has more than the limit of %d triangles or vertices", SCREE_MAX_TRIANGLES);

    /* An STL's normals are those of its faces at best, and often zero. */
    build->has_normals |= mesh->mNormals && build->from->format != SCREE_FORMAT_STL;
    build->has_colors |= mesh->mColors[0] != NULL;
    build->uses[mesh->mMaterialIndex].is_used = true;
    return LIST_PUSH(&in->scratch, &build->instances, *placed);
}

/* A clip may open out a node that has shrunk to nothing at rest, so its meshes must keep their shape. */
static void undo_collapse(affine *own)
{
    const double least_scale = 1e-4;

    if (lesser(length_of(own->axes[0]), lesser(length_of(own->axes[1]), length_of(own->axes[2]))) <
        least_scale)
        *own = affine_of(own->origin, (versor){0}, (vec3){1, 1, 1});
}

static scree_status find_instances(mesh_builder *build, const struct aiNode *node, const affine *parent,
                                   uint32_t depth)
{
    affine own = affine_of_matrix(&node->mTransformation);
    uint32_t number = build->nodes_seen;
    scree_error *error = &build->from->in->error;

    if (depth > DEEPEST_NODE || ++build->nodes_seen > MOST_NODES)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the nodes are nested too deeply, or are too many");

    if (build->from->keeps_rig)
        undo_collapse(&own);

    affine place = affine_product(parent, &own);

    for (uint32_t i = 0; i < node->mNumMeshes; i++) {
        if (node->mMeshes[i] >= build->scene->mNumMeshes)
            return FAIL(error, SCREE_BAD_DATA, "a node has a mesh that is not in the file");

        TRY(add_instance(build, &(placed_mesh){build->scene->mMeshes[node->mMeshes[i]], place, number, i,
                                               (uint32_t)build->vertex_total}));
    }

    for (uint32_t i = 0; i < node->mNumChildren; i++)
        TRY(find_instances(build, node->mChildren[i], &place, depth + 1));

    return SCREE_OK;
}

static uint8_t color_byte(double share)
{
    return (uint8_t)(fmin(fmax(share, 0), 1) * 255 + 0.5);
}

static void append_vertex(mesh_builder *build, const placed_mesh *placed, uint32_t index)
{
    const struct aiMesh *mesh = placed->mesh;
    const material_use *use = &build->uses[mesh->mMaterialIndex];
    const struct aiVector3D *uvs = mesh->mTextureCoords[mesh->mTextureCoords[use->uv_set] ? use->uv_set : 0];
    size_t vertex = build->vertex_count++;

    build->positions[vertex] = affine_point(&placed->place, vector_of(mesh->mVertices[index]));

    if (build->normals && mesh->mNormals)
        build->normals[vertex] = unit(place_normal(&placed->place, vector_of(mesh->mNormals[index])));

    if (uvs) {
        float u = uvs[index].x * use->uv_scale[0] + use->uv_offset[0];
        float v = uvs[index].y * use->uv_scale[1] + use->uv_offset[1];

        if (isfinite(u) && isfinite(v))
            memcpy(&build->uvs[2 * vertex], (float[]){u, v}, 2 * sizeof(float));
        else
            report_warning(build->from->in->report, NO_ELEMENT, "a UV is NaN or infinite, and becomes zero");
    }

    if (build->colors) {
        struct aiColor4D c = mesh->mColors[0] ? mesh->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
        uint8_t bytes[] = {color_byte(c.r), color_byte(c.g), color_byte(c.b), color_byte(c.a)};

        memcpy(&build->colors[4 * vertex], bytes, sizeof bytes);
    }
}

static scree_status append_instance(mesh_builder *build, const placed_mesh *placed)
{
    const struct aiMesh *mesh = placed->mesh;
    uint32_t first = build->vertex_count;
    bool mirrored = is_mirrored(&placed->place);

    for (uint32_t i = 0; i < mesh->mNumVertices; i++)
        append_vertex(build, placed, i);

    for (uint32_t i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        uint32_t *corners = &build->indices[3 * (size_t)build->triangle_count];

        TRY(triangulate_face(mesh, face, &build->from->in->scratch, corners));

        for (uint32_t j = 0; j < triangles_in_face(face); j++, corners += 3) {
            uint32_t second = corners[mirrored ? 2 : 1], third = corners[mirrored ? 1 : 2];

            corners[0] += first;
            corners[1] = first + second;
            corners[2] = first + third;
            build->materials[build->triangle_count++] = build->uses[mesh->mMaterialIndex].number;
        }
    }

    return SCREE_OK;
}

/* A mesh has normals everywhere or nowhere, so a vertex without one takes that of its triangles. */
static scree_status complete_normals(mesh_builder *build, const void **normals)
{
    arena *scratch = &build->from->in->scratch;
    vec3 *sums = ARENA_ZEROED(scratch, vec3, build->vertex_count);
    vec3f *complete = ARENA_ARRAY(scratch, vec3f, build->vertex_count);
    TRY_MEMORY(sums);
    TRY_MEMORY(complete);

    for (size_t i = 0; i < build->triangle_count; i++) {
        const uint32_t *at = &build->indices[3 * i];
        vec3 area = area_vector(build->positions[at[0]], build->positions[at[1]], build->positions[at[2]]);

        for (size_t corner = 0; corner < 3; corner++)
            sums[at[corner]] = plus(sums[at[corner]], area);
    }

    for (uint32_t i = 0; i < build->vertex_count; i++)
        complete[i] = narrow(length_of(build->normals[i]) > 0.5 ? build->normals[i] : unit(sums[i]));

    *normals = complete;
    return SCREE_OK;
}

/* If the ends are within a factor of two, a float between them is an exact distance from every other float
   there (Sterbenz's lemma). Otherwise the world's origin is about as near as any. */
static double origin_between(double low, double high)
{
    bool is_far = (low > 0 && high <= 2 * low) || (high < 0 && low >= 2 * high);

    return is_far ? (float)((low + high) / 2) : 0;
}

static scree_status create_mesh(mesh_builder *build)
{
    model_reader *from = build->from;
    scree_box bounds = EMPTY_BOX;
    vec3f *positions = ARENA_ARRAY(&from->in->scratch, vec3f, build->vertex_count);
    TRY_MEMORY(positions);

    for (uint32_t i = 0; i < build->vertex_count; i++) {
        if (!(taxicab_norm(build->positions[i]) <= FLT_MAX))
            return FAIL(&from->in->error, SCREE_BAD_DATA, "a node's transform is NaN, infinite or too large");

        bounds = box_with_point(bounds, build->positions[i]);
    }

    vec3 origin = {origin_between(bounds.min.x, bounds.max.x), origin_between(bounds.min.y, bounds.max.y),
                   origin_between(bounds.min.z, bounds.max.z)};

    for (uint32_t i = 0; i < build->vertex_count; i++)
        positions[i] = narrow(minus(build->positions[i], origin));

    scree_mesh_desc desc = {
        .origin = plus(origin, from->shift),
        .vertex_count = build->vertex_count,
        .triangle_count = build->triangle_count,
        .positions = positions,
        .uvs = build->uvs,
        .colors = build->colors,
        .indices = build->indices,
        .materials = build->materials,
    };

    if (build->normals)
        TRY(complete_normals(build, &desc.normals));

    from->model->mesh = scree_mesh_create(from->context, &desc, &from->in->error);
    from->in->error.element = NO_ELEMENT;
    return from->in->error.code;
}

static scree_status allocate_streams(mesh_builder *build)
{
    arena *scratch = &build->from->in->scratch;

    TRY_MEMORY(build->positions = ARENA_ARRAY(scratch, vec3, build->vertex_total));
    TRY_MEMORY(build->uvs = ARENA_ZEROED(scratch, float, 2 * build->vertex_total));
    TRY_MEMORY(build->indices = ARENA_ARRAY(scratch, uint32_t, 3 * build->triangle_total));
    TRY_MEMORY(build->materials = ARENA_ARRAY(scratch, uint16_t, build->triangle_total));

    if (build->has_normals)
        TRY_MEMORY(build->normals = ARENA_ZEROED(scratch, vec3, build->vertex_total));

    if (build->has_colors)
        TRY_MEMORY(build->colors = ARENA_ARRAY(scratch, uint8_t, 4 * build->vertex_total));

    return SCREE_OK;
}

static scree_status read_rig(const mesh_builder *build)
{
    model_reader *from = build->from;
    rig_draft draft;

    TRY(rig_draft_start(&draft, from->in, &from->model->memory, build->vertex_count));

    if (from->gltf->root)
        TRY(read_gltf_rig(&draft, from->gltf, &build->instances));
    else
        TRY(read_scene_rig(&draft, build->scene, &build->instances));

    return rig_draft_finish(&draft, &build->instances, &from->model->rig);
}

scree_status convert_scene(model_reader *from, const struct aiScene *scene)
{
    const affine world = NO_AFFINE_CHANGE;
    mesh_builder build = {.from = from, .scene = scene};

    TRY_MEMORY(build.uses = ARENA_ZEROED(&from->in->scratch, material_use, scene->mNumMaterials));

    if (scene->mRootNode)
        TRY(find_instances(&build, scene->mRootNode, &world, 0));

    /* Assimp drops a triangle of glTF that has a bad index, and says nothing. */
    if (build.triangle_total < from->promised_triangles)
        return FAIL(&from->in->error, SCREE_BAD_DATA,
                    "%llu of the triangles have an index that is out of range",
                    (unsigned long long)(from->promised_triangles - build.triangle_total));

    if (build.triangle_total == 0)
        return FAIL(&from->in->error, SCREE_BAD_DATA, "the file has no triangles");

    TRY(convert_materials(from, scene, build.uses));
    TRY(allocate_streams(&build));

    for (uint32_t i = 0; i < build.instances.count; i++)
        TRY(append_instance(&build, &build.instances.items[i]));

    TRY(create_mesh(&build));
    return from->keeps_rig ? read_rig(&build) : SCREE_OK;
}
