# Games with several spinners, in words and as tables.

# A phrase for any checked `spinner`.
describe_spinners <- function(spinner) {
  if (!is_several(spinner)) {
    return(describe_spinner(spinner))
  }
  each <- paste0("(", vapply(spinner$spinners, describe_spinners, ""), ")")
  paste(
    if (is_by_player(spinner)) "by player" else "by square",
    format_some(each, 4)
  )
}

# A different label for each of a choice's spinners: its name, or its faces.
spinner_labels <- function(spinner) {
  labels <- rlang::names2(spinner$spinners)
  unnamed <- !nzchar(labels)
  faces <- vapply(spinner$spinners[unnamed], describe_spinner, "")
  labels[unnamed] <- sub("with probabilities.*", "weighted", faces)
  make.unique(labels, sep = " #")
}

# "0 to 2, 6, 25 to 27".
format_squares <- function(squares, most = 1000) {
  runs <- split(
    squares,
    cumsum(c(TRUE, diff(squares) != 1))[seq_along(squares)]
  )
  as_text <- function(run) {
    if (length(run) > 2) paste(range(run), collapse = " to ") else toString(run)
  }
  if (length(runs) == 0) {
    "none"
  } else {
    format_some(vapply(runs, as_text, ""), most)
  }
}

#' @rdname spinner_by_player
#' @export
as.data.frame.cl_spinners <- function(x, ...) {
  spinner <- check_spinners(x, current_env(), "x")
  if (is_by_player(spinner)) {
    words <- vapply(spinner$spinners, describe_spinners, "", USE.NAMES = FALSE)
    return(new_frame(player = seq_along(words), spinner = words))
  }
  labels <- spinner_labels(spinner)
  rows <- new_frame(
    square = seq_along(spinner$choice) - 1L,
    choice = factor(labels[spinner$choice], labels)
  )
  rows$turns_left <- x[["turns_left"]]
  rows
}

#' @export
print.cl_spinners <- function(x, ...) {
  rows <- as.data.frame(x)
  lines <- if (is_by_player(x)) {
    sprintf("Player %d: %s", rows$player, rows$spinner)
  } else {
    squares <- vapply(split(rows$square, rows$choice), format_squares, "", 30)
    paste0(
      "Spinner ",
      encodeString(names(squares), quote = '"'),
      " on squares: ",
      squares
    )
  }
  cat_lines(
    if (inherits(x, "cl_best_spinner")) {
      describe_best(x)
    } else {
      paste("A spinner for each", names(rows)[[1]])
    },
    strwrap(lines, 78, indent = 2, exdent = 4)
  )
  invisible(x)
}

describe_best <- function(best) {
  start <- start_squares(best$setup) + 1
  c(
    "The best spinner on each square",
    paste0(
      "One player takes ",
      format_statistic(best$turns_left[[start]], 4),
      if (best$turns_left[[start]] == 1) " turn" else " turns",
      " on average",
      if (best$p_finish[[start]] < 1) ", in the games that finish",
      "."
    )
  )
}
