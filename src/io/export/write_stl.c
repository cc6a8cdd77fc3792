/* Writes binary STL: all triangles in world space, as floats, with nothing to tell the objects apart. */

#include "io/export/weld.h"

static void write_vector(output *out, vec3 v)
{
    output_binary_floats(out, (float[]){(float)v.x, (float)v.y, (float)v.z}, 3);
}

static void write_triangles(output *out, const welded_object *object)
{
    const welded_vertex *vertices = object->vertices.keys;
    const vec3 *positions = object->positions.keys;

    for (size_t i = 0; i < object->triangle_count; i++) {
        vec3 corners[3];

        for (size_t k = 0; k < 3; k++)
            corners[k] = positions[vertices[object->indices[3 * i + k]].position];

        write_vector(out, unit(area_vector(corners[0], corners[1], corners[2])));

        for (size_t k = 0; k < 3; k++)
            write_vector(out, plus(corners[k], object->source->offset));

        output_bytes(out, (uint8_t[2]){0}, 2);
    }
}

scree_status write_stl(writer *to, const export_object *objects, uint32_t object_count)
{
    const char header[80] = "Written by scree";
    welded_object *welded;
    uint64_t total = 0;

    TRY(weld_objects(to, objects, object_count, &welded));

    for (uint32_t i = 0; i < object_count; i++)
        total += welded[i].triangle_count;

    if (total > UINT32_MAX)
        return FAIL(&to->error, SCREE_OUT_OF_RANGE, "there are more triangles than an STL can count");

    output_bytes(&to->out, header, sizeof header);
    output_word(&to->out, (uint32_t)total);

    for (uint32_t i = 0; i < object_count; i++) {
        bool survives;

        TRY(survives_rounding(to, &welded[i], scaled(objects[i].offset, -1), &survives));
        write_triangles(&to->out, &welded[i]);

        if (!survives)
            report_warning(to->report, NO_ELEMENT,
                           "an STL's floats merge some vertices of a mesh; OBJ and GLB keep them");
    }

    return SCREE_OK;
}
