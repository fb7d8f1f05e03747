test_that("only the rules' own files know a rule by name", {
  own <- c("cl-rules.R", "cl-describe.R", "cl-upgrade.R", "faults-rules.R")
  mistakes <- "checker-mistakes.R"
  named <- lapply(package_sources(), function(code) {
    intersect(field_names(code), names(cl_rules()))
  })
  expect_setequal(named[["cl-rules.R"]], names(cl_rules()))
  # The same words name a game's `ending`, and one end of a jump.
  named[["cl-play.R"]] <- setdiff(named[["cl-play.R"]], "max_rounds")
  named[["board-build.R"]] <- setdiff(named[["board-build.R"]], "start")
  others <- named[setdiff(names(named), c(own, mistakes, "cl-own-answers.R"))]
  # This is also a column of results, and a thing that runs out.
  expect_identical(setdiff(unlist(others), "memory"), character())
})

test_that("no two files define the same name", {
  code <- unlist(lapply(unname(package_sources()), as.list))
  names <- unlist(lapply(Filter(is_assignment, code), \(x) deparse(x[[2]])))
  expect_identical(names[duplicated(names)], character())
})

test_that("circles of files are found", {
  skip_if_not_installed("codetools")
  sources <- list(
    a = expression(f <- function() g()),
    b = expression(g <- function() lapply(1, h)),
    c = expression(h <- function() f() + k),
    d = expression(k <- 1, m <- function(f) f())
  )
  expect_identical(
    file_circles(file_uses(sources)),
    list(c("a", "b", "c"), "d")
  )
})

test_that("no more than three files use each other in a circle", {
  skip_if_not_installed("codetools")
  uses <- file_uses(package_sources())
  circles <- file_circles(uses)
  expect_identical(circles[lengths(circles) > 3], list())
  expect_identical(
    setdiff(names(which(uses["utils.R", ])), "utils.R"),
    character()
  )
})

test_that("each of the engine's layers uses only those before it", {
  layers <- c("rules", "setup", "play", "simulate", "solve", "boards")
  root <- test_path("../../src/rust/engine/src/cl")
  skip_if_not(dir.exists(root), "The sources are not here.")
  expect_setequal(list.files(root), c(layers, "mod.rs"))
  for (i in seq_along(layers)) {
    files <- list.files(
      file.path(root, layers[[i]]),
      recursive = TRUE,
      full.names = TRUE
    )
    imports <- grep(
      "^use crate::cl::",
      unlist(lapply(files, readLines)),
      value = TRUE
    )
    used <- sub("^use crate::cl::(\\w*).*", "\\1", imports)
    expect_identical(setdiff(used, layers[seq_len(i)]), character())
  }
})
