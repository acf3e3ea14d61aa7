# installed.sh FUNCTION BUILD: tries what that build installs, in a scratch folder outside the checkout.
set -euo pipefail
source=$(cd "$(dirname "$0")/../.." && pwd)
build=$2
work=$(mktemp -d -t 'kernelscope install XXXXXX')
trap 'rm -rf "$work"' EXIT
cd "$work"

expect() { # TEXT PATTERN
  [[ $1 == $2 ]] || { echo "expected '$2', but got '$1'" >&2; exit 1; }
}

# The installation is moved first, so that nothing in it can rely on its own path.
install_here() {
  cmake --install "$build" --prefix "$work/first" >/dev/null
  mv first prefix
}

configure_user() { # PROJECT OPTION...
  cmake -S "$1" -B user -G Ninja -DCMAKE_PREFIX_PATH="$work/prefix" "${@:2}"
}

links_matrix() {
  install_here
  # Matrix alone needs none of the engine's further libraries.
  configure_user "$source/tests/install/matrix" -DCMAKE_DISABLE_FIND_PACKAGE_pugixml=ON
  cmake --build user
  expect "$(user/matrix_user)" '15 33 33 78 cannot multiply 2 x 3 by 2 x 3*'
}

embeds_engine() {
  install_here
  local example=prefix/share/doc/kernelscope/examples/embed
  expect "$(configure_user $example -DCMAKE_DISABLE_FIND_PACKAGE_pugixml=ON 2>&1)" '*needs these packages: pugixml*'
  configure_user $example -DCMAKE_DISABLE_FIND_PACKAGE_pugixml=OFF
  cmake --build user
  # Heat is conserved, and spreads as a Gaussian: 250 / (4 pi rate frames) is 0.99.
  expect "$(user/embed)" 'total heat 250.0, at the centre 0.99'
  expect "$(head -c 4 heat.png | tail -c 3)" PNG
}

runs_deb() {
  command -v dpkg-shlibdeps >/dev/null || { echo "Skipped: a .deb needs dpkg-dev."; exit 77; }
  cpack --config "$build/CPackConfig.cmake" -B .
  local deb=(kernelscope_*.deb) file
  for file in ocl-icd-libopencl1 'pocl-opencl-icd | opencl-icd' libmpfr; do
    expect "$(dpkg-deb --field "$deb" Depends)" "*$file*"
  done
  expect "$(dpkg-deb --field "$deb" Recommends)" '*ffmpeg*oclgrind*'

  dpkg-deb --extract "$deb" root
  for file in kernelscope.svg kernelscope.1 _kernelscope kernelscope.fish completions/kernelscope \
    KernelscopeConfig.cmake kernelscope/engine.h docs/guide/installing.md; do
    expect "$(find root/usr -path "*/$file" -size +0)" "*/$file"
  done
  desktop-file-validate root/usr/share/applications/kernelscope.desktop
  expect "$(<root/usr/share/doc/kernelscope/copyright)" '*Inter*JetBrains Mono*License: OFL-1.1*'

  PATH=$work/root/usr/bin:$PATH
  expect "$(kernelscope render mandelbrot-textbook --size 32x24)" mandelbrot-textbook.png
  kernelscope new mine --from blur
  expect "$(kernelscope render mine.cl --size 32x24)" mine.png
  if [ -e "$build/kernelscope-oclgrind.so" ]; then
    expect "$(dpkg-deb --field "$deb" Depends | grep -E 'oclgrind|llvm')" ''
    expect "$(kernelscope explain threshold)" '*sectors*moved*'
  fi
}

needs_no_gl() {
  # The loader names each library that it opens, also those that are asked for at run time.
  LD_DEBUG=files LD_DEBUG_OUTPUT=$work/loaded "$build/kernelscope" render particles --size 32x24 -o out.png
  expect "$(head -c 4 out.png | tail -c 3)" PNG
  expect "$(cat loaded.*)" '*libOpenCL*'
  expect "$(grep -Eh 'file=.*lib(GL|EGL|GLX|OpenGL|glfw)\.so' loaded.*)" ''
  expect "$(nm -C "$build/kernelscope" | grep -E ' (glfw|ImGui::)')" ''
  expect "$("$build/kernelscope" particles 2>&1)" '*KS_VIEWER*'
}

"$1"
