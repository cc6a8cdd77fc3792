/* Brushes act in order, so each part is first a mass, which is then hollowed, and then furnished.
   The court's floor is at y = 0, and it runs along Z, from the gate to the hall at -Z. */

#include "sandbox/csg/palace.h"

#include "core/random.h"
#include "sandbox/csg/looks.h"
#include "sandbox/csg/shapes.h"

#define GROUND (-2.0)
#define TERRACE 2.0
#define COURT_SIDE 10.0
#define OUTER_SIDE 14.0
#define GATE_Z 17.0
#define FACADE_Z (-15.0)
#define BAY 4.0
#define SPRING 3.25 /* where the arcades' arches begin */
#define EAVES 6.0
#define TREAD 0.125 /* the thickness of a step's slab */
#define QUARTER 0.25

enum {
    BAY_COUNT = 7,
    STEP_COUNT = 8,
    BUTTE_COUNT = 18,
};

typedef struct site {
    scree_world *level;
    scree_error *error;
} site;

static void place(const site *at, brush_plan plan)
{
    add_planned_brush(at->level, &plan, at->error);
}

static void build(const site *at, brush_form form, uint32_t material, vec3 foot, vec3 size)
{
    place(at, (brush_plan){form, ROLE_SOLID, material, foot, size, 0, 0});
}

static void dig(const site *at, brush_form form, uint32_t material, vec3 foot, vec3 size)
{
    place(at, (brush_plan){form, ROLE_AIR, material, foot, size, 0, 0});
}

static void flood(const site *at, brush_form form, vec3 foot, vec3 size)
{
    place(at, (brush_plan){form, ROLE_FLOOD, PALACE_WATER, foot, size, 0, 0});
}

static vec3 above(vec3 point, double height)
{
    return (vec3){point.x, point.y + height, point.z};
}

static vec3 round_size(double width, double height)
{
    return (vec3){width, height, width};
}

/* An opening in a surround that stands a little proud of its wall. `size` is the opening's, with the wall's
   thickness. */
static void cut_arch(const site *at, uint32_t surround, vec3 foot, vec3 size, double turns)
{
    double rim = 0.125 + size.x / 16;

    place(at, (brush_plan){FORM_ARCH, ROLE_SOLID, surround, foot, plus(size, (vec3){2 * rim, rim, 0.125}),
                           turns, 0});
    place(at, (brush_plan){FORM_ARCH, ROLE_AIR, surround, foot, plus(size, (vec3){0, 0, 0.25}), turns, 0});
}

static void raise_column(const site *at, vec3 foot, double height)
{
    build(at, FORM_BOX, PALACE_MARBLE, foot, round_size(0.875, 0.25));
    build(at, FORM_CYLINDER, PALACE_MARBLE, foot, round_size(0.5, height));
    build(at, FORM_CYLINDER, PALACE_GOLD, above(foot, height - 0.375), round_size(0.625, 0.125));
    build(at, FORM_BOX, PALACE_MARBLE, above(foot, height - 0.25), round_size(0.875, 0.25));
}

/* A drum with a dome on it, and a spike. */
static void raise_dome(const site *at, vec3 foot, double width)
{
    double drum = 0.3125 * width;
    vec3 top = above(foot, drum + 0.625 * width);

    build(at, FORM_SPHERE, PALACE_GLAZE, above(top, -0.9375 * width), round_size(width, 0.9375 * width));
    build(at, FORM_CYLINDER, PALACE_SANDSTONE, foot, round_size(width, drum));
    build(at, FORM_CYLINDER, PALACE_MARBLE, above(foot, drum), round_size(width + 0.375, 0.25));
    build(at, FORM_CONE, PALACE_GOLD, above(top, -0.125), round_size(width / 16 + 0.125, width / 4 + 0.5));
}

static void lay_ground(const site *at)
{
    random_stream luck = {7};

    build(at, FORM_BOX, PALACE_SAND, (vec3){0, GROUND - 4, 0}, (vec3){1600, 4, 1600});
    build(at, FORM_BOX, PALACE_SANDSTONE, (vec3){0, GROUND, -6}, (vec3){36, -GROUND - 0.25, 54});
    build(at, FORM_BOX, PALACE_PAVING, (vec3){0, -0.25, -6}, (vec3){36.5, 0.25, 54.5});

    for (int i = 0; i < BUTTE_COUNT; i++) {
        double turns = (i + random_between(&luck, 0, 0.7)) / BUTTE_COUNT;
        double distance = random_between(&luck, 220, 380), width = random_between(&luck, 70, 130);
        brush_frame out =
            frame_turned((brush_frame){.origin = {distance, GROUND, 0}}, (vec3){0}, (vec3){0, 1, 0}, turns);
        double height = random_between(&luck, 0.25, 0.55) * width;

        build(at, FORM_CONE, PALACE_CLIFF, out.origin, (vec3){1.6 * width, 0.9 * height, 1.3 * width});
        place(at, (brush_plan){FORM_CYLINDER,
                               ROLE_SOLID,
                               PALACE_CLIFF,
                               out.origin,
                               {0.55 * width, height, 0.35 * width},
                               turns,
                               0});
    }
}

static void sink_pool(const site *at)
{
    vec3 middle = {0, 0, 2}, bowl = above(middle, 1.125);

    build(at, FORM_BOX, PALACE_MARBLE, middle, (vec3){8, 0.25, 17});
    dig(at, FORM_BOX, PALACE_GLAZE, above(middle, -0.875), (vec3){7, 0.875, 16});
    dig(at, FORM_BOX, PALACE_MARBLE, middle, (vec3){7, 0.5, 16});

    build(at, FORM_SPHERE, PALACE_MARBLE, above(bowl, -0.625), round_size(2.75, 1.5));
    dig(at, FORM_BOX, PALACE_MARBLE, bowl, round_size(3, 1));
    dig(at, FORM_CYLINDER, PALACE_GLAZE, above(bowl, -0.1875), round_size(2.25, 0.25));
    build(at, FORM_CYLINDER, PALACE_MARBLE, above(middle, -0.875), round_size(0.875, 1.5));
    build(at, FORM_CONE, PALACE_MARBLE, above(bowl, -0.1875), round_size(0.625, 1));
    build(at, FORM_SPHERE, PALACE_GOLD, above(bowl, 0.5), round_size(0.5, 0.5));

    flood(at, FORM_CYLINDER, above(bowl, -0.25), round_size(2.375, 0.21875));
    flood(at, FORM_BOX, above(middle, -1), (vec3){7.5, 1.0625, 16.5});
}

/* `side` is -1 or 1, here and below. */
static void plant_garden(const site *at, double side)
{
    vec3 bed = {side * 6.75, 0, 2};

    build(at, FORM_BOX, PALACE_MARBLE, bed, (vec3){2.25, 0.125, 17});
    build(at, FORM_BOX, PALACE_LAWN, bed, (vec3){2, 0.1875, 16.75});

    for (int i = 0; i < 5; i++) {
        vec3 foot = {bed.x, 0.1875, -5 + 3.5 * i};

        build(at, FORM_CYLINDER, PALACE_TIMBER, foot, round_size(0.1875, 0.75));

        if (i == 0) {
            build(at, FORM_SPHERE, PALACE_CYPRESS, above(foot, 0.375), round_size(1.375, 4));
            build(at, FORM_CONE, PALACE_CYPRESS, above(foot, 3), round_size(1.25, 3));
        } else {
            build(at, FORM_SPHERE, PALACE_CYPRESS, above(foot, 0.5), round_size(1, 1));
        }
    }
}

static void raise_arcade(const site *at, double side)
{
    double length = BAY * BAY_COUNT, first = GATE_Z - 0.5 - length, middle = first + length / 2;
    double inner = side * COURT_SIDE, outer = side * OUTER_SIDE, between = (inner + outer) / 2;

    build(at, FORM_BOX, PALACE_SANDSTONE, (vec3){inner, SPRING, middle},
          (vec3){0.625, EAVES - SPRING, length + 0.75});
    build(at, FORM_BOX, PALACE_SANDSTONE, (vec3){outer, 0, 1}, (vec3){0.75, EAVES, 32});
    build(at, FORM_BOX, PALACE_MARBLE, (vec3){between, EAVES, middle}, (vec3){5.25, 0.25, length + 1.25});
    place(at, (brush_plan){FORM_WEDGE,
                           ROLE_SOLID,
                           PALACE_ROOFING,
                           {between, EAVES + 0.25, middle},
                           {5, 1.5, length + 1},
                           side > 0 ? 0 : 0.5,
                           0});

    for (int i = 0; i < BAY_COUNT; i++) {
        double z = first + BAY * (i + 0.5);

        cut_arch(at, PALACE_BRICK, (vec3){inner, SPRING, z}, (vec3){3.25, 1.875, 0.625}, QUARTER);
        cut_arch(at, PALACE_MARBLE, (vec3){outer, 1, z}, (vec3){1.75, 3.25, 0.75}, QUARTER);
    }

    for (int i = 0; i <= BAY_COUNT; i++)
        raise_column(at, (vec3){inner, 0, first + BAY * i}, SPRING);
}

/* Between the windows of the two arcades. */
palace_sconce palace_sconce_at(uint32_t index)
{
    uint32_t bay = index / 2 + 1;
    vec3 flame = {(index % 2 ? 1 : -1) * (OUTER_SIDE - 0.625), 2.625, GATE_Z - 0.5 - BAY * bay};

    return (palace_sconce){flame, above(flame, -0.25)};
}

static void hang_sconces(const site *at)
{
    for (uint32_t i = 0; i < PALACE_SCONCE_COUNT; i++)
        build(at, FORM_BOX, PALACE_GOLD, above(palace_sconce_at(i).mount, -0.0625),
              (vec3){0.625, 0.1875, 0.25});
}

static void raise_gate(const site *at)
{
    build(at, FORM_BOX, PALACE_SANDSTONE, (vec3){0, 0, GATE_Z + 0.5}, (vec3){28.75, EAVES, 1});
    build(at, FORM_BOX, PALACE_SANDSTONE, (vec3){0, 0, GATE_Z + 0.5}, (vec3){8, 8, 2});
    build(at, FORM_BOX, PALACE_MARBLE, (vec3){0, 8, GATE_Z + 0.5}, (vec3){8.5, 0.375, 2.5});
    cut_arch(at, PALACE_BRICK, (vec3){0, 0, GATE_Z + 0.5}, (vec3){4.5, 6.25, 2}, 0);

    for (int i = 1; i < STEP_COUNT; i++)
        build(at, FORM_BOX, PALACE_MARBLE, (vec3){0, GROUND, 21 + 0.5 * i},
              (vec3){7, -GROUND - 0.25 * i, 0.5});
}

static void raise_terrace(const site *at)
{
    build(at, FORM_BOX, PALACE_BRICK, (vec3){0, 0, -22}, (vec3){28.75, TERRACE - 0.25, 20});
    build(at, FORM_BOX, PALACE_PAVING, (vec3){0, TERRACE - 0.25, -22}, (vec3){29, 0.25, 20.25});

    for (int i = 1; i <= STEP_COUNT; i++) {
        vec3 foot = {0, 0, -7.75 - 0.5 * i};
        double riser = TERRACE * i / STEP_COUNT - TREAD;

        build(at, FORM_BOX, PALACE_GLAZE, foot, (vec3){9, riser, 0.5});
        build(at, FORM_BOX, PALACE_MARBLE, above(foot, riser), (vec3){9.125, TREAD, 0.625});
    }

    for (int side = -1; side <= 1; side += 2) {
        vec3 pier = {side * 4.875, 0, -10};

        build(at, FORM_BOX, PALACE_SANDSTONE, pier, (vec3){0.75, TERRACE + 0.25, 4});
        build(at, FORM_BOX, PALACE_MARBLE, above(pier, TERRACE + 0.25), (vec3){1, 0.125, 4.25});
        build(at, FORM_SPHERE, PALACE_GOLD, (vec3){pier.x, TERRACE + 0.3125, -8.5}, round_size(0.625, 0.625));
    }
}

/* A room beside the hall, with a tower at its corner. */
static void raise_wing(const site *at, double side)
{
    vec3 room = {side * 8.75, TERRACE, FACADE_Z - 7.5}, tower = {side * 12.5, TERRACE, FACADE_Z - 1};
    vec3 belfry = above(tower, 9);

    build(at, FORM_BOX, PALACE_SANDSTONE, room, (vec3){8.5, 6.5, 15});
    build(at, FORM_BOX, PALACE_MARBLE, above(room, 6.5), (vec3){9, 0.25, 15.5});
    dig(at, FORM_ARCH, PALACE_BRICK, room, (vec3){6, 5.75, 13.5});
    cut_arch(at, PALACE_BRICK, (vec3){side * 8.25, TERRACE, FACADE_Z - 0.375}, (vec3){2.25, 3.75, 0.75}, 0);

    for (int i = 0; i < 3; i++)
        cut_arch(at, PALACE_MARBLE, (vec3){side * 12.375, TERRACE + 1, room.z + 2.5 - 3.25 * i},
                 (vec3){1.5, 2.5, 1.25}, QUARTER);

    for (int i = 0; i < 4; i++)
        build(at, FORM_BOX, PALACE_SANDSTONE,
              (vec3){side * (6.25 + 1.25 * i), TERRACE + 6.75, FACADE_Z - 0.25}, (vec3){0.625, 0.75, 0.5});

    build(at, FORM_BOX, PALACE_SANDSTONE, tower, round_size(3.25, 12.5));
    build(at, FORM_BOX, PALACE_MARBLE, above(belfry, -0.375), round_size(3.75, 0.375));
    build(at, FORM_BOX, PALACE_MARBLE, above(tower, 12.5), round_size(3.75, 0.25));
    cut_arch(at, PALACE_BRICK, belfry, (vec3){1.75, 2.75, 3.25}, 0);
    cut_arch(at, PALACE_BRICK, belfry, (vec3){1.75, 2.75, 3.25}, QUARTER);
    dig(at, FORM_ARCH, PALACE_BRICK, belfry, (vec3){1.75, 2.75, 3.25});
    raise_dome(at, above(tower, 12.75), 2.75);
}

static void raise_hall(const site *at)
{
    vec3 hall = {0, TERRACE, FACADE_Z - 7}, porch = {0, TERRACE, FACADE_Z - 0.25};

    build(at, FORM_BOX, PALACE_SANDSTONE, hall, (vec3){11, 9, 16});
    build(at, FORM_BOX, PALACE_GLAZE, above(hall, 8), (vec3){11.125, 0.75, 16.125});
    build(at, FORM_BOX, PALACE_MARBLE, above(hall, 9), (vec3){11.75, 0.375, 16.75});
    raise_dome(at, above(hall, 9.375), 9);

    dig(at, FORM_BOX, PALACE_MARBLE, hall, (vec3){9, 7.5, 11});
    dig(at, FORM_CYLINDER, PALACE_BRICK, above(hall, 7.5), round_size(7.5, 5));
    dig(at, FORM_SPHERE, PALACE_GLAZE, above(hall, 9.5), round_size(7.5, 7.5));
    cut_arch(at, PALACE_GLAZE, porch, (vec3){5.5, 6.75, 2.5}, 0);
    cut_arch(at, PALACE_GLAZE, (vec3){0, TERRACE, hall.z - 6.75}, (vec3){3.5, 5.5, 2.5}, 0);
    place(at, (brush_plan){FORM_ARCH, ROLE_AIR, PALACE_MARBLE, hall, {2.5, 3.5, 14}, QUARTER, 0});

    for (int i = 0; i < 4; i++)
        place(at,
              (brush_plan){FORM_ARCH, ROLE_AIR, PALACE_BRICK, above(hall, 10), {1, 1.75, 10}, i / 8.0, 0});

    for (int i = 0; i < 4; i++)
        raise_column(at, (vec3){i & 1 ? 3.25 : -3.25, TERRACE, hall.z + (i & 2 ? 3.5 : -3.5)}, 7.5);

    dig(at, FORM_CYLINDER, PALACE_GLAZE, above(hall, -0.75), round_size(4, 0.75));
    flood(at, FORM_CYLINDER, above(hall, -1), round_size(4.25, 0.875));
}

void build_palace(scree_world *level, scree_error *error)
{
    const site at = {level, error};

    lay_ground(&at);
    sink_pool(&at);
    raise_terrace(&at);

    for (int side = -1; side <= 1; side += 2) {
        plant_garden(&at, side);
        raise_arcade(&at, side);
        raise_wing(&at, side);
    }

    raise_hall(&at);
    hang_sconces(&at);
    raise_gate(&at);
}
