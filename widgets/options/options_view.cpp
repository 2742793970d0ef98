#include "widgets/options/options_view.h"

#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/options/option_edits.h"
#include "model/report/option_card.h"
#include "model/report/option_words.h"
#include "model/report/verdict.h"
#include "widgets/document/edit_dialog.h"
#include "widgets/options/options_feature.h"
#include "widgets/paint/options/card_painter.h"
#include "widgets/views/live_picture.h"

#include <QHelpEvent>
#include <QToolTip>
#include <fmt/ranges.h>

namespace fabricscape {
namespace {

constexpr std::array offeredShares{0.0, 0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2};

QWidget* holding(QLayout* layout)
{
    auto* holder = new QWidget;
    layout->setContentsMargins(0, 0, 0, 0);
    holder->setLayout(layout);
    return holder;
}

/// Sets a combo box's entries. It refills the box only if they have changed, so that an open list is not disturbed.
void setChoices(QComboBox* box, const QStringList& texts, int current)
{
    QStringList shown;
    for (int index = 0; index < box->count(); ++index)
        shown << box->itemText(index);
    if (shown != texts) {
        box->clear();
        box->addItems(texts);
    }
    if (box->currentIndex() != current)
        box->setCurrentIndex(current);
}

void askForName(Editor& editor, const std::string& name)
{
    openEditDialog(
        editor, "Rename an option", name,
        [](FieldVisitor& fields, std::string& typed) {
            fields.text({"name", Presence::Required, "Name"}, typed);
        },
        [name](Design& design, const std::string& typed) { renameOption(design, name, typed); });
}

} // namespace

OptionsView::OptionsView(Editor& editor, Tasks& tasks)
    : m_editor(editor), m_tasks(tasks), m_study(new OptionStudy(editor, tasks, this)), m_addMenu(new QMenu(this)),
      m_table(new OptionsTable(m_options, [this](const std::vector<std::size_t>& rows) { choose(rows); })),
      m_answer(new ElidedLabel("heading")), m_cautions(wrappedLabel({}, "muted"))
{
    m_answer->setObjectName("bestOption");
    m_answer->setFixedHeight(26);
    m_cautions->setObjectName("cautions");
    m_cautions->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_table->setMinimumHeight(80);
    m_table->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(m_table, &QWidget::customContextMenuRequested, this, &OptionsView::showContextMenu);
    filterEvents(this, m_table, [this](QObject*, QEvent* event) {
        const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
        if (!isKey || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Delete))
            return false;
        event->accept();
        if (event->type() == QEvent::KeyPress)
            removeRows(m_selected);
        return true;
    });
    QVBoxLayout* layout = column(this, 0, 4);
    layout->setContentsMargins(10, 2, 10, 6);
    layout->addWidget(makeToolbar());
    layout->addWidget(m_answer);
    QHBoxLayout* pictures = rowOf({makeChartPane(), makeCardPane()}, 12);
    pictures->setStretch(0, 1);
    pictures->setStretch(1, 1);
    layout->addLayout(pictures, 8);
    layout->addWidget(m_table, 4);
    layout->addWidget(m_cautions);
    m_authorsControls << m_table;
    setFocusProxy(m_table);
    connect(m_study, &OptionStudy::changed, this, &OptionsView::refresh);
    connect(&editor.navigation(), &Navigation::pageChanged, this, &OptionsView::refresh);
    onThemeChange(this, [this] { refresh(); });
}

QWidget* OptionsView::makeToolbar()
{
    QPushButton* add = button("Add a design…", [] {});
    connect(add, &QPushButton::clicked, this,
            [this, add] { m_addMenu->popup(add->mapToGlobal(add->rect().bottomLeft())); });
    m_workload = choiceBox("Weighed on", {}, 0, [this](int index) { chooseWorkload(index); });
    m_workload->setMinimumContentsLength(16);
    m_workload->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_within = choiceBox("Within this share of the fastest", {}, 0, [this](std::size_t index) {
        if (index < offeredShares.size())
            change([&](OptionsPlace& place) { place.within = offeredShares[index]; });
    });
    m_resume = button(
        "Weigh the rest", [this] { m_study->resume(); }, "link");
    return m_authorsControls.emplace_back(
        holding(rowOf({button("Vary settings…", m_editor.handler(varySettings), "primary"),
                       button("Find a better network", [this] { findBetterNetwork(); }), add, m_resume, nullptr,
                       plainLabel("Weighed on", "muted"), m_workload, plainLabel("Within", "muted"), m_within,
                       button("Export…", [this] { Q_EMIT workbookRequested(); })})));
}

QWidget* OptionsView::makeChartPane()
{
    m_chart = new LivePicture(m_editor, [this](QPainter& painter, QSizeF size) {
        OptionsChart(m_options, {{}, size}).paint(painter);
        return false;
    });
    m_chart->setAccessibleName("Chart of the options");
    filterEvents(this, m_chart, [this](QObject*, QEvent* event) {
        handleChartEvent(event);
        return event->type() == QEvent::ToolTip;
    });
    for (const std::size_t axis : {0, 1}) {
        m_axes[axis] = choiceBox(axis == 0 ? "Across" : "Up", {}, 0, [this, axis](int index) {
            change(
                [&](OptionsPlace& place) { (axis == 0 ? place.across : place.up) = static_cast<OptionFigure>(index); });
        });
        m_axes[axis]->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    }
    auto* pane = new QVBoxLayout;
    pane->setSpacing(2);
    pane->addWidget(m_chart, 1);
    pane->addWidget(m_authorsControls.emplace_back(
        holding(rowOf({nullptr, m_axes[1], plainLabel("against", "muted"), m_axes[0], nullptr}))));
    QWidget* holder = holding(pane);
    holder->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    return holder;
}

QWidget* OptionsView::makeCardPane()
{
    m_card = new LivePicture(m_editor, [this](QPainter& painter, QSizeF size) {
        m_options.isPlain = m_editor.snapshot().settings.inPlainWords();
        paintOptionCard(painter, size, m_options);
        return false;
    });
    m_card->setAccessibleName("Card of two options");
    m_adopt = button("Make this the design",
                     withPair([this](const Option&, const Option& second) { adoptOption(m_editor, m_tasks, second); }),
                     "primary");
    const auto playBoth = [this](const Option& first, const Option& second) {
        ShowSettings settings = m_editor.analysis().settings();
        settings.showSideBySide(first, second);
        m_editor.analysis().setSettings(settings);
        m_editor.navigation().setView(ViewKind::Floor);
        m_editor.fitWhenShown();
    };
    const auto addToDeck = [this](const Option& first, const Option& second) {
        change([&](OptionsPlace& place) {
            place.against = first.changesNothing() ? "" : first.name;
            place.option = second.name;
        });
        Q_EMIT sceneRequested();
    };
    m_cardButtons = holding(rowOf({nullptr, m_adopt, button("Play side by side", withPair(playBoth), "link"),
                                   button("Add to the deck…", withPair(addToDeck), "link"), nullptr},
                                  14));
    auto* pane = new QVBoxLayout;
    pane->setSpacing(2);
    pane->addWidget(m_card, 1);
    pane->addWidget(m_cardButtons);
    QWidget* holder = holding(pane);
    holder->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    return holder;
}

std::function<void()> OptionsView::withPair(std::function<void(const Option&, const Option&)> act)
{
    return m_editor.handler([this, act = std::move(act)](Editor&) {
        if (const auto pair = m_options.pair())
            act(Option(m_options.rows[pair->front()].option), Option(m_options.rows[pair->back()].option));
    });
}

void OptionsView::handleChartEvent(QEvent* event)
{
    const auto rowAt = [this](QPointF pixel) {
        const double scale = static_cast<LivePicture*>(m_chart)->magnification();
        return OptionsChart(m_options, {{}, QSizeF(m_chart->size()) / scale}).rowAt(pixel / scale);
    };
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const std::optional<std::size_t> row = rowAt(help->pos());
        QToolTip::showText(
            help->globalPos(),
            row ? plainTip(qText(letterOfRow(*row) + "  " + m_options.rows[*row].option.name)) : QString(), m_chart);
    } else if (event->type() == QEvent::MouseButtonPress) {
        const auto* press = static_cast<QMouseEvent*>(event);
        std::vector<std::size_t> rows = press->modifiers() == Qt::NoModifier ? std::vector<std::size_t>() : m_selected;
        if (const std::optional<std::size_t> row = rowAt(press->position())) {
            rows.push_back(*row);
            m_table->scrollToRow(*row);
        }
        choose(rows);
        m_table->refresh();
    }
}

void OptionsView::change(const std::function<void(OptionsPlace&)>& edit)
{
    OptionsPlace place = m_editor.navigation().choice();
    edit(place);
    m_editor.navigation().setChoice(place);
}

/// Selects rows. With two, the baseline is the design itself if it is one of them, or else the one chosen earlier.
void OptionsView::choose(const std::vector<std::size_t>& rows)
{
    m_selected = rows;
    if (rows.size() > 2)
        return;
    std::vector<std::string> names = mapped(rows, [&](std::size_t row) { return m_options.rows[row].option.name; });
    if (names.size() == 2 && (rows[1] == 0 || (rows[0] != 0 && names[1] == m_options.place.option)))
        std::swap(names[0], names[1]);
    change([&](OptionsPlace& place) {
        place.option = names.empty() ? "" : names.back();
        place.against = names.size() == 2 ? names.front() : "";
    });
}

void OptionsView::chooseWorkload(int index)
{
    const std::vector<Job>& jobs = m_editor.design().jobs;
    if (index > std::ssize(jobs))
        Q_EMIT jobRequested();
    else
        m_editor.analysis().set(&ShowSettings::job, index == 0 ? "" : jobs[index - 1].name);
    refreshControls();
}

void OptionsView::removeRows(const std::vector<std::size_t>& rows)
{
    std::vector<std::string> names;
    for (const std::size_t row : rows)
        if (row < m_options.rows.size() && findByName(m_editor.design().options, m_options.rows[row].option.name))
            names.push_back(m_options.rows[row].option.name);
    const auto remove = [&](Design& design) {
        for (const std::string& name : names)
            removeOption(design, name);
    };
    if (!names.empty() && m_editor.edit("Remove options", remove))
        choose({});
}

void OptionsView::showContextMenu(QPoint pixel)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (m_selected.size() == 1 && m_selected.front() < m_options.rows.size()) {
        const Option option = m_options.rows[m_selected.front()].option;
        if (findByName(m_editor.design().options, option.name))
            menu->addAction("Rename…", [this, option] { askForName(m_editor, option.name); });
        else if (!findOption(m_editor.design(), option.name))
            menu->addAction("Keep as an option", [this, option] { keepOption(m_editor, option); });
    }
    menu->addAction("Remove", [this] { removeRows(m_selected); })->setEnabled(!m_selected.empty());
    menu->addAction("Remove all but those worth a look", [this] {
        std::vector<std::size_t> rows;
        for (std::size_t row = 0; row < m_options.rows.size(); ++row)
            if (!m_options.ranking.hasMerit(row) && m_options.rows[row].isDone())
                rows.push_back(row);
        removeRows(rows);
    });
    menu->popup(m_table->viewport()->mapToGlobal(pixel));
}

void OptionsView::findBetterNetwork()
{
    m_editor.navigation().setView(ViewKind::Options);
    m_study->findBetterNetwork(m_editor.navigation().choice().within);
}

void OptionsView::setPresenting(bool presenting)
{
    m_isPresenting = presenting;
    for (QWidget* control : m_authorsControls)
        control->setHidden(presenting);
    setLook(m_answer, presenting ? "large" : "heading");
    m_answer->setFixedHeight(presenting ? 40 : 26);
    refresh();
}

void OptionsView::showEvent(QShowEvent*)
{
    m_study->setActive(true);
}

void OptionsView::hideEvent(QHideEvent*)
{
    m_study->setActive(false);
}

void OptionsView::refresh()
{
    if (!isVisible())
        return;
    const OptionsPlace& place = m_editor.navigation().choice();
    m_options = {m_study->rows(), m_study->tried(), rankOptions(m_study->rows(), place.within), place};
    const std::vector<OptionRow>& rows = m_options.rows;
    const auto done = std::ranges::count_if(rows, &OptionRow::isDone);
    const auto pair = m_isPresenting && !place.option.empty() ? m_options.pair() : std::nullopt;
    const std::string answer =
        pair                      ? describePair(rows[pair->front()], rows[pair->back()])
        : rows.size() < 2         ? "Which design is the cheapest that is fast enough?"
        : done < std::ssize(rows) ? fmt::format("{} of {} weighed so far.", formatCount(done), formatCount(rows.size()))
                                  : describeBest(rows, m_options.ranking);
    m_answer->setFullText(qText(answer));
    // A card that is shown alone carries its own note.
    const std::vector<std::string> cautions =
        pair ? std::vector<std::string>() : cautionsOnOptions(rows, m_options.ranking, m_editor.availableParts());
    m_cautions->setText(qText(fmt::format("{}", fmt::join(cautions, " "))));
    m_table->refresh();
    refreshControls();
    m_chart->update();
    m_card->update();
}

void OptionsView::refreshControls()
{
    const OptionsPlace& place = m_options.place;
    const ShowSettings& settings = m_editor.analysis().settings();
    const std::vector<Job>& jobs = m_editor.design().jobs;
    QStringList workloads{qText(titleOf(Workload(settings.collective)))};
    for (const Job& job : jobs)
        workloads << qText(fmt::format("Training {}{}", job.model.name, jobs.size() > 1 ? " (" + job.name + ")" : ""));
    const Job* job = findByName(jobs, settings.job);
    setChoices(m_workload, workloads << (jobs.empty() ? "Train a model…" : "Another model…"),
               job ? static_cast<int>(job - jobs.data()) + 1 : 0);

    QStringList shares;
    for (const double share : offeredShares)
        shares << qText(formatPercent(share));
    const auto share = std::ranges::find(offeredShares, place.within);
    if (share == offeredShares.end())
        shares << qText(formatPercent(place.within));
    setChoices(m_within, shares, static_cast<int>(share - offeredShares.begin()));

    QStringList figures;
    for (const OptionFigure figure : allOf<OptionFigure>())
        figures << qText(titleOf(figure, m_options.rows));
    setChoices(m_axes[0], figures, static_cast<int>(m_options.ranking.shownFor(place.across)));
    setChoices(m_axes[1], figures, static_cast<int>(m_options.ranking.shownFor(place.up)));

    const auto pair = m_options.pair();
    m_cardButtons->setVisible(pair && !m_isPresenting);
    // An audience that is shown one choice gets its card alone, as on a slide.
    m_options.isPairAlone = m_isPresenting && !m_options.place.option.empty();
    m_chart->parentWidget()->setHidden(m_options.isPairAlone);
    if (pair)
        m_adopt->setText(qText(fmt::format("Make {} the design", letterOfRow(pair->back()))));
    m_adopt->setEnabled(pair && pair->back() != 0);
    m_resume->setVisible(m_study->isStopped());
}

} // namespace fabricscape
