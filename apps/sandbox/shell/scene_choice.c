/* Only the head of a file is read here. Whether the rest is sound is for the scene's reader to say. */

#include "sandbox/shell/scene_choice.h"

#include "core/error.h"
#include "core/save.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

const scene_kind *const scene_kinds[SCENE_COUNT] = {&map_scene, &csg_scene, &terrain_scene, &fracture_scene,
                                                    &gallery_scene};

static int32_t scene_of_save(uint32_t kind)
{
    switch (kind) {
    case SCREE_KIND_MAP:
        return MAP_SCENE;
    case SCREE_KIND_LEVEL:
    case SCREE_KIND_SCENE:
        return CSG_SCENE;
    case SCREE_KIND_TERRAIN:
        return TERRAIN_SCENE;
    default:
        return FRACTURE_SCENE;
    }
}

static int32_t scene_of_format(int32_t format, int32_t wanted)
{
    switch (format) {
    case SCREE_FORMAT_PNG:
        return wanted == TERRAIN_SCENE ? TERRAIN_SCENE : MAP_SCENE;
    case SCREE_FORMAT_SVG:
    case SCREE_FORMAT_GEOJSON:
    case SCREE_FORMAT_WKT:
        return MAP_SCENE;
    case SCREE_FORMAT_QUAKE_MAP:
        return CSG_SCENE;
    case SCREE_FORMAT_NRRD:
    case SCREE_FORMAT_VOX:
        return TERRAIN_SCENE;
    case SCREE_FORMAT_OBJ:
    case SCREE_FORMAT_GLB:
    case SCREE_FORMAT_STL:
    case SCREE_FORMAT_GLTF:
    case SCREE_FORMAT_PLY:
    case SCREE_FORMAT_FBX:
        return wanted == GALLERY_SCENE ? GALLERY_SCENE : FRACTURE_SCENE;
    default:
        /* The readers tell most formats by their contents, so a file may have any name. */
        return wanted == ANY_SCENE ? MAP_SCENE : wanted;
    }
}

/* Gives the kind that the file claims to be a save of, or 0. */
static scree_status read_claimed_kind(const char *path, uint32_t *kind, scree_error *error)
{
    uint8_t head[SAVE_HEADER_SIZE];
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(head, 1, sizeof head, file) : 0;
    bool has_failed = !file || ferror(file);

    if (has_failed)
        error_record(error, SCREE_FILE_ERROR, NO_ELEMENT, "%s: cannot read it: %s", path, strerror(errno));

    if (file)
        (void)fclose(file);

    *kind = save_claimed_kind(head, size);
    return has_failed ? SCREE_FILE_ERROR : SCREE_OK;
}

int32_t scene_for_file(const char *path, int32_t wanted, scree_error *error)
{
    uint32_t kind;

    if (read_claimed_kind(path, &kind, error) != SCREE_OK)
        return ANY_SCENE;

    return kind ? scene_of_save(kind) : scene_of_format(scree_path_get_format(path, NULL), wanted);
}

bool is_sky_file(const char *path)
{
    const char *ending = strrchr(path, '.'), *wanted = ".hdr";

    while (ending && *wanted && tolower((unsigned char)*ending) == *wanted) {
        ending++;
        wanted++;
    }

    return ending && !*ending && !*wanted;
}
