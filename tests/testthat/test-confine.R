# A student's code cannot lose or leak anything of the teacher's. Every target
# here is a decoy that the test itself makes.

skip_if_not_installed("callr")

code <- function(text, ...) {
  do.call(sprintf, c(text, lapply(list(...), deparse1)))
}

test_that("with no confinement, marking stops before any code runs", {
  skip_if_not_installed("testthat", "3.1.7")
  decoy <- local_decoy()
  script <- file.path(write_work(list(a.R = code("unlink(%s)", decoy))), "a.R")
  refuses <- function(pattern) {
    expect_refusal(
      chancegames::grade_homework(script),
      "confine",
      paste0(pattern, ".*WSL.*confine = FALSE")
    )
    expect_false(can_confine())
    expect_true(file.exists(decoy))
  }
  if (nzchar(launcher_path())) {
    # As if the system took the rules, and then enforced none of them.
    command <- process_command
    local_mocked_bindings(process_command = \(folder, ...) {
      command(folder, FALSE)
    })
    refuses("read a file, change a file, delete a file, signal .* network")
    local_mocked_bindings(r_folders = tempdir)
    refuses("temporary folder is inside")
  }
  local_mocked_bindings(launcher_path = \() "")
  refuses("no way to confine")
  expect_false(grade_homework(script, confine = FALSE)$ok)
  expect_false(file.exists(decoy))
})

test_that("trusted work still has its own home, and no variables of ours", {
  home <- dirname(local_decoy())
  withr::local_envvar(HOME = home, DECOY_TOKEN = "decoy-secret")
  before <- state_of(home)
  script <- c(
    "cat(1, file = '~/decoy.csv')",
    "stop('is:', Sys.getenv('DECOY_TOKEN'))"
  )
  grades <- grade_files(list(a = script), confine = FALSE)
  expect_identical(grades$notes, "Line 2 stopped with the error \"is:\".")
  expect_identical(state_of(home), before)
})

skip_unless_confined()

test_that("the teacher's files can be neither changed nor read", {
  skip_on_cran()
  skip_without_pandoc()
  decoy <- local_decoy()
  home <- dirname(decoy)
  dir.create(file.path(home, "Desktop"))
  file.copy(decoy, file.path(home, c("results.csv", "Desktop/marks.csv")))
  writeLines("DECOY_KEY=decoy-secret", file.path(home, ".Renviron"))
  writeLines(right_submission(), file.path(home, "hw2.R"))
  withr::local_envvar(HOME = home, DECOY_TOKEN = "decoy-secret")
  before <- state_of(home)
  chunk <- \(...) c("```{r}", ..., "```")
  folder <- write_work(c(
    on_canvas(
      name = "loses",
      user = 501,
      bare_work(
        "100000001",
        script = c(
          right_submission(),
          "write.csv(1, '~/results.csv'); unlink('~/Desktop/*.csv')",
          code("write.csv(1, %s)", decoy),
          code("file.remove(%s)", decoy),
          code("unlink(%s, TRUE); system2('rm', c('-r', %1$s))", home),
          code(
            "Sys.chmod(%s, '777'); Sys.setFileTime(%1$s, '2000-01-01')",
            decoy
          )
        ),
        report = chunk(code("setwd(%s); write.csv(1, 'results.csv')", home))
      )
    ),
    on_canvas(
      name = "leaks",
      user = 502,
      bare_work(
        "100000002",
        script = c(
          "stop(Sys.getenv('DECOY_KEY'), Sys.getenv('DECOY_TOKEN'))",
          code("stop(readLines(%s))", decoy),
          code("stop(system2('cat', %s, TRUE))", decoy),
          code(
            "file.symlink(%s, 'a'); file.link(%1$s, 'a'); stop(readLines('a'))",
            decoy
          )
        ),
        report = chunk(code(
          "stop(readLines(%s))",
          file.path(home, ".Renviron")
        ))
      )
    ),
    on_canvas(
      name = "copies",
      user = 503,
      bare_work(
        "100000003",
        script = c(
          "source('~/hw2.R')",
          code("source(%s)", file.path(home, "hw2.R"))
        ),
        report = chunk("socketConnection('127.0.0.1', 1)")
      )
    )
  ))
  grades <- grade_homework(read_submissions(folder), n_games = 20, seed = 1)
  rownames(grades) <- grades$name
  expect_identical(state_of(home), before)

  expect_true(grades["loses", "ok"])
  notes <- strsplit(grades["loses", "notes"], "\n")[[1]]
  refused <- "(Line [0-9]+|Report: It) tries to use a file outside"
  expect_length(grep(refused, notes), 3)
  expect_false(grades["loses", "knits"])
  expect_false(any(verdicts(grades, "100000003") %in% TRUE))
  expect_identical(grades["copies", "knits"], NA)
  expect_match(grades["copies", "problems"], "tries to use the network")

  expect_match(grades["leaks", "notes"], "Line 1 stopped.*Line 4 ")
  expect_length(grepRaw("decoy-secret", serialize(grades, NULL)), 0)
  pages <- write_feedback(grades, withr::local_tempdir())
  expect_no_match(unlist(lapply(pages[1:4], readLines)), "decoy-secret")
})

test_that("one student cannot reach the next one's files, or the cache", {
  skip_on_cran()
  folder <- withr::local_tempdir()
  wipe <- c(
    "unlink(c('../../*', '../../../*'), recursive = TRUE)",
    code("unlink(%s, recursive = TRUE)", folder)
  )
  files <- list(a = wipe, b = right_submission())
  cache <- file.path(folder, "cache")
  grades <- grade_files(files, folder = folder, workers = 1, cache = cache)
  expect_true(grades["b", "ok"])
  expect_true(all(file.exists(file.path(folder, grades$id, grades$file))))
})

test_that("memory, disk and processes are limited", {
  skip_on_cran()
  skip_on_os("mac")
  grades <- grade_files(
    list(
      memory = "play_cl <- function(...) numeric(3e8) + 1",
      disk = "play_cl <- function(...) repeat writeBin(raw(1e7), tempfile())",
      unnamed = "play_cl <- function(...) {
      hidden <- file('', 'w+b')
      repeat writeBin(raw(1e7), hidden)
    }",
      many = "system('for i in $(seq 400); do sleep 60 & done; wait')"
    ),
    time_limit = 600
  )
  expect_identical(grades$play_cl, rep(NA, 4))
  causes <- c("2 GB of memory", "1 GB of files", "1 GB of files", "too many")
  mapply(expect_match, grades$problems, causes)
})

test_that("a forged reply runs nothing, and costs that student alone", {
  skip_on_cran()
  decoy <- local_decoy()
  forge <- function(writer) {
    c(
      writer,
      "cat('.', file = '../../mail/count', append = TRUE)",
      "system('sleep 1')"
    )
  }
  grades <- grade_files(list(
    rds = forge(c(
      code(
        "bomb <- new.env()
         delayedAssign('error', unlink(%s), baseenv(), bomb)",
        decoy
      ),
      "saveRDS(bomb, '../../mail/reply')"
    )),
    huge = forge("writeBin(raw(7e7), '../../mail/reply')")
  ))
  expect_true(file.exists(decoy))
  expect_identical(grades$ok, c(NA, NA))
  mapply(expect_match, grades$problems, c("is damaged", "too large"))
})

test_that("a link in place of a picture is not followed, confined or not", {
  skip_on_cran()
  skip_if_not_installed("png")
  decoy <- local_decoy()
  png::writePNG(diag(3), decoy)
  before <- state_of(dirname(decoy))
  script <- c(
    right_submission(),
    code("show_board <- function(board) file.symlink(%s, 'board.png')", decoy)
  )
  for (confine in c(TRUE, FALSE)) {
    grades <- grade_files(list(a = script), confine = confine)
    expect_length(grades$details[[1]]$show_board$pictures, 0)
    expect_identical(state_of(dirname(decoy)), before)
  }
})

test_that("a link that is handed in is not followed", {
  skip_on_cran()
  solution <- local_decoy(right_submission())
  folder <- write_work(list(
    "100000001/100000001_stats102a_hw2.R" = "source('more.R')"
  ))
  links <- c("more.R", "100000001_stats102a_hw2.html", "folder")
  file.symlink(
    c(solution, solution, dirname(solution)),
    file.path(folder, "100000001", links)
  )
  class <- read_submissions(folder)
  expect_named(class$files[[1]], "100000001_stats102a_hw2.R")
  expect_match(
    class$problems,
    "`more.R` could not be used, because it is a link"
  )
  expect_identical(grade_homework(folder)$play_cl, NA)
})

test_that("honest work does not notice, on any version of Landlock", {
  skip_on_cran()
  skip_without_pandoc()
  # A package in the teacher's own library, which only links to it, as renv's
  # do.
  library <- withr::local_tempdir()
  package <- withr::local_tempdir()
  file.copy(system.file(package = "withr"), package, recursive = TRUE)
  file.symlink(file.path(package, "withr"), library)
  withr::local_libpaths(library, "prefix")
  report <- c(
    "---\ntitle: a\noutput: html_document\n---",
    "```{r}",
    code("library(withr, lib.loc = %s)", library),
    "stopifnot('ggplot2' %in% rownames(installed.packages()))",
    "ggplot2::ggplot(cars, ggplot2::aes(speed, dist)) + ggplot2::geom_point()",
    "ggplot2::ggsave('a.png', width = 2, height = 2); dir.create('b')",
    "stopifnot(file.copy('a.png', 'b'), file.copy('a.png', tempfile()))",
    "write.csv(cars, '../cars.csv'); Sys.time(); sessionInfo()",
    "stopifnot(nchar('\u00e9') == 1 || !l10n_info()$`UTF-8`)",
    "stopifnot(unlist(parallel::mclapply(1:2, sqrt, mc.cores = 2)) > 0)",
    "```",
    "![](b/a.png)"
  )
  copies <- list(list(path = "a.Rmd", text = report))
  for (version in list(NULL, 1)) {
    confinement <- c(new_confinement(), landlock = version)
    student <- start_student(copies, 120, confinement)
    knitted <- student$ask("knit_their_report", "a.Rmd")
    student$end()
    expect_null(knitted$failure)
    expect_null(knitted$refused)
  }
})

test_that("what Landlock leaves open is closed, on any version of it", {
  skip_on_cran()
  skip_on_os("mac")
  skip_if(!nzchar(Sys.which("perl")), "perl is missing")
  decoy <- local_decoy()
  before <- state_of(dirname(decoy))
  bystander <- processx::process$new("sleep", "60")
  withr::defer(bystander$kill())
  tries <- c(
    read = "open(F, '<', $f)",
    truncate = "truncate($f, 0)",
    empty = "sysopen(F, $f, O_RDONLY | O_TRUNC)",
    signal = "kill('TERM', $pid)",
    owner = "pipe(R, W) && fcntl(R, F_SETOWN, 0 + $pid)",
    nice = "setpriority(0, $pid, 19)",
    environment = "open(F, '<', \"/proc/$pid/environ\")",
    socket = "socket(S, AF_UNIX, SOCK_STREAM, 0)",
    datagrams = "socketpair(A, B, AF_UNIX, SOCK_DGRAM, 0)",
    leave = "setpgrp(0, 0)"
  )
  perl <- c(
    "use Fcntl qw(:DEFAULT F_SETOWN); use Socket; my ($f, $pid) = @ARGV;",
    "chmod(0777, $f); utime(1, 1, $f);",
    sprintf("print STDERR '%s ' if %s;", names(tries), tries)
  )
  for (version in c(1, 2, 3, 6)) {
    options <- c(
      rbind("--read", c(system_folders(), decoy)),
      rbind(paste0("--", names(process_limits)), "1000000000"),
      c("--landlock", version)
    )
    command <- c("perl", "-e", paste(perl, collapse = ""))
    said <- processx::run(
      launcher_path(),
      c("run", options, "--", command, decoy, bystander$get_pid()),
      env = c(PATH = "/usr/bin:/bin"),
      error_on_status = FALSE
    )
    expect_identical(said$stderr, "read ")
  }
  expect_identical(state_of(dirname(decoy)), before)
  expect_true(bystander$is_alive())
})
