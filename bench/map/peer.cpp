/* The peer calls Clipper once for each cell that an edit can change. It skips subtracting from empty cells
   and adding to full ones, reuses its buffers, and trims the convex brush to the cell beforehand (Sutherland
   and Hodgman 1974), which costs far less than a second call to Clipper would. */

#include "map/peer.h"

#include <clipper.hpp>

#include <array>
#include <cmath>
#include <memory>

using namespace ClipperLib;

namespace
{

constexpr double steps_per_unit = 1024;
constexpr cInt top_cell_width = cInt{1} << 24;
constexpr size_t split_threshold = 64;

struct box {
    cInt left, bottom, right, top;

    bool overlaps(const box &other) const
    {
        return left < other.right && other.left < right && bottom < other.top && other.bottom < top;
    }

    Path corners() const
    {
        return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
    }

    box quarter(size_t index) const
    {
        cInt half = (right - left) / 2;
        cInt x = left + (index & 1 ? half : 0);
        cInt y = bottom + (index & 2 ? half : 0);
        return {x, y, x + half, y + half};
    }
};

struct cell {
    box bounds{};
    Paths outline;
    std::unique_ptr<std::array<cell, 4>> children;

    size_t vertex_count() const
    {
        size_t count = 0;

        for (const Path &ring : outline)
            count += ring.size();

        return count;
    }

    bool is_full() const
    {
        auto width = static_cast<double>(bounds.right - bounds.left);
        return outline.size() == 1 && outline[0].size() == 4 && Area(outline[0]) == width * width;
    }

    double area() const
    {
        double sum = 0;

        for (const Path &ring : outline)
            sum += Area(ring);

        for (size_t i = 0; children && i < 4; i++)
            sum += (*children)[i].area();

        return sum;
    }
};

cInt to_grid(double coordinate)
{
    return static_cast<cInt>(std::floor(coordinate * steps_per_unit + 0.5));
}

box bounds_of(const stamp &shape)
{
    return {to_grid(shape.center.x - shape.reach.x), to_grid(shape.center.y - shape.reach.y),
            to_grid(shape.center.x + shape.reach.x), to_grid(shape.center.y + shape.reach.y)};
}

/* Keeps the part of a convex ring where `side * (point.*across - limit)` is not negative. */
void trim(Path &ring, Path &spare, cInt IntPoint::*across, cInt IntPoint::*along, cInt limit, cInt side)
{
    spare.clear();

    for (size_t i = 0, before = ring.size() - 1; i < ring.size(); before = i++) {
        cInt from = side * (ring[before].*across - limit);
        cInt to = side * (ring[i].*across - limit);

        if ((from < 0 && to > 0) || (from > 0 && to < 0)) {
            double share = static_cast<double>(from) / static_cast<double>(from - to);
            auto rise = static_cast<double>(ring[i].*along - ring[before].*along);

            IntPoint crossing;
            crossing.*across = limit;
            crossing.*along = ring[before].*along + std::llround(share * rise);
            spare.push_back(crossing);
        }

        if (to >= 0)
            spare.push_back(ring[i]);
    }

    ring.swap(spare);
}

} // namespace

struct peer_map {
    cell root{{0, 0, top_cell_width, top_cell_width}, {}, {}};
    std::array<scree_vec2, WORKLOAD_CIRCLE_SIDES> unit_circle{};

    Clipper clipper;
    Path brush, trimmed, spare;
    box brush_bounds{};

    peer_map()
    {
        for (size_t i = 0; i < unit_circle.size(); i++) {
            double angle = 2 * M_PI * static_cast<double>(i) / static_cast<double>(unit_circle.size());
            unit_circle[i] = {std::cos(angle), std::sin(angle)};
        }
    }

    void set_brush(const stamp &shape)
    {
        brush_bounds = bounds_of(shape);

        if (!shape.is_circle) {
            brush = brush_bounds.corners();
            return;
        }

        brush.clear();

        for (scree_vec2 corner : unit_circle)
            brush.emplace_back(to_grid(shape.center.x + shape.reach.x * corner.x),
                               to_grid(shape.center.y + shape.reach.y * corner.y));
    }

    void trim_brush(const box &bounds)
    {
        trimmed = brush;

        if (brush_bounds.left < bounds.left)
            trim(trimmed, spare, &IntPoint::X, &IntPoint::Y, bounds.left, 1);

        if (brush_bounds.right > bounds.right)
            trim(trimmed, spare, &IntPoint::X, &IntPoint::Y, bounds.right, -1);

        if (brush_bounds.bottom < bounds.bottom)
            trim(trimmed, spare, &IntPoint::Y, &IntPoint::X, bounds.bottom, 1);

        if (brush_bounds.top > bounds.top)
            trim(trimmed, spare, &IntPoint::Y, &IntPoint::X, bounds.top, -1);
    }

    void clip(ClipType op, const Paths &subject, const Path &shape, Paths &outcome)
    {
        clipper.Clear();
        clipper.AddPaths(subject, ptSubject, true);
        clipper.AddPath(shape, ptClip, true);
        clipper.Execute(op, outcome, pftNonZero, pftNonZero);
    }

    void split_if_crowded(cell &leaf)
    {
        if (leaf.vertex_count() <= split_threshold || leaf.bounds.right - leaf.bounds.left < 2)
            return;

        leaf.children = std::make_unique<std::array<cell, 4>>();

        for (size_t i = 0; i < 4; i++) {
            cell &child = (*leaf.children)[i];

            child.bounds = leaf.bounds.quarter(i);
            clip(ctIntersection, leaf.outline, child.bounds.corners(), child.outline);
            split_if_crowded(child);
        }

        leaf.outline = Paths();
    }

    void apply_brush(cell &node, bool subtracts)
    {
        if (node.children) {
            for (cell &child : *node.children)
                if (child.bounds.overlaps(brush_bounds))
                    apply_brush(child, subtracts);

            return;
        }

        if (subtracts ? node.outline.empty() : node.is_full())
            return;

        trim_brush(node.bounds);
        if (trimmed.size() < 3)
            return;

        clip(subtracts ? ctDifference : ctUnion, node.outline, trimmed, node.outline);
        split_if_crowded(node);
    }
};

peer_map *peer_create(void)
{
    return new peer_map;
}

void peer_destroy(peer_map *map)
{
    delete map;
}

void peer_fill(peer_map *map, const stamp *shapes, uint32_t count)
{
    map->clipper.Clear();

    for (uint32_t i = 0; i < count; i++) {
        map->set_brush(shapes[i]);
        map->clipper.AddPath(map->brush, ptSubject, true);
    }

    map->clipper.Execute(ctUnion, map->root.outline, pftNonZero, pftNonZero);
    map->split_if_crowded(map->root);
}

void peer_edit(peer_map *map, const stamp *shape)
{
    map->set_brush(*shape);
    map->apply_brush(map->root, shape->subtracts);
}

double peer_area(const peer_map *map)
{
    return map->root.area() / (steps_per_unit * steps_per_unit);
}
