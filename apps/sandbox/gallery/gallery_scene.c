/* The gallery: a deck in space that shows each of the renderer's techniques. The shell turns them off. */

#include "core/context.h"
#include "core/error.h"
#include "sandbox/gallery/exhibits.h"
#include "sandbox/gallery/figure.h"
#include "sandbox/gallery/fleet.h"
#include "sandbox/gallery/lamps.h"
#include "sandbox/gallery/range.h"
#include "sandbox/gallery/scenery.h"

#define FIELD_OF_VIEW 0.8
#define SUN_RADIUS 0.03 /* larger than our own, for wide penumbras */
#define EXPLOSION_SECONDS 5.0
#define FIRST_EXPLOSION 2.0

enum {
    SCRIPT_FRAMES = 146
};

typedef struct gallery {
    gallery_kit kit;
    gallery_figure figure;
    gallery_fleet fleet;
    particle_system *effects;
    sky_map *sky;

    uint32_t exhibit;
    orbit_camera camera;
    double time; /* which stands still in a pause */
    bool is_paused;
} gallery;

static const key_help gallery_help[] = {
    {"-, =", "exposure"}, {"[ ]", "other exhibits"}, {"Space, Enter", "pause, next clip"}, ORBIT_HELP, {0},
};

static void go_to_exhibit(gallery *scene, uint32_t number)
{
    scene->exhibit = number % GALLERY_EXHIBIT_COUNT;
    scene->camera = gallery_exhibits[scene->exhibit].camera;
}

static void close_gallery(void *self)
{
    gallery *scene = self;

    particle_system_destroy(scene->effects);
    figure_close(&scene->figure);
    kit_free(&scene->kit);
    sky_map_destroy(scene->sky);
    heap_free(scene);
}

static scree_status build_gallery(gallery *scene, const stage *shared, const char *path, scree_report *report,
                                  scree_error *error)
{
    const space_sky_desc space = {
        .seed = 4, .to_sun = {-0.85, 0.42, 0.2}, .sun = {7, 6.2F, 5.2F}, .galaxy_pole = {0.45, 0.85, 0.22}};

    TRY(figure_open(&scene->figure, shared, path, report, error));
    TRY(kit_make(&scene->kit, shared, error));
    TRY_MEMORY(scene->effects = particle_system_create(shared->context, NULL, error));
    TRY_MEMORY(scene->sky = sky_map_of_space(shared->painter, &space, error));
    go_to_exhibit(scene, shared->first_exhibit);
    return SCREE_OK;
}

static void *open_gallery(const stage *shared, const char *path, scree_report *report, scree_error *error)
{
    gallery *scene = HEAP_NEW(shared->context->memory, gallery);
    scree_status status = scene ? build_gallery(scene, shared, path, report, error) : SCREE_OUT_OF_MEMORY;

    if (error_explain(error, status) == SCREE_OK)
        return scene;

    if (scene)
        close_gallery(scene);

    return NULL;
}

static double explosions_by(double time)
{
    return floor((time - FIRST_EXPLOSION) / EXPLOSION_SECONDS);
}

static scree_status advance_gallery(gallery *scene, double seconds, scree_error *error)
{
    double before = scene->time;

    scene->time += seconds;
    TRY(particles_advance(scene->effects, seconds, error));
    TRY(emit_range_hits(&scene->kit, scene->effects, before, scene->time, error));
    TRY(fleet_advance(&scene->fleet, scene->effects, scene->time, seconds, error));

    if (explosions_by(scene->time) > explosions_by(before))
        TRY(emit_explosion(scene->effects, &(particle_source){.at = {-2, 6.5, -38}}, error));

    return SCREE_OK;
}

static void follow_gallery_keys(gallery *scene, scene_frame *frame)
{
    const input *controls = &frame->controls;
    gallery_figure *figure = &scene->figure;

    if (controls->pressed[KEY_RIGHT_BRACKET])
        go_to_exhibit(scene, scene->exhibit + 1);

    if (controls->pressed[KEY_LEFT_BRACKET])
        go_to_exhibit(scene, scene->exhibit + GALLERY_EXHIBIT_COUNT - 1);

    if (controls->pressed[KEY_ENTER] && figure->clip_count > 0) {
        figure->clip = (figure->clip + 1) % figure->clip_count;
        SET_TEXT(frame->notice, "Clip %u of %u", figure->clip + 1, figure->clip_count);
    }

    scene->is_paused ^= controls->pressed[KEY_SPACE];
    orbit_camera_steer(&scene->camera, frame);
}

static scree_status update_gallery(void *self, scene_frame *frame, scree_error *error)
{
    gallery *scene = self;

    follow_gallery_keys(scene, frame);
    SET_TEXT(frame->status, "%s%s", gallery_exhibits[scene->exhibit].caption,
             scene->is_paused ? "  ·  paused" : "");

    if (!scene->is_paused)
        TRY(advance_gallery(scene, frame->seconds, error));

    return figure_pose_at(&scene->figure, scene->time, error);
}

static view look_at_gallery(const void *self)
{
    const gallery *scene = self;
    view seen = {.camera = orbit_camera_view(&scene->camera),
                 .light = {.sky_map = scene->sky,
                           .sun_radius = SUN_RADIUS,
                           .shadow_distance = 2 * DECK_RADIUS + scene->camera.distance,
                           .occlusion_reach = 0.6},
                 .time = scene->time};

    seen.camera.field_of_view = FIELD_OF_VIEW;
    return seen;
}

static void draw_gallery(void *self)
{
    const gallery *scene = self;
    const gallery_kit *kit = &scene->kit;

    draw_deck(kit, scene->time);
    draw_outer_space(kit, scene->time);
    draw_whirl(kit, scene->time);
    draw_lamps(kit, scene->time);
    draw_range(kit, scene->time);
    draw_fleet(kit, &scene->fleet, scene->time);
    draw_gallery_figure(kit, &scene->figure);
    draw_particles(kit->painter, scene->effects);
}

const scene_kind gallery_scene = {
    .name = "gallery",
    .title = "The renderer's techniques",
    .help = gallery_help,
    .has_switches = true,
    .open = open_gallery,
    .close = close_gallery,
    .update = update_gallery,
    .look = look_at_gallery,
    .draw = draw_gallery,
    .script_length = SCRIPT_FRAMES,
};
