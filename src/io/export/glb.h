/* The parts of the GLB writer: the plan of a file, and the JSON that describes it.

   An object has two views of the buffer: its vertices, interleaved, and its indices. The views of the images
   follow those of all objects. An object's accessors are its attributes, and then the indices of each of its
   primitives. */

#ifndef IO_EXPORT_GLB_H
#define IO_EXPORT_GLB_H

#include "io/export/weld.h"

#define EMISSIVE_STRENGTH_EXTENSION "KHR_materials_emissive_strength"

enum {
    GLB_MAGIC = 0x46546C67,
    GLB_VERSION = 2,
    GLB_JSON_CHUNK = 0x4E4F534A,
    GLB_BINARY_CHUNK = 0x004E4942,
    GLB_HEADER_SIZE = 12,
    GLB_CHUNK_HEADER_SIZE = 8,
};

/* An object that has triangles. glTF allows no empty mesh. */
typedef struct glb_object {
    const welded_object *welded;
    vec3 origin;      /* its floats count from here */
    vec3 pivot;       /* where its node is; the origin too, unless floats from there would merge vertices */
    scree_box bounds; /* of its floats */
    uint32_t vertex_size;
} glb_object;

typedef struct glb_plan {
    writer *to;
    output *out;
    LIST_OF(glb_object) objects;
    index_list materials;      /* those in use */
    uint32_t *material_places; /* in that list; the colliders' comes after it */
    bool has_colliders;
    uint64_t binary_size;
} glb_plan;

static inline uint64_t padded_to_word(uint64_t size)
{
    return (size + 3) / 4 * 4;
}

static inline uint64_t vertex_bytes_of(const glb_object *object)
{
    return (uint64_t)object->vertex_size * object->welded->vertices.count;
}

static inline uint64_t index_bytes_of(const glb_object *object)
{
    return 3 * sizeof(uint32_t) * (uint64_t)object->welded->triangle_count;
}

static inline const char *comma_after_first(uint32_t index)
{
    return index > 0 ? "," : "";
}

/* Each writes members of the top object, with a comma before each. */
void describe_geometry(const glb_plan *glb);
void describe_materials(const glb_plan *glb);

#endif
