# Installs the shared library as R would, and the launcher if one was built.
install <- function(files, folder) {
  files <- files[file.exists(files)]
  folder <- file.path(R_PACKAGE_DIR, paste0(folder, R_ARCH))
  if (length(files) > 0) {
    dir.create(folder, showWarnings = FALSE, recursive = TRUE)
    stopifnot(file.copy(files, folder, overwrite = TRUE))
  }
}

install(c(paste0(R_PACKAGE_NAME, SHLIB_EXT), "symbols.rds"), "libs")
install("launcher", "bin")
