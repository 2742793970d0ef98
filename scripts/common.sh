# Shared by the other scripts, which source it. Leaves the shell in the project's root.
cd "$(dirname "${BASH_SOURCE[0]}")/.."

build_packages=(g++ cmake ninja-build qt6-base-dev qt6-charts-dev qt6-svg-dev libqt6opengl6-dev libgl-dev
  qt6-qpa-plugins libboost-graph-dev nlohmann-json3-dev libcli11-dev libfmt-dev libcsv-dev fonts-inter
  libyaml-cpp-dev libgraphviz-dev libxlsxwriter-dev libzip-dev libdxflib-dev zlib1g-dev libexpat1-dev libfast-float-dev
  libgif-dev)
test_packages=(libgtest-dev libgmock-dev ffmpeg)
bench_packages=(libbenchmark-dev libsimgrid-dev time)

# Installs those of the named Debian packages that are missing.
install_missing() {
  if ! command -v apt-get > /dev/null || ! command -v dpkg-query > /dev/null; then
    [[ -f build/CMakeCache.txt || $0 == *with-conda ]] || echo "There is no apt here, so nothing is installed for you." \
      "scripts/with-conda builds with conda-forge's compiler and libraries; see docs/building.md." >&2
    return 0
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2> /dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}

# configure DIRECTORY [CMAKE_OPTION...]. A directory that plain cmake has set up keeps its generator.
configure() {
  local directory=$1 generator=()
  shift
  [[ -f $directory/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S . -B "$directory" "${generator[@]}" --log-level=WARNING "$@"
}
