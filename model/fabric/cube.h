#pragma once

#include "model/fabric/fabric.h"

namespace fabricscape {

/// Places in a box that wraps around, numbered along the first axis first.
struct Lattice {
    std::array<int, 3> size;

    int strideOf(int axis) const { return axis == 0 ? 1 : axis == 1 ? size[0] : size[0] * size[1]; }

    int coordinate(int index, int axis) const { return index / strideOf(axis) % size[axis]; }

    bool isLast(int index, int axis) const { return coordinate(index, axis) == size[axis] - 1; }

    int next(int index, int axis) const { return index + strideOf(axis) * (isLast(index, axis) ? 1 - size[axis] : 1); }
};

/// The three whole numbers nearest to each other whose product is `count`, largest first.
Lattice cubeOf(int count);

/// Returns the torus chips in the rack, ordered by their positions in the lattice that `cubeOf` gives for their count.
std::vector<GpuId> chipsInCubeOrder(const Fabric& fabric, RackId rack, bool squareBoards);

} // namespace fabricscape
