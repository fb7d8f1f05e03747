# Installs the shared library as R would, and the launcher if one was built.
built <- list(
  libs = c(paste0(R_PACKAGE_NAME, SHLIB_EXT), "symbols.rds"),
  bin = "launcher"
)
for (kind in names(built)) {
  files <- Filter(file.exists, built[[kind]])
  folder <- file.path(R_PACKAGE_DIR, paste0(kind, R_ARCH))
  if (length(files) > 0) {
    dir.create(folder, showWarnings = FALSE, recursive = TRUE)
    stopifnot(file.copy(files, folder, overwrite = TRUE))
  }
}
