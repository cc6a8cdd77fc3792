/* A part is a connected stretch of solid within one chunk. From each part at an edit, a search crosses seams
   until it meets an anchor or runs out of parts. It always goes on from the part nearest to an anchor, so a
   held part costs about the length of one path and a loose one its own size, however large the map is. */

#include "map/detach.h"

#include "core/priority_queue.h"
#include "map/carve.h"
#include "map/output.h"
#include "polygon/boundary.h"

#include <math.h>

typedef enum part_state {
    UNSEEN,
    REACHED, /* by the search in progress */
    HELD,
    LOOSE,
} part_state;

typedef struct part {
    uint32_t site; /* its chunk's record */
    part_state state;
} part;

/* A leaf that a search has looked at. Its areas are the parts from `first_part` on. */
typedef struct site {
    map_node *leaf;
    region_areas areas;
    uint32_t first_part;
    double priority;
    bool has_loose_parts;
} site;

typedef struct search {
    map_world *map;
    arena *scratch;
    const map_edit *edit;

    LIST_OF(site) sites;
    LIST_OF(part) parts;
    index_list reached;
    priority_queue frontier;
} search;

typedef LIST_OF(scree_piece *) piece_list;

/* The distance to the nearest anchor. With none but indestructible materials, those tend to lie low. */
static double priority_of(const map_world *map, const map_node *leaf)
{
    const box_table *anchors = &map->world.settings.anchors;
    scree_box cell = world_box(map, node_cell(leaf));
    double nearest = anchors->count > 0 ? INFINITY : cell.min.y;

    for (uint32_t i = 0; i < anchors->count; i++) {
        const scree_box *box = &anchors->entries[i].box;
        double dx = fmax(0, fmax(box->min.x - cell.max.x, cell.min.x - box->max.x));
        double dy = fmax(0, fmax(box->min.y - cell.max.y, cell.min.y - box->max.y));

        if (anchors->entries[i].used)
            nearest = fmin(nearest, dx * dx + dy * dy);
    }

    return nearest;
}

/* Finds or makes the record of a leaf that has a chunk. */
static scree_status visit_site(search *state, map_node *leaf, site *found)
{
    if (leaf->search_index < state->sites.count && state->sites.items[leaf->search_index].leaf == leaf) {
        *found = state->sites.items[leaf->search_index];
        return SCREE_OK;
    }

    *found =
        (site){.leaf = leaf, .first_part = state->parts.count, .priority = priority_of(state->map, leaf)};
    leaf->search_index = state->sites.count;

    TRY(find_areas(chunk_region(leaf->chunk), ALL_SOLID, state->scratch, &found->areas));

    for (uint32_t i = 0; i < found->areas.count; i++)
        TRY(LIST_PUSH(state->scratch, &state->parts, (part){leaf->search_index, UNSEEN}));

    return LIST_PUSH(state->scratch, &state->sites, *found);
}

/* The part beside an edge that borders solid. */
static uint32_t part_beside(const site *place, uint32_t edge_index)
{
    uint32_t left = place->areas.left[edge_index];
    return place->first_part + (left != NO_INDEX ? left : place->areas.right[edge_index]);
}

/* The part alone, with LABEL_OUTSIDE all around it. */
static scree_status region_of_part(const search *state, uint32_t index, region *result)
{
    const site *place = &state->sites.items[state->parts.items[index].site];
    region whole = chunk_region(place->leaf->chunk);
    edge_list edges = {0};

    for (uint32_t i = 0; i < whole.count; i++) {
        edge line = whole.edges[i];

        if (borders_solid(&line) && part_beside(place, i) == index) {
            line.left = is_solid(line.left) ? line.left : LABEL_OUTSIDE;
            line.right = is_solid(line.right) ? line.right : LABEL_OUTSIDE;
            TRY(LIST_PUSH(state->scratch, &edges, line));
        }
    }

    *result = region_of_list(&edges);
    return SCREE_OK;
}

static bool is_indestructible(const search *state, label face)
{
    return is_solid(face) && material_set_has(&state->edit->queued.indestructible, material_of_label(face));
}

static bool is_anchored(const search *state, region area)
{
    const box_table *anchors = &state->map->world.settings.anchors;
    grid_box bounds = region_solid_bounds(area);

    for (uint32_t i = 0; i < area.count; i++)
        if (is_indestructible(state, area.edges[i].left) || is_indestructible(state, area.edges[i].right))
            return true;

    for (uint32_t i = 0; i < anchors->count; i++) {
        fine_box box = fine_box_of(state->map, &anchors->entries[i].box);

        if (anchors->entries[i].used && boxes_meet(fine_box_bounds(box), bounds) && probe_box(area, box))
            return true;
    }

    return false;
}

/* Sets `held` if an earlier search has shown the part to be. */
static scree_status reach_part(search *state, uint32_t index, bool *held)
{
    part *found = &state->parts.items[index];

    *held |= found->state == HELD;

    if (found->state != UNSEEN)
        return SCREE_OK;

    found->state = REACHED;
    TRY(LIST_PUSH(state->scratch, &state->reached, index));
    return priority_push(&state->frontier, state->sites.items[found->site].priority, index, state->scratch);
}

/* Reaches the parts of a neighbour that share some length of an edge on the seam. */
static scree_status reach_across(search *state, const edge *seam, cell_side side, map_node *neighbour,
                                 bool *held)
{
    int32_t start = along_side(side, seam->from), end = along_side(side, seam->to);
    region far = chunk_region(neighbour->chunk);
    site place;

    for (uint32_t i = 0; i < far.count; i++) {
        const edge *line = &far.edges[i];

        if (is_on_frame(line) && borders_solid(line) && side_of_frame_edge(line) == (side ^ 1) &&
            along_side(side, line->from) < end && along_side(side, line->to) > start) {
            TRY(visit_site(state, neighbour, &place));
            TRY(reach_part(state, part_beside(&place, i), held));
        }
    }

    return SCREE_OK;
}

static scree_status reach_neighbours(search *state, uint32_t index, bool *held)
{
    site place = state->sites.items[state->parts.items[index].site];
    region own = chunk_region(place.leaf->chunk);
    node_list neighbours = {0};

    for (uint32_t i = 0; i < own.count; i++) {
        const edge *seam = &own.edges[i];

        if (!is_on_frame(seam) || !borders_solid(seam) || part_beside(&place, i) != index)
            continue;

        neighbours.count = 0;
        TRY(tree_neighbours(place.leaf, side_of_frame_edge(seam), STAGED, state->scratch, &neighbours));

        for (uint32_t j = 0; j < neighbours.count; j++)
            if (neighbours.items[j]->chunk)
                TRY(reach_across(state, seam, side_of_frame_edge(seam), neighbours.items[j], held));
    }

    return SCREE_OK;
}

/* Leaves in `reached` what it found, and marks all of that as held or as loose. */
static scree_status search_from(search *state, uint32_t seed)
{
    bool held = false;

    state->reached.count = 0;
    state->frontier.count = 0;
    TRY(reach_part(state, seed, &held));

    while (!held && state->frontier.count > 0) {
        uint32_t index = priority_pop(&state->frontier);
        arena_mark mark = arena_save(state->scratch);
        region area;

        TRY(region_of_part(state, index, &area));
        held = is_anchored(state, area);
        arena_rewind(state->scratch, mark);

        if (!held)
            TRY(reach_neighbours(state, index, &held));
    }

    for (uint32_t i = 0; i < state->reached.count; i++) {
        part *found = &state->parts.items[state->reached.items[i]];

        found->state = held ? HELD : LOOSE;
        state->sites.items[found->site].has_loose_parts |= !held;
    }

    return SCREE_OK;
}

/* Makes one piece of the parts that the last search reached, and widens `bounds` around it. */
static scree_status make_piece(const search *state, grid_box *bounds, scree_piece **piece)
{
    arena_mark mark = arena_save(state->scratch);
    region *areas = ARENA_ARRAY(state->scratch, region, state->reached.count);
    region whole;
    TRY_MEMORY(areas);

    for (uint32_t i = 0; i < state->reached.count; i++) {
        TRY(region_of_part(state, state->reached.items[i], &areas[i]));
        *bounds = box_union(*bounds, region_solid_bounds(areas[i]));
    }

    TRY(region_join(areas, state->reached.count, KEEP_EXACT, state->scratch, &whole));
    TRY(build_piece(state->map, whole, state->scratch, piece));
    arena_rewind(state->scratch, mark);
    return SCREE_OK;
}

/* The parts that have an edge where the edit changed something. */
static scree_status find_seeds(search *state, index_list *seeds)
{
    grid_box bounds = state->edit->total->changes.bounds;
    node_list leaves = {0};
    site place;

    TRY(tree_collect(state->map->root, STAGED, bounds, state->scratch, &leaves));

    for (uint32_t i = 0; i < leaves.count; i++) {
        const map_chunk *chunk = leaves.items[i]->chunk;

        for (uint32_t j = 0; chunk && j < chunk->edge_count; j++) {
            const edge *line = &chunk_region(chunk).edges[j];

            if (borders_solid(line) && segment_meets_box(line->from, line->to, bounds)) {
                TRY(visit_site(state, leaves.items[i], &place));
                TRY(LIST_PUSH(state->scratch, seeds, part_beside(&place, j)));
            }
        }
    }

    return SCREE_OK;
}

static scree_status make_pieces(search *state, grid_box *bounds, scree_edit_result *result)
{
    index_list seeds = {0};
    piece_list pieces = {0};

    TRY(find_seeds(state, &seeds));

    for (uint32_t i = 0; i < seeds.count; i++) {
        part *seed = &state->parts.items[seeds.items[i]];

        if (seed->state != UNSEEN)
            continue;

        TRY(search_from(state, seeds.items[i]));

        if (state->parts.items[seeds.items[i]].state == HELD)
            continue;

        TRY(LIST_RESERVE(&state->map->world.update.memory, &pieces, 1));
        TRY(make_piece(state, bounds, &pieces.items[pieces.count]));

        result->pieces = pieces.items;
        result->piece_count = ++pieces.count;
    }

    return SCREE_OK;
}

static scree_status remove_loose_parts(const search *state, const site *place)
{
    region before = chunk_region(place->leaf->chunk);
    edge *edges = ARENA_ARRAY(state->scratch, edge, before.count);
    uint32_t count = 0;
    map_node *leaf;
    TRY_MEMORY(edges);

    for (uint32_t i = 0; i < before.count; i++) {
        edge line = before.edges[i];

        if (borders_solid(&line) && state->parts.items[part_beside(place, i)].state == LOOSE) {
            line.left = is_solid(line.left) ? LABEL_EMPTY : line.left;
            line.right = is_solid(line.right) ? LABEL_EMPTY : line.right;
        }

        edges[count] = line;
        count += line.left != line.right;
    }

    region after;

    TRY(join_frame_edges(edges, count, state->scratch, &after));
    TRY(stage_leaf(state->map, place->leaf, &leaf));
    return leaf_set_region(leaf, after, state->scratch);
}

scree_status detach_loose_parts(map_world *map, map_edit *edit, arena *scratch, scree_edit_result *result)
{
    search state = {.map = map, .scratch = scratch, .edit = edit};

    TRY(make_pieces(&state, &edit->total->changes.bounds, result));

    for (uint32_t i = 0; i < state.sites.count; i++)
        if (state.sites.items[i].has_loose_parts)
            TRY(remove_loose_parts(&state, &state.sites.items[i]));

    return SCREE_OK;
}
