#pragma once

#include "model/edit/rack_edits.h"
#include "widgets/document/analysis.h"
#include "widgets/document/navigation.h"

namespace fabricscape {

/// What is selected. It holds names, which it looks up in the snapshot on show.
class Selection : public QObject {
    Q_OBJECT

public:
    Selection(const Analysis& analysis, const Navigation& navigation);

    const Item& item() const { return m_item; }

    void select(Item item);

    const Members& members() const { return *sharedMembers(); }

    std::shared_ptr<const Members> sharedMembers() const;

    RackNumbers racks() const { return m_item.rackNumbers(); }

    /// The selected hall, and the selected tray or duct if the user drew it. Each is null otherwise, and points into
    /// the snapshot on show.
    const Hall* hall() const;
    const Tray* drawnTray() const;

    /// The rack type that the Racks tool places and the Rack view shows. It follows the selection, and may be one
    /// that the palette suggests and the design does not have yet.
    RackType rackType() const;
    void setRackType(const std::string& name);

Q_SIGNALS:
    void changed();
    void rackTypeChanged();

private:
    const Analysis& m_analysis;
    const Navigation& m_navigation;
    Item m_item;
    mutable Derived<Members> m_members;
    std::string m_rackType;
};

} // namespace fabricscape
