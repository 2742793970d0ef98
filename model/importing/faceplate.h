#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace fabricscape {

/// Where a switch's ports stand, going by their names alone.
struct Faceplate {
    /// One position per name, counted from 0 and all distinct. Ports that are neighbors in a cage get neighboring
    /// positions.
    std::vector<int> places;
    int placesPerCage = 0; ///< 0 unless the names show split cages, as "swp2s1" and "Ethernet4/1" do.
};

/// A name that is empty, repeated or of another kind than most gets a place that is free.
Faceplate readFaceplate(std::span<const std::string_view> names);

} // namespace fabricscape
