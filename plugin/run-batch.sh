#!/bin/sh
# Runs plug-in-ewcvt-batch in a private GIMP profile, for `make demo` and `make batch`.
# Usage: run-batch.sh demo|batch GIMP-MAJOR-VERSION BUILD-FOLDER USER-PROFILE
# The rest is in the environment. Of the user's profile, a batch uses only the palettes.
set -eu

goal=$1
major=$2
build=$(cd "$3" && pwd)

die() {
  printf 'make %s: %s\n' "$goal" "$1" >&2
  exit 2
}

# A Scheme string. The dot keeps the shell from dropping newlines at the end.
string() {
  escaped=$(printf '%s.' "$1" | sed 's/[\\"]/\\&/g')
  printf '"%s"' "${escaped%.}"
}

absolute() {
  case $1 in
    /*) printf '%s' "$1" ;;
    \~/*) printf '%s' "$HOME/${1#??}" ;;
    *) printf '%s' "$PWD/$1" ;;
  esac
}

flag() {
  case $2 in
    '' | 0 | [Nn][Oo] | false) echo 0 ;;
    1 | [Yy][Ee][Ss] | true) echo 1 ;;
    *) die "$1 cannot be '$2'. Allowed: yes, no." ;;
  esac
}

if [ "$goal" = demo ]; then
  IN=${IN:-docs/images/astronaut.png}
  OUT=${OUT:-$build/demo.png}
  FORMAT=''
  OVERWRITE=yes
else
  if [ -z "${IN:-}" ] || [ -z "${OUT:-}" ]; then
    die "give IN='photos/*.jpg' and OUT=folder."
  fi
  FORMAT=${FORMAT:-png}
fi
count=${COLORS:-${N:-}}
case $count in
  *[!0-9]* | 0* | ????????*) die "COLORS or N cannot be '$count'. Allowed: a positive whole number." ;;
esac
overwrite=$(flag OVERWRITE "${OVERWRITE:-}")
shared=$(flag SHARED_PALETTE "${SHARED_PALETTE:-}")
call="(plug-in-ewcvt-batch RUN-NONINTERACTIVE $(string "${TOOL:-posterize}") ${count:-0}
  $(string "${OPTIONS:-}") $(string "$(absolute "$IN")") $(string "$(absolute "$OUT")")
  $(string "$FORMAT") $overwrite $shared)"

profile=$build/profiles/$goal-$major
mkdir -p "$profile/plug-ins" "$profile/gradients" "$profile/palettes"
if [ "$goal" = batch ] && [ -d "$4/palettes" ]; then
  palettes=$(string "$4/palettes")
  printf '(palette-path "%s:%s)\n(palette-path-writable %s)\n' \
    "\${gimp_data_dir}/palettes" "${palettes#?}" "$palettes" >"$profile/gimprc"
else
  : >"$profile/gimprc"
fi
ln -sfn "$build/plug-ins/ewcvt" "$profile/plug-ins/ewcvt"
log=$(mktemp "$profile/log.XXXXXX")
trap 'rm -f "$log"' EXIT

# GIMP 2.10 exits with 0 whatever happens, so success is a line that only success prints.
script="(gimp-message (string-append \"ewcvt-done:\\n\" (car $call)))"
if [ "$major" = 2 ]; then
  set -- gimp-console-2.10 -b "$script" -b '(gimp-quit 0)'
else
  set -- gimp-console --batch-interpreter=plug-in-script-fu-eval -b "$script" --quit
fi
GIMP2_DIRECTORY=$profile GIMP3_DIRECTORY=$profile LC_ALL=C.UTF-8 "$@" -d -f >"$log" 2>&1 || true
if ! grep -q 'ewcvt-done:$' "$log"; then
  sed -n '/batch command experienced/,$p' "$log" | grep -v -e '^batch command' -e '^$' >&2 ||
    cat "$log" >&2
  exit 1
fi
sed -n '/ewcvt-done:$/,/^$/s/^\//Wrote \//p' "$log"
