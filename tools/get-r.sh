# shellcheck shell=bash
# Functions that find or fetch R, its packages and other programs.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/chancegames

say() { echo "==> $*" >&2; }
die() {
  echo "chancegames: $*" >&2
  exit 1
}
has() { command -v "$1" >/dev/null 2>&1; }

# The packages in these fields of DESCRIPTION, less those that come with R.
listed() {
  for field in "$@"; do
    awk -v field="$field:" '/^[^ ]/ { on = ($1 == field); $1 = "" } on' DESCRIPTION
  done | sed 's/([^)]*)//g' | tr -s ', ' '\n' |
    grep -vxE '|grDevices|grid|parallel|stats|tools|utils' | xargs
}

can_apt() { has apt-get && { [ "$(id -u)" = 0 ] || has sudo; }; }

# Installs those of the packages that apt knows.
apt_install() {
  local root=() known=() name
  [ "$(id -u)" = 0 ] || root=(sudo)
  if [ -z "${apt_updated:-}" ]; then
    say "Asking apt for: $*"
    "${root[@]}" apt-get update -qq >&2
    apt_updated=yes
  fi
  for name in "$@"; do
    if apt-cache policy "$name" | grep 'Candidate: [0-9]' >/dev/null; then known+=("$name"); fi
  done
  [ ${#known[@]} -gt 0 ] || return 0
  say "Installing with apt: ${known[*]}"
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${known[@]}" >/dev/null
}

# Makes sure that the conda environment at $1 has the other arguments.
conda_install() {
  local prefix=$1 verb=create absent=() spec
  shift
  for spec in "$@"; do
    compgen -G "$prefix/conda-meta/${spec%%=*}-[0-9]*.json" >/dev/null || absent+=("$spec")
  done
  [ ${#absent[@]} -gt 0 ] || return 0
  [ ! -d "$prefix/conda-meta" ] || verb=install
  say "Installing with micromamba into $prefix: ${absent[*]}"
  micromamba "$verb" -y -q -p "$prefix" -c conda-forge --override-channels "${absent[@]}" >&2
}

# Lower-case names with a prefix, as apt and conda-forge spell R's packages.
spelled() {
  local prefix=$1
  shift
  for name in "$@"; do echo "$prefix$name"; done | tr '[:upper:]' '[:lower:]'
}

# Gives the R on PATH a library of its own under out/.
use_library() {
  r_library=$PWD/out/R-$(Rscript --vanilla -e 'cat(format(getRversion()))')/library
  mkdir -p "$r_library"
  export R_LIBS=$r_library${R_LIBS:+:$R_LIBS}
}

lacking() { Rscript tools/packages.R lacking "$@"; }

has_r() { has Rscript && Rscript --vanilla -e 'q(status = getRversion() < "4.2")'; }

# shellcheck disable=SC2046,SC2086 # lists of words
complete_r() {
  local absent home
  absent=$(lacking "$@")
  [ -n "$absent" ] || return 0
  Rscript tools/packages.R install $absent >&2
  absent=$(lacking "$@")
  [ -n "$absent" ] || return 0
  home=$(R RHOME)
  if [ "$home" = /usr/lib/R ] && can_apt; then
    apt_install r-base-dev $(spelled r-cran- $absent)
  elif [ -d "${home%/lib/R}/conda-meta" ] && has micromamba; then
    conda_install "${home%/lib/R}" $(spelled r- $absent)
  fi
  [ -z "$(lacking "$@")" ]
}

# Leaves an R with the named packages first on PATH, and sets r_library.
# shellcheck disable=SC2046 # lists of words
get_r() {
  local source=${CHANCEGAMES_R:-} libraries=${R_LIBS:-}
  if [ "$source" = apt ] || { [ -z "$source" ] && ! has_r && ! has micromamba && can_apt; }; then
    [ -x /usr/lib/R/bin/Rscript ] || apt_install r-base-dev
    [ "$(R RHOME)" = /usr/lib/R ] || export PATH=/usr/lib/R/bin:$PATH
  fi
  if [ "$source" != conda ] && has_r; then
    use_library
    complete_r "$@" && return 0
    say "The R on PATH cannot get: $(lacking "$@")"
    if [ "$source" = apt ] || ! has micromamba; then
      say "Going on without them."
      return 0
    fi
    say "Using a private R in $cache/r."
    export R_LIBS=$libraries
  fi
  has micromamba || die "found no R 4.2 or later, and neither micromamba nor apt to get one. Install R, then try again."
  conda_install "$cache/r" r-base=4.5 $(spelled r- "$@")
  export PATH=$cache/r/bin:$PATH
  use_library
}

# Puts a program on PATH, from the package of the same name.
get_program() {
  export PATH=$PATH:$cache/$1/bin
  if has "$1"; then
    return 0
  elif has micromamba; then
    conda_install "$cache/$1" "$1"
  elif can_apt; then
    apt_install "$1"
  fi
  has "$1" || say "$1 is missing. Install it for the steps that need it."
}

has_browser() {
  [ -n "${CHROMOTE_CHROME:-}" ] || has chromium || has chromium-browser || has google-chrome ||
    [ -d "/Applications/Google Chrome.app" ]
}

get_browser() {
  has_browser || ! can_apt || apt_install chromium fonts-liberation
  has_browser || say "Chrome or Chromium is missing, so the browser tests will be skipped."
}
