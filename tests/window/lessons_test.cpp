#include "model/fabric/names.h"
#include "model/story/task_answers.h"
#include "tests/window/window_fixture.h"
#include "widgets/files/disk.h"

#include <QComboBox>
#include <QSettings>
#include <QTemporaryDir>

namespace fabricscape {
namespace {

/// The answers to a lesson's tasks in order, worked out by hand from the steps' own words. A choice goes by the start
/// of its text, a click by a name, and a goal by the buttons to press.
struct LessonKey {
    const char* lesson;
    QStringList answers;
};

const std::array<LessonKey, 10> lessonKeys{{
    // 405.85 billion parameters × 16 bytes ÷ 80 GB is 81.2.
    {"1-one-chip", {"82", "About four", "A few"}},
    {"2-scale-up", {"R1-server1-scaleup1", "18 times", "900 GB/s", "A GPU at the far end", "One rack"}},
    {"3-all-reduce", {"A tree", "About one eighth"}},
    {"4-slicing", {"It falls", "Tensor", "It gets several", "In racks"}},
    {"5-tiers", {"spine", "3", "8", "Top of rack"}},
    {"6-watts", {"About 100 kW", "Less than", "2.8%", "Optics LPO"}},
    {"7-hashing", {"Several", "leaf", "Queue pairs 16"}},
    {"8-things-break", {"About a seventh", "1,024", "Over a third", "16 times"}},
    {"9-experts", {"Expert", "It gets several"}},
    {"10-budget", {"Millions", "Hardly", "Oversubscription 4:1|Optics LPO|Tensor parallelism 8"}},
}};

} // namespace

class Lesson : public Window {
protected:
    void TearDown() override { QSettings().remove("reducedMotion"); }

    void take(const QString& source)
    {
        QSettings().setValue("reducedMotion", true);
        open(source);
    }

    std::string replyTo(const std::function<void()>& answer)
    {
        auto* reply = window.findChild<QLabel*>("reply");
        reply->clear();
        answer();
        EXPECT_TRUE(QTest::qWaitFor([&] { return !reply->text().isEmpty(); }, 120'000));
        settle();
        return reply->text().toStdString();
    }

    std::string replyToCheck()
    {
        return replyTo([&] { control("Check")->click(); });
    }

    /// A role stands for the first switch that has it.
    void pick(const QString& name)
    {
        const Fabric& fabric = cluster().fabric;
        const auto device =
            std::ranges::find(fabric.devices, name.toStdString(), [](const Device& each) { return nameOf(each.role); });
        editor.selection().select(itemNamed(
            cluster(), device == fabric.devices.end() ? name.toStdString()
                                                      : deviceName(fabric, DeviceId(device - fabric.devices.begin()))));
    }

    std::string replyToAnswer(const Task& task, const QString& answer, bool isRight)
    {
        if (task.kind == TaskKind::Click)
            return replyTo([&] { pick(isRight ? answer : "server"); });
        if (task.kind == TaskKind::Number)
            window.findChild<QLineEdit*>("answer")->setText(isRight ? answer : "77777");
        for (const TaskChoice& choice : task.choices)
            if (qText(choice.text).startsWith(answer) == isRight)
                control(qText(choice.text))->click();
        for (const QString& name : task.kind == TaskKind::Goal && isRight ? answer.split('|') : QStringList())
            click(control(name));
        return replyToCheck();
    }
};

class ShippedLesson : public Lesson, public testing::WithParamInterface<std::size_t> {};

TEST_P(ShippedLesson, EveryTaskRefusesAWrongAnswerAndTakesTheRightOne)
{
    const LessonKey& key = lessonKeys[GetParam()];
    ASSERT_EQ(lessonNames().size(), lessonKeys.size());
    ASSERT_EQ(lessonNames()[GetParam()], key.lesson);
    take(lessonPrefix + QString(key.lesson));
    QStringList answers = key.answers;
    for (const Scene& scene : std::vector(document.design().scenes)) {
        SCOPED_TRACE(scene.name);
        ASSERT_EQ(window.scenePlayer().current()->name, scene.name);
        EXPECT_EQ(editor.snapshot().error, "");
        EXPECT_EQ(editor.snapshot().settings.changes, scene.settings);
        EXPECT_EQ(*editor.snapshot().failures, scene.failures);
        EXPECT_THAT(cluster().problems, testing::IsEmpty());
        EXPECT_TRUE(scene.job.empty() || editor.snapshot().run->step()->work.fits);
        const QString caption = fillCaption(scene.caption, editor.snapshot());
        EXPECT_FALSE(caption.contains('{'));
        EXPECT_GE(caption.count('.'), qText(scene.caption).count('.')) << "A sentence lost its figure.";
        if (scene.task.exists()) {
            const QString answer = answers.takeFirst();
            EXPECT_THAT(replyToAnswer(scene.task, answer, false), testing::StartsWith("✗"));
            EXPECT_EQ(textOf("explanation"), "");
            EXPECT_THAT(replyToAnswer(scene.task, answer, true), testing::StartsWith("✓"));
            const QString explanation = qText(textOf("explanation"));
            EXPECT_FALSE(explanation.contains('{'));
            EXPECT_GE(explanation.count('.'), qText(scene.task.explanation).count('.'));
        }
        press(Qt::Key_PageDown);
    }
    EXPECT_THAT(answers, testing::IsEmpty());
    EXPECT_FALSE(document.isModified());
}

INSTANTIATE_TEST_SUITE_P(Each, ShippedLesson, testing::Range<std::size_t>(0, lessonKeys.size()));

TEST_F(Lesson, AStudentCannotChangeTheDesignAndCanSaveTheResults)
{
    take("lesson:2-scale-up");
    EXPECT_TRUE(window.menuWidget()->isHidden());
    click(control("Next"));
    editor.selection().select(itemNamed(cluster(), "R1"));
    press(Qt::Key_Delete);
    EXPECT_FALSE(editor.edit("Rename", [](Design& design) { design.name = "Mine"; }));
    EXPECT_FALSE(document.isModified());

    const Task task = window.scenePlayer().current()->task;
    replyToAnswer(task, "18", false);
    control("Hint")->click();
    replyToAnswer(task, "18", true);
    const QTemporaryDir folder;
    const FileChooser chooser(folder.filePath("results.csv"));
    click(control("Save my results…"));
    const std::string results = readTextFile(folder.filePath("results.csv"));
    EXPECT_THAT(results, HasSubstr(R"(here?,right,2,yes,"77777; 18")"));
    EXPECT_THAT(results, HasSubstr("not tried"));
}

TEST_F(Lesson, ATeacherWritesATaskInTheWindow)
{
    take("preset:superpod-h100");
    choose("&Add a scene…");
    settle();
    click(control("Task for students"));
    const QWidget* dialog = QApplication::activeModalWidget();
    auto* kind = dialog->findChild<QComboBox*>("Kind of task");
    kind->setCurrentIndex(static_cast<int>(TaskKind::Number));
    Q_EMIT kind->activated(kind->currentIndex());
    auto* figure = dialog->findChild<QComboBox*>("Figure");
    figure->setCurrentIndex(figure->findData("spines"));
    fill("Question", "How many spines are left at 4:1?");
    fill("After changing", "Oversubscription = 4:1");
    click(control("OK"));
    choose("&Take this design as a lesson");
    settle();
    // 32 leaves with 8 uplinks each fill four spines of 64 ports.
    EXPECT_THAT(replyToAnswer(document.design().scenes.front().task, "4", true), testing::StartsWith("✓"));
    EXPECT_THAT(network().switchesByTier, ElementsAre(32, 4));
    click(control("Leave the lesson"));
    EXPECT_THAT(network().switchesByTier, ElementsAre(32, 16));
}

} // namespace fabricscape
