#include "widgets/options/options_feature.h"

#include "model/base/quantity.h"
#include "model/options/combinations.h"
#include "model/options/option_edits.h"
#include "model/options/option_names.h"
#include "widgets/files/design_files.h"

#include <QDialog>
#include <QGridLayout>
#include <QLineEdit>
#include <QToolButton>
#include <fmt/ranges.h>

namespace fabricscape {
namespace {

/// Returns the cluster's recipe, with the protocol and tiers that the planner chose in place of "automatic".
Recipe recipeAsDrawn(const Cluster& cluster)
{
    Recipe recipe = recipeOf(cluster);
    recipe.protocol = protocolOf(cluster.design());
    recipe.tiers = static_cast<int>(cluster.bill.network(Network::Compute).switchesByTier.size());
    return recipe;
}

/// A row of buttons for each of the usual settings, and a line of typed values for any other.
class VaryDialog : public QDialog {
public:
    explicit VaryDialog(Editor& editor)
        : QDialog(editor.window()), m_editor(editor), m_parts(editor.availableParts()), m_grid(new QGridLayout),
          m_note(wrappedLabel({}, "muted")), m_ok(button("Weigh them", [this] { weigh(); }))
    {
        setWindowTitle("Vary settings");
        setAttribute(Qt::WA_DeleteOnClose);
        setMinimumWidth(560);
        QVBoxLayout* layout = column(this, 16, 10);
        layout->setSizeConstraint(QLayout::SetMinimumSize);
        layout->addWidget(wrappedLabel("Pick the values to try. Every combination becomes an option; what you leave "
                                       "alone stays as in the design."));
        m_grid->setColumnStretch(1, 1);
        for (const char* name : {"protocol", "tiers", "planes", "oversubscription", "optics"})
            addButtons(settingNamed(name));
        layout->addLayout(m_grid);
        layout->addLayout(rowOf({makeOtherSettings(), nullptr}));
        m_note->setMinimumHeight(34);
        m_note->setObjectName("combinations");
        layout->addWidget(m_note);
        layout->addLayout(rowOf({nullptr, button("Cancel", [this] { reject(); }), m_ok}));
        m_ok->setDefault(true);
        recount();
    }

private:
    struct Line {
        const Setting* setting = nullptr;
        std::function<std::string()> values; ///< Returns the chosen values as text, in the form that a user would type.
    };

    void addLine(const Setting& setting, QLayout* controls, std::function<std::string()> values)
    {
        const int row = m_grid->rowCount();
        m_grid->addWidget(plainLabel(qText(setting.title), "muted"), row, 0);
        m_grid->addLayout(controls, row, 1);
        if (setting.group == SettingGroup::Drawing && setting.get(m_own) != leftToThePlanner)
            m_grid->addWidget(plainLabel("now " + qText(describeValue(setting, setting.get(m_own), m_parts)), "muted"),
                              row, 2);
        m_lines.push_back({&setting, std::move(values)});
    }

    void addButtons(const Setting& setting)
    {
        QHBoxLayout* row = rowOf({}, 4);
        std::vector<std::pair<std::string, QToolButton*>> buttons;
        for (const std::string& value : setting.usual) {
            auto* choice = new QToolButton;
            choice->setText(qText(describeValue(setting, value, m_parts)));
            choice->setAccessibleName(qText(describeSetting(setting, value, m_parts)));
            choice->setCheckable(true);
            choice->setMinimumWidth(44);
            connect(choice, &QToolButton::toggled, this, [this] { recount(); });
            row->addWidget(buttons.emplace_back(value, choice).second);
        }
        row->addStretch();
        addLine(setting, row, [buttons] {
            std::string values;
            for (const auto& [value, choice] : buttons)
                values += choice->isChecked() ? value + ";" : "";
            return values;
        });
    }

    /// Returns values to prefill, for the user to cut down: the usual ones, and every fitting switch, system or model.
    std::vector<std::string> suggestionsFor(const Setting& setting) const
    {
        std::vector<std::string> values = setting.usual;
        for (const SwitchPart& part : m_parts.switches)
            if (setting.name.ends_with("switch") && part.usualProtocol != FabricProtocol::Auto)
                values.push_back(part.id);
        for (const SystemPart& part : m_parts.systems)
            if (setting.name == "system")
                values.push_back(part.id);
        for (const ModelShape& model : shippedModels())
            if (setting.name == "model")
                values.push_back(model.name);
        return values;
    }

    void addTypedValues(const Setting& setting)
    {
        auto* typed = new QLineEdit(qText(fmt::format("{}", fmt::join(suggestionsFor(setting), ", "))));
        typed->setObjectName(qText(setting.name));
        typed->setAccessibleName(qText(setting.title));
        typed->setPlaceholderText("Values, between commas");
        typed->setToolTip(plainTip(qText(setting.help)));
        connect(typed, &QLineEdit::textChanged, this, [this] { recount(); });
        addLine(setting, rowOf({typed}), [typed] { return typed->text().toStdString(); });
        typed->setFocus();
        recount();
    }

    QComboBox* makeOtherSettings()
    {
        auto* others = new QComboBox;
        others->setAccessibleName("Another setting");
        others->addItem("Another setting…");
        for (const Setting& setting : allSettings())
            if (std::ranges::count(m_lines, &setting, &Line::setting) == 0 && setting.name != "redraw")
                others->addItem(qText(setting.title), qText(setting.name));
        connect(others, &QComboBox::activated, this, [this, others](int index) {
            if (index == 0)
                return;
            addTypedValues(settingNamed(others->itemData(index).toString().toStdString()));
            others->removeItem(index);
            others->setCurrentIndex(0);
        });
        return others;
    }

    std::vector<Option> options() const
    {
        std::vector<Variation> variations;
        for (const Line& line : m_lines)
            if (const std::string values = line.values(); !trimmed(values).empty())
                variations.push_back(readVariation(line.setting->name, values));
        return everyCombination(variations, m_parts);
    }

    /// Runs `work`, and shows its result or its error as the note. Returns false on an error.
    bool attempt(const std::function<QString()>& work)
    {
        try {
            m_note->setText(work());
            setLook(m_note, "muted");
            return true;
        } catch (const InputError& error) {
            m_note->setText(qText(asSentence(error.what())));
            setLook(m_note, "error");
            return false;
        }
    }

    void recount()
    {
        std::size_t count = 0;
        attempt([&] {
            count = options().size();
            return count > 0 ? qText(counted(count, "option") + ".") : QString();
        });
        m_ok->setEnabled(count > 0);
    }

    void weigh()
    {
        const auto keep = [this] {
            m_editor.editOrRefuse("Vary settings", [all = options()](Design& design) { keepOptions(design, all); });
            return QString();
        };
        if (!attempt(keep))
            return;
        m_editor.navigation().setView(ViewKind::Options);
        accept();
    }

    Editor& m_editor;
    Catalog m_parts;
    Settable m_own{recipeAsDrawn(*m_editor.snapshot().finished)};
    QGridLayout* m_grid;
    QLabel* m_note;
    QPushButton* m_ok;
    std::vector<Line> m_lines;
};

} // namespace

void varySettings(Editor& editor)
{
    if (editor.snapshot().cluster->bill.gpus == 0)
        refuse("put servers on the floor first");
    (new VaryDialog(editor))->open();
}

} // namespace fabricscape
