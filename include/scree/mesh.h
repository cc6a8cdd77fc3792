/* Triangle meshes: immutable, reference-counted, and safe to read and release on any thread. */

#ifndef SCREE_MESH_H
#define SCREE_MESH_H

#include "context.h"

SCREE_BEGIN_DECLARATIONS

typedef struct scree_mesh scree_mesh;

#define SCREE_MAX_TRIANGLES (1 << 26) /* and vertices, in one mesh */

/* Your own arrays, to copy into a mesh. Only the positions are needed; a stride of 0 means tightly packed. */
typedef struct scree_mesh_desc {
    scree_vec3 origin; /* from which the positions count */
    uint32_t vertex_count;
    uint32_t triangle_count;
    const void *positions; /* three floats for each vertex */
    const void *normals;   /* three floats */
    const void *uvs;       /* two floats */
    const void *colors;    /* four bytes: red, green, blue, alpha */
    uint32_t position_stride, normal_stride, uv_stride, color_stride; /* bytes */
    const void *indices;       /* three for each triangle; NULL if each three vertices are one */
    uint32_t index_size;       /* 2 or 4 bytes; 0 for 4 */
    const uint16_t *materials; /* one for each triangle, of any value; NULL for material 0 */
} scree_mesh_desc;

/* The streams of a mesh, valid for as long as the mesh is. */
typedef struct scree_mesh_data {
    scree_vec3 origin; /* a vertex lies at origin + position, added in doubles */
    uint32_t vertex_count;
    uint32_t triangle_count;
    const float *positions;    /* x, y, z for each vertex */
    const float *normals;      /* x, y, z for each vertex; NULL if it has none, as in a map, which faces +Z */
    const float *uvs;          /* u, v for each vertex */
    const uint8_t *colors;     /* red, green, blue, alpha for each vertex; NULL if it has none */
    const uint32_t *indices;   /* three for each triangle, counter-clockwise */
    const uint16_t *materials; /* one for each triangle */
} scree_mesh_data;

enum {
    SCREE_AXES_Y_UP = 0,             /* (x, y, z): the library's own, glTF's and Godot's */
    SCREE_AXES_Z_UP = 1,             /* (x, -z, y): Blender, Quake */
    SCREE_AXES_Y_UP_LEFT_HANDED = 2, /* (x, y, -z): Unity */
    SCREE_AXES_Z_UP_LEFT_HANDED = 3, /* (x, z, y): Unreal */
};

/* Where and how scree_mesh_copy writes. A NULL pointer skips its stream, and a stride of 0 packs it tightly.
   To interleave, point into one array of vertices and give each stream the same stride. */
typedef struct scree_mesh_layout {
    void *positions; /* three floats for each vertex */
    void *normals;   /* three floats */
    void *uvs;       /* two floats */
    void *colors;    /* four bytes; white if the mesh has none */
    void *indices;   /* three integers for each triangle */
    uint32_t position_stride, normal_stride, uv_stride, color_stride; /* bytes */
    uint32_t index_size;                                              /* 2 or 4 bytes; 0 for 4 */
    uint32_t base_vertex;                                             /* added to each index */
    int32_t axes;                                                     /* SCREE_AXES_* */
    bool reverse_winding; /* swaps two indices of each triangle; `axes` alone never does */
    scree_vec3 offset;    /* added to each position before the axes change; the origin gives world space */
} scree_mesh_layout;

/* Checks the indices, and that every number is finite. Missing UVs are zero. */
SCREE_API scree_mesh *scree_mesh_create(scree_context *context, const scree_mesh_desc *desc,
                                        scree_error *error);

/* Several meshes as one, such as all the chunks of a world that is drawn or moved whole. It has the streams
   that all of them have, and counts its positions from `origin`, or from zero for NULL. Nothing is welded,
   but vertices that met still do. */
SCREE_API scree_mesh *scree_mesh_join(scree_context *context, scree_mesh *const *meshes, uint32_t count,
                                      const scree_vec3 *origin, scree_error *error);

/* Returns its argument, which now needs one more release. */
SCREE_API scree_mesh *scree_mesh_retain(scree_mesh *mesh);
SCREE_API void scree_mesh_release(scree_mesh *mesh);

SCREE_API scree_status scree_mesh_get_data(const scree_mesh *mesh, scree_mesh_data *data, scree_error *error);

/* Writes into your arrays, which must have room for the counts that scree_mesh_get_data gives.
   SCREE_OUT_OF_RANGE if the indices do not fit their size. */
SCREE_API scree_status scree_mesh_copy(const scree_mesh *mesh, const scree_mesh_layout *layout,
                                       scree_error *error);

SCREE_END_DECLARATIONS

#endif
