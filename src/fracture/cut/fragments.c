/* Sorting a cell's surface into connected shells, and those into fragments. A shell that is inside out is a
   cavity, and goes with the shell around it. */

#include "core/disjoint_sets.h"
#include "core/index_table.h"
#include "core/trig.h"
#include "fracture/cut/stages.h"

/* The corners of an element, counter-clockwise unless `is_reversed`. */
typedef struct outline {
    const uint32_t *points;
    uint32_t count;
    bool is_reversed;
} outline;

typedef struct shell {
    fragment sums;
    uint32_t first_node;
    uint32_t host; /* itself, or the shell around it */
    bool has_caps;
} shell;

/* A point as one cell has it. */
typedef struct node {
    vec3 at; /* from the cell's apex */
    uint32_t point;
    uint32_t shell;
} node;

/* A triangle of an element's fan, by its nodes. */
typedef struct tile {
    uint32_t nodes[3];
} tile;

typedef struct sorter {
    const cut_state *cut;
    arena *scratch;
    uint32_t cell;
    uint32_t *elements;
    uint32_t element_count;

    vec3 apex;
    index_table cut_nodes;
    LIST_OF(node) nodes;
    uint32_t *sets;
    LIST_OF(tile) tiles;
    uint32_t first_cap_tile;

    uint32_t *shell_of; /* for each element; one of its nodes, until the shells are known */
    LIST_OF(shell) shells;
} sorter;

scree_status start_fragments(cut_state *cut, arena *scratch, stage_size *size)
{
    const harvest *all = &cut->all;
    uint32_t cell_count = cut->placed.cells.functions.count,
             count = first_cap_element(cut) + 2 * all->caps.count;
    uint32_t *cells = ARENA_ARRAY(scratch, uint32_t, count), *next = cells;

    TRY_MEMORY(cells);
    TRY_MEMORY(cut->fragment_of = ARENA_ZEROED(&cut->memory, uint32_t, 2 * (uint64_t)all->caps.count));
    TRY_MEMORY(cut->new_nodes = ARENA_ZEROED(&cut->memory, uint32_t, solid_point_count(cut)));

    for (uint32_t i = 0; i < first_polygon_element(cut); i++)
        *next++ = cell_of_triangle(cut, i);

    for (uint32_t i = 0; i < all->polygons.count; i++)
        *next++ = all->polygons.items[i].cell;

    for (uint32_t i = 0; i < all->caps.count; i++)
        for (int side = 0; side < 2; side++)
            *next++ = cut->placed.cells.faces.items[all->caps.items[i].face].cells[side];

    *size = (stage_size){cell_count, 25 * (uint64_t)count};
    return group_by_key(cells, count, cell_count, &cut->memory, &cut->elements_by_cell);
}

static outline outline_of(const cut_state *cut, uint32_t element)
{
    if (element < first_polygon_element(cut))
        return (outline){cut->solid->corners + 3 * (size_t)element, 3, false};

    if (element < first_cap_element(cut)) {
        const cut_polygon *polygon = &cut->all.polygons.items[element - first_polygon_element(cut)];
        return (outline){cut->all.corners.items + polygon->first_corner, polygon->corner_count, false};
    }

    uint32_t side = element - first_cap_element(cut);
    return (outline){cut->all.caps.items[side / 2].points, 3, side % 2 == 1};
}

static uint32_t add_node(sorter *job, uint32_t point)
{
    uint32_t index = job->nodes.count++;

    job->nodes.items[index] = (node){minus(widen(position_of(job->cut, point)), job->apex), point, 0};
    job->sets[index] = index;
    return index;
}

/* A point of the solid lies in one cell, so all jobs number those in one array. */
static ALWAYS_INLINE uint32_t node_of(sorter *job, uint32_t point)
{
    if (point < solid_point_count(job->cut)) {
        uint32_t *number = &job->cut->new_nodes[point];

        if (*number == 0)
            *number = 1 + add_node(job, point);

        return *number - 1;
    }

    uint32_t *slot = table_first(&job->cut_nodes, point);

    while (*slot != NO_INDEX && job->nodes.items[*slot].point != point)
        slot = table_next(&job->cut_nodes, slot);

    if (*slot == NO_INDEX)
        *slot = add_node(job, point);

    return *slot;
}

static scree_status reserve_nodes(sorter *job)
{
    uint64_t tile_count = job->element_count, cut_corner_count = 0;

    /* Whole triangles come first. */
    for (uint32_t i = job->element_count; i-- > 0 && job->elements[i] >= first_polygon_element(job->cut);) {
        uint32_t count = outline_of(job->cut, job->elements[i]).count;

        tile_count += count - 3;
        cut_corner_count += count;
    }

    /* On a closed surface a point has at least two triangles. */
    uint64_t node_count = 3 * tile_count / 2;

    TRY(table_create(&job->cut_nodes, cut_corner_count / 2, job->scratch));
    TRY(LIST_RESERVE(job->scratch, &job->nodes, node_count));
    TRY(LIST_RESERVE(job->scratch, &job->tiles, tile_count));
    TRY_MEMORY(job->sets = ARENA_ARRAY(job->scratch, uint32_t, node_count));
    TRY_MEMORY(job->shell_of = ARENA_ARRAY(job->scratch, uint32_t, job->element_count));
    return SCREE_OK;
}

static void connect_elements(sorter *job)
{
    job->apex = widen(position_of(job->cut, outline_of(job->cut, job->elements[0]).points[0]));

    for (uint32_t i = 0; i < job->element_count; i++) {
        outline corners = outline_of(job->cut, job->elements[i]);
        uint32_t first = node_of(job, corners.points[0]), before = node_of(job, corners.points[1]);

        for (uint32_t j = 2; j < corners.count; j++) {
            uint32_t next = node_of(job, corners.points[j]);

            job->tiles.items[job->tiles.count++] =
                corners.is_reversed ? (tile){{first, next, before}} : (tile){{first, before, next}};

            if (job->sets[first] != job->sets[before] || job->sets[first] != job->sets[next]) {
                sets_unite(job->sets, first, before);
                sets_unite(job->sets, first, next);
            }

            before = next;
        }

        job->shell_of[i] = first;

        if (job->elements[i] < first_cap_element(job->cut))
            job->first_cap_tile = job->tiles.count;
    }
}

/* A node's parent is an earlier node, so it has its shell by then. */
static scree_status number_shells(sorter *job)
{
    node *nodes = job->nodes.items;

    for (uint32_t i = 0; i < job->nodes.count; i++) {
        if (job->sets[i] == i) {
            nodes[i].shell = job->shells.count;
            TRY(LIST_PUSH(job->scratch, &job->shells,
                          (shell){{.cell = job->cell, .bounds = EMPTY_BOX}, i, job->shells.count, false}));
        }

        nodes[i].shell = nodes[job->sets[i]].shell;

        scree_box *bounds = &job->shells.items[nodes[i].shell].sums.bounds;
        *bounds = box_with_point(*bounds, plus(nodes[i].at, job->apex));
    }

    for (uint32_t i = 0; i < job->element_count; i++)
        job->shell_of[i] = nodes[job->shell_of[i]].shell;

    return SCREE_OK;
}

/* Adds the cones from the apex to a run of one shell's tiles, and returns where that run ends. */
static uint32_t add_cones(const sorter *job, uint32_t first)
{
    const node *nodes = job->nodes.items;
    const tile *tiles = job->tiles.items;
    uint32_t index = nodes[tiles[first].nodes[0]].shell, end = first;
    double volume = 0, area = 0;
    vec3 moment = {0};

    for (; end < job->tiles.count && nodes[tiles[end].nodes[0]].shell == index; end++) {
        vec3 a = nodes[tiles[end].nodes[0]].at, b = nodes[tiles[end].nodes[1]].at,
             c = nodes[tiles[end].nodes[2]].at;
        vec3 normal = area_vector(a, b, c);
        double cone = dot(normal, a);

        volume += cone;
        area += taxicab_norm(normal);
        moment = plus(moment, scaled(plus(plus(a, b), c), cone));
    }

    shell *part = &job->shells.items[index];

    part->sums.volume += volume / 6;
    part->sums.area += area / 2;
    part->sums.moment =
        plus(part->sums.moment, plus(scaled(moment, 1.0 / 24), scaled(job->apex, volume / 6)));
    part->has_caps |= end > job->first_cap_tile;
    return end;
}

/* The share of all directions that a triangle covers (van Oosterom and Strackee 1983). */
static double share_of_sphere(vec3 a, vec3 b, vec3 c)
{
    double a_length = length_of(a), b_length = length_of(b), c_length = length_of(c);

    return turns_of(a_length * b_length * c_length + dot(a, b) * c_length + dot(b, c) * a_length +
                        dot(c, a) * b_length,
                    dot(a, cross(b, c)));
}

static double winding_of_shell(const sorter *job, uint32_t index, vec3 point)
{
    const node *nodes = job->nodes.items;
    double sum = 0;

    for (const tile *part = job->tiles.items; part != LIST_END(&job->tiles); part++)
        if (nodes[part->nodes[0]].shell == index)
            sum += share_of_sphere(minus(nodes[part->nodes[0]].at, point),
                                   minus(nodes[part->nodes[1]].at, point),
                                   minus(nodes[part->nodes[2]].at, point));

    return sum;
}

static bool could_hold(const sorter *job, const fragment *host, const fragment *cavity)
{
    vec3 below = minus(cavity->bounds.min, host->bounds.min),
         above = minus(host->bounds.max, cavity->bounds.max);
    double least =
        lesser(lesser(lesser(below.x, below.y), lesser(below.z, above.x)), lesser(above.y, above.z));

    return host->volume > -cavity->volume && least >= -2 * NUDGE_DEPTH * job->cut->solid->tolerance;
}

/* The smallest shell that surrounds the cavity. Bounds settle it unless several could. */
static uint32_t find_host(const sorter *job, uint32_t index)
{
    const shell *shells = job->shells.items, *cavity = &shells[index];
    vec3 point = job->nodes.items[cavity->first_node].at;
    uint32_t best = index, candidate_count = 0;

    for (uint32_t i = 0; i < job->shells.count; i++) {
        if (could_hold(job, &shells[i].sums, &cavity->sums)) {
            candidate_count++;
            best = best == index || shells[i].sums.volume > shells[best].sums.volume ? i : best;
        }
    }

    for (uint32_t i = 0; i < job->shells.count && candidate_count > 1; i++)
        if (could_hold(job, &shells[i].sums, &cavity->sums) && i != best &&
            winding_of_shell(job, i, point) > 0.25 &&
            (shells[i].sums.volume < shells[best].sums.volume || winding_of_shell(job, best, point) <= 0.25))
            best = i;

    return best;
}

/* Appends the fragments, and puts the cell's elements in their order. */
static scree_status emit_fragments(sorter *job, harvest *out)
{
    shell *shells = job->shells.items;
    uint32_t *numbers = ARENA_ARRAY(job->scratch, uint32_t, job->shells.count);
    uint32_t first = out->fragments.count, start = job->cut->elements_by_cell.starts[job->cell];
    groups sorted;
    TRY_MEMORY(numbers);
    TRY(LIST_RESERVE(&out->memory, &out->fragments, job->shells.count));

    for (uint32_t i = 0; i < job->shells.count; i++) {
        numbers[i] = out->fragments.count - first;

        if (shells[i].host == i)
            out->fragments.items[out->fragments.count++] = shells[i].sums;
    }

    fragment *fragments = out->fragments.items + first;

    for (uint32_t i = 0; i < job->shells.count; i++)
        if (shells[i].host != i)
            absorb_fragment(&fragments[numbers[shells[i].host]], &shells[i].sums);

    fragments[0].first_element = start;
    fragments[0].element_count = job->element_count;

    if (out->fragments.count - first == 1)
        return SCREE_OK;

    for (uint32_t i = 0; i < job->element_count; i++) {
        job->shell_of[i] = numbers[shells[job->shell_of[i]].host];

        if (job->elements[i] >= first_cap_element(job->cut))
            job->cut->fragment_of[job->elements[i] - first_cap_element(job->cut)] = job->shell_of[i];
    }

    TRY(group_by_key(job->shell_of, job->element_count, out->fragments.count - first, job->scratch, &sorted));

    for (uint32_t i = 0; i < out->fragments.count - first; i++) {
        fragments[i].first_element = start + sorted.starts[i];
        fragments[i].element_count = group_size(&sorted, i);
    }

    for (uint32_t i = 0; i < job->element_count; i++)
        sorted.members[i] = job->elements[sorted.members[i]];

    memcpy(job->elements, sorted.members, job->element_count * sizeof(uint32_t));
    return SCREE_OK;
}

/* A sliver between caps can be inside out by rounding alone. A cavity that only grazes a face has caps too.
 */
static bool is_cavity(const sorter *job, const shell *part)
{
    return part->sums.volume <
           (part->has_caps ? -2 * NUDGE_DEPTH * job->cut->solid->tolerance * part->sums.area : 0);
}

static scree_status sort_cell(sorter *job, harvest *out)
{
    TRY(reserve_nodes(job));
    TRY(LIST_RESERVE(job->scratch, &job->shells, 1));
    connect_elements(job);
    TRY(number_shells(job));

    for (uint32_t first = 0; first < job->tiles.count;)
        first = add_cones(job, first);

    for (uint32_t i = 0; i < job->shells.count; i++)
        if (is_cavity(job, &job->shells.items[i]))
            job->shells.items[i].host = find_host(job, i);

    return emit_fragments(job, out);
}

scree_status find_fragments(const cut_state *cut, item_range items, arena *scratch, harvest *out)
{
    for (uint32_t cell = items.first; cell < items.end; cell++) {
        arena_mark mark = arena_save(scratch);
        sorter job = {.cut = cut,
                      .scratch = scratch,
                      .cell = cell,
                      .elements = group_members(&cut->elements_by_cell, cell),
                      .element_count = group_size(&cut->elements_by_cell, cell)};

        if (job.element_count > 0)
            TRY(sort_cell(&job, out));

        arena_rewind(scratch, mark);
    }

    return SCREE_OK;
}
