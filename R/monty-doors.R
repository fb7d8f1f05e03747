#' The doors that Monty may open
#'
#' The standard host of three doors opens one that is neither your pick nor the
#' prize. `can_open_door()` says whether he may open `door`. `get_other_door()`
#' returns such a door, at random if there are two.
#'
#' @inheritParams play_cl
#' @param pick,prize,door `numeric`. Doors, from 1 to 3. `can_open_door()` takes
#'   vectors of the same length, or single doors. `get_other_door()` takes only
#'   single doors.
#'
#' @return `can_open_door()` returns a logical vector, and `get_other_door()`
#'   one integer.
#' @seealso [play_monty()], and [use_lab()] to write these functions yourself.
#' @export
#' @examples
#' can_open_door(pick = 1, prize = 3, door = 1:3)
#' get_other_door(prize = 3, pick = 1)
can_open_door <- function(pick, prize, door) {
  call <- current_env()
  check_given(
    pick = missing(pick),
    prize = missing(prize),
    door = missing(door)
  )
  doors <- list(pick = pick, prize = prize, door = door)
  for (arg in names(doors)) {
    doors[[arg]] <- check_door(doors[[arg]], arg, call, n = NULL)
  }
  n <- c(setdiff(lengths(doors), 1), 1)
  if (length(n) > 2) {
    abort(
      "argument",
      "{.arg {names(doors)}} must have the same length, or length 1, not
       {lengths(doors)}.",
      call
    )
  }
  do.call(native_can_open, lapply(doors, rep_len, n[[1]]))
}

#' @rdname can_open_door
#' @export
get_other_door <- function(prize, pick, ..., seed = NULL) {
  call <- current_env()
  check_no_dots()
  check_given(prize = missing(prize), pick = missing(pick))
  prize <- check_door(prize, "prize", call)
  pick <- check_door(pick, "pick", call)
  setup <- monty_setup(3, 1, "standard", call, pick = pick)
  with_seed(seed, from_engine(native_play_monty(setup, prize, 0L), call))$opened
}

# Cuts a vector of doors into a list of vectors of `size` doors.
split_doors <- function(doors, size) {
  groups <- seq_len(length(doors) / size)
  group <- structure(
    rep(groups, each = size),
    levels = as.character(groups),
    class = "factor"
  )
  unname(split(doors, group))
}

# A list column of doors. Its class lets write.csv() write it, as "2 3 5".
new_door_list <- function(doors) {
  structure(doors, class = c("door_list", "list"))
}

#' @export
`[.door_list` <- function(x, ...) {
  new_door_list(NextMethod())
}

#' @export
as.character.door_list <- function(x, ...) {
  vapply(unclass(x), paste, "", collapse = " ")
}

#' @export
format.door_list <- function(x, ...) {
  vapply(unclass(x), format_some, "", most = 5)
}

#' @export
print.door_list <- function(x, ...) {
  print(unclass(x), ...)
  invisible(x)
}
