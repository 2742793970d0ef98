#include "model/base/quantity.h"
#include "model/fabric/names.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/painting.h"
#include "widgets/phases/phases_feature.h"

#include <QAbstractSlider>
#include <QMouseEvent>
#include <QPainter>
#include <QTimer>

namespace fabricscape {
namespace {

/// A slider with one evenly spaced stop per phase. Each has its name above it, and the GPUs built so far below it.
class PhaseSlider : public QAbstractSlider {
public:
    PhaseSlider()
    {
        setOrientation(Qt::Horizontal);
        setFocusPolicy(Qt::TabFocus);
        setAccessibleName("Build phase");
        setToolTip("The design as it stands at the end of each phase. No cable moves from one to the next.");
        setFixedHeight(50);
        setPageStep(1);
    }

    void setStops(std::vector<std::pair<QString, QString>> namesAndGpus)
    {
        m_stops = std::move(namesAndGpus);
        setRange(1, static_cast<int>(m_stops.size()));
        update();
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const double middlePx = height() / 2.0;
        fillRounded(painter, {xOf(1), middlePx - 2, xOf(maximum()) - xOf(1), 4}, theme().border, 2);
        fillRounded(painter, {xOf(1), middlePx - 2, xOf(value()) - xOf(1), 4}, theme().accent, 2);
        for (int phase = 1; phase <= std::ssize(m_stops); ++phase) {
            const bool isShown = phase == value();
            const double radiusPx = isShown ? 7 : 4.5;
            painter.setPen(Qt::NoPen);
            painter.setBrush(isShown && !hasFocus() ? theme().text : phase <= value() ? theme().accent : theme().wall);
            painter.drawEllipse(QPointF(xOf(phase), middlePx), radiusPx, radiusPx);
            // Where the stops are close, only the one on show is named.
            const double roomPx = pitchPx() >= 70 ? pitchPx() - 6 : isShown ? 140 : 0;
            const QRectF line(std::clamp(xOf(phase) - roomPx / 2, 0.0, std::max(0.0, width() - roomPx)), 0, roomPx, 16);
            const QColor ink = isShown ? theme().text : theme().muted;
            if (roomPx == 0)
                continue;
            drawLine(painter, line, m_stops[phase - 1].first, uiFont(12, isShown ? QFont::DemiBold : QFont::Normal),
                     ink, Qt::AlignHCenter);
            drawLine(painter, line.translated(0, height() - 16), m_stops[phase - 1].second, uiFont(12), ink,
                     Qt::AlignHCenter);
        }
    }

    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }

    void mouseMoveEvent(QMouseEvent* event) override
    {
        if (event->buttons().testFlag(Qt::LeftButton))
            setValue(1 + static_cast<int>(event->position().x() / pitchPx()));
    }

private:
    double pitchPx() const { return 1.0 * width() / maximum(); }

    double xOf(int phase) const { return (phase - 0.5) * pitchPx(); }

    std::vector<std::pair<QString, QString>> m_stops;
};

class PhaseBar : public QFrame {
public:
    explicit PhaseBar(Editor& editor) : m_editor(editor), m_slider(new PhaseSlider)
    {
        constexpr int millisecondsEach = 1600;
        setProperty("look", "panel");
        m_play = button(
            {}, [this] { setPlaying(!m_steps.isActive()); }, "small");
        QPushButton* charts = button(
            "What each adds", [&editor] { editor.navigation().setPanel(PanelKind::Cost); }, "small");
        QHBoxLayout* row = rowOf({m_play, m_slider, charts}, 8);
        row->setContentsMargins(10, 3, 10, 3);
        row->setStretch(1, 1);
        setLayout(row);

        m_steps.setInterval(millisecondsEach);
        connect(&m_steps, &QTimer::timeout, this, &PhaseBar::step);
        connect(m_slider, &QAbstractSlider::valueChanged, this, [this](int phase) {
            m_editor.analysis().set(&ShowSettings::buildPhase, phase == m_slider->maximum() ? 0 : phase);
        });
        connect(&editor.analysis(), &Analysis::snapshotChanged, this, &PhaseBar::follow);
        connect(&editor.analysis(), &Analysis::settingsChanged, this, &PhaseBar::follow);
        setPlaying(false);
        hide();
    }

private:
    void setPlaying(bool isPlaying)
    {
        isPlaying ? m_steps.start() : m_steps.stop();
        m_play->setText(isPlaying ? "Pause" : "Play the build-out");
        if (isPlaying && m_slider->value() == m_slider->maximum())
            m_slider->setValue(1);
    }

    void step()
    {
        if (m_editor.analysis().isStale())
            return;
        m_slider->setValue(m_slider->value() + 1);
        if (m_slider->value() == m_slider->maximum())
            setPlaying(false);
    }

    void follow()
    {
        const Cluster& finished = *m_editor.snapshot().finished;
        std::vector<std::pair<QString, QString>> stops;
        std::int64_t gpus = 0;
        for (const PhaseBill& phase : finished.phases) {
            gpus += phase.gpus;
            stops.emplace_back(qText(phase.name), qText(withChipWords(finished.fabric, counted(gpus, "GPU"))));
        }
        const QSignalBlocker quiet(m_slider);
        const int asked = m_editor.analysis().settings().buildPhase;
        m_slider->setStops(std::move(stops));
        m_slider->setValue(asked > 0 ? asked : finished.lastPhase());
        setVisible(finished.phases.size() > 1);
    }

    Editor& m_editor;
    PhaseSlider* m_slider;
    QPushButton* m_play = nullptr;
    QTimer m_steps;
};

} // namespace

QWidget* makePhaseBar(Editor& editor)
{
    return new PhaseBar(editor);
}

} // namespace fabricscape
