# shellcheck shell=bash disable=SC2034 # the scripts that source this use its variables
# The pinned tools of the browser edition. web/package.json pins the JavaScript.
#
# These versions work together. webR 0.5.9 is R 4.5, and packages must be built
# with that R and with an emscripten near to webR's own. webR 0.6 fails with
# these versions of rlang and vctrs.

# shellcheck source=tools/get-r.sh
. tools/get-r.sh

emscripten=4.0.9
rust=1.93.1
r_base=4.5.3
# Packages that are built from source, in this order. Most have C or C++.
compiled="cli_3.6.4 rlang_1.1.5 glue_1.8.0 S7_0.2.0 farver_2.1.2 isoband_0.2.7 vctrs_0.6.5"
# Packages with only R code, which conda-forge has ready to use.
plain="ggplot2_4.0.3 gtable_0.3.6 labeling_0.4.3 lifecycle_1.0.5 R6_2.6.1
  RColorBrewer_1.1_3 scales_1.4.0 viridisLite_0.4.3 withr_3.0.3"
# The same for knitting. The page fetches these when they are first used.
compiled_knit="xfun_0.51 yaml_2.3.10"
plain_knit="knitr_1.50 evaluate_1.0.5 highr_0.11"

web=$cache/web
export NODE_PATH=$web/npm/node_modules

# Puts node, emcc, cargo and R first on PATH, and the JavaScript in NODE_PATH.
get_web_tools() {
  local package specs=()
  for package in $plain $plain_knit; do specs+=("$(spelled r- "${package/_/=}")"); done
  conda_install web/toolchain "emscripten=$emscripten" "rust=$rust" \
    "rust-std-wasm32-unknown-emscripten=$rust"
  conda_install web/r "r-base=$r_base" "${specs[@]}"
  export PATH=$web/toolchain/lib/emscripten-$emscripten:$web/toolchain/bin:$web/r/bin:$PATH
  # The user's own libraries and settings must not reach the build.
  export R_LIBS='' R_LIBS_USER=NULL R_PROFILE_USER=/dev/null R_ENVIRON_USER=/dev/null

  cmp -s web/package-lock.json "$web/npm/installed" && return 0
  say "Installing with npm into $web/npm"
  mkdir -p "$web/npm"
  cp web/package.json web/package-lock.json "$web/npm"
  (cd "$web/npm" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error)
  cp web/package-lock.json "$web/npm/installed"
}
