/* Filling the loops of seam cells. Each is a fan round a hub of its own, strictly inside the cell. A side of
   a loop lies in a face, so its triangle is never flat, and no spoke is shared with another cell. */

#include "terrain/mesher/normalize.h"
#include "terrain/mesher/seams.h"

/* In ticks of the finer level, as are all positions here. */
enum {
    CELL_TICKS = 2 * TICKS_PER_STEP
};

/* Below this, normals have all but cancelled. */
static const float least_squared_sum = 1.0F / 64;

/* Those of one cell, from its lowest corner. */
typedef struct cell_hubs {
    uint32_t positions[MOST_LOOPS][3];
    uint32_t count;
} cell_hubs;

static uint32_t find_key(const crossed_edges *edges, uint32_t key)
{
    uint32_t first = 0;

    for (uint32_t count = edges->count; count > 1; count -= count / 2)
        first += edges->keys[first + count / 2] <= key ? count / 2 : 0;

    return first;
}

static uint32_t index_in_mesh(const chunk_seams *seams, const crossed_edges *whole_edges, loop_vertex vertex)
{
    if (vertex.place == MIDDLE_NODE)
        return whole_edges->first_vertex + find_key(whole_edges, vertex.id);

    return seams->borders.places[vertex.place].first_vertex + vertex.id;
}

static bool is_taken(const cell_hubs *hubs, const uint32_t position[3])
{
    for (uint32_t i = 0; i < hubs->count; i++) {
        if (memcmp(hubs->positions[i], position, sizeof hubs->positions[i]) == 0)
            return true;
    }

    return false;
}

/* At the centroid of the loop, but off the cell's faces and its other hubs. The divisions by `tick` are
 * exact. */
static void place_hub(seam_loop loop, const uint32_t *rim, float tick, cell_hubs *hubs,
                      const float *positions, float *hub)
{
    uint32_t *position = hubs->positions[hubs->count];

    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t sum = loop.size / 2U;

        for (uint32_t i = 0; i < loop.size; i++)
            sum += (uint32_t)(positions[3 * rim[i] + axis] / tick);

        uint32_t mean = sum / loop.size - loop.cell[axis] * (uint32_t)CELL_TICKS;
        position[axis] = mean == 0 ? 1 : mean == CELL_TICKS ? CELL_TICKS - 1 : mean;
    }

    for (bool is_low = position[0] < CELL_TICKS / 2; is_taken(hubs, position);)
        position[0] = is_low ? position[0] + 1 : position[0] - 1;

    for (uint32_t axis = 0; axis < 3; axis++)
        hub[axis] = (float)(loop.cell[axis] * (uint32_t)CELL_TICKS + position[axis]) * tick;

    hubs->count++;
}

static void blend_normals(const uint32_t *rim, uint32_t size, const float *normals, float *hub)
{
    float sum[3] = {0};

    for (uint32_t i = 0; i < size; i++) {
        for (uint32_t axis = 0; axis < 3; axis++)
            sum[axis] += normals[3 * rim[i] + axis];
    }

    store_normalized(hub, squared_lengths(sum) < least_squared_sum ? &normals[3 * rim[0]] : sum);
}

void fan_seams(const chunk_seams *seams, const crossed_edges *whole_edges, scree_mesh *mesh)
{
    const loop_vertex *vertices = seams->vertices.items;
    uint32_t *indices = mesh->indices + 3 * (size_t)(mesh->triangle_count - seams->vertices.count);
    uint32_t hub = mesh->vertex_count - seams->loops.count;
    uint32_t rim[MOST_CROSSINGS] = {0};
    cell_hubs hubs = {0};

    for (uint32_t at = 0; at < seams->loops.count; at++, hub++) {
        seam_loop loop = seams->loops.items[at];

        if (at > 0 && memcmp(loop.cell, seams->loops.items[at - 1].cell, sizeof loop.cell) != 0)
            hubs.count = 0;

        for (uint32_t i = 0; i < loop.size; i++)
            rim[i] = index_in_mesh(seams, whole_edges, *vertices++);

        place_hub(loop, rim, whole_edges->tick / 2, &hubs, mesh->positions, &mesh->positions[3 * hub]);
        blend_normals(rim, loop.size, mesh->normals, &mesh->normals[3 * hub]);

        for (uint32_t i = 0, before = loop.size - 1U; i < loop.size; before = i++) {
            *indices++ = rim[before];
            *indices++ = rim[i];
            *indices++ = hub;
        }
    }
}
