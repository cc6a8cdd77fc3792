/* The steps on solids, patterns and structures. */

#include "player.h"

#include <string.h>

static void create_solid(player *self, options given)
{
    scree_mesh_desc arrays = {.origin = point_of(given, "origin"),
                              .vertex_count = length_of_list(given, "positions") / 3,
                              .triangle_count = length_of_list(given, "indices") / 3,
                              .positions = floats_of(given, "positions"),
                              .uvs = floats_of(given, "uvs"),
                              .indices = wholes_of(given, "indices")};
    scree_solid_desc desc = {.thickness = number_of(given, "thickness")};
    scree_mesh *mesh = scree_mesh_create(self->context, &arrays, &self->error);

    take_solid(self, scree_solid_create(self->context, mesh, &desc, &self->error));
    scree_mesh_release(mesh);
}

static void solid_from_world(player *self, options given)
{
    (void)given;
    take_solid(self, scree_solid_from_world(self->world, NULL, &self->error));
}

static void solid_from_piece(player *self, options given)
{
    uint32_t index = whole_of(given, "index");

    if (index >= self->piece_count)
        give_up("there is no such piece", "solidFromPiece");

    take_solid(self, scree_solid_from_piece(self->context, self->pieces[index], &self->error));
}

static void decompose(player *self, options given)
{
    scree_decompose_desc desc = {whole_of(given, "maxHulls"), number_of(given, "tolerance")};
    scree_solid_decompose(self->solid, &desc, &self->error);
}

static void create_pattern(player *self, options given)
{
    static const char *const kinds[] = {"uniform", "clustered", "radial", "splinters",
                                        "bricks",  "sites",     "planes", NULL};

    scree_pattern_desc desc = {.kind = choice_of(given, "kind", kinds),
                               .count = whole_of(given, "count"),
                               .seed = whole_of(given, "seed"),
                               .solid = flag_of(given, "solid") ? self->solid : NULL,
                               .at = point_of(given, "at"),
                               .axis = point_of(given, "axis"),
                               .sites = (const scree_vec3 *)doubles_of(given, "sites"),
                               .site_count = length_of_list(given, "sites") / 3,
                               .planes = planes_of(given, "planes"),
                               .plane_count = length_of_list(given, "planes")};

    take_pattern(self, scree_pattern_create(self->context, &desc, &self->error));
}

static void describe_pieces(player *self, options given)
{
    digest total = {0};

    (void)given;

    for (uint32_t i = 0; i < self->piece_count; i++)
        digest_piece(self, &total, self->pieces[i]);

    answer_with(self, scree_pieces_hash(self->pieces, self->piece_count, &self->error), &total);
    cJSON_AddNumberToObject(self->answer, "pieces", self->piece_count);
}

static void fracture(player *self, options given)
{
    const double *rotation = doubles_of(given, "rotation");
    scree_fracture_desc desc = {.at = point_of(given, "at"),
                                .scale = point_of(given, "scale"),
                                .radius = number_of(given, "radius"),
                                .inside_material = whole_of(given, "insideMaterial"),
                                .inside_uv_scale = number_of(given, "insideUvScale"),
                                .roughness = number_of(given, "roughness"),
                                .seed = whole_of(given, "seed"),
                                .min_volume = number_of(given, "minVolume"),
                                .hull_vertices = whole_of(given, "hullVertices"),
                                .one_hull_each = flag_of(given, "oneHullEach")};

    if (rotation)
        memcpy(desc.rotation, rotation, sizeof desc.rotation);

    scree_fracture *shards = scree_fracture_create(self->solid, self->pattern, &desc, &self->error);
    scree_fracture_result result = {0};

    scree_fracture_get_result(shards, &result, &self->error);
    take_pieces(self, result.pieces, result.piece_count);
    scree_fracture_destroy(shards);
    describe_pieces(self, NULL);
}

static void create_structure(player *self, options given)
{
    scree_box anchor = box_of(given, "anchor");
    scree_structure_desc desc = {.anchors = &anchor,
                                 .anchor_count = 1,
                                 .gravity = point_of(given, "gravity"),
                                 .part_count = whole_of(given, "partCount"),
                                 .seed = whole_of(given, "seed")};

    take_structure(self, scree_structure_create(self->solid, &desc, &self->error));
}

static void hit_structure(player *self, options given)
{
    scree_impact impact = {point_of(given, "at"), point_of(given, "impulse"), number_of(given, "radius")};
    scree_structure_state state = {0};
    digest total = {0};

    scree_structure_hit(self->structure, &impact, &self->error);
    scree_structure_update(self->structure, &self->error);
    scree_structure_get_state(self->structure, &state, &self->error);

    for (uint32_t i = 0; i < state.debris_count; i++)
        digest_piece(self, &total, state.debris[i].piece);

    answer_with(self, scree_structure_hash(self->structure, &self->error), &total);
    cJSON_AddNumberToObject(self->answer, "pieces", state.debris_count);
}

const step breaking_steps[] = {
    {"createSolid", create_solid},
    {"solidFromWorld", solid_from_world},
    {"solidFromPiece", solid_from_piece},
    {"decompose", decompose},
    {"createPattern", create_pattern},
    {"fracture", fracture},
    {"describePieces", describe_pieces},
    {"createStructure", create_structure},
    {"hit", hit_structure},
    {NULL, NULL},
};
