#include "model/pattern/traffic_pattern.h"

#include "model/base/arithmetic.h"
#include "model/pattern/pattern_members.h"
#include "model/traffic/collectives.h"

#include <set>

namespace fabricscape {
namespace {

using Arrow = TrafficPattern::Arrow;

class PatternReader {
public:
    PatternReader(const Fabric& fabric, const Demands& demands, std::span<const GpuId> group, GpuId followed)
        : m_fabric(fabric), m_demands(demands), m_group(group), m_memberOf(fabric.gpus.size(), outsider)
    {
        for (const std::span<const GpuId> gpus : cutIntoMembers(fabric, demands, group))
            addMember(gpus);
        m_pattern.shape = demands.shape;
        m_pattern.gpus = static_cast<int>(group.size());
        m_pattern.followedGpu = followed.index() < fabric.gpus.size() && isInGroup(followed) ? followed : group.front();
        m_pattern.followedMember = m_memberOf[m_pattern.followedGpu];
        m_pattern.matrix.resize(m_pattern.members.size() * m_pattern.members.size());
    }

    TrafficPattern read()
    {
        for (const Flow& flow : m_demands.flows)
            if (isInGroup(flow.from) && isInGroup(flow.to))
                addTransfer({flow.from, landingOf(flow), flow.bytes});
        for (const Flow& pair : m_demands.inDomains.pairs)
            if (isInGroup(pair.from) && isInGroup(pair.to))
                addTransfer(pair);
        for (const Exchange& exchange : m_demands.exchanges)
            if (isInGroup(exchange.receivers.front().gpu))
                addExchange(exchange);
        for (std::size_t index = 0; index < m_demands.inDomains.patterns.size(); ++index)
            if (isInGroup(m_demands.inDomains.ranks[index].front().gpu))
                addInside(m_demands.inDomains.patterns[index], m_demands.inDomains.ranks[index]);
        addLead();
        m_pattern.ofFollowedGpu.assign(m_ofFollowed.begin(), m_ofFollowed.end());
        if (m_pattern.members[m_pattern.followedMember].gpus > 1 && m_demands.shape != TrafficShape::Mesh)
            addCloseUp();
        return std::move(m_pattern);
    }

private:
    static constexpr std::uint8_t outsider = 255;

    bool isInGroup(GpuId gpu) const { return m_memberOf[gpu] != outsider; }

    DomainId domainOf(GpuId gpu) const { return m_fabric.gpus[gpu].domain; }

    bool isRing() const { return m_demands.stepOrder == StepOrder::Rings && m_demands.shape != TrafficShape::Grid; }

    void addMember(std::span<const GpuId> gpus)
    {
        TrafficPattern::Member member{gpus.front(), gpus.back(), static_cast<int>(gpus.size()),
                                      static_cast<int>(splitIntoDomains(m_fabric, gpus).size())};
        for (const GpuId gpu : gpus) {
            const Point rack = m_fabric.rackOf(m_fabric.gpus[gpu].server).bounds.center();
            member.place.xM += rack.xM / member.gpus;
            member.place.yM += rack.yM / member.gpus;
            m_memberOf[gpu] = static_cast<std::uint8_t>(m_pattern.members.size());
        }
        m_pattern.members.push_back(member);
    }

    /// The group's next GPU around the same domain.
    GpuId nextInDomain(GpuId gpu) const
    {
        const Domain& domain = m_fabric.domains[domainOf(gpu)];
        GpuId next = gpu;
        do
            next = domain.firstGpu + (next.index() + 1 - domain.firstGpu.index()) % domain.gpus;
        while (!isInGroup(next));
        return next;
    }

    /// A ring comes into a domain by the adapter of the GPU that it will leave from, and starts at the next one.
    GpuId landingOf(const Flow& flow) const { return isRing() ? nextInDomain(flow.to) : flow.to; }

    void addBytes(Arrow arrow, double bytes, bool isScaleUp)
    {
        TrafficPattern::Bytes& cell = m_pattern.matrix[arrow.from * m_pattern.members.size() + arrow.to];
        (isScaleUp ? cell.scaleUp : cell.scaleOut) += bytes;
    }

    void follow(GpuId from, GpuId to)
    {
        if (from == m_pattern.followedGpu || to == m_pattern.followedGpu)
            m_ofFollowed.insert({m_memberOf[from], m_memberOf[to]});
    }

    void addTransfer(const Flow& flow)
    {
        // The flows of a hub only stand for the loads on its links: each GPU sends to the switches.
        const GpuId to = m_demands.shape == TrafficShape::Hub ? flow.from : flow.to;
        if (flow.bytes == 0)
            return;
        const bool isScaleUp = domainOf(flow.from) == domainOf(flow.to) || m_fabric.systemOf(flow.from).isTorusPod();
        addBytes({m_memberOf[flow.from], m_memberOf[to]}, flow.bytes, isScaleUp);
        follow(flow.from, to);
        if (flow.from != to && (flow.from == m_pattern.followedGpu || to == m_pattern.followedGpu)) {
            TrafficPattern::Bytes& bytes = m_transfersOfFollowed[{flow.from, to}];
            (isScaleUp ? bytes.scaleUp : bytes.scaleOut) += flow.bytes;
        }
    }

    void addCloseUp()
    {
        std::vector<GpuId> gpus;
        for (const auto& transfer : m_transfersOfFollowed)
            gpus.insert(gpus.end(), {transfer.first.first, transfer.first.second});
        sortDistinct(gpus);
        if (gpus.empty() || gpus.size() > TrafficPattern::mostMembers)
            return;
        const auto placeOf = [&](GpuId gpu) {
            return static_cast<std::size_t>(std::ranges::lower_bound(gpus, gpu) - gpus.begin());
        };
        TrafficPattern close{.matrix = std::vector<TrafficPattern::Bytes>(gpus.size() * gpus.size()),
                             .followedGpu = m_pattern.followedGpu,
                             .followedMember = placeOf(m_pattern.followedGpu)};
        for (const GpuId gpu : gpus)
            close.members.push_back({gpu, gpu, 1, 1, m_fabric.rackOf(m_fabric.gpus[gpu].server).bounds.center()});
        for (const auto& [ends, bytes] : m_transfersOfFollowed) {
            const Arrow arrow = close.ofFollowedGpu.emplace_back(Arrow{placeOf(ends.first), placeOf(ends.second)});
            close.matrix[arrow.from * gpus.size() + arrow.to] = bytes;
        }
        m_pattern.closeUp = std::make_shared<const TrafficPattern>(std::move(close));
    }

    void addExchange(const Exchange& exchange)
    {
        const std::size_t count = m_pattern.members.size();
        // The total weight of each domain's receivers. A sender leaves out the weight of its own domain.
        std::map<DomainId, double> atHome;
        std::vector<double> received(count);
        for (const GpuWeight& receiver : exchange.receivers) {
            received[m_memberOf[receiver.gpu]] += receiver.weight;
            atHome[domainOf(receiver.gpu)] += receiver.weight;
        }
        const bool isScaleUp = m_fabric.systemOf(m_group.front()).isTorusPod();
        std::vector<double> sent(count);
        for (const GpuWeight& sender : exchange.senders) {
            const std::size_t from = m_memberOf[sender.gpu];
            sent[from] += sender.weight;
            if (m_pattern.members[from].domains > 1)
                addBytes({from, from}, sender.weight * (received[from] - atHome[domainOf(sender.gpu)]), isScaleUp);
        }
        for (std::size_t from = 0; from < count; ++from)
            for (std::size_t to = 0; to < count; ++to)
                if (domainOf(m_pattern.members[from].first) != domainOf(m_pattern.members[to].first))
                    addBytes({from, to}, sent[from] * received[to], isScaleUp);

        const GpuId own = m_pattern.followedGpu;
        const auto isAmong = [&](const std::vector<GpuWeight>& gpus) {
            return std::ranges::binary_search(gpus, own, {}, &GpuWeight::gpu);
        };
        for (const GpuWeight& receiver : isAmong(exchange.senders) ? exchange.receivers : m_nobody)
            if (domainOf(receiver.gpu) != domainOf(own))
                follow(own, receiver.gpu);
        for (const GpuWeight& sender : isAmong(exchange.receivers) ? exchange.senders : m_nobody)
            if (domainOf(sender.gpu) != domainOf(own))
                follow(sender.gpu, own);
    }

    void addAllPairs(std::span<const GpuWeight> ranks)
    {
        std::map<std::size_t, int> senders;
        for (const GpuWeight& rank : ranks)
            ++senders[m_memberOf[rank.gpu]];
        const bool hasFollowed = std::ranges::count(ranks, m_pattern.followedGpu, &GpuWeight::gpu) > 0;
        for (const GpuWeight& rank : ranks) {
            const std::size_t to = m_memberOf[rank.gpu];
            for (const auto& [from, count] : senders)
                addBytes({from, to}, rank.weight * (count - (from == to ? 1 : 0)), true);
            if (hasFollowed && rank.gpu != m_pattern.followedGpu) {
                follow(m_pattern.followedGpu, rank.gpu);
                follow(rank.gpu, m_pattern.followedGpu);
            }
        }
    }

    void addInside(DomainPattern pattern, std::span<const GpuWeight> ranks)
    {
        if (pattern == DomainPattern::AllPairs)
            return addAllPairs(ranks);
        m_pattern.addsUpInDomains = m_pattern.addsUpInDomains || pattern == DomainPattern::InSwitches;
        for (std::size_t place = 0; place < ranks.size(); ++place) {
            const auto sendTo = [&](std::size_t other) {
                addTransfer({ranks[place].gpu, ranks[other].gpu, ranks[place].weight});
            };
            if (pattern == DomainPattern::InSwitches)
                sendTo(place);
            else if (pattern == DomainPattern::Ring || place + 1 < ranks.size())
                sendTo((place + 1) % ranks.size());
            if (pattern == DomainPattern::Tree && place > 0)
                sendTo(place - 1);
        }
    }

    void addLeadArrow(GpuId from, GpuId to)
    {
        const Arrow arrow{m_memberOf[from], m_memberOf[to]};
        if (arrow.from != arrow.to && m_pattern.bytesOf(arrow).all() > 0 &&
            std::ranges::count(m_pattern.lead, arrow) == 0)
            m_pattern.lead.push_back(arrow);
    }

    /// Returns the position within each domain of the GPU from which the drawn ring or tree leaves. That is the
    /// followed GPU's position, if a ring or tree leaves from there.
    std::size_t leadingRail(const std::vector<std::span<const GpuId>>& domains) const
    {
        const auto own = std::ranges::find(domains, domainOf(m_pattern.followedGpu),
                                           [&](std::span<const GpuId> domain) { return domainOf(domain.front()); });
        std::set<GpuId> exits;
        for (const Flow& flow : m_demands.flows)
            if (domainOf(flow.from) == domainOf(own->front()) && isInGroup(flow.from))
                exits.insert(flow.from);
        // A ring that leaves from the end of a member passes through each member once.
        const auto suits = [&](GpuId gpu) {
            return !isRing() || own->size() == 1 || m_memberOf[nextInDomain(gpu)] != m_memberOf[gpu];
        };
        auto exit = std::find_if(exits.lower_bound(m_pattern.followedGpu), exits.end(), suits);
        exit = exit == exits.end() ? exits.begin() : exit;
        return exits.empty() ? own->size() - 1 : std::ranges::find(*own, *exit) - own->begin();
    }

    void addLeadingRing()
    {
        const std::vector<std::span<const GpuId>> domains = splitIntoDomains(m_fabric, m_group);
        const std::size_t rail = leadingRail(domains);
        std::vector<GpuId> order;
        for (const std::span<const GpuId> domain : domains)
            std::ranges::rotate_copy(domain, domain.begin() + (isRing() ? (rail + 1) % domain.size() : 0),
                                     std::back_inserter(order));
        for (std::size_t place = 1; place < order.size(); ++place)
            addLeadArrow(order[place - 1], order[place]);
        if (m_demands.shape == TrafficShape::Ring)
            addLeadArrow(order.back(), order.front());
    }

    void addLeadingTree()
    {
        const std::vector<std::span<const GpuId>> domains = splitIntoDomains(m_fabric, m_group);
        const std::size_t rail = domains.size() > 1 ? leadingRail(domains) : 0;
        std::map<GpuId, GpuId> onRail;
        for (const std::span<const GpuId> domain : domains) {
            onRail[domain.front()] = domain[std::min(rail, domain.size() - 1)];
            for (std::size_t place = 1; place < domain.size(); ++place)
                place > rail ? addLeadArrow(domain[place], domain[place - 1])
                             : addLeadArrow(domain[place - 1], domain[place]);
        }
        // A broadcast only goes down.
        for (const ChainStep& edge : firstTreeOf(m_fabric, m_demands, m_group))
            m_demands.chainPasses > 1 ? addLeadArrow(onRail[edge.to], onRail[edge.from])
                                      : addLeadArrow(onRail[edge.from], onRail[edge.to]);
    }

    void addLead()
    {
        if (m_demands.shape == TrafficShape::Ring || m_demands.shape == TrafficShape::Chain)
            return addLeadingRing();
        if (m_demands.shape == TrafficShape::Tree)
            return addLeadingTree();
        for (const TrafficPattern::Member& member : m_pattern.members)
            addLeadArrow(m_pattern.followedGpu, member.first);
        if (m_demands.shape == TrafficShape::Mesh)
            addSecondHops();
    }

    /// Leads on to the members of a mesh that are on another rail and in another domain.
    void addSecondHops()
    {
        const std::vector<Arrow> firstHops = m_pattern.lead;
        for (const Arrow first : firstHops) {
            if ((m_pattern.bytesOf(first).scaleOut > 0) != m_demands.fansOutLast)
                continue;
            for (std::size_t to = 0; to < m_pattern.members.size(); ++to)
                if (to != first.from && std::ranges::count(m_pattern.lead, to, &Arrow::to) == 0)
                    addLeadArrow(m_pattern.members[first.to].first, m_pattern.members[to].first);
        }
    }

    const Fabric& m_fabric;
    const Demands& m_demands;
    std::span<const GpuId> m_group;
    IdVector<GpuId, std::uint8_t> m_memberOf;
    const std::vector<GpuWeight> m_nobody;
    std::set<Arrow> m_ofFollowed;
    std::map<std::pair<GpuId, GpuId>, TrafficPattern::Bytes> m_transfersOfFollowed;
    TrafficPattern m_pattern;
};

} // namespace

TrafficPattern::Bytes TrafficPattern::total() const
{
    Bytes sum;
    for (const Bytes& cell : matrix) {
        sum.scaleUp += cell.scaleUp;
        sum.scaleOut += cell.scaleOut;
    }
    return sum;
}

TrafficPattern readPattern(const Fabric& fabric, const Demands& demands, GpuId followed)
{
    const TalkingGroup group = talkingGroupOf(fabric, demands, followed);
    if (group.gpus.size() < 2)
        return {};
    TrafficPattern pattern = PatternReader(fabric, demands, group.gpus, followed).read();
    pattern.groups = group.likeGroups;
    return pattern;
}

} // namespace fabricscape
