#pragma once

namespace fabricscape {

/// Runs the subcommand that the arguments name, or opens the window if they name none. Returns the exit status.
int runCommandLine(int argc, char** argv);

} // namespace fabricscape
