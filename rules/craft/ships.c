/* Building ships from their blueprints: brushes to a level, that to a mesh, and the mesh to a solid. */

#include "rules/craft/ships.h"

#include "core/context.h"
#include "core/error.h"
#include "core/streams.h"
#include "rules/craft/blueprint.h"

enum {
    SHIP_HULLS = 4, /* from which the colliders of its wreckage are cut */
    MOST_OUTLINE_POINTS = 64,
    NOZZLE_SIDES = 10,
    BARREL_SIDES = 6,
};

#define OUTLINE_SLACK 0.2   /* by which a ship may stick out of its outline */
#define CENTER_STEP 0x1p-10 /* a level's vertices move by multiples of this without rounding */

struct shipyard {
    ship_design designs[FACTION_COUNT];
    vec3f outlines[FACTION_COUNT][MOST_OUTLINE_POINTS];
};

static vec3 mirrored(vec3 v)
{
    return (vec3){-v.x, v.y, v.z};
}

/* Fittings */

static void add_barrels(workbench *bench, vec3 muzzle, double length)
{
    bench->frame = frame_rolled(muzzle, 0);
    bench->is_paired = true;

    add_turned(bench, MATERIAL_FRAME, BARREL_SIDES, STEPS({0.3, 0.055}, {length, 0.11}));
    add_turned(bench, MATERIAL_FRAME, BARREL_SIDES, STEPS({0, 0.08}, {0.3, 0.11}));
}

/* A dark bell, and in it a ring of fire around a hotter heart. */
static void add_nozzle(workbench *bench, vec3 mouth, double r)
{
    bench->frame = frame_rolled(mouth, 0);
    bench->is_paired = mouth.x != 0;

    add_turned(bench, MATERIAL_FRAME, NOZZLE_SIDES,
               STEPS({-1.6 * r, 1.05 * r}, {-0.7 * r, 1.3 * r}, {0, 1.14 * r}));
    add_turned(bench, HOLLOW, NOZZLE_SIDES, STEPS({-0.3 * r, 0.94 * r}, {0, r}));
    add_turned(bench, MATERIAL_TRIM, NOZZLE_SIDES, STEPS({-0.3 * r, 0.86 * r}, {-0.2 * r, 0.82 * r}));
    add_turned(bench, MATERIAL_FRAME, NOZZLE_SIDES, STEPS({-0.2 * r, 0.68 * r}, {-0.1 * r, 0.62 * r}));
    add_turned(bench, MATERIAL_ENGINE, NOZZLE_SIDES, STEPS({-0.1 * r, 0.52 * r}, {0, 0.4 * r}));
}

/* Meshes */

/* All that has been built, in one piece. */
static scree_piece *finish_piece(workbench *bench, scree_error *error)
{
    scree_world *level = workbench_finish(bench, error);
    scree_solid *solid = level ? scree_solid_from_world(level, NULL, error) : NULL;
    scree_piece *piece = solid ? scree_piece_from_solid(solid, error) : NULL;

    scree_solid_destroy(solid);
    scree_world_destroy(level);
    return piece;
}

/* The same mesh with its origin at zero, as seen from `center`. */
static scree_mesh *mesh_seen_from(scree_context *context, const scree_mesh *mesh, vec3 center,
                                  scree_error *error)
{
    scree_mesh_data data;

    if (scree_mesh_get_data(mesh, &data, error) != SCREE_OK)
        return NULL;

    vec3f *positions = heap_allocate(context->memory, data.vertex_count, sizeof *positions);
    scree_mesh_layout layout = {.positions = positions, .offset = minus(data.origin, center)};
    scree_mesh_desc desc = {
        .vertex_count = data.vertex_count,
        .triangle_count = data.triangle_count,
        .positions = positions,
        .normals = data.normals,
        .uvs = data.uvs,
        .indices = data.indices,
        .materials = data.materials,
    };
    scree_mesh *moved = NULL;

    if (!positions)
        error_explain(error, SCREE_OUT_OF_MEMORY);
    else if (scree_mesh_copy(mesh, &layout, error) == SCREE_OK)
        moved = scree_mesh_create(context, &desc, error);

    heap_free(positions);
    return moved;
}

/* The body, and where in the blueprint its centre of mass is. */
static scree_mesh *build_body(scree_context *context, const ship_blueprint *plan, vec3 *center,
                              scree_error *error)
{
    workbench bench;

    workbench_open(&bench, context);
    plan->build(&bench);
    add_barrels(&bench, plan->gun, plan->barrel_length);

    for (uint32_t i = 0; i < COUNT_OF(plan->nozzles) && plan->nozzles[i].z != 0; i++)
        add_nozzle(&bench, plan->nozzles[i], plan->nozzle_radius);

    scree_piece *piece = finish_piece(&bench, error);
    scree_piece_data body;
    scree_mesh *mesh = NULL;

    if (piece && scree_piece_get_data(piece, &body, error) == SCREE_OK) {
        vec3 steps = scaled(body.center, 1 / CENTER_STEP);

        *center = scaled((vec3){0, round(steps.y), round(steps.z)}, CENTER_STEP);
        mesh = mesh_seen_from(context, body.mesh, *center, error);
    }

    scree_piece_release(piece);
    return mesh;
}

static bool add_part(scree_context *context, ship_design *ship, const part_blueprint *plan, vec3 center,
                     bool is_twin, scree_error *error)
{
    moving_part *part = &ship->parts[ship->part_count++];
    workbench bench;

    *part = (moving_part){
        .pivot = minus(is_twin ? mirrored(plan->pivot) : plan->pivot, center),
        .axis = unit(is_twin ? scaled(mirrored(plan->axis), -1) : plan->axis),
        .drive = plan->drive,
        .angle = plan->angle,
    };

    workbench_open(&bench, context);
    bench.frame.axes[0].x = is_twin ? -1 : 1;
    plan->build(&bench);

    scree_piece *piece = finish_piece(&bench, error);
    scree_piece_data data;

    if (piece && scree_piece_get_data(piece, &data, error) == SCREE_OK)
        part->mesh = mesh_seen_from(context, data.mesh, scaled(part->pivot, -1), error);

    scree_piece_release(piece);
    return part->mesh != NULL;
}

/* The outline */

static vec3 furthest_vertex(const scree_mesh_data *mesh, vec3 direction)
{
    vec3 best = {0};

    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        if (dot(stream_vector(mesh->positions, i), direction) > dot(best, direction))
            best = stream_vector(mesh->positions, i);
    }

    return best;
}

static double reach_of_outline(const ship_design *ship, vec3 direction)
{
    double reach = 0;

    for (uint32_t i = 0; i < ship->outline_count; i++)
        reach = greater(reach, dot(widen(ship->outline[i]), direction));

    return reach;
}

/* Looks in many directions on the right, and where the outline falls short takes the furthest vertex and its
   twin. */
static void measure_body(ship_design *ship, const scree_mesh_data *mesh, vec3f *outline)
{
    ship->outline = outline;

    for (int i = 0; i < 4 * 7 * 7 && ship->outline_count + 2 <= MOST_OUTLINE_POINTS; i++) {
        int x = i / 49, y = i / 7 % 7 - 3, z = i % 7 - 3;
        vec3 direction = unit((vec3){x, y, z}), vertex = furthest_vertex(mesh, direction);

        if (dot(vertex, direction) <= reach_of_outline(ship, direction) + OUTLINE_SLACK)
            continue;

        outline[ship->outline_count++] = narrow(vertex);

        if (vertex.x != 0)
            outline[ship->outline_count++] = narrow(mirrored(vertex));
    }

    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        ship->radius = greater(ship->radius, length_of(stream_vector(mesh->positions, i)));
}

/* Ships */

static void place_fittings(ship_design *ship, const ship_blueprint *plan, vec3 center)
{
    ship->guns[1] = minus(plan->gun, center);
    ship->guns[0] = mirrored(ship->guns[1]);
    ship->nose = minus(plan->nose, center);
    ship->nozzle_radius = plan->nozzle_radius;

    for (uint32_t i = 0; i < COUNT_OF(plan->nozzles) && plan->nozzles[i].z != 0; i++) {
        vec3 mouth = minus(plan->nozzles[i], center);

        ship->nozzles[ship->nozzle_count++] = mouth;

        if (mouth.x != 0)
            ship->nozzles[ship->nozzle_count++] = mirrored(mouth);
    }
}

static bool build_ship(scree_context *context, const ship_blueprint *plan, ship_design *ship, vec3f *outline,
                       scree_error *error)
{
    vec3 center = {0};
    scree_mesh_data mesh;

    ship->mesh = build_body(context, plan, &center, error);
    ship->solid = ship->mesh ? scree_solid_create(context, ship->mesh, NULL, error) : NULL;

    if (!ship->solid || scree_mesh_get_data(ship->mesh, &mesh, error) != SCREE_OK ||
        scree_solid_decompose(ship->solid, &(scree_decompose_desc){.max_hulls = SHIP_HULLS}, error) !=
            SCREE_OK)
        return false;

    measure_body(ship, &mesh, outline);
    place_fittings(ship, plan, center);

    for (uint32_t i = 0; i < COUNT_OF(plan->parts) && plan->parts[i].build; i++) {
        const part_blueprint *part = &plan->parts[i];

        if (!add_part(context, ship, part, center, false, error) ||
            (part->pivot.x != 0 && !add_part(context, ship, part, center, true, error)))
            return false;
    }

    return true;
}

shipyard *shipyard_create(scree_context *context, scree_error *error)
{
    const ship_blueprint *plans[FACTION_COUNT] = {
        [FACTION_VEIL] = veil_blueprint(),
        [FACTION_BASTION] = bastion_blueprint(),
        [FACTION_REAVER] = reaver_blueprint(),
        [FACTION_DELVER] = delver_blueprint(),
    };

    if (REQUIRE(error, context) != SCREE_OK)
        return NULL;

    shipyard *yard = HEAP_NEW(context->memory, shipyard);

    if (!yard) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    for (int which = 0; which < FACTION_COUNT; which++) {
        if (!build_ship(context, plans[which], &yard->designs[which], yard->outlines[which], error)) {
            shipyard_destroy(yard);
            return NULL;
        }
    }

    return yard;
}

void shipyard_destroy(shipyard *yard)
{
    for (int which = 0; yard && which < FACTION_COUNT; which++) {
        const ship_design *ship = &yard->designs[which];

        for (uint32_t i = 0; i < ship->part_count; i++)
            scree_mesh_release(ship->parts[i].mesh);

        scree_solid_destroy(ship->solid);
        scree_mesh_release(ship->mesh);
    }

    heap_free(yard);
}

const ship_design *shipyard_design(const shipyard *yard, faction which)
{
    return &yard->designs[which];
}
