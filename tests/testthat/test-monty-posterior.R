test_that("posteriors have the known values", {
  switching <- function(...) {
    c(
      posterior_monty(1, 2, ...)$posterior[3],
      posterior_monty(1, 3, ...)$posterior[2]
    )
  }
  expect_equal(switching(), c(2 / 3, 2 / 3))
  expect_equal(switching(host = "crawl"), c(1 / 2, 1))
  expect_equal(switching(host = "fall"), c(1 / 2, 1 / 2))
  expect_equal(switching(host = "devilish"), c(0, 0))
  expect_equal(switching(host = "angelic"), c(1, 1))
  expect_equal(switching(host = biased_host(0.8)), c(1 / 1.2, 1 / 1.8))
  expect_equal(switching(prior = c(0.5, 0.3, 0.2)), c(4 / 9, 6 / 11))
  expect_named(
    posterior_monty(1, 3),
    c("door", "prior", "likelihood", "posterior")
  )
})

test_that("every observation agrees with a plain-R count of the games", {
  for (setup in Filter(function(x) !is.null(x$pick), monty_setups())) {
    games <- do.call(reference_monty, setup)
    args <- setup[c("pick", "n_doors", "host", "prior")]
    for (opened in unique(games$opened)) {
      rows <- games[vapply(games$opened, identical, TRUE, opened), ]
      joint <- rows$prob * rows$offered
      posterior <- function() {
        do.call(posterior_monty, c(args, list(opened = rev(opened))))
      }
      if (sum(joint) == 0) {
        expect_refusal(posterior(), "impossible", "impossible")
      } else {
        expect_equal(
          unname(c(posterior())[-1]),
          list(setup$prior, rows$chance * rows$offered, joint / sum(joint))
        )
      }
    }
  }
})

test_that("the posterior is right even when the likelihoods underflow", {
  expect_warning(
    doors <- posterior_monty(1, 5001:10000, n_doors = 10000),
    class = "chancegames_warning_underflow"
  )
  expect_equal(doors$posterior[1:2], c(1, 9999 / 4999) / 10000)
})

test_that("a posterior says what it is conditional on, and a part does not", {
  posterior <- posterior_monty(1, 3, host = "crawl")
  expect_snapshot(posterior)
  expect_identical(
    posterior[2, c(1, 4)],
    data.frame(door = 2L, posterior = 1, row.names = 2L)
  )
  stacked <- rbind(posterior, posterior_monty(1, 2))
  expect_false(any(grepl("crawl", capture.output(stacked))))
  expect_refusal(autoplot(stacked), "argument", "changed")
})

test_that("a bad observation is explained", {
  expect_snapshot(error = TRUE, {
    posterior_monty(1)
    posterior_monty(NULL, 2)
    posterior_monty(1, 1)
    posterior_monty(1, 4)
    posterior_monty(1, c(2, 2), n_doors = 5)
    posterior_monty(1, 2:3)
    posterior_monty(1, 4, n_doors = 4, host = "crawl")
  })
})
