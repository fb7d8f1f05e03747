# Whether a suggested package is installed. Tests replace it to hide one.
has_package <- function(name) {
  requireNamespace(name, quietly = TRUE)
}

# `job` begins the sentence "... needs the x package".
need_package <- function(packages, job, call) {
  absent <- packages[!vapply(packages, has_package, TRUE)]
  if (length(absent) > 0) {
    abort(
      "package",
      c(
        "{job} needs the {.pkg {absent}} package{?s}.",
        i = "Run {.code install.packages({deparse(absent)})}, then try again."
      ),
      call
    )
  }
}
