#version 460
#extension GL_GOOGLE_include_directive : require

// The passes of prefix_sum.c. A group takes a tile, and each of its invocations a run of words.

#include "group_sum.glsl"

const uint WORDS_IN_A_RUN = 16, WORDS_IN_A_TILE = WORDS_IN_A_RUN * GROUP_SIZE;
const uint SUM_TILES = 0, SCAN_TILES = 1, SCAN_ONLY_TILE = 2;

layout(binding = 0) buffer Words { uint words[]; };
layout(binding = 1) buffer Tiles { uint tiles[]; };

layout(push_constant) uniform Push {
    uint count;
    uint pass;
};

void main()
{
    uint tile = group_index(), first = invocation_index() * WORDS_IN_A_RUN;
    uint run[WORDS_IN_A_RUN], run_sum = 0, tile_sum;

    if (tile > count / WORDS_IN_A_TILE)
        return;

    for (uint i = 0; i < WORDS_IN_A_RUN; i++) {
        run[i] = first + i < count ? words[first + i] : 0;
        run_sum += run[i];
    }

    uint before = group_prefix_sum(run_sum, tile_sum);

    if (pass == SUM_TILES) {
        if (gl_LocalInvocationIndex == 0)
            tiles[tile] = tile_sum;

        return;
    }

    if (pass == SCAN_TILES)
        before += tiles[tile];

    for (uint i = 0; i < WORDS_IN_A_RUN; i++) {
        if (first + i <= count)
            words[first + i] = before;

        before += run[i];
    }
}
