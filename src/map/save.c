/* Saving a map. */

#include "map/kind.h"
#include "map/save_format.h"

static void save_node(const map_node *node, save_writer *writer)
{
    uint32_t edge_count = node->chunk ? node->chunk->edge_count : 0;

    save_word(writer, node->children ? INNER_NODE : edge_count);

    for (int i = 0; node->children && i < 4; i++)
        save_node(&node->children[i], writer);

    for (uint32_t i = 0; i < edge_count; i++) {
        const edge *line = &chunk_region(node->chunk).edges[i];

        save_word(writer, (uint32_t)line->from.x);
        save_word(writer, (uint32_t)line->from.y);
        save_word(writer, (uint32_t)line->to.x);
        save_word(writer, (uint32_t)line->to.y);
        save_word(writer, line->left | (uint32_t)line->right << 16);
    }
}

void map_save(const scree_world *world, save_writer *writer)
{
    const map_world *map = as_const_map(world);
    const scree_map_desc *options = &map->options;

    save_double(writer, options->resolution);
    save_word(writer, options->chunk_vertices);
    save_word(writer, options->merges_per_update);
    save_word(writer, options->cloud_points);
    save_long(writer, options->cloud_seed);
    save_double(writer, options->uv_scale);
    save_double(writer, options->collider_min_edge);
    save_word(writer, (options->never_merge ? FLAG_NEVER_MERGE : 0U) |
                          (map->first_split_done ? FLAG_FIRST_SPLIT_DONE : 0U));
    save_node(map->root, writer);
}
