#' Several spinners in one game
#'
#' `spinner_by_player()` gives each player their own spinner.
#' `spinner_by_square()` chooses the spinner by the square that a player spins
#' from. Give either as `spinner` to [play_cl()] and its relatives.
#'
#' A function that describes one player, such as [solve_squares()], gives an
#' error if you give it spinners for several players. The homework has games of
#' one, two and three players, so for homework you give three spinners. A game
#' with fewer players uses the first one or two.
#'
#' A game can have up to 100 different spinners, with 10,000 faces in all, and
#' up to 100 players can have their own. With `rng = "r"`, each spin is drawn
#' from the spinner in use, as `sample()` would draw it.
#'
#' @param spinners `list`. Spinners, each in any form that [play_cl()] takes.
#'   For `spinner_by_player()` there is one for each player, and it may be from
#'   `spinner_by_square()` or [best_spinner()].
#' @param choice `numeric` or `character`. For each square from 0 to the last
#'   but one, the position or the name of its spinner in `spinners`.
#' @param x,object `cl_spinners`. The result of one of these functions.
#' @param ... Must be empty, except that `as.data.frame()` ignores it.
#' @param board `cl_board` or `NULL`. The board to colour by the choice. `NULL`
#'   means the standard board. For a result of [best_spinner()], it means the
#'   board that was solved.
#'
#' @return A list of class `cl_spinners`. Its `spinners` are each a vector of
#'   faces, or a [cl_spinner][make_spinner] if weighted. From
#'   `spinner_by_square()` it also has `choice`, as positions, so the spinner
#'   for square `s` is `x$spinners[[x$choice[s + 1]]]`.
#'
#'   `as.data.frame()` gives each `square` and its `choice`, or each `player`
#'   and their `spinner`. `plot()` colours a board by the choice on each square.
#' @seealso [best_spinner()], [make_spinner()].
#' @export
#' @examples
#' # Does a better die beat going first?
#' solve_cl(2, spinner_by_player(list(6, 8)))$winners
#'
#' # Take smaller steps near the end.
#' careful <- spinner_by_square(
#'   list(big = 6, small = 3),
#'   ifelse(0:99 < 97, "big", "small")
#' )
#' careful
#' mean(solve_cl(spinner = careful))
spinner_by_player <- function(spinners) {
  check_given(spinners = missing(spinners))
  by_player(spinners, "spinners", current_env())
}

#' @rdname spinner_by_player
#' @export
spinner_by_square <- function(spinners, choice) {
  check_given(spinners = missing(spinners), choice = missing(choice))
  by_square(spinners, choice, "", current_env())
}

by_player <- function(spinners, arg, call) {
  new_by_player(check_spinner_list(spinners, "cl_by_player", arg, call))
}

new_by_player <- function(spinners) {
  structure(list(spinners = spinners), class = c("cl_by_player", "cl_spinners"))
}

by_square <- function(spinners, choice, prefix, call) {
  arg <- paste0(prefix, "spinners")
  spinners <- check_spinner_list(spinners, "cl_spinners", arg, call)
  by_name <- is.character(choice) || is.factor(choice)
  at <- if (by_name) {
    match(as.character(choice), names(spinners), incomparables = c("", NA))
  } else if (is.numeric(choice)) {
    match(choice, seq_along(spinners))
  }
  if (length(at) == 0 || anyNA(at)) {
    known <- c(setdiff(names(spinners), ""), NULL)
    wanted <- paste0(
      "positions in `spinners`, from 1 to ",
      length(spinners),
      if (length(known) > 0) {
        paste0(", or names (", format_some(describe_values(known)), ")")
      }
    )
    bad <- if (length(at) > 0) as.vector(choice)[is.na(at)][[1]] else choice
    abort_argument(bad, paste0(prefix, "choice"), wanted, call)
  }
  new_by_square(spinners, at)
}

new_by_square <- function(spinners, choice) {
  structure(
    list(spinners = spinners, choice = choice),
    class = c("cl_by_square", "cl_spinners")
  )
}

# A list of checked spinners, of which none has the class `refused`.
check_spinner_list <- function(spinners, refused, arg, call) {
  if (!rlang::is_bare_list(spinners) || length(spinners) == 0) {
    hint <- "For example: {.code list(6, 8)}."
    abort_argument(spinners, arg, "a list of spinners", call, hint)
  }
  check_number(length(spinners), paste0("length(", arg, ")"), call, limit = 100)
  labels <- rlang::names2(spinners)
  if (anyDuplicated(labels[nzchar(labels)]) || !all(validEnc(labels))) {
    abort("argument", "Each name in {.arg {arg}} must be different.", call)
  }
  check_one <- function(at) {
    one <- sprintf("%s[[%d]]", arg, at)
    if (inherits(spinners[[at]], refused)) {
      message <- "{.arg {one}} has several spinners, which it cannot have here."
      hint <- "Only {.fn spinner_by_player} can hold {.fn spinner_by_square}."
      abort("argument", c(message, i = hint), call)
    }
    check_spinners(spinners[[at]], call, one)
  }
  rlang::set_names(lapply(seq_along(spinners), check_one), names(spinners))
}

# Any `spinner` argument, as a set-up holds it.
check_spinners <- function(spinner, call, arg = "spinner") {
  prefix <- paste0(arg, "$")
  if (!is_several(spinner)) {
    check_spinner(spinner, call, arg)
  } else if (is_by_player(spinner)) {
    by_player(spinner[["spinners"]], paste0(prefix, "spinners"), call)
  } else {
    by_square(spinner[["spinners"]], spinner[["choice"]], prefix, call)
  }
}

is_several <- function(spinner) {
  inherits(spinner, "cl_spinners") && is.list(spinner)
}

is_by_player <- function(spinner) {
  inherits(spinner, "cl_by_player")
}

# What other files may ask about a checked `spinner` of any kind.

# Each different single spinner in it.
single_spinners <- function(spinner) {
  if (!is_several(spinner)) {
    return(list(spinner))
  }
  unique(do.call(c, lapply(unname(spinner$spinners), single_spinners)))
}

# Each face that can come up, with the greatest `prob` that it has anywhere.
possible_faces <- function(spinner) {
  chances <- lapply(single_spinners(spinner), function(single) {
    rows <- spinner_rows(single)
    face <- unique(rows$face[rows$prob > 0])
    list(face = face, prob = sum_by(rows$prob, rows$face, face))
  })
  face <- unique(gather(chances, "face"))
  of_each <- lapply(chances, function(x) x$prob[match(face, x$face)])
  list(face = face, prob = do.call(pmax, c(of_each, na.rm = TRUE)))
}

# Each player's own spinner, or else the one that they share.
player_spinners <- function(spinner) {
  if (is_by_player(spinner)) spinner$spinners else list(spinner)
}

n_spinning <- function(spinner) {
  length(player_spinners(spinner))
}

chooses_by_square <- function(spinner) {
  any(vapply(player_spinners(spinner), is_several, TRUE))
}

# The spinners of the first `n_players`.
for_players <- function(spinner, n_players) {
  if (is_by_player(spinner)) {
    spinner$spinners <- utils::head(spinner$spinners, n_players)
  }
  spinner
}

# The engine takes a list of the single spinners, and a choice among them for
# each player (or one choice for everyone). A choice is a position in that list,
# counted from 0, or a list whose `by_square` has a position for each square.
engine_spinners <- function(spinner) {
  singles <- single_spinners(spinner)
  position <- function(single) Position(\(x) identical(x, single), singles) - 1L
  choice <- function(own) {
    if (!is_several(own)) {
      return(position(own))
    }
    list(by_square = unname(vapply(own$spinners, position, 1L)[own$choice]))
  }
  parts <- \(x) list(faces = spinner_faces(x), prob = spinner_prob(x))
  list(
    spinners = lapply(singles, parts),
    choices = lapply(player_spinners(spinner), choice),
    by_player = is_by_player(spinner)
  )
}
