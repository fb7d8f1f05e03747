#' A host who prefers one door
#'
#' In the game with three doors, the host has a choice only when you have picked
#' the prize. This host then opens the higher-numbered of the other two doors
#' with probability `q`. So `q = 0.5` behaves like the standard host, and
#' `q = 0` like the `"crawl"` host, who opens the lowest-numbered door that he
#' can.
#'
#' His preference does not change how often switching wins over all games. It
#' changes what you learn from the door that he opens. If you pick door 1 and he
#' opens door 3, switching wins with probability `1 / (1 + q)`.
#'
#' @param q `numeric(1)`. A probability, from 0 to 1.
#'
#' @return A `function(prize, pick)` of class `biased_host`, which gives the
#'   probability that he opens each door. Pass it as `host` to [play_monty()],
#'   [simulate_monty()], [solve_monty()] or [posterior_monty()].
#' @export
#' @examples
#' host <- biased_host(0.75)
#' host(prize = 1, pick = 1)
#'
#' posterior_monty(pick = 1, opened = 3, host = host)
biased_host <- function(q) {
  check_given(q = missing(q))
  if (!is_probability(q)) {
    abort_argument(q, "q", "a probability from 0 to 1", current_env())
  }
  q <- as.double(q)
  host <- function(prize, pick) {
    check_given(prize = missing(prize), pick = missing(pick))
    prize <- check_door(prize, "prize", current_env())
    pick <- check_door(pick, "pick", current_env())
    doors <- which(native_can_open(rep(pick, 3), rep(prize, 3), 1:3))
    replace(numeric(3), doors, if (length(doors) == 2) c(1 - q, q) else 1)
  }
  structure(host, q = q, class = c("biased_host", "function"))
}

#' @export
print.biased_host <- function(x, ...) {
  cat_lines(
    "A biased host for three doors.",
    paste0(
      "When he has a choice, he opens the higher door with probability ",
      format_setting(attr(x, "q")),
      "."
    )
  )
  invisible(x)
}

is_probability <- function(x) {
  is.numeric(x) && length(x) == 1 && isTRUE(x >= 0 && x <= 1)
}

host_names <- c("standard", "crawl", "fall", "devilish", "angelic")

# Checks `host`, and returns the name that the set-up stores for it.
check_host <- function(host, call) {
  if (!is.function(host)) {
    if (rlang::is_string(host, "biased")) {
      hint <- "For a biased host, use {.code host = biased_host(q)}."
      abort_argument(host, "host", "a built-in host or a function", call, hint)
    }
    return(check_choice(host, host_names, "host", call))
  }
  if (identical(host, biased_host)) {
    hint <- "Give the probability too: {.code host = biased_host(0.75)}."
    abort("argument", c("{.fn biased_host} needs {.arg q}.", i = hint), call)
  }
  check_function(host, "host", c("prize", "pick"), call)
  if (inherits(host, "biased_host")) "biased" else "custom"
}

# A matrix with a row for each door, and a column for each prize and pick. It
# has the probability that a host who is a function opens that door.
tabulate_host <- function(host, setup, call) {
  n_doors <- setup$n_doors
  if (setup$host == "biased" && n_doors != 3) {
    abort(
      "argument",
      c(
        "{.fn biased_host} is for 3 doors, not {format_count(n_doors)}.",
        i = "For more doors, give {.arg host} a {.code function(prize, pick)}
             that returns a weight for each door."
      ),
      call
    )
  }
  cases <- from_engine(native_monty_host_cases(setup), call)
  instead <- "Return the probability of opening each door, such as
              {.code c(0, 0.5, 0.5)}, and the package draws the door."
  weights <- call_in_each(host, cases, "host", instead, call)
  weights <- lapply(weights, function(x) if (is.logical(x)) x + 0 else x)
  valid <- vapply(weights, are_weights, TRUE, n_doors)
  wanted <- describe_weights("a weight", n_doors)
  check_returned(weights, valid, cases, "host", wanted, call)
  ordered <- vapply(weights, in_door_order, TRUE)
  wanted <- "weights whose names are the doors in order, or that have no names"
  check_returned(weights, ordered, cases, "host", wanted, call)
  vapply(weights, as_probabilities, numeric(n_doors))
}

# Weights are read by position, so names that are numbers must agree with it.
in_door_order <- function(weights) {
  is.null(names(weights)) ||
    !any(names_as_numbers(weights) != seq_along(weights), na.rm = TRUE)
}

are_weights <- function(x, n) {
  is.numeric(x) && length(x) == n && all(is.finite(x) & x >= 0) && any(x > 0)
}

describe_weights <- function(what, n_doors) {
  paste(
    what,
    "for each of the",
    format_count(n_doors),
    "doors, with none negative and at least one above 0"
  )
}

as_probabilities <- function(weights) {
  weights <- as.double(weights)
  if (is.infinite(sum(weights))) {
    weights <- weights / max(weights)
  }
  weights / sum(weights)
}
