#' Mark a class's homework
#'
#' Checks the three functions in each student's R file, and gives a table with a
#' row for each file. [write_feedback()] turns it into a page for each student.
#'
#' @section What is checked:
#' * `play_cl()` plays 400 games each with one, two and three players, and 400
#'   more with two players and the faces 1, 2, 3, 5, 7, 11 and 13 (and any faces
#'   that `rules` names). They are judged as in [check_play_cl()], up to the
#'   first set-up that fails. A right function fails at most once in 1,000.
#' * `make_random_board()` makes 100 boards of 11 x 13 squares, with 13 chutes
#'   and 11 ladders, for those seven faces. See [check_random_board()].
#' * `show_board()` must draw something. The picture is on the feedback page, so
#'   that you can see if it is right.
#'
#' A function fails if the file does not define it, or if it uses the function
#' of that name in this package. A function that needs a board gets the one that
#' the file defines: an object with "board" in its name, or else the result of
#' such a function. If the file has none it gets yours, and then a failure
#' counts as `NA`.
#'
#' @section How a file is run:
#' Each file is copied to an empty folder, and runs in an R process of its own,
#' so an endless loop or a crash affects only that student. No other file is
#' copied with it.
#'
#' The file is run one top-level line at a time. A line that fails, takes too
#' long, quits, changes the working folder or tries to install a package gets a
#' note, and the other lines still count. Nothing is installed. Lines that call
#' the three functions are skipped, and [Sys.sleep()] does not wait.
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
#'
#' @return A data frame of class `cl_grades`:
#'
#' | Column | Meaning |
#' |---|---|
#' | `id` | The student's ID, as text: see below. |
#' | `file` | The path of the file. |
#' | `play_cl` | Whether that function passed, or `NA` if it was not judged. |
#' | `make_random_board`, `show_board` | The same, for these functions. |
#' | `ok` | Whether all three passed. |
#' | `weak` | Whether `play_cl()` passed only by statistics, or on few games. |
#' | `problems`, `notes` | What is wrong, and advice, with a line for each. |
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
grade_homework <- function(
  paths,
  ...,
  board = standard_board(),
  spinner = 6,
  rules = cl_rules(),
  time_limit = 60,
  workers = NULL,
  seed = NULL
) {
  call <- current_env()
  check_given(paths = missing(paths))
  check_no_dots()
  files <- find_submissions(paths, call)
  check_time_limit(time_limit %||% NA, call)
  workers <- workers %||% getOption("chancegames.threads") %||% the$threads
  workers <- check_integer(workers, "workers", call, limit = 128)
  need_package("callr", "Marking", call)
  plan <- plan_marking(board, spinner, rules, time_limit, seed, call)
  # Starting a process draws random numbers, which must not be the caller's.
  verdicts <- with_seed(
    plan$seed,
    run_submissions(files, plan$job, time_limit, workers, function(steps) {
      judge_submission(steps, plan)
    })
  )
  new_grades(files, verdicts)
}

find_submissions <- function(paths, call) {
  if (!is.character(paths) || length(paths) == 0 || anyNA(paths)) {
    abort_argument(paths, "paths", "the paths of R files or folders", call)
  }
  find <- function(path) {
    if (!file.exists(path)) {
      abort("file", "{.file {path}} does not exist.", call)
    }
    if (!dir.exists(path)) {
      return(path)
    }
    found <- list.files(
      sub("(.)/+$", "\\1", path),
      recursive = TRUE,
      full.names = TRUE
    )
    found <- found[grepl("[.][Rr]$", found, useBytes = TRUE)]
    if (length(found) == 0) {
      hint <- "If the submissions are in a zip file, unzip it first."
      abort("file", c("{.file {path}} has no R files in it.", i = hint), call)
    }
    found
  }
  files <- unlist(lapply(unname(paths), find))
  files[!duplicated(normalizePath(files))]
}

student_id <- function(file) {
  parts <- iconv(
    c(basename(file), basename(dirname(file))),
    "",
    "UTF-8",
    "byte"
  )
  named <- regexec(
    "([^_ ]+)[_ -]stats?[_ ]?102a",
    parts[[1]],
    ignore.case = TRUE
  )
  digits <- Find(length, regmatches(parts, gregexpr("[0-9]{4,}", parts)))
  c(
    regmatches(parts[[1]], named)[[1]][-1],
    digits[which.max(nchar(digits))],
    sub("[.][Rr]$", "", parts[[1]])
  )[[1]]
}

# `prepared` has the set-ups for each board, and `job` is what a process needs.
plan_marking <- function(board, spinner, rules, time_limit, seed, call) {
  boards <- lapply(as_board_list(board), check_board, call)
  rules <- check_homework_rules(rules, call)
  faces <- sort(union(part_b_faces, c(rules$again_on, rules$enter_on)))
  players <- c(1, 2, 3, 2)
  spinners <- list(spinner, spinner, spinner, faces)
  prepare <- function(n_players, spinner, board) {
    prepare_cl(n_players, spinner, board, run_rules(rules, n_players), call)
  }
  prepared <- lapply(boards, \(board) {
    Map(prepare, players, spinners, list(board))
  })
  given <- \(one, spinner) given_setup(one$setup, spinner, one$setup$board)
  seeds <- with_seed(seed, draw_seeds(1701), call)
  job <- list(
    setups = Map(given, prepared[[1]], spinners),
    seeds = split(seeds[1:1600], rep(1:4, each = 400)),
    wanted = wanted_in_part_b(part_b_rules(rules), call),
    board_seeds = seeds[1601:1700],
    rng = RNGkind(),
    seconds = as.list(time_limit / c(load = 4, line = 30, call = 12, run = 10))
  )
  list(
    prepared = prepared,
    job = job,
    seed = seeds[[1701]],
    time_limit = time_limit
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
  tryCatch(want(rules), chancegames_error = \(cnd) {
    want(cl_rules(rules$overshoot))
  })
}

new_grades <- function(files, verdicts) {
  ids <- vapply(files, student_id, "", USE.NAMES = FALSE)
  for (i in which(ids %in% ids[duplicated(ids)])) {
    text <- "More than one file has this ID."
    verdicts[[i]]$file$notes <- c(text, verdicts[[i]]$file$notes)
  }
  passed <- sapply(homework_functions(), simplify = FALSE, function(name) {
    vapply(verdicts, function(verdict) verdict[[name]]$ok, TRUE)
  })
  lines <- function(verdict, field) {
    text <- Map(
      function(part, label) sprintf("%s%s", label, as.character(part[[field]])),
      verdict,
      part_labels()[names(verdict)]
    )
    paste(unlist(text), collapse = "\n")
  }
  grades <- list2DF(c(
    list(id = ids, file = files),
    passed,
    list(
      ok = Reduce(`&`, passed) %in% TRUE,
      weak = vapply(verdicts, \(verdict) isTRUE(verdict$play_cl$weak), TRUE),
      problems = vapply(verdicts, lines, "", "problems"),
      notes = vapply(verdicts, lines, "", "notes")
    )
  ))
  details <- rlang::set_names(verdicts, files)
  structure(grades, details = details, class = c("cl_grades", "data.frame"))
}

# What a line of `problems` or `notes` starts with, for each part of a verdict.
part_labels <- function() {
  c(file = "", sapply(homework_functions(), paste0, "(): "))
}

#' @export
print.cl_grades <- function(x, ...) {
  table <- x
  class(table) <- "data.frame"
  if (!all(c("id", "file", "ok", "problems", "notes") %in% names(x))) {
    print(table, ...)
    return(invisible(x))
  }
  passed <- format_count(sum(x$ok, na.rm = TRUE))
  cat_lines(paste(
    "Homework:",
    passed,
    "of",
    count_of(nrow(x), "file"),
    "passed"
  ))
  shown <- table[setdiff(names(x), c("file", "problems", "notes"))]
  if (nrow(x) > 0) {
    print(utils::head(shown, 20), row.names = FALSE)
  }
  first <- sub("\n.*", "", utils::head(x$problems, 20))
  for (i in which(nzchar(first))) {
    label <- paste0(encodeString(x$id[[i]]), ": ")
    cat_lines(
      "",
      strwrap(first[[i]], report_width(), initial = label, prefix = "  ")
    )
  }
  cat_lines(
    "",
    if (nrow(x) > 20) paste("... and", count_of(nrow(x) - 20, "more file")),
    "The columns `problems` and `notes` have the details."
  )
  invisible(x)
}
