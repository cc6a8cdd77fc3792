/* The Bastion's ship: a broad wedge between two tall shields, with the ring that feeds them on its back. */

#include "rules/craft/blueprint.h"

static void add_fuselage(workbench *bench)
{
    const loft_profile armored = {0.62, 0.55, 0.3}, domed = {0.55, 0.9, 0.3};

    add_loft(bench, MATERIAL_HULL, armored,
             RIBS({-4.2, 0, -0.25, 0.5, 0.14}, {-3.2, 0, -0.12, 0.95, 0.45}, {-1, 0, 0, 1.4, 0.75},
                  {2, 0, 0, 1.65, 0.8}, {2.6, 0, -0.02, 1.6, 0.68}));
    add_loft(bench, MATERIAL_FRAME, armored, RIBS({2.6, 0, -0.02, 1.5, 0.6}, {2.9, 0, -0.02, 1.4, 0.5}));

    bench->is_paired = true;
    add_paint(bench, MATERIAL_PAINT, (scree_box){{0.35, 0, -5}, {0.75, 1, 2.55}});
    add_block(bench, MATERIAL_TRIM, (scree_box){{0.15, 0.66, 2.2}, {0.95, 0.76, 2.5}}, 0);

    bench->is_paired = false;
    add_loft(bench, MATERIAL_GLASS, domed,
             RIBS({-3.1, 0, 0.3, 0.3, 0.12}, {-2.3, 0, 0.55, 0.55, 0.35}, {-1.5, 0, 0.66, 0.6, 0.38}));
    add_paint(bench, MATERIAL_FRAME, (scree_box){{-0.6, 0.62, -2.35}, {0.6, 1.1, -2.25}});
    add_loft(bench, MATERIAL_PAINT, domed, RIBS({-1.5, 0, 0.66, 0.65, 0.42}, {-0.3, 0, 0.66, 0.45, 0.25}));

    bench->frame = frame_upright((vec3){0, 0.7, 0.9});
    add_turned(bench, MATERIAL_FRAME, 8, STEPS({0, 0.75}, {0.25, 0.65}, {0.36, 0.4}));
    add_turned(bench, MATERIAL_TRIM, 8, STEPS({0.3, 0.26}, {0.62, 0.26}, {0.72, 0.12}));
}

/* Three plates: one upright, and two that lean in from its edges. */
static void add_shields(workbench *bench)
{
    const vec3 middle = {3.3, 0, 0};

    bench->frame = frame_rolled(middle, 0.25);
    add_plate(bench, MATERIAL_HULL, 0.44, 0.15,
              CORNERS({-0.3, -3.3}, {0.3, -3.3}, {0.75, -2.2}, {0.75, 2.3}, {0.4, 2.8}, {-0.4, 2.8},
                      {-0.75, 2.3}, {-0.75, -2.2}));
    add_plate(bench, MATERIAL_TRIM, 0.52, 0.05,
              CORNERS({-0.07, -2.4}, {0.07, -2.4}, {0.07, 2.9}, {-0.07, 2.9}));

    for (int way = -1; way <= 1; way += 2) {
        bench->frame = frame_rolled(plus(middle, (vec3){0, 0.62 * way, 0}), 0.35 * way);
        add_plate(bench, MATERIAL_PAINT, 0.34, 0.18,
                  CORNERS({-0.1, -2.2}, {1.3, -0.6}, {1.3, 1.7}, {-0.1, 2.4}));
        add_plate(bench, MATERIAL_TRIM, 0.14, 0.05,
                  CORNERS({1.2, -0.45}, {1.37, -0.35}, {1.37, 1.5}, {1.2, 1.6}));
    }
}

static void add_shoulders(workbench *bench)
{
    const loft_profile boxy = {0.6, 0.6, 0.55};

    bench->frame = NO_AFFINE_CHANGE;
    add_plate(bench, MATERIAL_HULL, 0.44, 0.2, CORNERS({1, -1.5}, {3.3, -0.5}, {3.3, 1.4}, {1, 2.1}));
    add_block(bench, MATERIAL_TRIM, (scree_box){{2.12, 0.1, -0.3}, {2.68, 0.26, 0.65}}, 0);
    add_strut(bench, MATERIAL_FRAME, (vec3){1.3, 0.4, 1}, (vec3){2.95, 1.1, 1}, 0.11);
    add_strut(bench, MATERIAL_FRAME, (vec3){1.3, -0.4, 1}, (vec3){2.95, -1.1, 1}, 0.11);
    add_loft(bench, MATERIAL_PAINT, boxy,
             RIBS({-2.2, 1.55, -0.05, 0.22, 0.2}, {-1.3, 1.55, 0, 0.42, 0.42}, {0.2, 1.55, 0, 0.42, 0.42}));
    add_loft(bench, MATERIAL_FRAME, boxy, RIBS({0.2, 1.55, 0, 0.36, 0.36}, {2.3, 1.55, 0, 0.36, 0.36}));
}

static void build_bastion(workbench *bench)
{
    add_fuselage(bench);

    bench->is_paired = true;
    add_shields(bench);
    add_shoulders(bench);
}

static void build_ring(workbench *bench)
{
    enter_frame(bench, frame_upright((vec3){0}));
    add_ring(bench, MATERIAL_HULL, 12, STEPS({-0.08, 1.05}, {0.09, 1.08}, {0.04, 1.33}, {-0.08, 1.38}));
    add_ring(bench, MATERIAL_TRIM, 12, STEPS({-0.04, 1.15}, {0.1, 1.15}, {0.1, 1.24}, {-0.04, 1.24}));

    for (int arm = 0; arm < 3; arm++) {
        affine outer = enter_frame(bench, frame_rolled((vec3){0}, arm / 3.0));

        add_block(bench, MATERIAL_FRAME, (scree_box){{0.22, -0.08, -0.05}, {1.1, 0.08, 0.05}}, 0);
        add_block(bench, MATERIAL_PAINT, (scree_box){{1.02, -0.22, -0.12}, {1.44, 0.22, 0.13}}, 0.05);
        bench->frame = outer;
    }
}

/* It covers an emitter on the shoulder, and flies open for a burst. */
static void build_hatch(workbench *bench)
{
    add_plate(bench, MATERIAL_PAINT, 0.1, 0.2, CORNERS({-0.36, 0}, {0.36, 0}, {0.36, 1.15}, {-0.36, 1.15}));
}

const ship_blueprint *bastion_blueprint(void)
{
    static const ship_blueprint plan = {
        .build = build_bastion,
        .gun = {1.55, -0.05, -3.7},
        .barrel_length = 1.7,
        .nose = {0, -0.25, -4.3},
        .nozzles = {{0, -0.05, 3.5}, {1.08, -0.05, 3.35}},
        .nozzle_radius = 0.4,
        .parts = {{build_ring, {0, 1.2, 0.9}, {0, 1, 0}, DRIVE_TIME, 1.6},
                  {build_hatch, {2.4, 0.3, -0.4}, {-1, 0, 0}, DRIVE_ABILITY, 1.3}},
    };

    return &plan;
}
