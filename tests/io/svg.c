/* Reading SVG. */

#include "io/support/files.h"

#include <stdio.h>

#define PI 3.141592653589793

static scree_report report;

/* On a page of 100 by 100. */
static scree_source page_with(const char *body)
{
    static char text[4096];

    (void)snprintf(text, sizeof text, "<svg viewBox='0 0 100 100'>\n%s\n</svg>", body);
    return text_source(text);
}

static scree_world *draw(const char *body)
{
    return read_source(page_with(body), &(scree_map_read_desc){.materials = true}, &report);
}

typedef struct example {
    const char *body;
    double area;
} example;

static void check_areas(const example *examples, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double area = take_area(draw(examples[i].body));

        if (area < examples[i].area * 0.998 || area > examples[i].area * 1.002)
            fail_with("%s has an area of %g, not %g", examples[i].body, area, examples[i].area);
    }
}

TEST(basic_shapes_have_their_areas)
{
    const example examples[] = {
        {"<rect x='5' y='5' width='20' height='10'/>", 200},
        {"<rect width='50%' height='0.5in'/>", 2400},
        {"<rect width='40' height='20' rx='5'/>", 800 - (4 - PI) * 25},
        {"<rect width='40' height='20' rx='99' ry='4'/>", 800 - (4 - PI) * 80},
        {"<circle cx='50' cy='50' r='30'/>", PI * 900},
        {"<ellipse cx='50' cy='50' rx='30' ry='10'/>", PI * 300},
        {"<polygon points='0,0 10,0 0,10'/>", 50},
        {"<polyline points='0 0,10 0,10 10'/>", 50},
        {"<circle r='-3'/><rect width='0' height='9'/><line x2='9' y2='9'/><path d=''/>", 0},
    };

    check_areas(examples, COUNT_OF(examples));
}

TEST(paths_follow_every_command)
{
    const example examples[] = {
        {"<path d='M10 10H30V20H10Z'/>", 200},
        {"<path d='m10 10 20 0 0 10-20 0z'/>", 200},
        {"<path d='M1e1.0l.2e2.0.0 10'/>", 100},
        {"<path d='M10 10h9v9zl-8 0 0-8'/>", 40.5 + 32},
        {"<path d='M0 50Q15 20 30 50T60 50'/>", 600},
        {"<path d='M0 50c0-20 30-20 30 0s30 20 30 0'/>", 720},
        {"<path d='M0 50h0s30 40 30 0'/>", 360},
        {"<path d='M20 50a30 30 0 1060 0'/>", PI * 450},
        {"<path d='M20 50A1 1 0 0 1 80 50'/>", PI * 450},
        {"<path d='M50 50h30a30 30 0 0 1-30 30'/>", PI * 225},
        {"<path d='M50 50h30a30 30 0 1 0-30 30'/>", PI * 675},
        {"<path d='M50 50h30a30 30 0 0 0-30 30'/>", 900 - PI * 225},
        {"<path d='M50 20a30 10 90 0 1 0 60'/>", PI * 150},
        {"<path d='M0 0h10a0 5 0 0 1 0 10a5 5 0 0 1 0 0'/>", 50},
    };

    check_areas(examples, COUNT_OF(examples));
}

#define NESTED "d='M0 0h30v30h-30zM10 10h10v10h-10z'"

TEST(styles_are_inherited_and_overridden)
{
    const example examples[] = {
        {"<path " NESTED "/>", 900},
        {"<g fill-rule='evenodd'><path " NESTED "/></g>", 800},
        {"<path fill-rule='nonzero' style='fill:red; FILL-RULE : EvenOdd !important' " NESTED "/>", 800},
        {"<g style='fill:none'><path fill='inherit' " NESTED "/></g>", 0},
        {"<g fill='none'><path fill='#123' " NESTED "/></g>", 900},
        {"<g display='none'><path display='inline' " NESTED "/></g>", 0},
        {"<g visibility='hidden'><path " NESTED "/><rect visibility='visible' width='2' height='2'/></g>", 4},
        {"<path opacity='0' " NESTED "/><path fill-opacity='0' " NESTED "/>", 0},
        {"<path fill='transparent' " NESTED "/><path fill='rgba(1,2,3,0)' " NESTED "/>", 0},
        {"<defs><path " NESTED "/></defs><clipPath><path " NESTED "/></clipPath>", 0},
        {"<path style='/* a; b */ fill: /**/ none /* c */' " NESTED "/>", 0},
        {"<path style='fill:none!important;fill:red' " NESTED "/>", 0},
        {"<switch><title/><i:pgf/><rect width='2' height='2'/><path " NESTED "/></switch>", 4},
        {"<switch><foreignObject/><rect width='2' height='2'/><path " NESTED "/></switch>", 4},
    };

    check_areas(examples, COUNT_OF(examples));
}

#define STYLED(sheet) \
    "<g class='layer'><path id='p' class=' a  b' fill='red' " NESTED "/></g><style>" sheet "</style>"

TEST(style_sheets_cascade_by_importance_specificity_and_order)
{
    const example examples[] = {
        {STYLED(""), 900},
        {STYLED(".a{fill:none}"), 0},
        {STYLED(".A, .ab, rect, rect.a, #a, .p {fill:none}"), 900},
        {STYLED("<![CDATA[\n.x,\n.b {\n fill-rule: evenodd;\n}]]>"), 800},
        {STYLED(".layer{fill-rule:evenodd;fill:none}"), 800},
        {STYLED(".layer{display:none}"), 0},
        {STYLED(".layer{opacity:0"), 0},
        {STYLED("*{fill:none}"), 0},
        {STYLED("path{fill:none} *{fill:red}"), 0},
        {STYLED(".a{fill:none} path{fill:red}"), 0},
        {STYLED("path.a{fill:none} .a{fill:red}"), 0},
        {STYLED("#p{fill:none} path.a{fill:red}"), 0},
        {STYLED(".b{fill:red} .a{fill:none}"), 0},
        {STYLED(".a{fill:red} .b{fill:red} .a{fill:none} .b{stroke:none}"), 0},
        {STYLED("path{fill:none ! important} #p{fill:red}"), 0},
        {STYLED("/* .a{ */ @font-face{src:url(a;b)} .x{content:'}'} .a{oops;fill:none"), 0},
        {STYLED("@import 'a'; @media print{.a{fill:none}} .b{fill-rule:evenodd}"), 800},
        {STYLED("rect .a, .a:hover, .a.c, [x=','], . {fill:none} }{ /* '"), 900},
        {"<style media='print'>path{fill:none}</style><path " NESTED "/>", 900},
        {"<style>#p{fill:none}</style><path id='p' style='fill:red' " NESTED "/>", 900},
        {"<style>*{fill:none!important}</style><path style='fill:red' " NESTED "/>", 0},
    };

    check_areas(examples, COUNT_OF(examples));
}

TEST(classes_give_materials_and_warn_only_of_what_is_lost)
{
    scree_world *map = draw("<style type='text/css'>.st0{fill:#8B5A2B;} .st1{fill:#00A651;mask:url(#m);}"
                            "g text{font-size:9px}</style>"
                            "<rect class='st0' width='9' height='100'/>"
                            "<rect class='st1' x='20' width='9' height='100'/>");
    scree_material grass;

    assert_int_equal(material_at(map, 25, 50), 1);
    assert_ok(scree_world_get_material(map, 1, &grass, NULL));
    assert_int_equal(grass.color, 0x00A651FF);
    assert_int_equal(warning_count(&report, "mask"), 1);
    assert_int_equal(report.warning_count, 1);
    scree_world_destroy(map);
}

#define BAR "<rect id='bar' width='20' height='10'/>"

TEST(transforms_and_uses_put_shapes_in_place_with_y_up)
{
    const struct {
        const char *body;
        scree_vec2 min, max;
    } examples[] = {
        {BAR, {0, 90}, {20, 100}},
        {"<g transform='translate(10),scale(2 3)'>" BAR "</g>", {10, 70}, {50, 100}},
        {"<g transform='rotate(90 20 20)'>" BAR "</g>", {30, 80}, {40, 100}},
        {"<g transform='matrix(0 1 1 0 5 5)'><g transform='skewX(45)'>" BAR "</g></g>", {5, 65}, {15, 95}},
        {"<use xlink:href='#bar' x='5' y='5' transform='scale(2)'/><defs>" BAR "</defs>", {10, 70}, {50, 90}},
        {"<symbol id='s' viewBox='0 0 20 10'>" BAR "</symbol><use href='#s' width='40' height='40'/>",
         {0, 70},
         {40, 90}},
        {"<svg x='9' width='40' height='40' viewBox='0 0 20 10' preserveAspectRatio='none'>" BAR "</svg>",
         {9, 60},
         {49, 100}},
    };

    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        scree_world *map = draw(examples[i].body);

        assert_bounds(map, examples[i].min, examples[i].max, 0.001);
        scree_world_destroy(map);
    }
}

TEST(the_page_is_the_view_box_or_the_size_or_the_drawing)
{
    const struct {
        const char *text;
        double bottom;
    } examples[] = {
        {"<svg width='5cm' height='5cm' viewBox='-10,-20,50,50'>" BAR "</svg>", 0},
        {"<svg viewBox='0 -5 50 50'>" BAR "</svg>", 30},
        {"<svg width='70px' height='70'>" BAR "</svg>", 60},
        {"<svg width='100%' height='100%'><g transform='translate(0 7)'>" BAR "</g></svg>", 7},
    };

    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        scree_world *map = read_text(examples[i].text);

        assert_bounds(map, (scree_vec2){0, examples[i].bottom}, (scree_vec2){20, examples[i].bottom + 10}, 0);
        scree_world_destroy(map);
    }
}

TEST(fills_become_materials_and_later_shapes_cover_earlier_ones)
{
    scree_world *map = draw("<rect width='40' height='100' fill='RED'/>"
                            "<g color='#08f'><rect x='10' width='10' height='100' fill='currentColor'/></g>"
                            "<rect x='50' width='10' height='100' style='fill: rgb(100%, 0, 0)'/>"
                            "<rect x='70' width='10' height='100' fill='url(#sky)'/>");
    scree_material blue;

    assert_int_equal(material_at(map, 5, 50), 0);
    assert_int_equal(material_at(map, 15, 50), 1);
    assert_int_equal(material_at(map, 55, 50), 0);
    assert_int_equal(material_at(map, 75, 50), 2);
    assert_ok(scree_world_get_material(map, 1, &blue, NULL));
    assert_int_equal(blue.color, 0x0088FFFF);
    assert_int_equal(warning_count(&report, "gradient"), 1);
    scree_world_destroy(map);
}

TEST(what_is_ignored_is_counted_by_kind)
{
    scree_world_destroy(
        draw("<defs><style>g a{fill:red}</style></defs><text>a</text>\n<text/><image/><use href='#no'/>"
             "<g stroke='red' clip-path='url(#c)'>" BAR BAR "<line/></g>"));

    assert_int_equal(warning_count(&report, "CSS"), 1);
    assert_int_equal(warning_count(&report, "text"), 2);
    assert_int_equal(warning_count(&report, "image"), 1);
    assert_int_equal(warning_count(&report, "<use>"), 1);
    assert_int_equal(warning_count(&report, "clip"), 1);
    assert_int_equal(warning_count(&report, "stroke"), 3);
    assert_int_equal(report.warning_count, 6);
    assert_int_equal(report.warnings[0].line, 2);
}

TEST(bad_attributes_are_errors_at_their_line)
{
    assert_refused(page_with("<path d='M0 0L5 nan'/>"), SCREE_BAD_DATA, 2, "found `nan`");
    assert_refused(page_with("<path d='L0 0'/>"), SCREE_BAD_DATA, 2, "the command M");
    assert_refused(page_with("<path d='M0 0h5v5z5'/>"), SCREE_BAD_DATA, 2, "a command");
    assert_refused(page_with("\n<circle r='1e999'/>"), SCREE_BAD_DATA, 3, "finite");
    assert_refused(page_with("<polygon points='0 0 5'/>"), SCREE_BAD_DATA, 2, "nothing follows");
    assert_refused(page_with("<g transform='spin(4)'/>"), SCREE_BAD_DATA, 2, "spin");
    assert_refused(page_with("<circle r='1e300' transform='scale(1e300)'/>"), SCREE_OUT_OF_RANGE, 2,
                   "finite");
    assert_refused(page_with("<g id='loop'><use href='#loop'/></g>"), SCREE_OUT_OF_RANGE, 2, "itself");
    assert_refused(text_source("<svg viewBox='0 1e308 9 9'>" BAR "</svg>"), SCREE_OUT_OF_RANGE, -1, "page");
    assert_refused(text_source("<html/>"), SCREE_BAD_DATA, 1, "<html>");
}

TEST(uses_that_multiply_without_end_are_refused)
{
    char body[3000] = "";

    for (int level = 0; level < 40; level++) {
        size_t length = strlen(body);

        (void)snprintf(body + length, sizeof body - length,
                       "<g id='%d'><use href='#%d'/><use href='#%d'/></g>", level, level + 1, level + 1);
    }

    assert_refused(page_with(body), SCREE_OUT_OF_RANGE, 2, "limit");
}

static void check_public_drawing(const char *path, const expected_row *row)
{
    assert_near(take_area(read_path(path, NULL)), row->last, 0.002 * row->last);
}

TEST(public_drawings_cover_what_a_renderer_covers)
{
    for_each_expected("drawings", check_public_drawing);

    /* These have no recorded area. The first is a star, whose area follows from its points. */
    check_public_drawing(test_data_path("drawings/libtess2/fg.svg").text, &(expected_row){.last = 5324.2});
    assert_true(take_area(read_path(test_data_path("drawings/libtess2/bg.svg").text, NULL)) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(basic_shapes_have_their_areas),
        cmocka_unit_test(paths_follow_every_command),
        cmocka_unit_test(styles_are_inherited_and_overridden),
        cmocka_unit_test(style_sheets_cascade_by_importance_specificity_and_order),
        cmocka_unit_test(classes_give_materials_and_warn_only_of_what_is_lost),
        cmocka_unit_test(transforms_and_uses_put_shapes_in_place_with_y_up),
        cmocka_unit_test(the_page_is_the_view_box_or_the_size_or_the_drawing),
        cmocka_unit_test(fills_become_materials_and_later_shapes_cover_earlier_ones),
        cmocka_unit_test(what_is_ignored_is_counted_by_kind),
        cmocka_unit_test(bad_attributes_are_errors_at_their_line),
        cmocka_unit_test(uses_that_multiply_without_end_are_refused),
        cmocka_unit_test(public_drawings_cover_what_a_renderer_covers),
    };

    return RUN_TESTS(tests);
}
