#include "model/base/random.h"
#include "model/traffic/fair_share.h"
#include "tests/model/fixtures.h"

namespace fabricscape {
namespace {

/// Raises all rates together until a resource fills, fixes the flows on it, and goes on.
std::vector<double> plainRates(const SharingProblem& problem, const std::vector<double>& left)
{
    std::vector<double> rates(left.size(), 0);
    for (;;) {
        std::vector<double> slack = problem.capacities;
        std::vector<double> weight(slack.size(), 0);
        for (std::size_t flow = 0; flow < left.size(); ++flow) {
            for (const Usage& usage : problem.usages[flow]) {
                slack[usage.resource] -= rates[flow] * usage.weight;
                weight[usage.resource] += left[flow] > 0 && rates[flow] == 0 ? usage.weight : 0;
            }
        }
        std::pair<double, std::size_t> fullest{HUGE_VAL, 0};
        for (std::size_t resource = 0; resource < slack.size(); ++resource)
            if (weight[resource] > 0)
                fullest = std::min(fullest, {slack[resource] / weight[resource], resource});
        if (fullest.first == HUGE_VAL)
            return rates;
        for (std::size_t flow = 0; flow < left.size(); ++flow)
            if (left[flow] > 0 && rates[flow] == 0 &&
                std::ranges::count(problem.usages[flow], fullest.second, &Usage::resource) > 0)
                rates[flow] = fullest.first;
    }
}

/// Solves everything again after each ending.
std::vector<double> plainFinishTimes(const SharingProblem& problem)
{
    std::vector<double> left = problem.sizes;
    std::vector<double> ends(left.size(), 0);
    while (std::ranges::max(left) > 0) {
        const std::vector<double> rates = plainRates(problem, left);
        double step = HUGE_VAL;
        for (std::size_t flow = 0; flow < left.size(); ++flow)
            step = left[flow] > 0 ? std::min(step, left[flow] / rates[flow]) : step;
        for (std::size_t flow = 0; flow < left.size(); ++flow) {
            ends[flow] += left[flow] > 0 ? step : 0;
            left[flow] = left[flow] - step * rates[flow] > 1e-11 ? left[flow] - step * rates[flow] : 0;
        }
    }
    return ends;
}

} // namespace

TEST(FairShare, EqualsPlainProgressiveFillingOnRandomProblems)
{
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        Random random(seed);
        SharingProblem problem;
        // Half the problems have whole numbers only, which makes many ties.
        const auto amount = [&] { return seed % 2 ? random.between(1, 3) : 0.2 + random.fraction(); };
        problem.capacities.resize(random.between(1, seed % 5 ? 14 : 60));
        std::ranges::generate(problem.capacities, amount);
        for (int flow = random.between(1, seed % 5 ? 20 : 80); flow > 0; --flow) {
            problem.sizes.push_back(amount());
            for (std::uint32_t resource = random.below(problem.capacities.size()); resource < problem.capacities.size();
                 resource += random.between(1, 9))
                problem.usages.append({resource, seed % 3 ? 1.0F : static_cast<float>(amount())});
            problem.usages.closeGroup();
        }
        const std::vector<double> expected = plainFinishTimes(problem);
        ASSERT_THAT(finishTimes(problem), testing::Pointwise(testing::DoubleNear(1e-7), expected)) << seed;
    }
}

} // namespace fabricscape
