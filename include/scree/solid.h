/* Solids: models made ready to break.

   A solid is closed, oriented and free of overlaps, whatever the mesh it was made from. Making one is the
   slow step, to do once for each asset or ahead of time. Any thread may use a solid, and many at once: only
   scree_solid_decompose must have it to itself.

   A solid lies where its mesh did, origin included. For its pieces, that is "world space". */

#ifndef SCREE_SOLID_H
#define SCREE_SOLID_H

#include "context.h"
#include "piece.h"

SCREE_BEGIN_DECLARATIONS

typedef struct scree_solid scree_solid;

/* What keeps a mesh from being a solid as it stands, once vertices at equal positions count as one. */
typedef struct scree_mesh_inspection {
    bool is_closed;               /* along every edge, as many triangles run one way as the other */
    uint32_t open_edges;          /* with one triangle */
    uint32_t branching_edges;     /* with more than two */
    uint32_t misoriented_edges;   /* with two that run the same way */
    uint32_t collapsed_triangles; /* with two corners at one position; they are left out of the rest */
    uint32_t parts;               /* sets of triangles that hang together, if only by a point */
    uint64_t crossing_pairs;      /* of triangles that cut each other */
    double area;
    double volume; /* signed, and only meaningful if the mesh is closed */
    scree_box bounds;
} scree_mesh_inspection;

typedef struct scree_solid_desc {
    /* Open borders closer than this are welded; 0 for 1/100,000 of the model's size, or up to
       1/1,000 if that leaves most of its edges open. */
    double weld_tolerance;

    /* If not 0, parts that have no inside, such as sheets, become slabs of this thickness.
       Otherwise they are left out, and a model that has nothing else is SCREE_BAD_DATA. */
    double thickness;

    /* A promise that no parts overlap and no triangles cross, as in the mesh of a world. It saves looking for
       them, which is about half of the work. It is ignored with a thickness, since slabs may overlap. */
    bool has_no_overlaps;
} scree_solid_desc;

typedef struct scree_solid_info {
    uint32_t triangle_count;
    uint32_t material_count; /* one more than the highest material */
    uint32_t hull_count;     /* 0 until it is decomposed */
    double volume, area;
    scree_vec3 center; /* of mass */
    double inertia[9]; /* about the centre, for density 1, row by row */
    scree_box bounds;

    /* What making it took. */
    uint32_t welded_vertices;   /* by tolerance; equal positions are always welded */
    uint32_t dropped_triangles; /* collapsed, repeated, or in parts that have no inside */
    uint32_t flipped_triangles;
    uint32_t filled_holes;
    uint32_t thickened_parts;
    uint32_t cavities;
    uint64_t crossing_pairs; /* of triangles, where overlapping parts were united */
} scree_solid_info;

#define SCREE_MAX_HULLS 1024 /* that a decomposition can ask for */

typedef struct scree_decompose_desc {
    uint32_t max_hulls; /* 0 for 64 */
    double tolerance;   /* stop once the hulls exceed the solid by this share of its volume; 0 for 0.05 */
} scree_decompose_desc;

/* Measures any mesh, and changes nothing. */
SCREE_API scree_status scree_mesh_inspect(scree_context *context, const scree_mesh *mesh,
                                          scree_mesh_inspection *inspection, scree_error *error);

/* Welds, orients, fills holes and unites overlapping parts. Seams of UVs and normals are kept, and missing
   normals are made. `desc` may be NULL. */
SCREE_API scree_solid *scree_solid_create(scree_context *context, const scree_mesh *mesh,
                                          const scree_solid_desc *desc, scree_error *error);

/* For breaking a piece again. It needs no repair, and its hulls become the decomposition.
   A map's piece is flat, and SCREE_UNSUPPORTED. */
SCREE_API scree_solid *scree_solid_from_piece(scree_context *context, const scree_piece *piece,
                                              scree_error *error);

/* From what scree_solid_save wrote. */
SCREE_API scree_solid *scree_solid_load(scree_context *context, const void *save, size_t size,
                                        scree_error *error);

/* The whole solid as one piece, with its mesh, hulls and mass: the body to show until it breaks. */
SCREE_API scree_piece *scree_piece_from_solid(const scree_solid *solid, scree_error *error);

/* A fracture that is under way keeps its solid alive. */
SCREE_API void scree_solid_destroy(scree_solid *solid);

/* Covers the solid with convex hulls. From then on its pieces get colliders, which are cut from these.
   Nothing else may use the solid, not even a fracture that is under way. `desc` may be NULL. */
SCREE_API scree_status scree_solid_decompose(scree_solid *solid, const scree_decompose_desc *desc,
                                             scree_error *error);

SCREE_API scree_status scree_solid_get_info(const scree_solid *solid, scree_solid_info *info,
                                            scree_error *error);

/* As scree_world_hash and scree_world_save. Both cover the decomposition too. */
SCREE_API uint64_t scree_solid_hash(const scree_solid *solid, scree_error *error);
SCREE_API size_t scree_solid_save(const scree_solid *solid, void *buffer, size_t capacity,
                                  scree_error *error);

SCREE_END_DECLARATIONS

#endif
