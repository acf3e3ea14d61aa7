# For scripts/test-platforms: the three ways of getting the program. Each sets `driver` and `outcome`, and its
# arguments are those of `check`.

try_windows() {
  driver="the installer, under Wine"
  local prefix=$store/windows installer folder menu
  install_missing "${wine_needs[@]}" && installer=$("$root/scripts/package" windows | grep '\.exe$') || return
  folder="$prefix/drive_c/Program Files/Kernelscope"
  menu="$prefix/drive_c/ProgramData/Microsoft/Windows/Start Menu/Programs/Kernelscope"
  outcome="the ZIP is over 15 MB"
  [ "$(stat -c %s "${installer%.exe}.zip")" -lt 15000000 ] || return

  outcome="it did not install"
  rm -rf "$folder" "$menu"
  with_wine "$prefix" wine "$installer" /S && [ -s "$folder/kernelscope.exe" ] && [ -s "$menu/Kernelscope.lnk" ] || return
  XDG_CACHE_HOME=$store/kernels/pocl-3.1 all_pass with_wine "$prefix" wine "$folder/kernelscope.exe" check "$@" || return
  # The uninstaller hands its work to a copy of itself.
  with_wine "$prefix" sh -c 'wine "$1/Uninstall.exe" /S; for turn in $(seq 60); do [ -e "$1" -o -e "$2" ] && sleep 1; done' \
    - "$folder" "$menu" || true
  [ ! -e "$folder" ] && [ ! -e "$menu" ] || { outcome="the uninstaller left files" && false; }
}

# Runs a command in that root, with only the kernel's own folders from ours.
in_root() { # ROOT ARGUMENTS OF CHROOT...
  as_root unshare --mount sh -ec 'for folder in dev proc sys; do mount --rbind /$folder "$1/$folder"; done
    shift; exec env -i HOME=/tmp PATH=/usr/sbin:/usr/bin chroot "$@"' - "$@"
}

try_archive() {
  driver="the archive, with only glibc"
  local jail=$store/archive folder="/opt/é ks" archive answer
  archive=$("$root/scripts/package" linux) || return
  outcome="the archive is over 200 MB"
  [ "$(stat -c %s "$archive")" -lt 200000000 ] || return
  as_root rm -rf --one-file-system "$jail"
  mkdir -p "$jail"/{dev,proc,sys} "$jail$folder" && mkdir -m 1777 "$jail/tmp"
  dpkg-query -L libc6 | grep '\.so\.[0-9]$' | xargs cp --parents -L -t "$jail" || return
  tar -C "$jail$folder" --strip-components=1 -xf "$archive" || return

  outcome="some part needs a glibc after 2.35"
  [[ ! $(find "$jail$folder"/{bin,lib} -type f -exec objdump -T {} + 2>/dev/null) =~ GLIBC_2\.(3[6-9]|[4-9][0-9]) ]] || return

  outcome="it does not offer its PoCL beside the system's"
  [[ $(env -u OCL_ICD_VENDORS "$jail$folder/bin/kernelscope" check life --device all) == *'2 passed, 0 failed'* ]] || return

  # As nobody, to whom the folder is read-only.
  local run=(in_root "$jail" --userspec=65534:65534 "$jail" "$folder/bin/kernelscope")
  outcome="lesson 13 was not checked for races"
  "${run[@]}" learn 13 --dir /tmp/answers --text >/dev/null || return
  answer=$(ls "$jail"/tmp/answers/13*.cl)
  "${run[@]}" learn 13 --solution | grep -v '^ *barrier(' | as_root tee "$answer" >/dev/null
  [[ $("${run[@]}" learn 13 --dir /tmp/answers --check 2>&1) == *'error: race in'* ]] || return
  "${run[@]}" learn 13 --solution | as_root tee "$answer" >/dev/null
  [[ $("${run[@]}" learn 13 --dir /tmp/answers --check --json) == *'Oclgrind finds no race'* ]] || return
  outcome="its plugin for Oclgrind counted nothing"
  [[ $("${run[@]}" explain "${answer#"$jail"}" --json) == *'"bank_turns"'* ]] || return
  all_pass "${run[@]}" check "$@"
}

try_source() {
  driver="scripts/run, on a bare Debian 13"
  local jail=$store/source log=$store/source.log
  set_up_debian source >"$log" || return
  as_root mkdir "$jail/kernelscope"
  git -C "$root" ls-files -z | tar -C "$root" --null -T - -c | as_root tar -C "$jail/kernelscope" -x
  outcome="scripts/run failed or warned; see $log"
  in_root "$jail" "$jail" /kernelscope/scripts/run &>"$log" && ! grep ': warning: .*\[-W' "$log" || return
  [ -s "$jail/particles.png" ] && all_pass in_root "$jail" "$jail" /kernelscope/scripts/run check "$@"
}
