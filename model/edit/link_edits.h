#pragma once

#include "model/fabric/fabric.h"

/// Edits of single links. `fabric` is the design as compiled before the edit.
namespace fabricscape {

/// Adds a link at the fastest speed that both ends support. Refuses, with the reason, a link that cannot be made.
void addLink(Design& design, const Fabric& fabric, DeviceId from, DeviceId to);
void deleteLinks(Design& design, const Fabric& fabric, std::span<const LinkId> links);
/// Pass no medium and a length of 0 to restore the automatic choices.
void overrideLink(Design& design, const Fabric& fabric, LinkId link, std::optional<MediumKind> medium, double lengthM);

/// Forgets every link drawn or changed by hand that has an end for which `isGone` holds.
void forgetLinkEdits(Design& design, const std::function<bool(std::string_view)>& isGone);
/// Forgets the link edits that name a device or link that no longer exists.
void forgetStaleLinkEdits(Design& design, const Fabric& fabric);
/// 12 for "R12-leaf3:33".
int rackNumberOfEnd(std::string_view end);

} // namespace fabricscape
