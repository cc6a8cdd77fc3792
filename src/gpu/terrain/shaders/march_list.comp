#version 460
#extension GL_GOOGLE_include_directive : require

/* Compacts the rows' vertices and triangles into one list, so that each can have an invocation of its own,
   and tells the host where each block's begin. */

#include "march_rows.glsl"

void report(uint row)
{
    uint block = row / block_rows;

    if (row % block_rows == 0)
        summary[block] = uvec2(counts[row], counts[row_count() + row] - vertex_total());

    if (row < row_count() && blocks[block].split != 0)
        summary[block_count + 1 + row] = signs[row];
}

uvec4 dispatch_for(uint count)
{
    return uvec4(fold_groups(output_fits() ? (count + GROUP_SIZE - 1) / GROUP_SIZE : 0), 0);
}

void list_vertices(uint row, row_surface surface)
{
    uint next = counts[row], points = surface.edges[0] | surface.edges[1] | surface.edges[2];

    for (; points != 0; points &= points - 1) {
        uint x = findLSB(points);

        for (uint axes = axes_at(surface, x); axes != 0; axes &= axes - 1)
            items[next++] = pack_item(row, x, findLSB(axes));
    }

    for (uint axes = surface.last_axes; axes != 0; axes &= axes - 1)
        items[next++] = pack_item(row, CELLS, findLSB(axes));
}

void list_triangles(uint row, uint cells)
{
    cell_corners corners = corners_of_row(row);
    uint next = counts[row_count() + row];

    for (; cells != 0; cells &= cells - 1) {
        uint x = findLSB(cells), count = triangles_in(case_of(corners, x));

        for (uint i = 0; i < count; i++)
            items[next++] = pack_item(row, x, i);
    }
}

void main()
{
    uint row = invocation_index();

    if (row == 0) {
        dispatches[0] = dispatch_for(vertex_total());
        dispatches[1] = dispatch_for(triangle_total());
    }

    /* One more row than there are reports the totals. */
    if (row <= row_count())
        report(row);

    if (row >= row_count() || !output_fits())
        return;

    row_surface surface = surfaces[row];
    list_vertices(row, surface);

    if (surface.cells != 0)
        list_triangles(row, surface.cells);
}
