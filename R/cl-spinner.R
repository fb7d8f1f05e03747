#' Spinners and dice
#'
#' `make_spinner()` makes a spinner with exactly the faces that you give, which
#' need not be equally likely. `sum_of_dice()` makes the spinner that acts like
#' the total of several dice.
#'
#' Any function with a `spinner` argument takes these. It also takes a one-way
#' [table()], whose names are the faces and whose counts are their weights.
#'
#' @param faces `numeric`. Whole numbers. One number is one face.
#' @param prob `numeric` or `NULL`. A weight, 0 or more, for each face. The
#'   weights need not sum to 1. `NULL` makes the faces equally likely.
#' @param n `numeric(1)`. The number of dice.
#' @param sides `numeric(1)`. The number of sides on each die.
#' @param x,object `cl_spinner`. A spinner.
#' @param ... Must be empty, except that `as.data.frame()` ignores it.
#'
#' @return A list of class `cl_spinner`, with `faces` and `prob` (their
#'   probabilities, or `NULL` if no weights were given). `as.data.frame()` gives
#'   each `face` with its `prob`, and `plot()` draws them.
#' @seealso [spinner_by_player()] and [best_spinner()], for several in one game.
#' @export
#' @examples
#' loaded <- make_spinner(1:6, prob = c(1, 1, 1, 1, 1, 3))
#' loaded
#' mean(solve_cl(spinner = loaded))
#'
#' plot(sum_of_dice(2))
#' play_cl(spinner = sum_of_dice(2), rules = cl_rules("win"), seed = 1)
make_spinner <- function(faces, prob = NULL) {
  call <- current_env()
  check_given(faces = missing(faces))
  if (is.table(faces)) {
    if (!is.null(prob)) {
      abort("argument", "Give a table or {.arg prob}, but not both.", call)
    }
    return(spinner_from_table(faces, "faces", call))
  }
  check_no_other_names(faces, "faces", call)
  faces <- check_faces(faces, "faces", call)
  new_spinner(faces, check_weights(prob, faces, "prob", call))
}

#' @rdname make_spinner
#' @export
sum_of_dice <- function(n = 2, sides = 6) {
  call <- current_env()
  n <- check_number(n, "n", call, limit = the$limits$faces)
  sides <- check_number(sides, "sides", call, limit = the$limits$faces)
  check_n_faces(n * (sides - 1) + 1, "The sum of these dice", call)
  ways <- 1
  for (die in seq_len(n)) {
    sums <- numeric(length(ways) + sides - 1)
    for (side in seq_len(sides)) {
      at <- seq_along(ways) + side - 1
      sums[at] <- sums[at] + ways
    }
    # Dividing by a power of two loses nothing, and prevents overflow.
    ways <- if (max(sums) > 2^600) sums / 2^600 else sums
  }
  new_spinner(seq.int(as.integer(n), length.out = length(ways)), ways)
}

new_spinner <- function(faces, weights) {
  # sum() adds in extended precision on some computers, and Reduce() on none.
  prob <- if (!is.null(weights)) weights / Reduce(`+`, weights)
  structure(list(faces = faces, prob = prob), class = "cl_spinner")
}

# Checks one spinner, and returns it in the form that a set-up holds. That is a
# vector of faces if nothing more is needed to describe it, and otherwise a
# cl_spinner. Either can be given as `spinner` again.
check_spinner <- function(spinner, call, arg = "spinner") {
  if (is.table(spinner)) {
    return(spinner_from_table(spinner, arg, call))
  }
  if (!inherits(spinner, "cl_spinner") || !is.list(spinner)) {
    return(check_plain_spinner(spinner, arg, call))
  }
  faces <- check_faces(spinner[["faces"]], paste0(arg, "$faces"), call)
  prob <- check_weights(spinner[["prob"]], faces, paste0(arg, "$prob"), call)
  if (is.null(prob) && (length(faces) > 1 || faces == 1)) {
    return(faces)
  }
  checked <- new_spinner(faces, prob)
  # Dividing by their sum a second time could change the last digits.
  if (isTRUE(abs(sum(prob) - 1) < tie_tolerance)) {
    checked$prob <- prob
  }
  checked
}

check_plain_spinner <- function(spinner, arg, call) {
  one <- length(spinner) == 1
  if (length(spinner) == 0 || !fits_integer(spinner) || (one && spinner < 1)) {
    abort_argument(
      spinner,
      arg,
      "a number of faces, 1 or more, or a vector of whole-number faces",
      call,
      hint = if (is.numeric(spinner) && isTRUE(all.equal(sum(spinner), 1))) {
        "If these are probabilities, use {.code make_spinner(faces, prob)}."
      } else if (rlang::is_bare_list(spinner)) {
        "For several spinners, see {.fn spinner_by_player}."
      }
    )
  }
  check_no_other_names(spinner, arg, call)
  # This check comes first, so that a huge number of faces, typed by mistake,
  # does not fill the memory.
  check_n_faces(
    if (one) spinner else length(spinner),
    paste0("`", arg, "`"),
    call
  )
  if (one) seq_len(spinner) else as.integer(spinner)
}

check_no_other_names <- function(x, arg, call) {
  if (is.numeric(x) && any(names_as_numbers(x) != x, na.rm = TRUE)) {
    abort(
      "argument",
      c(
        "The names of {.arg {arg}} are other numbers than its values, so it is
         not clear which are the faces.",
        i = "If the names are faces and the values are weights, use
             {.code make_spinner(as.numeric(names(x)), prob = x)}.",
        i = "If the values are the faces, use {.code unname(x)}."
      ),
      call
    )
  }
}

spinner_from_table <- function(counts, arg, call) {
  faces <- names_as_numbers(counts)
  if (length(dim(counts)) != 1 || length(faces) == 0 || !fits_integer(faces)) {
    abort(
      "argument",
      c(
        "A table given as {.arg {arg}} must be one-way, with whole numbers for
         names.",
        i = "Its names are the faces, and its counts are their weights."
      ),
      call
    )
  }
  faces <- check_faces(faces, arg, call)
  new_spinner(faces, check_weights(as.vector(counts), faces, arg, call))
}

check_faces <- function(faces, arg, call) {
  if (length(faces) == 0 || !fits_integer(faces)) {
    abort_argument(faces, arg, "one or more whole numbers", call)
  }
  check_n_faces(length(faces), paste0("`", arg, "`"), call)
  as.integer(faces)
}

check_n_faces <- function(n_faces, subject, call) {
  if (n_faces > the$limits$faces) {
    abort(
      "limit",
      "{subject} has {format_count(n_faces)} faces, past the limit of
       {format_count(the$limits$faces)}.",
      call
    )
  }
}

check_weights <- function(weights, faces, arg, call) {
  if (is.null(weights)) {
    return(NULL)
  }
  if (!is.numeric(weights) || length(weights) != length(faces)) {
    wanted <- paste(count_of(length(faces), "number"), "(one for each face)")
    abort_argument(weights, arg, wanted, call)
  }
  if (any(names_as_numbers(weights) != faces, na.rm = TRUE)) {
    abort(
      "argument",
      c(
        "The names of {.arg {arg}} are other numbers than the faces, so it is
         not clear which weight goes with which face.",
        i = "Put both in the same order, or remove the names with {.fn unname}."
      ),
      call
    )
  }
  weights <- as.double(weights)
  if (!is.finite(sum(weights)) || any(weights < 0) || all(weights == 0)) {
    wanted <- "finite weights of 0 or more, at least one of them above 0"
    abort_argument(weights, arg, wanted, call)
  }
  weights
}

# The parts of a spinner that check_spinner() returned. Unless it is weighted,
# it has no `prob`.
spinner_faces <- function(spinner) {
  if (is.list(spinner)) spinner$faces else spinner
}

spinner_prob <- function(spinner) {
  if (is.list(spinner)) spinner$prob
}

describe_spinner <- function(spinner) {
  faces <- spinner_faces(spinner)
  prob <- spinner_prob(spinner)
  in_a_row <- all(diff(as.double(faces)) == 1) &&
    length(faces) > 1 &&
    (faces[[1]] == 1 || !is.null(prob))
  paste0(
    if (in_a_row) {
      paste(faces[[1]], "to", faces[[length(faces)]])
    } else {
      format_some(faces)
    },
    if (!is.null(prob)) {
      paste0(", with probabilities ", format_some(signif(prob, 3), 6))
    }
  )
}

#' @rdname make_spinner
#' @export
as.data.frame.cl_spinner <- function(x, ...) {
  spinner_rows(check_spinner(x, current_env()))
}

spinner_rows <- function(spinner) {
  faces <- spinner_faces(spinner)
  equal <- rep(1 / length(faces), length(faces))
  new_frame(face = faces, prob = spinner_prob(spinner) %||% equal)
}

#' @export
print.cl_spinner <- function(x, ...) {
  faces <- as.data.frame(x)
  shown <- utils::head(faces, 20)
  cat_lines(paste("A spinner with", count_of(nrow(faces), "face")))
  cat_table(list(
    Face = format_count(shown$face),
    Probability = format_statistic(shown$prob, 4)
  ))
  if (nrow(faces) > 20) {
    cat_lines(paste("... and", count_of(nrow(faces) - 20, "more face")))
  }
  invisible(x)
}
