# The code of each file in R/, by its name. Only a checkout has those files.
package_sources <- function() {
  files <- list.files(
    testthat::test_path("../../R"),
    "[.]R$",
    full.names = TRUE
  )
  testthat::skip_if(length(files) == 0, "The sources are not here.")
  lapply(rlang::set_names(files, basename(files)), parse, keep.source = FALSE)
}

# The names by which code can reach a field: after `$`, as a string, or as an
# argument of cl_rules().
field_names <- function(code) {
  if (is.character(code)) {
    return(code)
  }
  if (!is.recursive(code)) {
    return(character())
  }
  c(
    if (rlang::is_call(code, "$")) as.character(code[[3]]),
    if (rlang::is_call(code, "cl_rules")) names(code),
    unlist(lapply(as.list(code), field_names), use.names = FALSE)
  )
}
