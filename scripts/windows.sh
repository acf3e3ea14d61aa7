# Builds for Windows, and runs under Wine. Source it after setup.sh.

windows_needs=(
  g++-mingw-w64-x86-64-posix=x86_64-w64-mingw32-g++-posix libz-mingw-w64-dev=- make=make m4=m4 dpkg-dev=dpkg-source
  librsvg2-bin=rsvg-convert icoutils=icotool nsis=makensis googletest=- nasm=nasm
)
# Without the preloader, one process in some thousands finds its heap where Wine needs the address, and cannot start.
wine_needs=(wine=wine wine64=- wine64-preloader=- xvfb=Xvfb xauth=xauth)
windows_build=$root/build/windows

# Debian's source packages, from the mirror that apt uses, through lists of our own: it takes no root.
fetch_windows_libraries() {
  local sources=$windows_build/sources name
  [ ! -e "$sources/ready" ] || return 0
  rm -rf "$sources" && mkdir -p "$sources/apt/"{lists/partial,cache} && cd "$sources/apt"
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' \
    "Codename: $(. /etc/os-release && echo "$VERSION_CODENAME")" | sed -n 1p >sources.list
  [ -s sources.list ] || { echo "The Windows build needs Debian, and its lists: run apt-get update"; return 1; }
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD/cache" -o APT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
  for name in fmtlib glfw3 gmp imgui lcms2 libexif libisal libjpeg-turbo libpng1.6 libuv1 minizip mpfr4 pugixml; do
    "${apt[@]}" source --download-only "$name" >/dev/null
    dpkg-source --no-check --no-copy -q -x "$name"_*.dsc "../$name"
  done
  cd "$sources" && rm -r apt
  ln -s /usr/src/googletest .
  # Debian leaves out their manuals. The rest must look no older than what it is made from.
  mkdir -p gmp/doc && printf 'all install:\n' >gmp/doc/Makefile.in
  find gmp mpfr4 -exec touch -r gmp/doc {} +
  touch ready
} >&2

build_for_windows() { # TARGET...
  (fetch_windows_libraries)
  (cd "$root" && cmake --preset windows --log-level=WARNING -DKS_WERROR="$(strictness)" >/dev/null)
  cmake --build "$windows_build" --parallel "$(nproc)" --target "$@" >&2
}

# Runs a command with a Windows and a display of its own, so that the user's are left alone.
with_wine() { # PREFIX COMMAND...
  mkdir -p "$1"
  # The server and its services outlive what starts them, and would hold its output open. So would the debugger,
  # which a crash in a driver's thread can start.
  WINEPREFIX=$1 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' LC_ALL=C.UTF-8 \
    xvfb-run --auto-servernum --server-args='-screen 0 1400x900x24 -noreset' bash -c '
      trap "wineserver --kill" EXIT
      { wineserver --persistent && wine wineboot; } &>/dev/null
      wine notepad &>/dev/null & # keeps the desktop, which is one more of them
      "$@"' - "${@:2}"
}
