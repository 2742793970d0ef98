#pragma once

#include "model/analysis/snapshot.h"
#include "model/base/error.h"
#include "model/bill/cluster.h"
#include "model/exchange/csv_writer.h"
#include "model/importing/import.h"
#include "model/site/planner.h"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

namespace fabricscape {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline std::string sourceFile(const std::string& path)
{
    std::ostringstream text;
    text << std::ifstream(FABRICSCAPE_SOURCE_DIR "/" + path).rdbuf();
    return text.str();
}

inline std::string sampleInput(const std::string& name)
{
    return sourceFile("tests/samples/inputs/" + name);
}

inline std::string replacedIn(std::string text, std::string_view from, std::string_view to)
{
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

inline const Catalog& catalog()
{
    static const Catalog parts = readCatalog(sourceFile("resources/parts.json"));
    return parts;
}

inline Cluster clusterOf(const Recipe& recipe)
{
    return buildCluster(buildDesign(recipe, catalog()));
}

inline Snapshot snapshotOf(const Design& design, const Workload& workload, std::vector<Failure> failures = {})
{
    return analyze({std::make_shared<const Design>(design), workload, std::move(failures), true});
}

inline Cluster importedFrom(std::string_view text, const ImportChoices& choices = {})
{
    return buildCluster(importDesign({std::string(text)}, choices, catalog()));
}

inline std::string writtenBy(void (*write)(const Cluster&, const Sink&), const Cluster& cluster)
{
    std::string text;
    write(cluster, [&](std::string_view piece) { text += piece; });
    return text;
}

/// The message with which `work` refuses.
template <class Work>
std::string refusalOf(Work work)
{
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "not refused";
}

inline std::vector<std::string> messagesOf(const Cluster& cluster)
{
    std::vector<std::string> messages;
    messages.reserve(cluster.problems.size());
    for (const Problem& problem : cluster.problems)
        messages.push_back(problem.message);
    return messages;
}

inline std::vector<std::string> errorsOf(const Cluster& cluster)
{
    std::vector<std::string> messages;
    for (const Problem& problem : cluster.problems)
        if (problem.severity == Severity::Error)
            messages.push_back(problem.message);
    return messages;
}

/// Builds a small design by hand, in one large hall.
struct Sketch {
    Design design{.halls = {{"Hall A", {-10, -10, 200, 200}}}, .parts = catalog()};
    int nextRack = 1;

    /// A row of racks that each hold `count` of one part. The type is named after the row.
    Sketch& row(int racks, const std::string& part, Role role, int count, Point corner, Groups groups = {})
    {
        RackType type{.name = "Type " + std::to_string(nextRack), .powerLimitW = 1e6};
        const int heightU = role == Role::Server ? catalog().system(part).heightU : catalog().switchPart(part).heightU;
        for (int index = 0; index < count; ++index)
            type.slots.push_back(
                {std::string(nameOf(role)) + std::to_string(index + 1), part, 1 + index * heightU, role});
        design.rows.push_back({nextRack, racks, type.name, corner, Direction::East, groups});
        design.rackTypes.push_back(type);
        nextRack += racks;
        return *this;
    }

    Sketch& layer(Layer added)
    {
        added.name = "Layer " + std::to_string(design.layers.size() + 1);
        design.layers.push_back(added);
        return *this;
    }

    Cluster build() const
    {
        validate(design);
        return buildCluster(design);
    }
};

} // namespace fabricscape
