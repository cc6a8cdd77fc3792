/* The Veil's ship: a slim dart, with wings swept forward and a tail that spreads under thrust. */

#include "rules/craft/blueprint.h"

static void add_fuselage(workbench *bench)
{
    const loft_profile chined = {0.42, 0.3, 0.08}, domed = {0.4, 0.9, 0.3};

    add_loft(bench, MATERIAL_HULL, chined,
             RIBS({-4.9, 0, -0.14, 0.05, 0.03}, {-3.4, 0, -0.05, 0.45, 0.27}, {-1.4, 0, 0, 0.8, 0.48},
                  {1.2, 0, 0, 1, 0.55}, {3.5, 0, 0.02, 0.2, 0.12}));
    add_paint(bench, MATERIAL_PAINT, (scree_box){{-1, -1, -5}, {1, 1, -3.9}});

    add_loft(bench, MATERIAL_GLASS, domed,
             RIBS({-3, 0, 0.22, 0.12, 0.09}, {-2, 0, 0.42, 0.36, 0.27}, {-0.9, 0, 0.52, 0.42, 0.32}));
    add_paint(bench, MATERIAL_FRAME, (scree_box){{-0.4, 0.36, -2.04}, {0.4, 1, -1.96}});
    add_loft(bench, MATERIAL_PAINT, domed,
             RIBS({-0.9, 0, 0.52, 0.45, 0.35}, {0.2, 0, 0.5, 0.45, 0.35}, {2.8, 0, 0.22, 0.14, 0.11}));
    add_paint(bench, MATERIAL_TRIM, (scree_box){{-0.035, 0.3, 0.3}, {0.035, 1, 2.5}});
}

static void add_nacelles(workbench *bench)
{
    const loft_profile rounded = {0.55, 0.55, 0.45};

    add_loft(bench, MATERIAL_FRAME, rounded,
             RIBS({-0.6, 0.92, 0.06, 0.3, 0.26}, {-0.3, 0.92, 0.06, 0.4, 0.36}));
    add_loft(bench, MATERIAL_HULL, rounded,
             RIBS({-0.3, 0.92, 0.06, 0.44, 0.4}, {1, 0.92, 0.08, 0.55, 0.5}, {2.2, 0.92, 0.08, 0.55, 0.5}));
    add_loft(bench, MATERIAL_TRIM, rounded, RIBS({2.2, 0.92, 0.08, 0.5, 0.46}, {2.3, 0.92, 0.08, 0.5, 0.46}));
    add_loft(bench, MATERIAL_PAINT, rounded,
             RIBS({2.3, 0.92, 0.08, 0.55, 0.5}, {2.8, 0.92, 0.08, 0.5, 0.46}));
}

static void add_wings(workbench *bench)
{
    bench->frame = frame_rolled((vec3){0, -0.08, 0}, 0);
    add_plate(bench, MATERIAL_PAINT, 0.12, 0.3, CORNERS({0.3, -3.2}, {1.45, -2.1}, {1.5, -1.8}, {0.3, -1.7}));
    add_plate(bench, MATERIAL_HULL, 0.3, 0.3, CORNERS({0.5, -1.7}, {2.2, 0.55}, {2.2, 2.35}, {0.5, 2.5}));

    bench->frame = frame_rolled((vec3){2.1, -0.08, 0}, -0.025);
    add_plate(bench, MATERIAL_HULL, 0.2, 0.25, CORNERS({-0.2, 0.6}, {2.1, -1.1}, {2.1, -0.2}, {-0.2, 2.4}));
    add_plate(bench, MATERIAL_PAINT, 0.24, 0.1, CORNERS({0.9, 0.05}, {1.7, -0.6}, {1.7, 0}, {0.9, 0.9}));
    add_plate(bench, MATERIAL_TRIM, 0.1, 0.1, CORNERS({0.2, 1.85}, {2, -0.2}, {2, 0.02}, {0.2, 2.07}));

    /* A blade at each tip, and a fence where the wing bends. */
    bench->frame = frame_rolled((vec3){4.05, -0.39, 0}, 0.17);
    add_plate(bench, MATERIAL_PAINT, 0.2, 0.3, CORNERS({0, -2.3}, {0.75, 0}, {0.75, 0.5}, {-0.3, -0.1}));
    add_plate(bench, MATERIAL_TRIM, 0.1, 0.1, CORNERS({0.7, -0.1}, {0.84, 0.15}, {0.84, 0.62}, {0.7, 0.5}));

    bench->frame = NO_AFFINE_CHANGE;
    add_loft(bench, MATERIAL_FRAME, (loft_profile){0.5, 0.5, 0.5},
             RIBS({-0.2, 2.1, -0.1, 0.1, 0.1}, {0.6, 2.1, -0.08, 0.19, 0.22}, {2.7, 2.1, -0.08, 0.12, 0.14}));
}

static void build_veil(workbench *bench)
{
    add_fuselage(bench);

    bench->is_paired = true;
    add_wings(bench);
    add_nacelles(bench);
}

static void build_tail_fin(workbench *bench)
{
    enter_frame(bench, frame_rolled((vec3){0}, 0.19));
    add_plate(bench, MATERIAL_HULL, 0.14, 0.25, CORNERS({-0.1, -0.9}, {1.1, 0.55}, {1.1, 1.15}, {-0.1, 0.6}));
    add_plate(bench, MATERIAL_PAINT, 0.13, 0.2, CORNERS({1, 0.42}, {1.4, 0.92}, {1.4, 1.3}, {1, 1.11}));
    add_plate(bench, MATERIAL_TRIM, 0.07, 0.1, CORNERS({0.2, 0.65}, {1.38, 1.2}, {1.38, 1.36}, {0.2, 0.81}));
}

const ship_blueprint *veil_blueprint(void)
{
    static const ship_blueprint plan = {
        .build = build_veil,
        .gun = {2.1, -0.1, -1.7},
        .barrel_length = 1.8,
        .nose = {0, -0.14, -5},
        .nozzles = {{0.92, 0.08, 3.3}},
        .nozzle_radius = 0.38,
        .parts = {{build_tail_fin, {1.1, 0.52, 1.6}, {0, 0, -1}, DRIVE_THROTTLE, 0.5}},
    };

    return &plan;
}
