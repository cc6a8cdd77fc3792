/* Structures: solids that break where they are hit, and fall when they are no longer held up.

       scree_structure_hit(wall, &(scree_impact){.at = point, .impulse = push}, &error);
       scree_structure_update(wall, &error);
       scree_structure_get_state(wall, &state, &error);

   Impacts go in and pieces come out, so any physics engine will do. A structure is a set of parts, bonded
   where they touch. All positions and directions are in the solid's own space, however the game has moved it
   since. The defaults suit metres, kilograms and seconds. One thread at a time may use a structure. */

#ifndef SCREE_STRUCTURE_H
#define SCREE_STRUCTURE_H

#include "fracture.h"
#include "world.h"

SCREE_BEGIN_DECLARATIONS

typedef struct scree_structure scree_structure;

#define SCREE_MAX_PARTS 2048   /* that a structure starts with */
#define SCREE_MAX_IMPACTS 4096 /* in the queue */

typedef struct scree_structure_desc {
    /* Material in these boxes, or within 1/1,000 of the solid's size of them, is held fast.
       Without anchors a structure is a free body: it bears no load, and its largest group of parts stays. */
    const scree_box *anchors;
    uint32_t anchor_count; /* up to SCREE_MAX_ANCHORS */

    double density;     /* mass for each unit of volume; 0 for 2,400 */
    scree_vec3 gravity; /* an acceleration; zero for none, and then no bond is ever overloaded */

    /* The stresses at which a bond gives way, in force for each unit of area. */
    double tensile_strength;     /* 0 for 2,000,000 */
    double compressive_strength; /* 0 for ten times the tensile strength */

    double impact_strength; /* an impulse up to this does no harm; 0 for 50 */
    double toughness;       /* the impulse that breaks out a unit of volume; 0 for 5,000 */

    /* The first parts, between which it can give way under load: the cells of this pattern, unmoved.
       Without one there are about `part_count` Voronoi cells; 0 for 64 with anchors, and for 1 without. */
    scree_pattern *part_pattern;
    uint32_t part_count;

    /* Is moved to each impact and scaled by its radius, so make it around the ball of radius 1.
       NULL for 18 cells in that ball, turned another way each time. */
    scree_pattern *impact_pattern;

    /* As in scree_fracture_desc. */
    uint32_t inside_material;
    double inside_uv_scale;
    uint64_t seed;

    /* The debris budget. What it drops is reported as a volume, and is gone. */
    double min_volume;       /* a smaller loose piece is dropped; 0 for 1e-10 of the solid */
    uint32_t max_generation; /* a shard of this generation breaks no further; 0 for 3 */
    uint32_t max_pieces;     /* loose ones from one update, of which the largest are kept; 0 for 256 */
} scree_structure_desc;

typedef struct scree_impact {
    scree_vec3 at;
    scree_vec3 impulse; /* on the structure */

    /* If not 0, material this close breaks off whatever the impulse, as in a blast.
       Otherwise the radius is that of the half ball which the impulse can break out. */
    double radius;
} scree_impact;

/* A part that stands. It never changes: when it is damaged it is removed, and what is left is added.
   Never grows. */
typedef struct scree_part {
    uint64_t id; /* from 1 up, and never reused in one structure */
    scree_piece *piece;
} scree_part;

/* A connected group that came loose, as one body. Never grows. */
typedef struct scree_debris {
    scree_piece *piece; /* closed; of several parts, it has the shell and the hulls of each */
    double mass;
    scree_vec3 impulse; /* its share of what the impact that broke it out lost; zero if it only fell */
    bool can_break;     /* whether scree_structure_from_debris gives anything that an impact could harm */
} scree_debris;

/* The arrays and their pieces are valid until the next update that succeeds. Retain what you keep longer.
   Creating and loading count as an update that adds every part. */
typedef struct scree_structure_state {
    /* All that stands, in ascending order of id. Its pieces have colliders if the solid was decomposed. */
    const scree_part *parts;
    uint32_t part_count;
    uint32_t bond_count;
    double volume, mass;
    scree_vec3 center; /* of mass */
    double inertia[9]; /* about the centre, row by row, for density 1 as in a piece */

    /* As in the descriptor, with the defaults filled in. */
    bool is_anchored;
    double density, impact_strength;

    /* What the last update did. */
    const scree_part *added;
    const uint64_t *removed;    /* ids, ascending */
    const scree_debris *debris; /* largest first */
    uint32_t added_count, removed_count, debris_count;
    double dropped_volume;

    /* For each of its impacts in turn, the share of the impulse that the structure took, from 0 for a miss
       to 1. A projectile goes on with the rest. */
    const double *absorbed;
    uint32_t impact_count;
} scree_structure_state;

/* Keeps neither the solid nor the anchors, and shares the patterns. Whatever cannot stand falls in the first
   update. `desc` may be NULL. */
SCREE_API scree_structure *scree_structure_create(scree_solid *solid, const scree_structure_desc *desc,
                                                  scree_error *error);

/* Makes a free structure of debris from the last update, with the same material, budget and space. It shares
   the parts and cuts nothing, so it is cheap enough to call for every piece that might be hit later. */
SCREE_API scree_structure *scree_structure_from_debris(const scree_structure *structure, uint32_t index,
                                                       scree_error *error);

/* From what scree_structure_save wrote. */
SCREE_API scree_structure *scree_structure_load(scree_context *context, const void *save, size_t size,
                                                scree_error *error);
SCREE_API void scree_structure_destroy(scree_structure *structure);

/* Checks an impact and queues it. SCREE_OUT_OF_RANGE once SCREE_MAX_IMPACTS are waiting. */
SCREE_API scree_status scree_structure_hit(scree_structure *structure, const scree_impact *impact,
                                           scree_error *error);

/* Applies the queued impacts in turn, and then lets fall all that is cut off or overloaded, until the rest
   stands. With nothing to do it costs nothing. After a failure the impacts are still queued. */
SCREE_API scree_status scree_structure_update(scree_structure *structure, scree_error *error);

SCREE_API scree_status scree_structure_get_state(const scree_structure *structure,
                                                 scree_structure_state *state, scree_error *error);

/* As scree_world_hash and scree_world_save. Both cover what stands and the queue, but not the debris. */
SCREE_API uint64_t scree_structure_hash(const scree_structure *structure, scree_error *error);
SCREE_API size_t scree_structure_save(const scree_structure *structure, void *buffer, size_t capacity,
                                      scree_error *error);

SCREE_END_DECLARATIONS

#endif
