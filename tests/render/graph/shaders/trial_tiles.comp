#version 460

/* Writes the number of tiles into each, and asks for one triangle. */

layout(set = 0, binding = 0) writeonly buffer Tiles { uint tiles[]; };
layout(set = 0, binding = 1) writeonly buffer Draw { uvec4 draw; };

void main()
{
    uint tile = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    tiles[tile] = uint(tiles.length());

    if (tile == 0)
        draw = uvec4(3, 1, 0, 0);
}
