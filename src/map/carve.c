/* An edit goes down the tree twice by the same code: through the published nodes to deal it out to jobs,
   and within a job through whatever the leaf has split into by then. */

#include "map/carve.h"

/* A shape with more points than this is cropped on the way down, and may split a leaf before it is applied.
 */
enum {
    LARGE_SHAPE_POINTS = BRUSH_MAX_SIDES
};

/* An edit, as it matters to one cell. */
typedef struct stroke {
    struct stroke *next;
    map_edit *edit;
    shape figure;
} stroke;

typedef scree_status stroke_visitor(void *user, map_node *leaf, const stroke *cut);

typedef struct dealer {
    map_world *map;
    uint64_t cost;
} dealer;

typedef struct carver {
    const map_world *map;
    arena *scratch;
    uint32_t change_count;
} carver;

static bool acts_outside(const map_edit *edit)
{
    return edit->queued.op == SCREE_INTERSECT;
}

static bool can_splice(const map_edit *edit)
{
    return edit->is_brush && !acts_outside(edit);
}

static bool fills_empty_space(const map_edit *edit)
{
    return edit->rule.inside[LABEL_EMPTY] != LABEL_EMPTY;
}

/* The edit must reach the node. */
static scree_status descend(map_node *node, const stroke *cut, arena *memory, stroke_visitor *visit,
                            void *user)
{
    stroke cropped;

    while (node->children) {
        uint32_t children = acts_outside(cut->edit) ? 0xF : children_meeting(node, cut->edit->bounds);

        if ((children & (children - 1)) == 0) {
            node = &node->children[lowest_bit(children)];
            continue;
        }

        for (; children; children &= children - 1) {
            map_node *child = &node->children[lowest_bit(children)];
            cropped = *cut;

            if (cut->figure.point_count > LARGE_SHAPE_POINTS)
                TRY(shape_crop(&cut->figure, node_cell(child), memory, &cropped.figure));

            TRY(descend(child, &cropped, memory, visit, user));
        }

        return SCREE_OK;
    }

    return visit(user, node, cut);
}

static scree_status add_stroke(void *user, map_node *leaf, const stroke *cut)
{
    dealer *deal = user;
    arena *memory = &deal->map->world.update.memory;
    staging *stage = staging_of(leaf);

    if (!stage && !leaf->chunk && !fills_empty_space(cut->edit))
        return SCREE_OK;

    if (!stage)
        TRY(stage_node(deal->map, leaf, &stage));

    if (!stage->first_stroke)
        TRY(LIST_PUSH(memory, &deal->map->update.carving, stage));

    stroke *copy = ARENA_ARRAY(memory, stroke, 1);
    TRY_MEMORY(copy);

    *copy = *cut;
    *(stage->last_stroke ? &stage->last_stroke->next : &stage->first_stroke) = copy;
    stage->last_stroke = copy;

    deal->cost += 1 + (cut->edit->is_brush ? 0 : cut->figure.point_count / 8);
    return SCREE_OK;
}

scree_status deal_edit(map_world *map, map_edit *edit, uint64_t *cost)
{
    dealer deal = {.map = map};

    if (!acts_outside(edit) && box_is_empty(edit->bounds))
        return SCREE_OK;

    map_node *start = acts_outside(edit) ? map->root : tree_node_around(map->root, edit->bounds);

    TRY(descend(start, &(stroke){.edit = edit, .figure = edit->figure}, &map->world.update.memory, add_stroke,
                &deal));

    *cost += deal.cost;
    return SCREE_OK;
}

/* The flags lead straight to the mergeable nodes. One that is passed over keeps its flag for next time. */
static scree_status find_merges(map_world *map, map_node *node, uint32_t *left)
{
    staging *stage;

    if (!node->holds_mergeable || *left == 0)
        return SCREE_OK;

    if (!node_is_mergeable(node, most_edges_to_merge(map))) {
        for (int i = 0; i < 4; i++)
            TRY(find_merges(map, &node->children[i], left));

        return SCREE_OK;
    }

    for (int i = 0; i < 4; i++)
        if (node->children[i].staged)
            return SCREE_OK;

    (*left)--;
    TRY(stage_node(map, node, &stage));
    stage->is_merge = stage->changed = true;
    return LIST_PUSH(&map->world.update.memory, &map->update.carving, stage);
}

scree_status stage_merges(map_world *map, uint32_t most)
{
    return find_merges(map, map->root, &most);
}

scree_status leaf_set_region(map_node *leaf, region area, arena *scratch)
{
    map_chunk *chunk;

    TRY(chunk_create(area, scratch, &chunk));
    node_clear(leaf);
    leaf->chunk = chunk;
    return SCREE_OK;
}

scree_status leaf_split(map_node *leaf, arena *scratch)
{
    arena_mark mark = arena_save(scratch);
    region quarters[4];

    TRY(node_add_children(leaf, scratch->memory));

    if (!leaf->chunk)
        return SCREE_OK;

    TRY(region_split(chunk_region(leaf->chunk), node_cell(leaf), node_center(leaf), scratch, quarters));

    for (int i = 0; i < 4; i++)
        TRY(leaf_set_region(&leaf->children[i], quarters[i], scratch));

    chunk_release(leaf->chunk);
    leaf->chunk = NULL;
    arena_rewind(scratch, mark);
    return SCREE_OK;
}

/* Makes `target` the one leaf that holds what the children of `parent` do. They may be the same node. */
static scree_status merge_children(const map_node *parent, map_node *target, arena *scratch)
{
    edge frames[4][FRAME_EDGE_COUNT];
    region quarters[4], whole;

    for (int i = 0; i < 4; i++)
        quarters[i] = leaf_region(&parent->children[i], frames[i]);

    TRY(region_join(quarters, 4, MAY_ROUND, scratch, &whole));
    return leaf_set_region(target, whole, scratch);
}

/* Vertices on the frame do not count: no split would rid a cell of a bundle of edges that pass through. */
static bool is_crowded(const map_node *leaf, uint32_t most_vertices)
{
    if (chunk_inner_edge_count(leaf->chunk) <= most_vertices || leaf->level == SMALLEST_LEVEL)
        return false;

    region area = chunk_region(leaf->chunk);
    grid_box cell = node_cell(leaf);
    uint64_t inner_ends = 0;

    for (const edge *line = area.edges; line < area.edges + area.count; line++)
        inner_ends += (uint64_t)box_surrounds(cell, line->from) + box_surrounds(cell, line->to);

    return inner_ends / 2 > most_vertices;
}

static scree_status split_while_crowded(const carver *job, map_node *leaf)
{
    if (!is_crowded(leaf, job->map->options.chunk_vertices))
        return SCREE_OK;

    TRY(leaf_split(leaf, job->scratch));

    for (int i = 0; i < 4; i++)
        TRY(split_while_crowded(job, &leaf->children[i]));

    return SCREE_OK;
}

static scree_status start_tally(const carver *job, tally *changes)
{
    uint32_t label_count = job->map->update.label_count;
    uint64_t *areas = ARENA_ZEROED(job->scratch, uint64_t, 2 * (uint64_t)label_count);

    TRY_MEMORY(areas);
    *changes = (tally){areas, areas + label_count, EMPTY_GRID_BOX};
    return SCREE_OK;
}

/* A brush is only tested where it may hold the whole cell: anywhere else the splice finds out as quickly. */
static coverage estimate_coverage(const stroke *cut, grid_box cell)
{
    const map_edit *edit = cut->edit;

    if (!boxes_meet(edit->bounds, cell))
        return COVERS_NOTHING;

    if (can_splice(edit) && !(box_surrounds(edit->bounds, cell.min) && box_surrounds(edit->bounds, cell.max)))
        return COVERS_SOME;

    return shape_coverage(&cut->figure, cell);
}

/* Takes the cheapest way that is sure to be right. */
static scree_status apply_to_region(const carver *job, const stroke *cut, region area, grid_box cell,
                                    tally *changes, region *result)
{
    const map_edit *edit = cut->edit;
    coverage covered = estimate_coverage(cut, cell);

    TRY(start_tally(job, changes));

    if (covered == (acts_outside(edit) ? COVERS_ALL : COVERS_NOTHING))
        return SCREE_OK;

    if (covered != COVERS_SOME)
        return region_relabel(area, covered == COVERS_ALL ? edit->rule.inside : edit->rule.outside,
                              job->scratch, changes, result);

    if (can_splice(edit)) {
        bool applied;
        TRY(region_splice(area, &edit->brush, edit->rule.inside, job->scratch, changes, result, &applied));

        if (applied)
            return SCREE_OK;

        TRY(start_tally(job, changes));
    }

    shape cropped;
    TRY(shape_crop(&cut->figure, cell, job->scratch, &cropped));
    return region_overlay(area, &cropped, edit->rule, job->scratch, changes, result);
}

static bool needs_split_first(const carver *job, const map_node *leaf, const stroke *cut)
{
    if (leaf->level > LARGEST_CHUNK_LEVEL)
        return true;

    uint32_t most = job->map->options.chunk_vertices;

    if (most < LARGE_SHAPE_POINTS)
        most = LARGE_SHAPE_POINTS;

    return cut->figure.point_count > most && leaf->level > SMALLEST_LEVEL &&
           shape_points_within(&cut->figure, node_cell(leaf)) > most;
}

static scree_status apply_stroke(void *user, map_node *leaf, const stroke *cut);

/* Many small overlays are quicker than a large one, and round each edge only once.
   The split is undone if the stroke turns out not to need it. */
static scree_status split_and_apply(carver *job, map_node *leaf, const stroke *cut)
{
    if (!leaf->chunk && shape_coverage(&cut->figure, node_cell(leaf)) == COVERS_NOTHING)
        return SCREE_OK;

    uint32_t changes_before = job->change_count;
    map_chunk *before = chunk_retain(leaf->chunk);
    scree_status status = leaf_split(leaf, job->scratch);

    if (status == SCREE_OK)
        status = descend(leaf, cut, job->scratch, apply_stroke, job);

    if (status != SCREE_OK || job->change_count == changes_before) {
        node_clear(leaf);
        leaf->chunk = before;
        return status;
    }

    chunk_release(before);
    return node_is_mergeable(leaf, most_edges_to_merge(job->map)) ? merge_children(leaf, leaf, job->scratch)
                                                                  : SCREE_OK;
}

static scree_status apply_whole(carver *job, map_node *leaf, const stroke *cut)
{
    edge frame[FRAME_EDGE_COUNT];
    tally changes;
    region result = {0};

    TRY(apply_to_region(job, cut, leaf_region(leaf, frame), node_cell(leaf), &changes, &result));

    if (box_is_empty(changes.bounds))
        return SCREE_OK;

    job->change_count++;
    edit_add_changes(cut->edit, &changes, job->map->update.label_count);

    TRY(leaf_set_region(leaf, result, job->scratch));
    return split_while_crowded(job, leaf);
}

static scree_status apply_stroke(void *user, map_node *leaf, const stroke *cut)
{
    carver *job = user;
    arena_mark mark = arena_save(job->scratch);

    if (!leaf->chunk && !fills_empty_space(cut->edit))
        return SCREE_OK;

    TRY(needs_split_first(job, leaf, cut) ? split_and_apply(job, leaf, cut) : apply_whole(job, leaf, cut));
    arena_rewind(job->scratch, mark);
    return SCREE_OK;
}

scree_status carve_staging(const map_world *map, staging *stage, arena *scratch)
{
    if (stage->is_merge)
        return merge_children(stage->original, &stage->replacement, scratch);

    carver job = {map, scratch, 0};
    arena_mark mark = arena_save(scratch);

    if (!stage->changed)
        stage->replacement.chunk = chunk_retain(stage->original->chunk);

    for (const stroke *cut = stage->first_stroke; cut; cut = cut->next) {
        TRY(descend(&stage->replacement, cut, scratch, apply_stroke, &job));
        arena_rewind(scratch, mark);
    }

    stage->first_stroke = stage->last_stroke = NULL;
    stage->changed |= job.change_count > 0;
    return SCREE_OK;
}
