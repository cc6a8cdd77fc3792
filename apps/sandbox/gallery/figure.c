/* A model is scaled by its bounds at rest. Each tendril is a pose of the one rig, at a time of its own, with
   a lantern hung from its last joint. */

#include "sandbox/gallery/figure.h"

#include "core/context.h"
#include "core/error.h"
#include "sandbox/gallery/exhibits.h"
#include "sandbox/gallery/tendril.h"

#define FIGURE_SIZE 3.4
#define TENDRIL_LAG 2.1 /* seconds behind the one before */

static scree_status add_poses(gallery_figure *figure, uint32_t count, scree_error *error)
{
    for (; figure->rigged && figure->pose_count < count; figure->pose_count++)
        if (!(figure->poses[figure->pose_count] = rig_pose_create(figure->rigged, error)))
            break;

    return error->code;
}

static scree_status plant_tendrils(gallery_figure *figure, const stage *shared, scree_error *error)
{
    static const material_desc hide = {.color = 0x2FA6A0FF, .gloss = 0.7F, .metallic = 0.25F};

    TRY_MEMORY(figure->materials = material_set_create(shared->painter, &hide, 1, error));
    figure->rigged = make_tendril(shared, figure->materials, error);
    figure->clip_count = 1;
    TRY(add_poses(figure, TENDRIL_COUNT, error));

    for (uint32_t i = 0; i < figure->pose_count; i++) {
        double turns = (double)i / TENDRIL_COUNT;

        figure->poses[i]->root = (transform){
            .position = plus(FIGURE_PLACE, on_circle(0.42, turns, -0.08)),
            .rotation = versor_product(turned_by(0.25 - turns), versor_about((vec3){1, 0, 0}, 0.25)),
            .scale = all_ways(1 - 0.12 * (i % 3))};
    }

    return SCREE_OK;
}

static transform stand_for(const scree_mesh_data *mesh)
{
    scree_box bounds = EMPTY_BOX;

    for (const float *p = mesh->positions; p < mesh->positions + 3 * (size_t)mesh->vertex_count; p += 3)
        bounds = box_with_point(bounds, plus(mesh->origin, (vec3){p[0], p[1], p[2]}));

    vec3 middle = box_center(bounds);
    double size = largest_magnitude(box_size(bounds));

    return (transform){.position = FIGURE_PLACE,
                       .anchor = {middle.x, bounds.min.y, middle.z},
                       .scale = all_ways(size > 0 ? FIGURE_SIZE / size : 1)};
}

/* The last is plain, for a model that has none. */
static material_set *materials_of_model(const scree_model_data *data, const stage *shared, scree_error *error)
{
    material_desc *looks = heap_allocate(shared->context->memory, data->material_count + 1, sizeof *looks);

    if (!looks)
        return NULL;

    for (uint32_t i = 0; i <= data->material_count; i++)
        looks[i] = (material_desc){.model = i < data->material_count ? data->materials[i] : NULL};

    material_set *made = material_set_create(shared->painter, looks, data->material_count + 1, error);

    heap_free(looks);
    return made;
}

static scree_status stand_model(gallery_figure *figure, const stage *shared, const char *path,
                                scree_report *report, scree_error *error)
{
    const scree_model_data *data = &figure->data;
    scree_mesh_data mesh;

    figure->model = scree_model_read(shared->context, &(scree_source){.path = path},
                                     &(scree_model_read_desc){.rig = true}, report, error);
    TRY(figure->model ? scree_model_get_data(figure->model, &figure->data, error) : error->code);

    if (!data->mesh)
        return FAIL(error, SCREE_UNSUPPORTED, "%s: the gallery shows no saves; try --scene fracture", path);

    TRY(scree_mesh_get_data(data->mesh, &mesh, error));
    TRY_MEMORY(figure->materials = materials_of_model(data, shared, error));
    figure->stand = stand_for(&mesh);

    if (!data->rig || data->rig->clip_count == 0)
        return SCREE_OK;

    figure->rigged = rig_create(shared->painter, data->mesh, data->rig, figure->materials, error);
    figure->clip_count = data->rig->clip_count;
    return add_poses(figure, 1, error);
}

scree_status figure_open(gallery_figure *figure, const stage *shared, const char *path, scree_report *report,
                         scree_error *error)
{
    TRY(path ? stand_model(figure, shared, path, report, error) : plant_tendrils(figure, shared, error));
    return figure_pose_at(figure, 0, error);
}

void figure_close(gallery_figure *figure)
{
    for (uint32_t i = 0; i < figure->pose_count; i++)
        rig_pose_destroy(figure->poses[i]);

    rig_destroy(figure->rigged);
    material_set_destroy(figure->materials);
    scree_model_destroy(figure->model);
}

scree_status figure_pose_at(gallery_figure *figure, double time, scree_error *error)
{
    for (uint32_t i = 0; i < figure->pose_count; i++)
        TRY(rig_pose_play(figure->poses[i],
                          &(clip_moment){.clip = figure->clip, .seconds = time + TENDRIL_LAG * i}, error));

    return SCREE_OK;
}

static void draw_lantern(const gallery_kit *kit, const transform *tip)
{
    draw_part(kit, PART_BULB + GLOW_AMBER, (transform){tip, .scale = all_ways(0.07)},
              &(draw_style){.casts_no_shadow = true});
    draw_light(kit->painter, &(light_desc){.at = transform_point(tip, (vec3){0}),
                                           .intensity = {1, 0.55F, 0.2F},
                                           .reach = 1.8,
                                           .radius = 0.07});
}

void draw_gallery_figure(const gallery_kit *kit, const gallery_figure *figure)
{
    const draw_style standing = {.parent = &figure->stand};

    if (!figure->rigged) {
        scree_mesh_data mesh = {0};

        scree_mesh_get_data(figure->data.mesh, &mesh, NULL);
        draw_mesh(kit->painter, figure->data.mesh, figure->materials,
                  &(draw_style){.at = mesh.origin, .parent = &figure->stand});
    }

    for (uint32_t i = 0; i < figure->pose_count; i++) {
        const rig_pose *pose = figure->poses[i];

        draw_rig(kit->painter, pose, &standing);

        if (!figure->model)
            draw_lantern(kit, &pose->joints[pose->joint_count - 1]);
    }
}
