#' Where is the prize, now that the host has opened a door?
#'
#' @description
#' Applies Bayes' rule to one game of Monty Hall. You picked `pick`. Then the
#' host opened the doors in `opened`, showed no prize, and offered you a switch.
#' Given all of that, how likely is the prize to be behind each door?
#'
#' That probability is called the door's *posterior*. It is the door's prior
#' times its likelihood (see the table below), divided by the sum of those
#' products over all the doors. It is an error if this host could never do what
#' you saw.
#'
#' With several prizes, each row gives the probability that one of the prizes is
#' behind that door. So the priors add up to `n_prizes`, and so do the
#' posteriors.
#'
#' @inheritParams play_monty
#' @inheritSection play_monty Hosts
#' @inheritSection play_monty Several prizes
#' @param pick `numeric(1)`. The door that you picked.
#' @param opened `numeric`. The door or doors that the host opened. The function
#'   assumes that he opens this many doors in every game.
#' @param ... Must be empty. Give the arguments after it by name.
#'
#' @return A data frame of class `monty_posterior`, with a row for each door:
#'
#'   | Column | Meaning |
#'   |---|---|
#'   | `door` | The door's number. |
#'   | `prior` | The probability of the prize, before the host acts. |
#'   | `likelihood` | The probability of what you saw, if the prize is there. |
#'   | `posterior` | The probability of the prize, given what you saw. |
#'
#'   Its attribute `setup` has the game's settings and what you saw.
#' @seealso [autoplot.monty_posterior()], `vignette("monty-hall")`.
#' @export
#' @examples
#' posterior_monty(pick = 1, opened = 3)
#'
#' # The same door, opened by other hosts.
#' posterior_monty(1, 3, host = "crawl")
#' posterior_monty(1, 3, host = "fall")
#'
#' posterior_monty(1, 3, prior = c(0.5, 0.3, 0.2))
#' posterior_monty(1, c(2, 5), n_doors = 6)
#' posterior_monty(1, 3, n_doors = 5, n_prizes = 2)
posterior_monty <- function(
  pick,
  opened,
  ...,
  n_doors = 3,
  host = "standard",
  prior = NULL,
  n_prizes = 1
) {
  call <- current_env()
  check_no_dots()
  check_given(pick = missing(pick), opened = missing(opened))
  if (is.null(pick)) {
    abort_argument(pick, "pick", "the door that you picked", call)
  }
  if (length(opened) == 0 || !is_whole(opened) || anyDuplicated(c(opened))) {
    abort_argument(opened, "opened", "one or more different doors", call)
  }
  n_opened <- length(opened)
  setup <- monty_setup(
    n_doors,
    n_opened,
    host,
    call,
    prior,
    pick,
    n_prizes,
    TRUE
  )
  setup$opened <- sort(check_opened(opened, setup, call))
  doors <- from_engine(native_posterior_monty(setup, setup$opened), call)
  if (any(doors$posterior > 0 & doors$likelihood == 0)) {
    warn(
      "underflow",
      "The likelihoods are too small for R to store, so they show as 0.",
      "The posterior is still correct."
    )
  }
  structure(
    list2DF(c(list(door = seq_len(setup$n_doors)), doors)),
    setup = setup,
    class = c("monty_posterior", "data.frame")
  )
}

check_opened <- function(opened, setup, call) {
  opened <- check_door(opened, "opened", call, setup$n_doors, n = NULL)
  if (setup$pick %in% opened) {
    abort(
      "impossible",
      c(
        "Door {setup$pick} is both your {.arg pick} and in {.arg opened}.",
        i = "The host never opens the door that you picked."
      ),
      call
    )
  }
  opened
}

# A selection of rows or columns is not a whole posterior, so it becomes a plain
# data frame.
#' @export
`[.monty_posterior` <- function(x, ...) {
  part <- NextMethod()
  if (is.data.frame(part)) as_plain_frame(part) else part
}

as_plain_frame <- function(x) {
  structure(x, setup = NULL, class = "data.frame")
}

#' @export
print.monty_posterior <- function(x, ...) {
  if (is_one_posterior(x)) {
    cat_lines(describe_observation(attr(x, "setup")), "")
  }
  print(as_plain_frame(x), ...)
  invisible(x)
}

# rbind() keeps the first table's set-up, which the other rows do not share.
is_one_posterior <- function(x) {
  identical(x[["door"]], seq_len(attr(x, "setup")$n_doors %||% 0)) &&
    all(c("prior", "likelihood", "posterior") %in% names(x))
}

# Two lines: the game, and what the posterior is conditional on.
describe_observation <- function(setup) {
  c(
    describe_monty(setup),
    paste0(
      "Given that the host opened ",
      describe_doors(setup$opened),
      ", showed no prize and offered a switch"
    )
  )
}

describe_doors <- function(doors) {
  paste(if (length(doors) == 1) "door" else "doors", format_some(doors, 5))
}
