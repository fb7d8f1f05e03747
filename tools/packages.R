# Rscript tools/packages.R lacking|install PACKAGE...
#   Lists the packages that are absent or older than DESCRIPTION allows, or gets
#   them from CRAN, if it can be reached, into the first library.
# Rscript tools/packages.R source NAME_VERSION FILE
#   Saves that version's source from CRAN, or fails.

is_usable <- function(package) {
  fields <- read.dcf("DESCRIPTION", c("Imports", "Suggests"))
  pattern <- paste0("\\b", package, " \\(>= ([0-9.]+)\\)")
  bound <- unlist(regmatches(fields, regexec(pattern, fields)))
  nzchar(system.file(package = package)) &&
    (length(bound) == 0 || utils::packageVersion(package) >= bound[[2]])
}

cran <- function() {
  if (getOption("repos")[["CRAN"]] %in% c("@CRAN@", NA)) {
    # The first mirror in R's own list redirects to a nearby one.
    utils::chooseCRANmirror(ind = 1, local.only = TRUE)
  }
  getOption("repos")[["CRAN"]]
}

install <- function(packages) {
  cran()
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

# CRAN moves a version to its archive when a newer one comes out.
save_source <- function(package, path) {
  folders <- c(file.path("Archive", sub("_.*", "", package)), ".")
  urls <- file.path(cran(), "src/contrib", folders, paste0(package, ".tar.gz"))
  for (url in urls) {
    status <- tryCatch(
      suppressWarnings(utils::download.file(url, path, quiet = TRUE)),
      error = function(cnd) 1
    )
    if (status == 0) {
      return(invisible())
    }
  }
  quit(status = 1)
}

arguments <- commandArgs(trailingOnly = TRUE)
switch(
  arguments[[1]],
  lacking = cat(Filter(Negate(is_usable), arguments[-1])),
  install = install(arguments[-1]),
  source = save_source(arguments[[2]], arguments[[3]])
)
