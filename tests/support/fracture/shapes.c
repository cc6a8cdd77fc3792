/* Flat shapes are made of squares on a lattice, and round ones by turning an outline about the Y axis. */

#include "support/fracture/shapes.h"

#include "core/trig.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

void shape_add_triangle(test_shape *shape, shape_corner a, shape_corner b, shape_corner c, uint16_t material)
{
    size_t count = shape->triangle_count++;

    if (count == shape->capacity) {
        shape->capacity = 2 * shape->capacity + 64;
        shape_corner *corners = realloc(shape->corners, shape->capacity * sizeof(shape_corner[3]));
        uint16_t *materials = realloc(shape->materials, shape->capacity * sizeof(uint16_t));
        assert_that(corners && materials);

        shape->corners = corners;
        shape->materials = materials;
    }

    shape->corners[3 * count] = a;
    shape->corners[3 * count + 1] = b;
    shape->corners[3 * count + 2] = c;
    shape->materials[count] = material;
}

void shape_destroy(test_shape *shape)
{
    free(shape->corners);
    free(shape->materials);
    *shape = (test_shape){0};
}

void shape_append(test_shape *shape, test_shape other)
{
    for (uint32_t i = 0; i < other.triangle_count; i++) {
        const shape_corner *corners = &other.corners[3 * i];
        shape_add_triangle(shape, corners[0], corners[1], corners[2], other.materials[i]);
    }

    shape_destroy(&other);
}

static bool same_place(shape_corner a, shape_corner b)
{
    return a.position.x == b.position.x && a.position.y == b.position.y && a.position.z == b.position.z;
}

/* One side may have no length, as at a pole. */
static void add_quad(test_shape *shape, const shape_corner quad[4])
{
    if (!same_place(quad[0], quad[1]) && !same_place(quad[1], quad[2]))
        shape_add_triangle(shape, quad[0], quad[1], quad[2], 0);

    if (!same_place(quad[2], quad[3]) && !same_place(quad[3], quad[0]))
        shape_add_triangle(shape, quad[0], quad[2], quad[3], 0);
}

/* Cubes that fill a box. Without `cells`, all of them are there. */
typedef struct lattice {
    vec3 min, max;
    int size[3];
    const char *cells;
} lattice;

static bool has_cube(const lattice *cubes, const int at[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (at[axis] < 0 || at[axis] >= cubes->size[axis])
            return false;

    return !cubes->cells || cubes->cells[at[0] + cubes->size[0] * (at[1] + cubes->size[1] * at[2])] == '#';
}

static shape_corner lattice_corner(const lattice *cubes, const int at[3], int facing_axis, int sign)
{
    float position[3], normal[3] = {0};

    for (int axis = 0; axis < 3; axis++) {
        double min = component(cubes->min, axis), max = component(cubes->max, axis);
        position[axis] = (float)(min + (max - min) * at[axis] / cubes->size[axis]);
    }

    normal[facing_axis] = (float)sign;

    return (shape_corner){.position = {position[0], position[1], position[2]},
                          .normal = {normal[0], normal[1], normal[2]},
                          .uv = {position[(facing_axis + 1) % 3], position[(facing_axis + 2) % 3]}};
}

static void add_face_if_bare(test_shape *shape, const lattice *cubes, const int cube[3], int axis, int sign)
{
    int beyond[3] = {cube[0], cube[1], cube[2]};
    beyond[axis] += sign;

    if (has_cube(cubes, beyond))
        return;

    shape_corner quad[4];

    for (int i = 0; i < 4; i++) {
        int at[3] = {cube[0], cube[1], cube[2]};
        at[axis] += sign > 0;
        at[(axis + 1) % 3] += i == 1 || i == 2;
        at[(axis + 2) % 3] += i >= 2;
        quad[sign > 0 ? i : 3 - i] = lattice_corner(cubes, at, axis, sign);
    }

    add_quad(shape, quad);
}

static test_shape shape_of_lattice(const lattice *cubes)
{
    const int *size = cubes->size;
    test_shape shape = {0};

    for (int i = 0; i < size[0] * size[1] * size[2]; i++) {
        const int cube[3] = {i % size[0], i / size[0] % size[1], i / size[0] / size[1]};

        for (int face = 0; face < 6 && has_cube(cubes, cube); face++)
            add_face_if_bare(&shape, cubes, cube, face / 2, face % 2 ? 1 : -1);
    }

    return shape;
}

test_shape shape_divided_box(vec3 min, vec3 max, uint32_t divisions)
{
    int size = (int)divisions;
    return shape_of_lattice(&(lattice){min, max, {size, size, size}, NULL});
}

test_shape shape_box(vec3 min, vec3 max)
{
    return shape_divided_box(min, max, 1);
}

test_shape shape_of_cubes(int size_x, int size_y, int size_z, const char *cells)
{
    return shape_of_lattice(&(lattice){{0, 0, 0}, {size_x, size_y, size_z}, {size_x, size_y, size_z}, cells});
}

test_shape shape_l(void)
{
    return shape_of_cubes(2, 2, 1, "###.");
}

test_shape shape_ladder(int rungs)
{
    int height = 2 * rungs + 1;
    char *cells = test_allocate((size_t)height, 4);

    for (int i = 0; i < 4 * height; i++)
        cells[i] = "#..#####"[i % 8];

    test_shape ladder = shape_of_cubes(4, height, 1, cells);
    free(cells);
    return ladder;
}

test_shape shape_plate_with_two_holes(void)
{
    return shape_of_cubes(5, 3, 1, "######.#.######");
}

/* An arc of a circle in the XY plane, to be turned about the Y axis. */
typedef struct lathe {
    double distance, radius; /* of the circle's centre from the axis, and of the circle */
    double first_turn, turns;
    uint32_t steps, arc_steps;
} lathe;

static shape_corner lathe_corner(const lathe *tool, uint32_t step, uint32_t arc_step)
{
    double u = (double)step / tool->steps, v = (double)arc_step / tool->arc_steps;
    scree_vec2 around = unit_vector(u);
    scree_vec2 arc = unit_vector(tool->first_turn + tool->turns * v);

    vec3 outward = {around.x, 0, -around.y};
    vec3 normal = plus(scaled(outward, arc.x), (vec3){0, arc.y, 0});
    vec3 position = plus(scaled(outward, tool->distance), scaled(normal, tool->radius));

    return (shape_corner){.position = narrow(position), .normal = narrow(normal), .uv = {(float)u, (float)v}};
}

static test_shape shape_of_lathe(const lathe *tool)
{
    test_shape shape = {0};

    for (uint32_t j = 0; j < tool->arc_steps; j++)
        for (uint32_t i = 0; i < tool->steps; i++)
            add_quad(&shape,
                     (shape_corner[]){lathe_corner(tool, i, j), lathe_corner(tool, i + 1, j),
                                      lathe_corner(tool, i + 1, j + 1), lathe_corner(tool, i, j + 1)});

    return shape;
}

test_shape shape_sphere(double radius, uint32_t steps)
{
    return shape_of_lathe(&(lathe){0, radius, -0.25, 0.5, steps, steps / 2});
}

test_shape shape_hollow_ball(double radius, double cavity_radius, uint32_t steps)
{
    test_shape ball = shape_sphere(radius, steps);
    shape_append(&ball, shape_inside_out(shape_sphere(cavity_radius, steps)));
    return ball;
}

test_shape shape_torus(double radius, double tube_radius, uint32_t steps, uint32_t tube_steps)
{
    return shape_of_lathe(&(lathe){radius, tube_radius, 0, 1, steps, tube_steps});
}

test_shape shape_moved(test_shape shape, double scale, vec3 offset)
{
    for (uint32_t i = 0; i < 3 * shape.triangle_count; i++)
        shape.corners[i].position = narrow(plus(scaled(widen(shape.corners[i].position), scale), offset));

    return shape;
}

/* Rodrigues' formula. */
static vec3f turned(vec3f point, vec3 axis, scree_vec2 turn)
{
    vec3 along = scaled(axis, dot(axis, widen(point)));
    vec3 across = minus(widen(point), along);
    return narrow(plus(along, plus(scaled(across, turn.x), scaled(cross(axis, across), turn.y))));
}

test_shape shape_turned(test_shape shape, vec3 axis, double angle)
{
    scree_vec2 turn = unit_vector(angle / RADIANS_PER_TURN);

    for (uint32_t i = 0; i < 3 * shape.triangle_count; i++) {
        shape.corners[i].position = turned(shape.corners[i].position, unit(axis), turn);
        shape.corners[i].normal = turned(shape.corners[i].normal, unit(axis), turn);
    }

    return shape;
}

test_shape shape_inside_out(test_shape shape)
{
    for (uint32_t i = 0; i < 3 * shape.triangle_count; i += 3) {
        shape_corner first = shape.corners[i];
        shape.corners[i] = shape.corners[i + 2];
        shape.corners[i + 2] = first;
    }

    for (uint32_t i = 0; i < 3 * shape.triangle_count; i++)
        shape.corners[i].normal = narrow(scaled(widen(shape.corners[i].normal), -1));

    return shape;
}

scree_mesh *mesh_of_shape(scree_context *context, test_shape shape)
{
    assert_that(shape.corners != NULL);

    const scree_mesh_desc desc = {
        .origin = shape.origin,
        .vertex_count = 3 * shape.triangle_count,
        .triangle_count = shape.triangle_count,
        .positions = &shape.corners->position,
        .normals = &shape.corners->normal,
        .uvs = shape.corners->uv,
        .colors = shape.has_colors ? shape.corners->color : NULL,
        .position_stride = sizeof(shape_corner),
        .normal_stride = sizeof(shape_corner),
        .uv_stride = sizeof(shape_corner),
        .color_stride = sizeof(shape_corner),
        .materials = shape.materials,
    };

    scree_error error = {0};
    scree_mesh *mesh = scree_mesh_create(context, &desc, &error);

    shape_destroy(&shape);
    assert_no_error(&error);
    return mesh;
}

scree_solid *solid_of_shape(scree_context *context, test_shape shape)
{
    scree_error error = {0};
    scree_mesh *mesh = mesh_of_shape(context, shape);
    scree_solid *solid = scree_solid_create(context, mesh, NULL, &error);

    scree_mesh_release(mesh);
    assert_no_error(&error);
    return solid;
}
