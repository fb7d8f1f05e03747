# Saves one object of each class, and the starter, as the installed version
# makes them. Run it for a release that adds a class, or changes what any of
# them holds. What this version has already saved is never rewritten.

library(chancegames)
source("tests/testthat/helper-released.R")

fixture <- function(kind, name, extension) {
  version <- packageVersion("chancegames")
  folder <- paste0("tests/testthat/fixtures/", kind, "-", version)
  dir.create(folder, showWarnings = FALSE)
  file.path(folder, paste0(name, extension))
}

# A fixture must not name the folders of the computer that made it.
without_folders <- function(x) {
  kept <- attributes(x)
  if (is.character(x)) {
    x <- sub("^.*/extdata/", "", x)
  } else if (is.list(x)) {
    x <- lapply(unclass(x), without_folders)
  } else {
    return(x)
  }
  kept$work <- without_folders(kept$work)
  `attributes<-`(x, kept)
}

calls <- c(released_calls, unpinned_calls)
for (name in names(calls)) {
  path <- fixture("saved", name, ".rds")
  if (file.exists(path)) {
    next
  }
  object <- eval(calls[[name]])
  if (name %in% names(unpinned_calls)) {
    object <- without_folders(object)
  }
  saveRDS(object, path, compress = "xz")
}

starter <- fixture("starter", "012345670_stats102a_hw2", ".R")
if (!file.exists(starter)) {
  use_homework("012345670", dirname(starter))
}
