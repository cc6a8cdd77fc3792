/* The nodes and skins of a glTF. */

#include "io/gltf/accessor.h"
#include "io/rig/reading.h"

#include <stdio.h>

enum {
    MATRIX_NUMBERS = 16,
    JOINTS_IN_SET = 4,
};

/* A skin, as one node uses it. Only a joint that has weights gets a bone. */
typedef struct node_skin {
    const cJSON *node;
    index_list joints;
    uint32_t *bones;  /* for each of those, or NO_INDEX */
    double *matrices; /* likewise; NULL if they change nothing */
} node_skin;

typedef struct gltf_rig {
    rig_draft *draft;
    gltf_document *gltf;
    uint32_t *joint_of_node;
    LIST_OF(const cJSON *) node_of_joint;
    node_skin skin;
} gltf_rig;

/* Nodes */

/* It is stored column by column. */
static affine affine_of_numbers(const double m[MATRIX_NUMBERS])
{
    return (affine){{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}, {m[12], m[13], m[14]}};
}

/* Leaves them as they are if there is no array. One that it lacks is NaN. */
static void read_numbers(const cJSON *array, double *numbers, size_t count)
{
    const cJSON *item = json_first_item(array);

    for (size_t i = 0; array && i < count; i++, item = item ? item->next : NULL)
        numbers[i] = item && cJSON_IsNumber(item) ? item->valuedouble : NAN;
}

static scree_joint joint_of(const cJSON *node, int32_t parent)
{
    scree_joint joint = {cJSON_GetStringValue(json_member(node, "name")), parent, .rotation = {0, 0, 0, 1}};
    double position[3] = {0}, scale[3] = {1, 1, 1}, matrix[MATRIX_NUMBERS] = {0};

    if (json_member(node, "matrix")) {
        read_numbers(json_member(node, "matrix"), matrix, MATRIX_NUMBERS);

        affine to_parent = affine_of_numbers(matrix);

        place_joint(&joint, &to_parent);
        return joint;
    }

    read_numbers(json_member(node, "translation"), position, COUNT_OF(position));
    read_numbers(json_member(node, "rotation"), joint.rotation, COUNT_OF(joint.rotation));
    read_numbers(json_member(node, "scale"), scale, COUNT_OF(scale));
    joint.position = (vec3){position[0], position[1], position[2]};
    joint.scale = (vec3){scale[0], scale[1], scale[2]};
    return joint;
}

static scree_status add_joint(gltf_rig *rig, const cJSON *node, int32_t parent)
{
    TRY(rig_draft_add_joint(rig->draft, joint_of(node, parent)));
    return LIST_PUSH(&rig->gltf->in->scratch, &rig->node_of_joint, node);
}

static scree_status add_nodes(gltf_rig *rig, const cJSON *indices, int32_t parent)
{
    for (const cJSON *index = json_first_item(indices); index; index = index->next) {
        const cJSON *node = rig->gltf->nodes.list.items[index->valueint];
        uint32_t joint = rig->joint_of_node[index->valueint] = rig->draft->joints.count;

        TRY(add_joint(rig, node, parent));
        TRY(add_nodes(rig, json_member(node, "children"), (int32_t)joint));
    }

    return SCREE_OK;
}

/* Skins */

static scree_status open_skin(gltf_rig *rig, const cJSON *node)
{
    gltf_document *gltf = rig->gltf;
    node_skin *opened = &rig->skin;
    const cJSON *skin, *joint;

    *opened = (node_skin){.node = node};
    TRY(gltf_look_up(gltf, &gltf->skins, json_member(node, "skin"), &skin));

    for (const cJSON *index = json_first_item(json_member(skin, "joints")); index; index = index->next) {
        TRY(gltf_look_up(gltf, &gltf->nodes, index, &joint));

        if (rig->joint_of_node[index->valueint] == NO_INDEX)
            return FAIL(&gltf->in->error, SCREE_BAD_DATA,
                        "node %d is a joint of a skin, but is not in the scene", index->valueint);

        TRY(LIST_PUSH(&gltf->in->scratch, &opened->joints, rig->joint_of_node[index->valueint]));
    }

    TRY_MEMORY(opened->bones = ARENA_ARRAY(&gltf->in->scratch, uint32_t, opened->joints.count));
    memset(opened->bones, 0xFF, opened->joints.count * sizeof(uint32_t));

    if (!json_member(skin, "inverseBindMatrices"))
        return SCREE_OK;

    return gltf_read_accessor(gltf, json_member(skin, "inverseBindMatrices"), "bind matrices", MATRIX_NUMBERS,
                              opened->joints.count, &opened->matrices);
}

static scree_status tie_to_skin(gltf_rig *rig, const placed_mesh *placed, uint32_t vertex, double joint,
                                double weight)
{
    node_skin *skin = &rig->skin;

    if (!is_count(joint, skin->joints.count))
        return FAIL(&rig->gltf->in->error, SCREE_BAD_DATA, "a vertex has the joint %g, in a skin of %u",
                    joint, skin->joints.count);

    size_t slot = (size_t)joint;

    if (skin->bones[slot] == NO_INDEX) {
        affine to_joint =
            skin->matrices ? affine_of_numbers(&skin->matrices[MATRIX_NUMBERS * slot]) : NO_AFFINE_CHANGE;

        TRY(rig_draft_add_bone(rig->draft, placed, skin->joints.items[slot], &to_joint, &skin->bones[slot]));
    }

    return rig_draft_tie(rig->draft, placed->first_vertex + vertex, skin->bones[slot], weight);
}

/* The file's vertex for each of assimp's, which some of its versions number anew. The faces tell: each one of
   a list has the next three indices, and each further one of a strip or a fan has the next as its last
   corner. */
static scree_status trace_vertices(gltf_document *gltf, const cJSON *primitive, const struct aiMesh *mesh,
                                   uint32_t *sources)
{
    const cJSON *indices = json_member(primitive, "indices");
    bool is_list = json_count_or(json_member(primitive, "mode"), GLTF_TRIANGLES) == GLTF_TRIANGLES;
    size_t count = is_list ? 3 * (size_t)mesh->mNumFaces : (size_t)mesh->mNumFaces + 2;
    double *corners;

    for (uint32_t i = 0; i < mesh->mNumVertices; i++)
        sources[i] = i;

    if (!indices)
        return SCREE_OK;

    TRY(gltf_read_accessor(gltf, indices, "indices", 1, count, &corners));

    for (size_t i = 0; i < count; i++) {
        bool is_in_order = is_list || i < 3;
        const struct aiFace *face = &mesh->mFaces[is_in_order ? i / 3 : i - 2];

        sources[face->mIndices[is_in_order ? i % 3 : 2]] =
            is_count(corners[i], NO_INDEX) ? (uint32_t)corners[i] : 0;
    }

    return SCREE_OK;
}

static const cJSON *attribute_of_set(const cJSON *primitive, const char *kind, uint32_t set)
{
    char name[32];

    (void)snprintf(name, sizeof name, "%s_%u", kind, set);
    return json_member(json_member(primitive, "attributes"), name);
}

static scree_status tie_set(gltf_rig *rig, const placed_mesh *placed, const cJSON *primitive, uint32_t set,
                            const uint32_t *sources)
{
    size_t count = 0;
    double *joints, *weights;

    for (uint32_t i = 0; i < placed->mesh->mNumVertices; i++)
        count = sources[i] < count ? count : (size_t)sources[i] + 1;

    TRY(gltf_read_accessor(rig->gltf, attribute_of_set(primitive, "JOINTS", set), "joints", JOINTS_IN_SET,
                           count, &joints));
    TRY(gltf_read_accessor(rig->gltf, attribute_of_set(primitive, "WEIGHTS", set), "weights", JOINTS_IN_SET,
                           count, &weights));

    for (uint32_t i = 0; i < placed->mesh->mNumVertices; i++) {
        size_t first = JOINTS_IN_SET * (size_t)sources[i];

        for (size_t slot = first; slot < first + JOINTS_IN_SET; slot++)
            if (weights[slot] != 0)
                TRY(tie_to_skin(rig, placed, i, joints[slot], weights[slot]));
    }

    return SCREE_OK;
}

static scree_status tie_mesh(gltf_rig *rig, const placed_mesh *placed)
{
    gltf_document *gltf = rig->gltf;
    const cJSON *node = rig->node_of_joint.items[placed->node], *mesh;

    if (!json_member(node, "skin"))
        return SCREE_OK;

    TRY(gltf_look_up(gltf, &gltf->meshes, json_member(node, "mesh"), &mesh));

    const cJSON *primitive = cJSON_GetArrayItem(json_member(mesh, "primitives"), (int)placed->number);
    uint32_t *sources = ARENA_ARRAY(&gltf->in->scratch, uint32_t, placed->mesh->mNumVertices);
    TRY_MEMORY(sources);

    if (gltf_is_compressed(primitive))
        return FAIL(&gltf->in->error, SCREE_UNSUPPORTED,
                    "a skinned mesh is compressed; export it without Draco");

    if (rig->skin.node != node)
        TRY(open_skin(rig, node));

    TRY(trace_vertices(gltf, primitive, placed->mesh, sources));

    for (uint32_t set = 0; attribute_of_set(primitive, "JOINTS", set); set++) {
        if (!attribute_of_set(primitive, "WEIGHTS", set))
            return FAIL(&gltf->in->error, SCREE_BAD_DATA,
                        "a skinned mesh has joints, but no weights for them");

        TRY(tie_set(rig, placed, primitive, set, sources));
    }

    return SCREE_OK;
}

scree_status read_gltf_rig(rig_draft *draft, gltf_document *gltf, const placed_meshes *meshes)
{
    const cJSON *roots = json_member(gltf->scene, "nodes");
    gltf_rig rig = {draft, gltf,
                    .joint_of_node = ARENA_ARRAY(&gltf->in->scratch, uint32_t, gltf->nodes.list.count)};

    TRY_MEMORY(rig.joint_of_node);
    memset(rig.joint_of_node, 0xFF, gltf->nodes.list.count * sizeof(uint32_t));

    /* Assimp puts several roots under one. */
    if (cJSON_GetArraySize(roots) > 1)
        TRY(add_joint(&rig, NULL, -1));

    TRY(add_nodes(&rig, roots, (int32_t)draft->joints.count - 1));

    for (uint32_t i = 0; i < meshes->count; i++) {
        if (meshes->items[i].node >= rig.node_of_joint.count)
            return FAIL(&gltf->in->error, SCREE_BAD_DATA, "the nodes of the scene are damaged");

        TRY(tie_mesh(&rig, &meshes->items[i]));
    }

    return read_gltf_clips(draft, gltf, rig.joint_of_node);
}
