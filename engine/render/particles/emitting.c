/* Bursts and steady emitters. Each particle's random numbers come from its emitter's seed and its own number,
   so it is the same whichever call it falls to. */

#include "render/particles/system.h"

#include "core/trig.h"
#include "render/particles/flaws.h"

#define USUAL_RADIUS 0.1f
#define HALF_TURN (RADIANS_PER_TURN / 2)

/* A source at one moment. */
typedef struct nozzle {
    vec3 offset; /* from the volley's origin */
    vec3 axis, across, up;
    double least_cosine; /* of the angle to the axis */
    vec3 velocity;
    double scale;
} nozzle;

static const char *flaw_in_look(const particle_look *look)
{
    if ((uint32_t)look->shape > PARTICLE_MESH)
        return "a shape that does not exist";
    if (look->shape == PARTICLE_MESH && !(look->mesh && look->materials))
        return "mesh particles with no mesh or no materials";
    if (!is_amount(look->life) || !is_amount(look->stretch))
        return "a life or stretch" NOT_AN_AMOUNT;
    if (!is_amount(look->speed) || !is_amount(look->drag) || !is_amount(look->spin))
        return "a speed, drag or spin" NOT_AN_AMOUNT;
    if (!is_amount(look->scatter) || !is_amount(look->radius) || !is_amount(look->last_radius))
        return "a scatter or radius" NOT_AN_AMOUNT;
    if (!is_color(look->glow) || !is_color(look->last_glow) || !is_color(look->albedo))
        return "a colour" NOT_AN_AMOUNT;
    if (!is_amount_each_way(widen(look->acceleration)))
        return "an acceleration that is over 1e9 or not a number";
    if (!(look->spread >= 0 && look->spread <= (float)HALF_TURN))
        return "a spread that is not from 0 to pi";
    if (!(look->variety >= 0 && look->variety <= 1 && look->opacity >= 0 && look->opacity <= 1))
        return "a variety or opacity that is not from 0 to 1";

    return NULL;
}

static const char *flaw_in_source(const particle_source *source)
{
    if (!vec3_is_finite(source->at) || !vec3_is_finite(source->direction))
        return "a place or direction that is not finite";
    if (!is_amount_each_way(source->velocity))
        return "a velocity that is over 1e9 or not a number";

    return is_amount(source->scale) ? NULL : "a scale" NOT_AN_AMOUNT;
}

static scree_status check_emission(const char *call, particle_system *system, const particle_look *look,
                                   const particle_source *source, scree_error *error)
{
    TRY(REQUIRE(error, system));
    TRY(REQUIRE(error, look));
    TRY(REQUIRE(error, source));
    TRY(refuse_flaw(call, flaw_in_look(look), error));
    TRY(refuse_flaw(call, flaw_in_source(source), error));
    return particles_reserve_volleys(system, 1, error);
}

static volley volley_of(const particle_system *system, const particle_look *look, vec3 origin)
{
    volley group = {.look = *look, .origin = origin, .time = system->time};

    group.look.mesh = look->shape == PARTICLE_MESH ? look->mesh : NULL;
    group.look.life = look->life != 0 ? look->life : 1;
    group.look.opacity = look->opacity != 0 ? look->opacity : 1;
    group.look.radius = look->radius != 0 ? look->radius : USUAL_RADIUS;
    group.look.last_radius = look->last_radius != 0 ? look->last_radius : group.look.radius;
    return group;
}

static particle_source completed_source(const particle_source *source)
{
    return (particle_source){
        .at = source->at,
        .direction = largest_magnitude(source->direction) > 0 ? direction_of(source->direction) : (vec3){0},
        .velocity = source->velocity,
        .scale = source->scale != 0 ? source->scale : 1,
    };
}

static particle_source source_between(const particle_source *from, const particle_source *to, double share)
{
    return (particle_source){.at = mix(from->at, to->at, share),
                             .direction = unit(mix(from->direction, to->direction, share)),
                             .velocity = mix(from->velocity, to->velocity, share),
                             .scale = from->scale + (to->scale - from->scale) * share};
}

static nozzle nozzle_of(const volley *group, const particle_source *source)
{
    bool is_aimed = largest_magnitude(source->direction) > 0;
    nozzle mouth = {.offset = minus(source->at, group->origin),
                    .axis = is_aimed ? source->direction : (vec3){0, 1, 0},
                    .least_cosine = is_aimed ? cos((double)group->look.spread) : -1,
                    .velocity = source->velocity,
                    .scale = source->scale};

    plane_frame(mouth.axis, &mouth.across, &mouth.up);
    return mouth;
}

/* A sphere has the same area at every height, so an even cosine fills the cone evenly. An even angle would
   crowd its axis. */
static vec3 random_heading(const nozzle *mouth, random_stream *random)
{
    double cosine = random_between(random, mouth->least_cosine, 1), sine = sqrt(1 - cosine * cosine);
    scree_vec2 around = unit_vector(random_between(random, 0, 1));
    vec3 sideways = plus(scaled(mouth->across, around.x), scaled(mouth->up, around.y));

    return plus(scaled(mouth->axis, cosine), scaled(sideways, sine));
}

static vec3 random_point_in_ball(random_stream *random)
{
    vec3 point;

    do {
        point.x = random_between(random, -1, 1);
        point.y = random_between(random, -1, 1);
        point.z = random_between(random, -1, 1);
    } while (dot(point, point) > 1);

    return point;
}

/* The system has room for it. One that would have died by now is left out. */
static void add_particle(particle_system *system, volley *group, const nozzle *mouth, uint64_t seed,
                         double age)
{
    const particle_look *look = &group->look;
    random_stream random = {scramble(seed)};
    double least = 1 - (double)look->variety;

    vec3 heading = random_heading(mouth, &random);
    vec3 start = scaled(random_point_in_ball(&random), look->scatter * mouth->scale);
    particle born = {.offset = narrow(plus(mouth->offset, start)),
                     .carried = narrow(mouth->velocity),
                     .head_start = (float)age,
                     .scale = (float)mouth->scale};

    born.thrown = narrow(scaled(heading, look->speed * mouth->scale * random_between(&random, least, 1)));
    born.life = (float)(look->life * random_between(&random, least, 1));
    born.size = (float)(mouth->scale * random_between(&random, least, 1));
    born.bits = (uint32_t)random_bits(&random);

    if (born.head_start < born.life) {
        system->particles[system->count++] = born;
        group->count++;
    }
}

static void add_volley(particle_system *system, const volley *group)
{
    if (group->count == 0)
        return;

    system->volleys[system->volley_count++] = *group;

    if (group->look.mesh)
        scree_mesh_retain(group->look.mesh);
}

/* As many as there is room for. The rest are counted as dropped. */
static uint32_t admit(particle_system *system, uint64_t wanted)
{
    uint32_t room = system->capacity - system->count;
    uint32_t admitted = wanted < room ? (uint32_t)wanted : room;

    system->dropped += wanted - admitted;
    return admitted;
}

scree_status emit_burst(particle_system *system, const particle_look *look, const particle_source *source,
                        uint32_t count, scree_error *error)
{
    TRY(check_emission(__func__, system, look, source, error));

    particle_source completed = completed_source(source);
    volley group = volley_of(system, look, source->at);
    nozzle mouth = nozzle_of(&group, &completed);
    uint64_t seed = random_bits(&system->random);
    uint32_t admitted = admit(system, count);

    for (uint32_t i = 0; i < admitted; i++)
        add_particle(system, &group, &mouth, seed + i, 0);

    add_volley(system, &group);
    return SCREE_OK;
}

/* Only the newest are looked at, so that a long pause costs no more than what is left to see of it. */
static void emit_since_last_call(particle_system *system, particle_emitter *emitter, volley *group,
                                 const particle_source *now, double rate)
{
    double elapsed = system->time - emitter->time;
    double owed = emitter->owed + rate * lesser(elapsed, GREATEST_AMOUNT), due = floor(owed);
    uint32_t admitted = admit(system, (uint64_t)lesser(due, ceil(rate * group->look.life)));

    emitter->owed = owed - due;
    emitter->born += (uint64_t)due;

    for (uint32_t back = admitted; back-- > 0;) {
        double age = (emitter->owed + back) / rate;
        particle_source then = source_between(now, &emitter->source, age / elapsed);
        nozzle mouth = nozzle_of(group, &then);

        add_particle(system, group, &mouth, emitter->seed + emitter->born - back, age);
    }
}

scree_status emit_steadily(particle_system *system, particle_emitter *emitter, const particle_look *look,
                           const particle_source *source, double rate, scree_error *error)
{
    TRY(REQUIRE(error, emitter));
    TRY(refuse_flaw(__func__, is_amount(rate) ? NULL : "a rate" NOT_AN_AMOUNT, error));
    TRY(check_emission(__func__, system, look, source, error));

    particle_source now = completed_source(source);
    volley group = volley_of(system, look, source->at);

    if (!emitter->has_started)
        *emitter = (particle_emitter){.has_started = true, .owed = 0.5, .seed = random_bits(&system->random)};
    else if (system->time > emitter->time)
        emit_since_last_call(system, emitter, &group, &now, rate);

    emitter->source = now;
    emitter->time = system->time;
    add_volley(system, &group);
    return SCREE_OK;
}
