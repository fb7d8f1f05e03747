#' Mark a class's homework
#'
#' Checks the three functions in each student's R file, and gives a table with a
#' row for each file. [write_feedback()] turns it into a page for each student.
#'
#' @section Three verdicts:
#' * `FALSE` comes with lines of code that the student can run, on their own
#'   files, to see the mistake.
#' * `TRUE` needs evidence on all that the homework asks of that function, with
#'   nothing of ours put in place of theirs.
#' * `NA` is anything else, and means "needs your eyes". It is not a failure.
#'   `problems` gives the cause, and what you can do.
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
#' **A process is not a security sandbox.** A student's code can read, change
#' and delete your files, and use the network, just as you can. If you do not
#' trust the code, mark it in a container or a virtual machine.
#'
#' @inheritParams play_cl
#' @param paths `character`. R files, or folders. All the `.R` files in a folder
#'   and its subfolders are marked, except hidden ones.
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
#'   who needed a missing package, or whose process did not finish.
#'
#' @return A data frame of class `cl_grades`:
#'
#' | Column | Meaning |
#' |---|---|
#' | `id` | The student's ID, as text: see below. |
#' | `file` | The path of the file. |
#' | `play_cl` | That function's verdict. |
#' | `make_random_board`, `show_board` | The same, for these functions. |
#' | `ok` | `FALSE` if any failed, `TRUE` if all passed, or else `NA`. |
#' | `weak` | Whether `play_cl()` passed only by statistics, or on few games. |
#' | `problems`, `notes` | What is wrong, and advice, with a line for each. |
#' | `details` | The pictures, moves and code that [write_feedback()] shows. |
#'
#' The ID is the part of the file's name just before `_stats102a`. If there is
#' none, it is the longest run of four or more digits in the name of the file or
#' else of its folder. Failing that, it is the name of the file.
#' @seealso `vignette("teachers")` for the whole workflow.
#' @export
#' @examplesIf rlang::is_installed("callr")
#' class <- system.file("extdata", "class", package = "chancegames")
#' grades <- grade_homework(dir(class, full.names = TRUE)[[1]], seed = 1)
#' grades
#' \dontshow{processx::supervisor_kill()}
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
  cache = NULL
) {
  call <- current_env()
  check_given(paths = missing(paths))
  check_no_dots()
  submissions <- read_submissions_at(paths, call)
  time_limit <- check_time_limit(time_limit %||% NA, call)
  workers <- workers %||% getOption("chancegames.threads") %||% the$threads
  workers <- check_integer(workers, "workers", call, limit = 128)
  need_package("callr", "Marking", call)
  names <- check_function_names(functions, call)
  plan <- plan_marking(board, spinner, rules, time_limit, seed, names, call)
  if (!is.null(cache)) {
    make_folder(cache, "cache", call)
  }
  # Starting a process draws random numbers, which must not be the caller's.
  verdicts <- with_seed(
    plan$seed,
    mark_class(submissions, plan, workers, cache, call)
  )
  new_grades(vapply(submissions, `[[`, "", "file"), verdicts)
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

# What every student is asked, as plain data. `request` is what the teacher
# chose.
plan_marking <- function(board, spinner, rules, time_limit, seed, names, call) {
  boards <- lapply(as_board_list(board), check_board, call)
  rules <- check_homework_rules(rules, call)
  faces <- sort(union(part_b_faces, unlist(listed_faces(rules))))
  seeds <- with_seed(seed, draw_seeds(1703), call)
  trial <- function(n_players, spinner, seeds) {
    rules <- run_rules(rules, n_players)
    setup <- \(board) prepare_cl(n_players, spinner, board, rules, call)$setup
    list(setups = lapply(boards, setup), spinner = spinner, seeds = seeds)
  }
  spinners <- list(spinner, spinner, spinner, faces)
  sizes <- lapply(boards, \(x) c(x$n_rows, x$n_cols, n_squares(x) + -1:1))
  list(
    request = list(boards, spinner, rules, time_limit, seed, names),
    names = names,
    trials = Map(
      trial,
      c(1, 2, 3, 2),
      spinners,
      split(seeds[1:1300], rep(1:4, c(400, 400, 400, 100)))
    ),
    part_a = list(spinner, rules),
    sizes = unlist(sizes),
    wanted = wanted_in_part_b(part_b_rules(rules), call),
    board_seeds = seeds[1301:1400],
    seed = seeds[[1401]],
    part_b_seeds = split(seeds[1402:1701], rep(1:3, each = 100)),
    picture_seeds = seeds[1702:1703],
    time_limit = time_limit,
    seconds = as.list(time_limit / c(load = 4, line = 30, call = 12, run = 10))
  )
}

as_board_list <- function(board) {
  if (!is.list(board) || is.object(board) || length(board) == 0) {
    return(list(board))
  }
  # The parts of one board have names such as these, or are pairs of squares.
  parts <- "^(dim|chutes|snakes|ladders|jumps|from|to|starts?|ends?|[0-9]+)$"
  has_parts <- any(grepl(parts, tolower(names(board))))
  several <- all(vapply(board, inherits, TRUE, "cl_board")) ||
    (!has_parts && all(lengths(lapply(board, unlist)) > 2))
  if (several) board else list(board)
}

# Rules that name squares belong to the teacher's board, and may not fit this.
wanted_in_part_b <- function(rules, call) {
  want <- function(rules) {
    wanted_board(11, 13, 13, 11, part_b_faces, rules, call)
  }
  tryCatch(want(rules), chancegames_error = \(cnd) want(for_any_board(rules)))
}
