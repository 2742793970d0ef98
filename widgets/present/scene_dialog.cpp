#include "widgets/present/scene_dialog.h"

#include "model/edit/scene_edits.h"
#include "model/story/scene_checks.h"
#include "model/story/task_answers.h"
#include "widgets/controls/background.h"
#include "widgets/controls/controls.h"
#include "widgets/files/design_files.h"
#include "widgets/files/picture_files.h"
#include "widgets/paint/slides/slide.h"
#include "widgets/present/task_form.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QScreen>
#include <QStackedWidget>
#include <QTimer>

namespace fabricscape {
namespace {

constexpr QSize previewSize(560, 315);

struct ScenePreview {
    QImage slide;
    QString caption;
    QString answer; ///< The model's answer to the task, or the reason that it has none.
    bool isAnswered = true;
};

std::string describeAnswer(const Scene& scene, const ShownSnapshot& shown)
{
    const Task& task = scene.task;
    const Solution solution = solveTask(shown.original, scene, allShipped(), shown.settings.audience.hidesPrices);
    std::vector<std::string> right;
    for (std::size_t index = 0; index < solution.isRight.size(); ++index)
        if (solution.isRight[index])
            right.push_back(inQuotes(task.choices[index].text));
    const std::string answer = task.kind == TaskKind::Number   ? formatIn(solution.unit, solution.number)
                               : task.kind == TaskKind::Choice ? listed(right, "or")
                               : task.kind == TaskKind::Click  ? describeThing(task.thing)
                                                               : describeWayToGoal(shown.original, scene, allShipped());
    return "The model's answer: " + answer + ". " + (task.kind == TaskKind::Goal ? "" : solution.explanation);
}

ScenePreview previewOf(const Scene& scene, const std::shared_ptr<const ShownSnapshot>& shown,
                       const std::vector<Option>& onShow, double pixelRatio)
{
    const auto design = std::make_shared<Design>(*shown->original);
    design->scenes.clear();
    putScene(*design, {}, scene, onShow);
    const Shot shot = shotOf(design->scenes.front(), *(onShow.empty() ? shown : show(design, shown->settings, *shown)));
    Slide slide(shot, slidePage);
    ScenePreview preview{pictureOf(slidePage, slidePage.toSize(), [&](QPainter& painter) { slide.paint(painter); })
                             .scaled(previewSize * pixelRatio, Qt::IgnoreAspectRatio, Qt::SmoothTransformation),
                         slide.words().caption, qText(shot.snapshot->error), shot.snapshot->error.empty()};
    preview.slide.setDevicePixelRatio(pixelRatio);
    try {
        if (scene.task.exists())
            preview.answer = qText(describeAnswer(scene, *shown));
    } catch (const InputError& error) {
        preview.answer = qText(asSentence(error.what()));
        preview.isAnswered = false;
    }
    return preview;
}

class SceneDialog : public QDialog {
public:
    SceneDialog(Editor& editor, const Scene& scene, std::vector<Option> onShow, std::function<void(const Scene&)> apply)
        : QDialog(editor.window()), m_shown(editor.analysis().sharedSnapshot()), m_scene(scene),
          m_onShow(std::move(onShow)), m_apply(std::move(apply)),
          m_task(new TaskForm(scene, [this] { m_delay.start(); }))
    {
        setAttribute(Qt::WA_DeleteOnClose);
        auto* pages = new QStackedWidget;
        pages->addWidget(makeWordsPage());
        pages->addWidget(scrolling(m_task));
        QHBoxLayout* tabs = rowOf({}, 2);
        pages->setCurrentIndex(scene.task.exists() && scene.task.question.empty() ? 1 : 0);
        addTabs(tabs, {"Words", "Task for students"},
                {"What the slide says", "A question that the model checks, and what a student may change"},
                [pages](int page) { pages->setCurrentIndex(page); })
            ->button(pages->currentIndex())
            ->setChecked(true);
        QVBoxLayout* left = column(nullptr, 0, 8);
        left->addLayout(tabs);
        left->addWidget(pages, 1);
        m_slide->setFixedSize(previewSize);
        m_filled->setObjectName("preview");
        m_note->setObjectName("note");
        QPushButton* ok = button("OK", [this] { finish(); });
        QVBoxLayout* right = column(nullptr, 0, 8);
        right->addWidget(m_slide);
        for (QLabel* label : {m_filled, m_answer, m_note}) {
            label->setFixedWidth(previewSize.width());
            label->setMaximumHeight(90);
            right->addWidget(label);
        }
        right->addStretch();
        right->addLayout(rowOf({nullptr, ok, button("Cancel", [this] { reject(); })}));
        auto* layout = new QHBoxLayout(this);
        layout->setSpacing(16);
        layout->addLayout(left, 1);
        layout->addLayout(right);
        ok->setDefault(true);
        resize(QSize(1120, 600).boundedTo(screen()->availableSize() - QSize(20, 60)));
        m_delay.setSingleShot(true);
        m_delay.setInterval(250);
        connect(&m_delay, &QTimer::timeout, this, &SceneDialog::preview);
        m_name->selectAll();
        m_name->setFocus();
        preview();
    }

private:
    QWidget* makeWordsPage()
    {
        const auto edited = [this] { m_delay.start(); };
        m_view =
            choiceBox("Picture", titlesOf<ViewKind>(), static_cast<int>(m_scene.view), [edited](int) { edited(); });
        auto* page = new QWidget;
        auto* form = new QFormLayout(page);
        form->setContentsMargins(0, 0, 0, 0);
        const auto addLine = [&](const QString& label, const char* key, QLineEdit* line, const std::string& text) {
            line->setObjectName(key);
            line->setText(qText(text));
            connect(line, &QLineEdit::textEdited, this, edited);
            form->addRow(label, line);
        };
        const auto addLines = [&](const QString& label, const char* key, QPlainTextEdit* lines,
                                  const std::string& text) {
            lines->setObjectName(key);
            lines->setPlainText(qText(text));
            lines->setTabChangesFocus(true);
            lines->moveCursor(QTextCursor::End);
            connect(lines, &QPlainTextEdit::textChanged, this, edited);
            form->addRow(label, lines);
        };
        addLine("Name", "name", m_name, m_scene.name);
        form->addRow("Picture", m_view);
        addLines("Caption", "caption", m_caption, m_scene.caption);
        m_plain->setChecked(m_scene.isPlain);
        m_plain->setToolTip("Show this scene's labels and figures without the trade's words");
        connect(m_plain, &QCheckBox::clicked, this, edited);
        form->addRow({}, rowOf({makeFigureButton(), nullptr, m_plain}));
        addLines("Speaker notes", "notes", m_notes, m_scene.notes);
        addLine("Something to try", "try", m_try, m_scene.tryThis);
        return page;
    }

    /// Makes a button whose menu lists the live figures with their values. Choosing one inserts it into the caption or
    /// the notes.
    QPushButton* makeFigureButton()
    {
        auto* insert = new QPushButton("Insert a live figure");
        insert->setAutoDefault(false);
        insert->setFocusPolicy(Qt::TabFocus);
        auto* menu = new QMenu(insert);
        insert->setMenu(menu);
        connect(menu, &QMenu::aboutToShow, this, [this, menu] {
            qDeleteAll(menu->findChildren<QMenu*>());
            QMenu* topic = nullptr;
            for (const LiveFigure& figure : liveFigures(m_shown->right(), m_plain->isChecked())) {
                if (!topic || topic->title() != qText(figure.topic))
                    topic = menu->addMenu(qText(figure.topic));
                const QString value = figure.text.empty()
                                          ? "not known here"
                                          : fontMetrics().elidedText(qText(figure.text), Qt::ElideRight, 260);
                topic->addAction(plainCaption(qText(figure.meaning) + "\t" + value), this, [this, name = figure.name] {
                    QPlainTextEdit* text = focusWidget() == m_notes ? m_notes : m_caption;
                    text->insertPlainText(qText("{" + name + "}"));
                    text->setFocus();
                });
            }
        });
        return insert;
    }

    /// Returns the scene as edited. Refuses if a field cannot be parsed.
    Scene collect() const
    {
        Scene scene = m_scene;
        scene.name = m_name->text().trimmed().toStdString();
        scene.caption = m_caption->toPlainText().trimmed().toStdString();
        scene.notes = m_notes->toPlainText().trimmed().toStdString();
        scene.tryThis = m_try->text().trimmed().toStdString();
        scene.isPlain = m_plain->isChecked();
        scene.view = static_cast<ViewKind>(m_view->currentIndex());
        if (scene.view != m_scene.view)
            scene.frame = {};
        m_task->collect(scene);
        return scene;
    }

    bool attempt(const std::function<void()>& work)
    {
        try {
            work();
            return true;
        } catch (const InputError& error) {
            m_note->setText(qText(asSentence(error.what())));
            return false;
        }
    }

    void preview()
    {
        attempt([this] {
            const Scene scene = collect();
            const std::vector<MistypedFigure> mistyped = findMistypedFigures(scene);
            m_note->setText(mistyped.empty() ? QString() : qText(describeMistyped(mistyped.front())));
            if (m_underway)
                m_underway->cancel();
            const auto draw = [scene, shown = m_shown, onShow = m_onShow, ratio = devicePixelRatioF()] {
                return previewOf(scene, shown, onShow, ratio);
            };
            const auto take = [this](const ScenePreview& made) {
                m_slide->setPixmap(QPixmap::fromImage(made.slide));
                m_filled->setText(made.caption);
                m_answer->setText(made.answer);
                setLook(m_answer, made.isAnswered ? "accent" : "warning");
            };
            m_underway = inBackground(this, draw, take, [this](const QString& why) { m_note->setText(why); });
        });
    }

    void finish()
    {
        if (attempt([this] { m_apply(collect()); }))
            accept();
    }

    std::shared_ptr<const ShownSnapshot> m_shown;
    Scene m_scene;
    std::vector<Option> m_onShow;
    std::function<void(const Scene&)> m_apply;
    QTimer m_delay;
    std::shared_ptr<Progress> m_underway;
    TaskForm* m_task;
    QLineEdit* m_name = new QLineEdit;
    QComboBox* m_view = nullptr;
    QPlainTextEdit* m_caption = new QPlainTextEdit;
    QPlainTextEdit* m_notes = new QPlainTextEdit;
    QLineEdit* m_try = new QLineEdit;
    QCheckBox* m_plain = new QCheckBox("Plain words");
    QLabel* m_slide = plainLabel("Drawing the slide…", "muted");
    QLabel* m_filled = wrappedLabel({});
    QLabel* m_answer = wrappedLabel({}, "accent");
    QLabel* m_note = wrappedLabel({}, "error");
};

} // namespace

void openSceneDialog(Editor& editor, const QString& title, const Scene& scene, const std::vector<Option>& onShow,
                     std::function<void(const Scene&)> apply)
{
    auto* dialog = new SceneDialog(editor, scene, onShow, std::move(apply));
    dialog->setWindowTitle(title);
    dialog->open();
}

} // namespace fabricscape
