/* Making solids of faulty shapes, and checking what comes of them. */

#include "support/fracture/repairs.h"

#include "core/random.h"

#include <string.h>

enum {
    OVERLAP_SAMPLES = 100
};

static vec3 point_within(random_stream *random, scree_box box)
{
    double x = random_between(random, box.min.x, box.max.x);
    double y = random_between(random, box.min.y, box.max.y);

    return (vec3){x, y, random_between(random, box.min.z, box.max.z)};
}

repaired repair_mesh(const scree_mesh *mesh, const scree_solid_desc *desc)
{
    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_solid *solid = scree_solid_create(context, mesh, desc, &error);
    scree_piece *piece = scree_piece_from_solid(solid, &error);
    assert_no_error(&error);

    repaired result = {.info = info_of_solid(solid), .mesh = scree_mesh_retain(data_of_piece(piece).mesh)};
    random_stream random = {1};

    scree_piece_release(piece);
    scree_solid_destroy(solid);
    scree_context_destroy(context);

    result.survey = survey_mesh(result.mesh);
    assert_int_equal(result.survey.open_edges, 0);

    for (uint32_t i = 0; i < result.survey.data.vertex_count; i++)
        assert_near(length_of(mesh_normal(&result.survey.data, i)), 1, 1e-3);

    for (int i = 0; i < OVERLAP_SAMPLES; i++)
        assert_in_range(closed_mesh_winding(&result.survey, point_within(&random, result.survey.bounds)), 0,
                        1);

    return result;
}

scree_mesh *new_mesh(test_shape shape)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_mesh *mesh = mesh_of_shape(context, shape);

    scree_context_destroy(context);
    return mesh;
}

repaired repair_shape(test_shape shape, const scree_solid_desc *desc)
{
    scree_mesh *mesh = new_mesh(shape);
    repaired result = repair_mesh(mesh, desc);

    scree_mesh_release(mesh);
    return result;
}

scree_solid_info info_of_repair(test_shape shape, const scree_solid_desc *desc)
{
    repaired result = repair_shape(shape, desc);

    scree_mesh_release(result.mesh);
    return result.info;
}

double winding_agreement(const scree_mesh *input, const repaired *result, uint32_t samples)
{
    random_stream random = {2};
    scree_mesh_data data;
    uint32_t agreed = 0;

    assert_ok(scree_mesh_get_data(input, &data, NULL));

    for (uint32_t i = 0; i < samples; i++) {
        vec3 point = point_within(&random, result->info.bounds);

        agreed += (mesh_winding(&data, minus(point, data.origin)) > 0.5) ==
                  closed_mesh_winding(&result->survey, minus(point, result->survey.data.origin));
    }

    return (double)agreed / samples;
}

void shape_remove_triangle(test_shape *shape, uint32_t triangle)
{
    uint32_t last = --shape->triangle_count;

    memmove(&shape->corners[3 * triangle], &shape->corners[3 * last], sizeof(shape_corner[3]));
    shape->materials[triangle] = shape->materials[last];
}

void shape_flip_triangle(test_shape *shape, uint32_t triangle)
{
    shape_corner *corners = &shape->corners[3 * triangle], first = corners[0];

    corners[0] = corners[1];
    corners[1] = first;
}

test_shape shape_opened(test_shape shape, vec3 facing)
{
    for (uint32_t t = shape.triangle_count; t-- > 0;) {
        const shape_corner *at = &shape.corners[3 * t];
        vec3 normal = unit(area_vector(widen(at[0].position), widen(at[1].position), widen(at[2].position)));

        if (dot(normal, facing) > sqrt(0.5))
            shape_remove_triangle(&shape, t);
    }

    return shape;
}
