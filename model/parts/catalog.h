#pragma once

#include "model/base/fields.h"
#include "model/parts/parts.h"

namespace fabricscape {

/// A set of parts: the one that ships, or the one that a design embeds. Ids are unique across all its lists.
struct Catalog {
    IdVector<SystemId, SystemPart> systems;
    IdVector<SwitchId, SwitchPart> switches;
    IdVector<MediumId, MediumPart> media;
    IdVector<CordId, CordPart> cords;
    std::vector<AlgorithmTuning> algorithms;

    /// These ignore letter case, and give an invalid id or null for a part that is not there.
    SystemId findSystem(std::string_view id) const;
    SwitchId findSwitch(std::string_view id) const;
    MediumId findMedium(std::string_view id) const;
    CordId findCord(std::string_view id) const;
    /// Returns the first cord with that use.
    CordId findCord(CordUse use) const;
    const Part* findPart(std::string_view id) const;

    /// These refuse a part that is not there, listing those that are.
    const SystemPart& system(std::string_view id) const;
    const SwitchPart& switchPart(std::string_view id) const;

    /// The speed of the cables up to a second tier of the system's scale-up switches.
    int scaleUpCableGbps(const SystemPart& part) const;

    std::vector<const Part*> allParts() const;
    /// Copies a switch, or a system with the medium that it names, from `other`, unless one of that id is here already.
    void adopt(const Catalog& other, std::string_view id);
    /// Returns only the media, cords and algorithms, which every design starts with.
    Catalog withoutDevices() const;
    /// Returns a copy that also has the systems and switches of `shipped` that this one lacks.
    Catalog withDevicesOf(const Catalog& shipped) const;

    bool operator==(const Catalog&) const = default;
};

void visitFields(FieldVisitor& fields, Inside& inside);
void visitFields(FieldVisitor& fields, SystemPart& part);
void visitFields(FieldVisitor& fields, SwitchPart& part);
void visitFields(FieldVisitor& fields, MediumPart& part);
void visitFields(FieldVisitor& fields, CordPart& part);
void visitFields(FieldVisitor& fields, AlgorithmTuning& tuning);
void visitFields(FieldVisitor& fields, Catalog& catalog);

/// Refuses figures that contradict each other, repeated ids, and references to parts that are not there.
void validate(const Catalog& catalog);
Catalog readCatalog(std::string_view json);

} // namespace fabricscape
