/* Cutting a framed region into quarters. The usual case just rounds each crossing with the two cuts (see
   bend.h); a vertex on a cut, or edges too close for that, take the arrangement. */

#include "polygon/bend.h"
#include "polygon/overlay.h"

/* Where an edge crosses a cut, and the label after it. */
typedef struct cut_mark {
    grid_point point;
    label beyond;
} cut_mark;

typedef LIST_OF(cut_mark) mark_list;

typedef struct splitter {
    region area;
    grid_point center;
    edge_list quarters[4];
    mark_list upright_marks, level_marks;
} splitter;

static bool mark_precedes(const cut_mark *a, const cut_mark *b)
{
    return point_precedes(&a->point, &b->point);
}

DEFINE_SORT(sort_marks, cut_mark, mark_precedes)

/* Hands an edge to the quarter on each of its sides. An edge on a cut becomes part of two frames. */
static void deal_edge(splitter *job, edge line)
{
    grid_point center = job->center;
    int column = line.from.x >= center.x;
    int row = min_int(line.from.y, line.to.y) >= center.y;
    edge_list *right_quarter = &job->quarters[column + 2 * row];
    edge_list *left_quarter = right_quarter;

    if (line.from.x == center.x && line.to.x == center.x)
        left_quarter -= 1;

    if (line.from.y == center.y && line.to.y == center.y)
        right_quarter -= 2;

    if (left_quarter != right_quarter) {
        left_quarter->items[left_quarter->count++] = (edge){line.from, line.to, line.left, LABEL_OUTSIDE};
        line.left = LABEL_OUTSIDE;
    }

    if (line.left != line.right)
        right_quarter->items[right_quarter->count++] = line;
}

static scree_status start_quarters(splitter *job, uint64_t capacity, arena *scratch)
{
    for (int i = 0; i < 4; i++) {
        job->quarters[i].count = 0;
        TRY(LIST_RESERVE(scratch, &job->quarters[i], capacity));
    }

    return SCREE_OK;
}

/* Deals out the stretches of an edge that crosses a cut, or both. Returns false if it may not bend there. */
static bool cut_edge(splitter *job, const edge *line)
{
    grid_point a = line->from, b = line->to, center = job->center;
    grid_point stops[3];
    uint32_t count = 0;

    if (comes_near_pixel(a, b, center))
        return false;

    if ((a.x < center.x) != (b.x < center.x)) {
        stops[count] = crossing_pixel(a, b, (int64_t)a.x - center.x, (int64_t)b.x - center.x);
        job->upright_marks.items[job->upright_marks.count++] = (cut_mark){stops[count++], line->left};
    }

    if ((a.y < center.y) != (b.y < center.y)) {
        stops[count] = crossing_pixel(a, b, (int64_t)a.y - center.y, (int64_t)b.y - center.y);
        job->level_marks.items[job->level_marks.count++] =
            (cut_mark){stops[count++], a.y < b.y ? line->right : line->left};
    }

    bool reversed = count == 2 && stops[1].x < stops[0].x;

    for (uint32_t i = 0; i < count; i++) {
        grid_point stop = stops[i ^ reversed];

        if (!edge_may_bend(job->area, line, stop))
            return false;

        deal_edge(job, edge_between(a, stop, line->left, line->right));
        a = stop;
    }

    deal_edge(job, edge_between(a, b, line->left, line->right));
    return true;
}

static bool cut_all_edges(splitter *job)
{
    grid_point center = job->center;

    for (const edge *line = job->area.edges; line < job->area.edges + job->area.count; line++) {
        grid_point a = line->from, b = line->to;

        if ((a.x == center.x) | (b.x == center.x) | (a.y == center.y) | (b.y == center.y))
            return false;

        int quarter = (a.x > center.x) + 2 * (a.y > center.y);

        if (quarter == (b.x > center.x) + 2 * (b.y > center.y))
            job->quarters[quarter].items[job->quarters[quarter].count++] = *line;
        else if (!cut_edge(job, line))
            return false;
    }

    return true;
}

/* The first mark and the last are on the frame. */
static scree_status lay_cut(splitter *job, mark_list *marks, arena *scratch)
{
    TRY(sort_marks(marks->items, marks->count, scratch));

    for (const cut_mark *mark = marks->items; mark + 1 < marks->items + marks->count; mark++) {
        edge line = {mark->point, mark[1].point, mark->beyond, mark->beyond};

        if (point_precedes(&line.from, &job->center) && point_precedes(&job->center, &line.to)) {
            deal_edge(job, (edge){line.from, job->center, line.left, line.right});
            line.from = job->center;
        }

        deal_edge(job, line);
    }

    return SCREE_OK;
}

static scree_status split_by_arrangement(splitter *job, grid_box box, arena *scratch, region quarters[4])
{
    grid_point center = job->center;
    segment_list segments = {0};
    arrangement plane;
    uint32_t *right_faces;

    TRY(LIST_PUSH(scratch, &segments,
                  (segment){.line = {{box.min.x, center.y}, {box.max.x, center.y}, 0, 0}}));
    TRY(LIST_PUSH(scratch, &segments,
                  (segment){.line = {{center.x, box.min.y}, {center.x, box.max.y}, 0, 0}}));
    TRY(add_region_segments(&segments, job->area, scratch));
    TRY(arrange_and_label(&segments, MAY_ROUND, scratch, &plane, &right_faces));
    TRY(start_quarters(job, plane.arc_count, scratch));

    for (uint32_t i = 0; i < plane.arc_count; i++)
        deal_edge(job, plane.arcs[i].line);

    for (int i = 0; i < 4; i++)
        TRY(join_frame_edges(job->quarters[i].items, job->quarters[i].count, scratch, &quarters[i]));

    return SCREE_OK;
}

scree_status region_split(region area, grid_box box, grid_point center, arena *scratch, region quarters[4])
{
    splitter job = {.area = area, .center = center};

    /* An edge leaves at most one stretch in a quarter, and cuts at most two of that quarter's sides. */
    TRY(start_quarters(&job, 3 * (uint64_t)area.count, scratch));
    TRY(LIST_RESERVE(scratch, &job.upright_marks, area.count));
    TRY(LIST_RESERVE(scratch, &job.level_marks, area.count));

    if (!cut_all_edges(&job))
        return split_by_arrangement(&job, box, scratch, quarters);

    TRY(lay_cut(&job, &job.upright_marks, scratch));
    TRY(lay_cut(&job, &job.level_marks, scratch));

    for (int i = 0; i < 4; i++) {
        TRY(sort_edges(job.quarters[i].items, job.quarters[i].count, scratch));
        quarters[i] = region_of_list(&job.quarters[i]);
    }

    return SCREE_OK;
}
