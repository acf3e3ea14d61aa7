# Shared by scripts/run and scripts/test. Source it; everything that it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Each entry is a Debian package, then what shows that another system has the same thing:
# a program, a pkg-config module (pc:), a header (h:), a font (font:), or nothing that we can check (-).
run_needs=(
  g++=c++ cmake=cmake ninja-build=ninja pkgconf=pkg-config python3-glad=glad ffmpeg=-
  ocl-icd-opencl-dev=pc:OpenCL opencl-clhpp-headers=h:CL/opencl.hpp pocl-opencl-icd=-
  libglfw3-dev=pc:glfw3 libimgui-dev=pc:imgui libglm-dev=h:glm/glm.hpp libxrandr-dev=-
  libgl1=- libegl1=- libgl1-mesa-dri=- libglx-mesa0=-
  libcli11-dev=h:CLI/CLI.hpp libfmt-dev=pc:fmt nlohmann-json3-dev=h:nlohmann/json.hpp
  libtomlplusplus-dev=h:toml++/toml.h libpng-dev=pc:libpng libjpeg62-turbo-dev=pc:libjpeg
  libexif-dev=pc:libexif libmpfr-dev=pc:mpfr libxxhash-dev=pc:libxxhash libpugixml-dev=pc:pugixml
  liblcms2-dev=pc:lcms2 libuv1-dev=pc:libuv libminizip-dev=pc:minizip libutfcpp-dev=h:utf8cpp/utf8.h oclgrind=-
  fonts-inter=font:Inter fonts-jetbrains-mono=font:JetBrainsMono
)
test_needs=(
  libgtest-dev=pc:gtest libgmock-dev=pc:gmock clang-format=clang-format clang-tidy=clang-tidy
  xvfb=Xvfb xdotool=xdotool mesa-opencl-icd=- libegl-mesa0=- oclgrind=oclgrind
  clang=clang++ libclang-rt-dev=- llvm=- parallel=parallel locales=- dpkg-dev=- file=file
  desktop-file-utils=desktop-file-validate
)

is_debian_12() {
  [ -r /etc/os-release ] && (. /etc/os-release && [ "${ID:-} ${VERSION_ID:-}" = "debian 12" ])
}

is_present() {
  local package=${1%%=*} sign=${1#*=}
  if is_debian_12; then
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ]
    return
  fi
  case $sign in
    -) true ;;
    pc:*) pkg-config --exists "${sign#pc:}" 2>/dev/null ;;
    h:*) echo "#if !__has_include(<${sign#h:}>)"$'\n#error\n#endif' | c++ -E -x c++ - &>/dev/null ;;
    font:*) [ -n "$(find /usr/share/fonts -name "${sign#font:}-Regular.*" 2>/dev/null)" ] ;;
    *) command -v "$sign" >/dev/null ;;
  esac
}

install_missing() {
  local need missing=() as_root=()
  for need in "$@"; do is_present "$need" || missing+=("${need%%=*}"); done
  [ ${#missing[@]} -gt 0 ] || return 0
  if ! is_debian_12; then
    echo "Install your system's equivalents of these Debian packages, then run this again: ${missing[*]}"
    return 1
  fi
  if [ "$(id -u)" -ne 0 ]; then
    command -v sudo >/dev/null || { echo "As root, run: apt-get install ${missing[*]}"; return 1; }
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  # Slim container images drop /usr/share/doc, where Debian keeps the sources of Dear ImGui's backends.
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o 'Dpkg::Options::=--path-include=/usr/share/doc/libimgui-dev/*' "${missing[@]}" </dev/null
} >&2

# Warnings are errors with the compiler that we test with; a newer one may know new warnings.
strictness() {
  if is_debian_12; then echo ON; else echo OFF; fi
}

configure() {
  (cd "$root" && cmake --preset release --log-level=WARNING -DKS_WERROR="$(strictness)" "$@" >/dev/null)
} >&2

minutes() { # SECONDS
  printf '%d:%02d' $(($1 / 60)) $(($1 % 60))
}

# Runs a command and says how long it took.
stage() { # NAME COMMAND...
  local start=$SECONDS status=0
  "${@:2}" || status=$?
  echo "== $1: $(minutes $((SECONDS - start)))" >&2
  return $status
}
