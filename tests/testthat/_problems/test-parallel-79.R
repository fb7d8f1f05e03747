# Extracted from test-parallel.R:79

# setup ------------------------------------------------------------------------
library(testthat)
test_env <- simulate_test_env(package = "chancegames", path = "..")
attach(test_env, warn.conflicts = FALSE)

# prequel ----------------------------------------------------------------------
jobs <- local(envir = new.env(parent = baseenv()), {
  list(
    cl = \(seed) chancegames::simulate_cl(5000, 2, threads = 2, seed = seed),
    show = \(seed) chancegames::simulate_big_deal(5000, seed = seed),
    game = \(seed) chancegames::play_cl(2, seed = seed),
    same_seed = \(seed) chancegames::simulate_cl(5000, seed = 1),
    failing = \(seed) {
      if (seed == 3) stop("no {luck} at 100%")
      chancegames::simulate_cl(10, seed = seed)
    }
  )
})
expect_workers_bind <- function(map) {
  for (job in jobs[c("cl", "show", "game")]) {
    testthat::expect_identical(
      bind_games(map(1:4, job)),
      bind_games(lapply(1:4, job))
    )
  }
  testthat::expect_warning(
    bind_games(map(1:4, jobs$same_seed)),
    class = "chancegames_warning_repeated"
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

# test -------------------------------------------------------------------------
skip_if_not_installed("mirai")
withr::local_envvar(
    R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep)
  )
mirai::daemons(2)
withr::defer(mirai::daemons(0))
expect_workers_bind(function(seeds, job) {
    tasks <- lapply(seeds, function(seed) {
      mirai::mirai(job(seed), job = job, seed = seed, .timeout = 120000)
    })
    lapply(tasks, \(task) mirai::call_mirai(task)$data)
  })
