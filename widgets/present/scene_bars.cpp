#include "widgets/present/scene_bars.h"

#include "widgets/slides/captions.h"
#include "widgets/style/controls.h"
#include "widgets/style/theme.h"

#include <QListWidget>
#include <QMenu>

namespace fabricscape {

namespace {

class CaptionBar : public QFrame {
public:
    explicit CaptionBar(Director& director)
        : m_director(director), m_workspace(director.editor().workspace()), m_title(wrappedLabel({})),
          m_caption(wrappedLabel({})), m_try(wrappedLabel({})), m_place(plainLabel({}, "muted")),
          m_controls(new QWidget), m_turns(new QWidget)
    {
        setProperty("look", "panel");
        m_caption->setObjectName("caption");
        m_break = button({}, [this] {
            const bool isBroken = !m_workspace.analysis().inputs().failures.empty();
            m_workspace.analysis().setFailures({});
            m_workspace.setTool(isBroken || m_workspace.tool() == ToolKind::Break ? ToolKind::Pan : ToolKind::Break);
        });
        m_prices = button({}, [this] {
            Audience audience = m_workspace.analysis().inputs().audience;
            audience.hidesPrices = !audience.hidesPrices;
            m_workspace.analysis().setAudience(audience);
        });
        QHBoxLayout* controls = rowOf({m_place, button("Back", [this] { m_director.step(-1); }),
                                       button("Next", [this] { m_director.step(1); }), m_break, m_prices,
                                       button("End", [this] { m_director.setPresenting(false); })});
        controls->setContentsMargins(0, 0, 0, 0);
        m_controls->setLayout(controls);
        QVBoxLayout* layout = column(this, 0, 3);
        layout->setContentsMargins(14, 6, 12, 7);
        QHBoxLayout* top = rowOf({m_title, m_controls});
        top->setStretch(0, 1);
        layout->addLayout(top);
        auto* words = new QVBoxLayout;
        words->setSpacing(2);
        words->addWidget(m_caption);
        words->addWidget(m_try);
        QHBoxLayout* turns = rowOf({button(
                                        "‹", [this] { m_director.step(-1); }, "small"),
                                    button(
                                        "›", [this] { m_director.step(1); }, "small"),
                                    button(
                                        "×", [this] { m_director.leave(); }, "small")},
                                   3);
        for (int index = 0; const char* name : {"Previous scene", "Next scene", "Back to all the scenes"}) {
            turns->itemAt(index)->widget()->setAccessibleName(name);
            turns->itemAt(index++)->widget()->setToolTip(name);
        }
        turns->setContentsMargins(0, 0, 0, 0);
        m_turns->setLayout(turns);
        QHBoxLayout* body = rowOf({m_turns}, 8);
        body->insertLayout(0, words, 1);
        layout->addLayout(body);
        for (const auto signal : {&Director::currentChanged, &Director::presentingChanged})
            connect(&director, signal, this, &CaptionBar::refresh);
        connect(&m_workspace.analysis(), &Analysis::resultsChanged, this, &CaptionBar::refresh);
        for (const auto signal : {&Workspace::toolChanged, &Workspace::timeLapseChanged, &Workspace::compactChanged})
            connect(&m_workspace, signal, this, &CaptionBar::refresh);
        hide();
    }

private:
    void refresh()
    {
        const bool isLarge = m_director.isPresenting();
        const Scene* current = m_director.current();
        if (!isLarge && (!current || m_workspace.timeLapse()))
            return hide();
        const Results& results = m_workspace.results();
        const Scene scene = current ? *current : Scene{.name = results.cluster->design().name, .caption = "{verdict}"};
        // What is broken in front of the audience takes the place of the words that were written.
        const bool isImprovised =
            isLarge && !m_workspace.analysis().isStale() && results.inputs.failures != scene.failures;
        m_title->setText(qText(scene.name));
        // Two designs side by side have a sentence of their own.
        const bool isSaid = scene.baseline > 0 && scene.caption == "{verdict}";
        m_caption->setText(fillCaption(isImprovised ? "{verdict}" : isSaid ? "" : scene.caption, results));
        m_caption->setHidden(m_caption->text().isEmpty());
        m_turns->setVisible(m_workspace.isCompact() && !isLarge);
        setVisible(isLarge || m_workspace.isCompact() || !m_caption->isHidden() || !scene.tryThis.empty());
        m_try->setText("Try: " + fillCaption(scene.tryThis, results));
        m_try->setVisible(!scene.tryThis.empty() && !isLarge);
        m_title->setVisible(isLarge);
        m_controls->setVisible(isLarge);
        m_place->setText(
            current ? QString("%1 of %2").arg(current - m_director.scenes().data() + 1).arg(m_director.scenes().size())
                    : "");
        m_break->setText(!results.inputs.failures.empty()        ? "Repair"
                         : m_workspace.tool() == ToolKind::Break ? "Click what to break"
                                                                 : "Break something");
        m_prices->setText(results.inputs.audience.hidesPrices ? "Show prices" : "Hide prices");
        setLook(m_title, "large-title");
        setLook(m_caption, isLarge ? "large" : nullptr);
        setLook(m_try, "accent");
        // Room for two lines, so that the drawing keeps its size from scene to scene.
        m_caption->setMinimumHeight(isLarge && !m_workspace.timeLapse() ? 62 : 0);
        m_caption->setAlignment(Qt::AlignTop | Qt::AlignLeft);
    }

    Director& m_director;
    Workspace& m_workspace;
    QLabel* m_title;
    QLabel* m_caption;
    QLabel* m_try;
    QLabel* m_place;
    QWidget* m_controls;
    QWidget* m_turns;
    QPushButton* m_break;
    QPushButton* m_prices;
};

} // namespace

QWidget* makeCaptionBar(Director& director)
{
    return new CaptionBar(director);
}

QWidget* makeSceneStrip(Director& director)
{
    auto* list = new QListWidget;
    list->setAccessibleName("Scenes");
    list->setToolTip("Click to show, drag to reorder, double-click to edit the words");
    list->setProperty("look", "strip");
    list->setFlow(QListView::LeftToRight);
    list->setDragDropMode(QAbstractItemView::InternalMove);
    list->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    list->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setFocusPolicy(Qt::TabFocus);
    list->setFixedHeight(36);
    QFrame* strip = frame("panel");
    QPushButton* update = button(
        "Update", [&director] { director.updateScene(); }, "small");
    QPushButton* remove = button(
        "Remove", [&director] { director.removeScene(); }, "small");
    update->setToolTip("Make the scene what the window shows now");
    QHBoxLayout* row = rowOf({list,
                              button(
                                  "Add", [&director] { director.addScene(); }, "small"),
                              update, remove},
                             4);
    row->setContentsMargins(8, 3, 8, 3);
    row->setStretch(0, 1);
    strip->setLayout(row);

    const auto refresh = [=, &director] {
        const QSignalBlocker quiet(list);
        QStringList names;
        for (const Scene& scene : director.scenes())
            names << qText(scene.name);
        if (names != list->property("names").toStringList() || names.size() != list->count()) {
            list->setProperty("names", names);
            list->clear();
            list->addItems(names);
        }
        list->setCurrentRow(director.current() ? static_cast<int>(director.current() - director.scenes().data()) : -1);
        update->setEnabled(director.current() != nullptr);
        remove->setEnabled(director.current() != nullptr);
        // In a compact window, a caption turns the scenes in its place.
        const bool givesWay = director.editor().workspace().isCompact() && director.current() != nullptr;
        strip->setVisible(!names.empty() && !director.isPresenting() && !givesWay);
    };
    for (const auto signal : {&Director::currentChanged, &Director::presentingChanged})
        QObject::connect(&director, signal, strip, refresh);
    QObject::connect(&director.editor().workspace(), &Workspace::compactChanged, strip, refresh);
    QObject::connect(&director.editor().document(), &Document::changed, strip, refresh, Qt::QueuedConnection);
    for (const auto signal : {&QListWidget::clicked, &QListWidget::activated})
        QObject::connect(list, signal, strip, [&director](const QModelIndex& index) { director.show(index.row()); });
    QObject::connect(list, &QListWidget::doubleClicked, strip, [&director](const QModelIndex& index) {
        director.show(index.row());
        director.editScene();
    });
    list->setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(list, &QWidget::customContextMenuRequested, strip, [list, &director](QPoint place) {
        if (!list->indexAt(place).isValid())
            return;
        director.show(list->indexAt(place).row());
        auto* menu = new QMenu(list);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction("Edit its words…", [&director] { director.editScene(); });
        menu->addAction("Remove", [&director] { director.removeScene(); });
        menu->popup(list->mapToGlobal(place));
    });
    QObject::connect(list->model(), &QAbstractItemModel::rowsMoved, strip,
                     [&director](const QModelIndex&, int from, int, const QModelIndex&, int before) {
                         director.moveScene(from, before > from ? before - 1 : before);
                     });
    strip->hide();
    return strip;
}

} // namespace fabricscape
