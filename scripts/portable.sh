# Makes the archive for any Linux. Source it after setup.sh. docs/internals/packaging.md gives the reasons.

portable_build=$root/build/portable
conda=$portable_build/conda

fetch_conda_parts() {
  [ ! -e "$conda/ready" ] || return 0
  command -v micromamba >/dev/null || { echo "PoCL comes from conda-forge, which needs micromamba on PATH."; return 1; }
  rm -rf "$conda"
  local from=(-q -y --override-channels -c conda-forge)
  micromamba create "${from[@]}" -p "$conda/drivers" pocl-cpu=6.0 'libllvm14=14.0.6' ld_impl_linux-64
  # Apart, so that no other header comes with it.
  micromamba create "${from[@]}" -p "$conda/glfw" --no-deps glfw=3.4
  touch "$conda/ready"
} >&2

# Copies the notice of the package that a file came from, and lists it.
note_licence() { # FILE
  local file record name
  file=$(realpath "$1")
  if [[ $file == "$(realpath "$conda")"/* ]]; then
    file=${file#"$(realpath "$conda")"/}
    record=$(grep -l "\"${file#*/}\"" "$conda/${file%%/*}"/conda-meta/*.json | sed -n 1p)
    name=$(jq -r .name "$record")
    mkdir -p "$licences/$name"
    find "$(jq -r .link.source "$record")" -type f -path '*/licenses/*' -exec cp -t "$licences/$name" {} +
    jq -r '"\(.name) \(.version), from conda-forge: \(.license)"' "$record"
  else
    name=$( (dpkg-query -S "$file" 2>/dev/null || dpkg-query -S "${file#/usr}") | sed -n '1s/:.*//p')
    install -D -m 644 "/usr/share/doc/$name/copyright" "$licences/$name/copyright"
    dpkg-query -W -f '${Package} ${Version}, from Debian: see its copyright file\n' "$name"
  fi >>"$licences/parts"
}

find_library() { # NAME
  local folder folders=("$conda/glfw/lib" "$conda/drivers/lib"{,/pocl} /usr/lib/x86_64-linux-gnu /usr/lib/oclgrind)
  [ "$1" != libOpenCL.so.1 ] || folders=(/usr/lib/x86_64-linux-gnu) # conda-forge's looks only in its own prefix
  for folder in "${folders[@]}"; do
    # Debian's LLVM 14 needs a newer glibc than all the rest.
    [ -e "$folder/${1/libLLVM-14.so.1/libLLVM-14.so}" ] && echo "$folder/${1/libLLVM-14.so.1/libLLVM-14.so}" && return
  done
  echo "Cannot find $1" >&2
  return 1
}

carry_library() { # NAME
  [ ! -e "$bundle/lib/ks-$1" ] || return 0
  carry "$(find_library "$1")" "$bundle/lib/ks-$1"
  patchelf --set-soname "ks-$1" "$bundle/lib/ks-$1"
}

# Copies a program or library with all that it needs. Those get names of our own, so that a driver never takes one
# of them for the system's. The C++ library cannot be loaded twice: the system's comes first, and ours stands in.
carry() { # FROM TO
  local needed renames=() libraries
  if [ ! "$1" -ef "$2" ]; then
    install -D -s "$1" "$2"
    note_licence "$1"
  fi
  for needed in $(patchelf --print-needed "$2"); do
    case $needed in
      ld-linux* | libc.so.* | libm.so.* | libdl.so.* | librt.so.* | libpthread.so.* | libstdc++.so.* | libgcc_s.so.*) ;;
      *)
        carry_library "$needed"
        renames+=(--replace-needed "$needed" "ks-$needed")
        ;;
    esac
  done
  [ ${#renames[@]} -eq 0 ] || patchelf "${renames[@]}" "$2"
  libraries=\$ORIGIN/$(realpath --relative-to "$(dirname "$2")" "$bundle/lib")
  patchelf --set-rpath "$libraries:/usr/lib/x86_64-linux-gnu:/usr/lib64:/usr/lib:$libraries/stand-ins" "$2"
}

pack_portable_archive() {
  fetch_conda_parts
  (cd "$root" && cmake --preset release -B "$portable_build" --log-level=WARNING -DKS_TESTS=OFF \
    -DKS_WERROR="$(strictness)" -Dglfw3_DIR="$conda/glfw/lib/cmake/glfw3" >/dev/null)
  cmake --build "$portable_build" --parallel "$(nproc)" >&2

  local name top library
  name=$("$portable_build/kernelscope" --version | tr ' ' -)-linux-x64
  top=$portable_build/stage/$name
  local bundle=$top/lib/kernelscope licences=$top/share/doc/kernelscope/licenses
  rm -rf "$portable_build/stage"
  cmake --install "$portable_build" --prefix "$top" --strip >/dev/null
  rm -r "${top:?}/include"
  find "$top/lib" -mindepth 1 -maxdepth 1 ! -name kernelscope -exec rm -r {} +
  mkdir -p "$bundle"/{lib,share} "$licences"

  carry "$top/bin/kernelscope" "$top/bin/kernelscope"
  for library in libstdc++.so.6 libgcc_s.so.1; do carry "$conda/drivers/lib/$library" "$bundle/lib/stand-ins/$library"; done
  carry "$bundle/kernelscope-layer.so" "$bundle/kernelscope-layer.so"
  carry_library libpocl.so.2
  carry "$conda/drivers/lib/pocl/libpocl-devices-pthread.so" "$bundle/lib/pocl/libpocl-devices-pthread.so"
  # For a device's library that it does not find here, PoCL would take that of the system's PoCL.
  for library in basic cuda remote; do ln -s ../ks-libpocl-devices-basic.so "$bundle/lib/pocl/libpocl-devices-$library.so"; done
  carry "$conda/drivers/bin/"*-ld "$bundle/bin/ld"
  cp -r "$conda/drivers/share/pocl" "$bundle/share"
  carry_library liboclgrind-rt-icd.so
  cc -shared -fPIC -s -o "$bundle/lib/ks-no-polly.so" "$root/packaging/no_polly.c"
  patchelf --add-needed ks-no-polly.so "$bundle/lib/ks-liboclgrind-rt-icd.so"
  patchelf --add-needed liboclgrind-21.10.so --add-needed libLLVM-14.so.1 "$bundle/kernelscope-oclgrind.so"
  carry "$bundle/kernelscope-oclgrind.so" "$bundle/kernelscope-oclgrind.so"
  patchelf --add-needed ks-no-polly.so "$bundle/kernelscope-oclgrind.so"
  install -D -m 644 -t "$bundle/share/oclgrind" /usr/lib/x86_64-linux-gnu/oclgrind/*/{*-64.pch,*.h}

  cp -rL /usr/share/common-licenses "$licences"
  sort -u "$licences/parts" | cat "$root/packaging/portable-parts.txt" - >"$licences/README.txt"
  rm "$licences/parts"
  chmod -R u=rwX,go=rX "$top"
  tar -C "$portable_build/stage" --owner=0 --group=0 -czf "$root/dist/$name.tar.gz" "$name"
  echo "$root/dist/$name.tar.gz"
}
