/* libscree-io: worlds, models and pieces in files. docs/formats.md gives each format's rules and limits.
   Numbers are read and written in the same way in every locale. An error's message names the file, and its
   element is the line where the format has lines.

   Besides the errors of base.h's rules, a file that cannot be opened or written is SCREE_FILE_ERROR, a
   damaged one SCREE_BAD_DATA, and a format that a call does not take SCREE_UNSUPPORTED. A writer that fails
   leaves an existing file as it was. Every `desc` and `report` may be NULL. */

#ifndef SCREE_IO_H
#define SCREE_IO_H

#include "brush.h"
#include "fracture.h"
#include "map.h"
#include "terrain.h"

SCREE_BEGIN_DECLARATIONS

typedef struct scree_model scree_model;
typedef struct scree_scene scree_scene;
typedef struct scree_script scree_script;

#define SCREE_MAX_WARNINGS 32
#define SCREE_WARNING_SIZE 240
#define SCREE_MIN_SCENE_SCALE 1e-6
#define SCREE_MAX_SCENE_SCALE 1000
#define SCREE_MAX_EMISSIVE 10000
#define SCREE_MAX_JOINTS 65536 /* and bones */
#define SCREE_VERTEX_BONES 4

enum {
    SCREE_FORMAT_SAVE = 1, /* .scree */
    SCREE_FORMAT_PNG = 2,
    SCREE_FORMAT_SVG = 3,
    SCREE_FORMAT_GEOJSON = 4, /* .geojson or .json */
    SCREE_FORMAT_WKT = 5,
    SCREE_FORMAT_OBJ = 6,
    SCREE_FORMAT_GLB = 7,
    SCREE_FORMAT_STL = 8,
    SCREE_FORMAT_GLTF = 9,       /* read only */
    SCREE_FORMAT_PLY = 10,       /* read only */
    SCREE_FORMAT_FBX = 11,       /* read only */
    SCREE_FORMAT_QUAKE_MAP = 12, /* .map or .map.gz; read only */
    SCREE_FORMAT_NRRD = 13,      /* .nrrd, .nhdr or .nrrd.gz; read only */
    SCREE_FORMAT_VOX = 14,       /* read only */
};

/* How an image's pixels become outlines. */
enum {
    SCREE_TRACE_SMOOTH = 0, /* few vertices, with corners, thin features and the area kept */
    SCREE_TRACE_PIXELS = 1, /* exactly along the pixels' sides */
};

/* What to read: the bytes at `data`, or else the file at `path`. Beside `data`, a path only gives a name. */
typedef struct scree_source {
    const char *path;
    const void *data;
    size_t size;
} scree_source;

/* One kind of thing that was ignored or changed. Never grows. */
typedef struct scree_warning {
    uint64_t count;
    int64_t line; /* of the first, or -1 */
    char message[SCREE_WARNING_SIZE];
} scree_warning;

/* Where a terrain lies in its file's space. Its point p is at
   origin + p.x axes[0] + p.y axes[1] + p.z axes[2]. This holds what a terrain cannot: an offset, a rotation,
   and spacings that are unequal or have many digits. Never grows. */
typedef struct scree_terrain_frame {
    scree_vec3 origin;
    scree_vec3 axes[3];
} scree_terrain_frame;

/* What reading or writing a file met with. Each call that takes one overwrites it. */
typedef struct scree_report {
    int32_t format; /* SCREE_FORMAT_* */
    scree_box page; /* an image's rectangle or an SVG's viewBox, in world units; zero if there is none */
    uint32_t warning_count;
    scree_warning warnings[SCREE_MAX_WARNINGS];
    int32_t save_kind; /* the SCREE_KIND_* of a save that a model or a scene is read from, even in vain */
    scree_terrain_frame frame; /* of a terrain that was read */
    double iso;                /* that an NRRD was read with */
} scree_report;

typedef struct scree_map_read_desc {
    /* Settings of the new map, or NULL; a save keeps its own. With a resolution of 0, a drawing that is too
       large or too small for the default gets one that suits it. */
    const scree_map_desc *map;

    int32_t trace;  /* SCREE_TRACE_* */
    bool materials; /* the colours of a PNG or an SVG become materials */
    bool no_update; /* leaves the shapes queued, for you to run the update */
} scree_map_read_desc;

/* For a world or a scene. */
typedef struct scree_world_write_desc {
    int32_t format; /* 0 for that of the path's extension */
    scree_box page; /* a PNG or an SVG shows this as well as all of the solid, unless it is zero */

    /* Only for a terrain. Its frame moves its chunks, and goes beside a save; NULL for none. */
    const scree_terrain_frame *frame;
    const scree_mesh *mesh; /* replaces the chunks, and is not moved; its UVs are left out */
} scree_world_write_desc;

typedef struct scree_terrain_read_desc {
    bool has_iso; /* otherwise it lies halfway between an NRRD's least and greatest value */
    double iso;

    double spacing;      /* of a PNG's pixels or of voxels, and a factor on an NRRD's lengths; 0 for 1 */
    double height_scale; /* the height of a PNG's value 1; 0 for 1 */

    /* Keeps the cells cubes in the file's space, so that round edits are round there. An NRRD with unequal
       spacings is then resampled, and a steep PNG gets as many layers of cells as it takes. */
    bool cubic;

    /* The terrain's bounds, in cells from the first sample; all zero for the whole file. A size of 0 reaches
       to the file's end. */
    int32_t origin[3];
    uint32_t size[3];

    uint32_t budget; /* as in scree_terrain_desc */
} scree_terrain_read_desc;

/* Simplifying stops at whichever limit comes first. With neither, all triangles stay. */
typedef struct scree_optimize_desc {
    double keep;                      /* the share of the triangles to keep, up to 1; 0 for no limit */
    double max_error;                 /* about how far the surface may move; 0 for no limit */
    const scree_terrain_frame *frame; /* moves the meshes first; may be NULL */

    /* Several times faster, for what is only seen from afar.
       Borders move, and a manifold may not stay one. */
    bool sloppy;
} scree_optimize_desc;

enum {
    SCREE_ALPHA_OPAQUE = 0,
    SCREE_ALPHA_MASK = 1, /* what is below `alpha_cutoff` is not drawn */
    SCREE_ALPHA_BLEND = 2,
};

enum {
    SCREE_TEXTURE_COLOR = 0,
    SCREE_TEXTURE_METALLIC_ROUGHNESS = 1, /* in the blue and the green channel */
    SCREE_TEXTURE_NORMAL = 2,
    SCREE_TEXTURE_OCCLUSION = 3,
    SCREE_TEXTURE_EMISSIVE = 4,
};

/* An image as its file has it, not decoded. UVs run from its bottom left. */
typedef struct scree_texture {
    const char *extension; /* that of its format, such as ".png" */
    const void *data;
    size_t size;
    bool clamp_u, clamp_v; /* otherwise it repeats */
    bool mirror_u, mirror_v;
    bool nearest;   /* it is magnified without blending its pixels */
    float strength; /* glTF's scale of a normal texture, or strength of one of occlusion; 0 for 1 */
} scree_texture;

/* A model's material, in the terms of glTF. Its numbers are from 0 to 1, but for `emissive`. */
typedef struct scree_model_material {
    const char *name;
    float color[4];    /* linear red, green and blue, and alpha */
    float emissive[3]; /* linear, times its strength, so up to SCREE_MAX_EMISSIVE */
    float metallic, roughness;
    int32_t alpha_mode; /* SCREE_ALPHA_* */
    float alpha_cutoff;
    bool double_sided;
    const scree_texture *textures[8]; /* by SCREE_TEXTURE_*; NULL where there is none */
} scree_model_material;

enum {
    SCREE_TRACK_POSITION = 0,
    SCREE_TRACK_ROTATION = 1,
    SCREE_TRACK_SCALE = 2,
};

enum {
    SCREE_KEYS_LINEAR = 0, /* spherical, for rotations */
    SCREE_KEYS_STEP = 1,
    SCREE_KEYS_CUBIC = 2, /* a key is three values: the slope before it, itself, and the slope after it */
};

/* A node of a model, at rest. It scales, turns and moves, within its parent's space. Never grows. */
typedef struct scree_joint {
    const char *name;
    int32_t parent; /* an earlier joint, or -1 */
    scree_vec3 position;
    double rotation[4]; /* a quaternion x, y, z, w; zero for none */
    scree_vec3 scale;   /* all zero for 1 */
} scree_joint;

/* Ties vertices to a joint. One that the mesh has at p, with its origin added, lies in the joint's space at
   origin + p.x axes[0] + p.y axes[1] + p.z axes[2]. Never grows. */
typedef struct scree_bone {
    uint32_t joint;
    scree_vec3 axes[3], origin;
} scree_bone;

/* How one property of one joint changes. Before its first key and after its last, it stands still.
   Never grows. */
typedef struct scree_track {
    uint32_t joint;
    int32_t property;      /* SCREE_TRACK_* */
    int32_t interpolation; /* SCREE_KEYS_* */
    uint32_t key_count;
    const float *times;  /* seconds, which never fall */
    const float *values; /* three floats each, or four for a rotation */
} scree_track;

/* One animation. Never grows. */
typedef struct scree_clip {
    const char *name;
    double duration; /* seconds; 0 for up to its last key */
    const scree_track *tracks;
    uint32_t track_count;
} scree_clip;

/* What moves a mesh. A posed vertex is the weighted sum of where its bones' joints take it. */
typedef struct scree_rig {
    const scree_joint *joints;
    const scree_bone *bones; /* in a rig of your own, NULL for one to each joint, tied at rest */
    const scree_clip *clips;
    const uint16_t *vertex_bones; /* SCREE_VERTEX_BONES for each vertex of the mesh */
    const float *vertex_weights;  /* likewise; those of a vertex add up to 1 */
    uint32_t joint_count, bone_count, clip_count;
} scree_rig;

typedef struct scree_model_read_desc {
    bool rig; /* keeps the nodes, skins and animations, and refuses a file in which those are damaged */
} scree_model_read_desc;

/* What a model holds, valid for as long as the model is: a mesh, or from a save a solid or pieces.
   The pieces of a saved structure are the parts that stand. */
typedef struct scree_model_data {
    scree_mesh *mesh;
    scree_solid *solid;
    scree_piece *const *pieces;
    const scree_model_material *const *materials;
    uint32_t piece_count;
    uint32_t material_count; /* below SCREE_MAX_MATERIALS, so the next number is free for cut faces */
    const scree_rig *rig;    /* of a mesh that was read with `rig`, or else NULL */
} scree_model_data;

/* For pieces or a solid. */
typedef struct scree_model_write_desc {
    int32_t format; /* 0 for that of the path's extension */

    /* By number, as a model gives them. The next number is taken for that of the cut faces. */
    const scree_model_material *const *materials;
    uint32_t material_count;

    bool colliders; /* each hull becomes a mesh of its own; a save always keeps them */
    double explode; /* each piece moves away from the centre of all, by this times its distance from there */
} scree_model_write_desc;

/* The further volumes of a level that is read from a Quake map. The last two are hidden. */
enum {
    SCREE_VOLUME_SLIME = 3,
    SCREE_VOLUME_LAVA = 4,
    SCREE_VOLUME_CLIP = 5,
    SCREE_VOLUME_TRIGGER = 6,
};

/* A save keeps what it was made with, and heeds only `world_only`. */
typedef struct scree_scene_read_desc {
    const char *textures; /* a folder of images, which give the textures their sizes; may be NULL */
    double scale;         /* of all lengths; 0 for 1 */
    bool solid_void;      /* all space is solid, and the brushes that would be solid dig it out */
    bool world_only;      /* leaves out all other entities */
    bool all_solid;       /* liquids, and brushes that are not drawn, are solid too */
    bool no_build;        /* only parses, and leaves scree_scene_build to you */
} scree_scene_read_desc;

typedef struct scree_entity {
    const char *name;   /* of its object in an export */
    scree_world *level; /* NULL if it has no brushes, or is not built yet */

    /* As the file has them, so a position is in the file's own axes and units. */
    const char *const *keys, *const *values;
    uint32_t key_count;

    /* Only until the scene is built. The `user_data` of each is its place here, counted from 1. */
    const scree_brush_desc *const *brushes;
    uint32_t brush_count;
} scree_entity;

/* What a scene holds, valid for as long as the scene is. The first entity is the world, which has a level
   even without brushes. You may edit and update the levels. */
typedef struct scree_scene_data {
    const scree_entity *const *entities;
    const scree_model_material *const *materials; /* by number, for all of the levels */
    uint32_t entity_count, material_count;
} scree_scene_data;

/* The SCREE_FORMAT_* that a path's extension names, in upper or lower case. */
SCREE_API int32_t scree_path_get_format(const char *path, scree_error *error);

/* Makes a map from a save, a PNG, an SVG, GeoJSON or WKT, which it tells apart by their contents. */
SCREE_API scree_world *scree_map_read(scree_context *context, const scree_source *source,
                                      const scree_map_read_desc *desc, scree_report *report,
                                      scree_error *error);

/* Makes a terrain from a save, an NRRD volume, a PNG height map or a MagicaVoxel file, which it tells apart
   by their contents. The report gives its frame. Nothing is meshed before the first update. */
SCREE_API scree_world *scree_terrain_read(scree_context *context, const scree_source *source,
                                          const scree_terrain_read_desc *desc, scree_report *report,
                                          scree_error *error);

/* Joins meshes into one, simplifies it on request, and orders it for a GPU's caches, with meshoptimizer,
   whose memory is not the context's. Triangles keep their materials, and a manifold stays one. Open borders
   stay as they are, so a chunk still meets its neighbours. Several threads may call it at once. */
SCREE_API scree_mesh *scree_mesh_optimize(scree_context *context, scree_mesh *const *meshes, uint32_t count,
                                          const scree_optimize_desc *desc, scree_error *error);

/* Writes a world as of its last update: of a terrain's meshes, those that are loaded. An OBJ gets an MTL file
   beside it. It reads a feed of its own, so only the thread that drives the world may call it. */
SCREE_API scree_status scree_world_write(scree_context *context, scree_world *world, const char *path,
                                         const scree_world_write_desc *desc, scree_report *report,
                                         scree_error *error);

/* Reads glTF, GLB, OBJ, STL, PLY or FBX as one mesh, with each node's meshes in their place, or a save of a
   solid, pieces or a structure. Nothing is welded. Materials and textures are looked for beside the source's
   path. Assimp does the parsing: its memory is not the context's, and it allows one such call at a time. */
SCREE_API scree_model *scree_model_read(scree_context *context, const scree_source *source,
                                        const scree_model_read_desc *desc, scree_report *report,
                                        scree_error *error);

SCREE_API scree_status scree_model_get_data(const scree_model *model, scree_model_data *data,
                                            scree_error *error);
SCREE_API void scree_model_destroy(scree_model *model);

/* Write OBJ, STL, GLB or a save, and beside it what the format cannot hold: see docs/formats.md. */
SCREE_API scree_status scree_pieces_write(scree_context *context, scree_piece *const *pieces, uint32_t count,
                                          const char *path, const scree_model_write_desc *desc,
                                          scree_report *report, scree_error *error);
SCREE_API scree_status scree_solid_write(scree_context *context, const scree_solid *solid, const char *path,
                                         const scree_model_write_desc *desc, scree_report *report,
                                         scree_error *error);

/* Reads a Quake map, which may be gzipped, or a save of a scene or of a level. */
SCREE_API scree_scene *scree_scene_read(scree_context *context, const scree_source *source,
                                        const scree_scene_read_desc *desc, scree_report *report,
                                        scree_error *error);

/* Makes the levels of a scene that was read with `no_build`, and does nothing to any other.
   A brush that a level refuses is skipped, with a warning. */
SCREE_API scree_status scree_scene_build(scree_scene *scene, scree_report *report, scree_error *error);

SCREE_API scree_status scree_scene_get_data(const scree_scene *scene, scree_scene_data *data,
                                            scree_error *error);

/* Destroys its levels with it. */
SCREE_API void scree_scene_destroy(scree_scene *scene);

/* Writes OBJ, STL, GLB or a save, with the levels as of their last update. `data` may be a scene's or your
   own. Only the thread that drives the levels may call it. */
SCREE_API scree_status scree_scene_write(scree_context *context, const scree_scene_data *data,
                                         const char *path, const scree_world_write_desc *desc,
                                         scree_report *report, scree_error *error);

/* Reads a saved pattern, or a file of Voronoi sites with one `X Y Z` a line. The sites are where the file has
   them once the pattern is placed at `at`, which is NULL for the origin. */
SCREE_API scree_pattern *scree_pattern_read(scree_context *context, const scree_source *source,
                                            const scree_vec3 *at, scree_report *report, scree_error *error);

/* Reads an edits file. Its points have `dimensions` coordinates: 2 for a map, or 3. */
SCREE_API scree_script *scree_script_read(scree_context *context, const scree_source *source,
                                          uint32_t dimensions, scree_error *error);

/* How many edits the script holds; 0 for NULL. */
SCREE_API uint32_t scree_script_get_count(const scree_script *script);

/* Gives one edit, whose points are valid for as long as the script is. Returns its line. */
SCREE_API uint32_t scree_script_get_edit(const scree_script *script, uint32_t index, scree_edit *edit,
                                         scree_error *error);

SCREE_API void scree_script_destroy(scree_script *script);

SCREE_END_DECLARATIONS

#endif
