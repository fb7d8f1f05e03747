# Each job takes a seed. They live in the base environment, so that a worker
# gets nothing from this session but the function.
jobs <- local(envir = new.env(parent = baseenv()), {
  list(
    cl = \(seed) chancegames::simulate_cl(5000, 2, threads = 2, seed = seed),
    show = \(seed) chancegames::simulate_big_deal(5000, seed = seed),
    game = \(seed) chancegames::play_cl(2, seed = seed),
    same_seed = \(seed) chancegames::simulate_cl(5000, seed = 1),
    failing = \(seed) {
      if (seed == 3) {
        stop("no {luck} at 100%")
      }
      chancegames::simulate_cl(10, seed = seed)
    }
  )
})

# `map(seeds, job)` runs the job on workers, and returns a list.
expect_workers_bind <- function(map) {
  for (job in jobs[c("cl", "show", "game")]) {
    # expect_identical() would take minutes to describe a difference.
    testthat::expect_true(identical(
      bind_games(map(1:4, job)),
      bind_games(lapply(1:4, job))
    ))
  }
  testthat::expect_error(
    bind_games(map(1:4, jobs$same_seed)),
    class = "chancegames_error_repeated"
  )
  failed <- suppressWarnings(map(1:4, jobs$failing))
  error <- testthat::expect_error(
    bind_games(failed),
    "error from a worker",
    class = "chancegames_error_argument"
  )
  text <- conditionMessage(error)
  testthat::expect_match(text, "no {luck} at 100%", fixed = TRUE)
}

fork <- function(seeds, job) parallel::mclapply(seeds, job, mc.cores = 2)

test_that("forked workers' parts bind", {
  skip_on_os("windows")
  expect_workers_bind(fork)
})

test_that("workers can be forked after the parent has used threads", {
  skip_on_os("windows")
  job <- \(seed) simulate_cl(3e5, keep_games = FALSE, threads = 2, seed = seed)
  in_parent <- bind_games(lapply(1:2, job))
  expect_identical(bind_games(fork(1:2, job)), in_parent)
})

test_that("forked workers with no seed play different games", {
  skip_on_os("windows")
  set.seed(1)
  expect_no_warning(sim <- bind_games(fork(1:4, \(i) simulate_cl(1000))))
  expect_identical(sim$n_games, 4000)
})

test_that("a forked worker that delivers nothing is reported", {
  expect_error(
    bind_games(list(simulate_cl(5), NULL)),
    "worker",
    class = "chancegames_error_argument"
  )
})

test_that("mirai daemons' parts bind", {
  skip_if_not_installed("mirai")
  withr::local_envvar(
    R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep)
  )
  mirai::daemons(2)
  withr::defer(mirai::daemons(0))
  expect_workers_bind(function(seeds, job) {
    tasks <- lapply(seeds, function(seed) {
      mirai::mirai(
        {
          # Daemons start with L'Ecuyer's generator, which seeds other games.
          RNGkind("Mersenne-Twister")
          job(seed)
        },
        job = job,
        seed = seed,
        .timeout = 120000
      )
    })
    lapply(tasks, \(task) mirai::call_mirai(task)$data)
  })
})
