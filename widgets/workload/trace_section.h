#pragma once

#include "widgets/views/section.h"
#include "widgets/views/tool.h"

namespace fabricscape {

/// The path between two GPUs, while the Trace tool is in hand.
class TraceSection : public Section {
public:
    explicit TraceSection(Editor& editor);

    /// Sets the start and the end in turn, to a GPU of the snapshot on show.
    void pick(GpuId gpu);
    std::unique_ptr<Tool> makeTool(const Canvas& canvas);

protected:
    void fill() override;

private:
    void setEnd(std::size_t which, GpuId gpu);
    /// Ends that are gone, or not picked yet, are the first GPU and the last.
    std::array<int, 2> shownEnds() const;
    QWidget* endEditor(int gpu, std::size_t which);
};

} // namespace fabricscape
