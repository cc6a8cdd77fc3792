/* The triangulation of least area, by dynamic programming (Barequet and Sharir 1995). Crossing a concavity
   covers it twice, so the least area never does. That takes cubic time, so a long loop is spanned between
   evenly spaced points first, and then within each stretch that those cut off. */

#include "mesh/repair/film.h"

#include "core/error.h"

#define FOLDED_COSINE (-0.98)
#define FOLD_PENALTY 4.0     /* on a triangle that lies back on its neighbour, and would leave a fin */
#define NEEDLE_SHAPE 1e-6    /* area over squared sides, below which a triangle costs as if it were plump */
#define TIE_BREAK_SHARE 1e-4 /* of the squared sides, so that short diagonals win among equal areas */

/* The best way to span the chosen points from i to j. */
typedef struct span {
    double cost;
    uint32_t apex;
} span;

typedef struct film {
    const rim_point *rim;
    uint32_t rim_count;
    uint32_t chosen[FILM_EXACT_POINTS];
    uint32_t count;
    span *spans; /* count by count */
} film;

static double triangle_cost(const film *state, const uint32_t corners[3])
{
    const rim_point *rim = state->rim;
    vec3 facing = area_vector(rim[corners[0]].position, rim[corners[1]].position, rim[corners[2]].position);
    double area = length_of(facing), squares = 0;
    bool is_folded = false;

    for (int i = 0; i < 3; i++) {
        uint32_t from = corners[i], to = corners[(i + 1) % 3];
        vec3 along = minus(rim[to].position, rim[from].position);
        bool is_rim = to == from + 1 || (to == 0 && from + 1 == state->rim_count);

        squares += dot(along, along);
        is_folded |= is_rim && dot(facing, rim[from].neighbor_normal) < FOLDED_COSINE * area;
    }

    if (area < NEEDLE_SHAPE * squares)
        return squares;

    return (is_folded ? FOLD_PENALTY : 1) * area + TIE_BREAK_SHARE * squares;
}

static void find_spans(film *state)
{
    const uint32_t count = state->count;

    for (uint32_t gap = 1; gap < count; gap++) {
        for (uint32_t i = 0, j = gap; j < count; i++, j++) {
            span best = {gap > 1 ? INFINITY : 0, i + 1};

            for (uint32_t apex = i + 1; apex < j; apex++) {
                double cost = state->spans[i * count + apex].cost + state->spans[apex * count + j].cost;

                if (cost < best.cost)
                    cost += triangle_cost(
                        state, (uint32_t[]){state->chosen[i], state->chosen[apex], state->chosen[j]});

                if (cost < best.cost)
                    best = (span){cost, apex};
            }

            state->spans[i * count + j] = best;
        }
    }
}

static void emit_span(const film *state, uint32_t i, uint32_t j, index_list *corners)
{
    if (j - i < 2)
        return;

    uint32_t apex = state->spans[i * state->count + j].apex;

    corners->items[corners->count++] = state->chosen[i];
    corners->items[corners->count++] = state->chosen[apex];
    corners->items[corners->count++] = state->chosen[j];
    emit_span(state, i, apex, corners);
    emit_span(state, apex, j, corners);
}

/* The loop from `first` to `last` and straight back. */
static void span_stretch(film state, uint32_t first, uint32_t last, index_list *corners)
{
    state.count = last - first < FILM_EXACT_POINTS ? last - first + 1 : FILM_EXACT_POINTS;

    for (uint32_t i = 0; i < state.count; i++)
        state.chosen[i] = first + (uint32_t)((uint64_t)(last - first) * i / (state.count - 1));

    find_spans(&state);
    emit_span(&state, 0, state.count - 1, corners);

    for (uint32_t i = 1; i < state.count; i++)
        if (state.chosen[i] - state.chosen[i - 1] > 1)
            span_stretch(state, state.chosen[i - 1], state.chosen[i], corners);
}

scree_status span_film(const rim_point *rim, uint32_t count, arena *scratch, index_list *corners)
{
    TRY(LIST_RESERVE(scratch, corners, 3 * (uint64_t)count));

    const uint32_t most = count < FILM_EXACT_POINTS ? count : FILM_EXACT_POINTS;
    arena_mark mark = arena_save(scratch);
    film state = {.rim = rim, .rim_count = count};
    TRY_MEMORY(state.spans = ARENA_ARRAY(scratch, span, most * most));

    span_stretch(state, 0, count - 1, corners);
    arena_rewind(scratch, mark);
    return SCREE_OK;
}
