#include "model/fabric/cube.h"

namespace fabricscape {

Lattice cubeOf(int count)
{
    std::array<int, 3> best{count, 1, 1};
    for (int z = 1; z * z * z <= count; ++z)
        for (int y = z; y * y * z <= count; ++y)
            if (count % (y * z) == 0 && count / (y * z) < best[0])
                best = {count / (y * z), y, z};
    return {best};
}

std::vector<GpuId> chipsInCubeOrder(const Fabric& fabric, RackId rack, bool squareBoards)
{
    std::vector<GpuId> chips;
    for (const DeviceId device : fabric.devicesIn(rack)) {
        for (const GpuId chip : fabric.gpusOf(device)) {
            if (fabric.systemOf(device).isTorusPod()) {
                chips.push_back(chip);
                squareBoards = squareBoards && fabric.gpusOf(device).size() == 4;
            }
        }
    }
    const Lattice cube = cubeOf(static_cast<int>(chips.size()));
    if (!squareBoards || cube.size[0] % 2 != 0 || cube.size[1] % 2 != 0)
        return chips;
    std::vector<GpuId> ordered;
    ordered.reserve(chips.size());
    for (int place = 0; place < std::ssize(chips); ++place) {
        const int x = cube.coordinate(place, 0);
        const int row = place / cube.size[0];
        const int board = row / 2 * (cube.size[0] / 2) + x / 2;
        ordered.push_back(chips[4 * board + 2 * (row % 2) + x % 2]);
    }
    return ordered;
}

} // namespace fabricscape
