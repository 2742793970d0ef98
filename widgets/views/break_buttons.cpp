#include "widgets/views/break_buttons.h"

#include "model/analysis/examples.h"
#include "widgets/controls/controls.h"

namespace fabricscape {

QWidget* makeBreakButtons(Editor& editor)
{
    auto* buttons = new QWidget;
    QHBoxLayout* row = rowOf({}, 4);
    row->setContentsMargins(0, 0, 0, 0);
    buttons->setLayout(row);
    for (const Breakable kind : allOf<Breakable>()) {
        const auto breakOne = [kind](Editor& ready) {
            const Item example = exampleOf(kind, *ready.snapshot().cluster, *ready.snapshot().healthyTraffic);
            if (example.empty())
                refuse("this design has no {} to break", nounOf(kind, *ready.snapshot().cluster));
            ready.analysis().setFailures({{example.names}});
            // The failure may be anywhere, since the user did not pick it, so show the whole drawing.
            ready.fitWhenShown();
        };
        QPushButton* one = button({}, editor.handler(breakOne), "small");
        const auto rename = [one, kind, &editor] {
            one->setText(qText(capitalized(nounOf(kind, *editor.snapshot().cluster))));
            one->setAccessibleName("Break a " + one->text().toLower());
        };
        rename();
        QObject::connect(&editor.analysis(), &Analysis::snapshotChanged, one, rename);
        row->addWidget(one);
    }
    row->addStretch();
    return buttons;
}

} // namespace fabricscape
