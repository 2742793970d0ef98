#pragma once

#include "model/base/fields.h"

#include <array>
#include <string>
#include <vector>

namespace fabricscape {

/// Things that fail, slow down or flap together, and are repaired together.
struct Failure {
    std::vector<std::string> names;
    double remaining = 0; ///< The share of their speed that they keep.
    double downShare = 0; ///< Above 0, they flap instead: they are down for this share of the time.
    std::string label;    ///< If set, it is shown for the group instead of a count.

    bool isTotal() const { return remaining == 0 && downShare == 0; }

    bool operator==(const Failure&) const = default;
};

/// Failures saved under a name.
struct Scenario {
    std::string name;
    std::vector<Failure> failures;

    bool operator==(const Scenario&) const = default;
};

/// What a job does when it loses GPUs.
enum class Recovery : std::uint8_t {
    Restart, ///< Everything stops, and starts again from the last checkpoint.
    Peer,    ///< Everything stops, and the lost state is copied from a peer's memory.
    Replica, ///< The other copies of the model go on, and the failed one rejoins later.
};

constexpr auto enumNames(Recovery)
{
    return namesInOrder("restart", "peer", "replica");
}

constexpr std::string_view titleOf(Recovery recovery)
{
    return namesInOrder("Restart from a checkpoint", "Rebuild from a peer", "Other replicas go on")[indexOf(recovery)];
}

/// How often parts fail, as the mean years between failures of one part, and what a job does about it. The defaults for
/// servers and links are fitted to Llama 3's 419 interruptions in 54 days on 16,384 GPUs.
struct Reliability {
    double gpuYears = 12.4;
    double memoryYears = 33.7; ///< For one GPU's memory.
    double adapterYears = 346;
    double softwareYears = 4.97; ///< For one server's software.
    double hostYears = 6.31;     ///< For the rest of one server.
    double linkYears = 70;       ///< For a link with a pluggable module or an active optical end on both sides.
    double switchYears = 163;
    /// No rates are published for these two. A chip is taken to fail as often as a switch, and a scale-up link on a
    /// circuit board a tenth as often as a copper cable. Scale-up cables fail as other cables do.
    double scaleUpChipYears = 163;
    double scaleUpTraceYears = 14000;
    double copperShare = 0.05;    ///< A copper link's failure rate, as a fraction of an optical link's.
    double coPackagedShare = 0.2; ///< A co-packaged end's failure rate, as a fraction of a pluggable end's.
    double checkpointS = 30;
    double restartS = 300;
    double stepS = 10; ///< The work lost when the state is rebuilt from a peer's memory.
    /// How long the other replicas wait, on top of the lost step, to detect the failure and regroup. It is an estimate:
    /// published stalls run from one step of 11 s to 3 minutes.
    double regroupS = 30;
    int replicaGpus = 0; ///< 0 leaves it to `replicaGpusOf`.
    Recovery recovery = Recovery::Restart;
    bool lacksSpares = false; ///< No server takes a failed one's place, so the job goes on with what is left.
    double repairHours = 12;
    double days = 54;
    bool failover = false; ///< A GPU without a live link sends through a neighbor in its scale-up domain.

    bool operator==(const Reliability&) const = default;
};

struct PublishedLinkRate {
    std::string_view name;
    std::string_view title;
    double years = 0;
};

/// Published rates span a factor of 30, so the choice is the user's.
inline constexpr std::array<PublishedLinkRate, 4> publishedLinkRates{{
    {"llama3", "Fitted to Llama 3 (estimate)", 70},
    {"alibaba", "Alibaba: 0.057% a month (published)", 146},
    {"huawei", "Huawei: 0.4% of modules a year (second-hand)", 125},
    {"semianalysis", "SemiAnalysis: 5 years (a published assumption)", 5},
}};

constexpr std::size_t mostFailures = 100'000;

void visitFields(FieldVisitor& fields, Failure& failure);
void visitFields(FieldVisitor& fields, Scenario& scenario);
void visitFields(FieldVisitor& fields, Reliability& reliability);

} // namespace fabricscape
