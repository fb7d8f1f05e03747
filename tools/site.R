# Builds the website in out/site/. Run by `make site`.

# Some examples have a condition that calls the package.
library(chancegames)

# pkgdown downloads a few scripts into its cache. Without them the pages are
# whole, but have no search box or table of contents.
scripts <- try(suppressWarnings(pkgdown::init_site()), silent = TRUE)
unlink("out/site", recursive = TRUE)
if (any(grepl("download.file", scripts, fixed = TRUE))) {
  message(
    "==> pkgdown cannot download its scripts. Building a preview without ",
    "search or tables of contents: do not publish it."
  )
  utils::assignInNamespace("cached_dependency", function(...) NULL, "pkgdown")
}
pkgdown::build_site(
  examples = !"false" %in% commandArgs(TRUE),
  install = FALSE,
  new_process = FALSE,
  preview = FALSE
)

# The README links to docs/, which pkgdown does not read.
for (page in Sys.glob("docs/*.md")) {
  title <- sub("^# ", "", readLines(page, n = 1))
  rmarkdown::render(
    page,
    rmarkdown::html_document(
      mathjax = NULL,
      pandoc_args = paste0("--metadata=pagetitle:", title)
    ),
    output_dir = "out/site/docs",
    quiet = TRUE
  )
}
