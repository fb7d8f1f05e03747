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
