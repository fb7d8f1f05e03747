test_that("the bars are the prior, the likelihood and the posterior", {
  plot <- autoplot(posterior_monty(1, 3, prior = c(0.5, 0.3, 0.2)))
  bars <- layers_with(plot, "GeomCol")[[1]]
  expect_equal(
    bars$y[order(bars$PANEL, bars$x)],
    c(0.5, 0.3, 0.2, 0.5, 1, 0, 5 / 11, 6 / 11, 0)
  )
  expect_true(all(
    c("5/11", "6/11") %in% layers_with(plot, "GeomText")[[1]]$label
  ))
})

test_that("the tree has every branch, and marks the observed ones", {
  plot <- autoplot(posterior_monty(1, 3, host = "fall"), "tree")
  expect_equal(plot$data$joint, rep(1 / 6, 6))
  expect_identical(plot$data$seen, c(FALSE, TRUE, FALSE, TRUE, FALSE, FALSE))
  expect_identical(plot$data$action[[6]], "Opens 3: the prize")
  edges <- layers_with(plot, "GeomSegment")[[1]]
  expect_identical(c(nrow(edges), sum(edges$linewidth > 1)), c(9L, 4L))

  for (host in c("standard", "crawl", "fall", "devilish", "angelic")) {
    posterior <- posterior_monty(2, c(1, 3, 4), n_doors = 8, host = host)
    leaves <- autoplot(posterior, "tree")$data
    seen <- leaves[leaves$seen, ]
    expect_lte(nrow(leaves), 20)
    expect_equal(sum(leaves$joint), 1)
    expect_equal(seen$joint / sum(seen$joint), posterior$posterior[seen$prize])
  }
  large <- posterior_monty(1, 2, n_doors = 11)
  expect_refusal(autoplot(large, "tree"), "limit", "10 doors")
})

test_that("the fall host's plots show the one half", {
  expect_equal(
    autoplot(solve_monty(host = "fall"))$data$prob,
    c(2, 2, 3, 3) / 6
  )
  sim <- simulate_monty(2000, host = "fall", seed = 1)
  offered <- sim$games[sim$games$offered, ]
  rates <- autoplot(sim)$data
  expect_equal(rates$exact, c(2, 2, 3, 3) / 6)
  expect_equal(
    c(rates$lower[[4]], rates$upper[[4]]),
    c(prop.test(sum(offered$switch), nrow(offered), correct = FALSE)$conf.int)
  )
  curves <- autoplot(sim, "convergence")$data
  expect_equal(curves$prob[curves$game == 2000], rates$prob)
  expect_identical(nrow(autoplot(solve_monty())$data), 2L)
})

test_that("plots draw without complaint, however few or many the games", {
  withr::local_pdf(NULL)
  own <- simulate_big_deal(50, advisers = own_advisers, seed = 1)
  expect_identical(levels(autoplot(own)$data$strategy), own$strategies)
  expect_silent({
    plot(own, "convergence")
    plot(posterior_monty(1, 2:99, n_doors = 100))
    plot(posterior_monty(1, 3, prior = c(0.5, 0.5, 0)), "tree")
    for (seed in 1:3) {
      sim <- simulate_monty(seed, host = "devilish", seed = seed)
      plot(sim)
      plot(sim, "convergence")
    }
  })
})

test_that("only simple fractions are written as fractions", {
  expect_identical(
    format_fraction(c(0, 1, 2 / 3, 0.3, 0.333, 1e-20)),
    c("0", "1", "2/3", "3/10", "0.333", "1.00e-20")
  )
})

test_that("an exact solution is not advised to keep its games", {
  for (exact in list(solve_monty(), solve_big_deal())) {
    expect_refusal(autoplot(exact, "convergence"), "argument", "plays no games")
  }
})

test_that("the convergence plot's bands end at the intervals of summary()", {
  sim <- simulate_big_deal(200, seed = 1)
  band <- ggplot2::layer_data(autoplot(sim, "convergence"), 1)
  last <- band[band$x == max(band$x), ]
  expect_equal(sort(last$ymin), sort(summary(sim)$lower))
  expect_equal(sort(last$ymax), sort(summary(sim)$upper))
})
