/* Loading a map, and checking all of it on the way. */

#include "map/carve.h"
#include "map/create.h"
#include "map/output.h"
#include "map/save_format.h"

/* Returns the flags. */
static uint32_t load_options(save_reader *reader, scree_map_desc *options)
{
    options->resolution = load_double(reader);
    options->chunk_vertices = load_word(reader);
    options->merges_per_update = load_word(reader);
    options->cloud_points = load_word(reader);
    options->cloud_seed = load_long(reader);
    options->uv_scale = load_double(reader);
    options->collider_min_edge = load_double(reader);

    uint32_t flags = load_word(reader);
    options->never_merge = flags & FLAG_NEVER_MERGE;
    return flags;
}

static edge load_edge(save_reader *reader)
{
    edge line;

    line.from.x = (int32_t)load_word(reader);
    line.from.y = (int32_t)load_word(reader);
    line.to.x = (int32_t)load_word(reader);
    line.to.y = (int32_t)load_word(reader);

    uint32_t labels = load_word(reader);
    line.left = (label)labels;
    line.right = (label)(labels >> 16);
    return line;
}

static scree_status load_chunk(map_world *map, map_node *leaf, uint32_t edge_count, save_reader *reader)
{
    arena *scratch = &map->world.scratch;
    label label_count = label_of_material(map->world.settings.material_count);
    bool awaits_first_split = map->options.cloud_points > 0 && !map->update.first_split_done;
    bool valid;

    if (edge_count > reader->words_left / WORDS_PER_EDGE || leaf->level > LARGEST_CHUNK_LEVEL ||
        awaits_first_split)
        return SCREE_BAD_DATA;

    edge *edges = ARENA_ARRAY(scratch, edge, edge_count);
    TRY_MEMORY(edges);

    for (uint32_t i = 0; i < edge_count; i++) {
        edges[i] = load_edge(reader);

        if (edges[i].left >= label_count || edges[i].right >= label_count)
            return SCREE_BAD_DATA;
    }

    TRY(region_validate((region){edges, edge_count}, node_cell(leaf), scratch, &valid));

    if (!valid)
        return SCREE_BAD_DATA;

    TRY(leaf_set_region(leaf, (region){edges, edge_count}, scratch));
    arena_reset(scratch);
    return SCREE_OK;
}

static scree_status load_node(map_world *map, map_node *node, save_reader *reader)
{
    uint32_t edge_count = load_word(reader);

    if (edge_count != INNER_NODE)
        return edge_count > 0 ? load_chunk(map, node, edge_count, reader) : SCREE_OK;

    if (node->level == SMALLEST_LEVEL)
        return SCREE_BAD_DATA;

    TRY(node_add_children(node, map->world.memory));

    for (int i = 0; i < 4; i++)
        TRY(load_node(map, &node->children[i], reader));

    return SCREE_OK;
}

static scree_status mesh_loaded_leaf(void *user, map_node *leaf)
{
    map_world *map = user;

    arena_reset(&map->world.scratch);
    return leaf->chunk ? mesh_leaf(map, leaf, &map->world.scratch) : SCREE_OK;
}

/* The saved tree becomes the staged replacement of the root. */
static scree_status stage_saved_tree(map_world *map, save_reader *reader)
{
    staging *stage;

    TRY(stage_node(map, map->root, &stage));
    TRY(load_node(map, &stage->replacement, reader));

    if (reader->overrun || reader->words_left > 0)
        return SCREE_BAD_DATA;

    return tree_visit(map->root, STAGED, WHOLE_GRID, mesh_loaded_leaf, map);
}

/* May leave a map to destroy, even on failure. */
static scree_status load_map(scree_context *context, save_reader *reader, map_world **map)
{
    world_settings settings = {0};
    scree_map_desc options = {0};
    scree_status status = settings_load(&settings, context->memory, reader);
    uint32_t flags = load_options(reader, &options);

    if (status == SCREE_OK)
        status = map_create(context, &options, map, NULL);

    if (status != SCREE_OK) {
        settings_free(&settings);
        return status;
    }

    (*map)->world.settings = settings;
    (*map)->update.first_split_done = flags & FLAG_FIRST_SPLIT_DONE;
    return world_close_update(&(*map)->world, stage_saved_tree(*map, reader));
}

scree_world *scree_map_load(scree_context *context, const void *save, size_t size, scree_error *error)
{
    save_reader reader;

    if (REQUIRE(error, context) != SCREE_OK ||
        load_begin_kind(save, size, SCREE_KIND_MAP, "a map", &reader, error) != SCREE_OK)
        return NULL;

    map_world *map = NULL;
    scree_status status = error_explain(error, load_map(context, &reader, &map));

    if (status == SCREE_OK)
        return &map->world;

    error_record(error, SCREE_BAD_DATA, NO_ELEMENT,
                 "the save's checksum matches, but it does not hold a sound map");
    scree_world_destroy(map ? &map->world : NULL);
    return NULL;
}
