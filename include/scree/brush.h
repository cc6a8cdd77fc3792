/* The brush level: a world of convex brushes, which act on space one after another.

   Every point holds a volume, such as air, solid or water. It starts as the level's void, and each brush
   around the point changes it in turn. Surfaces are drawn where volumes meet.
   Update, carve, query and save a level with the calls of world.h. Changes to brushes wait in the same queue
   as edits do, but have no results.

   A level is exact. Its coordinates are decimals: a double that it is given is rounded to ten places, so
   0.1 + 0.2 meets 0.3. Nothing is rounded after that, until a vertex is written to a mesh. */

#ifndef SCREE_BRUSH_H
#define SCREE_BRUSH_H

#include "world.h"

SCREE_BEGIN_DECLARATIONS

typedef struct scree_faces scree_faces;

#define SCREE_LEVEL_LIMIT 16777216 /* no coordinate is further from the origin */
#define SCREE_MAX_VOLUMES 32
#define SCREE_MAX_BRUSH_FACES 1024
#define SCREE_MAX_BRUSH_POINTS 65536 /* of which to make a hull */
#define SCREE_MAX_FACE_MATERIALS 65536
#define SCREE_MAX_DECIMAL_PLACES 18

/* Air is always empty. What the other volumes are is up to the level's descriptor; these are the defaults. */
enum {
    SCREE_VOLUME_AIR = 0,
    SCREE_VOLUME_SOLID = 1,
    SCREE_VOLUME_WATER = 2,
};

/* The surface of the solid is closed, and faces away from it. Volumes that are neither solid nor hidden are
   liquids. A liquid's surface is a sheet that ends on the solid, and faces the air or the lower-numbered
   liquid. */
typedef struct scree_level_desc {
    uint32_t void_volume;    /* air to build a level up, or solid to dig it out */
    uint32_t solid_volumes;  /* a bit for each; 0 for SCREE_VOLUME_SOLID alone. Edits add the lowest */
    uint32_t hidden_volumes; /* a bit for each that is drawn as air is, such as a trigger's. None is solid */
    double uv_scale;         /* texture repeats for each unit, where a face has no mapping; 0 for 1 */
    double void_thickness;   /* how far colliders reach into a solid void; 0 for 1 */
} scree_level_desc;

typedef struct scree_level_info {
    uint32_t void_volume, solid_volumes, hidden_volumes;
    uint64_t brush_count;    /* each edit that changed something is a brush too */
    uint64_t fragment_count; /* of those that are drawn */
} scree_level_info;

/* Shapes of a brush; SCREE_BOX and its like are for edits only. Round ones stand along Y. */
enum {
    SCREE_BRUSH_BOX = 0,      /* fills `box`. Its faces look along -X, +X, -Y, +Y, -Z and +Z, in that order */
    SCREE_BRUSH_WEDGE = 1,    /* half of `box`: a ramp that rises along +X */
    SCREE_BRUSH_CYLINDER = 2, /* these three have their corners on the true shape that fits `box` */
    SCREE_BRUSH_CONE = 3,
    SCREE_BRUSH_SPHERE = 4,
    SCREE_BRUSH_HULL = 5,   /* the convex hull of `points` */
    SCREE_BRUSH_PLANES = 6, /* what lies behind all of `planes`, in whole numbers or kept to 13 digits */
    SCREE_BRUSH_POINTS = 7, /* likewise, with three points for each plane, counter-clockwise from outside */
    SCREE_BRUSH_SAME = 8,   /* for a change: the shape that the brush has, before its transform */
};

/* Actions: what a brush does to the volumes inside it. */
enum {
    SCREE_BRUSH_FILL = 0,    /* all become `volume` */
    SCREE_BRUSH_CONVERT = 1, /* `from_volume` becomes `volume`, as when air is flooded */
    SCREE_BRUSH_TABLE = 2,   /* each volume v becomes table[v] */
};

/* The number digits / 10^places, for a reader that must not round. Never grows. */
typedef struct scree_decimal {
    int64_t digits;
    uint32_t places;
} scree_decimal;

/* At the point p, the first texture coordinate is u[0] p.x + u[1] p.y + u[2] p.z + u[3], and the second
   likewise. If all eight are zero, the texture is projected along the axis that is nearest to the normal.
   Never grows. */
typedef struct scree_face_style {
    uint32_t material; /* below SCREE_MAX_FACE_MATERIALS */
    float u[4], v[4];
} scree_face_style;

typedef struct scree_brush_desc {
    int32_t shape; /* SCREE_BRUSH_BOX and the like */
    scree_box box;
    uint32_t segments; /* around a round shape, at least 3; 0 for 16 */

    /* Planes may repeat, or miss the brush. Their faces keep their numbers, and are empty. */
    const scree_plane *planes;
    const scree_vec3 *points;
    const scree_decimal *decimals; /* in place of `points` for SCREE_BRUSH_POINTS: x, y, z for each */
    uint32_t count;                /* of planes, or of points */

    /* Three rows of four, with the translation last; a matrix of zeros stands for the identity. It may scale,
       shear and mirror, by factors below 4,096.
       It is applied exactly, and always to the shape as it was given. */
    double transform[12];

    int32_t action;               /* SCREE_BRUSH_FILL and the like */
    uint32_t volume, from_volume; /* 0 is air, so a brush that builds needs SCREE_VOLUME_SOLID */
    uint8_t table[SCREE_MAX_VOLUMES];
    int32_t time; /* earlier brushes act first; at equal times, those with the lower id */

    /* What the brush is made of: edits report amounts by it, and it shows where they cut.
       It is also that of each face, unless there are styles. Below SCREE_MAX_MATERIALS. */
    uint32_t material;

    /* None, one for all faces, or one for each. With SCREE_BRUSH_SAME, none keeps those that it has. */
    const scree_face_style *styles;
    uint32_t style_count;
    bool lock_uvs; /* textures move with the transform. Otherwise they stay put in the world */

    uint64_t user_data; /* saved with the level */
} scree_brush_desc;

/* A convex polygon: counter-clockwise from outside the brush, and a fan of triangles from its first point.
   Never grows. */
typedef struct scree_face {
    scree_plane plane; /* with a normal of length 1 */

    /* The same in whole numbers, to build flush against it. It is rounded only if they take over 53 bits. */
    scree_plane exact_plane;

    uint32_t material;
    uint32_t first_point, point_count;
    uint32_t first_fragment, fragment_count;
} scree_face;

/* A convex part of a face, with one volume all over its front, outside the brush, and one all over its back.
   Fragments with air on both sides can serve as portals. Never grows. */
typedef struct scree_fragment {
    uint64_t front_brush, back_brush; /* the last that put the volume there; 0 for the void */
    uint32_t front_volume, back_volume;
    uint32_t face;
    uint32_t first_point, point_count;
    uint32_t first_triangle, triangle_count;
    bool is_drawn;   /* where the faces of several brushes coincide, only one is */
    bool is_flipped; /* it is drawn facing into the brush */
} scree_fragment;

/* The arrays of a brush's faces, valid for as long as those are. */
typedef struct scree_faces_data {
    scree_box bounds;
    uint32_t face_count, fragment_count, point_count, triangle_count;
    const scree_face *faces;
    const scree_fragment *fragments;
    const scree_vec3 *points;
    const uint32_t *triangles; /* three points for each, wound as the face is */
} scree_faces_data;

/* Where a ray crosses a fragment that is drawn. Never grows. */
typedef struct scree_level_hit {
    uint64_t brush;
    uint32_t face, material;
    uint32_t volume_before, volume_after; /* as the ray meets them */
    double distance;
    scree_vec3 point, normal; /* the normal is that of the drawn side */
} scree_level_hit;

/* What is at a point. */
typedef struct scree_level_sample {
    uint32_t volume, material;
    uint64_t brush; /* the last that put the volume there; 0 for the void */
} scree_level_sample;

/* An empty level; `desc` may be NULL. */
SCREE_API scree_world *scree_level_create(scree_context *context, const scree_level_desc *desc,
                                          scree_error *error);

/* From what scree_world_save wrote of a level. */
SCREE_API scree_world *scree_level_load(scree_context *context, const void *save, size_t size,
                                        scree_error *error);

SCREE_API scree_status scree_level_get_info(const scree_world *level, scree_level_info *info,
                                            scree_error *error);

/* Changing a level. All of these are checked and queued. */

SCREE_API scree_status scree_level_set_void(scree_world *level, uint32_t volume, scree_error *error);

/* Returns the brush's id, counted from 1.
   A shape that is empty, flat or endless, or has a face without a direction, is SCREE_BAD_DATA. */
SCREE_API uint64_t scree_brush_add(scree_world *level, const scree_brush_desc *desc, scree_error *error);

/* The same for many brushes, on the context's threads. One that is refused gets the id 0, and the rest are
   still added; the error is then that of the first, with its index for the element.
   Only want of memory adds none. */
SCREE_API scree_status scree_brushes_add(scree_world *level, const scree_brush_desc *const *descs,
                                         uint32_t count, uint64_t *ids, scree_error *error);

/* Describes a brush as it will be after the queue, with SCREE_BRUSH_SAME for its shape.
   Alter that and pass it to scree_brush_change. The brush of an edit can only be removed.
   Since it looks at the queue, only the thread that drives the level may call it. */
SCREE_API scree_status scree_brush_get_desc(scree_world *level, uint64_t id, scree_brush_desc *desc,
                                            scree_error *error);
SCREE_API scree_status scree_brush_change(scree_world *level, uint64_t id, const scree_brush_desc *desc,
                                          scree_error *error);
SCREE_API scree_status scree_brush_remove(scree_world *level, uint64_t id, scree_error *error);

/* Queries, which see the last update. Those that take a capacity return how many there are,
   and write the first `capacity`. */

/* All brushes, and those whose fragments or mesh the last update made anew, in ascending order. */
SCREE_API uint32_t scree_level_get_brushes(const scree_world *level, uint64_t *brushes, uint32_t capacity,
                                           scree_error *error);
SCREE_API uint32_t scree_level_get_rebuilt(const scree_world *level, uint64_t *brushes, uint32_t capacity,
                                           scree_error *error);

/* A point on a surface counts as lying a hair further along +X, then +Y, then +Z. */
SCREE_API scree_status scree_level_query_point(const scree_world *level, const scree_vec3 *point,
                                               scree_level_sample *sample, scree_error *error);

/* The brushes whose bounds meet a box, which may be a point. */
SCREE_API uint32_t scree_level_query_box(const scree_world *level, const scree_box *box, uint64_t *brushes,
                                         uint32_t capacity, scree_error *error);

/* The brushes whose bounds may be in view. */
SCREE_API uint32_t scree_level_query_frustum(const scree_world *level, const scree_frustum *frustum,
                                             uint64_t *brushes, uint32_t capacity, scree_error *error);

/* Writes the nearest `capacity` hits, from near to far, and returns how many it wrote. It sees liquids, and
   surfaces from both sides; scree_world_query_ray finds the first solid. */
SCREE_API uint32_t scree_level_query_ray(const scree_world *level, const scree_ray *ray,
                                         scree_level_hit *hits, uint32_t capacity, scree_error *error);

/* Works out all the faces and fragments of a brush, as a copy that later updates leave alone. */
SCREE_API scree_faces *scree_faces_create(const scree_world *level, uint64_t id, scree_error *error);
SCREE_API scree_status scree_faces_get_data(const scree_faces *faces, scree_faces_data *data,
                                            scree_error *error);
SCREE_API void scree_faces_destroy(scree_faces *faces);

SCREE_END_DECLARATIONS

#endif
