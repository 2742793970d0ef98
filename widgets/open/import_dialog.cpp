#include "widgets/open/import_dialog.h"

#include "model/base/mapped.h"
#include "model/base/quantity.h"
#include "model/fabric/findings.h"
#include "model/report/bill_words.h"
#include "widgets/controls/background.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/form.h"
#include "widgets/controls/recipe_fields.h"
#include "widgets/controls/theme.h"
#include "widgets/files/design_files.h"
#include "widgets/open/columns_table.h"
#include "widgets/open/devices_tree.h"

#include <QFileInfo>
#include <QPlainTextEdit>

namespace fabricscape {

namespace {

/// The code pages in which Excel on Windows saves plain CSV.
constexpr std::array<std::pair<const char*, const char*>, 10> offeredEncodings{
    {{"", "Unicode"},
     {"windows-1252", "Windows, Western European"},
     {"windows-1250", "Windows, Central European"},
     {"windows-1251", "Windows, Cyrillic"},
     {"windows-1253", "Windows, Greek"},
     {"windows-1254", "Windows, Turkish"},
     {"GB18030", "Simplified Chinese"},
     {"Big5", "Traditional Chinese"},
     {"Shift_JIS", "Japanese"},
     {"windows-949", "Korean"}}};

struct ImportOutcome {
    ImportSurvey survey;
    std::shared_ptr<const Design> design; ///< Null if the file was refused.
    QString summary;
    bool needsEncoding = false;
};

ImportOutcome tryImport(const QString& path, const ImportChoices& choices)
{
    ImportOutcome outcome;
    try {
        const Cluster cluster = buildCluster(importFile(path, choices, outcome.survey));
        outcome.design = cluster.fabric.design;
        outcome.summary = qText(cluster.design().description + " " + describeImport(cluster) + " " +
                                describeFindings(findOddities(cluster.fabric)));
    } catch (const InputError& error) {
        outcome.summary = qText(asSentence(QString(error.what()).remove(path + ": ").toStdString()));
        outcome.needsEncoding = readInputFile(path).hasUndecodedBytes;
    }
    return outcome;
}

QWidget* titled(const QString& title, QWidget* content)
{
    auto* box = new QWidget;
    QVBoxLayout* layout = column(box, 0, 4);
    layout->addWidget(plainLabel(title, "title"));
    layout->addWidget(content);
    return box;
}

class ImportDialog : public QDialog {
public:
    ImportDialog(QWidget* parent, QString path, ImportChoices choices, const QString& action,
                 const std::function<bool(const Design&)>& take)
        : QDialog(parent), m_path(std::move(path)), m_choices(std::move(choices)),
          m_form(new Form([this](FieldVisitor& fields) { visit(fields); })), m_summary(wrappedLabel({})),
          m_guesses(new QPlainTextEdit), m_columns(new ColumnsTable(std::bind_front(&ImportDialog::chooseRole, this))),
          m_devices(new DevicesTree(std::bind_front(&ImportDialog::chooseUse, this))),
          m_sheets(choiceBox("Sheet", {}, 0, std::bind_front(&ImportDialog::chooseSheet, this)))
    {
        setWindowTitle(action);
        setAttribute(Qt::WA_DeleteOnClose);
        m_take = button(action, [this, take] {
            if (take(*m_design))
                accept();
        });
        m_take->setDefault(true);
        m_summary->setObjectName("summary");
        m_guesses->setReadOnly(true);
        m_guesses->setTabChangesFocus(true);
        m_guesses->setAccessibleName("What had to be guessed");
        arrange(action);
        resize(QSize(1180, 700).boundedTo(parent->size()));
        connect(m_form, &Form::edited, this, &ImportDialog::refresh);
        refresh();
    }

private:
    void arrange(const QString& action)
    {
        auto* settings = new QWidget;
        QVBoxLayout* fields = column(settings, 0, 8);
        m_more = m_form->showFirst({"system", "whole_servers", "switch"});
        fields->addWidget(m_form);
        fields->addWidget(m_more);
        fields->addStretch();
        // Otherwise the longest choice would set the width of the whole form.
        for (QComboBox* box : m_form->findChildren<QComboBox*>())
            box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

        auto* body = new QGridLayout;
        body->setHorizontalSpacing(18);
        body->addWidget(titled("The first rows, and what each column holds", m_columns), 0, 0, 1, 2);
        body->addWidget(titled("The hosts and switches", m_devices), 1, 0);
        body->addWidget(titled(m_guesses->accessibleName(), m_guesses), 2, 0);
        body->addWidget(titled("What you know better", scrolling(settings)), 1, 1, 2, 1);
        body->setColumnStretch(0, 2);
        body->setColumnStretch(1, 1);
        body->setRowStretch(1, 3);
        body->setRowStretch(2, 2);
        m_columns->setFixedHeight(170);
        m_columns->parentWidget()->hide();
        m_guesses->setMinimumHeight(70);
        m_sheets->hide();

        QVBoxLayout* layout = column(this, 18, 10);
        layout->addLayout(
            rowOf({plainLabel(action + " " + QFileInfo(m_path).fileName(), "heading"), nullptr, m_sheets}));
        layout->addWidget(m_summary);
        layout->addLayout(body, 1);
        layout->addLayout(rowOf({nullptr, button("Cancel", [this] { reject(); }), m_take}));
    }

    void visit(FieldVisitor& fields)
    {
        using enum Presence;
        visitSystemChoice(fields, {"system", Required, "The hosts are"}, m_choices.system, shippedCatalog(), "Guessed");
        fields.flag({"whole_servers", Required, "As whole servers"}, m_choices.wholeServers);
        visitSwitchChoice(fields, {"switch", Required, "The switches are"}, m_choices.switchPart, shippedCatalog(),
                          "Guessed");
        std::size_t format = indexOf(m_choices.format);
        visitChoiceOf(fields, {"from", Required, "Read it as"}, format,
                      mapped(allOf<ImportFormat>(), [](ImportFormat each) {
                          return std::string(each == ImportFormat::Auto ? "Guessed" : titleOf(each));
                      }));
        m_choices.format = static_cast<ImportFormat>(format);
        visitChoiceOf(fields, {"encoding", Required, "Text encoding"}, m_encoding,
                      mapped(offeredEncodings, [](const auto& each) { return std::string(each.second); }));
        m_choices.encoding = offeredEncodings[m_encoding].first;
        fields.text({"header_row", IfSet, "Header row (0: none)"}, m_headerRow);
        fields.integer({"gbps", IfSet, "Unknown speeds, Gb/s"}, m_choices.gbps, {0, 6400});
        fields.text({"host_names", IfSet, "Hosts' names, as gpu*"}, m_patterns[0].pattern);
        fields.text({"switch_names", IfSet, "Switches' names"}, m_patterns[1].pattern);
        fields.text({"no_gpus", IfSet, "Hosts without GPUs"}, m_patterns[2].pattern);
    }

    void chooseRole(std::size_t column, ColumnRole role)
    {
        m_choices.columns.push_back({std::string(nameOf(role)), fmt::format("#{}", column + 1)});
        refresh();
    }

    void chooseUse(const std::vector<std::string>& names, DeviceUse use)
    {
        for (const std::string& name : names)
            m_choices.devices.push_back({name, use, true});
        refresh();
    }

    void chooseSheet(int index)
    {
        m_choices.sheet = index == 0 ? "" : m_sheets->itemText(index).toStdString();
        m_choices.columns.clear();
        refresh();
    }

    /// Returns the choices in the form. Name patterns are listed before the devices that were chosen one by one.
    ImportChoices collectChoices()
    {
        m_form->collect();
        ImportChoices choices = m_choices;
        if (!m_headerRow.empty())
            choices.headerRow =
                static_cast<int>(within("the header row", [&] { return parseCount(m_headerRow, 0, 200); }));
        for (const DeviceRule& rule : m_patterns)
            if (!rule.pattern.empty())
                choices.devices.insert(choices.devices.begin(), rule);
        return choices;
    }

    void showSummary(const QString& text, std::shared_ptr<const Design> design, bool isError)
    {
        m_design = std::move(design);
        m_summary->setText(text);
        setLook(m_summary, isError ? "error" : nullptr);
        m_take->setEnabled(m_design != nullptr);
    }

    void showOutcome(const ImportOutcome& outcome)
    {
        showSummary(outcome.summary, outcome.design, !outcome.design);
        m_guesses->setPlainText(m_design ? listOfGuesses(*m_design) : "");
        m_guesses->parentWidget()->setVisible(m_design != nullptr);
        m_columns->parentWidget()->setVisible(outcome.survey.sheet.has_value());
        if (outcome.survey.sheet)
            m_columns->showPreview(*outcome.survey.sheet);
        m_devices->parentWidget()->setVisible(!outcome.survey.devices.empty());
        m_devices->showDevices(outcome.survey.devices);
        if (outcome.survey.sheetNames.size() > 1 && m_sheets->count() == 0) {
            m_sheets->addItem(outcome.survey.sheet ? "All sheets with cables" : "The default topology");
            for (const std::string& name : outcome.survey.sheetNames)
                m_sheets->addItem(qText(name));
            m_sheets->show();
        }
        if (outcome.needsEncoding)
            m_more->setChecked(true);
    }

    void refresh()
    {
        if (m_progress)
            m_progress->cancel();
        try {
            const ImportChoices choices = collectChoices();
            showSummary("Reading…", nullptr, false);
            m_progress = inBackground(
                this, [path = m_path, choices] { return tryImport(path, choices); },
                std::bind_front(&ImportDialog::showOutcome, this),
                [this](const QString& message) { showOutcome({.summary = message}); });
        } catch (const InputError& error) {
            showSummary(qText(asSentence(error.what())), nullptr, true);
        }
    }

    QString m_path;
    ImportChoices m_choices;
    std::size_t m_encoding = 0;
    std::string m_headerRow;
    std::array<DeviceRule, 3> m_patterns{{{"", DeviceUse::Host}, {"", DeviceUse::Switch}, {"", DeviceUse::NoGpus}}};
    Form* m_form;
    QLabel* m_summary;
    QPlainTextEdit* m_guesses;
    ColumnsTable* m_columns;
    DevicesTree* m_devices;
    QComboBox* m_sheets;
    QAbstractButton* m_more = nullptr;
    QPushButton* m_take = nullptr;
    std::shared_ptr<const Design> m_design;
    std::shared_ptr<Progress> m_progress;
};

} // namespace

void showImportDialog(QWidget* parent, const QString& path, const ImportChoices& choices, const QString& action,
                      const std::function<bool(const Design&)>& take)
{
    (new ImportDialog(parent, path, choices, action, take))->open();
}

QString listOfGuesses(const Design& design)
{
    QStringList lines;
    for (const std::string& guess : design.guesses)
        lines << "•  " + qText(guess);
    return lines.join('\n');
}

} // namespace fabricscape
