# The set-up of a game of Monty Hall is plain data. It has `prior`, `pick`, `q`,
# `host_weights`, `n_prizes` and `strategies` only if they are used, so that a
# set-up saved by an earlier version is identical to the same one made by this
# version.
monty_setup <- function(
  n_doors,
  n_opened,
  host,
  call,
  prior = NULL,
  pick = NULL,
  n_prizes = 1,
  observed = FALSE
) {
  setup <- list(
    n_doors = check_number(n_doors, "n_doors", call, min = 3, limit = Inf),
    n_opened = check_integer(n_opened, "n_opened", call),
    host = check_host(host, call),
    game = "Monty Hall"
  )
  checked <- native_check_monty(setup)
  checked$observed <- observed
  from_engine(checked, call)
  setup$n_doors <- as.integer(setup$n_doors)
  if (!is.null(prior)) {
    setup$prior <- check_prior(prior, setup$n_doors, call)
  }
  if (!is.null(pick)) {
    setup$pick <- check_door(pick, "pick", call, setup$n_doors)
  }
  if (is.function(host)) {
    setup$q <- if (setup$host == "biased") attr(host, "q")
    setup$host_weights <- tabulate_host(host, setup, call)
  }
  n_prizes <- check_integer(n_prizes, "n_prizes", call)
  if (n_prizes > 1) {
    setup$n_prizes <- n_prizes
    from_engine(native_check_monty(setup), call)
  }
  setup
}

count_prizes <- function(setup) {
  setup[["n_prizes"]] %||% 1L
}

check_prize_doors <- function(prize, setup, call) {
  n <- count_prizes(setup)
  if (is.null(prize)) {
    return(integer())
  }
  wanted <- if (n == 1) "a door" else paste(n, "different doors")
  if (is_whole(prize) && length(prize) > n) {
    hint <- "For several prizes, give {.arg n_prizes} too."
    abort_argument(prize, "prize", wanted, call, hint)
  }
  doors <- check_among(prize, setup$n_doors, "prize", wanted, call, n)
  if (anyDuplicated(doors)) {
    abort_argument(prize, "prize", wanted, call)
  }
  doors
}

check_door <- function(door, arg, call, n_doors = 3, n = 1) {
  check_among(door, n_doors, arg, "a door", call, n)
}

# Equal probabilities are the default, so they are returned as NULL. A seed then
# gives the same games as it does with no prior.
check_prior <- function(prior, n_doors, call) {
  if (!are_weights(prior, n_doors)) {
    wanted <- describe_weights("a probability", n_doors)
    abort_argument(prior, "prior", wanted, call)
  }
  if (!in_door_order(prior)) {
    abort(
      "argument",
      c(
        "The names of {.arg prior} are not the doors in order.",
        i = "Give the probability of door 1 first, then door 2, and so on."
      ),
      call
    )
  }
  total <- sum(as.double(prior))
  if (abs(total - 1) > 1e-8) {
    inform(
      "rescaled",
      paste0(
        "`prior` adds up to ",
        describe(total),
        " and not to 1, so each value was divided by that total."
      )
    )
  }
  if (any(prior != prior[[1]])) as_probabilities(prior)
}

describe_monty <- function(setup) {
  prior <- setup[["prior"]]
  settings <- c(
    paste(format_count(setup$n_doors), "doors"),
    paste(format_count(setup$n_opened), "opened"),
    if (count_prizes(setup) > 1) paste(format_count(setup$n_prizes), "prizes"),
    describe_host(setup),
    if (!is.null(setup[["pick"]])) paste("pick", setup$pick),
    if (length(prior) > 5) {
      "unequal prior"
    } else if (length(prior) > 0) {
      paste("prior", paste(format_setting(prior), collapse = " "))
    }
  )
  paste0(setup$game, " (", toString(settings), ")")
}

describe_host <- function(setup) {
  switch(
    setup$host,
    biased = paste("biased host with q =", format_setting(setup$q)),
    custom = "your own host",
    paste(setup$host, "host")
  )
}

format_setting <- function(x) {
  vapply(x, format, "", digits = 4, decimal.mark = ".")
}
