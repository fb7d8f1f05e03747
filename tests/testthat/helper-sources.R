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

# A logical matrix: whether the file of each row uses something that the file of
# each column defines.
file_uses <- function(sources) {
  definitions <- lapply(sources, function(code) {
    Filter(\(x) rlang::is_call(x, "<-"), as.list(code))
  })
  defined <- lapply(definitions, vapply, \(x) as.character(x[[2]]), "")
  used <- lapply(definitions, function(file) {
    unlist(lapply(file, \(x) codetools::findGlobals(as.function(list(x[[3]])))))
  })
  uses <- \(names) vapply(used, \(used) any(names %in% used), TRUE)
  vapply(defined, uses, logical(length(sources)))
}

# Each set of files that all use each other, directly or not.
file_circles <- function(uses) {
  reaches <- uses | diag(nrow(uses))
  for (via in seq_len(nrow(uses))) {
    reaches <- reaches | outer(reaches[, via], reaches[via, ], `&`)
  }
  circles <- apply(reaches & t(reaches), 1, which, simplify = FALSE)
  unique(lapply(circles, names))
}
