# Shared by the scripts of this folder. Source it; everything that it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Each entry is a package of Debian and Ubuntu, with a + in front if we can do without it. Then comes what shows
# that another system has the same thing: a program, a pkg-config module (pc:), a header (h:), a library (so:), a
# font (font:), files (glob:), or nothing (-) if such a system has no need of it.
run_needs=(
  g++=c++ cmake=cmake ninja-build=ninja pkgconf=pkg-config python3-glad=glad +ffmpeg=ffmpeg
  ocl-icd-opencl-dev=pc:OpenCL opencl-clhpp-headers=h:CL/opencl.hpp '+pocl-opencl-icd=glob:/etc/OpenCL/vendors/pocl*'
  libegl-dev=h:EGL/egl.h libglfw3-dev=pc:glfw3 libimgui-dev=pc:imgui libglm-dev=h:glm/glm.hpp
  +libgl1=so:libGL.so.1 +libegl1=so:libEGL.so.1 +libglx-mesa0=so:libGLX_ '+libgl1-mesa-dri=glob:/usr/lib*/{,*/}dri/*'
  libcli11-dev=h:CLI/CLI.hpp libfmt-dev=pc:fmt nlohmann-json3-dev=h:nlohmann/json.hpp
  libtomlplusplus-dev=h:toml++/toml.h libpng-dev=pc:libpng libjpeg-dev=pc:libjpeg
  libexif-dev=pc:libexif libmpfr-dev=pc:mpfr libxxhash-dev=pc:libxxhash libpugixml-dev=pc:pugixml
  liblcms2-dev=pc:lcms2 libuv1-dev=pc:libuv libminizip-dev=pc:minizip libutfcpp-dev=h:utf8cpp/utf8.h
  libisal-dev=pc:libisal +oclgrind=oclgrind +liboclgrind-dev=h:oclgrind/Plugin.h +llvm-14-dev=-
  fonts-inter=font:Inter fonts-jetbrains-mono=font:JetBrainsMono
)
test_needs=(
  libgtest-dev=pc:gtest libgmock-dev=pc:gmock clang-format=- clang-tidy=-
  xvfb=Xvfb xauth=xauth xdotool=xdotool '+mesa-opencl-icd=glob:/etc/OpenCL/vendors/rusticl*' +libegl-mesa0=so:libEGL_
  clang=clang++ +libclang-rt-dev=- llvm=llvm-symbolizer parallel=parallel locales=localedef dpkg-dev=- file=file
  desktop-file-utils=desktop-file-validate
)

is_debian_12() {
  [ -r /etc/os-release ] && (. /etc/os-release && [ "${ID:-} ${VERSION_ID:-}" = "debian 12" ])
}

has_apt() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null
}

is_present() { # PACKAGE SIGN
  if has_apt; then
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "$1" 2>/dev/null) =~ (^| )installed ]]
    return
  fi
  case $2 in
    -) true ;;
    pc:*) pkg-config --exists "${2#pc:}" 2>/dev/null ;;
    h:*) echo "#if !__has_include(<${2#h:}>)"$'\n#error\n#endif' | c++ -E -x c++ - &>/dev/null ;;
    so:*) [[ $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null) == *"${2#so:}"* ]] ;;
    font:*) [ -n "$(find /usr/share/fonts -name "${2#font:}-Regular.*" 2>/dev/null)" ] ;;
    glob:*) [ -n "$(eval "ls -d ${2#glob:}" 2>/dev/null)" ] ;;
    *) command -v "$2" >/dev/null ;;
  esac
}

# Prints those of the packages that apt could install.
offered() {
  LC_ALL=C apt-cache policy "$@" | awk '/^[^ ]/ { name = $1 } /Candidate: [^(]/ { sub(/:$/, "", name); print name }'
}

install_missing() {
  local need package required=() optional=() as_root=()
  for need in "$@"; do
    package=${need%%=*}
    is_present "${package#+}" "${need#*=}" && continue
    if [[ $package == +* ]]; then optional+=("${package#+}"); else required+=("$package"); fi
  done
  local missing=("${required[@]}" "${optional[@]}")
  [ ${#missing[@]} -gt 0 ] || return 0
  if ! has_apt; then
    [ ${#optional[@]} -eq 0 ] || echo "Some features need your system's equivalents of these Debian packages: ${optional[*]}"
    [ ${#required[@]} -gt 0 ] || return 0
    echo "Install your system's equivalents of these Debian packages, then run this again: ${required[*]}"
    return 1
  fi
  # What this release lacks is not asked for on every run.
  [ ${#required[@]} -gt 0 ] || [ -n "$(offered "${optional[@]}")" ] || return 0

  if [ "$(id -u)" -ne 0 ]; then
    command -v sudo >/dev/null || { echo "As root, run: apt-get install ${missing[*]}"; return 1; }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq || echo "Going on with the lists of packages that apt has."
  local available lacking=()
  available=($(offered "${missing[@]}"))
  for package in "${missing[@]}"; do
    [[ " ${available[*]} " != *" $package "* ]] || continue
    if [[ " ${required[*]} " == *" $package "* ]]; then lacking+=("$package"); else echo "Doing without $package, which this release lacks."; fi
  done
  if [ ${#lacking[@]} -gt 0 ]; then
    echo "This release lacks ${lacking[*]}. On Ubuntu, enable 'universe'; or else use the portable archive."
    return 1
  fi
  echo "Installing ${available[*]}"
  # Slim container images drop /usr/share/doc, where Debian keeps the sources of Dear ImGui's backends.
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o 'Dpkg::Options::=--path-include=/usr/share/doc/libimgui-dev/*' \
    -o 'Dpkg::Options::=--path-include=/usr/share/doc/*/copyright' "${available[@]}" </dev/null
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
