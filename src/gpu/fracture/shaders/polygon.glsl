// Clipping a triangle to a cell (Sutherland and Hodgman 1974), without making a point.
//
// A polygon is a ring of lines. A line is the values of its function at the triangle's corners, so two lines
// meet at their cross product, in weights of the corners, and a determinant tells on which side of a third
// that lies. Every sign comes straight from the input, and errors do not pile up from one clip to the next.

const uint MOST_LINES = 16;

vec3 triangle[3];
uint lines[MOST_LINES], line_count;

struct line {
    vec3 values; // positive on the polygon's side
    float error; // of each
};

line line_of(uint name)
{
    if (name < FIRST_BORDER_LINE)
        return line(vec3(name == 1, name == 2, name == 0), 0);

    vec4 gap = sides[name - FIRST_BORDER_LINE].gap;
    vec3 values = vec3(value_at(gap, triangle[0]), value_at(gap, triangle[1]), value_at(gap, triangle[2]));

    return line(values, GAP_ERROR);
}

// The most by which a determinant with these two rows can change, for each unit of error in the third.
float leverage(line a, line b)
{
    precise vec3 first = abs(a.values) + a.error, second = abs(b.values) + b.error;
    precise vec3 terms = first.yzx * second.zxy + first.zxy * second.yzx;
    precise float sum = terms.x + terms.y + terms.z;
    return sum;
}

// 1 if the corner between two lines is inside the border, -1 if it is outside, and 0 in doubt.
int place_corner(line before, line after, line border)
{
    precise vec3 weights = before.values.yzx * after.values.zxy - before.values.zxy * after.values.yzx;
    precise vec3 terms = weights * border.values;
    precise float value = terms.x + terms.y + terms.z;

    // A term passes through five roundings. They cost about what the border's error does, and so double it.
    precise float change = before.error * leverage(after, border) + after.error * leverage(before, border) +
                           border.error * leverage(before, after);
    precise float bound = 3 * change;

    return int(value > bound) - int(value < -bound);
}

// Keeps the lines that have an end inside. Bit i of `inside` is for the corner at which line i begins.
void cut_polygon(uint inside, uint border)
{
    uint old_lines[MOST_LINES] = lines, old_count = line_count;
    uint ends = inside | inside << old_count;

    line_count = 0;

    for (uint i = 0; i < old_count; i++, ends >>= 1) {
        if ((ends & 3) != 0)
            lines[line_count++] = old_lines[i];

        if ((ends & 3) == 1)
            lines[line_count++] = border;
    }
}

// Returns false in doubt, and for too many lines.
bool clip_polygon(uint name)
{
    line border = line_of(name);

    if (all(greaterThan(border.values, vec3(GAP_ERROR))))
        return true;

    line before = line_of(lines[line_count - 1]);
    uint inside = 0;

    for (uint i = 0; i < line_count; i++) {
        line after = line_of(lines[i]);
        int place = place_corner(before, after, border);

        if (place == 0)
            return false;

        inside |= uint(place > 0) << i;
        before = after;
    }

    uint inside_count = bitCount(inside);

    if (inside_count == line_count)
        return true;

    if (inside_count == 0 || inside_count + 2 > MOST_LINES)
        return false;

    cut_polygon(inside, name);
    return true;
}

// Leaves the cell's part of the triangle in `lines`, or returns false.
bool clip_to_cell(uint cell)
{
    for (line_count = 0; line_count < 3; line_count++)
        lines[line_count] = line_count;

    for (uint i = first_sides[cell]; i < first_sides[cell + 1]; i++)
        if (!clip_polygon(FIRST_BORDER_LINE + i))
            return false;

    return true;
}
