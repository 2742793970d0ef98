#include "widgets/workload/pattern_view.h"

#include "model/fabric/names.h"
#include "model/report/pattern_words.h"
#include "widgets/controls/controls.h"
#include "widgets/paint/marks.h"
#include "widgets/paint/pattern/model_picture.h"
#include "widgets/paint/pattern/pattern_picture.h"
#include "widgets/views/live_picture.h"

#include <QCheckBox>
#include <QMouseEvent>
#include <QSpinBox>

namespace fabricscape {
namespace {

/// Lists Auto, followed by the algorithms that the collective can use on this fabric.
std::vector<Algorithm> algorithmChoices(const ShownSnapshot& snapshot)
{
    std::vector<Algorithm> choices{Algorithm::Auto};
    CollectiveWorkload workload = snapshot.settings.collective;
    for (const Algorithm algorithm :
         {Algorithm::Ring, Algorithm::Tree, Algorithm::Hierarchical, Algorithm::InNetwork, Algorithm::Pat}) {
        workload.algorithm = algorithm;
        try {
            checkWorkload(snapshot.cluster->fabric, workload);
            if (plainAlgorithmOf(workload.collective) != Algorithm::Direct)
                choices.push_back(algorithm);
        } catch (const InputError&) {
            continue; // An algorithm that is refused is not offered.
        }
    }
    return choices;
}

class PatternView : public QWidget {
public:
    PatternView(Editor& editor, Playback& playback)
        : m_editor(editor), m_playback(playback),
          m_picture(new LivePicture(editor, std::bind_front(&PatternView::paintPicture, this))),
          m_kind(choiceBox("Which traffic", {}, 0, std::bind_front(&PatternView::chooseKind, this))),
          m_following(choiceBox("What to follow", {}, 0, std::bind_front(&PatternView::chooseFollowing, this))),
          m_gpu(new QSpinBox), m_overlay(new QCheckBox("Also on Floor and Topology"))
    {
        m_picture->setAccessibleName("Pattern");
        m_picture->setMouseTracking(true);
        m_picture->setFocusPolicy(Qt::StrongFocus);
        filterEvents(this, m_picture, [this](QObject*, QEvent* event) { return followPointer(event); });
        m_gpu->setAccessibleName("The GPU to follow");
        m_gpu->setKeyboardTracking(false);
        m_gpu->setButtonSymbols(QSpinBox::NoButtons);
        m_overlay->setAccessibleName(m_overlay->text());
        for (QComboBox* box : {m_kind, m_following})
            box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        connect(m_gpu, &QSpinBox::valueChanged, this,
                [this](int gpu) { m_editor.analysis().setOption(&ViewOptions::followedGpu, gpu); });
        connect(m_overlay, &QCheckBox::clicked, this,
                [this](bool isOn) { m_editor.analysis().setOption(&ViewOptions::overlaysPattern, isOn); });
        connect(&playback, &Playback::changed, m_picture, qOverload<>(&QWidget::update));
        connect(&editor.navigation(), &Navigation::viewChanged, this, &PatternView::askForPattern);
        connect(&editor.analysis(), &Analysis::snapshotChanged, this, &PatternView::askForPattern);
        connect(&editor.analysis(), &Analysis::phaseChanged, this, &PatternView::showControls);
        QVBoxLayout* layout = column(this, 0, 2);
        layout->addWidget(m_picture, 1);
        QHBoxLayout* controls = rowOf({m_kind, m_following, m_gpu, m_overlay, nullptr}, 8);
        controls->setContentsMargins(12, 0, 12, 6);
        layout->addLayout(controls);
        setFocusProxy(m_picture);
    }

private:
    const ShownSnapshot& snapshot() const { return m_editor.snapshot().right(); }

    bool isInFront() const { return m_editor.navigation().view() == ViewKind::Pattern; }

    PatternPicture picture() const { return {QSizeF(m_picture->size()) / m_picture->magnification(), snapshot()}; }

    /// Requests the pattern while this view is in front. It also holds one phase, since they pass too quickly to read.
    void askForPattern()
    {
        m_editor.analysis().set(&ShowSettings::withPattern, isInFront());
        if (isInFront() && snapshot().healthy->step() && m_playback.isPlaying() && !m_playback.heldPhase())
            m_playback.holdPhase(snapshot().patternAxis());
        showControls();
    }

    void showControls()
    {
        if (!isInFront() || !snapshot().pattern)
            return;
        const Fabric& fabric = snapshot().cluster->fabric;
        const ViewOptions& options = snapshot().options();
        m_kind->clear();
        if (snapshot().healthy->step()) {
            for (const RunPhase& phase : snapshot().healthy->phases)
                m_kind->addItem(qText(titleOf(*phase.axis)) + " traffic", static_cast<int>(*phase.axis));
            m_kind->setCurrentIndex(m_kind->findData(static_cast<int>(snapshot().patternAxis().value_or(Axis::Data))));
        } else {
            for (const Algorithm algorithm : algorithmChoices(snapshot()))
                m_kind->addItem(algorithm == Algorithm::Auto ? "Fastest algorithm"
                                                             : titlesOf<Algorithm>()[static_cast<int>(algorithm)],
                                static_cast<int>(algorithm));
            m_kind->setCurrentIndex(m_kind->findData(static_cast<int>(snapshot().settings.collective.algorithm)));
        }
        // A lesson chooses the traffic itself, and has no other view to overlay.
        m_kind->setVisible(m_kind->count() > 1 && !m_editor.isReadOnly());
        m_overlay->setHidden(m_editor.isReadOnly());
        m_following->clear();
        m_following->addItem("All traffic", static_cast<int>(Following::All));
        if (const std::string_view strand = strandTitleOf(snapshot().pattern->shape); !strand.empty())
            m_following->addItem(qText(strand), static_cast<int>(Following::Strand));
        m_following->addItem(qText(withChipWords(fabric, "One GPU")), static_cast<int>(Following::Gpu));
        m_following->setCurrentIndex(std::max(0, m_following->findData(static_cast<int>(options.following))));
        const QSignalBlocker quiet(m_gpu);
        m_gpu->setPrefix(qText(withChipWords(fabric, "GPU ")));
        m_gpu->setRange(0, std::max(0, static_cast<int>(fabric.gpus.size()) - 1));
        m_gpu->setValue(m_editor.analysis().settings().options.followedGpu);
        m_overlay->setChecked(options.overlaysPattern);
    }

    void chooseKind(int index)
    {
        const int kind = m_kind->itemData(index).toInt();
        if (snapshot().healthy->step())
            return m_playback.holdPhase(static_cast<Axis>(kind));
        CollectiveWorkload workload = m_editor.analysis().settings().collective;
        workload.algorithm = static_cast<Algorithm>(kind);
        m_editor.analysis().set(&ShowSettings::collective, workload);
    }

    void chooseFollowing(int index)
    {
        m_editor.analysis().setOption(&ViewOptions::following,
                                      static_cast<Following>(m_following->itemData(index).toInt()));
    }

    bool followPointer(const QEvent* event)
    {
        if (event->type() == QEvent::MouseMove || event->type() == QEvent::MouseButtonPress)
            m_pointed = static_cast<const QMouseEvent*>(event)->position() / m_picture->magnification();
        else if (event->type() == QEvent::Leave)
            m_pointed.reset();
        else
            return false;
        if (event->type() == QEvent::MouseButtonPress)
            if (const std::optional<std::size_t> member = picture().memberAt(*m_pointed))
                m_editor.analysis().setOption(&ViewOptions::followedGpu,
                                              static_cast<int>(picture().firstGpuOf(*member).index()));
        m_picture->update();
        return false;
    }

    bool paintPicture(QPainter& painter, QSizeF size) const
    {
        const PatternPicture drawn = picture();
        const Particles particles = drawn.paint(painter);
        particles.paint(painter, m_playback.playedSeconds());
        if (m_pointed)
            paintCallout(painter, QRectF({}, size), *m_pointed, drawn.describeAt(*m_pointed));
        return m_playback.isPlaying() && !particles.empty();
    }

    Editor& m_editor;
    Playback& m_playback;
    LivePicture* m_picture;
    QComboBox* m_kind;
    QComboBox* m_following;
    QSpinBox* m_gpu;
    QCheckBox* m_overlay;
    std::optional<QPointF> m_pointed;
};

} // namespace

QWidget* makePatternView(Editor& editor, Playback& playback)
{
    return new PatternView(editor, playback);
}

QWidget* makeModelView(Editor& editor)
{
    auto* picture = new LivePicture(editor, [&editor](QPainter& painter, QSizeF size) {
        paintSlicedModel(painter, size, editor.snapshot().right());
        return false;
    });
    picture->setAccessibleName("The model and its pipeline");
    picture->setFocusPolicy(Qt::StrongFocus);
    return picture;
}

} // namespace fabricscape
