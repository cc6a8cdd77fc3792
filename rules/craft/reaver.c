/* The Reaver's ship: one great engine under a shark's fin, with crooked wings that end in claws, and a
   torpedo between its jaws. */

#include "rules/craft/blueprint.h"

static void add_fuselage(workbench *bench)
{
    const loft_profile ridged = {0.35, 0.5, 0.3}, domed = {0.4, 0.9, 0.2};

    add_loft(bench, MATERIAL_HULL, ridged,
             RIBS({-3, 0, 0.1, 0.25, 0.15}, {-1.7, 0, 0.1, 0.7, 0.5}, {0.3, 0, 0.1, 1, 0.8},
                  {1.2, 0, 0.08, 1, 0.85}));
    add_loft(bench, MATERIAL_GLASS, domed,
             RIBS({-2.6, 0, 0.32, 0.14, 0.1}, {-1.6, 0, 0.6, 0.36, 0.28}, {-0.9, 0, 0.68, 0.4, 0.3}));
    add_paint(bench, MATERIAL_FRAME, (scree_box){{-0.4, 0.6, -1.64}, {0.4, 1, -1.56}});
    add_loft(bench, MATERIAL_PAINT, domed, RIBS({-0.9, 0, 0.68, 0.46, 0.36}, {1, 0, 0.78, 0.36, 0.28}));

    /* The engine, whose fire shows between its hoops. */
    add_turned(bench, MATERIAL_TRIM, 10, STEPS({1.2, 0.72}, {2.6, 0.72}));
    add_turned(bench, MATERIAL_FRAME, 10, STEPS({1.2, 0.86}, {1.55, 0.86}));
    add_turned(bench, MATERIAL_HULL, 10, STEPS({1.7, 0.9}, {2, 0.9}));
    add_turned(bench, MATERIAL_PAINT, 10, STEPS({2.15, 0.94}, {2.7, 0.94}));

    bench->frame = frame_rolled((vec3){0, 0.8, 0}, 0.25);
    add_plate(bench, MATERIAL_PAINT, 0.24, 0.3, CORNERS({0, 0}, {1, 1.5}, {1.5, 3}, {0, 1.9}));
    add_plate(bench, MATERIAL_TRIM, 0.1, 0.1, CORNERS({0.3, 2}, {1.42, 2.85}, {1.5, 3.12}, {0.3, 2.24}));

    bench->frame = frame_rolled((vec3){0, -0.32, 0}, 0);
    add_turned(bench, MATERIAL_FRAME, 8, STEPS({-3.6, 0.28}, {-1, 0.28}));
    add_turned(bench, MATERIAL_TRIM, 8, STEPS({-4.05, 0.07}, {-3.6, 0.24}));
}

static void add_jaws(workbench *bench)
{
    const loft_profile edged = {0.3, 0.3, 0.35};

    bench->frame = NO_AFFINE_CHANGE;
    add_loft(bench, MATERIAL_PAINT, edged,
             RIBS({-4.9, 0.55, -0.3, 0.04, 0.05}, {-3.3, 0.85, -0.2, 0.28, 0.32}));
    add_loft(bench, MATERIAL_HULL, edged,
             RIBS({-3.3, 0.85, -0.2, 0.28, 0.32}, {-1, 0.95, -0.1, 0.42, 0.45}, {0.9, 0.9, -0.1, 0.3, 0.3}));
    add_paint(bench, MATERIAL_TRIM, (scree_box){{0.5, -1, -3.3}, {1.4, 1, -3.22}});
}

static void add_wings(workbench *bench)
{
    bench->frame = frame_rolled((vec3){0.7, 0.2, 0}, 0.075);
    add_plate(bench, MATERIAL_HULL, 0.36, 0.25, CORNERS({0, -1.2}, {1.9, 0}, {1.9, 1.9}, {0, 1.2}));
    add_plate(bench, MATERIAL_FRAME, 0.44, 0.15, CORNERS({0.55, -0.2}, {1.4, 0.25}, {1.4, 1.2}, {0.55, 0.9}));

    for (int vent = 0; vent < 3; vent++) {
        double z = 0.35 + 0.22 * vent;
        add_block(bench, MATERIAL_TRIM, (scree_box){{0.72, 0.1, z}, {1.25, 0.24, z + 0.07}}, 0);
    }

    bench->frame = frame_rolled((vec3){2.35, 1.04, 0}, -0.095);
    add_plate(bench, MATERIAL_PAINT, 0.28, 0.25, CORNERS({0, -0.1}, {2.4, -1.1}, {2.4, 0.1}, {0, 2}));
    add_plate(bench, MATERIAL_HULL, 0.34, 0.12, CORNERS({0.35, 0.1}, {1.2, -0.25}, {1.2, 0.8}, {0.35, 1.4}));
    add_plate(bench, MATERIAL_TRIM, 0.12, 0.1, CORNERS({0.3, 1.68}, {2.2, 0.19}, {2.2, 0.4}, {0.3, 1.89}));
    add_plate(bench, MATERIAL_FRAME, 0.3, 0.4, CORNERS({2.1, -3.1}, {2.65, -1.2}, {2.55, 0.9}, {2.15, 0}));

    /* The elbow holds the gun, and trails a spike. */
    bench->frame = frame_rolled((vec3){2.35, 1.02, 0}, 0);
    add_turned(bench, MATERIAL_FRAME, 6, STEPS({-0.7, 0.16}, {-0.2, 0.3}, {1.9, 0.3}, {3.1, 0.03}));
    add_turned(bench, MATERIAL_HULL, 6, STEPS({0.2, 0.35}, {1.1, 0.35}));
}

static void build_reaver(workbench *bench)
{
    add_fuselage(bench);

    bench->is_paired = true;
    add_jaws(bench);
    add_wings(bench);
}

/* It lies along the nozzle, and flares out under thrust. */
static void build_petal(workbench *bench)
{
    enter_frame(bench, frame_rolled((vec3){0}, 0.25));
    add_plate(bench, MATERIAL_HULL, 0.16, 0.25,
              CORNERS({-0.3, -0.1}, {0.3, -0.1}, {0.45, 0.6}, {0.12, 1.8}, {-0.12, 1.8}, {-0.45, 0.6}));
    add_plate(bench, MATERIAL_PAINT, 0.22, 0.2, CORNERS({0, 0.15}, {0.24, 0.6}, {0, 1.5}, {-0.24, 0.6}));
}

const ship_blueprint *reaver_blueprint(void)
{
    static const ship_blueprint plan = {
        .build = build_reaver,
        .gun = {2.35, 1.02, -2.3},
        .barrel_length = 1.8,
        .nose = {0, -0.32, -5},
        .nozzles = {{0, 0, 3.5}},
        .nozzle_radius = 0.68,
        .parts = {{build_petal, {0.98, 0, 2.25}, {0, 1, 0}, DRIVE_THROTTLE, 0.45}},
    };

    return &plan;
}
