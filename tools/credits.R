# Prints the authors and licence of every crate in a `cargo vendor` folder.

credit <- function(crate) {
  manifest <- readLines(file.path(crate, "Cargo.toml"), encoding = "UTF-8")
  manifest <- paste(manifest, collapse = "\n")
  field <- function(name) {
    pattern <- paste0("(?s)\n", name, " = (\\[.*?\\](?=\n)|\"[^\n]*\")")
    value <- regmatches(manifest, regexpr(pattern, manifest, perl = TRUE))
    quoted <- unlist(regmatches(value, gregexpr("\"[^\"]*\"", value)))
    toString(gsub("\"| *<.*>", "", quoted))
  }
  authors <- field("authors")
  if (!nzchar(authors)) {
    authors <- paste("The contributors to", field("repository"))
  }
  c(
    paste(field("name"), field("version")),
    paste("  Authors:", authors),
    paste("  Licence:", field("license")),
    ""
  )
}

crates <- list.dirs(commandArgs(trailingOnly = TRUE), recursive = FALSE)
writeLines(c(
  "This source package bundles these Rust crates, with their licence texts, in",
  "src/rust/vendor.tar.xz.",
  "",
  unlist(lapply(crates, credit))
))
