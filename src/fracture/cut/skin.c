/* A point of the solid lies in just one piece, so all jobs number those in two shared arrays. A cut point
   lies in several, and each job numbers its own in a table. */

#include "fracture/cut/skin.h"

#include "core/index_table.h"

/* A cut point as the piece has it, and the wedge that was last made at it, which the next polygon or cap
   triangle can usually share. */
typedef struct known_point {
    uint32_t id, point;
    uint32_t wedge, made_from[2];
} known_point;

/* What the triangles of one side of a cap share. */
typedef struct cap_style {
    uint32_t face_side;
    vec3 across, up; /* scaled to UVs */
    vec3f normal;
} cap_style;

typedef struct builder {
    const cut_state *cut;
    uint32_t piece;
    surface *skin;
    arena *scratch;

    index_table table;
    LIST_OF(known_point) known;
    cap_style style;
    bool needs_tidying;
} builder;

/* The lists have room for all that a piece can need. */
static uint32_t add_point(builder *job, vec3f position)
{
    job->skin->points.items[job->skin->points.count] = position;
    return job->skin->points.count++;
}

static uint32_t add_wedge(builder *job, wedge corner)
{
    job->skin->wedges.items[job->skin->wedges.count] = corner;
    return job->skin->wedges.count++;
}

static uint32_t take_wedge(builder *job, uint32_t index)
{
    const cut_state *cut = job->cut;

    if (cut->new_wedges[index] == 0) {
        wedge corner = cut->solid->skin.wedges.items[index];

        if (cut->new_points[corner.point] == 0)
            cut->new_points[corner.point] = 1 + add_point(job, cut->solid->skin.points.items[corner.point]);

        corner.point = cut->new_points[corner.point] - 1;
        cut->new_wedges[index] = 1 + add_wedge(job, corner);
    }

    return cut->new_wedges[index] - 1;
}

static known_point *take_cut_point(builder *job, uint32_t id)
{
    uint32_t *slot = table_first(&job->table, id);

    while (*slot != NO_INDEX && job->known.items[*slot].id != id)
        slot = table_next(&job->table, slot);

    if (*slot == NO_INDEX) {
        *slot = job->known.count++;
        job->known.items[*slot] =
            (known_point){id, add_point(job, cut_point_at(job->cut, id)->position), 0, {NO_INDEX, NO_INDEX}};
    }

    return &job->known.items[*slot];
}

/* Says whether the point's last wedge was made from something else, and notes that the next is made from
 * this. */
static bool needs_wedge(known_point *at, uint32_t first, uint32_t second)
{
    bool differs = at->made_from[0] != first || at->made_from[1] != second;

    at->made_from[0] = first;
    at->made_from[1] = second;
    return differs;
}

static uint32_t take_polygon_corner(builder *job, const surface_triangle *source, uint32_t id, uint8_t place)
{
    if (place < ON_SIDE)
        return take_wedge(job, source->wedges[place]);

    const wedge *wedges = job->cut->solid->skin.wedges.items;
    const cut_point *point = cut_point_at(job->cut, id);
    known_point *at = take_cut_point(job, id);
    uint32_t a = source->wedges[0], b = source->wedges[1], c = source->wedges[2];

    /* Along the edge's own direction, so that both its triangles get the same bits. */
    if (place != IN_TRIANGLE) {
        uint32_t start = source->wedges[place - ON_SIDE], end = source->wedges[(place + 1) % 3];
        bool ascends = wedges[start].point < wedges[end].point;

        a = c = ascends ? start : end;
        b = ascends ? end : start;
    }

    if (needs_wedge(at, a, b))
        at->wedge =
            add_wedge(job, blend_wedges(&wedges[a], &wedges[b], &wedges[c], point->u, point->v, at->point));

    return at->wedge;
}

static bool are_too_close(const builder *job, uint32_t first_wedge, uint32_t second_wedge)
{
    const surface *skin = job->skin;
    vec3 along = minus(widen(skin->points.items[skin->wedges.items[first_wedge].point]),
                       widen(skin->points.items[skin->wedges.items[second_wedge].point]));

    return dot(along, along) < job->cut->solid->tolerance * job->cut->solid->tolerance;
}

static void add_whole_triangle(builder *job, uint32_t index)
{
    surface_triangle triangle = job->cut->solid->skin.triangles.items[index];

    for (int i = 0; i < 3; i++)
        triangle.wedges[i] = take_wedge(job, triangle.wedges[i]);

    if (!job->cut->facet_is_cut[triangle.facet])
        triangle.facet = NO_INDEX;

    job->skin->triangles.items[job->skin->triangles.count++] = triangle;
}

static void add_polygon(builder *job, const cut_polygon *polygon)
{
    const cut_state *cut = job->cut;
    const surface_triangle *source = &cut->solid->skin.triangles.items[polygon->triangle];
    const uint32_t *ids = cut->all.corners.items + polygon->first_corner;
    const uint8_t *places = cut->all.places.items + polygon->first_corner;
    surface_triangle triangle = *source;

    triangle.wedges[0] = triangle.wedges[2] = take_polygon_corner(job, source, ids[0], places[0]);

    for (uint32_t i = 1; i < polygon->corner_count; i++) {
        triangle.wedges[1] = triangle.wedges[2];
        triangle.wedges[2] = take_polygon_corner(job, source, ids[i], places[i]);
        job->needs_tidying |= are_too_close(job, triangle.wedges[1], triangle.wedges[2]);

        if (i > 1)
            job->skin->triangles.items[job->skin->triangles.count++] = triangle;
    }

    job->needs_tidying |= are_too_close(job, triangle.wedges[2], triangle.wedges[0]) ||
                          cut->solid->shares_facet[polygon->triangle];
}

/* UVs are those of the face's plane, measured from the solid's origin. */
static void choose_style(builder *job, uint32_t face_side)
{
    const placement *placed = &job->cut->placed;
    const uint32_t *cells = placed->cells.faces.items[face_side / 2].cells;
    affine gap = gap_between(&placed->cells, cells[face_side % 2], cells[1 - face_side % 2]);
    vec3 normal = plane_of_gap(placed, &gap).normal, across, up;

    plane_frame(normal, &across, &up);
    job->style = (cap_style){face_side, scaled(across, job->cut->desc->inside_uv_scale),
                             scaled(up, job->cut->desc->inside_uv_scale), narrow(normal)};
}

static uint32_t take_cap_corner(builder *job, uint32_t id, uint32_t facet, vec3f normal)
{
    known_point *at = take_cut_point(job, id);

    if (needs_wedge(at, facet, NO_INDEX)) {
        vec3 position = widen(job->skin->points.items[at->point]);
        float u = (float)dot(position, job->style.across), v = (float)dot(position, job->style.up);

        at->wedge = add_wedge(job, (wedge){at->point, normal, {u, v}, {255, 255, 255, 255}});
    }

    return at->wedge;
}

static bool is_rough(const cut_state *cut, const uint32_t ids[3])
{
    return ids[0] >= cut->first_rough_point || ids[1] >= cut->first_rough_point ||
           ids[2] >= cut->first_rough_point;
}

static void add_cap_side(builder *job, uint32_t side)
{
    const cut_state *cut = job->cut;
    const cap_triangle *cap = &cut->all.caps.items[side / 2];
    uint32_t neighbor = cut->piece_of[fragment_beside(cut, side ^ 1)];

    if (neighbor == job->piece)
        return;

    if (job->style.face_side != 2 * cap->face + side % 2)
        choose_style(job, 2 * cap->face + side % 2);

    /* Facets are numbered after the solid's: one for each plane and way to face, then one for each rough
       triangle. */
    const uint32_t ids[] = {cap->points[0], cap->points[1 + side % 2], cap->points[2 - side % 2]};
    uint32_t first_facet = first_polygon_element(cut);
    vec3f normal = job->style.normal;
    surface_triangle triangle = {
        .facet = first_facet + cut->face_planes[job->style.face_side],
        .tag = cut->drafts[neighbor].tag,
        .material = (uint16_t)cut->desc->inside_material,
    };

    if (is_rough(cut, ids)) {
        vec3 facing = unit(area_vector(widen(position_of(cut, ids[0])), widen(position_of(cut, ids[1])),
                                       widen(position_of(cut, ids[2]))));

        normal = taxicab_norm(facing) > 0 ? narrow(facing) : normal;
        triangle.facet = first_facet + 2 * cut->placed.cells.faces.count + side;
    }

    for (int i = 0; i < 3; i++)
        triangle.wedges[i] = take_cap_corner(job, ids[i], triangle.facet, normal);

    for (int i = 0; i < 3; i++)
        job->needs_tidying |= are_too_close(job, triangle.wedges[i], triangle.wedges[(i + 1) % 3]);

    job->skin->triangles.items[job->skin->triangles.count++] = triangle;
}

static const uint32_t *elements_of(const cut_state *cut, const fragment *part)
{
    return cut->elements_by_cell.members + part->first_element;
}

static scree_status reserve_skin(builder *job, const uint32_t *members, uint32_t count)
{
    const cut_state *cut = job->cut;
    uint64_t element_count = 0, polygon_count = 0, corner_count = 0, cap_count = 0;

    for (uint32_t i = 0; i < count; i++) {
        const fragment *part = &cut->all.fragments.items[members[i]];
        element_count += part->element_count;

        /* Whole triangles come first. */
        for (const uint32_t *element = elements_of(cut, part) + part->element_count;
             element > elements_of(cut, part) && *--element >= first_polygon_element(cut);) {
            if (*element >= first_cap_element(cut)) {
                cap_count++;
            } else {
                polygon_count++;
                corner_count += cut->all.polygons.items[*element - first_polygon_element(cut)].corner_count;
            }
        }
    }

    /* A cut point is a corner of a polygon, or else of at least one cap triangle. */
    uint64_t triangle_count = element_count + corner_count - 3 * polygon_count;
    uint64_t cut_point_count = corner_count + 3 * cap_count;

    if (cut_point_count > cut->all.points.count)
        cut_point_count = cut->all.points.count;

    TRY(table_create(&job->table, cut_point_count, job->scratch));
    TRY(LIST_RESERVE(job->scratch, &job->known, cut_point_count));
    TRY(LIST_RESERVE(job->scratch, &job->skin->points, 3 * triangle_count));
    TRY(LIST_RESERVE(job->scratch, &job->skin->wedges, 3 * triangle_count));
    return LIST_RESERVE(job->scratch, &job->skin->triangles, triangle_count);
}

scree_status build_piece_skin(const cut_state *cut, uint32_t piece, arena *scratch, surface *skin)
{
    const uint32_t *members = group_members(&cut->fragments_by_piece, piece);
    uint32_t count = group_size(&cut->fragments_by_piece, piece);
    builder job = {.cut = cut,
                   .piece = piece,
                   .skin = skin,
                   .scratch = scratch,
                   .style.face_side = NO_INDEX,
                   .needs_tidying = count > 1};

    *skin = (surface){.origin = cut->solid->skin.origin, .has_colors = cut->solid->skin.has_colors};
    TRY(reserve_skin(&job, members, count));

    for (uint32_t i = 0; i < count; i++) {
        const fragment *part = &cut->all.fragments.items[members[i]];

        for (const uint32_t *element = elements_of(cut, part);
             element < elements_of(cut, part) + part->element_count; element++) {
            if (*element < first_polygon_element(cut))
                add_whole_triangle(&job, *element);
            else if (*element < first_cap_element(cut))
                add_polygon(&job, &cut->all.polygons.items[*element - first_polygon_element(cut)]);
            else
                add_cap_side(&job, *element - first_cap_element(cut));
        }
    }

    return job.needs_tidying ? surface_tidy(skin, cut->solid->tolerance, scratch) : SCREE_OK;
}
