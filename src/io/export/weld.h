/* An object's meshes as one, in world space: equal values are shared, and triangles go by material. */

#ifndef IO_EXPORT_WELD_H
#define IO_EXPORT_WELD_H

#include "io/key_table.h"
#include "io/writer.h"

/* What the object lacks is zero. */
typedef struct welded_vertex {
    uint32_t position, uv, normal;
    uint8_t color[4];
} welded_vertex;

/* The triangles of one material. */
typedef struct material_run {
    uint32_t material;
    uint32_t first_triangle, triangle_count;
} material_run;

typedef struct welded_object {
    const export_object *source;
    key_table positions; /* a vec3 each, before the object's move */
    key_table uvs;       /* two floats each */
    key_table normals;   /* three floats each, of length 1 */
    key_table vertices;  /* a welded_vertex each */
    bool has_colors;

    uint32_t triangle_count;
    uint32_t *indices;          /* three vertices for each triangle */
    LIST_OF(material_run) runs; /* in ascending order of material */
} welded_object;

/* Gives an array, from the writer's scratch memory, with an entry for each object. */
scree_status weld_objects(writer *to, const export_object *objects, uint32_t count, welded_object **welded);

/* Gives the materials that the objects use, in ascending order. Colliders do not count. */
scree_status list_used_materials(writer *to, const welded_object *objects, uint32_t count, index_list *used);

/* Whether the positions stay distinct as floats that count from `origin`. */
scree_status survives_rounding(writer *to, const welded_object *object, vec3 origin, bool *survives);

#endif
