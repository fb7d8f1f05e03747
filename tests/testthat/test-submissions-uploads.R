# Which files are marked when a student hands in more than once.

id <- "104738291"
game <- \(word) sprintf("play_cl <- function() '%s'", word)
first <- bare_work(id, chunk("play_cl()"), game("first"))

# The core files of the only student in `paths`, with the text of their script.
core_of <- function(paths, assignment = make_assignment()) {
  jobs <- student_jobs(read_submissions(paths), assignment, NULL)
  stopifnot(length(jobs) == 1)
  core <- jobs[[1]]$core
  c(core, text = lapply(unname(jobs[[1]]$files[core$script]), readLines))
}

test_that("a later attempt replaces only what it has another version of", {
  for (prefixes in list(
    sprintf("HW_cd_attempt_2026-03-%s-20-00-00_", c("04", "15")),
    sprintf("1-2 - Cd Ef - %s March, 2026 902 AM/", c("04", "15"))
  )) {
    after <- function(later, earlier = first) {
      work <- Map(with_prefix, list(earlier, later), prefixes)
      core_of(write_work(do.call(c, work)))
    }
    for (later in list(
      list(helpers.R = "play_cl()", pseudocode.Rmd = "## play_cl()"),
      list(`scan 1709612345.pdf` = "A flowchart.")
    )) {
      expect_identical(
        after(later)[c("id", "text", "misnamed", "missing")],
        list(id = id, text = game("first"), misnamed = "", missing = "")
      )
    }
    expect_identical(
      after(list(b.Rmd = chunk("source('a.R')")))$report,
      "b.Rmd"
    )
    expect_identical(after(list(fixed.R = game("last")))$text, game("last"))
    again <- list(b.Rmd = chunk("play_cl(1)"), b.html = "New.")
    expect_identical(after(again)$knitted, "b.html")
    # The first attempt had a mistyped ID.
    core <- after(first, bare_work("104738219"))
    expect_identical(core[c("id", "misnamed")], list(id = id, misnamed = ""))
  }
})

test_that("on Canvas, a later upload is marked or is put before the teacher", {
  skip_if_not_installed("zip")
  last <- bare_work(id, chunk("play_cl()"), game("last"))
  after <- function(later, earlier = first, ...) {
    core_of(write_work(on_canvas(c(earlier, later), "efcd", 501)), ...)
  }
  zips <- list(hw.zip = zipped(first), `hw-1.zip` = zipped(last))
  expect_identical(after(zips[2], zips[1])$text, game("last"))
  expect_match(after(zips[2])$doubts, "These files differ")
  expect_match(after(list(old.zip = zips[[1]]), zips[2])$doubts, "old.zip")
  core <- after(stats::setNames(last, sub("hw2", "hw2 (1)", names(last))))
  expect_match(core$doubts, "hw2 [(]1[)].R`")
  expect_identical(core$misnamed, NA_character_)

  lab <- \(word) chunk(sprintf("play_show <- function() '%s'", word))
  unused <- list(`big-deal-lab.Rmd` = lab("starter"))
  in_lab <- \(...) after(list(...), unused, make_assignment("big-deal"))
  expect_match(in_lab(mine.Rmd = lab("mine"))$doubts, "mine.Rmd")
  expect_match(
    in_lab(`lab.zip` = zipped(list(`a/b.Rmd` = lab("mine"))))$doubts,
    "b.Rmd"
  )
  core <- in_lab(`big-deal-lab-1.Rmd` = lab("mine"))
  expect_identical(core[["report"]], "big-deal-lab.Rmd")
})

test_that("two downloads from Canvas give the names that one gives", {
  skip_if_not_installed("zip")
  early <- on_canvas(first, "efcd", 501)
  late <- on_canvas(bare_work("205118346"), "ijgh_LATE", 502)
  read <- function(...) {
    zips <- lapply(list(...), zipped)
    class <- read_submissions(file.path(write_work(zips), names(zips)))
    lapply(class$files, names)
  }
  whole <- read(all.zip = c(early, late))
  expect_identical(read(early.zip = early, late.zip = late), whole)
  expect_identical(read(early.zip = early, all.zip = c(early, late)), whole)
})

test_that("several paths are never mixed up with one another", {
  other <- "205118346"
  named <- \(who, id) stats::setNames("x", sprintf("%s/hw_2_%s_b.R", who, id))
  folder <- write_work(as.list(c(named("cd", id), named("gh", other))))
  class <- read_submissions(file.path(folder, c("cd", "gh")))
  expect_identical(class$id, c(id, other))

  # A report stays beside its picture, although only the picture has changed.
  days <- c("monday", "friday")
  in_download <- function(day) {
    prefix <- paste0(day, "/Cd Ef_1_assignsubmission_file/")
    with_prefix(c(first, a.png = day), prefix)
  }
  folder <- write_work(do.call(c, lapply(days, in_download)))
  files <- read_submissions(file.path(folder, days))$files[[1]]
  expect_equal(c(table(dirname(names(files)))), c(4, 4), ignore_attr = TRUE)
})
