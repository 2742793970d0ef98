#include "widgets/edit/live_preview.h"

namespace fabricscape {

FormDialog* openWithPreview(Editor& editor, const QString& title, const QString& okText, FieldVisitor::Visit visit,
                            const Document::Change& change, DescribeChange describe)
{
    Document& document = editor.document();
    Analysis& analysis = editor.workspace().analysis();
    auto* dialog = new FormDialog(
        editor.window(), title, std::move(visit), [=, &document] { document.editOrRefuse(title, change); }, okText);
    const auto isValid = std::make_shared<bool>(false);
    const auto report = [=, &analysis, before = analysis.results().cluster, describe = std::move(describe)] {
        if (*isValid && !analysis.isStale())
            dialog->setNote(describe(*before, *analysis.results().cluster));
    };
    const auto preview = [=, &document] {
        *isValid = dialog->attempt([&] { document.previewOrRefuse(change); });
        if (!*isValid)
            document.cancelPreview();
        report();
    };
    QObject::connect(&dialog->form(), &Form::edited, dialog, preview);
    QObject::connect(&analysis, &Analysis::resultsChanged, dialog, report);
    QObject::connect(dialog, &QDialog::finished, &document, &Document::cancelPreview);
    dialog->setNote("Working it out…");
    preview();
    dialog->open();
    // At the side, so that the preview on the floor stays in sight.
    dialog->move(
        editor.window()->mapToGlobal(QPoint(editor.window()->width() - dialog->width() - 12,
                                            std::clamp(editor.window()->height() - dialog->height() - 90, 0, 130))));
    return dialog;
}

} // namespace fabricscape
