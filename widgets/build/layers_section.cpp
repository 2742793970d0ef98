#include "model/base/quantity.h"
#include "widgets/build/build_feature.h"
#include "widgets/build/layer_dialog.h"

#include <QCheckBox>
#include <QPainter>
#include <QRadioButton>

namespace fabricscape {
namespace {

class LayersSection : public Section {
public:
    using Section::Section;

protected:
    void fill() override
    {
        const Cluster& cluster = *snapshot().cluster;

        if (cluster.bill.gpus > 0 && cluster.bill.network(Network::ScaleUp).switches == 0)
            addSwitch(cluster.bill.scaleUp.opticalGbps > 0 ? "Scale-up, with optics" : "Scale-up copper",
                      scaleUpColor(), cluster.bill.gpus, snapshot().options().showsScaleUp, nullptr,
                      [](ViewOptions& options) { options.showsScaleUp = !options.showsScaleUp; })
                ->setToolTip(plainTip("The short, very fast links among the GPUs of one server or rack, counted as one "
                                      "a GPU. Click to hide or show them."));
        for (std::size_t index = 0; index < cluster.fabric.layerCount(); ++index) {
            const bool isRule = index < cluster.design().layers.size();
            const std::string name = cluster.fabric.layerName(index);
            if (!isRule && cluster.bill.linksByLayer[index] == 0)
                continue;
            addSwitch(qText(name), isRule ? layerColor(cluster.design().layers[index]) : theme().muted,
                      cluster.bill.linksByLayer[index], !snapshot().options().hiddenLayers.contains(name),
                      isRule ? editButton(name) : nullptr, [name](ViewOptions& options) {
                          if (options.hiddenLayers.erase(name) == 0)
                              options.hiddenLayers.insert(name);
                      });
        }
        body().addWidget(commandButton("+ Add a fiber layer", addLayer));
    }

private:
    QWidget* editButton(const std::string& name)
    {
        auto* edit = new PaintedButton("Edit " + qText(name), 22, [](QPainter& painter, const QRectF& area) {
            for (const int dot : {-1, 0, 1})
                fillRounded(painter, {area.center() + QPointF(-1.25, 4 * dot - 1.25), QSizeF(2.5, 2.5)}, theme().muted,
                            1.25);
        });
        edit->setFixedWidth(14);
        edit->setToolTip("Edit or remove this layer");
        connect(edit, &QAbstractButton::clicked, this,
                editor().handler([name](Editor& ready) { editLayer(ready, name); }));
        return edit;
    }

    QWidget* addSwitch(const QString& name, const QColor& color, double links, bool isShown, QWidget* edit,
                       std::function<void(ViewOptions&)> toggle)
    {
        auto* row = new PaintedButton(name, 22, [=](QPainter& painter, const QRectF& area) {
            const QString count = qText(formatCount(links));
            painter.setPen(isShown ? color : theme().muted);
            painter.setBrush(isShown ? QBrush(color) : QBrush());
            painter.drawRoundedRect(QRectF(1.5, area.center().y() - 5.5, 11, 11), 3, 3);
            drawLine(painter, area, count, uiFont(12), theme().muted, Qt::AlignRight);
            drawLine(painter, area.adjusted(21, 0, -QFontMetricsF(uiFont(12)).horizontalAdvance(count) - 4, 0), name,
                     uiFont(13), isShown ? theme().text : theme().muted);
        });
        row->setToolTip(plainTip(name + ": " + qText(counted(links, "link")) + ". Click to hide or show."));
        connect(row, &QAbstractButton::clicked, this, [this, toggle = std::move(toggle)] {
            ViewOptions options = analysis().settings().options;
            toggle(options);
            analysis().set(&ShowSettings::options, options);
        });
        QHBoxLayout* line = rowOf({row}, 0);
        edit ? line->addWidget(edit) : line->addSpacing(14);
        body().addLayout(line);
        return row;
    }
};

class ColoringSection : public Section {
public:
    using Section::Section;

protected:
    void fill() override
    {
        const int rails = snapshot().floor->rails;
        const int planes = snapshot().cluster->fabric.planes;
        addTitle("Color by");
        for (const Coloring coloring : allOf<Coloring>()) {
            if ((coloring == Coloring::Change && snapshot().damage->empty()) ||
                (coloring == Coloring::Rail && rails < 2) || (coloring == Coloring::Plane && planes < 2))
                continue;
            auto* choice = new QRadioButton(qText(titleOf(coloring)));
            choice->setAccessibleName(choice->text());
            choice->setFocusPolicy(Qt::TabFocus);
            choice->setChecked(coloring == snapshot().options().coloring);
            connect(choice, &QRadioButton::clicked, this,
                    [this, coloring] { analysis().setOption(&ViewOptions::coloring, coloring); });
            body().addWidget(choice);
        }
        addSinglingOut("rail", rails, &ViewOptions::onlyRail);
        addSinglingOut("plane", planes, &ViewOptions::onlyPlane);
        auto* overlay = new QCheckBox("Who sends to whom");
        overlay->setAccessibleName(overlay->text());
        overlay->setToolTip("Lay the traffic's pattern over the floor and the topology");
        overlay->setChecked(snapshot().options().overlaysPattern);
        connect(overlay, &QCheckBox::clicked, this,
                [this](bool isOn) { analysis().setOption(&ViewOptions::overlaysPattern, isOn); });
        body().addWidget(overlay);
    }

private:
    void addSinglingOut(const QString& noun, int count, int ViewOptions::*only)
    {
        QStringList choices{"All " + noun + "s"};
        for (int number = 1; number <= count; ++number)
            choices << QString("Only %1 %2").arg(noun).arg(number);
        if (const int chosen = snapshot().options().*only; count > 1 || chosen > 0)
            body().addWidget(choiceBox("Single out a " + noun, choices, chosen,
                                       [this, only](int number) { analysis().setOption(only, number); }));
    }
};

} // namespace

Section* makeLayersSection(Editor& editor)
{
    return new LayersSection(editor);
}

Section* makeColoringSection(Editor& editor)
{
    return new ColoringSection(editor);
}

} // namespace fabricscape
