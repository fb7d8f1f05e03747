simulate_watched <- function(n_games, source, report) {
  prepared <- prepare_cl(1, 6, standard_board(), cl_rules())
  prototype <- prepared$prototypes$counted
  native_simulate(
    prepared$engine,
    prototype,
    n_games,
    NULL,
    6L,
    2L,
    source,
    report
  )
}

test_that("a jump out of the progress bar unwinds the engine, and R goes on", {
  for (source in c("chacha", "fresh_keys", "r")) {
    stop_now <- function(done) rlang::abort("50% sure", "mine", done = done)
    error <- expect_error(
      from_engine(
        simulate_watched(1e12, source, stop_now),
        NULL
      ),
      class = "mine"
    )
    expect_gt(error$done, 0)
  }
  expect_identical(play_cl(rng = "r", seed = 5)$turns, 28L)
})

test_that("progress reports do not disturb R's generator", {
  withr::local_preserve_seed()
  withr::defer(RNGkind("default"))
  # The engine steps the first kind itself, and calls R for the second.
  for (kind in c("Mersenne-Twister", "Knuth-TAOCP-2002")) {
    n_reports <- 0
    reload <- function(done) {
      n_reports <<- n_reports + 1
      sample.int(1, 0)
    }
    n_games <- 5e4
    while (n_reports == 0 && n_games < 1e7) {
      n_games <- 2 * n_games
      set.seed(1, kind)
      run <- simulate_watched(n_games, "r", reload)
    }
    expect_gt(n_reports, 0)
    state <- .Random.seed
    set.seed(1)
    # A draw for every turn, in one piece.
    n_spins <- sum(run$lengths$total_turns * run$lengths$n)
    sample.int(6, n_spins, replace = TRUE)
    expect_identical(.Random.seed, state)
  }
})

test_that("progress reports do not disturb the drawing of keys", {
  withr::local_preserve_seed()
  n_reports <- 0
  reload <- function(done) {
    n_reports <<- n_reports + 1
    sample.int(1, 0)
  }
  n_games <- 5e4
  while (n_reports == 0 && n_games < 2e6) {
    n_games <- 2 * n_games
    set.seed(1)
    simulate_watched(n_games, "fresh_keys", reload)
  }
  expect_gt(n_reports, 0)
  state <- .Random.seed
  set.seed(1)
  stats::runif(16 * n_games)
  expect_identical(.Random.seed, state)
})

test_that("a long call shows a progress bar", {
  withr::local_options(cli.progress_show_after = 0, cli.dynamic = FALSE)
  seen <- tryCatch(
    simulate_monty(1e12, keep_games = FALSE),
    message = conditionMessage
  )
  expect_match(seen, "Playing games")
})

test_that("Ctrl-C is an ordinary interrupt", {
  skip_on_cran()
  skip_without_ctrl_c()
  result <- in_new_session(function() {
    set.seed(1)
    state <- .Random.seed
    setTimeLimit(elapsed = 60)
    system(sprintf("sleep 1 && kill -INT %d", Sys.getpid()), wait = FALSE)
    caught <- tryCatch(
      simulate_cl(1e12, keep_games = FALSE, seed = 2),
      interrupt = class
    )
    list(
      caught[[1]],
      identical(state, .Random.seed),
      play_cl(rng = "r", seed = 5)$turns
    )
  })
  expect_identical(result, list("interrupt", TRUE, 28L))
})

test_that("running out of memory is a classed error", {
  result <- in_new_session(function() {
    mem.maxVSize(300)
    list(
      tryCatch(simulate_cl(5e7), error = class)[[1]],
      play_cl(rng = "r", seed = 5)$turns
    )
  })
  expect_identical(result, list("chancegames_error_memory", 28L))
})
