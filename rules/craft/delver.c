/* The Delver's ship: a mining tug, with a drill for a nose, ore tanks on its back, and four engines on
   outriggers. */

#include "rules/craft/blueprint.h"

#define POD_SPREAD 2.45
#define UPPER_POD 0.95
#define LOWER_POD (-1.05)

static void add_fuselage(workbench *bench)
{
    const loft_profile boxy = {0.72, 0.72, 0.62};

    add_loft(bench, MATERIAL_PAINT, boxy,
             RIBS({-3.3, 0, -0.2, 0.72, 0.55}, {-2.5, 0, -0.05, 1.05, 0.8}, {-0.9, 0, -0.05, 1.05, 0.8}));
    add_loft(bench, MATERIAL_FRAME, boxy, RIBS({-0.9, 0, -0.05, 0.8, 0.6}, {1.9, 0, -0.05, 0.8, 0.6}));
    add_loft(bench, MATERIAL_HULL, boxy,
             RIBS({1.9, 0, -0.05, 1.05, 0.8}, {2.7, 0, -0.05, 1.05, 0.8}, {3.1, 0, -0.05, 0.84, 0.64}));

    /* The cab. */
    add_loft(bench, MATERIAL_GLASS, boxy,
             RIBS({-2.9, 0, 0.55, 0.45, 0.15}, {-2.3, 0, 0.85, 0.62, 0.4}, {-1.7, 0, 0.85, 0.62, 0.4}));
    add_paint(bench, MATERIAL_FRAME, (scree_box){{-0.7, 0.76, -2.35}, {0.7, 1.3, -2.25}});
    add_paint(bench, MATERIAL_FRAME, (scree_box){{-0.04, 0.62, -3}, {0.04, 1.3, -1.7}});
    add_loft(bench, MATERIAL_HULL, boxy, RIBS({-1.7, 0, 0.85, 0.68, 0.46}, {-1.1, 0, 0.8, 0.6, 0.4}));

    /* The smelter's grate, and stripes that warn of it. */
    add_block(bench, MATERIAL_FRAME, (scree_box){{-0.6, -0.45, 3}, {0.6, 0.35, 3.18}}, 0.05);

    for (int bar = 0; bar < 3; bar++) {
        double y = -0.32 + 0.22 * bar;
        add_block(bench, MATERIAL_TRIM, (scree_box){{-0.45, y, 3.1}, {0.45, y + 0.09, 3.21}}, 0);
    }

    add_paint(bench, MATERIAL_PAINT, (scree_box){{-1.1, -1, 2.05}, {1.1, 1, 2.25}});
    add_paint(bench, MATERIAL_PAINT, (scree_box){{-1.1, -1, 2.45}, {1.1, 1, 2.65}});

    bench->frame = frame_rolled((vec3){0, -0.2, 0}, 0);
    add_turned(bench, MATERIAL_TRIM, 8, STEPS({-3.45, 0.46}, {-3.3, 0.46}));
}

static void add_tanks(workbench *bench)
{
    bench->frame = frame_rolled((vec3){0.56, 0.72, 0}, 0);
    add_turned(bench, MATERIAL_HULL, 8, STEPS({-0.85, 0.26}, {-0.6, 0.48}, {1.55, 0.48}, {1.8, 0.26}));
    add_turned(bench, MATERIAL_FRAME, 8, STEPS({-0.3, 0.52}, {-0.1, 0.52}));
    add_turned(bench, MATERIAL_FRAME, 8, STEPS({1.05, 0.52}, {1.25, 0.52}));
    add_turned(bench, MATERIAL_TRIM, 8, STEPS({0.43, 0.5}, {0.52, 0.5}));
}

static void add_pods(workbench *bench, double height)
{
    const loft_profile boxy = {0.6, 0.6, 0.6};

    bench->frame = NO_AFFINE_CHANGE;
    add_strut(bench, MATERIAL_FRAME, (vec3){0.7, 0.2 * height, -0.5}, (vec3){POD_SPREAD, height, 1}, 0.13);
    add_strut(bench, MATERIAL_HULL, (vec3){0.8, 0.2 * height, 2.2}, (vec3){POD_SPREAD, height, 2}, 0.24);

    bench->frame = frame_rolled((vec3){POD_SPREAD, height, 0}, 0);
    add_loft(bench, MATERIAL_FRAME, boxy, RIBS({-0.1, 0, 0, 0.3, 0.3}, {0.3, 0, 0, 0.44, 0.44}));
    add_loft(bench, MATERIAL_PAINT, boxy, RIBS({0.3, 0, 0, 0.52, 0.52}, {2.5, 0, 0, 0.52, 0.52}));
    add_loft(bench, MATERIAL_TRIM, boxy, RIBS({2.5, 0, 0, 0.44, 0.44}, {2.62, 0, 0, 0.44, 0.44}));
    add_loft(bench, MATERIAL_HULL, boxy, RIBS({2.62, 0, 0, 0.52, 0.52}, {3, 0, 0, 0.48, 0.48}));
    add_block(bench, MATERIAL_FRAME, (scree_box){{-0.2, -0.58, 0.8}, {0.2, 0.58, 2}}, 0);
}

static void build_delver(workbench *bench)
{
    add_fuselage(bench);

    bench->is_paired = true;
    add_tanks(bench);
    add_pods(bench, UPPER_POD);
    add_pods(bench, LOWER_POD);

    bench->frame = frame_rolled((vec3){POD_SPREAD + 0.1, -0.05, 0}, 0.25);
    add_plate(bench, MATERIAL_HULL, 0.22, 0.15, CORNERS({-0.8, 0.9}, {0.8, 0.9}, {0.8, 2.3}, {-0.8, 2.3}));

    /* Tusks, which hold the guns. */
    bench->frame = NO_AFFINE_CHANGE;
    add_loft(
        bench, MATERIAL_HULL, (loft_profile){0.6, 0.6, 0.6},
        RIBS({-3.3, 1.35, -0.35, 0.17, 0.17}, {-2.5, 1.3, -0.3, 0.34, 0.34}, {-1.2, 1.15, -0.3, 0.3, 0.3}));
}

static void build_drill(workbench *bench)
{
    add_turned(bench, MATERIAL_FRAME, 6, STEPS({-1.4, 0.05}, {-0.15, 0.6}, {0, 0.5}));

    for (int blade = 0; blade < 3; blade++) {
        affine outer = enter_frame(bench, frame_rolled((vec3){0}, blade / 3.0));

        add_plate(bench, MATERIAL_HULL, 0.16, 0.3,
                  CORNERS({0.05, -1.35}, {0.85, -0.4}, {0.85, -0.1}, {0.3, -0.1}));
        bench->frame = outer;
    }
}

/* A scanner for ore. */
static void build_scanner(workbench *bench)
{
    add_strut(bench, MATERIAL_FRAME, (vec3){0, -0.1, 0}, (vec3){0, 0.5, 0}, 0.08);
    add_block(bench, MATERIAL_HULL, (scree_box){{-0.6, 0.45, -0.1}, {0.6, 0.72, 0.1}}, 0.05);
    add_block(bench, MATERIAL_TRIM, (scree_box){{-0.48, 0.55, -0.13}, {0.48, 0.62, 0}}, 0);
}

const ship_blueprint *delver_blueprint(void)
{
    static const ship_blueprint plan = {
        .build = build_delver,
        .gun = {1.35, -0.35, -4.3},
        .barrel_length = 1.2,
        .nose = {0, -0.2, -4.9},
        .nozzles = {{POD_SPREAD, UPPER_POD, 3.5}, {POD_SPREAD, LOWER_POD, 3.5}},
        .nozzle_radius = 0.36,
        .parts = {{build_drill, {0, -0.2, -3.45}, {0, 0, 1}, DRIVE_TIME, 5},
                  {build_scanner, {0, 0.75, 2.35}, {0, 1, 0}, DRIVE_TIME, 2.2}},
    };

    return &plan;
}
