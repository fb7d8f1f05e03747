# testthat takes a millisecond to get ready to describe a difference, even if
# there is none. These ask it only about values that are not identical.
unless_identical <- function(expectation) {
  function(object, expected, ..., label = NULL) {
    if (identical(object, expected)) {
      testthat::succeed()
      return(invisible(object))
    }
    expectation(
      object,
      expected,
      ...,
      label = label %||% rlang::as_label(substitute(object)),
      expected.label = rlang::as_label(substitute(expected))
    )
  }
}

expect_identical <- unless_identical(testthat::expect_identical)
expect_equal <- unless_identical(testthat::expect_equal)
