#include "widgets/open/import_dialog.h"

#include "model/fabric/findings.h"
#include "model/report/bill_words.h"
#include "widgets/controls/background.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/form.h"
#include "widgets/controls/recipe_fields.h"
#include "widgets/controls/theme.h"
#include "widgets/files/design_files.h"

#include <QFileInfo>
#include <QPlainTextEdit>

namespace fabricscape {

namespace {

class ImportDialog : public QDialog {
public:
    ImportDialog(QWidget* parent, QString path, const std::function<bool(const Design&)>& take)
        : QDialog(parent), m_path(std::move(path)), m_form(new Form([this](FieldVisitor& fields) { visit(fields); })),
          m_summary(wrappedLabel({})), m_guesses(new QPlainTextEdit)
    {
        setWindowTitle("Import");
        setAttribute(Qt::WA_DeleteOnClose);
        m_import = button("Import", [this, take] {
            if (take(*m_design))
                accept();
        });
        m_import->setDefault(true);
        m_summary->setObjectName("summary");
        m_guesses->setReadOnly(true);
        m_guesses->setTabChangesFocus(true);
        m_guesses->setAccessibleName("What had to be guessed");
        QVBoxLayout* layout = column(this, 18, 10);
        for (QWidget* part :
             std::initializer_list<QWidget*>{wrappedLabel("Import " + QFileInfo(m_path).fileName(), "heading"), m_form,
                                             m_summary, plainLabel(m_guesses->accessibleName(), "title"), m_guesses})
            layout->addWidget(part);
        layout->addLayout(rowOf({nullptr, button("Cancel", [this] { reject(); }), m_import}));
        resize(QSize(700, 600).boundedTo(parent->size()));
        connect(m_form, &Form::edited, this, &ImportDialog::refresh);
        refresh();
    }

private:
    void visit(FieldVisitor& fields)
    {
        std::size_t format = indexOf(m_format);
        std::vector<std::string> titles;
        for (const ImportFormat each : allOf<ImportFormat>())
            titles.push_back(capitalized(titleOf(each)));
        visitChoiceOf(fields, {"from", Presence::Required, "Read it as"}, format, titles);
        m_format = static_cast<ImportFormat>(format);
        visitSystemChoice(fields, {"system", Presence::Required, "The hosts are"}, m_choices.system, shippedCatalog(),
                          "Guessed");
        fields.flag({"whole_servers", Presence::Required, "Count GPUs that have no cable"}, m_choices.wholeServers);
        visitSwitchChoice(fields, {"switch", Presence::Required, "The switches are"}, m_choices.switchPart,
                          shippedCatalog(), "Guessed");
        fields.integer({"gbps", Presence::IfSet, "Links of unknown speed, Gb/s"}, m_choices.gbps, {0, 6400});
    }

    void showOutcome(const QString& text, std::shared_ptr<const Design> design, bool isError)
    {
        m_design = std::move(design);
        m_summary->setText(text);
        setLook(m_summary, isError ? "error" : nullptr);
        m_guesses->setPlainText(m_design ? listOfGuesses(*m_design) : "");
        m_import->setEnabled(m_design != nullptr);
    }

    void refresh()
    {
        if (m_progress)
            m_progress->cancel();
        try {
            m_form->collect();
        } catch (const InputError& error) {
            return showOutcome(qText(asSentence(error.what())), nullptr, true);
        }
        showOutcome("Reading…", nullptr, false);
        m_progress = inBackground(
            this,
            [path = m_path, format = m_format, choices = m_choices] {
                const Cluster cluster = buildCluster(importFile(path, format, choices));
                return std::pair(qText(cluster.design().description + " " + describeImport(cluster) + " " +
                                       describeFindings(findOddities(cluster.fabric))),
                                 cluster.fabric.design);
            },
            [this](const auto& outcome) { showOutcome(outcome.first, outcome.second, false); },
            [this](const QString& message) { showOutcome(message, nullptr, true); });
    }

    QString m_path;
    ImportFormat m_format = ImportFormat::Auto;
    ImportChoices m_choices;
    Form* m_form;
    QLabel* m_summary;
    QPlainTextEdit* m_guesses;
    QPushButton* m_import;
    std::shared_ptr<const Design> m_design;
    std::shared_ptr<Progress> m_progress;
};

} // namespace

void showImportDialog(QWidget* parent, const QString& path, const std::function<bool(const Design&)>& take)
{
    (new ImportDialog(parent, path, take))->open();
}

QString listOfGuesses(const Design& design)
{
    QStringList lines;
    for (const std::string& guess : design.guesses)
        lines << "•  " + qText(guess);
    return lines.join('\n');
}

} // namespace fabricscape
