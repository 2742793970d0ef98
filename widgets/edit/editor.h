#pragma once

#include "model/edit/rack_edits.h"
#include "widgets/document/workspace.h"

#include <QWidget>

namespace fabricscape {

/// The commands that act on the selection. Each is one undo step.
class Editor {
public:
    /// Dialogs open over `window`.
    Editor(Workspace& workspace, QWidget* window) : m_workspace(workspace), m_window(window) {}

    Workspace& workspace() const { return m_workspace; }

    Document& document() const { return m_workspace.document(); }

    QWidget* window() const { return m_window; }

    /// The design's parts, and the shipped systems and switches that it lacks.
    Catalog availableParts() const;
    /// The design's rack types, and then those suggested.
    std::vector<RackType> offeredRackTypes() const;

    RackNumbers selectedRacks() const { return m_workspace.selection().rackNumbers(); }

    /// Invalid unless a hall is selected.
    HallId selectedHall() const;
    /// Null unless a drawn tray or duct is selected.
    const Tray* selectedTray() const;
    /// The compiled design, for edits of links. Refuses while it is behind the document.
    const Fabric& currentFabric() const;
    /// Runs a command, and shows its refusal as a notice. A control may be a moment behind the document.
    void attempt(const std::function<void()>& command) const;

    /// Also turns to the floor if the tool works only there.
    void chooseTool(ToolKind tool);
    /// Racks of the current type; `block.type` is ignored.
    void placeRacks(RackBlock block);
    /// An edit that gives the racks to select afterward.
    void editRacks(const QString& title, const std::function<RackNumbers(Design&)>& change);
    /// The change that moves the selected racks, hall or tray.
    Document::Change movingSelection(Point by) const;

    void selectAll();
    /// Widens the selection to the whole units or pods of its racks.
    void selectGroup(Scope scope);
    void deleteSelection();
    void copy() const;
    /// At `place`, or else beside the selection.
    void paste(std::optional<Point> place);
    void duplicate();
    void rotate();
    void align(Side side);
    void group(Scope scope);
    void giveOwnType(const RackNumbers& racks);
    void forgetStaleLinks();

private:
    Workspace& m_workspace;
    QWidget* m_window;
};

} // namespace fabricscape
