/* The structure does the breaking. A blast adds the burst, and an outline of the same cells. */

#include "sandbox/fracture/blast.h"

#include "core/error.h"
#include "core/random.h"
#include "sandbox/common/solids.h"

#define BLAST_GROWTH 1.3
#define OUTLINE_MARGIN 0.005 /* in radii; keeps its lines clear of the surface */

#define EJECTING_SPEED 2.0
#define FIXED_MASS 1e4 /* stands for that of a prop which is anchored */

#define BURST_SPEED 9.0
#define BURST_IMPULSE 900.0 /* the most on one body, so that the heavy ones only shift */
#define BURST_SPIN 5.0

/* The bounds, in its own space, of the structure that a body belongs to, and one of its pieces. */
static bool find_structure(const rubble *pile, body_id body, rubble_piece *piece, scree_box *bounds)
{
    rubble_cursor cursor = {0};

    do {
        if (!rubble_next_piece(pile, &cursor, piece))
            return false;
    } while (piece->body != body);

    uint32_t owner = cursor.wreck;

    cursor.piece = 0;
    *bounds = EMPTY_BOX;

    for (rubble_piece part; rubble_next_piece(pile, &cursor, &part) && cursor.wreck == owner;) {
        scree_mesh_data mesh = {0};

        scree_mesh_get_data(part.mesh, &mesh, NULL);

        for (const float *at = mesh.positions; at < mesh.positions + 3 * (size_t)mesh.vertex_count; at += 3)
            *bounds = box_with_point(*bounds, plus(mesh.origin, (vec3){at[0], at[1], at[2]}));
    }

    return true;
}

bool aim_blast(blast *aimed, const rubble *pile, const body_hit *hit, vec3 direction)
{
    rubble_piece piece;
    scree_box bounds;

    if (!find_structure(pile, hit->body, &piece, &bounds))
        return false;

    vec3 at = point_into_frame(&piece.frame, hit->point);

    *aimed = (blast){.hit = *hit,
                     .direction = direction,
                     .frame = piece.frame,
                     .bounds = {minus(bounds.min, at), minus(bounds.max, at)},
                     .prop_index = (uint32_t)piece.tag - 1};
    return true;
}

static scree_status outline_blast(blast *aimed, scree_context *context, scree_pattern *pattern,
                                  scree_error *error)
{
    scree_box bounds = {scaled(aimed->bounds.min, 1 / aimed->radius),
                        scaled(aimed->bounds.max, 1 / aimed->radius)};
    scree_solid *block =
        make_block(context, box_widened(bounds, OUTLINE_MARGIN), (scree_vec2){1, 1}, 0, error);

    scree_fracture_destroy(aimed->outline);
    aimed->outline = scree_fracture_create(block, pattern, &(scree_fracture_desc){.radius = 1}, error);
    scree_solid_destroy(block);
    return error->code;
}

scree_status size_blast(blast *aimed, scree_context *context, scree_pattern *pattern, double radius,
                        scree_error *error)
{
    /* A structure scales its pattern no further than this. */
    double whole = length_of(box_center(aimed->bounds)) + length_of(box_size(aimed->bounds)) / 2;
    scree_fracture_result cells;

    do {
        aimed->radius = lesser(radius, whole);
        aimed->is_whole = radius >= whole;
        TRY(outline_blast(aimed, context, pattern, error));
        TRY(scree_fracture_get_result(aimed->outline, &cells, error));
        radius *= BLAST_GROWTH;
    } while (cells.piece_count < 2 && !aimed->is_whole);

    return SCREE_OK;
}

/* From a point under the surface, so that the shards come toward the user, or from the middle of a prop that
   breaks whole. */
static scree_status burst(const blast *aimed, simulation *sim, scree_error *error)
{
    vec3 source = plus(aimed->hit.point, scaled(aimed->direction, 0.6 * aimed->radius));
    vec3 middle = plus(aimed->hit.point, rotated(aimed->frame.at.rotation, box_center(aimed->bounds)));
    random_stream random = {simulation_get_info(sim).step_count};

    for (body_id id = 0; (id = simulation_next_body(sim, id)) != 0;) {
        body_info body;

        if (!body_get_info(sim, id, &body) || body.mass == 0)
            continue;

        double share = length_of(minus(body.center, aimed->hit.point)) / aimed->radius;

        if (share > PATTERN_REACH)
            continue;

        double force = (1 - share / 2) * random_between(&random, 0.4, 1) *
                       lesser(1, BURST_IMPULSE / (BURST_SPEED * body.mass));
        vec3 way = plus(unit(minus(body.center, aimed->is_whole ? middle : source)), (vec3){0, 0.35, 0});
        vec3 spin;

        spin.x = random_between(&random, -1, 1);
        spin.y = random_between(&random, -1, 1);
        spin.z = random_between(&random, -1, 1);
        body.state.velocity = plus(body.state.velocity, scaled(way, BURST_SPEED * force));
        body.state.spin = plus(body.state.spin, scaled(spin, BURST_SPIN * force));
        TRY(body_set_state(sim, id, &body.state, error));
    }

    return SCREE_OK;
}

/* Out of the surface. The rubble lets shards that are driven so pass the rim, where they would wedge. */
static vec3 ejecting_impulse(const blast *aimed, const simulation *sim)
{
    body_info body = {0};

    body_get_info(sim, aimed->hit.body, &body);
    return scaled(aimed->hit.normal, EJECTING_SPEED * (body.mass > 0 ? body.mass : FIXED_MASS));
}

scree_status set_off_blast(const blast *aimed, debris *loose, scree_error *error)
{
    scree_impact impact = {aimed->hit.point, ejecting_impulse(aimed, loose->sim), aimed->radius};

    TRY(rubble_hit(loose->pile, aimed->hit.body, &impact, NULL, error));
    TRY(debris_mark_blast(loose, aimed->hit.point, scaled(aimed->direction, -1), lesser(aimed->radius, 1),
                          error));
    return burst(aimed, loose->sim, error);
}

static uint32_t next_corner(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

/* Each flat face has vertices of its own, so an edge within one is the only kind that is there both ways. */
static bool is_within_face(const scree_mesh_data *mesh, uint32_t from, uint32_t to)
{
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        if (mesh->indices[i] == to && mesh->indices[next_corner(i)] == from)
            return true;

    return false;
}

static vec3 point_of_cell(const blast *aimed, const scree_mesh_data *mesh, uint32_t vertex)
{
    const float *at = &mesh->positions[3 * (size_t)vertex];
    vec3 offset = scaled(plus(mesh->origin, (vec3){at[0], at[1], at[2]}), aimed->radius);

    return plus(aimed->hit.point, rotated(aimed->frame.at.rotation, offset));
}

static void draw_cell(renderer *painter, const blast *aimed, const scree_mesh_data *mesh)
{
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        uint32_t from = mesh->indices[i], to = mesh->indices[next_corner(i)];
        vec3 start = point_of_cell(aimed, mesh, from), end = point_of_cell(aimed, mesh, to);

        /* Of the two faces along an edge, one runs this way. */
        if (dot(minus(end, start), (vec3){1, 0.37, 0.11}) < 0 || is_within_face(mesh, from, to))
            continue;

        draw_line(painter, start, end, &(line_style){0xFFE04010, 1, true});
        draw_line(painter, start, end, &(line_style){0xFFE040C0, 1.5F, false});
    }
}

void draw_blast(renderer *painter, const blast *aimed)
{
    scree_fracture_result cells = {0};

    scree_fracture_get_result(aimed->outline, &cells, NULL);

    for (uint32_t i = 0; i < cells.piece_count; i++) {
        scree_piece_data cell;
        scree_mesh_data mesh;

        if (scree_piece_get_data(cells.pieces[i], &cell, NULL) == SCREE_OK && !cell.is_remainder &&
            scree_mesh_get_data(cell.mesh, &mesh, NULL) == SCREE_OK)
            draw_cell(painter, aimed, &mesh);
    }
}
