/* GEOS has no fill rules. Rings are therefore cut into faces at all their crossings, and each face is kept or
   dropped by the winding number of a point inside it. */

#include "support/map/oracle.h"

#include "support/map/maps.h"

#include <stdlib.h>

static void print_oracle_error(const char *format, ...) PRINTF_LIKE(1, 2);

static void print_oracle_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
}

static void start_oracle(void)
{
    static bool started;

    if (!started) {
        initGEOS(NULL, print_oracle_error);
        assert_int_equal(atexit(finishGEOS), 0);
        started = true;
    }
}

static GEOSGeometry *checked(GEOSGeometry *made)
{
    assert_that(made != NULL);
    return made;
}

/* Geometries on their way into a collection. */
typedef struct part_list {
    GEOSGeometry **items;
    uint32_t count;
} part_list;

static part_list parts_create(size_t capacity)
{
    start_oracle();
    return (part_list){.items = test_allocate(capacity, sizeof(GEOSGeometry *))};
}

static GEOSGeometry *parts_collect(part_list parts, int type)
{
    GEOSGeometry *collection = GEOSGeom_createCollection(type, parts.items, parts.count);
    free(parts.items);
    return checked(collection);
}

static GEOSGeometry *parts_unite(part_list parts, int type)
{
    GEOSGeometry *collection = parts_collect(parts, type);
    GEOSGeometry *united = checked(GEOSUnaryUnion(collection));

    GEOSGeom_destroy(collection);
    return united;
}

GEOSGeometry *oracle_empty(void)
{
    return parts_collect(parts_create(0), GEOS_MULTIPOLYGON);
}

static GEOSCoordSequence *closed_sequence(const scree_vec2 *points, uint32_t count)
{
    GEOSCoordSequence *sequence = GEOSCoordSeq_create(count + 1, 2);

    for (uint32_t i = 0; i <= count; i++)
        GEOSCoordSeq_setXY(sequence, i, points[i < count ? i : 0].x, points[i < count ? i : 0].y);

    return sequence;
}

static GEOSGeometry *polygon_from_outline(const scree_outline_data *outline, const scree_polygon *polygon)
{
    const scree_vec2 *points = &outline->points[polygon->first_point];
    part_list rings = parts_create(polygon->ring_count);

    for (uint32_t i = 0; i < polygon->ring_count; i++) {
        uint32_t size = outline->ring_sizes[polygon->first_ring + i];

        rings.items[rings.count++] = checked(GEOSGeom_createLinearRing(closed_sequence(points, size)));
        points += size;
    }

    GEOSGeometry *made = GEOSGeom_createPolygon(rings.items[0], rings.items + 1, rings.count - 1);
    free(rings.items);
    return checked(made);
}

GEOSGeometry *oracle_from_outline(const scree_outline_data *outline, uint32_t material)
{
    part_list polygons = parts_create(outline->polygon_count);

    for (uint32_t i = 0; i < outline->polygon_count; i++)
        if (outline->polygons[i].material == material)
            polygons.items[polygons.count++] = polygon_from_outline(outline, &outline->polygons[i]);

    return parts_collect(polygons, GEOS_MULTIPOLYGON);
}

static GEOSGeometry *faces_of(ring_set rings)
{
    part_list lines = parts_create(rings.ring_count);
    const scree_vec2 *points = rings.points;

    for (uint32_t i = 0; i < rings.ring_count; points += rings.sizes[i++])
        if (rings.sizes[i] >= 3)
            lines.items[lines.count++] = GEOSGeom_createLineString(closed_sequence(points, rings.sizes[i]));

    GEOSGeometry *noded = parts_unite(lines, GEOS_MULTILINESTRING);
    GEOSGeometry *faces = checked(GEOSPolygonize((const GEOSGeometry *[]){noded}, 1));

    GEOSGeom_destroy(noded);
    return faces;
}

static scree_vec2 point_inside(const GEOSGeometry *face)
{
    GEOSGeometry *inside = checked(GEOSPointOnSurface(face));
    scree_vec2 point = {0};

    assert_that(GEOSGeomGetX(inside, &point.x) && GEOSGeomGetY(inside, &point.y));
    GEOSGeom_destroy(inside);
    return point;
}

/* Drops the points and lines that a boolean leaves where shapes touch. Destroys its argument. */
static GEOSGeometry *keep_polygons(GEOSGeometry *mixed)
{
    int count = GEOSGetNumGeometries(mixed);
    part_list polygons = parts_create((size_t)count);

    for (int i = 0; i < count; i++) {
        const GEOSGeometry *part = GEOSGetGeometryN(mixed, i);

        if (GEOSGeomTypeId(part) == GEOS_POLYGON && !GEOSisEmpty(part))
            polygons.items[polygons.count++] = GEOSGeom_clone(part);
    }

    GEOSGeom_destroy(mixed);
    return parts_collect(polygons, GEOS_MULTIPOLYGON);
}

GEOSGeometry *oracle_from_rings(ring_set rings, int32_t fill_rule)
{
    GEOSGeometry *faces = faces_of(rings);
    int count = GEOSGetNumGeometries(faces);
    part_list filled = parts_create((size_t)count);

    for (int i = 0; i < count; i++) {
        const GEOSGeometry *face = GEOSGetGeometryN(faces, i);

        if (rings_contain(rings, fill_rule, point_inside(face)))
            filled.items[filled.count++] = GEOSGeom_clone(face);
    }

    GEOSGeom_destroy(faces);
    return keep_polygons(parts_unite(filled, GEOS_GEOMETRYCOLLECTION));
}

GEOSGeometry *oracle_from_edit(const scree_edit *edit)
{
    ring_storage storage;
    return oracle_from_rings(rings_of_edit(edit, &storage), edit->fill_rule);
}

/* In floating point, GEOS 3.13 can make invalid polygons of edges that nearly coincide. So it rounds to a
   grid, which is far finer than any map's. */
GEOSGeometry *oracle_combine(const GEOSGeometry *subject, int32_t op, const GEOSGeometry *shape)
{
    const double grid_step = 0x1p-28;

    GEOSGeometry *(*const booleans[])(const GEOSGeometry *, const GEOSGeometry *, double) = {
        [SCREE_ADD] = GEOSUnionPrec,
        [SCREE_SUBTRACT] = GEOSDifferencePrec,
        [SCREE_INTERSECT] = GEOSIntersectionPrec,
        [SCREE_XOR] = GEOSSymDifferencePrec,
    };

    assert_that(op >= SCREE_ADD && op <= SCREE_XOR);
    return keep_polygons(checked(booleans[op](subject, shape, grid_step)));
}

void oracle_apply(GEOSGeometry **subject, int32_t op, const GEOSGeometry *shape)
{
    GEOSGeometry *outcome = oracle_combine(*subject, op, shape);

    GEOSGeom_destroy(*subject);
    *subject = outcome;
}

double oracle_area(const GEOSGeometry *shape)
{
    double area = 0;
    assert_that(GEOSArea(shape, &area));
    return area;
}

double oracle_length(const GEOSGeometry *shape)
{
    double length = 0;
    assert_that(GEOSLength(shape, &length));
    return length;
}

void assert_valid_for_oracle(const GEOSGeometry *shape)
{
    if (GEOSisValid(shape) != 1)
        fail_with("GEOS finds the polygons invalid: %s", GEOSisValidReason(shape));
}

void assert_map_matches_oracle(const scree_world *map, uint32_t material, const GEOSGeometry *expected)
{
    map_outline outline = outline_of(map, true);
    GEOSGeometry *difference = oracle_from_outline(&outline.data, material);

    oracle_apply(&difference, SCREE_XOR, expected);
    assert_near(oracle_area(difference), 0, oracle_length(expected) * map_info_of(map).resolution);

    GEOSGeom_destroy(difference);
    scree_outline_destroy(outline.handle);
}
