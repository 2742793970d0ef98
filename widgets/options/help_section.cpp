#include "widgets/options/options_feature.h"

#include "model/report/failure_story.h"
#include "model/report/option_words.h"
#include "widgets/files/design_files.h"

#include <QTimer>

namespace fabricscape {
namespace {

/// Tries the remedies a moment after the failures have stopped changing.
class HelpSection : public Section {
public:
    explicit HelpSection(Editor& editor) : Section(editor, PanelKind::Traffic)
    {
        constexpr int pauseMs = 500;
        m_pause.setSingleShot(true);
        m_pause.setInterval(pauseMs);
        connect(&m_pause, &QTimer::timeout, this, &HelpSection::start);
        connect(&analysis(), &Analysis::snapshotChanged, this, &HelpSection::follow);
    }

protected:
    void fill() override
    {
        if (!isWanted() || m_pause.isActive())
            return;
        addTitle("What would help");
        if (m_found && m_found->empty())
            appendNote(body(), "Nothing that was tried wins back a tenth of the loss.");
        for (const Help& help : m_found.value_or(std::vector<Help>()))
            addHelp(help);
        if (m_progress)
            body().addWidget(progressRow("Trying remedies…", m_progress, [this] { stop(); }));
        else if (!m_found)
            body().addWidget(button(
                "Try some remedies", [this] { start(); }, "link"));
    }

private:
    bool isWanted() const
    {
        const Impact& impact = *snapshot().impact;
        return snapshot().healthy->timeS &&
               (impact.status == Status::Stopped || impact.slowdown >= leastNotableSlowdown);
    }

    void addHelp(const Help& help)
    {
        const QString words = qText(describeHelp(help));
        constexpr int narrowestTextPx = 210;
        const int wordsPx =
            QFontMetrics(uiFont(12)).boundingRect(0, 0, narrowestTextPx, 0, Qt::TextWordWrap, words).height();
        auto* card = new PaintedButton(qText(help.option.name), 32 + wordsPx,
                                       [name = qText(help.option.name), words](QPainter& painter, const QRectF& area) {
                                           fillRounded(painter, area, theme().raised, 7);
                                           const QRectF line(10, 5, area.width() - 46, 19);
                                           drawLine(painter, line, name, uiFont(13, QFont::DemiBold), theme().text);
                                           drawWrapped(painter, {line.x(), 25, line.width(), area.height() - 29}, words,
                                                       uiFont(12), theme().muted);
                                           drawLine(painter, area.adjusted(0, 0, -10, 0), "Try", uiFont(13),
                                                    theme().accent, Qt::AlignRight);
                                       });
        card->setToolTip(plainTip(words + " Click to see it beside the design, with the same failure."));
        connect(card, &QAbstractButton::clicked, this, [this, option = help.option] {
            m_tried = option.name;
            showOption(editor(), option);
        });
        body().addWidget(card);
    }

    void follow()
    {
        // Each remedy builds a whole design, so on very large designs they are tried only on request.
        constexpr std::int64_t mostGpusUnasked = 150'000;
        if (std::exchange(m_impact, snapshot().impact.identity()) == snapshot().impact.identity())
            return;
        // A remedy that was tried goes away with its failure.
        if (const std::optional<Option>& shown = snapshot().settings.option;
            snapshot().failures->empty() && shown && shown->name == std::exchange(m_tried, {}))
            QTimer::singleShot(0, this, [this] { endShowingOption(editor()); });
        stop();
        m_found.reset();
        m_pause.stop();
        if (isWanted() && snapshot().cluster->bill.gpus <= mostGpusUnasked)
            m_pause.start();
    }

    void stop()
    {
        if (m_progress)
            std::exchange(m_progress, nullptr)->cancel();
        refill();
    }

    void start()
    {
        const auto work = [broken = analysis().sharedSnapshot()] {
            return findHelp(withBasis(questionOf(*broken), *broken->cluster), *broken, allShipped());
        };
        const auto done = [this](const std::vector<Help>& found) {
            m_found = found;
            stop();
        };
        m_progress = inBackground(this, work, done, [this](const QString&) { stop(); });
        refill();
    }

    QTimer m_pause;
    std::string m_tried;                  ///< The name of the remedy that was last tried.
    std::shared_ptr<const void> m_impact; ///< Identifies the failures' impact that the remedies were found for.
    std::shared_ptr<Progress> m_progress;
    std::optional<std::vector<Help>> m_found;
};

} // namespace

Section* makeHelpSection(Editor& editor)
{
    return new HelpSection(editor);
}

} // namespace fabricscape
