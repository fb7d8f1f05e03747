# shellcheck shell=bash
# Functions that find or fetch R, its packages and other programs.
#
# Scripts must run on a Mac, which has bash 3.2 and BSD's tools. There, an empty
# array counts as unset, and a pattern may not have an empty alternative.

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
    sed -E '/^(grDevices|grid|parallel|stats|tools|utils)$/d' | xargs
}

# Asks once whether sudo may be used. The arguments are the packages wanted.
sudo_allowed() {
  if [ -z "${CHANCEGAMES_SUDO:-}" ] && [ -t 0 ]; then
    read -r -p "==> May sudo apt-get install these, and other missing tools: $*? [y/N] " \
      CHANCEGAMES_SUDO || true
    export CHANCEGAMES_SUDO=${CHANCEGAMES_SUDO:-no}
  fi
  case ${CHANCEGAMES_SUDO:-} in
    [Yy] | [Yy][Ee][Ss]) return 0 ;;
  esac
  say "Skipping these, which need sudo apt-get: $*"
  say "Install them yourself, or set CHANCEGAMES_SUDO=yes to allow sudo."
  return 1
}

can_apt() { has apt-get && { [ "$(id -u)" = 0 ] || has sudo; }; }

# Installs those of the packages that apt knows, if it may. Callers check for
# what they need afterwards.
apt_install() {
  local root=(env) known=() name
  can_apt || return 0
  if [ "$(id -u)" != 0 ]; then
    sudo_allowed "$@" || return 0
    root=(sudo env)
  fi
  if [ -z "${apt_updated:-}" ]; then
    say "Asking apt for: $*"
    "${root[@]}" apt-get update -qq >&2 || say "apt could not update its lists."
    apt_updated=yes
  fi
  for name in "$@"; do
    if LC_ALL=C apt-cache policy "$name" | grep 'Candidate: [0-9]' >/dev/null; then
      known+=("$name")
    else
      say "apt has no $name."
    fi
  done
  [ ${#known[@]} -gt 0 ] || return 0
  say "Installing with apt: ${known[*]}"
  "${root[@]}" DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
    --no-install-recommends -o DPkg::Lock::Timeout=600 "${known[@]}" >/dev/null ||
    say "apt could not install: ${known[*]}"
}

# Makes sure that the conda environment named $1 has the other arguments, which
# are NAME, NAME=VERSION or micromamba's options. It is always in our own cache.
conda_install() {
  local prefix=$cache/$1 verb=create complete=yes spec record
  shift
  for spec in "$@"; do
    case $spec in
      -*) continue ;;
      *=*) record="${spec/=/-}[.-]" ;;
      *) record="$spec-[0-9]" ;;
    esac
    compgen -G "$prefix/conda-meta/$record*.json" >/dev/null || complete=no
  done
  [ "$complete" = no ] || return 0
  has micromamba || die "this needs micromamba, to get: $*"
  [ ! -d "$prefix/conda-meta" ] || verb=install
  say "Installing with micromamba into $prefix: $*"
  micromamba "$verb" -y -q -p "$prefix" -c conda-forge --override-channels "$@" >&2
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

# Gets packages for the R on PATH: from CRAN into out/, or else from apt.
# shellcheck disable=SC2046,SC2086 # lists of words
complete_r() {
  local absent
  absent=$(lacking "$@")
  [ -n "$absent" ] || return 0
  Rscript tools/packages.R install $absent >&2
  absent=$(lacking "$@")
  [ -n "$absent" ] || return 0
  [ "$(R RHOME)" != /usr/lib/R ] || apt_install r-base-dev $(spelled r-cran- $absent)
  [ -z "$(lacking "$@")" ]
}

# Leaves an R with the named packages first on PATH, and sets r_library.
# shellcheck disable=SC2046 # lists of words
get_r() {
  local source=${CHANCEGAMES_R:-} libraries=${R_LIBS:-}
  if [ "$source" = apt ] || { [ -z "$source" ] && ! has_r && ! has micromamba; }; then
    [ -x /usr/lib/R/bin/Rscript ] || apt_install r-base-dev
    [ "$(R RHOME 2>/dev/null)" = /usr/lib/R ] || export PATH=/usr/lib/R/bin:$PATH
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
  has micromamba || die "found no R 4.2 or later, and could not get one. Install R or micromamba, then try again."
  conda_install r r-base=4.5 $(spelled r- "$@")
  export PATH=$cache/r/bin:$PATH
  use_library
}

# Puts a program on PATH, from the package of the same name.
get_program() {
  export PATH=$PATH:$cache/$1/bin
  if has "$1"; then
    return 0
  elif has micromamba; then
    conda_install "$1" "$1"
  else
    apt_install "$1"
  fi
  has "$1" || say "$1 is missing. Install it for the steps that need it."
}

has_browser() {
  [ -n "${CHROMOTE_CHROME:-}" ] || has chromium || has chromium-browser || has google-chrome ||
    [ -d "/Applications/Google Chrome.app" ]
}

get_browser() {
  has_browser || apt_install chromium fonts-liberation
  has_browser || say "Chrome or Chromium is missing, so the browser tests cannot run."
}

# The least of TeX Live with which rmarkdown knits to PDF.
get_latex() {
  has kpsewhich && kpsewhich framed.sty lmodern.sty >/dev/null && return 0
  apt_install texlive-latex-recommended texlive-latex-extra texlive-fonts-recommended lmodern
}
