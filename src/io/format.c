/* The formats that file names stand for. */

#include "core/error.h"
#include "io/text.h"

#include <scree/io.h>

int32_t scree_path_get_format(const char *path, scree_error *error)
{
    static const struct {
        const char *extension;
        int32_t format;
    } formats[] = {
        {".scree", SCREE_FORMAT_SAVE},      {".png", SCREE_FORMAT_PNG},          {".svg", SCREE_FORMAT_SVG},
        {".geojson", SCREE_FORMAT_GEOJSON}, {".json", SCREE_FORMAT_GEOJSON},     {".wkt", SCREE_FORMAT_WKT},
        {".obj", SCREE_FORMAT_OBJ},         {".glb", SCREE_FORMAT_GLB},          {".stl", SCREE_FORMAT_STL},
        {".gltf", SCREE_FORMAT_GLTF},       {".ply", SCREE_FORMAT_PLY},          {".fbx", SCREE_FORMAT_FBX},
        {".map", SCREE_FORMAT_QUAKE_MAP},   {".map.gz", SCREE_FORMAT_QUAKE_MAP}, {".nrrd", SCREE_FORMAT_NRRD},
        {".nhdr", SCREE_FORMAT_NRRD},       {".nrrd.gz", SCREE_FORMAT_NRRD},     {".vox", SCREE_FORMAT_VOX},
    };

    if (REQUIRE(error, path) != SCREE_OK)
        return 0;

    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (span_ends_with(span_of(path), formats[i].extension))
            return formats[i].format;

    error_record(error, SCREE_UNSUPPORTED, NO_ELEMENT,
                 "%s: the name must end in .png, .svg, .geojson, .json, .wkt, .obj, .glb, .stl, .gltf, .ply, "
                 ".fbx, .map, .map.gz, .nrrd, .nhdr, .vox or .scree",
                 path);
    return 0;
}
