/* Small pictures of the scene, under validation. The pilot sits at the origin, and looks along -Z. */

#include "flight.h"
#include "game/scene/scene.h"
#include "game/scene/vessel.h"
#include "render/support/props.h"

static const vec3 stage = {0, 6, -45}; /* in plain view of the pilot */

static studio *room;
static shipyard *yard;
static game_scene *shown;
static scree_mesh *ball_mesh;

static match_state played;
static thing_state rock;
static view seen;

TEST(a_scene_opens)
{
    scree_error error = {0};

    room = studio_open(128, 72, 1);
    assert_ok(renderer_set_quality(room->painter, QUALITY_LOW, 0, NULL));
    yard = shipyard_create(room->context, &error);
    shown = game_scene_create(room->context, room->painter, yard, &error);
    ball_mesh = mesh_of_shape(room->context, shape_moved(shape_sphere(12, 24), 1, (vec3){30, 0, 0}));
    assert_no_error(&error);

    assert_null(game_scene_create(room->context, room->painter, NULL, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
}

static void begin(void)
{
    game_scene_reset(shown);
    played = (match_state){.things = &rock};
    launch_ship(&played, 0, FACTION_VEIL, (vec3){0});
}

/* Its centre is far from its frame's origin, as that of a piece is. */
static void add_rock(thing_id id)
{
    placement frame = {minus(stage, (vec3){30, 0, 0}), NO_ROTATION};

    rock = (thing_state){
        .id = id, .mesh = ball_mesh, .at = frame, .before = frame, .center = stage, .radius = 12};
    played.thing_count = 1;
}

static void advance(camera_mode mode, faction showing, double share)
{
    assert_ok(
        game_scene_advance(shown, &(moment){.state = &played, .share = share}, mode, showing, &seen, NULL));
}

static void tick_with(const game_event *event)
{
    coast(&played);

    if (event)
        add_event(&played.events, event);

    assert_ok(game_scene_note_tick(shown, &played, NULL));
}

static void play(int ticks)
{
    while (ticks-- > 0) {
        tick_with(NULL);
        advance(CAMERA_CHASE, 0, 0);
    }
}

static picture picture_from(camera_mode mode, faction showing, double share)
{
    advance(mode, showing, share);
    renderer_begin(room->painter, &seen);
    assert_ok(game_scene_draw(shown, &(moment){.state = &played, .share = share}, NULL));
    return studio_take(room);
}

static picture chased(void)
{
    return picture_from(CAMERA_CHASE, 0, 1);
}

typedef struct change {
    uint32_t pixels;
    scree_vec2 middle;
} change;

/* Uses the second picture up. */
static change change_from(const picture *plain, picture taken)
{
    change found = {0};

    for (uint32_t y = 0; y < taken.height; y++) {
        for (uint32_t x = 0; x < taken.width; x++) {
            if (color_distance(picture_at(plain, x, y), picture_at(&taken, x, y)) > 24) {
                found.pixels++;
                found.middle.x += (x + 0.5 - found.middle.x) / found.pixels;
                found.middle.y += (y + 0.5 - found.middle.y) / found.pixels;
            }
        }
    }

    picture_destroy(&taken);
    return found;
}

static void assert_change_is_at(change found, vec3 point)
{
    scree_vec2 pixel;

    assert_that(found.pixels > 3 && camera_project(&seen.camera, room->width, room->height, point, &pixel));
    assert_near(hypot(found.middle.x - pixel.x, found.middle.y - pixel.y), 0, 3);
}

TEST(rock_is_bright_in_the_sun_and_readable_in_the_shade_against_a_dark_sky)
{
    begin();
    add_rock(1);

    picture taken = chased();
    uint32_t pixels = taken.width * taken.height;

    picture_show(&taken, "game-rock");
    assert_in_range(brightness_of(color_seen_at(&taken, &seen, plus(stage, (vec3){8, 4, 8}))), 90, 200);
    assert_in_range(brightness_of(color_seen_at(&taken, &seen, plus(stage, (vec3){-8, -2, 8.7}))), 25, 75);
    assert_that(picture_count(&taken, 0x000000FF, 50) > pixels / 3);
    picture_destroy(&taken);
}

TEST(debris_fades_by_shrinking_to_its_centre)
{
    begin();

    picture empty = chased();

    add_rock(1);

    change whole = change_from(&empty, chased());

    rock.fade = 0.8;

    change fading = change_from(&empty, chased());

    assert_change_is_at(fading, stage);
    assert_that(fading.pixels < whole.pixels / 4);
    rock.fade = 1;
    assert_int_equal(change_from(&empty, chased()).pixels, 0);
    picture_destroy(&empty);
}

TEST(a_ship_is_drawn_between_its_ticks_unless_it_is_cloaked_or_dead)
{
    ship_state *foe = &played.ships[1];

    begin();
    play(1);

    picture empty = chased();

    launch_ship(&played, 1, FACTION_DELVER, plus(stage, (vec3){30, 12, 0}));
    foe->before.position.x = -30;

    change plain = change_from(&empty, picture_from(CAMERA_CHASE, 0, 0.25));

    assert_change_is_at(plain, plus(stage, (vec3){-15, 12, 0}));
    foe->cloak = 1;
    assert_that(change_from(&empty, picture_from(CAMERA_CHASE, 0, 0.25)).pixels < plain.pixels / 2);

    foe->cloak = 0;
    foe->is_alive = false;
    tick_with(NULL);
    assert_that(change_from(&empty, chased()).pixels < 3);
    picture_destroy(&empty);
}

TEST(a_cloak_leaves_a_trace_for_its_own_side_alone)
{
    const ship_state *hidden = &played.ships[0];

    begin();
    launch_ship(&played, 1, FACTION_BASTION, stage);
    launch_ship(&played, 2, FACTION_REAVER, stage);
    played.ships[0].cloak = 1;

    for (int32_t watcher = 0; watcher < 2; watcher++)
        assert_near(conduct_of_ship(&(moment){&played, .ship = watcher}, hidden).cloak, 0.8, 0.1);

    assert_near(conduct_of_ship(&(moment){&played, .ship = 2}, hidden).cloak, 1, 0);
}

TEST(events_flare_up_where_they_happen_and_a_reset_forgets_them)
{
    const event_kind kinds[] = {EVENT_FIRED,  EVENT_TORPEDO_LAUNCHED, EVENT_BURST,
                                EVENT_BLAST,  EVENT_SHIP_HIT,         EVENT_SHIP_DESTROYED,
                                EVENT_CARVED, EVENT_SHATTERED,        EVENT_SHIP_SPAWNED};
    const vec3 spot = {-12, 9, -25};

    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        begin();
        launch_ship(&played, 1, FACTION_REAVER, spot);
        play(4);

        picture calm = chased();
        game_event event = {kinds[i], 1, .at = plus(spot, (vec3){0, 0, 9}), .direction = ASTERN, .amount = 6};

        tick_with(&event);
        play(1);

        change flare = change_from(&calm, chased());

        assert_that(flare.pixels > 0 && flare.middle.x < 0.45 * room->width);
        picture_destroy(&calm);
    }

    begin();

    picture calm = chased();

    tick_with(&(game_event){EVENT_BLAST, NO_SHIP, .at = stage, .amount = 30});
    begin();
    assert_that(change_from(&calm, chased()).pixels < 3);
    picture_destroy(&calm);
}

TEST(shots_beams_and_tethers_show)
{
    ship_state *pilot = &played.ships[0];
    const vec3 aside = {-20, 12, -30};

    begin();

    picture calm = chased();

    for (shot_kind kind = SHOT_BOLT; kind <= SHOT_TORPEDO; kind++) {
        played.shots[0] = (shot_state){
            1, kind, .at = aside, .before = aside, .velocity = minus(aside, seen.camera.at), .age = 1};
        played.shot_count = 1;
        assert_change_is_at(change_from(&calm, chased()), aside);
    }

    played.shot_count = 0;
    pilot->hook = (hook_state){HOOK_HOLDING, aside, aside, .length = 45};
    assert_that(change_from(&calm, chased()).pixels > 20);

    pilot->hook.phase = HOOK_STOWED;
    pilot->has_beam = true;
    pilot->beam_end = aside;
    assert_that(change_from(&calm, chased()).pixels > 60);
    picture_destroy(&calm);
}

/* With a frame in every so many ticks, or several in each. */
static view_camera camera_after_a_flight(camera_mode mode, int ticks_a_frame, int frames_a_tick)
{
    begin();
    launch_ship(&played, 1, FACTION_REAVER, stage);

    for (int tick = 1; tick <= 60; tick++) {
        played.ships[0].spin = (vec3){sin(0.1 * tick), 1.5, 0};
        played.ships[0].velocity.z = -tick;
        tick_with(tick == 55 ? &(game_event){EVENT_SHIP_HIT, .amount = BOLT_DAMAGE} : NULL);

        for (int frame = 1; frame <= frames_a_tick && tick % ticks_a_frame == 0; frame++)
            advance(mode, 0, 0.5 * frame / frames_a_tick);
    }

    return seen.camera;
}

TEST(no_camera_depends_on_the_frame_rate)
{
    for (camera_mode mode = CAMERA_CHASE; mode <= CAMERA_SHOWROOM; mode++) {
        view_camera slow = camera_after_a_flight(mode, 12, 1), fast = camera_after_a_flight(mode, 1, 4);

        assert_that(length_of(slow.at) > 1);
        assert_near(distance_between(slow.at, fast.at) + distance_between(slow.forward, fast.forward), 0, 0);
        assert_near(distance_between(slow.up, fast.up) + fabs(slow.field_of_view - fast.field_of_view), 0, 0);
    }
}

TEST(the_showroom_has_the_chosen_ship_right_of_the_middle)
{
    begin();

    picture first = picture_from(CAMERA_SHOWROOM, 0, 1);

    picture_show(&first, "game-showroom");

    for (faction which = 1; which < FACTION_COUNT; which++) {
        change other = change_from(&first, picture_from(CAMERA_SHOWROOM, which, 1));

        assert_that(other.pixels > room->width * room->height / 30);
        assert_in_range(other.middle.x, 0.58 * room->width, 0.8 * room->width);
    }

    picture_destroy(&first);
}

/* Rocks come and go far behind the camera, where they are simplified but cost little to draw. */
static uint64_t bytes_after_rounds(int rounds)
{
    while (rounds-- > 0) {
        add_rock(rock.id + 1);
        rock.center.z = rock.at.position.z = 400;
        tick_with(&(game_event){EVENT_SHATTERED, NO_SHIP, .at = rock.center, .amount = 10});
        play(TICKS_PER_SECOND);
        renderer_begin(room->painter, &seen);
        assert_ok(game_scene_draw(shown, &(moment){.state = &played, .share = 1}, NULL));
        studio_end(room);
    }

    scree_context_info info;

    assert_ok(scree_context_get_info(room->context, &info, NULL));
    return info.bytes + renderer_get_stats(room->painter).used_bytes;
}

TEST(memory_stays_flat_as_things_come_and_go)
{
    begin();
    rock.id = 0;

    uint64_t settled = bytes_after_rounds(10);

    assert_in_range(bytes_after_rounds(15), 0, settled + 4096);
}

TEST(it_closes_with_no_message_and_no_leak)
{
    game_scene_destroy(shown);
    game_scene_destroy(NULL);
    scree_mesh_release(ball_mesh);
    shipyard_destroy(yard);
    studio_close(room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_opens),
        cmocka_unit_test(rock_is_bright_in_the_sun_and_readable_in_the_shade_against_a_dark_sky),
        cmocka_unit_test(debris_fades_by_shrinking_to_its_centre),
        cmocka_unit_test(a_ship_is_drawn_between_its_ticks_unless_it_is_cloaked_or_dead),
        cmocka_unit_test(a_cloak_leaves_a_trace_for_its_own_side_alone),
        cmocka_unit_test(events_flare_up_where_they_happen_and_a_reset_forgets_them),
        cmocka_unit_test(shots_beams_and_tethers_show),
        cmocka_unit_test(no_camera_depends_on_the_frame_rate),
        cmocka_unit_test(the_showroom_has_the_chosen_ship_right_of_the_middle),
        cmocka_unit_test(memory_stays_flat_as_things_come_and_go),
        cmocka_unit_test(it_closes_with_no_message_and_no_leak),
    };

    return RUN_TESTS(tests);
}
