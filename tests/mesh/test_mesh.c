/* Meshes: their lifetime, and copying them into an engine's layout. */

#include "core/thread.h"
#include "support/allocator.h"
#include "support/map/maps.h"
#include "support/mirror.h"

#include <math.h>
#include <string.h>

enum {
    ROOM = 64 /* for vertices, and for triangles */
};

static scree_mesh *retain_disc_mesh(scree_world *map)
{
    scree_feed *feed = scree_feed_create(map, NULL);
    scree_change change;

    apply_edit(map, circle_edit(SCREE_ADD, 20000, -30000, 10));
    assert_that(scree_feed_next(feed, &change));
    assert_ptr_equal(scree_mesh_retain(change.mesh), change.mesh);
    assert_int_equal(mesh_data_of(change.mesh).vertex_count, 32);
    return change.mesh;
}

static scree_mesh *new_disc_mesh(void)
{
    scree_world *map = new_map(NULL);
    scree_mesh *mesh = retain_disc_mesh(map);

    scree_world_destroy(map);
    return mesh;
}

static void release_mesh(void *mesh)
{
    scree_mesh_release(mesh);
}

TEST(a_mesh_outlives_edits_its_world_and_its_context)
{
    test_allocator allocator = {0};
    scree_context_desc desc = test_allocator_desc(&allocator, 2);
    scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
    scree_world *map = scree_map_create(context, NULL, NULL);

    scree_mesh *mesh = retain_disc_mesh(map);
    apply_edit(map, circle_edit(SCREE_SUBTRACT, 20000, -30000, 5));
    scree_world_destroy(map);
    scree_context_destroy(context);

    scree_mesh *untouched = new_disc_mesh();
    assert_same_mesh(mesh, untouched);
    scree_mesh_release(untouched);

    thread other = {.main = release_mesh, .argument = mesh};
    assert_that(thread_start(&other));
    thread_join(&other);
    assert_nothing_leaked(&allocator);
}

TEST(the_default_layout_copies_the_streams_as_they_are)
{
    scree_mesh *mesh = new_disc_mesh();
    scree_mesh_data data = mesh_data_of(mesh);
    float positions[ROOM][3], uvs[ROOM][2];
    uint32_t indices[ROOM][3];

    scree_mesh_layout layout = {.positions = positions, .uvs = uvs, .indices = indices};
    assert_ok(scree_mesh_copy(mesh, &layout, NULL));

    assert_null(data.normals);
    assert_memory_equal(positions, data.positions, data.vertex_count * sizeof positions[0]);
    assert_memory_equal(uvs, data.uvs, data.vertex_count * sizeof uvs[0]);
    assert_memory_equal(indices, data.indices, data.triangle_count * sizeof indices[0]);
    scree_mesh_release(mesh);
}

typedef struct engine_vertex {
    float position[3], normal[3];
    uint32_t color;
    float uv[2];
} engine_vertex;

static void assert_in_axes(const float *found, scree_vec3 v, int32_t axes)
{
    const scree_vec3 expected[] = {
        [SCREE_AXES_Y_UP] = {v.x, v.y, v.z},
        [SCREE_AXES_Z_UP] = {v.x, -v.z, v.y},
        [SCREE_AXES_Y_UP_LEFT_HANDED] = {v.x, v.y, -v.z},
        [SCREE_AXES_Z_UP_LEFT_HANDED] = {v.x, v.z, v.y},
    };

    assert_near(found[0], (float)expected[axes].x, 0);
    assert_near(found[1], (float)expected[axes].y, 0);
    assert_near(found[2], (float)expected[axes].z, 0);
}

TEST(vertices_interleave_in_any_axes_and_leave_the_gaps_alone)
{
    scree_mesh *mesh = new_disc_mesh();
    scree_mesh_data data = mesh_data_of(mesh);

    for (int32_t axes = SCREE_AXES_Y_UP; axes <= SCREE_AXES_Z_UP_LEFT_HANDED; axes++) {
        engine_vertex vertices[ROOM];
        memset(vertices, 0x11, sizeof vertices);

        scree_mesh_layout layout = {
            .positions = vertices->position,
            .normals = vertices->normal,
            .uvs = vertices->uv,
            .position_stride = sizeof(engine_vertex),
            .normal_stride = sizeof(engine_vertex),
            .uv_stride = sizeof(engine_vertex),
            .axes = axes,
            .offset = {data.origin.x, data.origin.y, 7},
        };
        assert_ok(scree_mesh_copy(mesh, &layout, NULL));

        for (size_t i = 0; i < data.vertex_count; i++) {
            scree_vec2 place = mesh_vertex(&data, i);

            assert_in_axes(vertices[i].position, (scree_vec3){place.x, place.y, 7}, axes);
            assert_in_axes(vertices[i].normal, (scree_vec3){0, 0, 1}, axes);
            assert_memory_equal(vertices[i].uv, &data.uvs[2 * i], sizeof vertices[i].uv);
            assert_int_equal(vertices[i].color, 0x11111111);
        }
    }

    scree_mesh_release(mesh);
}

TEST(indices_narrow_shift_and_reverse)
{
    scree_mesh *mesh = new_disc_mesh();
    scree_mesh_data data = mesh_data_of(mesh);
    uint16_t indices[ROOM][3];

    scree_mesh_layout layout = {
        .indices = indices, .index_size = 2, .base_vertex = 1000, .reverse_winding = true};
    assert_ok(scree_mesh_copy(mesh, &layout, NULL));

    double twice_area = 0;

    for (size_t i = 0; i < data.triangle_count; i++)
        twice_area += twice_triangle_area(mesh_vertex(&data, indices[i][0] - 1000U),
                                          mesh_vertex(&data, indices[i][1] - 1000U),
                                          mesh_vertex(&data, indices[i][2] - 1000U));

    assert_near(twice_area / 2, -mesh_area(mesh), 0);
    scree_mesh_release(mesh);
}

static void assert_layout_is_refused(scree_mesh_layout layout, scree_status code)
{
    static const uint32_t untouched[3 * ROOM];
    uint32_t positions[3 * ROOM] = {0}, indices[3 * ROOM] = {0};
    scree_mesh *mesh = new_disc_mesh();
    scree_error error = {0};

    layout.positions = positions;
    layout.indices = indices;
    assert_int_equal(scree_mesh_copy(mesh, &layout, &error), code);
    assert_error(&error, code);

    assert_memory_equal(positions, untouched, sizeof untouched);
    assert_memory_equal(indices, untouched, sizeof untouched);
    scree_mesh_release(mesh);
}

TEST(a_bad_layout_is_refused_before_anything_is_written)
{
    assert_layout_is_refused((scree_mesh_layout){.index_size = 3}, SCREE_INVALID_ARGUMENT);
    assert_layout_is_refused((scree_mesh_layout){.axes = 4}, SCREE_INVALID_ARGUMENT);
    assert_layout_is_refused((scree_mesh_layout){.axes = -1}, SCREE_INVALID_ARGUMENT);
    assert_layout_is_refused((scree_mesh_layout){.offset.y = NAN}, SCREE_INVALID_ARGUMENT);
    assert_layout_is_refused((scree_mesh_layout){.index_size = 2, .base_vertex = 65505}, SCREE_OUT_OF_RANGE);
    assert_layout_is_refused((scree_mesh_layout){.base_vertex = UINT32_MAX - 30}, SCREE_OUT_OF_RANGE);
}

TEST(joined_meshes_keep_their_places_and_the_streams_that_all_have)
{
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0}, normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1};
    const float uvs[] = {0, 0, 1, 0, 0, 1},
                joined_corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 5, 0, 1, 5, 0, 0, 6, 0};
    const uint32_t colors[] = {1, 2, 3};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_mesh_desc desc = {.origin = {1e9, 0, 0},
                            .vertex_count = 3,
                            .triangle_count = 1,
                            .positions = corners,
                            .normals = normals,
                            .colors = colors};
    scree_mesh *parts[2] = {scree_mesh_create(context, &desc, NULL)};
    scree_error error = {0};

    assert_null(scree_mesh_join(context, parts, 2, NULL, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_null(scree_mesh_join(context, parts, 1, &(scree_vec3){NAN, 0, 0}, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_null(scree_mesh_join(context, parts, 1, &(scree_vec3){1e300, 0, 0}, &error));
    assert_error(&error, SCREE_OUT_OF_RANGE);

    desc.origin.y = 5;
    desc.normals = NULL;
    desc.uvs = uvs;
    desc.materials = (const uint16_t[]){7};
    parts[1] = scree_mesh_create(context, &desc, NULL);

    scree_mesh *joined = scree_mesh_join(context, parts, 2, &(scree_vec3){1e9, 0, 0}, &error);
    scree_mesh *empty = scree_mesh_join(context, NULL, 0, NULL, &error);
    scree_mesh_data data = mesh_data_of(joined);

    assert_no_error(&error);
    assert_int_equal(mesh_data_of(empty).triangle_count, 0);
    assert_int_equal(data.triangle_count, 2);
    assert_near(data.origin.x, 1e9, 0);
    assert_memory_equal(data.positions, joined_corners, sizeof joined_corners);
    assert_memory_equal(data.indices, ((const uint32_t[]){0, 1, 2, 3, 4, 5}), 6 * sizeof(uint32_t));
    assert_memory_equal(data.materials, ((const uint16_t[]){0, 7}), 2 * sizeof(uint16_t));
    assert_memory_equal(data.uvs + 6, uvs, sizeof uvs);
    assert_memory_equal(data.colors + sizeof colors, colors, sizeof colors);
    assert_null(data.normals);

    scree_mesh_release(empty);
    scree_mesh_release(joined);
    scree_mesh_release(parts[0]);
    scree_mesh_release(parts[1]);
    scree_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mesh_outlives_edits_its_world_and_its_context),
        cmocka_unit_test(the_default_layout_copies_the_streams_as_they_are),
        cmocka_unit_test(vertices_interleave_in_any_axes_and_leave_the_gaps_alone),
        cmocka_unit_test(indices_narrow_shift_and_reverse),
        cmocka_unit_test(a_bad_layout_is_refused_before_anything_is_written),
        cmocka_unit_test(joined_meshes_keep_their_places_and_the_streams_that_all_have),
    };

    return RUN_TESTS(tests);
}
