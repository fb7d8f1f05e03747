#' Mark a class's homework
#'
#' Checks each student's functions, knits their report and marks its answers.
#' These pages call this automatic marking *the marker*. Then use
#' [review_homework()] for the work that you must look at yourself,
#' [score_homework()] for the scores, and [write_feedback()] for a page for each
#' student.
#'
#' @section Three verdicts:
#' * `FALSE` comes with lines of code that the student can run, on their own
#'   files, to see the mistake.
#' * `TRUE` means that the function was seen to do all that the assignment asks,
#'   using only the student's own code and boards.
#' * `NA` is anything else, and means "needs your eyes": you must look at it
#'   yourself. It is not a failure. `problems` gives the cause, and what you can
#'   do.
#'
#' @section Before any code runs:
#' Marking stops with an error if most reports were written with other settings
#' than you give here, or if most students (and at least three) have misnamed
#' their files. Otherwise, a report with other settings is left for you to look
#' at.
#'
#' @section What is checked:
#' * `play_cl()` plays 400 games of each run of Part A, 100 with the faces of
#'   Part B, and 40 with seven players. Then it plays 100 games on each of three
#'   boards from the student's own `make_random_board()`. What the assignment
#'   does not ask for is left out. The games are judged as in [check_play_cl()],
#'   and a right function fails at most once in 1,000.
#' * `make_random_board()` makes 100 boards for Part B, and then some with a
#'   great many chutes: see [check_random_board()]. If a board has a mistake, or
#'   can be read only by playing the student's game on it, at most 20 boards are
#'   checked from that one on.
#' * `show_board()` draws the student's boards for Parts A and B, and two more
#'   that differ in their chutes and in their ladders. It passes if each colour
#'   changes with the right kind of jump. A colour that is only near the right
#'   one is left to you, and so is where the arrows go. This check needs the png
#'   package.
#' * A lab's functions are checked as in [check_big_deal()] and [check_monty()].
#'
#' A function fails if it is not defined, is still the empty one from the
#' starter file, or uses the function of that name in this package. If the
#' student has a function with nearly the right name, the verdict is `NA`. To
#' mark that function, give its name in `functions`.
#'
#' @section Reports:
#' For the homework, a student hands in three core files:
#' `<ID>_stats102a_hw2.R`, the `.Rmd` or `.qmd` of that name, and the `.html` or
#' `.pdf` that it knits to. Capital letters in their names do not matter. A lab
#' needs only its report, under any name. With `reports`, these columns are
#' added:
#'
#' | Column | Meaning |
#' |---|---|
#' | `missing`, `misnamed` | The core files that are absent or wrongly named. |
#' | `knits` | Whether the report knits, among the files that came with it. |
#' | `answers` | The proportion of answers that are right. |
#' | `style` | The number of lintr's complaints, in the script and the report. |
#' | `flowcharts` | The number of images that are included and were handed in. |
#' | `collaborators` | The other IDs at the top of the report. |
#' | `similar_to` | The IDs of students who have the same functions. |
#'
#' A report is knitted to HTML, even if it names another format, so you need
#' pandoc but not LaTeX or Quarto. Course sites do not keep a student's folders,
#' so a file that the report looks for in a folder is found by its name alone.
#' `knits` is `NA` if the report needs the network or a package that you lack,
#' or runs out of time.
#'
#' The answers are the report's tables `answers_a` and `answers_b`, as in the
#' starter from [use_homework()]. See [check_answers()]. Part B is judged on the
#' board that the report made. If the marker has named every mistake in a
#' student's game, answers that are right for that game count too. If there are
#' no tables, `answers` is `NA`. A report that calls [answer_key()], or this
#' package's games or solvers, gets a note.
#'
#' `style` uses 21 of lintr's checks that every version of it has, on up to
#' 3,000 lines of code. They cover names, quotes, spaces, braces, long lines and
#' code in comments, but not indentation. `similar_to` ignores names, comments,
#' layout and the starter's own lines. It changes no score. If you mark a class
#' in parts and join them with [rbind()], students in different parts are
#' compared too.
#'
#' @section The student's board:
#' A student may represent the board in any way. It is whichever of their
#' objects their `play_cl()` plays the right game on, and `notes` names it. If
#' the script has no such object, the code of their report is run until one
#' appears. The lines that play games are skipped.
#'
#' In Part B, a new board takes the place of that object. A wrong game there is
#' `FALSE` only if the function reads nothing else that could describe a board,
#' such as a separate `n_squares`. Otherwise it is `NA`.
#'
#' @section How the code is run:
#' Each student's code runs in an R process of its own, among copies of their
#' files, so an endless loop or a crash affects only that student. The process
#' is confined: it cannot read or change your files, or use the network. See
#' [can_confine()].
#'
#' A script is run one top-level line at a time. A line that fails, takes too
#' long, quits, changes the working folder, or tries to install a package or to
#' use a file elsewhere gets a note, and the other lines still count. Lines that
#' call the assignment's functions are skipped, and [Sys.sleep()] does not wait.
#' A function that may need a line that failed, or a package that you lack, gets
#' `NA`.
#'
#' @inheritParams make_assignment
#' @inheritParams answer_key
#' @inheritParams play_cl
#' @param paths `data.frame` or `character`. The result of [read_submissions()],
#'   or the zip files, folders or scripts to give to it.
#' @param n_games `numeric(1)`. The games in each run of the homework.
#' @param time_limit `numeric(1)`. The seconds that one student's functions may
#'   take, after which their process is stopped. One game may take a twelfth of
#'   this, and a slow function plays fewer games.
#' @param workers `numeric(1)` or `NULL`. How many students to mark at once.
#'   `NULL` means `getOption("chancegames.threads")`, or else two (one on a
#'   single core).
#' @param seed `numeric(1)`, `character(1)` or `NULL`. A seed for this call
#'   alone. All students play from the same random numbers.
#' @param cache `character(1)` or `NULL`. A folder that keeps what each
#'   student's code did, so that Ctrl-C loses nothing. Another call with the
#'   same folder and settings runs only the code that has changed, or that did
#'   not finish. It runs everyone's again if R, pandoc or any of your packages
#'   has changed.
#' @param reports `logical(1)` or `NULL`. Whether to mark the reports too.
#'   `NULL` means that they are marked unless most students have none.
#' @param report_limit `numeric(1)`. The seconds that one report may take to
#'   knit.
#' @param confine `logical(1)`. Whether to keep students' code away from your
#'   files. If this computer cannot, marking stops with an error. Use `FALSE`
#'   only for work that you trust.
#'
#' @return A data frame of class `cl_grades`, with a row for each student. It
#'   has the columns of [read_submissions()] that say who they are, and these:
#'
#' | Column | Meaning |
#' |---|---|
#' | `file` | The name of the file that has their functions. |
#' | `play_cl`, and so on | The verdict on each function of the assignment. |
#' | `ok` | `FALSE` if a function failed, `TRUE` if all passed, or else `NA`. |
#' | `weak` | Whether `play_cl()` passed only by statistics, or on few games. |
#' | `problems`, `notes` | What is wrong, and advice, with a line for each. |
#' | `details` | The assignment, and what the review and the pages show. |
#'
#' If `paths` are paths and a student's files have no ID of digits, their `id`
#' is what stands before the assignment's name, or else the script's own name.
#' @seealso `vignette("teachers")` for the whole workflow.
#' @export
#' @examplesIf rlang::is_installed("callr") && can_confine()
#' class <- system.file("extdata", "class", package = "chancegames")
#' grades <- grade_homework(dir(class, full.names = TRUE)[[1]], seed = 1)
#' grades
grade_homework <- function(
  paths,
  ...,
  board = standard_board(),
  spinner = 6,
  rules = cl_rules(),
  time_limit = 60,
  workers = NULL,
  seed = NULL,
  functions = NULL,
  cache = NULL,
  reports = NULL,
  n_games = 10000,
  report_limit = 5 * time_limit,
  confine = TRUE,
  assignment = NULL
) {
  call <- current_env()
  check_given(paths = missing(paths))
  check_no_dots()
  short <- c("board", "spinner", "rules", "n_games", "functions")
  assignment <- resolve_assignment(assignment, short, call)
  limits <- list(code = check_time_limit(time_limit %||% NA, call))
  limits$report <- check_time_limit(report_limit %||% NA, call, "report_limit")
  workers <- workers %||% getOption("chancegames.threads") %||% the$threads
  workers <- check_integer(workers, "workers", call, limit = 128)
  confine <- check_flag(confine, "confine", call)
  need_package(c("callr", "processx"), "Marking", call)

  students <- if (is.data.frame(paths)) {
    paths
  } else {
    with_plain_ids(read_download(paths, NULL, call, "paths"), assignment)
  }
  jobs <- student_jobs(students, assignment, call)
  reports <- reports %||% (is_lab(assignment) || has_most_reports(jobs))
  if (check_flag(reports, "reports", call)) {
    need_knitting(call)
  }
  jobs <- with_differences(jobs, assignment, call)
  if (reports) {
    check_most_names(jobs, assignment, call)
  }
  plan <- plan_marking(assignment, reports, limits, seed, call)
  plan$confinement <- if (confine) check_confinement(reports, call) else FALSE
  if (!is.null(cache)) {
    make_folder(cache, "cache", call)
  }
  settings <- assignment[
    !names(assignment) %in% c("questions", "points", "deductions")
  ]
  request <- list(settings, reports, limits, seed, confine)
  judge <- \(evidence, job) finish_student(evidence, job, assignment, plan)
  # Starting a process draws random numbers, which must not be the caller's.
  details <- with_seed(
    plan$seed,
    mark_class(jobs, plan, judge, workers, cache, request, call)
  )
  new_grades(students, details, assignment, reports)
}

need_knitting <- function(call) {
  need_package(c("knitr", "rmarkdown", "lintr"), "Marking reports", call)
  if (!rmarkdown::pandoc_available("2.0")) {
    hint <- "RStudio has it. To mark only the functions, use
             {.code reports = FALSE}."
    abort("package", c("Marking reports needs pandoc.", i = hint), call)
  }
}

# With no roster and no course site, a student's ID comes from the names of
# their files.
with_plain_ids <- function(students, assignment) {
  for (i in which(is.na(students$id) & students$site == "plain")) {
    names <- names(students$files[[i]])
    ids <- unique(stats::na.omit(core_file_id(names, assignment)))
    is_script <- identical(setdiff(file_role(names), ""), "script")
    if (length(ids) == 1 || is_script) {
      students$id[[i]] <- if (length(ids) == 1) ids else students$name[[i]]
      students$notes[[i]] <- ""
    }
  }
  students
}
