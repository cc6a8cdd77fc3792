/* A mesh shape in which each run of triangles has a branch of the tree to itself, under a crown that joins
   them. A branch's nodes and places lie together, so the next shape can copy it and only shift its indices.
 */

#include "core/context.h"
#include "core/error.h"
#include "core/sort.h"
#include "mesh/mesh.h"
#include "physics/shape/making.h"
#include "physics/shape/triangle_soup.h"

typedef struct run_record {
    triangle_run run;
    aabb_node root;
    uint32_t first_node, node_count; /* beneath the root */
    uint32_t first_place, place_count;
    uint32_t first_number;
    uint64_t edge_sum;
    mass_sums mass; /* about the origin, so that they add up */
} run_record;

/* A run as it lies in the previous shape, or as it has just been built. */
typedef struct run_source {
    run_record record;
    shape_tree tree;
    const flat_triangle *triangles;
    uint32_t new_first_number;
} run_source;

typedef struct crown_leaf {
    aabb_node root;
    float position; /* along the axis that it is being sorted on */
} crown_leaf;

static bool lies_before(const crown_leaf *a, const crown_leaf *b)
{
    return a->position < b->position;
}

DEFINE_SORT(sort_leaves, crown_leaf, lies_before)

static bool find_run(const shape *previous, triangle_run run, run_source *source)
{
    const mesh_shape *old = previous && previous->kind == SHAPE_MESH ? as_mesh(previous) : NULL;

    for (uint32_t i = 0; old && i < old->run_count; i++) {
        if (old->runs[i].run.key == run.key && old->runs[i].run.count == run.count) {
            *source = (run_source){old->runs[i], old->tree, old->triangles, 0};
            return true;
        }
    }

    return false;
}

static scree_status build_run(const scree_mesh *mesh, triangle_run run, uint32_t first, arena *scratch,
                              run_source *source)
{
    triangle_soup soup;
    aabb_tree built;

    TRY(soup_begin(&soup, run.count, scratch));
    TRY(soup_add(&soup, &(mesh_source){.mesh = mesh}, first, run.count, scratch));
    *source = (run_source){.record = {run, .place_count = soup.count, .edge_sum = soup.edge_sum}};

    if (soup.count == 0)
        return SCREE_OK;

    TRY(aabb_tree_build(soup.boxes, soup.count, scratch, &built));

    flat_triangle *triangles = ARENA_ARRAY(scratch, flat_triangle, soup.count);
    uint32_t *room = ARENA_ARRAY(scratch, uint32_t, shape_tree_size(&built) / sizeof(uint32_t));

    TRY_MEMORY(triangles);
    TRY_MEMORY(room);

    for (uint32_t place = 0; place < soup.count; place++)
        triangles[place] = soup.triangles[built.items[place]];

    source->triangles = triangles;
    source->tree = shape_tree_pack(&built, soup.boxes, soup.numbers, room);
    source->record.root = built.nodes[0];
    source->record.first_node = 1;
    source->record.node_count = shape_tree_count_nodes(&built) - 1;
    source->record.mass.has_apex = true;
    add_to_mass(&source->record.mass, (vec3){0}, (const vec3f *)mesh->positions,
                mesh->indices + 3 * (size_t)first, run.count);
    return SCREE_OK;
}

static aabb_node moved_node(aabb_node node, const run_record *from, const run_record *to)
{
    node.first += node.count > 0 ? to->first_place - from->first_place : to->first_node - from->first_node;
    return node;
}

/* The arrays of the shape that is being made. */
typedef struct run_store {
    mesh_shape *mesh;
    run_record *records;
    aabb_node *nodes;
    aabb *boxes;
    uint32_t *numbers;
    uint32_t node_count;
} run_store;

static void store_run(run_store *store, const run_source *source)
{
    const run_record *from = &source->record;
    run_record *to = &store->records[store->mesh->run_count++];

    *to = *from;
    to->first_node = store->node_count;
    to->first_place = store->mesh->tree.count;
    to->first_number = source->new_first_number;
    to->root = moved_node(from->root, from, to);

    for (uint32_t i = 0; i < from->node_count; i++)
        store->nodes[to->first_node + i] = moved_node(source->tree.nodes[from->first_node + i], from, to);

    for (uint32_t i = 0; i < from->place_count; i++)
        store->numbers[to->first_place + i] =
            source->tree.numbers[from->first_place + i] - from->first_number + to->first_number;

    memcpy(store->mesh->triangles + to->first_place, source->triangles + from->first_place,
           from->place_count * sizeof(flat_triangle));
    memcpy(store->boxes + to->first_place, source->tree.boxes + from->first_place,
           from->place_count * sizeof(aabb));
    store->node_count += from->node_count;
    store->mesh->tree.count += from->place_count;
}

/* Halves the leaves along the longest side of their box. What lies beneath `node` goes from `nodes[next]` on.
 */
static scree_status grow_crown(aabb_node *nodes, uint32_t node, uint32_t next, crown_leaf *leaves,
                               uint32_t count, arena *scratch)
{
    aabb box = leaves[0].root.box;
    uint32_t half = count / 2;
    int longest = 0;

    if (count == 1) {
        nodes[node] = leaves[0].root;
        return SCREE_OK;
    }

    for (uint32_t i = 1; i < count; i++)
        box = aabbs_joined(box, leaves[i].root.box);

    for (int axis = 1; axis < 3; axis++)
        if (box.max[axis] - box.min[axis] > box.max[longest] - box.min[longest])
            longest = axis;

    for (uint32_t i = 0; i < count; i++)
        leaves[i].position = leaves[i].root.box.min[longest] + leaves[i].root.box.max[longest];

    nodes[node] = (aabb_node){box, next, 0};
    TRY(sort_leaves(leaves, count, scratch));
    TRY(grow_crown(nodes, next, next + 2, leaves, half, scratch));
    return grow_crown(nodes, next + 1, next + 2 * half, leaves + half, count - half, scratch);
}

/* Each of the sources has places, and there is at least one. */
static scree_status join_runs(const run_source *sources, uint32_t count, arena *scratch, shape **made)
{
    uint64_t place_count = 0, node_count = 2 * count - 1;

    for (uint32_t i = 0; i < count; i++) {
        place_count += sources[i].record.place_count;
        node_count += sources[i].record.node_count;
    }

    /* An even count of triangles keeps the records aligned. */
    uint64_t triangle_room = place_count + place_count % 2;
    uint64_t size = sizeof(mesh_shape) + triangle_room * sizeof(flat_triangle) + count * sizeof(run_record) +
                    node_count * sizeof(aabb_node) + place_count * (sizeof(aabb) + sizeof(uint32_t));
    crown_leaf *leaves = ARENA_ARRAY(scratch, crown_leaf, count);

    TRY_MEMORY(leaves);
    TRY_MEMORY(*made = shape_allocate(scratch->memory, SHAPE_MESH, size));

    run_store store = {.mesh = (mesh_shape *)*made, .node_count = 2 * count - 1};

    store.records =
        (run_record *)((char *)store.mesh + sizeof(mesh_shape) + triangle_room * sizeof(flat_triangle));
    store.nodes = (aabb_node *)(store.records + count);
    store.boxes = (aabb *)(store.nodes + node_count);
    store.numbers = (uint32_t *)(store.boxes + place_count);
    store.mesh->runs = store.records;
    store.mesh->tree = (shape_tree){store.nodes, store.boxes, store.numbers, 0};

    for (uint32_t i = 0; i < count; i++) {
        store_run(&store, &sources[i]);
        leaves[i].root = store.records[i].root;
    }

    return grow_crown(store.nodes, 0, 1, leaves, count, scratch);
}

static void weigh_runs(mesh_shape *mesh)
{
    mass_sums sums = {0};

    for (const run_record *each = mesh->runs; each < mesh->runs + mesh->run_count; each++) {
        sums.six_volumes += each->mass.six_volumes;
        sums.first = plus(sums.first, each->mass.first);
        sums.squares = plus(sums.squares, each->mass.squares);
        sums.products = plus(sums.products, each->mass.products);
    }

    mass_properties mass = mesh_enclosed_mass(mesh, &sums);
    shape_set_mass(&mesh->base, &mass);
}

static scree_status make_of_runs(const scree_mesh *mesh, const triangle_run *runs, uint32_t run_count,
                                 const shape *previous, arena *scratch, shape **made, scree_error *error)
{
    run_source *sources = ARENA_ARRAY(scratch, run_source, run_count);
    uint32_t count = 0;
    uint64_t edge_sum = 0;

    TRY_MEMORY(sources);

    for (uint32_t i = 0, first = 0; i < run_count; first += runs[i++].count) {
        if (!find_run(previous, runs[i], &sources[count]))
            TRY(build_run(mesh, runs[i], first, scratch, &sources[count]));

        sources[count].new_first_number = first;
        edge_sum += sources[count].record.edge_sum;
        count += sources[count].record.place_count > 0;
    }

    if (count == 0)
        return mesh_shape_create(NULL, 0, NULL, scratch, made, error);

    TRY(join_runs(sources, count, scratch, made));

    mesh_shape *whole = (mesh_shape *)*made;

    whole->base.bounds = whole->tree.nodes[0].box;
    TRY(mesh_check_bounds(whole->base.bounds, error));

    if (edge_sum == 0)
        weigh_runs(whole);

    mesh_set_balls(whole);
    return SCREE_OK;
}

static scree_status check_runs(const scree_mesh *mesh, const triangle_run *runs, uint32_t run_count,
                               scree_error *error)
{
    uint64_t total = 0;

    TRY(REQUIRE(error, mesh));

    for (uint32_t i = 0; runs && i < run_count; i++)
        total += runs[i].count;

    if (total != mesh->triangle_count || (run_count > 0 && !runs))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the runs do not cover the mesh's %u triangles",
                    mesh->triangle_count);

    return SCREE_OK;
}

shape *shape_create_mesh_of_runs(scree_context *context, const scree_mesh *mesh, const triangle_run *runs,
                                 uint32_t run_count, const shape *previous, scree_error *error)
{
    if (REQUIRE(error, context) || check_runs(mesh, runs, run_count, error))
        return NULL;

    arena scratch = {.memory = context->memory};
    shape *made = NULL;
    scree_status status =
        error_explain(error, make_of_runs(mesh, runs, run_count, previous, &scratch, &made, error));

    arena_destroy(&scratch);

    if (status == SCREE_OK)
        return made;

    shape_release(made);
    return NULL;
}
