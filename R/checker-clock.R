# Stops a game that never ends, without stopping one that is only slow.

# `longest` is the length of a long right game.
new_clock <- function(time_limit, longest) {
  unit <- 1 + longest * 2e-5
  rlang::new_environment(list(
    fixed = !is.null(time_limit),
    seconds = time_limit %||% unit,
    unit = unit,
    longest = longest,
    deadline = Inf
  ))
}

start_clock <- function(clock, seconds) {
  clock$deadline <- proc.time()[["elapsed"]] + seconds
  # The margin makes sure that R's error comes after the deadline.
  setTimeLimit(elapsed = seconds + 0.01, transient = TRUE)
}

stop_clock <- function() {
  setTimeLimit(transient = TRUE)
}

time_left <- function(clock) {
  clock$deadline - proc.time()[["elapsed"]]
}

# R cannot resume a game that ran out of time, so it is played again with more.
# How many numbers it drew tells a runaway from a game that is getting on.
play_patiently <- function(fun, seed, clock) {
  first <- play_once(fun, seed, clock, clock$seconds)
  if (first$ending != "late" || clock$fixed) {
    return(first)
  }
  again <- function(units) {
    if (units * clock$unit <= clock$seconds) {
      return(first)
    }
    clock$seconds <- units * clock$unit
    play_once(fun, seed, clock, clock$seconds)
  }
  drew_under <- function(game, n) {
    set.seed(seed)
    game$mark %in% stats::runif(min(n, 1e7))
  }
  if (!drew_under(first, 1e4 + 50 * clock$longest)) {
    second <- again(2)
    # One large block of spins, drawn in advance, is no runaway.
    if (second$ending != "late" || second$mark != first$mark) {
      return(second)
    }
  }
  before <- clock$seconds
  second <- again(8)
  getting_on <- second$ending == "late" &&
    (second$mark != first$mark || clock$seconds == before) &&
    drew_under(second, 10 + 3 * clock$longest)
  if (getting_on) again(40) else second
}

# R's time limit is an error that comes once, so try() would swallow it, and it
# does not cut a sleep short. This returns a copy of `fun` for which, and for
# whose helpers, those functions watch the clock.
guard_function <- function(fun, clock) {
  guards <- clock_guards(clock)
  originals <- copies <- list()
  needed <- FALSE
  guard <- function(f) {
    known <- Position(function(other) identical(other, f), originals)
    if (!is.na(known)) {
      return(copies[[known]])
    }
    home <- environment(f)
    mask <- new.env(parent = home)
    originals <<- c(originals, f)
    environment(f) <- mask
    copies <<- c(copies, f)
    for (name in unique(all.names(body(f)))) {
      helper <- tryCatch(get0(name, home, "function"), error = \(cnd) NULL)
      if (name %in% names(guards) && identical(helper, baseenv()[[name]])) {
        mask[[name]] <- guards[[name]]
        needed <<- TRUE
      } else if (is_home_made(helper, name, home)) {
        mask[[name]] <- guard(helper)
      }
    }
    f
  }
  guarded <- if (rlang::is_closure(fun)) guard(fun)
  if (needed) guarded else fun
}

# Whether `name` is a function from outside any package, and nothing else.
is_home_made <- function(helper, name, home) {
  rlang::is_closure(helper) &&
    !isNamespace(environment(helper)) &&
    identical(get0(name, home), helper)
}

clock_guards <- function(clock) {
  leave_if_late <- function() {
    if (time_left(clock) <= 0) {
      stop_clock()
      # Not an error, so that a student's handlers let it pass.
      signalCondition(rlang::cnd("chancegames_late", message = "Out of time."))
    }
  }
  watched <- function(catcher) {
    function(...) {
      on.exit(leave_if_late())
      catcher(...)
    }
  }
  list(
    try = watched(try),
    tryCatch = watched(tryCatch),
    Sys.sleep = function(time) {
      Sys.sleep(min(time, max(time_left(clock), 0) + 0.002))
      leave_if_late()
    }
  )
}
