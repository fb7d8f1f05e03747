test_that("only the rules' own files know a rule by name", {
  own <- c("cl-rules.R", "cl-describe.R", "cl-upgrade.R", "faults-rules.R")
  marker <- c(
    "checker-diagnose.R",
    "checker-spinning.R",
    "checker-statistics.R",
    "grade.R",
    "homework-text.R",
    "random-board-check.R"
  )
  named <- lapply(package_sources(), function(code) {
    intersect(field_names(code), names(cl_rules()))
  })
  expect_setequal(named[["cl-rules.R"]], names(cl_rules()))
  # The same words name a game's `ending`, and one end of a jump.
  named[["cl-play.R"]] <- setdiff(named[["cl-play.R"]], "max_rounds")
  named[["board-build.R"]] <- setdiff(named[["board-build.R"]], "start")
  others <- named[setdiff(names(named), c(own, marker))]
  expect_identical(unlist(others), character())
})
