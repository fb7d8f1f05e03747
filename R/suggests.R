# Whether a suggested package is installed. Tests replace it to hide one.
has_package <- function(name) {
  requireNamespace(name, quietly = TRUE)
}
