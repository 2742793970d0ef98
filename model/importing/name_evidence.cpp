#include "model/importing/name_evidence.h"

#include "model/fabric/port_spelling.h"

namespace fabricscape {

namespace {

using Words = std::initializer_list<std::string_view>;

/// The runs of ASCII letters in a text, in lower case.
std::vector<std::string> letterRunsOf(std::string_view text)
{
    std::vector<std::string> runs;
    bool isInRun = false;
    for (const char letter : lowercase(text.substr(0, limits::nameBytes))) {
        const bool isLetter = letter >= 'a' && letter <= 'z';
        if (isLetter)
            (isInRun ? runs.back() : runs.emplace_back()) += letter;
        isInRun = isLetter;
    }
    return runs;
}

bool isOneOf(std::string_view word, Words words)
{
    return std::ranges::find(words, word) != words.end();
}

/// Words of over three letters count inside others too, as "leaf" does in "ibleaf".
bool holdsOneOf(std::string_view run, Words words)
{
    return std::ranges::any_of(words, [&](std::string_view word) {
        return word.size() > 3 ? run.find(word) != std::string_view::npos : run == word;
    });
}

bool mentions(std::string_view text, Words words)
{
    return std::ranges::any_of(letterRunsOf(text), [&](const std::string& run) { return holdsOneOf(run, words); });
}

/// The last meaningful word decides, since names usually give the place first and the device last.
int evidenceInWords(std::string_view name)
{
    constexpr int strong = decidingEvidence + 1;
    int evidence = 0;
    for (const std::string& run : letterRunsOf(name)) {
        if (holdsOneOf(run, {"leaf", "spine", "switch", "router", "fanout", "border", "tor", "rtr", "agg"}) ||
            isOneOf(run, {"exit", "aggr"}) || run.ends_with("sw"))
            evidence = -strong;
        else if (holdsOneOf(run,
                            {"server", "host", "node", "client", "worker", "dgx", "hgx", "srv", "pc", "nid", "ufm"}))
            evidence = strong;
        else if (std::abs(evidence) < strong && run == "core")
            evidence = -decidingEvidence;
        else if (evidence == 0 && (run.find("gpu") != std::string::npos || run == "compute"))
            evidence = 1;
    }
    return evidence;
}

} // namespace

int evidenceInName(std::string_view name)
{
    // A dot may also separate the place from the device, as in "rack1.leaf2".
    const int evidence = evidenceInWords(withoutDomain(name));
    return evidence == 0 && std::ranges::count(name, '.') == 1 ? evidenceInWords(name) : evidence;
}

int evidenceInPort(std::string_view port)
{
    // A port's evidence of this weight outweighs that of a device's name.
    constexpr int sure = 2 * decidingEvidence + 1;
    const PortSpelling spelling = spellingOf(port);
    const std::string_view prefix = spelling.prefix();
    if (prefix.empty())
        return 0;
    if (isOneOf(prefix, {"ib", "ibp", "ibs", "ibo", "mlx", "hca", "hfi", "hsn", "enp", "ens", "eno", "rdma", "bmc",
                         "ipmi", "idrac", "ilo"}))
        return spelling.numbers.size() > 1 && prefix == "ib" ? 0 : sure;
    if (isOneOf(prefix, {"nic", "vmnic", "cx", "ocp", "gpu", "lom", "pcieslot"}))
        return decidingEvidence;
    if (prefix == "swp" || spelling.pattern == "sw#p#" || prefix.find("gig") != std::string_view::npos ||
        (spelling.numbers.size() > 1 &&
         isOneOf(prefix, {"e", "et", "eth", "ethernet", "xe", "ge", "gi", "te", "fo", "hu"})))
        return -sure;
    return prefix == "ethernet" ? -decidingEvidence : 0;
}

std::optional<Role> roleInName(std::string_view name)
{
    std::string letters;
    for (const std::string& run : letterRunsOf(withoutDomain(name)))
        letters += run;
    if (letters.find("supercore") != std::string::npos)
        return Role::SuperCore;
    if (letters.find("superspine") != std::string::npos)
        return Role::Core;
    if (mentions(withoutDomain(name), {"leaf", "tor"}))
        return Role::Leaf;
    return mentions(withoutDomain(name), {"spine"}) ? std::optional(Role::Spine) : std::nullopt;
}

std::optional<Network> serviceNetworkIn(std::string_view text)
{
    if (mentions(text, {"front", "inband"}))
        return Network::FrontEnd;
    if (mentions(text, {"storage"}))
        return Network::Storage;
    return mentions(text, {"oob", "mgmt", "management", "ipmi", "bmc"}) ? std::optional(Network::Management)
                                                                        : std::nullopt;
}

bool isManagementPort(std::string_view port)
{
    return mentions(port, {"mgmt", "management", "oob", "bmc", "ipmi", "idrac", "ilo", "fxp", "ma"});
}

bool namesAPatchPanel(std::string_view name)
{
    return mentions(withoutDomain(name), {"patch", "panel", "cassette", "pp", "odf", "fdf"});
}

bool namesPowerOrConsole(std::string_view text)
{
    return std::ranges::any_of(letterRunsOf(text), [](const std::string& run) {
        return run.ends_with("pdu") ||
               isOneOf(run, {"power", "powerport", "poweroutlet", "powerfeed", "psu", "pwr", "outlet", "ups", "console",
                             "consoleport", "consoleserverport", "serial", "usb", "kvm"});
    });
}

bool namesGpus(std::string_view name)
{
    return std::ranges::any_of(letterRunsOf(withoutDomain(name)), [](const std::string& run) {
        return run.find("gpu") != std::string::npos || run.find("dgx") != std::string::npos ||
               run.find("hgx") != std::string::npos;
    });
}

bool namesAServiceHost(std::string_view name)
{
    return std::ranges::any_of(letterRunsOf(withoutDomain(name)), [](const std::string& run) {
        return run.ends_with("ufm") || run.starts_with("head") || run.starts_with("stor") ||
               holdsOneOf(run, {"mgmt", "management", "login",    "admin",   "master", "bastion", "monitor",
                                "oob",  "bcm",        "dns",      "storage", "lustre", "weka",    "gpfs",
                                "ceph", "beegfs",     "oss",      "mds",     "nfs",    "nas",     "nsd",
                                "ddn",  "gateway",    "firewall", "gw",      "fw",     "lb",      "cpu"});
    });
}

std::string familyOf(std::string_view name)
{
    std::string family;
    for (const char letter : lowercase(withoutDomain(name)))
        if (letter < '0' || letter > '9')
            family += letter;
        else if (!family.ends_with('#'))
            family += '#';
    return family;
}

} // namespace fabricscape
