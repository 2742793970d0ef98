#pragma once

#include "widgets/canvas/canvas.h"

namespace fabricscape {

/// A pinned design beside the open one, with the same camera, clock, workload and scales. It keeps its own routing.
class ComparisonPane : public QWidget {
    Q_OBJECT

public:
    ComparisonPane(Workspace& workspace, Canvas& floor, Canvas& topology);
    ~ComparisonPane() override;

    /// It is routed as its saved collective is.
    void pin(const Design& design);
    /// Null while nothing is pinned.
    const Design* pinned() const;
    /// The open design, as it is now.
    void pinCurrent();
    void unpin();
    /// Null while nothing is pinned, or its results are still to come.
    std::shared_ptr<const Results> baseline() const;
    bool isUpToDate() const;
    /// Empty until both designs have run the same workload.
    QString sentence() const;
    void setMagnification(double factor);

Q_SIGNALS:
    void changed();

private:
    struct Pinned;

    void follow();
    void shareScales();

    Workspace& m_workspace;
    std::array<Canvas*, 2> m_canvases;
    std::unique_ptr<Pinned> m_pinned;
    double m_magnification = 1;
};

} // namespace fabricscape
