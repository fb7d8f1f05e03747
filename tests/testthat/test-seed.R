random_calls <- alist(
  play_cl(2),
  play_cl(rng = "r"),
  simulate_cl(50),
  make_random_board(),
  play_monty(n_doors = 50, n_opened = 9),
  simulate_monty(50),
  simulate_big_deal(50),
  play_big_deal(),
  get_other_door(1, 1)
)

with_argument <- function(call, seed) {
  call$seed <- seed
  eval(call)
}

test_that("seed = s is set.seed(s), and leaves R's generator alone", {
  withr::local_preserve_seed()
  for (call in random_calls) {
    set.seed(98765401)
    expected <- eval(call)
    state <- .Random.seed
    expect_identical(with_argument(call, "098765401"), expected)
    expect_identical(.Random.seed, state)
    rm(".Random.seed", envir = globalenv())
    expect_identical(with_argument(call, 98765401), expected)
    expect_false(exists(".Random.seed", globalenv()))
  }
})

test_that("every RNGkind() governs, and calls in a row differ", {
  withr::local_preserve_seed()
  withr::defer(RNGkind("default"))
  for (kind in c("L'Ecuyer-CMRG", "Knuth-TAOCP-2002", "Wichmann-Hill")) {
    set.seed(1, kind)
    first <- simulate_cl(50)
    expect_false(identical(simulate_cl(50), first))
    expect_identical(simulate_cl(50, seed = 1), first)
  }
})

test_that("the key is sixteen draws", {
  withr::local_seed(1)
  play_cl()
  after <- runif(1)
  set.seed(1)
  expect_identical(after, runif(17)[[17]])
})

test_that("other arguments are evaluated before the seed is set", {
  withr::local_seed(7)
  board <- make_random_board()
  state <- .Random.seed
  set.seed(7)
  expect_identical(
    play_cl(board = make_random_board(), seed = 1),
    play_cl(board = board, seed = 1)
  )
  expect_identical(.Random.seed, state)
})

test_that("an error puts the generator back too", {
  withr::local_seed(1)
  state <- .Random.seed
  expect_error(play_monty(1, function(...) stop("oops"), seed = 2), "oops")
  expect_identical(.Random.seed, state)
})

test_that("a time is a seed, as it is to set.seed()", {
  time <- as.POSIXct(1e9, origin = "1970-01-01")
  expect_identical(play_cl(seed = time), play_cl(seed = 1e9))
})

test_that("a seed out of range names the range", {
  for (seed in list(
    1234567890123,
    "1234567890123",
    -2^31,
    NA,
    "abc",
    1:2,
    list(1),
    Inf
  )) {
    expect_refusal(play_cl(seed = seed), "argument", "`seed`.*2,147,483,647")
  }
})

test_that("a batch leaves R's generator exactly where sample.int() would", {
  withr::local_preserve_seed()
  withr::defer(RNGkind("default", "default", "default"))
  kinds <- list(
    c("Mersenne-Twister", "Inversion", "Rejection"),
    c("Mersenne-Twister", "Box-Muller", "Rounding"),
    c("L'Ecuyer-CMRG", "Inversion", "Rejection")
  )
  spinners <- c(
    lapply(c(1, 4, 5, 6, 257), \(n) make_spinner(seq_len(n))),
    list(sum_of_dice())
  )
  # The generator starts at the end of a block of words, and in the middle.
  cases <- expand.grid(spinner = spinners, n_games = c(1, 70), skip = c(0, 600))
  for (kind in kinds) {
    suppressWarnings(RNGkind(kind[[1]], kind[[2]], kind[[3]]))
    for (i in seq_len(nrow(cases))) {
      spinner <- cases$spinner[[i]]
      play <- function(fun, ...) {
        fun(..., 2, spinner, make_board(), rules = cl_rules("win"), rng = "r")
      }
      begin <- function() {
        set.seed(i)
        stats::runif(cases$skip[[i]])
      }
      begin()
      turns <- play(simulate_cl, cases$n_games[[i]])$games$total_turns
      state <- .Random.seed
      begin()
      expect_identical(vapply(turns, \(n) play(play_cl)$total_turns, 1L), turns)
      begin()
      sample.int(length(spinner$faces), sum(turns), TRUE, spinner$prob)
      expect_identical(state, .Random.seed)
    }
  }
})

test_that("a corrupt .Random.seed is R's own error, and does no harm", {
  withr::local_seed(1)
  state <- .Random.seed
  calls <- alist(
    play_cl(),
    play_cl(rng = "r"),
    simulate_cl(10, rng = "r"),
    simulate_monty(10),
    make_random_board()
  )
  for (call in calls) {
    rlang::env_poke(globalenv(), ".Random.seed", state[1:10])
    expect_error(eval(call), "Random.seed")
  }
  rlang::env_poke(globalenv(), ".Random.seed", state)
  expect_identical(play_cl(), play_cl(seed = 1))
})

test_that("a seed gives the same games with any vector instructions, or none", {
  games <- list(
    list(n_players = 2),
    list(3, c(1, 2, 3, 5, 7, 11, 13), homework_board("012345670")),
    list(2, make_spinner(1:6, 6:1), rules = cl_rules("bounce", again_on = 6))
  )
  for (game in games) {
    for (n_games in c(1000, 10000, 40000)) {
      sims <- lapply(c("none", "", native_simd()), function(simd) {
        withr::local_envvar(CHANCEGAMES_SIMD = simd)
        do.call(simulate_cl, c(list(n_games = n_games), game, seed = 1))
      })
      expect_length(unique(sims), 1)
    }
  }
  absent <- setdiff(c("avx2", "neon"), native_simd())[[1]]
  for (simd in c(absent, "{fast}")) {
    withr::local_envvar(CHANCEGAMES_SIMD = simd)
    expect_refusal(simulate_cl(10), "argument", "CHANCEGAMES_SIMD")
  }
})
