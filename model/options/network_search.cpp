#include "model/options/network_search.h"

#include "model/base/mapped.h"
#include "model/options/option_names.h"

namespace fabricscape {
namespace {

class NetworkSearch {
public:
    NetworkSearch(const Question& question, double within, const Shipped& shipped, const RowSink& sink)
        : m_question(question), m_within(within), m_shipped(shipped), m_sink(sink),
          m_parts(question.design->parts.withDevicesOf(shipped.parts))
    {
        // On a site that was filled to its limit, a network would otherwise look cheap by leaving GPUs out.
        if (Siting& siting = m_question.basis.recipe.siting; siting == Siting::AsManyAsFit)
            siting = Siting::GivenHalls;
    }

    std::vector<OptionRow> run()
    {
        const Recipe& recipe = m_question.basis.recipe;
        if (recipe.gpus == 0 || m_parts.system(recipe.system).isTorusPod())
            refuse("the design has no switched network to improve on");
        tryAll(switchesAndPlanes());
        tryAll(ratiosAndTiers());
        tryAll(otherOptics());
        return std::move(m_rows);
    }

private:
    std::vector<Settings> switchesAndPlanes() const
    {
        const Recipe& recipe = m_question.basis.recipe;
        // The design's own choices were made for its switch, so the planner makes them anew.
        Settings start{{"oversubscription", "1"}, {"optics", "dsp"}};
        for (const char* name : {"tiers", "spine-switch", "core-switch", "pod-gpus", "leaf-downlinks"})
            if (settingNamed(name).get({recipe}) != leftToThePlanner)
                start[name] = leftToThePlanner;
        std::vector<Settings> round;
        for (const SwitchPart& part : m_shipped.parts.switches) {
            for (int planes = 1; planes <= limits::planes && part.usualProtocol != FabricProtocol::Auto; planes *= 2) {
                const int gbps = m_parts.system(recipe.system).adapterGbps / planes;
                if (gbps < part.slowestPortGbps || gbps > part.fastestPortGbps)
                    continue;
                Settings& settings = round.emplace_back(start);
                settings["switch"] = part.id;
                settings["planes"] = std::to_string(planes);
                settings["optics"] = part.coPackaged ? "cpo" : "dsp";
            }
        }
        return round;
    }

    std::vector<Settings> ratiosAndTiers() const
    {
        constexpr std::size_t cheapestKept = 3;
        const Ranking ranking = rankOptions(m_rows, m_within);
        std::multimap<double, std::size_t> byPrice;
        for (std::size_t row = 0; row < m_rows.size(); ++row)
            if (m_rows[row].isPossible())
                byPrice.emplace(m_rows[row].figures->valueOf(ranking.price).value(), row);
        std::vector<Settings> round;
        for (std::size_t place = 0; const auto& entry : byPrice) {
            const OptionRow& row = m_rows[entry.second];
            const std::size_t tiers = row.figures->switchesByTier.size();
            if ((place++ >= cheapestKept && !ranking.hasMerit(entry.second)) || tiers < 2)
                continue;
            for (const char* ratio : {"2", "3", "4", "7"})
                round.emplace_back(row.option.settings)["oversubscription"] = ratio;
            // With a further tier, only the traffic between pods meets the thin part.
            if (tiers == 2)
                round.emplace_back(Settings(round.back()))["tiers"] = "3";
        }
        return round;
    }

    std::vector<Settings> otherOptics() const
    {
        std::vector<Settings> round;
        for (const OptionRow& row : worthALook(m_rows, m_within))
            for (const char* optics : {"lpo", "cpo"})
                if (row.option.settings.at("optics") == "dsp")
                    round.emplace_back(row.option.settings)["optics"] = optics;
        return round;
    }

    void tryAll(const std::vector<Settings>& round)
    {
        const std::vector<Option> options =
            mapped(round, [&](const Settings& settings) { return optionWith(settings, m_parts); });
        const auto passOn = [&, before = m_rows.size()](std::size_t index, const OptionRow& row,
                                                        const Snapshot* snapshot) {
            if (m_sink)
                m_sink(before + index, row, snapshot);
        };
        std::ranges::move(weighOptions(m_question, options, m_shipped, passOn), std::back_inserter(m_rows));
    }

    Question m_question;
    double m_within;
    const Shipped& m_shipped;
    const RowSink& m_sink;
    Catalog m_parts;
    std::vector<OptionRow> m_rows;
};

} // namespace

std::vector<OptionRow> searchNetworks(const Question& question, double within, const Shipped& shipped,
                                      const RowSink& sink)
{
    return NetworkSearch(question, within, shipped, sink).run();
}

std::vector<OptionRow> worthALook(std::span<const OptionRow> rows, double within)
{
    std::set<std::size_t> taken;
    std::vector<OptionRow> few;
    for (const std::optional<std::size_t> row : rankOptions(rows, within).winners)
        if (row && taken.insert(*row).second)
            few.push_back(rows[*row]);
    return few;
}

} // namespace fabricscape
