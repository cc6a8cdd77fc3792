/* Rigs in glTF and FBX: where their keys take the vertices, and which are refused.

   Each is one triangle along an arm. Its corner at (2, 0, 0) hangs from an elbow at (1, 0, 0), which turns a
   quarter about Z in two seconds. */

#include "io/support/models.h"

#include "core/affine.h"

#include <stdio.h>
#include <unistd.h>

#define assert_at(actual, ...) assert_near(length_of(minus(actual, (vec3){__VA_ARGS__})), 0, 1e-4)

typedef struct arm_buffer {
    float positions[9];
    uint8_t indices[4], joints[12], weights[12];
    float matrices[32], times[2];
    int16_t turns[8];
    float slides[18];
} arm_buffer;

static const arm_buffer sound_arm = {
    .positions = {0, 0, 0, 2, 0, 0, 1, 1, 0},
    .indices = {2, 0, 1},
    .joints = {0, 9, 9, 9, 1, 0, 0, 0, 0, 1},
    .weights = {255, 0, 0, 0, 255, 0, 0, 0, 51, 204},
    .matrices = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,  0, 0, 1,
                 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1},
    .times = {0, 2},
    .turns = {0, 0, 0, 32767, 0, 0, 23170, 23170},
    .slides = {[3] = 1, [6] = 7, [12] = 5},
};

/* The joints share a name, and the place of a skinned node counts for nothing. */
static const char arm_gltf[] =
    "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0, 2]}],\n"
    "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [0, 0, 50]}, {'name': 'arm', 'translation': [1, 0, "
    "0]},\n"
    "{'name': 'arm', 'children': [1]}, {'name': 'a \\\\\\'skin\\': '}],\n"
    "'skins': [{'inverseBindMatrices': 4, 'joints': [2, 1]}],\n"
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 2, 'WEIGHTS_0': 3}, 'indices': "
    "1}]}],\n"
    "'animations': [{'name': 'bend', 'samplers': [{'input': 5, 'output': 6}],\n"
    "'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'rotation'}}]},\n"
    "{'samplers': [{'input': 5, 'output': 7, 'interpolation': 'CUBICSPLINE'}],\n"
    "'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'translation'}}]}],\n"
    "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},\n"
    "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5121, 'count': 3, 'type': 'SCALAR'},\n"
    "{'bufferView': 0, 'byteOffset': 40, 'componentType': 5121, 'count': 3, 'type': 'VEC4'},\n"
    "{'bufferView': 0, 'byteOffset': 52, 'componentType': 5121, 'normalized': true, 'count': 3, 'type': "
    "'VEC4'},\n"
    "{'bufferView': 0, 'byteOffset': 64, 'componentType': 5126, 'count': 2, 'type': 'MAT4'},\n"
    "{'bufferView': 0, 'byteOffset': 192, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'},\n"
    "{'bufferView': 0, 'byteOffset': 200, 'componentType': 5122, 'normalized': true, 'count': 2, 'type': "
    "'VEC4'},\n"
    "{'bufferView': 0, 'byteOffset': 216, 'componentType': 5126, 'count': 6, 'type': 'VEC3'}],\n"
    "'bufferViews': [{'buffer': 0, 'byteLength': 288}], 'buffers': [{'uri': 'arm.bin', 'byteLength': 288}]}";

/* From the mesh to a bone, and back. Some versions of assimp read one, and some the other. */
#define BINDING(TO, FROM) "Transform: *16 {\na: " TO "\n}\nTransformLink: *16 {\na: " FROM "\n}\n"
#define UNMOVED "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1"
#define ELBOW_AT_REST BINDING("1,0,0,0,0,1,0,0,0,0,1,0,-1,0,0,1", "1,0,0,0,0,1,0,0,0,0,1,0,1,0,0,1")

/* clang-format off */
static const char arm_fbx[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
    "GlobalSettings: {\nProperties70: {\nP: 'TimeMode', 'enum', '', '',6\n}\n}\nObjects: {\n"
    "Geometry: 1, 'Geometry::', 'Mesh' {\nVertices: *9 {\na: 0,0,0,2,0,0,1,1,0\n}\n"
    "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
    "Model: 2, 'Model::body', 'Mesh' {\nVersion: 232\n}\n"
    "Model: 3, 'Model::shoulder', 'LimbNode' {\nVersion: 232\n}\n"
    "Model: 4, 'Model::elbow', 'LimbNode' {\nVersion: 232\nProperties70: {\n"
    "P: 'Lcl Translation', 'Lcl Translation', '', 'A',1,0,0\n}\n}\n"
    "Deformer: 5, 'Deformer::', 'Skin' {\n}\n"
    "Deformer: 6, 'SubDeformer::', 'Cluster' {\nIndexes: *2 {\na: 0,2\n}\nWeights: *2 {\na: 1,0.2\n}\n"
    BINDING(UNMOVED, UNMOVED) "}\n"
    "Deformer: 7, 'SubDeformer::', 'Cluster' {\nIndexes: *2 {\na: 1,2\n}\nWeights: *2 {\na: 1,0.8\n}\n"
    ELBOW_AT_REST "}\n"
    "AnimationStack: 8, 'AnimStack::bend', '' {\n}\nAnimationLayer: 9, 'AnimLayer::', '' {\n}\n"
    "AnimationCurveNode: 10, 'AnimCurveNode::R', '' {\n}\n"
    "AnimationCurve: 11, 'AnimCurve::', '' {\nKeyTime: *2 {\na: 0,92372316000\n}\n"
    "KeyValueFloat: *2 {\na: 0,90\n}\n}\n}\n"
    "Connections: {\nC: 'OO',2,0\nC: 'OO',3,0\nC: 'OO',4,3\nC: 'OO',1,2\nC: 'OO',5,1\nC: 'OO',6,5\n"
    "C: 'OO',7,5\nC: 'OO',3,6\nC: 'OO',4,7\nC: 'OO',9,8\nC: 'OO',10,9\n"
    "C: 'OP',10,4, 'Lcl Rotation'\nC: 'OP',11,10, 'd|Z'\n}\n";
/* clang-format on */

/* Replaces the first `old`. Give the result to free. */
static char *arm_with(const char *text, const char *old, const char *replacement)
{
    return test_read_file(scratch_edited("arm.txt", text, old, replacement).text, NULL);
}

/* The same in a file, with double quotes. */
static test_path write_arm(const char *text, const char *old, const char *replacement)
{
    const char *name = text[0] == '{' ? "arm.gltf" : "arm.fbx";
    char *edited = arm_with(text, old, replacement);

    for (char *at = edited; (at = strchr(at, '\''));)
        *at = '"';

    test_path path = scratch_text(name, edited);

    free(edited);
    return path;
}

static void write_buffer(const arm_buffer *buffer)
{
    scratch_file("arm.bin", buffer, sizeof *buffer);
}

static test_path pack_as_glb(test_path gltf)
{
    struct {
        uint32_t header[5];
        char json[2048];
        uint32_t chunk_header[2];
        arm_buffer buffer;
    } glb = {{0x46546C67, 2, sizeof glb, sizeof glb.json, 0x4E4F534A},
             "",
             {sizeof glb.buffer, 0x004E4942},
             sound_arm};
    size_t size;
    char *text = test_read_file(gltf.text, &size);

    memcpy(memset(glb.json, ' ', sizeof glb.json), text, size);
    free(text);
    return scratch_file("arm.glb", &glb, sizeof glb);
}

/* Valid until the next call. */
static const read_model *rigged_at(test_path path)
{
    static read_model last;
    scree_error error = {0};

    scree_model_destroy(last.model);
    last = (read_model){0};
    last.model = scree_model_read(shared_context(), &(scree_source){.path = path.text},
                                  &(scree_model_read_desc){.rig = true}, &last.report, &error);
    assert_no_error(&error);
    assert_ok(scree_model_get_data(last.model, &last.data, NULL));
    return &last;
}

/* With each track of the clip, which may be NULL, at its last key. */
static affine place_of_joint(const scree_rig *rig, const scree_clip *clip, int32_t index)
{
    if (index < 0)
        return NO_AFFINE_CHANGE;

    scree_joint joint = rig->joints[index];
    versor turn = {joint.rotation[0], joint.rotation[1], joint.rotation[2], joint.rotation[3]};

    for (uint32_t i = 0; clip && i < clip->track_count; i++) {
        const scree_track *track = &clip->tracks[i];
        size_t width = track->property == SCREE_TRACK_ROTATION ? 4 : 3;
        const float *key = track->values + width * (track->key_count - 1);

        if (track->joint == (uint32_t)index && width == 4)
            turn = (versor){key[0], key[1], key[2], key[3]};
        else if (track->joint == (uint32_t)index)
            *(track->property == SCREE_TRACK_SCALE ? &joint.scale : &joint.position) =
                (vec3){key[0], key[1], key[2]};
    }

    affine outer = place_of_joint(rig, clip, joint.parent),
           own = affine_of(joint.position, turn, joint.scale);

    return affine_product(&outer, &own);
}

/* Where the mesh's one vertex with this x goes. */
static vec3 posed_corner(const read_model *arm, const scree_clip *clip, double x)
{
    const scree_rig *rig = arm->data.rig;
    scree_mesh_data mesh;
    vec3 sum = {0};

    assert_ok(scree_mesh_get_data(arm->data.mesh, &mesh, NULL));

    for (size_t slot = 0; slot < SCREE_VERTEX_BONES * (size_t)mesh.vertex_count; slot++) {
        vec3 point = plus(mesh.origin, widen(((const vec3f *)mesh.positions)[slot / SCREE_VERTEX_BONES]));
        const scree_bone *bone = &rig->bones[rig->vertex_bones[slot]];
        affine to_joint = {{bone->axes[0], bone->axes[1], bone->axes[2]}, bone->origin};
        affine joint = place_of_joint(rig, clip, (int32_t)bone->joint);

        if (fabs(point.x - x) < 1e-4)
            sum = plus(
                sum, scaled(affine_point(&joint, affine_point(&to_joint, point)), rig->vertex_weights[slot]));
    }

    return sum;
}

static void check_arm(test_path path)
{
    const read_model *arm = rigged_at(path);
    const scree_clip *bend = &arm->data.rig->clips[0];

    assert_string_equal(bend->name, "bend");
    assert_near(bend->duration, 2, 1e-6);
    assert_at(posed_corner(arm, NULL, 2), 2, 0, 0);
    assert_at(posed_corner(arm, NULL, 1), 1, 1, 0);
    assert_at(posed_corner(arm, bend, 2), 1, 1, 0);
    assert_at(posed_corner(arm, bend, 1), 0.2, 0.2, 0);

    const read_model *plain = model_at(path);
    scree_mesh_data with, without;

    assert_null(plain->data.rig);
    assert_ok(scree_mesh_get_data(arm->data.mesh, &with, NULL));
    assert_ok(scree_mesh_get_data(plain->data.mesh, &without, NULL));
    assert_memory_equal(with.positions, without.positions, sizeof sound_arm.positions);
}

TEST(an_arm_bends_in_gltf)
{
    write_buffer(&sound_arm);
    check_arm(write_arm(arm_gltf, "", ""));
    check_arm(write_arm(arm_gltf, "'indices': 1", "'indices': 1, 'mode': 5"));
    check_arm(
        write_arm(arm_gltf, "'translation': [1, 0, 0]", "'matrix': [1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1]"));
    check_arm(pack_as_glb(write_arm(arm_gltf, "'uri': 'arm.bin',", "")));
}

TEST(an_arm_bends_in_fbx_about_pivots_too)
{
    check_arm(write_arm(arm_fbx, "", ""));

    /* The same elbow, as a pivot of a node at the shoulder. */
    char *pivoted = arm_with(arm_fbx, "'Lcl Translation', 'Lcl Translation', '', 'A'",
                             "'RotationPivot', 'Vector3D', 'Vector', ''");

    check_arm(write_arm(pivoted, ELBOW_AT_REST, BINDING(UNMOVED, UNMOVED)));
    free(pivoted);

    /* And with axes of its own, as most skeletons have. */
    char *turned =
        arm_with(arm_fbx, "'A',1,0,0\n", "'A',1,0,0\nP: 'PreRotation', 'Vector3D', 'Vector', '',0,0,90\n");

    check_arm(write_arm(turned, ELBOW_AT_REST,
                        BINDING("0,-1,0,0,1,0,0,0,0,0,1,0,0,1,0,1", "0,1,0,0,-1,0,0,0,0,0,1,0,1,0,0,1")));
    free(turned);
}

TEST(gltf_keeps_steps_and_splines_and_needs_no_matrices)
{
    write_buffer(&sound_arm);

    const scree_rig *rig =
        rigged_at(write_arm(arm_gltf, "'output': 6", "'output': 6, 'interpolation': 'STEP'"))->data.rig;

    assert_int_equal(rig->clips[0].tracks->interpolation, SCREE_KEYS_STEP);
    assert_int_equal(rig->clips[1].tracks->interpolation, SCREE_KEYS_CUBIC);
    assert_memory_equal(rig->clips[1].tracks->values, sound_arm.slides, sizeof sound_arm.slides);

    assert_at(posed_corner(rigged_at(write_arm(arm_gltf, "'inverseBindMatrices': 4,", "")), NULL, 2), 3, 0,
              0);
    assert_int_equal(
        warning_count(&rigged_at(write_arm(arm_gltf, "'rotation'", "'weights'"))->report, "morph"), 1);
}

TEST(a_mesh_with_no_skin_follows_its_node_even_from_nothing)
{
    write_buffer(&sound_arm);

    const char *const cubic_slide = "7, 'interpolation': 'CUBICSPLINE'}],\n"
                                    "'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'translation'";
    char *swelling = arm_with(arm_gltf, cubic_slide,
                              "0}], 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'scale'");
    const read_model *arm = rigged_at(write_arm(swelling, "'skin': 0", "'scale': [0, 0, 0]"));

    assert_at(posed_corner(arm, NULL, 2), 0, 0, 50);
    assert_at(posed_corner(arm, &arm->data.rig->clips[1], 2), 4, 0, 50);
    free(swelling);

    /* It mirrors, turns and stretches. */
    arm = rigged_at(write_arm(arm_gltf, "'skin': 0, 'translation': [0, 0, 50]",
                              "'matrix': [-3,4,0,0, 0,0,2,0, -4,-3,0,0, 0,0,0,1]"));
    assert_at(posed_corner(arm, NULL, -3), -3, 4, 2);
}

/* Its mesh can still be read alone. */
static void assert_rig_refused(test_path path, const char *words)
{
    scree_error error = {0};

    assert_null(scree_model_read(shared_context(), &(scree_source){.path = path.text},
                                 &(scree_model_read_desc){.rig = true}, NULL, &error));
    assert_contains(error.message, path.text);
    assert_contains(error.message, words);
    assert_non_null(model_at(path)->data.mesh);
}

TEST(a_damaged_rig_is_refused_in_words)
{
    static const char *const edits[][4] = {
        {arm_gltf, "'skin': 0", "'skin': 1", "`skins`"},
        {arm_gltf, "'joints': [2, 1]", "'joints': [2, 8]", "`nodes`"},
        {arm_gltf, "'joints': [2, 1]", "'joints': [2, 3]", "not in the scene"},
        {arm_gltf, "'joints': [2, 1]", "'joints': [2]", "joint 1, in a skin of 1"},
        {arm_gltf, "'joints': [2, 1]", "'joints': [2, 1, 0]", "bind matrices in accessor 4 are too few"},
        {arm_gltf, "'WEIGHTS_0': 3", "'WEIGHTS_0': 6", "weights in accessor 6 are too few"},
        {arm_gltf, ", 'WEIGHTS_0': 3", "", "no weights"},
        {arm_gltf, "'output': 6", "'output': 7", "keys in accessor 7"},
        {arm_gltf, "'output': 6", "'output': 6, 'interpolation': 'CUBICSPLINE'", "too few"},
        {arm_gltf, "'output': 6", "'output': 6, 'interpolation': 'SMOOTH'", "unknown interpolation"},
        {arm_gltf, "'sampler': 0", "'sampler': 1", "`samplers`"},
        {arm_gltf, "'byteOffset': 216", "'byteOffset': 220", "beyond its data"},
        {arm_gltf, "'count': 2, 'type': 'SCALAR'", "'count': 0, 'type': 'SCALAR'", "no keys"},
        {arm_gltf, "'count': 2, 'type': 'SCALAR'", "'count': 99999999, 'type': 'SCALAR'", "limit"},
        {arm_gltf, "[1, 0, 0]", "[1, 0]", "node `arm`"},
        {arm_fbx, "a: 1,2\n", "a: 1,3\n", "`elbow` has the vertex 3, in a mesh of 3"},
        {arm_fbx, "a: 0,2\n", "a: -1,2\n", "`shoulder` has the vertex -1"},
        {arm_fbx, "Model::shoulder", "Model::elbow", "two bones that are named `elbow`"},
        {arm_fbx, "C: 'OO',4,3\n", "C: 'OO',4,3\nC: 'OO',4,0\n", "`elbow` has two parents"},
        {arm_fbx, "1,0.8", "1,-0.8", "weight of the bone `elbow`"},
        {arm_fbx, "C: 'OO',4,3\n", "", "`elbow` is not among the nodes"},
        {arm_fbx, ELBOW_AT_REST,
         BINDING("1,0,0,0,0,1,0,0,0,0,1,0,1e99,0,0,1", "0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0"),
         "binds a mesh to `elbow`"},
    };

    write_buffer(&sound_arm);

    for (size_t i = 0; i < COUNT_OF(edits); i++)
        assert_rig_refused(write_arm(edits[i][0], edits[i][1], edits[i][2]), edits[i][3]);

    test_path path = write_arm(arm_gltf, "", "");
    arm_buffer damaged = sound_arm;

    damaged.times[1] = -1;
    write_buffer(&damaged);
    assert_rig_refused(path, "clip 0, `bend`, has times that fall");

    damaged.matrices[20] = NAN;
    write_buffer(&damaged);
    assert_rig_refused(path, "bind matrices in accessor 4 is NaN");
}

static void assert_nodes_refused(const char *objects, const char *connections)
{
    char *grown = arm_with(arm_fbx, "Objects: {\n", objects);
    scree_source source = {0};
    test_path path = write_arm(grown, "Connections: {\n", connections);
    scree_error plain = {0}, rigged = {0};

    source.path = path.text;
    assert_null(scree_model_read(shared_context(), &source, NULL, NULL, &plain));
    assert_null(
        scree_model_read(shared_context(), &source, &(scree_model_read_desc){.rig = true}, NULL, &rigged));
    assert_contains(plain.message, "form a cycle, or pass the limit");
    assert_string_equal(rigged.message, plain.message);
    free(grown);
}

/* Each of its nodes is connected to the one before it so many times. */
static void assert_chain_refused(int length, int links)
{
    static char objects[1 << 15], connections[1 << 15];
    char *object = objects + sprintf(objects, "Objects: {\n");
    char *connection = connections + sprintf(connections, "Connections: {\n");

    for (int id = 100; id < 100 + length; id++) {
        object += sprintf(object, "Model: %d, 'Model::link', 'Null' {\nVersion: 232\n}\n", id);

        for (int i = 0; i < links; i++)
            connection += sprintf(connection, "C: 'OO',%d,%d\n", id, id > 100 ? id - 1 : 0);
    }

    assert_nodes_refused(objects, connections);
}

TEST(fbx_nodes_without_end_are_refused_with_or_without_the_rig)
{
    assert_nodes_refused("Objects: {\n", "Connections: {\nC: 'OO',3,4\n");
    assert_nodes_refused("Objects: {\n", "Connections: {\nC: 'OO',2,2\n");
    assert_nodes_refused("Objects: {\n", "Connections: {\nC: 'OP',3,4,''\n");
    assert_chain_refused(300, 1);
    assert_chain_refused(40, 2);
}

/* Its arrays are deflated. A length of 3 leaves its geometry one vertex. */
TEST(the_skins_of_a_binary_fbx_are_checked_too)
{
    static const char path[] = "/usr/share/assimp/models/FBX/huesitos.fbx", mark[] = "Verticesd";
    size_t size, at = 0;

    if (access(path, R_OK) != 0)
        skip();

    char *bytes = test_read_file(path, &size);
    scree_error error = {0};

    while (at + sizeof mark < size && memcmp(bytes + at, mark, strlen(mark)) != 0)
        at++;

    memcpy(bytes + at + strlen(mark), &(uint32_t){3}, sizeof(uint32_t));
    assert_null(scree_model_read(shared_context(), &(scree_source){.data = bytes, .size = size},
                                 &(scree_model_read_desc){.rig = true}, NULL, &error));
    assert_contains(error.message, "in a mesh of 1");
    free(bytes);
}

static scree_status try_reading(scree_context *context, const char *path, scree_error *error)
{
    scree_model_destroy(scree_model_read(context, &(scree_source){.path = path},
                                         &(scree_model_read_desc){.rig = true}, NULL, error));
    return error->code;
}

TEST(a_failed_allocation_leaks_nothing)
{
    write_buffer(&sound_arm);
    fail_each_allocation(try_reading, write_arm(arm_gltf, "", "").text);
    fail_each_allocation(try_reading, write_arm(arm_fbx, "", "").text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arm_bends_in_gltf),
        cmocka_unit_test(an_arm_bends_in_fbx_about_pivots_too),
        cmocka_unit_test(gltf_keeps_steps_and_splines_and_needs_no_matrices),
        cmocka_unit_test(a_mesh_with_no_skin_follows_its_node_even_from_nothing),
        cmocka_unit_test(a_damaged_rig_is_refused_in_words),
        cmocka_unit_test(fbx_nodes_without_end_are_refused_with_or_without_the_rig),
        cmocka_unit_test(the_skins_of_a_binary_fbx_are_checked_too),
        cmocka_unit_test(a_failed_allocation_leaks_nothing),
    };

    return RUN_TESTS(tests);
}
