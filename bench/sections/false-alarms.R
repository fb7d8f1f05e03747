# How often check_play_cl() fails a right game. Only a game that spins in a way
# that the checker does not know can be failed, so these all do. A thousandth is
# too rare to measure, so the same tests also run with a far looser bound.

sections$`false-alarms` <- function() {
  students <- new.env()
  sys.source("tests/testthat/helper-checker.R", students)
  inside <- asNamespace("chancegames")
  verdict <- function(seed, alpha) {
    styles <- students$odd_styles
    n_players <- seed %% 3 + 1
    style <- styles[[seed %% length(styles) + 1]]
    game <- students$student_game(n_players, spinning = style)
    student <- inside$local_student(
      list(play_cl = game),
      list(play_cl = quote(game)),
      environment()
    )
    set.seed(seed)
    prepared <- inside$prepare_cl(n_players, 6, standard_board(), cl_rules())
    seconds <- list(call = 10, run = Inf)
    trial <- inside$new_trial(
      list(prepared),
      6,
      inside$draw_seeds(100),
      seconds
    )
    inside$check_trials(student, list(trial), NULL, alpha)[[1]]$ok
  }
  row <- function(alpha) {
    ok <- vapply(seq_len(sized(210, 2)), verdict, TRUE, alpha)
    data.frame(
      Bound = format(alpha),
      Checks = length(ok),
      Failed = sum(ok %in% FALSE),
      `No verdict` = sum(is.na(ok)),
      check.names = FALSE
    )
  }
  report(
    "False alarms: right games that spin in unknown ways, 100 games a check",
    lapply(c(0.001, 0.2), row)
  )
}
