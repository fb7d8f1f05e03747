#' Mark a class's homework
#'
#' Checks each student's three functions. Given a course site's download, it
#' also knits each report and marks its answers. [write_feedback()] turns the
#' result into a page for each student, and [score_homework()] into scores.
#'
#' @section Three verdicts:
#' * `FALSE` comes with lines of code that the student can run, on their own
#'   files, to see the mistake.
#' * `TRUE` means that the function was seen to do all that the homework asks,
#'   using only the student's own code and boards.
#' * `NA` is anything else, and means "needs your eyes": you must look at it
#'   yourself. It is not a failure. `problems` gives the cause, and what you can
#'   do.
#'
#' @section What is checked:
#' * `play_cl()` plays Part A: 400 games each with one, two and three players,
#'   and 100 more with two players and the faces 1, 2, 3, 5, 7, 11 and 13 (and
#'   any faces that `rules` names). Then it plays Part B: 100 games on each of
#'   three boards from the student's own `make_random_board()`. The games are
#'   judged as in [check_play_cl()], up to the first set-up that fails. A right
#'   function fails at most once in 1,000.
#' * `make_random_board()` makes 100 boards of 11 x 13 squares, with 13 chutes
#'   and 11 ladders, for those seven faces. See [check_random_board()]. Once a
#'   board has a fault or must be read by play, 20 more are checked at most.
#' * `show_board()` draws the student's boards for Parts A and B, and two more:
#'   one that is nearly all chutes, and one that is nearly all ladders. It
#'   passes if the red in its pictures grows with the chutes, and the yellow
#'   with the ladders. Orange is left to you. So is where the arrows go, and the
#'   pictures are on the feedback page for that. This check needs the png
#'   package.
#'
#' A function fails if the file does not define it, or if it uses the function
#' of that name in this package. If the file has one with nearly that name, the
#' verdict is `NA`, and you can mark it through `functions`.
#'
#' @section Reports:
#' A student hands in three core files: `<ID>_stats102a_hw2.R`, the `.Rmd` of
#' that name, and the `.html` or `.pdf` that it knits to. Capital letters in
#' their names do not matter. With `reports`, these columns are added:
#'
#' | Column | Meaning |
#' |---|---|
#' | `missing`, `misnamed` | The core files that are absent or wrongly named. |
#' | `knits` | Whether the report knits, among the files that came with it. |
#' | `answers` | The proportion of answers that are exact or plausible. |
#' | `style` | The number of lintr's complaints, in the script and the report. |
#' | `flowcharts` | The number of images that are included and were handed in. |
#' | `collaborators` | The other IDs at the top of the report. |
#' | `similar_to` | The IDs of students who have the same functions. |
#'
#' A report is knitted to HTML, even if it names another format, so you need
#' pandoc but not LaTeX. A file that it looks for in a folder is found by its
#' name alone, because course sites flatten folders. `knits` is `NA` if the
#' report needs a package that you lack, or runs out of time.
#'
#' The answers are the report's tables `answers_a` and `answers_b`, as in the
#' starter from [use_homework()]. See [check_answers()]. Part B is judged on the
#' board of 11 x 13 squares that the report made. If there are no tables,
#' `answers` is `NA`, and the review puts the key beside the student's page. A
#' report that calls [answer_key()], [simulate_cl()] or [solve_cl()] gets a
#' note.
#'
#' `style` uses lintr's usual checks, except `object_usage_linter` and
#' `cyclocomp_linter`, on up to 3,000 lines of code. `similar_to` ignores names,
#' comments, layout and the starter's own lines. It changes no score, and
#' [rbind()] fills it in across the parts of a class.
#'
#' @section The student's board:
#' A student may represent the board in any way. It is whichever of their
#' objects their `play_cl()` plays the right game on, and `notes` names it. If
#' the script has none, their report is run, without its games, until it has
#' one. The report is the `.Rmd` file beside the script that has its name, or
#' that names it.
#'
#' In Part B, a new board takes the place of that object. A wrong game there is
#' `FALSE` only if the function reads nothing else that could describe a board,
#' such as a separate `n_squares`. Otherwise it is `NA`.
#'
#' @section How a file is run:
#' Each file runs in an R process of its own, so an endless loop or a crash
#' affects only that student. It runs in an empty folder, with copies of the
#' files that its code names in quotes, such as `"helpers.R"` or `"jumps.csv"`.
#' Those may be beside it or up to two folders below, and each may have 20 MB. A
#' script that another one names gets no row of its own.
#'
#' The file is run one top-level line at a time. A line that fails, takes too
#' long, quits, changes the working folder or tries to install a package gets a
#' note, and the other lines still count. Nothing is installed. Lines that call
#' the three functions are skipped, and [Sys.sleep()] does not wait. A function
#' that may need a line that failed, or a package that you lack, gets `NA`.
#'
#' The process is confined: it cannot read or change your files, or use the
#' network. See [can_confine()]. A line that tries gets a note.
#'
#' @inheritParams play_cl
#' @param paths `data.frame` or `character`. The result of [read_submissions()],
#'   or one zip file, which gives a row for each student. Or R files and
#'   folders, which give a row for each `.R` file in them and their subfolders.
#'   You then get a warning about students who have no such file.
#' @param board `cl_board`, anything that [as_board()] accepts, or a list of
#'   boards. A student may use any one of them.
#' @param rules `cl_rules`. House rules, from [cl_rules()]. `start` is one
#'   square, or three. A game with fewer players uses the first ones.
#' @param time_limit `numeric(1)`. The seconds that one file may take, after
#'   which its process is stopped. One game may take a twelfth of this, and a
#'   slow function plays fewer games.
#' @param workers `numeric(1)` or `NULL`. How many files to run at once. `NULL`
#'   means `getOption("chancegames.threads")`, or else two (one on a single
#'   core).
#' @param seed `numeric(1)`, `character(1)` or `NULL`. A seed for this call
#'   alone. All students play from the same random numbers.
#' @param functions `character` or `NULL`. Other names to mark a function under,
#'   as in `c(play_cl = "play_solo")`. They apply to each file that defines
#'   them. A game named in this way is not asked for `n_players` or `spinner`
#'   unless it takes them.
#' @param cache `character(1)` or `NULL`. A folder that keeps each verdict as
#'   soon as it is reached, so that Ctrl-C loses none. Another call with the
#'   same folder and settings marks only the students whose files have changed,
#'   or whose process did not finish. Everyone is marked again if R, pandoc or
#'   any of your packages has changed.
#' @param reports `logical(1)` or `NULL`. Whether to mark the reports too.
#'   `NULL` means that they are marked if there is a row for each student.
#' @param n_games `numeric(1)`. The games in each run of the homework.
#' @param report_limit `numeric(1)`. The seconds that one report may take to
#'   knit.
#' @param confine `logical(1)`. Whether to keep students' code away from your
#'   files. If this computer cannot, marking stops with an error. Use `FALSE`
#'   only for work that you trust.
#'
#' @return A data frame of class `cl_grades`:
#'
#' | Column | Meaning |
#' |---|---|
#' | `id` | The student's ID, as text: see below. |
#' | `file` | The script's path, or in a row for a student, its name. |
#' | `play_cl` | That function's verdict. |
#' | `make_random_board`, `show_board` | The same, for these functions. |
#' | `ok` | `FALSE` if a function failed, `TRUE` if all passed, or else `NA`. |
#' | `weak` | Whether `play_cl()` passed only by statistics, or on few games. |
#' | `problems`, `notes` | What is wrong, and advice, with a line for each. |
#' | `details` | The pictures, moves and code that [write_feedback()] shows. |
#'
#' A row for a student also has the columns of [read_submissions()] that say who
#' they are. In a row for a file, the ID is the part of its name just before
#' `_stats102a`. If there is none, it is the longest run of four or more digits
#' in the name of the file or else of its folder, but never a course site's own
#' number. Failing that, it is the name of the file.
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
  confine = TRUE
) {
  call <- current_env()
  check_given(paths = missing(paths))
  check_no_dots()
  for_students <- is_for_students(paths)
  reports <- check_flag(reports %||% for_students, "reports", call)
  n_games <- check_number(n_games, "n_games", call, limit = 1e6)
  time_limit <- check_time_limit(time_limit %||% NA, call)
  report_limit <- check_time_limit(report_limit %||% NA, call, "report_limit")
  workers <- workers %||% getOption("chancegames.threads") %||% the$threads
  workers <- check_integer(workers, "workers", call, limit = 128)
  confine <- check_flag(confine, "confine", call)
  need_package(c("callr", "processx"), "Marking", call)
  names <- check_function_names(functions, call)
  scratch <- tempfile("download-")
  on.exit(remove_folder(scratch))
  class <- if (!for_students) {
    script_jobs(paths, reports, call)
  } else if (is.data.frame(paths)) {
    student_jobs(paths, call)
  } else {
    student_jobs(read_download(paths, NULL, scratch, call, "paths"), call)
  }
  plan <- plan_marking(board, spinner, rules, time_limit, seed, names, call)
  if (reports) {
    plan <- plan_reports(plan, n_games, report_limit, call)
  }
  plan$confinement <- if (confine) check_confinement(reports, call) else FALSE
  if (!is.null(cache)) {
    make_folder(cache, "cache", call)
  }
  # Starting a process draws random numbers, which must not be the caller's.
  verdicts <- with_seed(
    plan$seed,
    mark_class(class$jobs, plan, workers, cache, call)
  )
  new_grades(class, verdicts, reports)
}

# The names that each of the homework's functions may go by, first choice first.
check_function_names <- function(functions, call) {
  roles <- homework_functions()
  valid <- is.character(functions %||% character()) &&
    all(rlang::names2(functions) %in% roles) &&
    !anyNA(functions) &&
    all(nzchar(functions) & validEnc(as.character(functions)))
  if (!valid) {
    wanted <- "text, named after the homework's functions"
    hint <- "For example, {.code c(play_cl = \"play_solo\")}."
    abort_argument(functions, "functions", wanted, call, hint)
  }
  lapply(rlang::set_names(roles), function(role) {
    c(unname(functions[names(functions) == role]), role)
  })
}
