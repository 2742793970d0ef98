#pragma once

#include "widgets/present/what_if_panel.h"

namespace fabricscape {

/// Charts cost against time over one or two knobs. A click on a point applies it through `panel`.
void showSweep(Editor& editor, WhatIfPanel& panel);

} // namespace fabricscape
