#pragma once

#include "model/analysis/snapshot.h"

namespace fabricscape {

/// A failure that slows the work by less than this share gets a mark and a sentence, and no red beyond them.
constexpr double leastNotableSlowdown = 0.003;

/// A failure as a picture tells it: what broke, where its traffic went, and who waits.
struct FailureStory {
    struct Beat {
        std::string title;
        std::string text;
        std::string target; ///< The name of the thing that it points at.
    };

    std::string answer; ///< "7.8% slower", "Stopped" or "No slower". It is empty if nothing has failed.
    std::string worth;  ///< "About $118k a day, until it is repaired". It may be empty.
    std::vector<Beat> beats;
};

FailureStory tellFailure(const Snapshot& snapshot);

/// Those of the failures that are of coolant units and power feeds.
std::vector<Failure> plantFailuresOf(const Snapshot& snapshot);

/// The largest group that tells a rack from the others: "Pod 4", "Unit 2" or its hall.
std::string neighborhoodOf(const Fabric& fabric, RackId rack);
/// "a spine switch in Pod 4". The name must be that of a target.
std::string describePlainly(const Cluster& cluster, std::string_view name);

} // namespace fabricscape
