/* The method of Bowyer and Watson (1981), told in terms of the diagram: a new cell removes the vertices at
   which its function is lower, and makes a new one on each edge from a removed vertex to a kept one. */

#include "fracture/pattern/envelope.h"

#include "fracture/pattern/faces.h"
#include "fracture/pattern/signs.h"

enum {
    KEPT,
    UNDERCUT,
    FREE
};

scree_status envelope_begin(envelope *builder, double reach, arena *scratch)
{
    static const vec3 inward[] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    diagram_vertex outside = {.cells = {FIRST_WALL, FIRST_WALL + 1, FIRST_WALL + 2, FIRST_WALL + 3}};

    *builder = (envelope){.scratch = scratch};

    /* Uneven distances keep the walls' edges out of the planes that models favour. */
    for (int i = 0; i < 4; i++)
        builder->cells.walls[i] = settle_function((affine){inward[i], reach * sqrt(10.5 + i)}, 0);

    TRY(LIST_PUSH(scratch, &builder->cells.vertices, outside));
    return LIST_PUSH(scratch, &builder->states, KEPT);
}

scree_status envelope_add_function(envelope *builder, affine function)
{
    affine settled = settle_function(function, builder->cells.functions.count);
    return LIST_PUSH(builder->scratch, &builder->cells.functions, settled);
}

bool envelope_has_vertex(const envelope *builder, uint32_t vertex)
{
    return builder->states.items[vertex] != FREE;
}

static scree_status add_vertex(envelope *builder, diagram_vertex vertex, uint32_t *index)
{
    place_vertex(&builder->cells, &vertex);

    if (builder->free_vertices.count > 0) {
        *index = builder->free_vertices.items[--builder->free_vertices.count];
        builder->cells.vertices.items[*index] = vertex;
        builder->states.items[*index] = KEPT;
    } else {
        *index = builder->cells.vertices.count;
        TRY(LIST_PUSH(builder->scratch, &builder->cells.vertices, vertex));
        TRY(LIST_PUSH(builder->scratch, &builder->states, KEPT));
    }

    return LIST_PUSH(builder->scratch, &builder->fresh, *index);
}

/* The first cell fills the walls, and has their four corners. */
static scree_status insert_first(envelope *builder, uint32_t cell)
{
    for (uint32_t i = 0; i < 4; i++) {
        diagram_vertex corner = builder->cells.vertices.items[0];
        uint32_t index;

        for (uint32_t j = 0; j < 4; j++)
            corner.neighbors[j] = j == i ? 0 : j + 1;

        corner.cells[i] = cell;
        TRY(add_vertex(builder, corner, &index));
        builder->cells.vertices.items[0].neighbors[i] = index;
    }

    return SCREE_OK;
}

static bool is_undercut(const envelope *builder, uint32_t cell, uint32_t vertex)
{
    return vertex != 0 && undercuts_vertex(&builder->cells, cell, &builder->cells.vertices.items[vertex]);
}

static double height_over(const diagram *cells, uint32_t cell, uint32_t index)
{
    const diagram_vertex *vertex = &cells->vertices.items[index];

    if (index == 0)
        return INFINITY;

    affine gap = gap_between(cells, cell_at_vertex(vertex), cell);
    return value_at(&gap, vertex->at);
}

/* Walks downhill as the simplex method does. Only if rounding stalls the walk, or the cell is empty, are all
   vertices tried. */
static uint32_t find_undercut_vertex(const envelope *builder, uint32_t cell, uint32_t at)
{
    const diagram *cells = &builder->cells;
    double lowest = height_over(cells, cell, at);

    for (uint32_t before = NO_INDEX; at != before;) {
        if (is_undercut(builder, cell, at))
            return at;

        before = at;

        for (int i = 0; i < 4; i++) {
            uint32_t neighbor = cells->vertices.items[before].neighbors[i];
            double height = height_over(cells, cell, neighbor);

            at = height < lowest ? neighbor : at;
            lowest = lesser(height, lowest);
        }
    }

    for (uint32_t i = 1; i < cells->vertices.count; i++)
        if (envelope_has_vertex(builder, i) && is_undercut(builder, cell, i))
            return i;

    return NO_INDEX;
}

/* Puts a new vertex on the edge from an undercut vertex to a kept one, between the two. */
static scree_status cut_edge(envelope *builder, uint32_t cell, uint32_t from, int place)
{
    diagram_vertex fresh = builder->cells.vertices.items[from];
    uint32_t kept = fresh.neighbors[place], index;

    fresh.cells[place] = cell;

    /* Until they are linked, its other neighbours name the vertex that it came from. */
    for (int i = 0; i < 4; i++)
        fresh.neighbors[i] = i == place ? kept : from;

    TRY(add_vertex(builder, fresh, &index));

    diagram_vertex *vertices = builder->cells.vertices.items;

    vertices[kept].neighbors[place_of(vertices[kept].neighbors, from)] = index;
    vertices[from].neighbors[place] = index;
    return SCREE_OK;
}

static scree_status remove_undercut(envelope *builder, uint32_t cell, uint32_t first)
{
    builder->states.items[first] = UNDERCUT;
    TRY(LIST_PUSH(builder->scratch, &builder->undercut, first));

    for (uint32_t i = 0; i < builder->undercut.count; i++) {
        uint32_t from = builder->undercut.items[i];

        for (int place = 0; place < 4; place++) {
            uint32_t neighbor = builder->cells.vertices.items[from].neighbors[place];

            if (builder->states.items[neighbor] == UNDERCUT)
                continue;

            if (is_undercut(builder, cell, neighbor)) {
                builder->states.items[neighbor] = UNDERCUT;
                TRY(LIST_PUSH(builder->scratch, &builder->undercut, neighbor));
            } else {
                TRY(cut_edge(builder, cell, from, place));
            }
        }
    }

    return SCREE_OK;
}

/* Two fresh vertices are neighbours if they lie on the same old face. Following that face's undercut vertices
   from one leads to the other. */
static void link_fresh_vertex(envelope *builder, uint32_t cell, uint32_t index)
{
    diagram_vertex *vertices = builder->cells.vertices.items, *fresh = &vertices[index];
    int own_place = place_of(fresh->cells, cell);

    for (int place = 0; place < 4; place++) {
        uint32_t at = fresh->neighbors[place];

        if (builder->states.items[at] != UNDERCUT)
            continue;

        uint32_t behind = fresh->cells[place], face_sum = cell_sum(fresh) - cell - behind;
        uint32_t ahead = vertices[at].cells[own_place];

        for (;;) {
            at = vertices[at].neighbors[place_of(vertices[at].cells, behind)];

            if (builder->states.items[at] != UNDERCUT)
                break;

            behind = ahead;
            ahead = cell_sum(&vertices[at]) - face_sum - behind;
        }

        fresh->neighbors[place] = at;
        vertices[at].neighbors[place_of(vertices[at].cells, ahead)] = index;
    }
}

scree_status envelope_insert(envelope *builder, uint32_t cell, uint32_t near)
{
    if (builder->cells.vertices.count == 1)
        return insert_first(builder, cell);

    uint32_t first = find_undercut_vertex(builder, cell, near == NO_INDEX ? builder->fresh.items[0] : near);

    if (first == NO_INDEX)
        return SCREE_OK;

    builder->undercut.count = builder->fresh.count = 0;
    TRY(remove_undercut(builder, cell, first));

    for (uint32_t i = 0; i < builder->fresh.count; i++)
        link_fresh_vertex(builder, cell, builder->fresh.items[i]);

    for (uint32_t i = 0; i < builder->undercut.count; i++) {
        builder->states.items[builder->undercut.items[i]] = FREE;
        TRY(LIST_PUSH(builder->scratch, &builder->free_vertices, builder->undercut.items[i]));
    }

    return SCREE_OK;
}

scree_status envelope_finish(envelope *builder, arena *storage, diagram *result)
{
    const diagram *cells = &builder->cells;
    uint32_t *new_indices = ARENA_ARRAY(builder->scratch, uint32_t, cells->vertices.count);
    TRY_MEMORY(new_indices);

    *result = (diagram){0};
    memcpy(result->walls, cells->walls, sizeof cells->walls);

    TRY(LIST_RESERVE(storage, &result->functions, cells->functions.count));
    TRY(LIST_RESERVE(storage, &result->vertices, cells->vertices.count - builder->free_vertices.count));

    for (uint32_t i = 0; i < cells->functions.count; i++)
        result->functions.items[result->functions.count++] = cells->functions.items[i];

    for (uint32_t i = 0; i < cells->vertices.count; i++) {
        new_indices[i] = result->vertices.count;

        if (envelope_has_vertex(builder, i))
            result->vertices.items[result->vertices.count++] = cells->vertices.items[i];
    }

    for (uint32_t i = 0; i < result->vertices.count; i++)
        for (int j = 0; j < 4; j++)
            result->vertices.items[i].neighbors[j] = new_indices[result->vertices.items[i].neighbors[j]];

    return find_diagram_faces(result, builder->scratch, storage);
}
