#include "widgets/controls/charts/design_charts.h"

#include "model/base/quantity.h"
#include "widgets/controls/theme.h"

#include <QCoreApplication>

namespace fabricscape {

std::vector<Bar> networkBars(const Bill& bill, double Totals::*amount, std::string (*format)(double))
{
    const std::array<QColor, enumCount<Category>> colors{
        colorOf(Role::Server), colorOf(Role::Spine), colorOf(MediumKind::Multimode), colorOf(MediumKind::SingleModeDr),
        colorOf(MediumKind::PassiveCopper)};
    std::vector<Bar> bars;
    for (const Category category : allOf<Category>())
        if (const double value = bill.byCategory[indexOf(category)].*amount; category != Category::Servers && value > 0)
            bars.push_back(
                {qText(capitalized(nameOf(category))), value, qText(format(value)), colors[indexOf(category)]});
    std::ranges::stable_sort(bars, std::greater(), &Bar::value);
    return bars;
}

std::vector<Bar> interruptionBars(const Uptime& uptime)
{
    std::vector<Bar> bars;
    for (const Cause cause : allOf<Cause>())
        if (const double perDay = uptime.byCause[indexOf(cause)].interruptionsPerDay; perDay > 0) {
            const int decimals = perDay < 0.1 ? 3 : perDay < 10 ? 2 : 0;
            bars.push_back({qText(titleOf(cause)), perDay,
                            perDay < 0.001 ? "< 0.001" : QString::number(perDay, 'f', decimals),
                            cause == Cause::ScaleUpLink || cause == Cause::ScaleUpSwitch
                                ? scaleUpColor()
                                : colorOf(cause == Cause::Link || cause == Cause::Switch ? Role::Leaf : Role::Server)});
        }
    std::ranges::stable_sort(bars, std::greater(), &Bar::value);
    return bars;
}

void showLengths(StackedChart& chart, const Bill& bill)
{
    // The edges are the reaches of the usual media, with a few lengths between.
    constexpr std::array edgesM{2.0, 3.0, 7.0, 10.0, 15.0, 20.0, 30.0, 50.0, 100.0, 200.0, 500.0, 2000.0, HUGE_VAL};
    const auto binOf = [&](double lengthM) { return std::ranges::lower_bound(edgesM, lengthM) - edgesM.begin(); };
    if (bill.linksByLengthM.empty())
        return chart.setStacks({}, {});
    const auto first = std::min<std::ptrdiff_t>(binOf(bill.linksByLengthM.begin()->first), 2);
    const auto last = std::max<std::ptrdiff_t>(binOf(bill.linksByLengthM.rbegin()->first), 8);
    QStringList columns;
    for (auto bin = first; bin <= last; ++bin)
        columns << (std::isinf(edgesM[bin]) ? "more" : "≤" + QString::number(edgesM[bin]));
    std::vector<Stack> stacks;
    for (const MediumKind kind : allOf<MediumKind>()) {
        Stack stack{qText(titleOf(kind)), colorOf(kind), QList<double>(columns.size(), 0)};
        for (const auto& [lengthM, links] : bill.linksByLengthM)
            stack.values[binOf(lengthM) - first] += static_cast<double>(links[indexOf(kind)]);
        if (std::ranges::max(stack.values) > 0)
            stacks.push_back(stack);
    }
    chart.setStacks(columns, stacks);
}

std::vector<ChartPicture> picturesOfDesignCharts(const Bill& bill, const Uptime& uptime)
{
    std::vector<ChartPicture> pictures;
    const auto record = [&](QWidget& chart) {
        chart.setAttribute(Qt::WA_DontShowOnScreen);
        chart.setFixedWidth(380);
        chart.show();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        pictures.push_back(pictureOfChart(&chart));
    };
    for (const auto& [title, bars] :
         {std::pair("Where the network's money goes", networkBars(bill, &Totals::costUsd, formatMoney)),
          {"Where the network's power goes", networkBars(bill, &Totals::powerW, formatPower)},
          {"Interruptions a day, by cause", interruptionBars(uptime)}}) {
        BarChart chart(title);
        chart.setBars(bars);
        if (!bars.empty())
            record(chart);
    }
    StackedChart lengths("Links by cable length, up to so many meters");
    showLengths(lengths, bill);
    if (!bill.linksByLengthM.empty())
        record(lengths);
    return pictures;
}

} // namespace fabricscape
