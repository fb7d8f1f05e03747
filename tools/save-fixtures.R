# Saves one object of each class as this version makes it. Run it once, for a
# release that changes what any object holds. Saved folders are never rewritten.

library(chancegames)
source("tests/testthat/helper-released.R")

folders <- paste0(
  "tests/testthat/fixtures/",
  c("saved-", "printed-"),
  packageVersion("chancegames")
)
stopifnot(vapply(folders, dir.create, TRUE))
for (name in names(released_calls)) {
  object <- eval(released_calls[[name]])
  paths <- file.path(folders, paste0(name, c(".rds", ".txt")))
  saveRDS(object, paths[[1]], compress = "xz")
  writeLines(released_printout(object), paths[[2]])
}
