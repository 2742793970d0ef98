#include "widgets/open/wiring_section.h"

#include "model/exchange/link_tables.h"
#include "widgets/controls/report_dialog.h"
#include "widgets/controls/text_table.h"
#include "widgets/files/design_files.h"
#include "widgets/open/import_dialog.h"

namespace fabricscape {

namespace {

class WiringSection : public Section {
public:
    explicit WiringSection(Editor& editor) : Section(editor, PanelKind::Traffic) {}

protected:
    void fill() override
    {
        constexpr std::size_t mostListed = 5;
        const std::vector<Finding>& findings = *snapshot().findings;
        const bool isChecked = snapshot().settings.capture != nullptr;
        const Design& design = snapshot().cluster->design();
        if (!isChecked && design.guesses.empty())
            return;
        if (isChecked)
            addTitle("Checked against " + qText(inQuotes(snapshot().settings.capture->design->name)),
                     button(
                         "End", [this] { analysis().set(&ShowSettings::capture, nullptr); }, "link"));
        else
            addTitle("As imported", button(
                                        "The guesses…",
                                        [this] {
                                            openReport(editor().window(), "What the import had to guess",
                                                       wrappedLabel(listOfGuesses(snapshot().cluster->design())),
                                                       {720, 420});
                                        },
                                        "link"));
        QLabel* sentence = wrappedLabel(qText(describeFindings(findings)));
        sentence->setObjectName("wiring");
        body().addWidget(sentence);
        for (const Finding& finding : std::span(findings).first(std::min(mostListed, findings.size())))
            addEntry(qText(finding.where.empty() ? finding.found : finding.where),
                     qText(finding.kind < FindingKind::ThinUplinks ? std::string(nameOf(finding.kind)) : finding.what),
                     [this, where = finding.where] { goTo(where); })
                ->setToolTip(plainTip(qText(finding.planned + " " + finding.what).trimmed()));
        if (!findings.empty())
            body().addWidget(button(
                "The whole list…", [this] { showAll(); }, "link"));
    }

private:
    void goTo(const std::string& where) { editor().goTo(itemNamed(*snapshot().cluster, where)); }

    void showAll()
    {
        constexpr std::size_t mostRows = 2000;
        const auto findings = snapshot().findings;
        std::vector<QStringList> rows;
        for (const Finding& each : std::span(*findings).first(std::min(mostRows, findings->size())))
            rows.push_back({qText(capitalized(spoken(nameOf(each.kind)))),
                            qText(each.planned.empty() ? each.where : each.planned),
                            qText(each.kind < FindingKind::ThinUplinks ? each.found : each.what)});
        auto* table = new TextTable("Findings", {"What", "Where", "Found"}, {}, 2);
        table->setRows(rows);
        QDialog* dialog =
            openReport(editor().window(), "The wiring",
                       wrappedLabel(qText(describeFindings(*findings)) +
                                        (findings->size() > mostRows ? " These are the first 2,000." : "") +
                                        " Double-click one to go there.",
                                    "muted"),
                       {820, 560});
        dialog->layout()->addWidget(table);
        static_cast<QBoxLayout*>(dialog->layout())
            ->addLayout(
                rowOf({button("Save as CSV…",
                              [=] {
                                  try {
                                      if (const QString path =
                                              askWhereToSave(dialog, "Save the list", "wiring", {"CSV (*.csv)"});
                                          !path.isEmpty())
                                          writeFile(path, [&](const Sink& sink) { writeFindings(*findings, sink); });
                                  } catch (const InputError& error) {
                                      complain(dialog, "The list was not saved.", error.what());
                                  }
                              }),
                       nullptr}));
        connect(table, &QTableView::activated, this, [=, this](const QModelIndex& index) {
            dialog->accept();
            goTo(findings->at(index.row()).where);
        });
    }
};

} // namespace

Section* makeWiringSection(Editor& editor)
{
    return new WiringSection(editor);
}

} // namespace fabricscape
