# Students' work, and downloads that hold it. Work is a list of files' lines, by
# name. tools/example-download.R and bench/ use these too.

core_name <- function(id, ending) {
  paste0(id, "_stats102a_hw2.", ending)
}

# What a student hands in who fills in the starter as it asks. The knitted file
# is only a stand-in. Without `checks`, the report leaves out the starter's
# checks and pictures, and knits sooner.
followed_starter <- function(
  id,
  n_games = 200,
  checks = FALSE,
  fixtures = testthat::test_path("fixtures")
) {
  folder <- withr::local_tempdir()
  paths <- suppressMessages(
    chancegames::use_homework(id, folder, n_games = n_games)
  )
  script <- readLines(paths[[1]])
  script <- c(
    script[seq_len(grep("^# Draws `board`", script) - 1)],
    readLines(file.path(fixtures, "solution.R"))[-(1:3)]
  )
  report <- readLines(paths[[2]])
  report[grep("^# Play .* games here", report)] <- sprintf(
    "run_%1$d <- play_run(%2$d, %1$d, spinner_%3$s)",
    1:3,
    n_games,
    rep(c("a", "b"), each = 3)
  )
  for (at in rev(grep("^answers_. <- data.frame", report))) {
    report[[at]] <- sub(
      "data.frame.",
      "join_runs(run_1, run_2, run_3)",
      report[[at]]
    )
    report <- report[-(at + seq_len(match(")", report[-seq_len(at)])))]
  }
  report <- report[!grepl("^<!-- Save it|^-->|^[*]Put your flowchart", report)]
  report <- sub("(^!.*)[.]png[)]$", "\\1.svg)", report)
  if (!checks) {
    report <- sub(
      "^(```[{]r (check-[a-z-]*|board-a)).*",
      "\\1, eval = FALSE}",
      report
    )
    report <- sub(
      "    toc: true",
      "    theme: null\n    highlight: null",
      report
    )
    report <- unlist(strsplit(paste0(report, "\n"), "\n"))
  }
  functions <- c("show_board", "play_cl", "make_random_board")
  chart <- "<svg xmlns='http://www.w3.org/2000/svg' width='260' height='40'>
    <rect width='260' height='40' rx='20' fill='#dde6ee'/>
    <text x='20' y='25'>Start %s()</text></svg>"
  stats::setNames(
    c(list(script, report, "<p>Knitted.</p>"), sprintf(chart, functions)),
    c(core_name(id, c("R", "Rmd", "html")), paste0(functions, ".svg"))
  )
}

# Three core files that hold next to nothing.
bare_work <- function(id, report = "Hello.", script = "x <- 1") {
  header <- "---\ntitle: a\noutput:\n  html_document:\n    theme: null\n---"
  stats::setNames(
    list(script, c(header, report), "<p>Knitted.</p>"),
    core_name(id, c("R", "Rmd", "html"))
  )
}

with_prefix <- function(work, prefix) {
  stats::setNames(work, paste0(prefix, names(work)))
}

# As Canvas names a student's files.
on_canvas <- function(work, name, user) {
  with_prefix(
    work,
    sprintf("%s_%d_%d_", name, user, user * 100 + seq_along(work))
  )
}

zipped <- function(work) {
  folder <- write_work(work)
  path <- withr::local_tempfile(fileext = ".zip")
  zip::zipr(
    path,
    list.files(folder, all.files = TRUE, full.names = TRUE, no.. = TRUE)
  )
  readBin(path, "raw", file.size(path))
}

write_work <- function(work, frame = parent.frame()) {
  folder <- withr::local_tempdir(.local_envir = frame)
  for (name in names(work)) {
    path <- file.path(folder, name)
    dir.create(dirname(path), FALSE, TRUE)
    if (is.raw(work[[name]])) {
      writeBin(work[[name]], path)
    } else {
      writeLines(enc2utf8(work[[name]]), path, useBytes = TRUE)
    }
  }
  folder
}

write_zip <- function(work, frame = parent.frame()) {
  file.path(write_work(list(a.zip = zipped(work)), frame), "a.zip")
}

file_names <- function(students) {
  lapply(unclass(students$files), \(x) {
    sort(as.character(names(x)), method = "radix")
  })
}

edited <- function(work, file, ...) {
  work[[file]] <- changed(work[[file]], ...)
  work
}

chunk <- function(...) c("```{r}", ..., "```")
