/* The station: a spindle along Y with four spokes, which nothing can harm, and on them decks and a ring.
   Two hangars, four solar wings and eight modules hang on arms that are thinner than a crater.

   Windows and solar cells are drawn by their materials, which keeps the brushes few and a carve cheap.
   A row of windows is STOREY_HEIGHT high, and rows start at y = 0. */

#include "rules/craft/station.h"

#include "rules/craft/workbench.h"

enum {
    CORE_SIDES = 8,
    DECK_SIDES = 16,
    RING_SIDES = 24,
};

#define ARM_RADIUS 0.7

static void add_core(workbench *bench)
{
    bench->frame = frame_upright((vec3){0});
    bench->inside = MATERIAL_ARMOR;

    add_turned(bench, MATERIAL_FRAME, CORE_SIDES, STEPS({-46, 3.2}, {44, 3.2}));
    add_turned(bench, MATERIAL_HULL, CORE_SIDES, STEPS({-30, 4}, {-27, 6}, {-18, 6}, {-15, 4}));
    add_turned(bench, MATERIAL_HULL, CORE_SIDES, STEPS({36, 3.6}, {38, 5}, {42, 5}, {46, 1.5}));

    /* The reactor. */
    add_turned(bench, MATERIAL_TRIM, CORE_SIDES, STEPS({-50, 4.6}, {-38, 4.6}));
    add_turned(bench, MATERIAL_HULL, CORE_SIDES, STEPS({-39, 8}, {-37, 8}, {-33, 3.6}));
    add_turned(bench, MATERIAL_FRAME, CORE_SIDES, STEPS({-42.6, 7}, {-41.4, 7}));
    add_turned(bench, MATERIAL_FRAME, CORE_SIDES, STEPS({-46, 6.4}, {-44.8, 6.4}));
    add_turned(bench, MATERIAL_HULL, CORE_SIDES, STEPS({-60, 0.6}, {-50, 6}, {-48.4, 6}));

    bench->inside = MATERIAL_SCORCH;
}

static void add_decks(workbench *bench)
{
    bench->frame = frame_upright((vec3){0});

    add_turned(bench, MATERIAL_HULL, DECK_SIDES, STEPS({-12, 5}, {-6, 13}, {-4, 13}));
    add_turned(bench, MATERIAL_WINDOW, DECK_SIDES, STEPS({-4, 12}, {-2, 12}));
    add_turned(bench, MATERIAL_TRIM, DECK_SIDES, STEPS({-9.4, 9}, {-8.9, 9.6}));
    add_turned(bench, MATERIAL_PAINT, DECK_SIDES, STEPS({-2, 13.5}, {2, 13.5}));
    add_turned(bench, MATERIAL_WINDOW, DECK_SIDES, STEPS({2, 12}, {6, 12}));
    add_turned(bench, MATERIAL_HULL, DECK_SIDES, STEPS({6, 13}, {7.5, 13}, {12, 5}));

    /* The bridge. */
    add_turned(bench, MATERIAL_HULL, DECK_SIDES, STEPS({18, 4}, {23, 16}, {23.6, 17}));
    add_turned(bench, MATERIAL_TRIM, DECK_SIDES, STEPS({23.6, 16.6}, {24, 16.6}));
    add_turned(bench, MATERIAL_WINDOW, DECK_SIDES, STEPS({24, 15.5}, {26, 15.5}));
    add_turned(bench, MATERIAL_HULL, DECK_SIDES, STEPS({26, 17}, {27, 16.5}, {30, 8}));
    add_turned(bench, MATERIAL_PAINT, DECK_SIDES, STEPS({30, 7}, {32, 6}));

    /* The mast. */
    add_turned(bench, MATERIAL_FRAME, 6, STEPS({45, 0.8}, {64, 0.3}));
    add_turned(bench, MATERIAL_HULL, CORE_SIDES, STEPS({52, 0.8}, {53.5, 4.5}, {53.9, 4.5}));
    add_turned(bench, MATERIAL_TRIM, 6, STEPS({63, 0.4}, {64.5, 1}, {66, 0.3}));
}

static void add_habitat(workbench *bench)
{
    bench->frame = frame_upright((vec3){0});

    add_ring(bench, MATERIAL_HULL, RING_SIDES, STEPS({2, 44}, {4, 46}, {4, 51}, {2, 53}));
    add_ring(bench, MATERIAL_WINDOW, RING_SIDES, STEPS({-2, 44.6}, {2, 44.6}, {2, 52.4}, {-2, 52.4}));
    add_ring(bench, MATERIAL_HULL, RING_SIDES, STEPS({-2, 44}, {-4, 46}, {-4, 51}, {-2, 53}));
}

/* What follows lies along +X, and is repeated around the spindle. */

/* It is part of the core, so that a hole in the ring is never far from what holds it. */
static void add_spoke(workbench *bench)
{
    add_strut(bench, MATERIAL_HULL, (vec3){13, 0, 0}, (vec3){19, 0, 0}, 2);
    add_strut(bench, MATERIAL_TRIM, (vec3){19, 0, 0}, (vec3){19.8, 0, 0}, 1.6);
    add_strut(bench, MATERIAL_TRIM, (vec3){37.2, 0, 0}, (vec3){38, 0, 0}, 1.6);
    add_strut(bench, MATERIAL_HULL, (vec3){38, 0, 0}, (vec3){43, 0, 0}, 2);

    add_block(bench, MATERIAL_PAINT, (scree_box){{42, -5.5, -4.5}, {54.5, 5.5, 4.5}}, 1.6);
    add_block(bench, MATERIAL_TRIM, (scree_box){{44.5, -5.7, -0.4}, {52, 5.7, 0.4}}, 0);
    add_block(bench, MATERIAL_WINDOW, (scree_box){{54, -2, -2}, {54.8, 2, 2}}, 0);

    bench->inside = MATERIAL_ARMOR;
    add_strut(bench, MATERIAL_FRAME, (vec3){0, 0, 0}, (vec3){50, 0, 0}, 1.1);
    bench->inside = MATERIAL_SCORCH;
}

static void add_ring_module(workbench *bench)
{
    add_block(bench, MATERIAL_FRAME, (scree_box){{43, -4.7, -1.5}, {53.5, 4.7, 1.5}}, 0);
    add_strut(bench, MATERIAL_FRAME, (vec3){53, 0, 0}, (vec3){61, 0, 0}, ARM_RADIUS);

    enter_frame(bench, frame_upright((vec3){63.5, 0, 0}));
    add_turned(bench, MATERIAL_HULL, CORE_SIDES, STEPS({-8, 2}, {-6, 4}, {2, 4}));
    add_turned(bench, MATERIAL_WINDOW, CORE_SIDES, STEPS({2, 3.7}, {4, 3.7}));
    add_turned(bench, MATERIAL_PAINT, CORE_SIDES, STEPS({4, 4}, {6, 4}, {8, 2}));
    add_turned(bench, MATERIAL_TRIM, CORE_SIDES, STEPS({8, 0.9}, {9, 0.6}));
}

static void add_tank(workbench *bench)
{
    add_strut(bench, MATERIAL_FRAME, (vec3){5, -36, 0}, (vec3){15, -40, 0}, ARM_RADIUS);

    enter_frame(bench, frame_upright((vec3){17.5, -42, 0}));
    add_turned(bench, MATERIAL_HULL, CORE_SIDES, STEPS({-7, 1.5}, {-5, 3.5}, {4, 3.5}, {6, 1.5}));
    add_turned(bench, MATERIAL_PAINT, CORE_SIDES, STEPS({-3, 3.8}, {-1, 3.8}));
}

static void add_solar_wing(workbench *bench)
{
    add_strut(bench, MATERIAL_FRAME, (vec3){4, 40, 0}, (vec3){53, 40, 0}, ARM_RADIUS);
    add_block(bench, MATERIAL_TRIM, (scree_box){{53, 39.2, -0.8}, {54, 40.8, 0.8}}, 0);

    /* Tilted about its arm. */
    enter_frame(bench, (affine){{{1, 0, 0}, {0, 0.8, 0.6}, {0, -0.6, 0.8}}, {0, 40, 0}});

    for (int panel = 0; panel < 3; panel++) {
        double from = 16 + 12 * panel;

        add_block(bench, MATERIAL_SOLAR, (scree_box){{from + 0.5, -0.2, -7}, {from + 11.5, 0.2, 7}}, 0);
        add_block(bench, MATERIAL_HULL, (scree_box){{from + 0.2, -0.35, -7.2}, {from + 0.7, 0.35, 7.2}}, 0);
        add_block(bench, MATERIAL_HULL, (scree_box){{from + 11.3, -0.35, -7.2}, {from + 11.8, 0.35, 7.2}}, 0);
    }
}

/* A tube that is open at both ends, with lights along its floor and around its mouths. */
static void add_hangar(workbench *bench)
{
    const loft_profile bay = {0.72, 0.72, 0.55};

    add_strut(bench, MATERIAL_FRAME, (vec3){5, -22, 0}, (vec3){14, -22, 0}, 1.1);
    enter_frame(bench, frame_rolled((vec3){27, -22, 0}, 0));

    add_loft(bench, MATERIAL_HULL, bay, RIBS({-14, 0, 0, 14, 10}, {14, 0, 0, 14, 10}));
    add_block(bench, MATERIAL_WINDOW, (scree_box){{13, -2, -11}, {14.3, 2, 11}}, 0);

    for (int end = -1; end <= 1; end += 2) {
        add_loft(bench, MATERIAL_PAINT, bay, RIBS({14 * end, 0, 0, 14.7, 10.5}, {18 * end, 0, 0, 14, 10}));
        add_loft(bench, MATERIAL_TRIM, bay, RIBS({18 * end, 0, 0, 12.9, 8.9}, {18.3 * end, 0, 0, 12.9, 8.9}));
    }

    add_loft(bench, HOLLOW, bay, RIBS({-19, 0, 0, 12.4, 8.4}, {19, 0, 0, 12.4, 8.4}));

    for (int way = -1; way <= 1; way += 2) {
        double lane = 5 * way, wall = 12.4 * way, rib = 6 * way;

        add_block(bench, MATERIAL_TRIM, (scree_box){{lane - 0.2, -8.5, -15}, {lane + 0.2, -8.3, 15}}, 0);
        add_block(bench, MATERIAL_TRIM, (scree_box){{-6, 8.3, rib - 0.3}, {6, 8.5, rib + 0.3}}, 0);
        add_block(bench, MATERIAL_WINDOW, (scree_box){{wall - 0.2, -2, -12}, {wall + 0.2, 2, 12}}, 0);
        add_block(bench, MATERIAL_FRAME, (scree_box){{-9, 9.7, rib - 2.5}, {9, 10.9, rib + 2.5}}, 0.5);
        add_block(bench, MATERIAL_FRAME, (scree_box){{-9, -10.9, rib - 2.5}, {9, -9.7, rib + 2.5}}, 0.5);
    }
}

static void repeat(workbench *bench, void (*add)(workbench *bench), int count, double first_turn)
{
    for (int i = 0; i < count; i++) {
        bench->frame = frame_yawed((vec3){0}, first_turn + (double)i / count);
        add(bench);
    }
}

/* The armour would hold all by itself. These lie within it, and lead the search for loose parts to it. */
static void set_anchors(workbench *bench)
{
    static const scree_box anchors[] = {
        {{-1, -46, -1}, {1, 44, 1}},          {{47, -0.5, -0.5}, {49, 0.5, 0.5}},
        {{-49, -0.5, -0.5}, {-47, 0.5, 0.5}}, {{-0.5, -0.5, 47}, {0.5, 0.5, 49}},
        {{-0.5, -0.5, -49}, {0.5, 0.5, -47}},
    };

    for (uint32_t i = 0; i < COUNT_OF(anchors); i++)
        scree_world_set_anchor(bench->level, i, &anchors[i], &bench->fault);
}

scree_world *station_create(scree_context *context, scree_error *error)
{
    workbench bench;

    workbench_open(&bench, context);
    scree_world_set_material(bench.level, MATERIAL_ARMOR, &(scree_material){.indestructible = true},
                             &bench.fault);

    add_decks(&bench);
    add_habitat(&bench);
    repeat(&bench, add_spoke, 4, 0);
    repeat(&bench, add_ring_module, 4, 0.125);
    repeat(&bench, add_tank, 4, 0.125);
    repeat(&bench, add_solar_wing, 4, 0);
    repeat(&bench, add_hangar, 2, 0);
    add_core(&bench);
    set_anchors(&bench);

    return workbench_finish(&bench, error);
}
