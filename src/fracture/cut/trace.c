/* Dividing the triangles whose corners lie in different cells.

   A cell's part of a triangle is convex. Its outline follows the triangle's sides until a crossing, and then
   a face of the cell. That ends either at the crossing which leads back from the same neighbour, or where an
   edge of the face passes through the triangle, and there the outline turns onto the next face.

   Where a survey has the outlines, they are only copied, and their corners given points. */

#include "fracture/cut/finder.h"
#include "fracture/cut/stages.h"
#include "fracture/pattern/signs.h"

/* A corner or a crossing, as a walk round the triangle meets it. */
typedef struct station {
    uint32_t point;
    uint32_t cell_before, cell_after;
    uint8_t place;
    bool is_traced; /* the outline has gone on from it, in the cell after it */
} station;

/* Where three cells meet inside the triangle. */
typedef struct meeting {
    uint32_t edge, point;
} meeting;

typedef struct tracer {
    const cut_state *cut;
    arena *scratch;
    harvest *out;

    uint32_t triangle;
    vec3 ideals[3];
    LIST_OF(station) stations;
    LIST_OF(meeting) meetings;
    uint32_t first_polygon;
    finder stations_by_cells, meetings_by_edge, polygons_by_cell;
} tracer;

/* A stretch of an outline along a face. */
typedef struct heading {
    uint32_t cell, neighbor;
    uint32_t from; /* a point */
} heading;

scree_status start_tracing(cut_state *cut, arena *scratch, stage_size *size)
{
    uint32_t triangle_count =
        is_surveyed(cut) ? cut->survey->triangles.count : cut->solid->skin.triangles.count;
    (void)scratch;

    cut->first_crossings[0] = 0;

    for (uint32_t i = 0; i < cut->solid->edge_count; i++)
        cut->first_crossings[i + 1] += cut->first_crossings[i];

    *size =
        (stage_size){triangle_count, 3 * (uint64_t)triangle_count + 100 * (uint64_t)cut->all.points.count};
    return SCREE_OK;
}

static scree_status add_crossings_of_side(tracer *job, uint32_t side, uint32_t from, uint32_t to)
{
    const cut_state *cut = job->cut;
    uint32_t edge = cut->solid->sides[3 * (size_t)job->triangle + side];
    uint32_t first = cut->first_crossings[edge], count = cut->first_crossings[edge + 1] - first;
    bool ascends = from < to;

    TRY(LIST_RESERVE(job->scratch, &job->stations, (uint64_t)count + 1));
    job->stations.items[job->stations.count++] =
        (station){from, cut->labels[from], cut->labels[from], (uint8_t)side, false};

    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = first + (ascends ? i : count - 1 - i);
        const uint32_t *cells = cut->all.points.items[index].cells;

        job->stations.items[job->stations.count++] =
            (station){solid_point_count(cut) + index, cells[!ascends], cells[ascends],
                      (uint8_t)(ON_SIDE + side), false};
    }

    return SCREE_OK;
}

static scree_status add_corner(tracer *job, uint32_t point, uint8_t place)
{
    TRY(LIST_PUSH(&job->out->memory, &job->out->corners, point));
    return LIST_PUSH(&job->out->memory, &job->out->places, place);
}

/* Where two gaps are both zero in the triangle, as weights of its second and third corner. */
static scree_vec2 solve_in_triangle(const affine *first, const affine *second, const vec3 corners[3])
{
    vec3 weights = cross(
        (vec3){value_at(first, corners[0]), value_at(first, corners[1]), value_at(first, corners[2])},
        (vec3){value_at(second, corners[0]), value_at(second, corners[1]), value_at(second, corners[2])});

    if (weights.x + weights.y + weights.z < 0)
        weights = scaled(weights, -1);

    weights = (vec3){greater(weights.x, 0), greater(weights.y, 0), greater(weights.z, 0)};

    double sum = weights.x + weights.y + weights.z;
    return sum > 0 ? (scree_vec2){weights.y / sum, weights.z / sum} : (scree_vec2){1.0 / 3, 1.0 / 3};
}

static vec3 point_in_triangle(const vec3 corners[3], scree_vec2 at)
{
    return plus(corners[0], plus(scaled(minus(corners[1], corners[0]), at.x),
                                 scaled(minus(corners[2], corners[0]), at.y)));
}

static cut_point make_meeting_point(const tracer *job, const diagram_face *face, uint32_t third)
{
    const cut_state *cut = job->cut;
    const uint32_t *points = cut->solid->corners + 3 * (size_t)job->triangle;
    affine first = gap_between(&cut->placed.cells, face->cells[0], face->cells[1]);
    affine second = gap_between(&cut->placed.cells, face->cells[0], third);
    scree_vec2 at = solve_in_triangle(&first, &second, job->ideals);
    vec3 ideal = point_in_triangle(job->ideals, at), corners[3], unnudged[3];

    for (int i = 0; i < 3; i++)
        corners[i] = widen(position_of(cut, points[i]));

    if (cut->is_nudged[points[0]] || cut->is_nudged[points[1]] || cut->is_nudged[points[2]]) {
        for (int i = 0; i < 3; i++)
            unnudged[i] = apply_transform(&cut->placed.to_diagram, corners[i]);

        scree_vec2 true_at = solve_in_triangle(&first, &second, unnudged);

        if (length_of(minus(point_in_triangle(corners, true_at), point_in_triangle(corners, at))) <
            largest_correction(cut))
            at = true_at;
    }

    return (cut_point){ideal,
                       round_position(cut, point_in_triangle(corners, at)),
                       {face->cells[0], face->cells[1], third, NO_INDEX},
                       (float)at.x,
                       (float)at.y};
}

static uint64_t edge_of_meeting(const void *meetings, uint32_t index)
{
    return ((const meeting *)meetings)[index].edge;
}

/* The point where a rim passes through the triangle, made when the first of its three cells gets there. */
static scree_status find_meeting(tracer *job, const diagram_face *face, const diagram_rim *rim, bool rises,
                                 uint32_t *point)
{
    harvest *out = job->out;
    keyed_list meetings = {job->meetings.items, job->meetings.count, edge_of_meeting};
    uint32_t known;

    TRY(find_key(&job->meetings_by_edge, meetings, rim->edge, job->scratch, &known));

    if (known != NO_INDEX) {
        *point = job->meetings.items[known].point;
        return SCREE_OK;
    }

    const diagram_vertex *vertices = job->cut->placed.cells.vertices.items, *lower = &vertices[rim->edge / 4];
    vec3 direction = minus(vertices[lower->neighbors[rim->edge % 4]].at, lower->at);
    cut_point made = make_meeting_point(job, face, rim->third);
    bool leaves_solid = rises == (rim->vertex == rim->edge / 4);

    *point = IN_HARVEST | out->points.count;

    TRY(LIST_PUSH(&out->memory, &out->points, made));
    TRY(LIST_PUSH(&out->memory, &out->piercings,
                  (piercing){rim->edge, *point, leaves_solid ? -1 : 1, dot(made.ideal, direction)}));
    return LIST_PUSH(job->scratch, &job->meetings, (meeting){rim->edge, *point});
}

/* With its cell on the left, an outline heads for the rim that rises through the triangle's plane, going
   counter-clockwise as the neighbour sees the face. */
static const diagram_rim *find_piercing_rim(const tracer *job, const diagram_face *face, bool rises)
{
    const diagram *cells = &job->cut->placed.cells;
    const diagram_rim *rims = cells->rims.items + face->first_rim, *before = &rims[face->rim_count - 1];
    bool was_above = is_above_triangle(cells, &cells->vertices.items[before->vertex], job->ideals);

    for (const diagram_rim *rim = rims; rim < rims + face->rim_count; before = rim++) {
        bool above = is_above_triangle(cells, &cells->vertices.items[rim->vertex], job->ideals);

        if (above != was_above && above == rises)
            return is_wall(before->third) ? NULL : before;

        was_above = above;
    }

    return NULL;
}

static uint64_t cells_of_station(const void *stations, uint32_t index)
{
    const station *at = (const station *)stations + index;

    return (uint64_t)at->cell_before << 32 | at->cell_after;
}

static scree_status find_way_back(tracer *job, heading way, station **back)
{
    keyed_list stations = {job->stations.items, job->stations.count, cells_of_station};
    uint32_t found;

    TRY(find_key(&job->stations_by_cells, stations, (uint64_t)way.neighbor << 32 | way.cell, job->scratch,
                 &found));
    *back = found == NO_INDEX ? NULL : &job->stations.items[found];
    return SCREE_OK;
}

/* Follows one face to its end: a station, or else a meeting, from which `way` then goes on. */
static scree_status follow_face(tracer *job, heading *way, station **reached)
{
    const diagram *cells = &job->cut->placed.cells;
    uint32_t face_index = side_between(cells, way->cell, way->neighbor)->face;
    const diagram_face *face = &cells->faces.items[face_index];
    bool is_first_cell = way->cell == face->cells[0];
    uint32_t from = way->from;

    TRY(find_way_back(job, *way, reached));

    if (*reached) {
        way->from = (*reached)->point;
    } else {
        const diagram_rim *rim = find_piercing_rim(job, face, is_first_cell);

        if (!rim)
            return SCREE_BAD_STATE;

        TRY(find_meeting(job, face, rim, is_first_cell, &way->from));
        way->neighbor = rim->third;
    }

    return is_first_cell
               ? LIST_PUSH(&job->out->memory, &job->out->segments, (cut_segment){face_index, way->from, from})
               : SCREE_OK;
}

/* Adds the meetings up to the next station. An outline that has none ends where it began. */
static scree_status follow_faces(tracer *job, heading way, station **reached)
{
    const uint32_t *first_sides = job->cut->placed.cells.first_sides;
    uint32_t start = way.from;

    for (uint32_t left = first_sides[way.cell + 1] - first_sides[way.cell]; left > 0; left--) {
        TRY(follow_face(job, &way, reached));

        if (*reached || way.from == start)
            return SCREE_OK;

        TRY(add_corner(job, way.from, IN_TRIANGLE));
    }

    return SCREE_BAD_STATE;
}

static scree_status end_polygon(tracer *job, uint32_t cell, uint32_t first_corner)
{
    cut_polygon polygon = {job->triangle, cell, first_corner, job->out->corners.count - first_corner};
    return LIST_PUSH(&job->out->memory, &job->out->polygons, polygon);
}

static scree_status trace_from_station(tracer *job, station *start)
{
    uint32_t cell = start->cell_after, first_corner = job->out->corners.count;

    for (station *at = start; at && !at->is_traced;) {
        TRY(add_corner(job, at->point, at->place));
        at->is_traced = true;
        at = at + 1 < job->stations.items + job->stations.count ? at + 1 : job->stations.items;

        if (at->cell_after != cell) {
            TRY(add_corner(job, at->point, at->place));
            TRY(follow_faces(job, (heading){cell, at->cell_after, at->point}, &at));
        }
    }

    return end_polygon(job, cell, first_corner);
}

static uint64_t cell_of_polygon(const void *polygons, uint32_t index)
{
    return ((const cut_polygon *)polygons)[index].cell;
}

static scree_status find_polygon(tracer *job, uint32_t cell, uint32_t *found)
{
    keyed_list polygons = {job->out->polygons.items + job->first_polygon,
                           job->out->polygons.count - job->first_polygon, cell_of_polygon};

    return find_key(&job->polygons_by_cell, polygons, cell, job->scratch, found);
}

/* A cell that touches no side of the triangle starts from a meeting, along the face by which it leaves it. */
static scree_status trace_from_meeting(tracer *job, meeting start, uint32_t cell, const uint32_t others[2])
{
    const diagram *cells = &job->cut->placed.cells;
    const diagram_face *face = &cells->faces.items[side_between(cells, cell, others[0])->face];
    const diagram_rim *end_of_first = find_piercing_rim(job, face, cell == face->cells[0]);
    uint32_t first_corner = job->out->corners.count;
    station *reached;

    if (!end_of_first)
        return SCREE_BAD_STATE;

    TRY(add_corner(job, start.point, IN_TRIANGLE));
    TRY(follow_faces(job, (heading){cell, others[end_of_first->edge == start.edge], start.point}, &reached));
    return end_polygon(job, cell, first_corner);
}

static scree_status trace_triangle(tracer *job)
{
    const uint32_t *points = job->cut->solid->corners + 3 * (size_t)job->triangle;

    for (uint32_t i = 0; i < 3; i++)
        TRY(add_crossings_of_side(job, i, points[i], points[(i + 1) % 3]));

    for (uint32_t i = 0; i < job->stations.count; i++)
        if (!job->stations.items[i].is_traced)
            TRY(trace_from_station(job, &job->stations.items[i]));

    for (uint32_t i = 0; i < job->meetings.count; i++) {
        meeting start = job->meetings.items[i];
        cut_point point = job->out->points.items[start.point - IN_HARVEST];

        for (int j = 0; j < 3; j++) {
            uint32_t polygon;

            TRY(find_polygon(job, point.cells[j], &polygon));

            if (polygon == NO_INDEX)
                TRY(trace_from_meeting(
                    job, start, point.cells[j],
                    (const uint32_t[]){point.cells[(j + 1) % 3], point.cells[(j + 2) % 3]}));
        }
    }

    return SCREE_OK;
}

static const diagram_side *side_of_line(const tracer *job, uint32_t line)
{
    return &job->cut->placed.cells.sides[line - FIRST_BORDER_LINE];
}

/* The corner where a side of the triangle passes between two cells. */
static scree_status copy_crossing(tracer *job, uint32_t side, uint32_t cell, uint32_t neighbor)
{
    const cut_state *cut = job->cut;
    uint32_t edge = cut->solid->sides[3 * (size_t)job->triangle + side];

    for (uint32_t i = cut->first_crossings[edge]; i < cut->first_crossings[edge + 1]; i++) {
        const uint32_t *cells = cut->all.points.items[i].cells;

        if ((cells[0] == cell && cells[1] == neighbor) || (cells[1] == cell && cells[0] == neighbor))
            return add_corner(job, solid_point_count(cut) + i, (uint8_t)(ON_SIDE + side));
    }

    return SCREE_BAD_STATE;
}

/* The corner where an outline turns from one of its cell's sides to that of a third cell. */
static scree_status copy_meeting(tracer *job, uint32_t cell, const diagram_side *before, uint32_t third)
{
    const diagram *cells = &job->cut->placed.cells;
    const diagram_face *face = &cells->faces.items[before->face];
    const diagram_rim *rims = cells->rims.items + face->first_rim;
    uint32_t point;

    for (const diagram_rim *rim = rims; rim < rims + face->rim_count; rim++)
        if (rim->third == third) {
            TRY(find_meeting(job, face, rim, cell == face->cells[0], &point));
            return add_corner(job, point, IN_TRIANGLE);
        }

    return SCREE_BAD_STATE;
}

static scree_status copy_corner(tracer *job, uint32_t cell, uint32_t line_before, uint32_t line_after)
{
    if (line_before < FIRST_BORDER_LINE && line_after < FIRST_BORDER_LINE)
        return add_corner(job, job->cut->solid->corners[3 * (size_t)job->triangle + line_after],
                          (uint8_t)line_after);

    if (line_before < FIRST_BORDER_LINE)
        return copy_crossing(job, line_before, cell, side_of_line(job, line_after)->neighbor);

    if (line_after < FIRST_BORDER_LINE)
        return copy_crossing(job, line_after, cell, side_of_line(job, line_before)->neighbor);

    return copy_meeting(job, cell, side_of_line(job, line_before), side_of_line(job, line_after)->neighbor);
}

static scree_status copy_polygon(tracer *job, uint32_t cell, const uint32_t *lines, uint32_t count)
{
    harvest *out = job->out;
    uint32_t first_corner = out->corners.count;

    for (uint32_t i = 0, before = count - 1; i < count; before = i++)
        TRY(copy_corner(job, cell, lines[before], lines[i]));

    const uint32_t *corners = out->corners.items + first_corner;

    for (uint32_t i = 0; i < count; i++) {
        const diagram_side *side = lines[i] >= FIRST_BORDER_LINE ? side_of_line(job, lines[i]) : NULL;

        /* A face's first cell is the lower. */
        if (side && cell < side->neighbor)
            TRY(LIST_PUSH(&out->memory, &out->segments,
                          (cut_segment){side->face, corners[i + 1 < count ? i + 1 : 0], corners[i]}));
    }

    out->surveyed_polygons++;
    return end_polygon(job, cell, first_corner);
}

/* `record` is that of its first polygon in the survey, or NULL. */
static scree_status divide_triangle(tracer *job, const uint32_t *record)
{
    job->stations.count = job->meetings.count = 0;
    job->first_polygon = job->out->polygons.count;
    job->stations_by_cells = job->meetings_by_edge = job->polygons_by_cell = (finder){0};

    for (uint32_t i = 0; i < 3; i++)
        job->ideals[i] = job->cut->ideals[job->cut->solid->corners[3 * (size_t)job->triangle + i]];

    if (!record)
        return trace_triangle(job);

    for (; record; record = record_at(&job->cut->survey->triangles, record[RECORD_NEXT]))
        TRY(copy_polygon(job, record[POLYGON_CELL], record + POLYGON_LINES, record[POLYGON_LINE_COUNT]));

    return SCREE_OK;
}

scree_status trace_triangles(const cut_state *cut, item_range items, arena *scratch, harvest *out)
{
    const survey_list *listed = is_surveyed(cut) ? &cut->survey->triangles : NULL;
    tracer job = {.cut = cut, .scratch = scratch, .out = out};

    for (uint32_t i = items.first; i < items.end; i++) {
        job.triangle = listed ? listed_element(listed, i) : i;

        if (cell_of_triangle(cut, job.triangle) == NO_INDEX)
            TRY(divide_triangle(&job, listed ? first_record(listed, i) : NULL));
    }

    return SCREE_OK;
}
