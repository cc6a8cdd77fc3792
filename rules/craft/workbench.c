/* Every shape is the hull of some points, placed by a transform. All of these are short decimals, which a
   level keeps exactly: so faces that are meant to be flat are, and shapes that share a rib meet flush. */

#include "rules/craft/workbench.h"

#include "core/error.h"
#include "core/trig.h"

enum {
    MOST_POINTS = 128, /* of one hull */
    STRUT_SIDES = 6,
};

#define EDGE_SHARE 0.3 /* of a plate's thickness, that is left at its edge */

typedef struct point_cloud {
    vec3 points[MOST_POINTS];
    uint32_t count; /* which may be more than there was room for */
} point_cloud;

static double shortened(double number)
{
    return round(number * 1000) / 1000;
}

static vec3 shortened_vector(vec3 v)
{
    return (vec3){shortened(v.x), shortened(v.y), shortened(v.z)};
}

void workbench_open(workbench *bench, scree_context *context)
{
    *bench = (workbench){.frame = NO_AFFINE_CHANGE, .inside = MATERIAL_SCORCH};
    bench->level = scree_level_create(context, NULL, &bench->fault);
}

scree_world *workbench_finish(workbench *bench, scree_error *error)
{
    if (bench->fault.code == SCREE_OK && scree_world_update(bench->level, &bench->fault) == SCREE_OK)
        return bench->level;

    error_record(error, bench->fault.code, bench->fault.element, "%s", bench->fault.message);
    scree_world_destroy(bench->level);
    return NULL;
}

/* Frames */

affine frame_rolled(vec3 at, double turns)
{
    scree_vec2 way = unit_vector(turns);
    return (affine){{{way.x, way.y, 0}, {-way.y, way.x, 0}, {0, 0, 1}}, at};
}

affine frame_yawed(vec3 at, double turns)
{
    scree_vec2 way = unit_vector(turns);
    return (affine){{{way.x, 0, -way.y}, {0, 1, 0}, {way.y, 0, way.x}}, at};
}

affine frame_upright(vec3 at)
{
    return (affine){{{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}, at};
}

affine enter_frame(workbench *bench, affine inner)
{
    affine outer = bench->frame;

    bench->frame = affine_product(&outer, &inner);
    return outer;
}

/* Hulls */

void add_hull(workbench *bench, game_material material, const vec3 *points, uint32_t count)
{
    bool is_hollow = material == HOLLOW;
    scree_brush_desc brush = {
        .shape = SCREE_BRUSH_HULL,
        .points = points,
        .count = count,
        .volume = is_hollow ? SCREE_VOLUME_AIR : SCREE_VOLUME_SOLID,
        .material = bench->inside,
        .styles = &(scree_face_style){.material = is_hollow ? MATERIAL_FRAME : material},
        .style_count = 1,
    };

    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            brush.transform[4 * row + column] = shortened(component(bench->frame.axes[column], row));

        brush.transform[4 * row + 3] = shortened(component(bench->frame.origin, row));
    }

    scree_brush_add(bench->level, &brush, &bench->fault);

    if (bench->is_paired) {
        for (int column = 0; column < 4; column++)
            brush.transform[column] = -brush.transform[column];

        scree_brush_add(bench->level, &brush, &bench->fault);
    }
}

static void gather(point_cloud *cloud, vec3 point)
{
    if (cloud->count < MOST_POINTS)
        cloud->points[cloud->count] = point;

    cloud->count++;
}

static void add_cloud(workbench *bench, game_material material, const point_cloud *cloud)
{
    if (cloud->count > MOST_POINTS)
        error_record(&bench->fault, SCREE_INVALID_ARGUMENT, NO_ELEMENT, "a shape has over %d corners",
                     MOST_POINTS);
    else
        add_hull(bench, material, cloud->points, cloud->count);
}

void add_block(workbench *bench, game_material material, scree_box box, double bevel)
{
    scree_box inner = box_widened(box, -bevel);
    point_cloud cloud = {0};

    for (int corner = 0; corner < 8; corner++) {
        vec3 outer = {corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                      corner & 4 ? box.max.z : box.min.z};
        vec3 inset = {corner & 1 ? inner.max.x : inner.min.x, corner & 2 ? inner.max.y : inner.min.y,
                      corner & 4 ? inner.max.z : inner.min.z};

        gather(&cloud, (vec3){outer.x, inset.y, inset.z});
        gather(&cloud, (vec3){inset.x, outer.y, inset.z});
        gather(&cloud, (vec3){inset.x, inset.y, outer.z});
    }

    add_cloud(bench, material, &cloud);
}

static void gather_rib(point_cloud *cloud, loft_profile profile, const loft_rib *rib)
{
    const scree_vec2 half[] = {
        {profile.crown, 1}, {1, profile.flank}, {1, -profile.flank}, {profile.keel, -1}};

    for (uint32_t i = 0; i < COUNT_OF(half); i++) {
        double across = half[i].x * rib->half_width, y = rib->y + half[i].y * rib->half_height;

        gather(cloud, (vec3){rib->x - across, y, rib->z});
        gather(cloud, (vec3){rib->x + across, y, rib->z});
    }
}

void add_loft(workbench *bench, game_material material, loft_profile profile, const loft_rib *ribs,
              uint32_t count)
{
    for (uint32_t i = 0; i + 1 < count; i++) {
        point_cloud cloud = {0};

        gather_rib(&cloud, profile, &ribs[i]);
        gather_rib(&cloud, profile, &ribs[i + 1]);
        add_cloud(bench, material, &cloud);
    }
}

/* The face is the outline shrunk about its middle, which keeps each edge parallel to what it was, and so each
   bevel flat. */
void add_plate(workbench *bench, game_material material, double thickness, double bevel,
               const scree_vec2 *corners, uint32_t count)
{
    point_cloud cloud = {0};
    vec3 middle = {0};

    for (uint32_t i = 0; i < count; i++)
        middle = plus(middle, scaled((vec3){corners[i].x, 0, corners[i].y}, 1.0 / count));

    middle = shortened_vector(middle);

    for (uint32_t i = 0; i < count; i++) {
        vec3 edge = {corners[i].x, 0, corners[i].y}, face = mix(edge, middle, bevel);

        for (int way = -1; way <= 1; way += 2) {
            gather(&cloud, (vec3){edge.x, way * EDGE_SHARE * thickness / 2, edge.z});
            gather(&cloud, (vec3){face.x, way * thickness / 2, face.z});
        }
    }

    add_cloud(bench, material, &cloud);
}

/* Round shapes */

/* A corner of a regular polygon whose top side is level. */
static vec3 polygon_corner(uint32_t corner, uint32_t sides)
{
    scree_vec2 way = unit_vector((corner % sides + 0.5) / sides);
    return (vec3){shortened(way.y), shortened(way.x), 0};
}

static void gather_steps(point_cloud *cloud, vec3 outward, const lathe_step *steps, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        gather(cloud, (vec3){outward.x * steps[i].radius, outward.y * steps[i].radius, steps[i].z});
}

void add_turned(workbench *bench, game_material material, uint32_t sides, const lathe_step *steps,
                uint32_t count)
{
    point_cloud cloud = {0};

    for (uint32_t corner = 0; corner < sides; corner++)
        gather_steps(&cloud, polygon_corner(corner, sides), steps, count);

    add_cloud(bench, material, &cloud);
}

void add_ring(workbench *bench, game_material material, uint32_t sides, const lathe_step *section,
              uint32_t count)
{
    for (uint32_t corner = 0; corner < sides; corner++) {
        point_cloud cloud = {0};

        gather_steps(&cloud, polygon_corner(corner, sides), section, count);
        gather_steps(&cloud, polygon_corner(corner + 1, sides), section, count);
        add_cloud(bench, material, &cloud);
    }
}

void add_strut(workbench *bench, game_material material, vec3 from, vec3 to, double radius)
{
    point_cloud cloud = {0};
    vec3 across, up;

    plane_frame(unit(minus(to, from)), &across, &up);

    for (uint32_t corner = 0; corner < STRUT_SIDES; corner++) {
        vec3 way = scaled(polygon_corner(corner, STRUT_SIDES), radius);
        vec3 offset = shortened_vector(plus(scaled(across, way.x), scaled(up, way.y)));

        gather(&cloud, plus(from, offset));
        gather(&cloud, plus(to, offset));
    }

    add_cloud(bench, material, &cloud);
}

void add_paint(workbench *bench, game_material material, scree_box box)
{
    scree_edit coat = {
        .op = SCREE_PAINT, .shape = SCREE_BOX, .at = box.min, .to = box.max, .material = material};

    scree_world_edit(bench->level, &coat, &bench->fault);

    if (bench->is_paired) {
        coat.at.x = -coat.at.x;
        coat.to.x = -coat.to.x;
        scree_world_edit(bench->level, &coat, &bench->fault);
    }
}
