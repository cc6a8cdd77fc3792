/* Checks an STL. A binary one has only its size to go by; one in text is copied facet by facet. */

#include "io/model/check.h"

enum {
    COMMENT_SIZE = 80,
    HEADER_SIZE = 84,
    FACET_SIZE = 50,
};

static uint64_t binary_size(const input *in)
{
    return HEADER_SIZE +
           (in->size < HEADER_SIZE ? 0 : FACET_SIZE * (uint64_t)little_word(in->bytes + COMMENT_SIZE));
}

bool is_binary_stl(const input *in)
{
    return in->size == binary_size(in);
}

static scree_status expect_word(rewrite *copy, const char *word, const char *quoted)
{
    text_span found = next_word(&copy->line);

    return span_is(found, word) ? SCREE_OK : input_expected(copy->in, copy->line.number, found.start, quoted);
}

#define EXPECT(copy, word) expect_word(copy, word, "`" word "`")

static scree_status copy_facet(rewrite *copy)
{
    text_span word = next_word(&copy->line);

    /* The normal is not used, and may be anything. */
    for (int skipped = 0; skipped < 4 && !span_is(word, "outer"); skipped++)
        word = next_word(&copy->line);

    if (!span_is(word, "outer"))
        return input_expected(copy->in, copy->line.number, word.start, "`outer loop`");

    TRY(EXPECT(copy, "loop"));
    TRY(put_text(copy, "facet normal 0 0 0\nouter loop"));

    for (int corner = 0; corner < 3; corner++) {
        TRY(EXPECT(copy, "vertex"));
        TRY(put_text(copy, "\nvertex "));
        TRY(copy_position(copy));
    }

    TRY(EXPECT(copy, "endloop"));
    TRY(EXPECT(copy, "endfacet"));
    return put_text(copy, "\nendloop\nendfacet\n");
}

/* The solids of a file become one. */
static scree_status copy_stl(rewrite *copy)
{
    bool is_open = true, has_facets = false;

    TRY(EXPECT(copy, "solid"));
    TRY(put_text(copy, "solid model\n"));
    copy->line.cursor = "";

    for (text_span word; (word = next_word(&copy->line)).length > 0 || is_open;) {
        if (is_open && span_is(word, "facet")) {
            TRY(copy_facet(copy));
            has_facets = true;
        } else if (span_starts_with(word, is_open ? "end" : "solid")) {
            is_open = !is_open;
            copy->line.cursor = "";
        } else {
            return input_expected(copy->in, copy->line.number, word.start,
                                  is_open ? "`facet` or `endsolid`" : "`solid`");
        }
    }

    return has_facets ? put_text(copy, "endsolid model\n")
                      : FAIL(&copy->in->error, SCREE_BAD_DATA, "the file has no triangles");
}

scree_status check_stl(model_reader *from)
{
    input *in = from->in;
    bool is_wide = begins_with(from->checked, "\xFF\xFE") || begins_with(from->checked, "\xFE\xFF");

    if (!is_binary_stl(in) && (is_wide || !memchr(in->bytes, 0, in->size))) {
        TRY(input_decode_text(in));
        return rewrite_file(from, copy_stl);
    }

    if (in->size < binary_size(in))
        return FAIL(&in->error, SCREE_BAD_DATA, "the file is cut short: it has %zu of %llu bytes", in->size,
                    (unsigned long long)binary_size(in));

    if (binary_size(in) == HEADER_SIZE)
        return FAIL(&in->error, SCREE_BAD_DATA, "the file has no triangles");

    if (in->size > binary_size(in))
        report_warning(in->report, NO_ELEMENT, "what follows the last triangle is ignored");

    from->checked.size = (size_t)binary_size(in);
    return SCREE_OK;
}
