# The questions that an assignment asks of each run.

# The statistics of summary(), in the order of the homework's questions.
key_statistics <- c(
  c("min_turns", "win_prob_1", "win_prob_2", "win_prob_3", "p_min", "p_close"),
  c("max_turns", "likeliest_square", "runner_up_square", "min_possible"),
  c("mean_turns", "sd_turns", "median_turns", "mean_rounds", "p_finish"),
  "p_shorter"
)

# Whether question 5 is asked.
compares_runs <- function(assignment) {
  all(c(1, 3) %in% assignment$n_players)
}

# The questions of each run.
answer_cells <- function(assignment) {
  asked <- lapply(assignment$n_players, function(n) {
    c(
      "min_turns",
      paste0("win_prob_", seq_len(n)),
      c("p_min", "p_close", "max_turns", "likeliest_square"),
      if (n == 3 && compares_runs(assignment)) "p_shorter",
      names(assignment$questions)
    )
  })
  new_frame(
    n_players = rep(assignment$n_players, lengths(asked)),
    statistic = unlist(asked)
  )
}

# The answer to each of a teacher's own questions, about one run's `games`.
ask_questions <- function(questions, games, call) {
  vapply(names(questions), FUN.VALUE = 1, function(name) {
    refuse <- function(problem, ...) {
      abort(
        "argument",
        paste("The answer to {.field {name}}", problem),
        call,
        ...
      )
    }
    state <- \() globalenv()[[".Random.seed"]]
    before <- state()
    value <- withCallingHandlers(
      questions[[name]]$answer(games),
      error = \(cnd) refuse("stopped with an error.", parent = cnd)
    )
    if (!identical(state(), before)) {
      refuse("draws random numbers, so it has no one right value.")
    }
    if (length(value) != 1 || !(is.numeric(value) || is.logical(value))) {
      refuse("must be one number, not {describe(value)}.")
    }
    if (is.finite(value)) as.double(value) else NA_real_
  })
}

simulate_setup <- function(setup, n_games, ...) {
  arguments <- c(list(n_games = n_games, threads = 1, ...), setup)
  quietly(with_default_seed(1, do.call(simulate_cl, arguments)))
}
