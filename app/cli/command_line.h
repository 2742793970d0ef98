#pragma once

namespace fabricscape {

/// Runs a subcommand, or else the window. Gives the exit status.
int runCommandLine(int argc, char** argv);

} // namespace fabricscape
