#include "widgets/present/scene_bars.h"

#include "widgets/controls/controls.h"

#include "widgets/views/break_buttons.h"
#include <QListWidget>
#include <QMenu>

namespace fabricscape {

namespace {

bool showsParts(ViewKind view)
{
    return view == ViewKind::Floor || view == ViewKind::Topology || view == ViewKind::Rack || view == ViewKind::Inside;
}

class CaptionBar : public QFrame {
public:
    explicit CaptionBar(ScenePlayer& scenePlayer)
        : m_scenePlayer(scenePlayer), m_editor(scenePlayer.editor()), m_title(wrappedLabel({}, "large-title")),
          m_caption(wrappedLabel({})), m_try(wrappedLabel({}, "accent")), m_place(plainLabel({}, "muted")),
          m_examples(makeBreakButtons(m_editor)), m_controls(new QWidget), m_turns(new QWidget)
    {
        setProperty("look", "panel");
        m_caption->setObjectName("caption");
        m_break = button({}, [this] { toggleBreaking(); });
        m_prices = button({}, [this] {
            Audience audience = m_editor.analysis().settings().audience;
            audience.hidesPrices = !audience.hidesPrices;
            m_editor.analysis().set(&ShowSettings::audience, audience);
        });
        const auto back = [this] { m_scenePlayer.step(-1); };
        const auto next = [this] { m_scenePlayer.step(1); };
        m_stepButtons = {button("Back", back), button("Next", next)};
        QHBoxLayout* controls = rowOf({m_place, m_stepButtons[0], m_stepButtons[1], m_break, m_examples, m_prices,
                                       button("End", [this] { m_scenePlayer.setPresenting(false); })});
        controls->setContentsMargins(0, 0, 0, 0);
        m_controls->setLayout(controls);
        QVBoxLayout* layout = column(this, 0, 3);
        layout->setContentsMargins(14, 6, 12, 7);
        QHBoxLayout* top = rowOf({m_title, m_controls});
        top->setStretch(0, 1);
        layout->addLayout(top);
        QVBoxLayout* words = column(nullptr, 0, 2);
        words->addWidget(m_caption);
        words->addWidget(m_try);
        const auto leave = [this] { m_scenePlayer.leave(); };
        QHBoxLayout* turns =
            rowOf({button("‹", back, "small"), button("›", next, "small"), button("×", leave, "small")}, 3);
        for (int index = 0; const char* name : {"Previous scene", "Next scene", "Back to all the scenes"}) {
            turns->itemAt(index)->widget()->setAccessibleName(name);
            turns->itemAt(index++)->widget()->setToolTip(name);
        }
        turns->setContentsMargins(0, 0, 0, 0);
        m_turns->setLayout(turns);
        QHBoxLayout* body = rowOf({m_turns}, 8);
        body->insertLayout(0, words, 1);
        layout->addLayout(body);
        for (const auto signal : {&ScenePlayer::currentChanged, &ScenePlayer::presentingChanged})
            connect(&scenePlayer, signal, this, &CaptionBar::refresh);
        connect(&m_editor.analysis(), &Analysis::snapshotChanged, this, &CaptionBar::refresh);
        for (const auto signal : {&Navigation::toolChanged, &Navigation::sizeChanged})
            connect(&m_editor.navigation(), signal, this, &CaptionBar::refresh);
        hide();
    }

private:
    /// A chart or a slide of words has nothing to break, so the floor takes its place until the repair.
    void toggleBreaking()
    {
        Navigation& navigation = m_editor.navigation();
        const bool ends = !m_editor.analysis().settings().failures.empty() || navigation.tool() == ToolKind::Break;
        const Scene* scene = m_scenePlayer.current();
        m_editor.analysis().setFailures({});
        if (!showsParts(scene ? scene->view : navigation.view()))
            navigation.setView(ends && scene ? scene->view : ViewKind::Floor);
        navigation.setTool(ends ? ToolKind::Pan : ToolKind::Break);
    }

    void refresh()
    {
        const bool isLarge = m_scenePlayer.isPresenting();
        const Scene* current = m_scenePlayer.current();
        if (m_scenePlayer.isStudying() || (!isLarge && (!current || m_editor.snapshot().timeLapse)))
            return hide();
        const ShownSnapshot& snapshot = m_editor.snapshot();
        const Scene scene = current ? *current : Scene{.name = snapshot.cluster->design().name, .caption = "{verdict}"};
        // If the presenter has changed the failures live, the verdict replaces the scene's written caption.
        const bool isImprovised = isLarge && snapshot.settings.failures == m_editor.analysis().settings().failures &&
                                  snapshot.settings.failures != scene.failures;
        const bool isInPicture = isMadeOfWords(m_editor.navigation().view());
        m_title->setText(isInPicture ? "" : qText(snapshot.forAudience(scene.name)));
        // A comparison of options shows its own verdict, so the caption need not repeat it.
        const bool isSaid = isInPicture || ((!scene.choice.option.empty() || scene.view == ViewKind::Options) &&
                                            scene.caption == "{verdict}");
        m_caption->setText(isImprovised ? fillCaption("{verdict}", snapshot)
                                        : fillCaption(isSaid ? "" : scene.caption, snapshot.right()));
        m_caption->setHidden(m_caption->text().isEmpty());
        m_turns->setVisible(m_editor.navigation().isCompact() && !isLarge);
        setVisible(isLarge || m_editor.navigation().isCompact() || !m_caption->isHidden() || !scene.tryThis.empty());
        m_try->setText("Try: " + fillCaption(scene.tryThis, snapshot.right()));
        m_try->setVisible(!scene.tryThis.empty() && !isLarge);
        m_title->setVisible(isLarge);
        m_controls->setVisible(isLarge);
        const std::vector<Scene>& scenes = m_scenePlayer.scenes();
        m_place->setText(current ? QString("%1 of %2").arg(current - scenes.data() + 1).arg(scenes.size()) : "");
        for (QPushButton* each : m_stepButtons)
            each->setVisible(!scenes.empty());
        m_stepButtons[0]->setEnabled(!current || current != &scenes.front());
        m_stepButtons[1]->setEnabled(!current || current != &scenes.back());
        m_break->setText(!snapshot.settings.failures.empty()               ? "Repair"
                         : m_editor.navigation().tool() == ToolKind::Break ? "Click one, or break a:"
                                                                           : "Break something");
        m_examples->setVisible(snapshot.settings.failures.empty() && m_editor.navigation().tool() == ToolKind::Break);
        m_prices->setText(snapshot.settings.audience.hidesPrices ? "Show prices" : "Hide prices");
        setLook(m_caption, isLarge ? "large" : nullptr);
        // Room for two lines, so that the drawing keeps its size from scene to scene.
        m_caption->setMinimumHeight(isLarge && !m_editor.snapshot().timeLapse ? 62 : 0);
        m_caption->setAlignment(Qt::AlignTop | Qt::AlignLeft);
    }

    ScenePlayer& m_scenePlayer;
    Editor& m_editor;
    QLabel* m_title;
    QLabel* m_caption;
    QLabel* m_try;
    QLabel* m_place;
    QWidget* m_examples;
    QWidget* m_controls;
    QWidget* m_turns;
    std::array<QPushButton*, 2> m_stepButtons{};
    QPushButton* m_break;
    QPushButton* m_prices;
};

} // namespace

QWidget* makeCaptionBar(ScenePlayer& scenePlayer)
{
    return new CaptionBar(scenePlayer);
}

QWidget* makeSceneStrip(ScenePlayer& scenePlayer)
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
    const auto smallButton = [&scenePlayer](const QString& text, void (ScenePlayer::*act)()) {
        return button(text, std::bind_front(act, &scenePlayer), "small");
    };
    QPushButton* update = smallButton("Update", &ScenePlayer::updateScene);
    QPushButton* remove = smallButton("Remove", &ScenePlayer::removeScene);
    update->setToolTip("Make the scene what the window shows now");
    QPushButton* edit = smallButton("Edit", &ScenePlayer::editScene);
    QHBoxLayout* row = rowOf({list, smallButton("Add", &ScenePlayer::addScene), edit, update, remove}, 4);
    row->setContentsMargins(8, 3, 8, 3);
    row->setStretch(0, 1);
    strip->setLayout(row);

    const auto refresh = [=, &scenePlayer] {
        const QSignalBlocker quiet(list);
        QStringList names;
        for (const Scene& scene : scenePlayer.scenes())
            names << qText(scene.name);
        QStringList listed;
        for (int place = 0; place < list->count(); ++place)
            listed << list->item(place)->text();
        if (names != listed) {
            list->clear();
            list->addItems(names);
        }
        const Scene* current = scenePlayer.current();
        list->setCurrentRow(current ? static_cast<int>(current - scenePlayer.scenes().data()) : -1);
        for (QPushButton* control : {edit, update, remove})
            control->setEnabled(current != nullptr);
        // In a compact window the strip hides, and the caption bar's buttons step through the scenes instead.
        const bool givesWay = scenePlayer.editor().navigation().isCompact() && current;
        strip->setVisible(!names.empty() && !scenePlayer.isOnShow() && !givesWay);
    };
    for (const auto signal : {&ScenePlayer::currentChanged, &ScenePlayer::presentingChanged})
        QObject::connect(&scenePlayer, signal, strip, refresh);
    QObject::connect(&scenePlayer.editor().navigation(), &Navigation::sizeChanged, strip, refresh);
    QObject::connect(&scenePlayer.editor().analysis(), &Analysis::snapshotChanged, strip, refresh);
    const auto showAt = [&scenePlayer](const QModelIndex& index) {
        scenePlayer.show(index.data().toString().toStdString());
    };
    for (const auto signal : {&QListWidget::clicked, &QListWidget::activated, &QListWidget::doubleClicked})
        QObject::connect(list, signal, strip, showAt);
    QObject::connect(list, &QListWidget::doubleClicked, strip, [&scenePlayer] { scenePlayer.editScene(); });
    list->setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(list, &QWidget::customContextMenuRequested, strip, [=, &scenePlayer](QPoint place) {
        if (!list->indexAt(place).isValid())
            return;
        showAt(list->indexAt(place));
        auto* menu = new QMenu(list);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addAction("Edit…", [&scenePlayer] { scenePlayer.editScene(); });
        menu->addAction("Remove", [&scenePlayer] { scenePlayer.removeScene(); });
        menu->popup(list->mapToGlobal(place));
    });
    QObject::connect(list->model(), &QAbstractItemModel::rowsMoved, strip,
                     [list, &scenePlayer](const QModelIndex&, int from, int, const QModelIndex&, int before) {
                         const int to = before > from ? before - 1 : before;
                         scenePlayer.moveScene(list->item(to)->text().toStdString(), to - from);
                     });
    strip->hide();
    return strip;
}

} // namespace fabricscape
