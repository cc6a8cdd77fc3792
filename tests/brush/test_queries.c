/* A level's queries agree with loops over all of its brushes and fragments. */

#include "core/space.h"
#include "support/allocator.h"
#include "support/brush/level_model.h"

#include <string.h>

enum {
    MOST_HITS = 400,
    MOST_BRUSHES = 200,
    FAMILY_COUNT = ALL_SHAPES + 1,
};

typedef struct hit_list {
    scree_level_hit items[MOST_HITS];
    uint32_t count;
} hit_list;

/* All that a level's brushes say of themselves. */
typedef struct inventory {
    scree_world *level;
    uint64_t ids[MOST_BRUSHES];
    brush_faces faces[MOST_BRUSHES];
    uint32_t count;
} inventory;

static inventory inventory_of(scree_world *level)
{
    inventory all = {.level = level};

    update_world(level);
    all.count = scree_level_get_brushes(level, all.ids, MOST_BRUSHES, NULL);
    assert_in_range(all.count, 1, MOST_BRUSHES);

    for (uint32_t i = 0; i < all.count; i++)
        all.faces[i] = faces_of(level, all.ids[i]);

    return all;
}

/* In two updates, so that the tree is both built and changed. */
static inventory seeded_level(brush_family family, uint64_t seed, level_model *model)
{
    scree_level_desc desc = model_level_desc();

    *model = model_of(new_level(&desc), family, 20, seed);
    queue_random_changes(model, 40);
    update_world(model->level);
    queue_random_changes(model, 20);
    return inventory_of(model->level);
}

static void inventory_destroy(inventory *all)
{
    for (uint32_t i = 0; i < all->count; i++)
        scree_faces_destroy(all->faces[i].handle);

    scree_world_destroy(all->level);
}

/* Each coordinate is a multiple of `step`, up to `steps` of them either way. */
static vec3 lattice_point(random_stream *random, uint32_t steps, double step)
{
    double parts[3];

    for (int axis = 0; axis < 3; axis++)
        parts[axis] = ((double)random_below(random, 2 * steps + 1) - steps) * step;

    return (vec3){parts[0], parts[1], parts[2]};
}

static void find_hits(const scree_world *level, scree_ray ray, uint32_t capacity, hit_list *hits)
{
    scree_error error = {0};

    hits->count = scree_level_query_ray(level, &ray, hits->items, capacity, &error);
    assert_no_error(&error);
}

static bool fragment_holds(const scree_faces_data *faces, const scree_fragment *fragment, vec3 point)
{
    const vec3 *corners = &faces->points[fragment->first_point];
    vec3 normal = faces->faces[fragment->face].plane.normal;

    for (uint32_t i = 0; i < fragment->point_count; i++)
        if (dot(area_vector(corners[i], corners[(i + 1) % fragment->point_count], point), normal) < 0)
            return false;

    return true;
}

static void try_fragment(const scree_faces_data *faces, const scree_fragment *fragment, uint64_t brush,
                         scree_ray ray, hit_list *hits)
{
    scree_plane plane = faces->faces[fragment->face].plane;
    double rate = dot(plane.normal, unit(ray.direction));
    double distance = fabs(rate) > 1e-12 ? (plane.offset - dot(plane.normal, ray.from)) / rate : -1;
    vec3 point = plus(ray.from, scaled(unit(ray.direction), distance));

    if (!fragment->is_drawn || distance < 0 || !fragment_holds(faces, fragment, point))
        return;

    uint32_t place = hits->count++, volumes[2] = {fragment->front_volume, fragment->back_volume};
    assert_that(place < MOST_HITS);

    for (; place > 0 && hits->items[place - 1].distance > distance; place--)
        hits->items[place] = hits->items[place - 1];

    hits->items[place] = (scree_level_hit){.brush = brush,
                                           .face = fragment->face,
                                           .volume_before = volumes[rate > 0],
                                           .volume_after = volumes[rate < 0],
                                           .distance = distance,
                                           .point = point,
                                           .normal = scaled(plane.normal, fragment->is_flipped ? -1 : 1)};
}

/* The loop's ray starts `nudge` away, so that doubles can decide what the level decides by its rule. */
static uint32_t check_against_loop(const inventory *all, scree_ray ray, vec3 nudge, double tolerance)
{
    hit_list found, expected = {.count = 0};

    find_hits(all->level, ray, MOST_HITS, &found);
    ray.from = plus(ray.from, nudge);

    for (uint32_t i = 0; i < all->count; i++)
        for (uint32_t k = 0; k < all->faces[i].data.fragment_count; k++)
            try_fragment(&all->faces[i].data, &all->faces[i].data.fragments[k], all->ids[i], ray, &expected);

    assert_int_equal(found.count, expected.count);

    for (uint32_t i = 0; i < found.count; i++) {
        const scree_level_hit *a = &found.items[i], *b = &expected.items[i];

        assert_that(a->brush == b->brush && a->face == b->face);
        assert_that(a->volume_before == b->volume_before && a->volume_after == b->volume_after);
        assert_near(a->distance, b->distance, tolerance);
        assert_near(length_of(minus(a->point, b->point)), 0, tolerance);
        assert_near(length_of(minus(a->normal, b->normal)), 0, 1e-12);
    }

    return found.count;
}

TEST(rays_in_general_position_hit_what_a_loop_over_all_fragments_does)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        level_model model;
        inventory all =
            seeded_level((brush_family[]){GRID_BOXES, DECIMAL_BOXES, ALL_SHAPES}[seed % 3], seed, &model);
        uint32_t hit_count = 0;

        for (int i = 0; i < 150; i++) {
            vec3 from = lattice_point(&model.random, 100000000, 1e-7);
            vec3 to = lattice_point(&model.random, 30000000, 1e-7);

            hit_count += check_against_loop(&all, (scree_ray){from, minus(to, from), 0}, (vec3){0}, 1e-8);
        }

        assert_that(hit_count > 0);
        inventory_destroy(&all);
    }
}

TEST(rays_along_faces_and_edges_and_through_corners_pass_a_hair_aside)
{
    uint32_t hit_count = 0;

    for (uint64_t seed = 0; seed < 8; seed++) {
        level_model model;
        inventory all = seeded_level(GRID_BOXES, seed, &model);

        for (int i = 0; i < 400; i++) {
            vec3 from = lattice_point(&model.random, 5, 1), direction = lattice_point(&model.random, 2, 1);

            if (taxicab_norm(direction) > 0)
                hit_count +=
                    check_against_loop(&all, (scree_ray){from, direction, 0}, (vec3){1e-3, 1e-6, 1e-9}, 0.01);
        }

        inventory_destroy(&all);
    }

    assert_that(hit_count > 1000);
}

/* Each hit leads on from where the last one led, from the start's volume to the void. */
static void check_chain(const level_model *model, scree_ray ray)
{
    scree_level_sample start = level_sample_at(model->level, ray.from.x, ray.from.y, ray.from.z);
    const scree_level_hit *entry = NULL;
    uint32_t volume = start.volume;
    hit_list hits, nearest;

    find_hits(model->level, ray, MOST_HITS, &hits);

    for (const scree_level_hit *hit = hits.items; hit < hits.items + hits.count; hit++) {
        assert_that(model_rank(hit->volume_before) == model_rank(volume));
        assert_that(model_rank(hit->volume_after) != model_rank(volume));
        assert_that(hit->distance >= (hit > hits.items ? hit[-1].distance : 0));
        volume = hit->volume_after;
        entry = !entry && model_is_solid(volume) ? hit : entry;
    }

    assert_that(model_rank(volume) == model_rank(model->void_volume));

    find_hits(model->level, ray, 2, &nearest);
    assert_int_equal(nearest.count, hits.count < 2 ? hits.count : 2);
    assert_that(memcmp(nearest.items, hits.items, nearest.count * sizeof hits.items[0]) ==
                0); /* NOLINT: the same bits */

    scree_hit solid = hit_of(model->level, ray);

    if (model_is_solid(start.volume)) {
        assert_that(solid.is_found && solid.distance == 0 && taxicab_norm(solid.normal) == 0);
        assert_that(solid.material == start.material && (solid.chunk == 0) == (start.brush == 0));
    } else if (entry) {
        assert_that(solid.is_found && solid.material == entry->material && solid.chunk != 0);
        assert_that(dot(solid.normal, entry->normal) > 0.999);
        assert_near(solid.distance, entry->distance, 1e-9);
    } else {
        assert_that(!solid.is_found);
    }
}

TEST(no_ray_slips_through_an_edge_or_a_corner_or_meets_it_twice)
{
    for (uint64_t seed = 0; seed < 16; seed++) {
        level_model model;
        inventory all = seeded_level(seed % FAMILY_COUNT, seed, &model);

        for (int i = 0; i < 400; i++) {
            const scree_faces_data *faces = &all.faces[random_below(&model.random, all.count)].data;
            const scree_fragment *fragment =
                &faces->fragments[random_below(&model.random, faces->fragment_count)];
            vec3 a = faces->points[fragment->first_point], b = faces->points[fragment->first_point + 1];
            vec3 elsewhere = lattice_point(&model.random, 100, 0.1);
            const vec3 starts[] = {elsewhere, elsewhere, mix(a, b, -2), a};
            const vec3 targets[] = {a, mix(a, b, 0.5), b, elsewhere};
            scree_ray ray = {starts[i % 4], minus(targets[i % 4], starts[i % 4]), 0};

            if (taxicab_norm(ray.direction) > 0)
                check_chain(&model, ray);
        }

        inventory_destroy(&all);
    }
}

/* Doubles cannot tell these rays apart at the box's edge. */
TEST(a_ray_that_misses_by_one_fine_step_misses)
{
    scree_world *level = new_level(NULL);
    hit_list hits;

    add_brush(level, box_brush(9999990, 10000000, -1, 10000000, 10000010, 1));
    update_world(level);

    find_hits(level, (scree_ray){{0, 1e-10, 0}, {0.3, 0.3, 0}, 0}, MOST_HITS, &hits);
    assert_that(hits.count == 2 && hits.items[0].face == 2 && hits.items[1].face == 1);
    assert_near(hits.items[0].distance, sqrt(2) * 1e7, 1e-6);

    find_hits(level, (scree_ray){{0, -1e-10, 0}, {0.3, 0.3, 0}, 0}, MOST_HITS, &hits);
    assert_int_equal(hits.count, 0);

    /* It sinks into the top by one step in ten units. */
    find_hits(level, (scree_ray){{9999990, 10000005, 1.0000000001}, {20, 0, -4e-10}, 0}, MOST_HITS, &hits);
    assert_that(hits.count == 2 && hits.items[0].face == 5);
    assert_near(hits.items[0].distance, 5, 1e-12);
    scree_world_destroy(level);
}

TEST(a_ray_through_many_slabs_gives_the_nearest_within_its_reach)
{
    const double lengths[] = {1e-300, 1e-3, 1, 1e300};
    const uint32_t capacities[] = {0, 1, 63, 64, 65, 128, MOST_HITS};
    scree_world *level = new_level(NULL);
    hit_list hits;

    for (int i = 0; i < 100; i++)
        add_brush(level, made_of(3, box_brush(2 * (i * 37 % 100) + 1, -1, -1, 2 * (i * 37 % 100) + 2, 1, 1)));

    update_world(level);

    for (size_t i = 0; i < COUNT_OF(capacities); i++) {
        find_hits(level, (scree_ray){{0}, {lengths[i % 4], 0, 0}, 150}, capacities[i], &hits);
        assert_int_equal(hits.count, capacities[i] < 150 ? capacities[i] : 150);

        for (uint32_t k = 0; k < hits.count; k++) {
            assert_that(hits.items[k].face == k % 2 && hits.items[k].material == 3);
            assert_near(hits.items[k].distance, k + 1, 1e-12);
        }
    }

    assert_that(hit_of(level, (scree_ray){{0}, {3, 0, 0}, 1}).is_found);
    assert_that(!hit_of(level, (scree_ray){{0}, {3, 0, 0}, 0.999999}).is_found);
    scree_world_destroy(level);
}

/* So many craters divide the wall into several chunks. */
TEST(rays_find_the_right_chunk_of_a_busy_wall)
{
    scree_world *level = new_level(NULL);
    random_stream random = {5};

    add_brush(level, box_brush(-20, -20, -1, 20, 20, 0));

    for (int i = 1; i < MOST_BRUSHES; i++) {
        vec3 at = lattice_point(&random, 1900, 0.01);

        add_brush(level, filling(SCREE_VOLUME_AIR, box_brush(at.x, at.y, -0.5, at.x + 1, at.y + 1, 1)));
    }

    inventory all = inventory_of(level);
    assert_that(world_info_of(level).chunk_count > MOST_BRUSHES);

    for (int i = 0; i < 200; i++) {
        vec3 to = lattice_point(&random, 190000000, 1e-7), from = {0.123, 0.456, i % 2 ? 30 : -0.75};
        scree_ray ray = {from, minus((vec3){to.x, to.y, 0}, from), 0};
        scree_hit hit = hit_of(level, ray);
        vec3 margin = {1e-6, 1e-6, 1e-6};
        scree_box around = {minus(hit.point, margin), plus(hit.point, margin)};
        scree_feed *feed = scree_feed_create_collision(level, NULL);
        bool is_fed = false;

        assert_that(hit.is_found && check_against_loop(&all, ray, (vec3){0}, 1e-8) > 0);
        assert_ok(scree_feed_set_region(feed, 0, &around, NULL));

        for (scree_change change; scree_feed_next(feed, &change);)
            is_fed |= change.chunk == hit.chunk;

        assert_that(is_fed);
        scree_feed_destroy(feed);
    }

    inventory_destroy(&all);
}

TEST(a_region_in_a_solid_void_gets_the_chunks_whose_colliders_reach_it)
{
    scree_world *level =
        new_level(&(scree_level_desc){.void_volume = SCREE_VOLUME_SOLID, .void_thickness = 3});
    scree_feed *feed = scree_feed_create_collision(level, NULL);
    scree_change change;

    add_brush(level, filling(SCREE_VOLUME_AIR, box_brush(0, 0, 0, 1, 1, 1)));
    update_world(level);

    assert_ok(scree_feed_set_region(feed, 0, &(scree_box){{4.1, 0, 0}, {INFINITY, 1, 1}}, NULL));
    assert_that(!scree_feed_next(feed, &change));
    assert_ok(scree_feed_set_region(feed, 0, &(scree_box){{3.9, 0, 0}, {INFINITY, 1, 1}}, NULL));
    assert_that(scree_feed_next(feed, &change) && change.kind == SCREE_CHUNK_ADDED);
    scree_world_destroy(level);
}

static bool can_make(const scree_brush_desc *desc, uint32_t volume)
{
    if (desc->action != SCREE_BRUSH_TABLE)
        return desc->volume == volume && (desc->action == SCREE_BRUSH_FILL || desc->from_volume != volume);

    for (uint32_t from = 0; from < SCREE_MAX_VOLUMES; from++)
        if (from != volume && desc->table[from] == volume)
            return true;

    return false;
}

/* The last brush around the point that makes its volume, even if it found that volume there already. */
static uint64_t maker_in_model(const level_model *model, vec3 point, uint32_t volume)
{
    const model_brush *last = NULL;

    for (const model_brush *brush = model->brushes; brush < model->brushes + model->brush_count; brush++)
        if (depth_in_brush(brush, point) < 0 && can_make(&brush->desc, volume) &&
            (!last || brush->desc.time >= last->desc.time))
            last = brush;

    return last ? last->id : 0;
}

TEST(points_hold_what_the_brushes_put_there_in_order)
{
    uint32_t made_count = 0;

    for (uint64_t seed = 0; seed < 16; seed++) {
        level_model model;
        inventory all = seeded_level(seed % FAMILY_COUNT, seed, &model);

        for (int i = 0; i < 500; i++) {
            /* Among boxes on the grid, these lie on faces, edges and corners. */
            bool is_on_grid = model.family == GRID_BOXES;
            vec3 point = lattice_point(&model.random, is_on_grid ? 5 : 5000, is_on_grid ? 1 : 0.001);
            vec3 clear = is_on_grid ? plus(point, (vec3){0.1, 0.1, 0.1}) : point;
            scree_level_sample expected, found = level_sample_at(all.level, point.x, point.y, point.z);
            scree_sample plain;

            if (!model_sample(&model, clear, &expected))
                continue;

            assert_int_equal(found.volume, expected.volume);
            assert_int_equal(found.brush, maker_in_model(&model, clear, expected.volume));
            assert_ok(scree_world_query_point(all.level, &point, &plain, NULL));
            assert_that(plain.is_solid == model_is_solid(expected.volume));
            assert_that(!plain.is_solid ||
                        (plain.material == expected.material && found.material == plain.material));
            made_count += found.brush != 0;
        }

        assert_int_equal(level_sample_at(all.level, 0, -1e300, 0).volume, model.void_volume);
        inventory_destroy(&all);
    }

    assert_that(made_count > 500);
}

TEST(a_point_on_a_slope_or_at_a_decimal_lies_a_hair_along_x)
{
    scree_world *level = new_level(NULL);

    add_brush(level, shape_brush(SCREE_BRUSH_WEDGE, (scree_box){{0.3, 0, 0}, {1, 0.7, 1}}, 0));
    update_world(level);

    assert_int_equal(level_sample_at(level, 0.1 + 0.2, 0, 0).volume, SCREE_VOLUME_SOLID);
    assert_int_equal(level_sample_at(level, 0.7, 0.4, 0.5).volume, SCREE_VOLUME_SOLID);
    assert_int_equal(level_sample_at(level, 0.7, 0.4000000001, 0.5).volume, SCREE_VOLUME_AIR);
    assert_int_equal(level_sample_at(level, 0.7, 0.1, 1).volume, SCREE_VOLUME_AIR);
    scree_world_destroy(level);
}

/* Each table takes v to 3 v + its time, modulo 32, so every one of them counts, and so does their order. */
TEST(a_point_in_a_deep_stack_meets_every_brush_in_order)
{
    enum {
        DEPTH = 150,
        FILLED_AT = 70
    };

    scree_world *level = new_level(NULL);
    uint32_t volumes[2] = {0};

    for (int32_t i = 0; i < DEPTH; i++) {
        scree_brush_desc desc = at_time(i * 67 % DEPTH, box_brush(-1 - i, -1, -1, 2, 1, 1));

        desc.action = SCREE_BRUSH_TABLE;

        for (int32_t volume = 0; volume < SCREE_MAX_VOLUMES; volume++)
            desc.table[volume] = (uint8_t)((3 * volume + desc.time) % SCREE_MAX_VOLUMES);

        add_brush(level, desc);

        for (int side = 0; side < 2; side++)
            volumes[side] = (3 * volumes[side] + (uint32_t)i) % SCREE_MAX_VOLUMES;

        volumes[1] = i == FILLED_AT ? 7 : volumes[1];
    }

    add_brush(level, at_time(FILLED_AT, filling(7, box_brush(1, -1, -1, 2, 1, 1))));
    update_world(level);

    assert_int_equal(level_sample_at(level, 0, 0, 0).volume, volumes[0]);
    assert_int_equal(level_sample_at(level, 1.5, 0, 0).volume, volumes[1]);
    scree_world_destroy(level);
}

static void check_box_query(const inventory *all, scree_box box, uint32_t capacity)
{
    uint64_t found[MOST_BRUSHES + 1] = {0};
    uint32_t total = scree_level_query_box(all->level, &box, capacity ? found : NULL, capacity, NULL),
             count = 0;

    for (uint32_t i = 0; i < all->count; i++)
        if (boxes_touch(&box, &all->faces[i].data.bounds) && count++ < capacity)
            assert_int_equal(found[count - 1], all->ids[i]);

    assert_that(total == count && found[count < capacity ? count : capacity] == 0);
}

/* It looks along -Z, and sees just the box. */
static scree_frustum camera_on(scree_box box)
{
    vec3 size = box_size(box), center = box_center(box);

    return (scree_frustum){.view_projection = {[0] = 2 / size.x,
                                               [5] = 2 / size.y,
                                               [10] = -1 / size.z,
                                               [12] = -2 * center.x / size.x,
                                               [13] = -2 * center.y / size.y,
                                               [14] = box.max.z / size.z,
                                               [15] = 1}};
}

TEST(boxes_and_frustums_give_the_lowest_ids_of_the_brushes_that_they_meet)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        level_model model;
        inventory all = seeded_level(seed % FAMILY_COUNT, seed, &model);

        for (uint32_t i = 0; i < 200; i++) {
            vec3 a = lattice_point(&model.random, 6, 1), b = lattice_point(&model.random, 6, 1);
            scree_box bounds = all.faces[i % all.count].data.bounds;
            vec3 beyond = {nextafter(bounds.max.x, INFINITY), bounds.max.y, bounds.max.z};

            check_box_query(&all, box_with_point((scree_box){a, a}, b), i % 2 ? i % 9 : MOST_BRUSHES);
            check_box_query(&all, (scree_box){bounds.max, bounds.max}, MOST_BRUSHES);
            check_box_query(&all, (scree_box){beyond, {INFINITY, INFINITY, INFINITY}}, MOST_BRUSHES);

            scree_box seen = box_with_point((scree_box){a, a}, plus(b, (vec3){0.123, 0.123, 0.123}));
            seen = (scree_box){minus(seen.min, (vec3){0.0517, 0.0517, 0.0517}),
                               plus(seen.max, (vec3){0.0517, 0.0517, 0.0517})};

            scree_frustum camera = camera_on(seen);
            uint64_t in_box[MOST_BRUSHES] = {0}, in_view[MOST_BRUSHES] = {0};

            assert_int_equal(scree_level_query_frustum(all.level, &camera, in_view, i % 30, NULL),
                             scree_level_query_box(all.level, &seen, in_box, i % 30, NULL));
            assert_memory_equal(in_view, in_box, sizeof in_box);
        }

        inventory_destroy(&all);
    }
}

TEST(an_edit_of_many_parts_is_reported_once_and_no_query_allocates)
{
    test_allocator allocator = {0};
    scree_context_desc desc = test_allocator_desc(&allocator, 1);
    scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
    scree_world *level = scree_level_create(context, NULL, NULL);
    scree_box everything = {{-9, -9, -9}, {9, 9, 9}};
    scree_frustum camera = camera_on(everything);
    uint64_t ids[3];
    hit_list hits;

    add_brush(level, box_brush(-4, -4, -4, 4, 4, 4));
    apply_edit(level,
               (scree_edit){.op = SCREE_INTERSECT, .shape = SCREE_BOX, .at = {-1, -1, -1}, .to = {1, 1, 1}});

    uint64_t requests = allocator.requests;

    assert_int_equal(scree_level_query_box(level, &everything, ids, 3, NULL), 2);
    assert_that(ids[0] == 1 && ids[1] == 2);
    assert_int_equal(scree_level_query_frustum(level, &camera, ids, 3, NULL), 2);

    for (int i = 0; i < 27; i++) {
        vec3 point = scaled((vec3){i % 3 - 1, (int)(i / 3) % 3 - 1, (int)(i / 9) - 1}, 3);

        if (taxicab_norm(point) > 0)
            assert_int_equal(scree_level_query_box(level, &(scree_box){point, point}, NULL, 0, NULL), 2);
    }

    find_hits(level, (scree_ray){{-9, 0, 0}, {1, 0, 0}, 0}, MOST_HITS, &hits);
    assert_that(hits.count == 2 && hits.items[0].brush == 2 && hits.items[0].distance == 8);
    assert_int_equal(level_sample_at(level, 2, 2, 2).brush, 2);
    assert_int_equal(allocator.requests, requests);

    scree_world_destroy(level);
    scree_context_destroy(context);
}

#define assert_refused(call, code)  \
    do {                            \
        assert_int_equal(call, 0);  \
        assert_error(&error, code); \
    } while (0)

TEST(bad_rays_are_refused)
{
    const scree_ray good = {{0, 0, 0}, {1, 0, 0}, 0}, distant = {{0, 0, 1e9}, {0, 0, -1}, 0};
    const scree_ray bad[] = {{{NAN, 0, 0}, {1, 0, 0}, 0},
                             {{0, 0, 0}, {0, INFINITY, 0}, 0},
                             {{0, 0, 0}, {0, 0, 0}, 0},
                             {{0, 0, 0}, {1, 0, 0}, -1},
                             {{0, 0, 0}, {1, 0, 0}, NAN}};
    scree_world *level = new_level(NULL), *map = new_map(NULL);
    scree_error error = {0};
    scree_level_hit hit;

    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_refused(scree_level_query_ray(level, &bad[i], &hit, 1, &error), SCREE_INVALID_ARGUMENT);

    assert_refused(scree_level_query_ray(NULL, &good, &hit, 1, &error), SCREE_INVALID_ARGUMENT);
    assert_refused(scree_level_query_ray(level, NULL, &hit, 1, &error), SCREE_INVALID_ARGUMENT);
    assert_refused(scree_level_query_ray(level, &good, NULL, 1, &error), SCREE_INVALID_ARGUMENT);
    assert_refused(scree_level_query_ray(map, &good, &hit, 1, &error), SCREE_UNSUPPORTED);
    assert_refused(scree_level_query_ray(level, &distant, &hit, 1, &error), SCREE_OUT_OF_RANGE);
    assert_int_equal(scree_world_query_ray(level, &distant, &(scree_hit){0}, NULL), SCREE_OUT_OF_RANGE);

    assert_that(scree_level_query_ray(level, &good, &hit, 1, &error) == 0 && !hit_of(level, good).is_found);
    assert_no_error(&error);
    scree_world_destroy(level);
    scree_world_destroy(map);
}

TEST(bad_points_boxes_and_frustums_are_refused)
{
    const scree_box box = {{0}, {1, 1, 1}};
    const scree_frustum camera = camera_on(box), blank = {0}, broken = {.view_projection = {1, NAN}};
    scree_world *level = new_level(NULL), *map = new_map(NULL);
    scree_error error = {0};
    scree_level_sample sample;

    assert_int_equal(scree_level_query_point(NULL, &box.min, &sample, NULL), SCREE_INVALID_ARGUMENT);
    assert_int_equal(scree_level_query_point(level, NULL, &sample, NULL), SCREE_INVALID_ARGUMENT);
    assert_int_equal(scree_level_query_point(level, &box.min, NULL, NULL), SCREE_INVALID_ARGUMENT);
    assert_int_equal(scree_level_query_point(level, &(vec3){0, NAN, 0}, &sample, NULL),
                     SCREE_INVALID_ARGUMENT);
    assert_int_equal(scree_level_query_point(map, &box.min, &sample, NULL), SCREE_UNSUPPORTED);

    assert_refused(scree_level_query_box(level, NULL, NULL, 0, &error), SCREE_INVALID_ARGUMENT);
    assert_refused(scree_level_query_box(level, &box, NULL, 1, &error), SCREE_INVALID_ARGUMENT);
    assert_refused(scree_level_query_box(level, &(scree_box){box.max, box.min}, NULL, 0, &error),
                   SCREE_INVALID_ARGUMENT);
    assert_refused(scree_level_query_box(map, &box, NULL, 0, &error), SCREE_UNSUPPORTED);

    assert_refused(scree_level_query_frustum(level, NULL, NULL, 0, &error), SCREE_INVALID_ARGUMENT);
    assert_refused(scree_level_query_frustum(level, &camera, NULL, 1, &error), SCREE_INVALID_ARGUMENT);
    assert_refused(scree_level_query_frustum(level, &blank, NULL, 0, &error), SCREE_INVALID_ARGUMENT);
    assert_refused(scree_level_query_frustum(level, &broken, NULL, 0, &error), SCREE_INVALID_ARGUMENT);
    assert_refused(scree_level_query_frustum(map, &camera, NULL, 0, &error), SCREE_UNSUPPORTED);

    scree_world_destroy(level);
    scree_world_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_in_general_position_hit_what_a_loop_over_all_fragments_does),
        cmocka_unit_test(rays_along_faces_and_edges_and_through_corners_pass_a_hair_aside),
        cmocka_unit_test(no_ray_slips_through_an_edge_or_a_corner_or_meets_it_twice),
        cmocka_unit_test(a_ray_that_misses_by_one_fine_step_misses),
        cmocka_unit_test(a_ray_through_many_slabs_gives_the_nearest_within_its_reach),
        cmocka_unit_test(rays_find_the_right_chunk_of_a_busy_wall),
        cmocka_unit_test(a_region_in_a_solid_void_gets_the_chunks_whose_colliders_reach_it),
        cmocka_unit_test(points_hold_what_the_brushes_put_there_in_order),
        cmocka_unit_test(a_point_on_a_slope_or_at_a_decimal_lies_a_hair_along_x),
        cmocka_unit_test(a_point_in_a_deep_stack_meets_every_brush_in_order),
        cmocka_unit_test(boxes_and_frustums_give_the_lowest_ids_of_the_brushes_that_they_meet),
        cmocka_unit_test(an_edit_of_many_parts_is_reported_once_and_no_query_allocates),
        cmocka_unit_test(bad_rays_are_refused),
        cmocka_unit_test(bad_points_boxes_and_frustums_are_refused),
    };

    return RUN_TESTS(tests);
}
