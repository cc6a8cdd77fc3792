/* Both sides draw the whole frame with the same shaders, depth pre-pass, shadows, MSAA and bloom, and wait
   for its pixels. The loop skips a light that is out of reach, as one would write it. Lights fill the
   picture. */

#include "render/lights.h"

#include "core/random.h"
#include "render/renderer.h"
#include "turns.h"

#include <stdlib.h>
#include <string.h>

#define YARD_SIDE 60.0
#define LIGHT_REACH 1.5

enum {
    WIDTH = 640,
    HEIGHT = 360,
    LIGHT_COUNT = 1024,
    PILLARS_A_SIDE = 10,
    BLOCK_COUNT = PILLARS_A_SIDE * PILLARS_A_SIDE + 1,
};

typedef struct yard {
    renderer *painter;
    scree_mesh *cube;
    material_set *stone;
    mesh_instance blocks[BLOCK_COUNT];
    light_desc lights[LIGHT_COUNT];
} yard;

typedef struct yard_picture {
    const yard *scene;
    uint32_t turned_off;
    uint8_t pixels[WIDTH * HEIGHT * 4];
} yard_picture;

static const view_camera camera = {.at = {0, 20, 20}, .forward = {0, -20, -15}};

/* From -1 to 1. */
static scree_mesh *cube_of(scree_context *context, scree_error *error)
{
    static const float corners[8][3] = {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1},
                                        {-1, -1, 1},  {1, -1, 1},  {-1, 1, 1},  {1, 1, 1}};
    static const uint32_t faces[6][6] = {{0, 4, 6, 0, 6, 2}, {1, 3, 7, 1, 7, 5}, {0, 1, 5, 0, 5, 4},
                                         {2, 6, 7, 2, 7, 3}, {0, 2, 3, 0, 3, 1}, {4, 5, 7, 4, 7, 6}};
    scree_mesh_desc desc = {.vertex_count = 8, .triangle_count = 12, .positions = corners, .indices = faces};

    return scree_mesh_create(context, &desc, error);
}

/* Just above the floor, anywhere in the picture. */
static vec3 place_in_view(random_stream *chance)
{
    scree_vec2 pixel;
    vec3 from, direction;

    pixel.x = random_between(chance, 0, WIDTH);
    pixel.y = random_between(chance, 0, HEIGHT);
    camera_ray(&camera, WIDTH, HEIGHT, pixel, &from, &direction);
    return plus(from, scaled(direction, (random_between(chance, 0.2, 1) - from.y) / direction.y));
}

static void lay_out(yard *scene)
{
    const double step = YARD_SIDE / PILLARS_A_SIDE, first = (step - YARD_SIDE) / 2;
    random_stream chance = {1};

    for (int row = 0; row < PILLARS_A_SIDE; row++) {
        for (int column = 0; column < PILLARS_A_SIDE; column++)
            scene->blocks[row * PILLARS_A_SIDE + column] =
                (mesh_instance){.at = {first + column * step, 0.7, first + row * step}, .scale = 0.7f};
    }

    scene->blocks[BLOCK_COUNT - 1] = (mesh_instance){.at = {0, -2 * YARD_SIDE, 0}, .scale = 2 * YARD_SIDE};

    for (light_desc *light = scene->lights; light < scene->lights + LIGHT_COUNT; light++) {
        light->at = place_in_view(&chance);
        light->intensity.red = (float)random_between(&chance, 0, 1);
        light->intensity.green = (float)random_between(&chance, 0, 1);
        light->intensity.blue = (float)random_between(&chance, 0, 1);
        light->reach = LIGHT_REACH;
    }
}

static double time_frame(void *work)
{
    const linear_color night = {0.01f, 0.012f, 0.02f};
    yard_picture *picture = work;
    const yard *scene = picture->scene;
    view seen = {.camera = camera,
                 .light = {.sun = {0.1f, 0.1f, 0.15f}, .sky = night, .horizon = night, .ground = night},
                 .turned_off = picture->turned_off};
    scree_error error = {0};
    double start = bench_now();

    renderer_begin(scene->painter, &seen);
    draw_instances(scene->painter, scene->cube, scene->stone, scene->blocks, BLOCK_COUNT, NULL);

    for (int i = 0; i < LIGHT_COUNT; i++)
        draw_light(scene->painter, &scene->lights[i]);

    renderer_end_and_read(scene->painter, picture->pixels, &error);
    bench_check(&error);
    return bench_now() - start;
}

static yard_picture *picture_without(const yard *scene, uint32_t techniques)
{
    yard_picture *picture = bench_allocate(1, sizeof *picture);

    picture->scene = scene;
    picture->turned_off = techniques;
    return picture;
}

static void compare_frames(bench *report, const yard *scene)
{
    yard_picture *tiled = picture_without(scene, 0), *looped = picture_without(scene, TECHNIQUE_LIGHT_TILES);
    yard_picture *unlit = picture_without(scene, TECHNIQUE_LIGHTS);

    bench_case result = bench_compare((bench_side){time_frame, tiled}, (bench_side){time_frame, looped});
    bench_check_agreement("the lights in view", renderer_get_stats(scene->painter).lights, LIGHT_COUNT, 0);

    bench_case base = bench_compare((bench_side){time_frame, unlit}, (bench_side){0});

    if (memcmp(tiled->pixels, looped->pixels, sizeof tiled->pixels) != 0)
        bench_fail("the tiled picture differs from that of the loop over all lights");
    if (memcmp(tiled->pixels, unlit->pixels, sizeof tiled->pixels) == 0)
        bench_fail("the lights lit nothing");

    bench_report_as(report, result, "render/lights", "a loop over all lights", "ratio over 10");
    bench_report_as(report, base, "render/lights-off", NULL, NULL);
    free(tiled);
    free(looped);
    free(unlit);
}

void bench_lights(bench *report)
{
    renderer_desc desc = {.width = WIDTH, .height = HEIGHT, .quality = QUALITY_MEDIUM};
    scree_context *context = bench_context(1);
    yard *scene = bench_allocate(1, sizeof *scene);
    scree_error error = {0};

    scene->painter = renderer_create(context, &desc, &error);
    scene->cube = cube_of(context, &error);
    scene->stone = material_set_create(scene->painter, &(material_desc){.gloss = 0.5f}, 1, &error);
    bench_check(&error);

    lay_out(scene);
    compare_frames(report, scene);

    material_set_destroy(scene->stone);
    scree_mesh_release(scene->cube);
    renderer_destroy(scene->painter);
    scree_context_destroy(context);
    free(scene);
}
