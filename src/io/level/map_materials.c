/* Materials are numbered in the order of their first use. */

#include "io/level/map_materials.h"

#include "io/level/projection.h"
#include "io/level/textures.h"

enum {
    USUAL_TEXTURE_SIZE = 64
};

#define LIQUID_ALPHA 0.6F
#define FENCE_CUTOFF 0.5F
#define WHITE 0xFFFFFFFF

struct texture_use {
    bool is_used;
    image_size size;            /* zero without an image */
    const scree_texture *image; /* NULL unless other programs read its format */
    uint32_t materials[2];      /* on a solid and on a liquid; each is a number plus one, or 0 */
};

scree_status map_materials_open(map_materials *materials, const quake_map *map, const char *folder,
                                scree_scene *scene)
{
    *materials = (map_materials){map, scene, folder,
                                 ARENA_ZEROED(&map->in->scratch, texture_use, map->textures.count)};
    TRY_MEMORY(materials->uses);

    return folder ? check_texture_folder(map->in, folder) : SCREE_OK;
}

static scree_status keep_image(scree_scene *scene, const texture_image *found, texture_use *use)
{
    scree_texture texture = {.extension = found->size.extension, .size = found->file.size};

    use->size = found->size;

    if (!found->file.bytes || strcmp(texture.extension, ".wal") == 0 ||
        strcmp(texture.extension, ".pcx") == 0)
        return SCREE_OK;

    TRY_MEMORY(texture.data = copy_bytes(&scene->memory, found->file.bytes, found->file.size));
    TRY_MEMORY(use->image = copy_bytes(&scene->memory, &texture, sizeof texture));
    return SCREE_OK;
}

static scree_status look_up_image(map_materials *materials, text_span name, texture_use *use)
{
    input *in = materials->map->in;
    arena_mark mark = arena_save(&in->scratch);
    texture_image found;

    TRY(find_texture_image(in, materials->scene->context, materials->folder, name, &found));
    TRY(keep_image(materials->scene, &found, use));
    arena_rewind(&in->scratch, mark);
    return SCREE_OK;
}

/* What stands in for an image. */
static uint32_t color_of(const map_texture *texture, contents held)
{
    switch (held) {
    case CONTENTS_WATER:
        return 0x3F7FBFFF;
    case CONTENTS_SLIME:
        return 0x5F9F2FFF;
    case CONTENTS_LAVA:
        return 0xE8581CFF;
    default:
        return arbitrary_color(texture->hash);
    }
}

static scree_status add_material(map_materials *materials, const map_texture *texture, contents held,
                                 const scree_texture *image)
{
    scree_scene *scene = materials->scene;
    const char *name = copy_bytes(&scene->memory, texture->name.start, texture->name.length);
    TRY_MEMORY(name);

    if (scene->materials.count == SCREE_MAX_FACE_MATERIALS)
        return FAIL_AT(&materials->map->in->error, SCREE_OUT_OF_RANGE, texture->line,
                       "there are more than the limit of %d textures", SCREE_MAX_FACE_MATERIALS);

    scree_model_material material = plain_material(name, image ? WHITE : color_of(texture, held));

    material.textures[SCREE_TEXTURE_COLOR] = image;

    if (is_liquid(held)) {
        make_translucent(&material, LIQUID_ALPHA);
    } else if (*name == '{') {
        material.alpha_mode = SCREE_ALPHA_MASK;
        material.alpha_cutoff = FENCE_CUTOFF;
    }

    return material_list_add(&scene->materials, &scene->memory, &material);
}

static scree_status dress_face(map_materials *materials, const map_brush *brush, scree_face_style *style)
{
    const map_texture *texture = &materials->map->textures.items[style->material];
    texture_use *use = &materials->uses[style->material];
    uint32_t *material = &use->materials[is_liquid(brush->held)];

    if (!use->is_used && materials->folder)
        TRY(look_up_image(materials, texture->name, use));

    if (*material == 0) {
        TRY(add_material(materials, texture, brush->held, use->image));
        *material = materials->scene->materials.count;
    }

    if (brush->is_brush_def)
        fit_mapping(style, 1, 1);
    else if (use->size.width > 0)
        fit_mapping(style, use->size.width, use->size.height);
    else
        fit_mapping(style, USUAL_TEXTURE_SIZE, USUAL_TEXTURE_SIZE);

    use->is_used = true;
    style->material = *material - 1;
    return SCREE_OK;
}

/* A brush is made of the first of its textures that is meant to be seen, and has a number that will do. */
scree_status dress_brush(map_materials *materials, map_brush *brush)
{
    int best = -1;

    for (uint32_t i = 0; i < brush->desc.style_count; i++) {
        scree_face_style *style = &brush->styles[i];
        int merit = materials->map->textures.items[style->material].held >= CONTENTS_SOLID;

        TRY(dress_face(materials, brush, style));

        if (merit > best && style->material < SCREE_MAX_MATERIALS) {
            brush->desc.material = style->material;
            best = merit;
        }
    }

    return SCREE_OK;
}

void warn_of_missing_images(const map_materials *materials)
{
    const quake_map *map = materials->map;
    const map_texture *first = NULL;

    for (uint32_t i = 0; i < map->textures.count && materials->folder; i++) {
        const map_texture *texture = &map->textures.items[i];

        if (!materials->uses[i].is_used || materials->uses[i].size.width > 0 ||
            texture->held < CONTENTS_SOLID)
            continue;

        first = first ? first : texture;
        report_warning(
            map->in->report, first->line,
            "a texture has no readable image in the folder, so it counts as %d by %d; the first is `%.*s`",
            USUAL_TEXTURE_SIZE, USUAL_TEXTURE_SIZE, QUOTE(first->name));
    }
}
