# A student's process has only the kit, so nothing in it may need the package.

test_that("the code for a student's process stands alone", {
  skip_if_not_installed("codetools")
  kit <- as.list(student_kit)
  expect_true(all(c("serve_marker", "read_by_play") %in% names(kit)))
  used <- unique(unlist(lapply(kit, codetools::findGlobals)))
  expect_identical(
    setdiff(used, c(names(kit), ls(baseenv(), all.names = TRUE))),
    character()
  )
  packages <- function(fun) {
    search_calls(body(fun), \(x) if (rlang::is_call(x, "::")) deparse(x[[2]]))
  }
  allowed <- c("cli", "grDevices", "grid", "rlang", "stats", "utils")
  allowed <- c(allowed, "knitr", "rmarkdown")
  expect_identical(setdiff(unlist(lapply(kit, packages)), allowed), character())
})
