#pragma once

#include "model/bill/cluster.h"
#include "model/importing/part_matching.h"

namespace fabricscape {

enum class ImportFormat : std::uint8_t { Auto, Ibnetdiscover, Dot, Containerlab, Slurm, SimAi, Links };

constexpr auto enumNames(ImportFormat)
{
    return namesInOrder("auto", "ibnetdiscover", "dot", "containerlab", "slurm", "simai", "links");
}

constexpr std::string_view titleOf(ImportFormat format)
{
    return namesInOrder("whatever its content is", "ibnetdiscover or ibsim", "DOT", "containerlab", "a Slurm topology",
                        "a SimAI topology", "a cable list in CSV")[indexOf(format)];
}

/// By content. What looks like nothing else is a cable list.
ImportFormat detectFormat(std::string_view text);

/// An ordinary design, with single links for the cables and with every guess in `guesses`.
Design importDesign(std::string_view typed, ImportFormat format, const ImportChoices& choices, const Catalog& shipped);

} // namespace fabricscape
