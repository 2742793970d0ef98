#pragma once

#include "widgets/build/rack_view.h"

#include <QBoxLayout>

namespace fabricscape {

/// The panel beside the Rack view. It shows the rack type, its gauges, and the picked device's role and ports.
class RackDetails : public QWidget {
    Q_OBJECT

public:
    RackDetails(Editor& editor, RackView& view);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void rebuild();
    void addTypeChoice(const RackType& type);
    void addGauges(const RackType& type, RackId rack);
    void addRoleChoice(const Slot& slot);
    void addPlaneChoice(const Slot& slot);
    void addPorts(DeviceId device);

    Editor& m_editor;
    RackView& m_view;
    QVBoxLayout* m_layout;
};

} // namespace fabricscape
