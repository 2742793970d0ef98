#pragma once

#include "widgets/views/section.h"
#include "widgets/views/tool.h"

namespace fabricscape {

/// The path between two GPUs, while the Trace tool is in hand.
class TraceSection : public Section {
public:
    explicit TraceSection(Editor& editor);

    /// Picks the start of the trace, or its end if it has only a start. `gpu` belongs to the snapshot on show.
    void pick(GpuId gpu);
    std::unique_ptr<Tool> makeTool(const Canvas& canvas);

protected:
    void fill() override;

private:
    void setEnd(std::size_t which, GpuId gpu);
    /// The GPU numbers of the two ends. A missing start defaults to the first GPU, and a missing end to the last.
    std::array<int, 2> shownEnds() const;
    QWidget* endEditor(int gpu, std::size_t which);
};

} // namespace fabricscape
