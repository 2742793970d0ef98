#include "widgets/build/live_preview.h"

namespace fabricscape {

FormDialog* openWithPreview(Editor& editor, const QString& title, const QString& okText, FieldVisitor::Visit visit,
                            const Editor::Change& change, DescribeChange describe)
{
    Analysis& analysis = editor.analysis();
    auto* dialog = new FormDialog(
        editor.window(), title, std::move(visit), [=, &editor] { editor.editOrRefuse(title, change); }, okText);
    const auto isValid = std::make_shared<bool>(false);
    const auto report = [=, &analysis, before = analysis.snapshot().cluster, describe = std::move(describe)] {
        if (*isValid && !analysis.isStale())
            dialog->setNote(describe(*before, *analysis.snapshot().cluster));
    };
    const auto preview = [=, &editor] {
        *isValid = dialog->attempt([&] { editor.previewOrRefuse(change); });
        if (!*isValid)
            editor.cancelPreview();
        report();
    };
    QObject::connect(&dialog->form(), &Form::edited, dialog, preview);
    QObject::connect(&analysis, &Analysis::staleChanged, dialog, report);
    QObject::connect(dialog, &QDialog::finished, &editor, &Editor::cancelPreview);
    dialog->setNote("Working it out…");
    preview();
    dialog->open();
    // Move the dialog to the side, so that the preview on the floor stays in sight.
    dialog->move(
        editor.window()->mapToGlobal(QPoint(editor.window()->width() - dialog->width() - 12,
                                            std::clamp(editor.window()->height() - dialog->height() - 90, 0, 130))));
    return dialog;
}

} // namespace fabricscape
