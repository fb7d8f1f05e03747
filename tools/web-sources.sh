# shellcheck shell=bash disable=SC2154 # web-tools.sh sets `web`
# Fetches the source of R packages for tools/web. Each is named NAME_VERSION.

# Debian 13 keeps CRAN's files, at the pinned versions, at most less some bundled
# JavaScript. This uses a private apt state, so it needs no root and leaves the
# system's lists alone.
source_from_debian() {
  local state=$web/apt mirror name options
  local keys=/usr/share/keyrings/debian-archive-keyring.gpg
  has apt-get && [ -f "$keys" ] || return 1
  # shellcheck disable=SC2016 # apt's own syntax
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | sed -n 1p)
  options=(-qq -o "Dir::Etc::sourcelist=$state/sources.list" -o Dir::Etc::sourceparts=-
    -o "Dir::State::lists=$state/lists" -o "Dir::Cache=$state" -o "APT::Sandbox::User=$(id -un)")
  mkdir -p "$state/lists/partial"
  echo "deb-src [signed-by=$keys] $mirror trixie main" >"$state/sources.list"
  name=$(spelled r-cran- "$1")
  apt-get "${options[@]}" update &&
    (cd "$state" && apt-get "${options[@]}" source --download-only --tar-only "${name%_*}") &&
    mv "$state/$name"*.orig.tar.?z "$2"
}

get_source() {
  local file=$web/sources/$1.tar.gz
  [ ! -f "$file" ] || return 0
  say "Fetching the source of $1"
  mkdir -p "$web/sources"
  Rscript tools/packages.R source "$1" "$file.part" || source_from_debian "$1" "$file.part" ||
    die "neither CRAN nor Debian could give the source of $1."
  mv "$file.part" "$file"
}
