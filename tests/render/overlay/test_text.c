/* Text and panels, in pictures. */

#include "core/context.h"
#include "render/overlay/font.h"
#include "render/support/studio.h"

#define BLACK 0x000000FFU
#define WHITE 0xFFFFFFFFU
#define RED 0xE02010FFU

enum {
    WIDTH = 192,
    HEIGHT = 128,
};

/* Around the pixels that are nearer to white than to black. The right and bottom are just beyond them. */
typedef struct ink_box {
    uint32_t left, top, right, bottom;
} ink_box;

static studio *room;

static void begin(uint32_t background)
{
    renderer_begin(room->painter, &(view){.camera.forward = {0, 0, -1}, .background = background});
}

static picture take_text(const char *text, text_style style)
{
    begin(BLACK);
    draw_text(room->painter, text, &style);
    return studio_take(room);
}

static ink_box find_ink(const char *text, text_style style)
{
    picture taken = take_text(text, style);
    ink_box ink = {WIDTH, HEIGHT, 0, 0};

    for (uint32_t y = 0; y < HEIGHT; y++)
        for (uint32_t x = 0; x < WIDTH; x++)
            if (color_distance(picture_at(&taken, x, y), WHITE) < 128)
                ink = (ink_box){x < ink.left ? x : ink.left, y < ink.top ? y : ink.top,
                                x < ink.right ? ink.right : x + 1, y + 1};

    picture_destroy(&taken);
    return ink;
}

static bool look_alike(const char *first, const char *second)
{
    picture a = take_text(first, (text_style){0}), b = take_text(second, (text_style){0});
    bool are_alike = picture_differences(&a, &b, 0) == 0;

    assert_true(picture_count(&a, BLACK, 0) < WIDTH * HEIGHT);
    picture_destroy(&a);
    picture_destroy(&b);
    return are_alike;
}

TEST(text_lies_where_its_style_and_its_width_say)
{
    text_style style = {.x = 96, .y = 30, .size = 24};
    uint32_t width = (uint32_t)text_width(room->painter, "HOME", &style);
    ink_box ink = find_ink("HOME", style);

    assert_in_range(ink.left, 96, 99);
    assert_in_range(ink.right, 96 + width - 3, 96 + width);
    assert_in_range(ink.top, 31, 36);
    assert_in_range(ink.bottom, 48, 52);

    style.anchor = 1;

    ink_box lines = find_ink("H\nHOME", style);

    assert_in_range(lines.left, ink.left - width - 1, ink.left - width);
    assert_in_range(lines.right, 93, 96);
    assert_int_equal(lines.bottom, ink.bottom + 24);
}

TEST(widths_are_kerned_and_those_of_the_widest_line)
{
    renderer *painter = room->painter;
    const text_style plain = {0}, bold = {.is_bold = true}, large = {.size = 36};
    float pair = text_width(painter, "AV", &plain);

    assert_true(pair < text_width(painter, "A", &plain) + text_width(painter, "V", &plain) - 0.5F);
    assert_true(text_width(painter, "AV", &bold) > pair + 1);
    assert_true(text_width(painter, "AV", &large) == 2 * pair);
    assert_true(text_width(painter, "A\nAV\n", &plain) == pair);
    assert_true(text_width(painter, "", &plain) == 0);
}

TEST(large_text_has_edges_one_pixel_wide)
{
    picture taken = take_text("HO", (text_style){.x = 10, .y = 10, .size = 100});
    uint32_t full = 0, partial = 0;

    /* The row crosses four stems. */
    for (uint32_t x = 0; x < WIDTH; x++) {
        uint32_t color = picture_at(&taken, x, 70);

        full += color == WHITE;
        partial += color != WHITE && color != BLACK;
    }

    picture_show(&taken, "large_text");
    assert_in_range(full, 28, 38);
    assert_in_range(partial, 1, 10);
    picture_destroy(&taken);
}

TEST(small_text_stands_on_a_row_of_pixels)
{
    picture taken = take_text("z", (text_style){.x = 10.3F, .y = 10.4F, .size = 12});
    ink_box ink = find_ink("z", (text_style){.x = 10.3F, .y = 10.4F, .size = 12});

    for (uint32_t x = 0; x < WIDTH; x++) {
        assert_true(color_distance(picture_at(&taken, x, ink.top - 1), BLACK) < 16);
        assert_true(color_distance(picture_at(&taken, x, ink.bottom), BLACK) < 16);
    }

    assert_int_equal(ink.bottom - ink.top, 6);
    picture_destroy(&taken);
}

TEST(text_shows_on_its_own_color)
{
    const uint32_t colors[] = {WHITE, BLACK};

    for (size_t i = 0; i < 2; i++) {
        begin(colors[i]);
        draw_text(room->painter, "Readable", &(text_style){.x = 10, .y = 10, .color = colors[i]});

        picture taken = studio_take(room);

        assert_true(WIDTH * HEIGHT - picture_count(&taken, colors[i], 40) > 100);
        picture_destroy(&taken);
    }
}

TEST(bad_bytes_and_unknown_characters_get_a_mark)
{
    const char *const bad[] = {"a\x80z",     "a\xFFz",         "a\xE2\x82z",
                               "a\xC0\xAFz", "a\xED\xA0\x80z", "a\xF4\x90\x80\x80z"};

    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_true(look_alike(bad[i], "a\xEF\xBF\xBDz"));

    assert_true(look_alike("a\xF0\x9F", "a\xEF\xBF\xBD"));
    assert_true(look_alike("a\tz", "a z"));
    assert_true(look_alike("漢", "字"));
    assert_false(look_alike("é", "漢"));
    assert_false(look_alike("€", "漢"));
    assert_false(look_alike("😀", "漢"));
}

TEST(what_has_no_size_is_left_out)
{
    begin(BLACK);
    draw_text(room->painter, "", &(text_style){0});
    draw_panel(room->painter, &(panel_style){50, 50, -20, 20, 0, .color = WHITE});

    picture taken = studio_take(room);

    assert_int_equal(picture_count(&taken, BLACK, 0), WIDTH * HEIGHT);
    picture_destroy(&taken);
}

TEST(panels_and_text_are_one_call_in_their_order)
{
    begin(BLACK);
    studio_end(room);

    uint32_t calls = renderer_get_stats(room->painter).draw_calls;

    begin(BLACK);
    draw_text(room->painter, "Under", &(text_style){.x = 20, .y = 20});
    draw_panel(room->painter, &(panel_style){10, 10, 100, 40, 0, .color = RED});
    draw_panel(room->painter, &(panel_style){10, 60, 100, 60, 20, .color = 0x2040C0FF});
    draw_text(room->painter, "Over", &(text_style){.x = 30, .y = 70, .size = 30, .is_bold = true});

    picture taken = studio_take(room);

    assert_int_equal(renderer_get_stats(room->painter).draw_calls, calls + 1);
    assert_int_equal(picture_count(&taken, RED, 1), 100 * 40);
    assert_true(picture_count(&taken, WHITE, 0) > 200);
    assert_int_equal(picture_at(&taken, 14, 64), BLACK);
    assert_true(color_distance(picture_at(&taken, 17, 67), 0x2040C0FF) <= 1);
    picture_destroy(&taken);
}

TEST(text_is_the_same_after_the_atlas_overflows)
{
    picture before = take_text("Steady", (text_style){0});

    begin(BLACK);

    for (uint32_t character = 0x100; character < 0x530; character++) {
        const char text[] = {(char)(0xC0 | character >> 6), (char)(0x80 | (character & 0x3F)), 0};

        draw_text(room->painter, text, &(text_style){.x = -100, .is_bold = true});
    }

    draw_text(room->painter, "Ȁ", &(text_style){0});

    picture overflowed = studio_take(room), after = take_text("Steady", (text_style){0});

    assert_int_equal(picture_count(&overflowed, BLACK, 0), WIDTH * HEIGHT);
    assert_int_equal(picture_differences(&before, &after, 1), 0);
    assert_true(find_ink("Ȁ", (text_style){0}).right > 0);
    picture_destroy(&before);
    picture_destroy(&overflowed);
    picture_destroy(&after);
}

TEST(a_missing_font_names_its_package)
{
    scree_error error = {0};

    assert_null(font_open(room->context->memory, "no/such/folder", &error));
    assert_int_equal(error.code, SCREE_FILE_ERROR);
    assert_non_null(strstr(error.message, "no/such/folder"));
    assert_non_null(strstr(error.message, "fonts-dejavu-core"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_lies_where_its_style_and_its_width_say),
        cmocka_unit_test(widths_are_kerned_and_those_of_the_widest_line),
        cmocka_unit_test(large_text_has_edges_one_pixel_wide),
        cmocka_unit_test(small_text_stands_on_a_row_of_pixels),
        cmocka_unit_test(text_shows_on_its_own_color),
        cmocka_unit_test(bad_bytes_and_unknown_characters_get_a_mark),
        cmocka_unit_test(what_has_no_size_is_left_out),
        cmocka_unit_test(panels_and_text_are_one_call_in_their_order),
        cmocka_unit_test(text_is_the_same_after_the_atlas_overflows),
        cmocka_unit_test(a_missing_font_names_its_package),
    };

    room = studio_open(WIDTH, HEIGHT, 1);

    int status = RUN_TESTS(tests);

    studio_close(room);
    return status;
}
