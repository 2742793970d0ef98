#pragma once

#include <algorithm>
#include <cmath>

/// The floor is measured in meters, x to the east and y to the south, and kept to whole millimeters.
namespace fabricscape {

constexpr double halfMillimeterM = 0.0005;

inline int toMillimeters(double meters)
{
    return static_cast<int>(std::lround(meters * 1000));
}

inline double roundedToMillimeter(double meters)
{
    return std::round(meters * 1000) / 1000;
}

struct Point {
    double xM = 0;
    double yM = 0;

    Point operator+(Point other) const
    {
        return {roundedToMillimeter(xM + other.xM), roundedToMillimeter(yM + other.yM)};
    }

    Point operator-(Point other) const { return *this + Point{-other.xM, -other.yM}; }

    bool operator==(const Point&) const = default;
};

/// The distance along the floor's axes.
inline double gridDistanceM(Point a, Point b)
{
    return std::abs(a.xM - b.xM) + std::abs(a.yM - b.yM);
}

struct Box {
    double xM = 0;
    double yM = 0;
    double widthM = 0;
    double depthM = 0;

    static Box between(Point a, Point b)
    {
        return {std::min(a.xM, b.xM), std::min(a.yM, b.yM), roundedToMillimeter(std::abs(a.xM - b.xM)),
                roundedToMillimeter(std::abs(a.yM - b.yM))};
    }

    double rightM() const { return xM + widthM; }

    double bottomM() const { return yM + depthM; }

    Point corner() const { return {xM, yM}; }

    Point farCorner() const { return {rightM(), bottomM()}; }

    Point center() const { return {xM + widthM / 2, yM + depthM / 2}; }

    Box moved(Point by) const { return {(corner() + by).xM, (corner() + by).yM, widthM, depthM}; }

    Box grown(double marginM) const { return {xM - marginM, yM - marginM, widthM + 2 * marginM, depthM + 2 * marginM}; }

    bool contains(Point point) const
    {
        const Box loose = grown(halfMillimeterM);
        return point.xM >= loose.xM && point.xM <= loose.rightM() && point.yM >= loose.yM &&
               point.yM <= loose.bottomM();
    }

    bool contains(const Box& other) const { return contains(other.corner()) && contains(other.farCorner()); }

    /// Boxes that only touch do not overlap.
    bool overlaps(const Box& other) const
    {
        const Box tight = grown(-halfMillimeterM);
        return tight.xM < other.rightM() && other.xM < tight.rightM() && tight.yM < other.bottomM() &&
               other.yM < tight.bottomM();
    }

    Box united(const Box& other) const
    {
        return between({std::min(xM, other.xM), std::min(yM, other.yM)},
                       {std::max(rightM(), other.rightM()), std::max(bottomM(), other.bottomM())});
    }

    bool operator==(const Box&) const = default;
};

/// Swaps x and y, so that code written for rows that run east also works for rows that run south.
inline Point transposed(Point point)
{
    return {point.yM, point.xM};
}

inline Box transposed(const Box& box)
{
    return {box.yM, box.xM, box.depthM, box.widthM};
}

} // namespace fabricscape
