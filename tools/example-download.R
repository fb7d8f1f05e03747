# Makes the download and the roster in inst/extdata/canvas. The homework
# has runs of 500 games, so that its reports knit quickly.

source("tests/testthat/helper-download.R")

work_of <- function(id, edit = identity) {
  work <- followed_starter(id, 500, fixtures = "tests/testthat/fixtures")
  work <- edit(work)
  folder <- write_work(work)
  # The pictures would make the package larger than CRAN allows.
  hide <- function(options) replace(options, "fig.show", "hide")
  knitr::opts_hooks$set(dpi = hide)
  page <- rmarkdown::render(
    file.path(folder, names(work)[[2]]),
    envir = new.env(),
    quiet = TRUE
  )
  replace(work, 3, list(readLines(page)))
}

naming <- function(work, collaborator) {
  at <- grep("Collaborators:", work[[2]])
  work[[2]][at + 0:1] <- c(paste("**Collaborators:**", collaborator), "")
  work
}

right <- work_of("004512337", \(work) naming(work, "Student B (104738291)"))

# Only the winner's turns are counted. It is late, and the script went up twice.
short <- work_of("104738291", function(work) {
  work[[1]] <- sub(
    "sum(game$turns)",
    "max(game$turns)",
    work[[1]],
    fixed = TRUE
  )
  naming(work, "Student A (004512337)")
})
names(short)[[1]] <- "104738291_stats102a_hw2-1.R"

# The answers are not in the tables, and the files are in a zip of their own.
untabled <- work_of("205118346", function(work) {
  work[[2]] <- sub("^answers_(.)", "results_\\1", work[[2]])
  naming(work, "none")
})

download <- c(
  on_canvas(right, "astudent", 55501),
  on_canvas(short, "bstudent_LATE", 55502),
  on_canvas(list(hw2.zip = zipped(untabled)), "cstudent", 55503)
)
writeBin(zipped(download), "inst/extdata/canvas/download.zip")
writeLines(
  c(
    "Student,ID,SIS User ID,SIS Login ID,Section,Homework 2 (7001)",
    "    Points Possible,,,,,100.00",
    sprintf(
      "\"%s, Student\",%d,%s,,Statistics,",
      LETTERS[1:4],
      55501:55504,
      c("004512337", "104738291", "205118346", "305927114")
    )
  ),
  "inst/extdata/canvas/roster.csv"
)
