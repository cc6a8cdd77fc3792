/* Particles, as an app sees them. It owns a system, emits into it, advances it, and draws it:

       particle_system *effects = particle_system_create(context, NULL, &error);

       particles_advance(effects, seconds, &error);
       emit_sparks(effects, &(particle_source){.at = hit, .direction = normal}, orange, &error);
       emit_plume(effects, &ship->exhaust, &nozzle, blue, throttle, &error);
       draw_particles(painter, effects);

   A particle's path is a formula of its age, so nothing depends on the frame rate. A failed call emits
   nothing. One thread uses a system at a time. */

#ifndef RENDER_PARTICLES_PARTICLES_H
#define RENDER_PARTICLES_PARTICLES_H

#include "render/description/effects.h"

#include <scree/context.h>
#include <scree/mesh.h>

enum {
    PARTICLE_LIMIT = 1 << 20,
    TRAIL_HISTORY_POINTS = 32,
};

typedef struct particle_system particle_system;

typedef struct particle_system_desc {
    uint32_t capacity; /* up to PARTICLE_LIMIT; 0 for 65,536 */
    uint64_t seed;
} particle_system_desc;

typedef struct particle_stats {
    uint32_t alive, capacity;
    uint64_t dropped; /* ever: those that were not born, because the system was full */
} particle_stats;

typedef enum particle_shape {
    PARTICLE_GLOW, /* a soft dot of light, or with `stretch` a spark */
    PARTICLE_RING, /* of light */
    PARTICLE_PUFF, /* a lit billow that hides what is behind it. If it glows too, it is fire */
    PARTICLE_MESH,
} particle_shape;

/* How particles are thrown, move and look. Lengths are multiplied by the source's scale. */
typedef struct particle_look {
    particle_shape shape;
    scree_mesh *mesh;              /* is retained. Its unit of length is the particle's radius */
    const material_set *materials; /* must outlive the particles */

    float life;    /* seconds; 0 for 1 */
    float speed;   /* at birth */
    float spread;  /* the cone's angle from the source's direction, up to pi */
    float scatter; /* the radius of the ball in which they are born */
    float variety; /* each one's life, speed and radius are less by up to this share */

    float drag; /* speed falls by a factor of e in 1 / drag seconds */
    vec3f acceleration;
    float spin; /* radians a second, at most */

    float radius, last_radius; /* at birth and at death; 0 for 0.1, and 0 for the same */
    float stretch;             /* a glow is drawn out over the way that it goes in this many seconds */

    linear_color glow, last_glow; /* what it gives off. The first cools to the last, and that fades out */
    linear_color albedo;          /* of a puff */
    float opacity;                /* of a puff; 0 for 1 */
    bool is_light;                /* each one's glow lights what is around it, so emit few */
} particle_look;

typedef struct particle_source {
    vec3 at;
    vec3 direction; /* of any length, such as a surface's normal; zero for all around */
    vec3 velocity;  /* the source's own, which its particles keep whatever their drag */
    double scale;   /* 0 for 1 */
} particle_source;

/* What a steady emitter remembers. Start it zeroed, and zero it again when its source jumps. */
typedef struct particle_emitter {
    bool has_started;
    particle_source source; /* at `time` */
    double time;
    double owed; /* the share of the next particle that is due already */
    uint64_t seed, born;
} particle_emitter;

/* The desc may be NULL. Returns NULL on failure. Destroying accepts NULL. */
particle_system *particle_system_create(scree_context *context, const particle_system_desc *desc,
                                        scree_error *error);
void particle_system_destroy(particle_system *system);

scree_status particles_advance(particle_system *system, double seconds, scree_error *error);
particle_stats particles_get_stats(const particle_system *system);

/* All at once. */
scree_status emit_burst(particle_system *system, const particle_look *look, const particle_source *source,
                        uint32_t count, scree_error *error);

/* Call it after each advance, with a rate of 0 while it is off. It emits `rate` particles a second since its
   last call, each at its own time and from where the source was then. */
scree_status emit_steadily(particle_system *system, particle_emitter *emitter, const particle_look *look,
                           const particle_source *source, double rate, scree_error *error);

/* Ready-made effects. At a scale of 1, sparks fly some 4 units, dust spreads over 3, a fireball has a radius
   of 4, and a plume leaves a nozzle of radius 0.3. Their colours' channels go up to about 1. */

scree_status emit_sparks(particle_system *system, const particle_source *source, linear_color color,
                         scree_error *error);
scree_status emit_dust(particle_system *system, const particle_source *source, linear_color albedo,
                       scree_error *error);

/* A flash that lights what is near, a shock ring, fire that turns to smoke, and embers. */
scree_status emit_explosion(particle_system *system, const particle_source *source, scree_error *error);

/* As emit_steadily. The throttle is from 0 to 1. */
scree_status emit_plume(particle_system *system, particle_emitter *emitter, const particle_source *source,
                        linear_color color, double throttle, scree_error *error);

/* Where a point has been, newest first, for a trail_desc. Start it zeroed, and zero it again after a jump. */
typedef struct trail_history {
    vec3 points[TRAIL_HISTORY_POINTS];
    uint32_t point_count;

    vec3 marks[TRAIL_HISTORY_POINTS - 1]; /* where it was at even steps of time */
    double since_mark;                    /* in such steps */
} trail_history;

/* The point has moved to `at` in `seconds`. The history reaches back over `duration` seconds. */
scree_status trail_follow(trail_history *history, vec3 at, double seconds, double duration,
                          scree_error *error);

#endif
