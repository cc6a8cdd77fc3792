/* What the passes of marching cubes share. They all take the same bindings, which marching.c fills. */

struct chunk_block {
    uint size[3];
    uint first; /* the index of its first sample */
    uint split;
    float tick;
};

/* A bit for each x below 32. */
struct row_surface {
    uint edges[3];  /* along each axis, those with a vertex */
    uint last_axes; /* the axes of the vertices at x = 32 */
    uint cells;     /* those with triangles */
};

layout(push_constant) uniform batch {
    uint block_count;
    uint slice_rows, block_rows; /* as many as the largest block has */
    uint capacity; /* of the output, in words */
};

layout(binding = 0) restrict readonly buffer block_buffer { chunk_block blocks[]; };
layout(binding = 1) restrict readonly buffer case_buffer { uint cases[]; };
layout(binding = 2) restrict readonly buffer sample_buffer { uint samples[]; };

/* For each row. The signs are those of the points from 0 to 31, and of those from 1 to 32. */
layout(binding = 3) restrict buffer sign_buffer { uvec2 signs[]; };
layout(binding = 4) restrict buffer surface_buffer { row_surface surfaces[]; };

/* The vertices of each row, then the triangles of each row. */
layout(binding = 5) restrict buffer count_buffer { uint counts[]; };
layout(binding = 6) restrict buffer item_buffer { uint items[]; };

/* The indirect dispatches of the vertices and of the triangles. */
layout(binding = 7) restrict writeonly buffer dispatch_buffer { uvec4 dispatches[]; };

/* For the host. The summary has each block's first vertex and first triangle, then the totals, and then the
   signs of the blocks with seams. */
layout(binding = 8) restrict writeonly buffer summary_buffer { uvec2 summary[]; };
layout(binding = 9) restrict writeonly buffer output_buffer { uint words[]; };
