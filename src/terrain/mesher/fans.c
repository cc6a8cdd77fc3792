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

/* In both of these, positions are from the cell's lowest corner. */
typedef struct loop_rim {
    uint32_t indices[MOST_CROSSINGS];
    int32_t positions[MOST_CROSSINGS][3];
    uint32_t size;
} loop_rim;

typedef struct cell_hubs {
    int32_t positions[MOST_LOOPS][3];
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

static bool is_taken(const cell_hubs *hubs, const int32_t position[3])
{
    for (uint32_t i = 0; i < hubs->count; i++) {
        if (memcmp(hubs->positions[i], position, sizeof hubs->positions[i]) == 0)
            return true;
    }

    return false;
}

/* The divisions are exact. */
static void read_rim(seam_loop loop, float tick, const scree_mesh *mesh, loop_rim *rim)
{
    for (uint32_t i = 0; i < rim->size; i++) {
        for (uint32_t axis = 0; axis < 3; axis++)
            rim->positions[i][axis] =
                (int32_t)(mesh->positions[3 * rim->indices[i] + axis] / tick) - loop.cell[axis] * CELL_TICKS;
    }
}

/* At the centroid of the rim, but off the cell's faces and its other hubs. */
static const int32_t *add_hub(const loop_rim *rim, cell_hubs *hubs)
{
    int32_t *position = hubs->positions[hubs->count], size = (int32_t)rim->size;

    for (uint32_t axis = 0; axis < 3; axis++) {
        int32_t sum = size / 2;

        for (uint32_t i = 0; i < rim->size; i++)
            sum += rim->positions[i][axis];

        int32_t mean =
            sum / size; /* NOLINT(clang-analyzer-core.DivideZero): a loop has three vertices or more */
        position[axis] = mean == 0 ? 1 : mean == CELL_TICKS ? CELL_TICKS - 1 : mean;
    }

    for (int32_t inwards = position[0] < CELL_TICKS / 2 ? 1 : -1; is_taken(hubs, position);)
        position[0] += inwards;

    hubs->count++;
    return position;
}

static void find_area_vector(const loop_rim *rim, float area[3])
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t u = (axis + 1) % 3, v = (axis + 2) % 3;
        int32_t sum = 0;

        for (uint32_t i = 0, before = rim->size - 1; i < rim->size; before = i++)
            sum += rim->positions[before][u] * rim->positions[i][v] -
                   rim->positions[before][v] * rim->positions[i][u];

        area[axis] = (float)sum;
    }
}

/* The mean of the rim's normals. They cancel round a speck, and then the way that the loop faces serves. */
static void find_hub_normal(const loop_rim *rim, const float *normals, float *normal)
{
    float sum[3] = {0};

    for (uint32_t i = 0; i < rim->size; i++) {
        for (uint32_t axis = 0; axis < 3; axis++)
            sum[axis] += normals[3 * rim->indices[i] + axis];
    }

    if (squared_lengths(sum) < least_squared_sum)
        find_area_vector(rim, sum);

    store_normalized(normal, squared_lengths(sum) > 0 ? sum : &normals[3 * rim->indices[0]]);
}

void fan_seams(const chunk_seams *seams, const crossed_edges *whole_edges, scree_mesh *mesh)
{
    const loop_vertex *vertices = seams->vertices.items;
    uint32_t *indices = mesh->indices + 3 * (size_t)(mesh->triangle_count - seams->vertices.count);
    uint32_t hub = mesh->vertex_count - seams->loops.count;
    float tick = whole_edges->tick / 2;
    loop_rim rim = {0};
    cell_hubs hubs = {0};

    for (uint32_t at = 0; at < seams->loops.count; at++, hub++) {
        seam_loop loop = seams->loops.items[at];

        if (at > 0 && memcmp(loop.cell, seams->loops.items[at - 1].cell, sizeof loop.cell) != 0)
            hubs.count = 0;

        for (rim.size = 0; rim.size < loop.size; rim.size++)
            rim.indices[rim.size] = index_in_mesh(seams, whole_edges, *vertices++);

        read_rim(loop, tick, mesh, &rim);
        find_hub_normal(&rim, mesh->normals, &mesh->normals[3 * hub]);
        const int32_t *position = add_hub(&rim, &hubs);

        for (uint32_t axis = 0; axis < 3; axis++)
            mesh->positions[3 * hub + axis] = (float)(loop.cell[axis] * CELL_TICKS + position[axis]) * tick;

        for (uint32_t i = 0, before = rim.size - 1; i < rim.size; before = i++) {
            *indices++ = rim.indices[before];
            *indices++ = rim.indices[i];
            *indices++ = hub;
        }
    }
}
