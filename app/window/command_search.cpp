#include "app/window/command_search.h"

#include "widgets/controls/controls.h"

#include <QApplication>
#include <QDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPointer>
#include <QRegularExpression>
#include <QTreeWidget>

namespace fabricscape {
namespace {

struct FoundCommand {
    QPointer<QAction> action;
    QString name;
    QString menu; ///< The path of its menu, such as "File > Export".
    QString tip;
};

QString withoutMnemonic(QString text)
{
    static const QRegularExpression mnemonic("&(.)");
    return text.replace(mnemonic, "\\1");
}

void collectCommands(const QList<QAction*>& actions, const QString& menu, std::vector<FoundCommand>& commands)
{
    for (QAction* action : actions) {
        const QString name = withoutMnemonic(action->text());
        if (const auto* inner = action->menu<QMenu*>())
            collectCommands(inner->actions(), menu.isEmpty() ? name : menu + " > " + name, commands);
        else if (!action->isSeparator())
            commands.push_back({action, name, menu, action->toolTip()});
    }
}

/// Ranks a command against the typed words; lower is better. A match in the name beats one in the menu's name or the
/// tooltip. Returns nothing if some word matches none of the three.
std::optional<int> rankOf(const FoundCommand& command, const QStringList& words)
{
    int rank = command.action && command.action->isEnabled() ? 0 : 1;
    for (const QString& word : words) {
        const std::array texts{command.name, command.menu, command.tip};
        const auto* const found =
            std::ranges::find_if(texts, [&](const QString& text) { return text.contains(word, Qt::CaseInsensitive); });
        if (found == texts.end())
            return std::nullopt;
        rank += 2 * static_cast<int>(found - texts.begin());
    }
    return rank;
}

class CommandSearch : public QDialog {
public:
    CommandSearch(QWidget* window, const QMenuBar& menus) : QDialog(window)
    {
        collectCommands(menus.actions(), {}, m_commands);
        setWindowTitle("Find a command");
        setAttribute(Qt::WA_DeleteOnClose);
        m_typed->setObjectName("search");
        m_typed->setAccessibleName("What do you want to do?");
        m_typed->setPlaceholderText("What do you want to do? Such as: break, PowerPoint, phases");
        m_list->setAccessibleName("Commands");
        m_list->setHeaderLabels({"Command", "In the menu", "Keys"});
        m_list->setRootIsDecorated(false);
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->setColumnWidth(0, 310);
        m_list->setColumnWidth(1, 220);
        m_tip->setFixedHeight(36);
        QVBoxLayout* layout = column(this, 12, 8);
        layout->addWidget(m_typed);
        layout->addWidget(m_list, 1);
        layout->addWidget(m_tip);
        resize(700, 440);
        connect(m_typed, &QLineEdit::textChanged, this, &CommandSearch::narrow);
        connect(m_typed, &QLineEdit::returnPressed, this, &CommandSearch::runChosen);
        connect(m_list, &QTreeWidget::itemClicked, this, &CommandSearch::runChosen);
        connect(m_list, &QTreeWidget::currentItemChanged, this, &CommandSearch::showTip);
        filterEvents(this, m_typed, [this](QObject*, QEvent* event) {
            const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
            return (key == Qt::Key_Up || key == Qt::Key_Down) && QApplication::sendEvent(m_list, event);
        });
        narrow();
    }

private:
    const FoundCommand* chosen() const
    {
        return m_list->currentItem() ? &m_commands[m_list->currentItem()->data(0, Qt::UserRole).toUInt()] : nullptr;
    }

    void narrow()
    {
        const QStringList words = m_typed->text().split(' ', Qt::SkipEmptyParts);
        std::multimap<int, unsigned> byRank;
        for (unsigned index = 0; index < m_commands.size(); ++index)
            if (const std::optional<int> rank = rankOf(m_commands[index], words); rank && m_commands[index].action)
                byRank.emplace(*rank, index);
        m_list->clear();
        for (const auto& [rank, index] : byRank) {
            const FoundCommand& command = m_commands[index];
            auto* row = new QTreeWidgetItem(
                m_list, {command.name, command.menu, command.action->shortcut().toString(QKeySequence::NativeText)});
            row->setData(0, Qt::UserRole, index);
            for (int column = 0; column < m_list->columnCount(); ++column)
                row->setForeground(column, column == 0 && command.action->isEnabled() ? theme().text : theme().muted);
        }
        m_list->setCurrentItem(m_list->topLevelItem(0));
        showTip();
    }

    void showTip()
    {
        const FoundCommand* command = chosen();
        m_tip->setText(!command ? "No command has those words. The manual (F1) may."
                       : command->action && command->action->isEnabled()
                           ? command->tip
                           : command->tip + ". It does not apply now; it may need a selection or a scene.");
    }

    void runChosen()
    {
        const QPointer<QAction> action = chosen() ? chosen()->action : nullptr;
        if (!action || !action->isEnabled())
            return;
        accept();
        // Trigger the action only after this dialog has closed, since the command may open another.
        QMetaObject::invokeMethod(action, &QAction::trigger, Qt::QueuedConnection);
    }

    std::vector<FoundCommand> m_commands;
    QLineEdit* m_typed = new QLineEdit;
    QTreeWidget* m_list = new QTreeWidget;
    QLabel* m_tip = wrappedLabel({}, "muted");
};

} // namespace

void openCommandSearch(QWidget* window, const QMenuBar& menus)
{
    (new CommandSearch(window, menus))->open();
}

} // namespace fabricscape
