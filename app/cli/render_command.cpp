#include "app/cli/application.h"
#include "app/cli/output.h"
#include "app/cli/traffic_flags.h"
#include "app/window/main_window.h"
#include "model/base/error.h"
#include "widgets/document/files.h"
#include "widgets/present/pictures.h"

#include <QRegularExpression>
#include <QThread>

namespace fabricscape {
namespace {

enum class RenderedView : std::uint8_t { Floor, Topology, Rack, Window };

constexpr auto enumNames(RenderedView)
{
    return namesInOrder("floor", "topology", "rack", "window");
}

QSize parseSize(const std::string& typed)
{
    const QStringList sides = QString::fromStdString(typed).split(QRegularExpression("[xX×]"));
    if (sides.size() != 2)
        refuse("expected WIDTHxHEIGHT, such as 1920x1080, not {}", inQuotes(typed));
    const auto side = [&](int index) { return static_cast<int>(parseCount(sides[index].toStdString(), 64, 16384)); };
    return {side(0), side(1)};
}

QImage windowPicture(const Inputs& inputs, QSize size)
{
    MainWindow window;
    window.workspace().setPlaying(false);
    window.workspace().document().open(*inputs.design);
    window.workspace().analysis().setInputs(inputs);
    // A picture too small for the window is drawn larger and scaled down.
    const double shrink = std::min({1.0, size.width() / 1280.0, size.height() / 720.0});
    window.resize(size / shrink);
    window.show();
    for (int calm = 0; calm < 5; calm = window.stage().isUpToDate() ? calm + 1 : 0) { // Panels fill, lay out and paint.
        QApplication::processEvents();
        QThread::msleep(2);
    }
    return window.grab().toImage().scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

class RenderCommand : public Command {
public:
    void declare(Flags& flags) override
    {
        flags.design(m_source);
        flags.path("-o,--output", "The PNG file to write", m_output, Flags::Required);
        flags.choice("--view", "Default: floor", m_view);
        flags.value("--size", "WxH", "In pixels (default: 1920x1080)",
                    [this](const std::string& typed) { m_size = parseSize(typed); });
        flags.choice("--theme", "Default: dark", m_theme);
        flags.choice("--color-by", "Default: load", m_coloring);
        m_flags.declareCollective(flags);
        m_flags.declareRouting(flags);
        m_flags.declareFailures(flags);
        flags.json(m_json);
    }

    int run() override
    {
        if (!m_output.endsWith(".png", Qt::CaseInsensitive))
            refuse("--output: expected a name that ends in .png, not {}", inQuotes(m_output.toStdString()));
        const auto cluster = std::make_shared<const Cluster>(buildCluster(m_flags.load(m_source)));
        const Inputs inputs{.design = cluster->fabric.design,
                            .workload = m_flags.workload,
                            .failures = m_flags.failuresOn(*cluster),
                            .options = {.coloring = m_coloring}};
        const auto application = makeApplication(true);
        setTheme(m_theme);
        const auto results = analyze(inputs, cluster);
        if (!results->error.empty())
            refuse("{}", results->error);
        savePng(m_view == RenderedView::Window ? windowPicture(inputs, m_size)
                                               : picture(*results, static_cast<ViewKind>(m_view), m_size),
                m_output);
        printWritten(m_output.toStdString(), m_json);
        return exitAnswer;
    }

private:
    QString m_source;
    QString m_output;
    RenderedView m_view = RenderedView::Floor;
    QSize m_size{1920, 1080};
    ThemeKind m_theme = ThemeKind::Dark;
    Coloring m_coloring = Coloring::Load;
    TrafficFlags m_flags;
    bool m_json = false;
};

} // namespace

std::unique_ptr<Command> makeRenderCommand()
{
    return std::make_unique<RenderCommand>();
}

} // namespace fabricscape
