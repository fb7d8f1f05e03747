# Saves one object of each class as this version makes it. Run it once, for a
# release that changes what any object holds. Saved folders are never rewritten.

library(chancegames)
source("tests/testthat/helper-released.R")

folder <- paste0(
  "tests/testthat/fixtures/saved-",
  packageVersion("chancegames")
)
stopifnot(dir.create(folder))
for (name in names(released_calls)) {
  path <- file.path(folder, paste0(name, ".rds"))
  saveRDS(eval(released_calls[[name]]), path, compress = "xz")
}
