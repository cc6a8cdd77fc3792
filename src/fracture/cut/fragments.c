/* Sorting a cell's surface into connected shells, and those into fragments. A shell that is inside out is a
   cavity, and goes with the shell around it. */

#include "core/disjoint_sets.h"
#include "core/trig.h"
#include "fracture/cut/stages.h"
#include "fracture/pattern/faces.h"

/* The corners of an element, counter-clockwise unless `is_reversed`. */
typedef struct outline {
    const uint32_t *points;
    uint32_t count;
    bool is_reversed;
} outline;

typedef struct shell {
    fragment sums;
    uint32_t first_point;
    uint32_t host; /* itself, or the shell around it */
    bool has_caps;
} shell;

typedef struct sorter {
    const cut_state *cut;
    arena *scratch;
    uint32_t cell;
    uint32_t *elements;
    uint32_t element_count;

    uint32_t *shell_of; /* for each element */
    LIST_OF(shell) shells;
} sorter;

scree_status start_fragments(cut_state *cut, arena *scratch, stage_size *size)
{
    const harvest *all = &cut->all;
    uint32_t cell_count = cut->placed.cells.functions.count,
             count = first_cap_element(cut) + 2 * all->caps.count;
    uint32_t *cells = ARENA_ARRAY(scratch, uint32_t, count), *next = cells;

    TRY_MEMORY(cells);
    TRY_MEMORY(cut->fragment_of = ARENA_ARRAY(&cut->memory, uint32_t, 2 * (uint64_t)all->caps.count));
    TRY_MEMORY(cut->node_sets = sets_create(&cut->memory, solid_point_count(cut) + 4 * all->points.count));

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

/* A point as one cell has it. No two cells share a node, so their jobs share one array of sets. */
static uint32_t node_of(const sorter *job, uint32_t point)
{
    uint32_t own_count = solid_point_count(job->cut);

    if (point < own_count)
        return point;

    return own_count + 4 * (point - own_count) +
           (uint32_t)place_of(cut_point_at(job->cut, point)->cells, job->cell);
}

/* Leaves in `shell_of` a node of each element. */
static void connect_elements(sorter *job)
{
    uint32_t *sets = job->cut->node_sets;

    for (uint32_t i = 0; i < job->element_count; i++) {
        outline corners = outline_of(job->cut, job->elements[i]);
        uint32_t root = sets_find(sets, node_of(job, corners.points[0]));

        for (uint32_t j = 1; j < corners.count; j++) {
            uint32_t other = sets_find(sets, node_of(job, corners.points[j]));

            sets[root > other ? root : other] = root < other ? root : other;
            root = root < other ? root : other;
        }

        job->shell_of[i] = root;
    }
}

/* Adds the elements from `first` up to `end`. Volumes are those of cones from the shell's first point, and
   the sums are scaled when they are complete. */
static void add_elements(const sorter *job, shell *part, uint32_t first, uint32_t end)
{
    const cut_state *cut = job->cut;
    const vec3 apex = widen(position_of(cut, part->first_point));
    fragment sums = part->sums;

    for (uint32_t i = first; i < end; i++) {
        outline corners = outline_of(cut, job->elements[i]);
        vec3 start = minus(widen(position_of(cut, corners.points[0])), apex);
        vec3 before = minus(widen(position_of(cut, corners.points[1])), apex);

        sums.bounds = box_with_point(box_with_point(sums.bounds, start), before);

        for (uint32_t j = 2; j < corners.count; j++) {
            vec3 next = minus(widen(position_of(cut, corners.points[j])), apex);
            vec3 normal = area_vector(start, before, next);
            double volume = dot(normal, start) * (1 - 2 * corners.is_reversed);

            sums.volume += volume;
            sums.area += taxicab_norm(normal);
            sums.moment = plus(sums.moment, scaled(plus(plus(start, before), next), volume));
            sums.bounds = box_with_point(sums.bounds, next);
            before = next;
        }
    }

    part->sums = sums;
    part->has_caps |= job->elements[end - 1] >= first_cap_element(cut);
}

static void finish_sums(const cut_state *cut, shell *part)
{
    vec3 apex = widen(position_of(cut, part->first_point));
    fragment *sums = &part->sums;

    sums->volume /= 6;
    sums->area /= 2;
    sums->moment = plus(scaled(sums->moment, 1.0 / 24), scaled(apex, sums->volume));
    sums->bounds = (scree_box){plus(sums->bounds.min, apex), plus(sums->bounds.max, apex)};
}

static scree_status measure_shells(sorter *job)
{
    const cut_state *cut = job->cut;
    uint32_t *sets = cut->node_sets;

    for (uint32_t i = 0; i < job->element_count; i++)
        job->shell_of[i] = sets_find(sets, job->shell_of[i]);

    /* The sets are done with, so a root now holds the number of its shell. */
    for (uint32_t first = 0, end = 0; first < job->element_count; first = end) {
        uint32_t root = job->shell_of[first];

        if (sets[root] == root) {
            uint32_t point = outline_of(cut, job->elements[first]).points[0];

            sets[root] = ~job->shells.count;
            TRY(LIST_PUSH(
                job->scratch, &job->shells,
                (shell){{.cell = job->cell, .bounds = EMPTY_BOX}, point, job->shells.count, false}));
        }

        for (; end < job->element_count && job->shell_of[end] == root; end++)
            job->shell_of[end] = ~sets[root];

        add_elements(job, &job->shells.items[~sets[root]], first, end);
    }

    for (uint32_t i = 0; i < job->shells.count; i++)
        finish_sums(cut, &job->shells.items[i]);

    return SCREE_OK;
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
    double sum = 0;

    for (uint32_t i = 0; i < job->element_count; i++) {
        outline corners = outline_of(job->cut, job->elements[i]);

        for (uint32_t j = 2; j < corners.count && job->shell_of[i] == index; j++)
            sum += (corners.is_reversed ? -1 : 1) *
                   share_of_sphere(minus(widen(position_of(job->cut, corners.points[0])), point),
                                   minus(widen(position_of(job->cut, corners.points[j - 1])), point),
                                   minus(widen(position_of(job->cut, corners.points[j])), point));
    }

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
    vec3 point = widen(position_of(job->cut, cavity->first_point));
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

    for (uint32_t i = 0; i < job->element_count; i++) {
        job->shell_of[i] = numbers[shells[job->shell_of[i]].host];

        if (job->elements[i] >= first_cap_element(job->cut))
            job->cut->fragment_of[job->elements[i] - first_cap_element(job->cut)] = job->shell_of[i];
    }

    fragments[0].first_element = start;
    fragments[0].element_count = job->element_count;

    if (out->fragments.count - first == 1)
        return SCREE_OK;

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
    TRY_MEMORY(job->shell_of = ARENA_ARRAY(job->scratch, uint32_t, job->element_count));
    TRY(LIST_RESERVE(job->scratch, &job->shells, 1));
    connect_elements(job);
    TRY(measure_shells(job));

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
