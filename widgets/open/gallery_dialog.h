#pragma once

#include <QDialog>
#include <QGridLayout>

namespace fabricscape {

/// The presets as cards, each with a picture that is drawn in the background the first time.
class GalleryDialog : public QDialog {
    Q_OBJECT

public:
    /// `choose` gets "preset:NAME" once the dialog has closed.
    GalleryDialog(QWidget* parent, const std::function<void(const QString&)>& choose);

private:
    void drawNextPicture();
};

} // namespace fabricscape
