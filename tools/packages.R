# Rscript tools/packages.R lacking|install PACKAGE...
# Lists the packages that are absent or older than DESCRIPTION allows, or gets
# them from CRAN, if it can be reached, into the first library.

arguments <- commandArgs(trailingOnly = TRUE)
packages <- arguments[-1]

is_usable <- function(package) {
  fields <- read.dcf("DESCRIPTION", c("Imports", "Suggests"))
  pattern <- paste0("\\b", package, " \\(>= ([0-9.]+)\\)")
  bound <- unlist(regmatches(fields, regexec(pattern, fields)))
  nzchar(system.file(package = package)) &&
    (length(bound) == 0 || utils::packageVersion(package) >= bound[[2]])
}

if (arguments[[1]] == "lacking") {
  cat(Filter(Negate(is_usable), packages))
} else {
  if (getOption("repos")[["CRAN"]] %in% c("@CRAN@", NA)) {
    # The first mirror in R's own list redirects to a nearby one.
    utils::chooseCRANmirror(ind = 1, local.only = TRUE)
  }
  message("==> Asking CRAN for: ", toString(packages))
  options(timeout = 20)
  index <- suppressWarnings(utils::available.packages())
  if (nrow(index) == 0) {
    message("==> CRAN cannot be reached.")
  } else {
    options(timeout = 600)
    utils::install.packages(packages, available = index)
  }
}
