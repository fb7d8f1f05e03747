changing <- function(field, value) {
  value <- substitute(value)
  show_maker(judge = \(show) replace(show, field, list(eval(value, show))))
}

test_that("right shows pass, in any of the usual forms", {
  loosely <- show_maker(judge = function(show) {
    cat("Behind the scenes...\n")
    show$prizes <- factor(toupper(show$prizes))
    show$picks <- c(first = show$picks[[1]] + 0, second = show$picks[[2]])
    show$right <- as.data.frame(as.list(rev(show$right)))
    names(show$right)[[1]] <- "Fred.third"
    c(rev(show), extra = 1)
  })
  for (fun in list(show_maker(), play_big_deal, loosely)) {
    check <- expect_silent(check_big_deal(fun, n_games = 500, seed = 1))
    expect_true(check$ok)
    expect_identical(check$problems, character())
  }
})

wrong_shows <- list(
  "exactly one curtain" = show_maker(deal = \() sample(3, replace = TRUE)),
  "both contestants pick" = show_maker(pick = \(rank) sample(3, 2, TRUE)),
  "has the grand prize" = show_maker(open = \(rank, picks) picks[[1]]),
  "nobody picked" = show_maker(open = \(rank, picks) which(rank == 3)),
  "better of the two" = show_maker(open = function(rank, picks) {
    picks[rank[picks] != 1][[1]]
  }),
  "Jane always shouts to switch" = changing(
    "right",
    replace(right, 1, right[[2]])
  ),
  "Betty always shouts to stay" = changing("right", replace(right, 2, TRUE)),
  "Frank guessed" = changing(
    "right",
    replace(right, 3, prizes[frank] == "grand")
  ),
  "so Fred shouts" = changing("right", replace(right, 4, !right[[4]])),
  "Draw the prizes so" = show_maker(deal = \() (1:3 + sample(3, 1)) %% 3 + 1),
  "Draw the prizes so that" = show_maker(deal = \() sample(3, prob = 3:1)),
  "Draw the picks so" = show_maker(pick = \(rank) sort(sample(3, 2))),
  "Draw Frank's guess so" = show_maker(guess = \(rank, picks) sample(2, 1)),
  "the picks and Frank's guess ind" = show_maker(guess = \(rank, picks) {
    sample(picks, 1)
  }),
  "the prizes and the picks ind" = show_maker(pick = \(rank) {
    sample(which(rank < 3))
  }),
  "the prizes and the picks and" = show_maker(guess = function(rank, picks) {
    (which(rank == 1) + picks[[1]]) %% 3 + 1
  }),
  "set.seed" = show_maker(deal = \() set.seed(1) %||% sample(3)),
  "stopped with the error" = show_maker(deal = \() stop("{oops}")),
  "It must return `list" = \() "a show",
  "as `prizes`" = changing("prizes", 1:3),
  "as `picks`" = changing("picks", picks[[1]]),
  "as `opened`" = changing("opened", 4),
  "field called `frank`" = changing("frank", NULL),
  "as `right`" = changing("right", unname(right))
)

test_that("each wrong show fails, and is told why", {
  for (reason in names(wrong_shows)) {
    check <- check_big_deal(wrong_shows[[reason]], n_games = 600, seed = 1)
    expect_false(check$ok, label = reason)
    expect_match(check$problems, reason, fixed = TRUE, all = FALSE)
  }
})

test_that("the code in a report shows the mistake", {
  my_show <- wrong_shows[["both contestants pick"]]
  check <- check_big_deal(my_show, n_games = 50, seed = 1)
  show <- withr::with_preserve_seed(eval(parse(text = check$replay[[1]])))
  expect_identical(show$picks[[1]], show$picks[[2]])
  expect_identical(as.data.frame(check)$seed, check$seed)
})

test_that("the tests of evenness fail at most one right function in 1,000", {
  # The exact chance of each count's alarm, added over all the counts.
  for (n in c(1, 30, 200, 2000, 1e5)) {
    alarms <- sapply(c(6, 6, 3, 36, 18, 18, 108), function(cells) {
      alarm <- binomial_p(0:n, n, 1 / cells) <= lab_false_alarms / 7 / cells
      cells * sum(dbinom(0:n, n, 1 / cells)[alarm])
    })
    expect_lte(sum(alarms), 1e-3)
  }
  withr::local_seed(1)
  shows <- replicate(5000, show_maker()(), simplify = FALSE)
  shows <- unique(shows)
  expect_length(shows, 108)
  alarms <- replicate(
    150,
    length(uneven_findings(sample(shows, 300, TRUE), ""))
  )
  expect_lte(sum(alarms > 0), 1)
})

right_door <- function(prize, pick) {
  doors <- setdiff(1:3, c(prize, pick))
  doors[sample(length(doors), 1)]
}

test_that("right hosts pass, whatever they call their arguments", {
  expect_true(check_monty(get_other_door, can_open_door, seed = 1)$ok)
  reordered <- \(door, prize, pick) !door %in% c(prize, pick)
  expect_true(check_monty(right_door, reordered, seed = 2)$ok)
  renamed <- \(a, b, c) c != a && c != b
  expect_true(check_monty(\(x, y) right_door(x, y), renamed, seed = 3)$ok)
})

test_that("each wrong host fails, and is told why", {
  free <- \(prize, pick) setdiff(1:3, c(prize, pick))
  hosts <- list(
    "as `sample(1:" = \(prize, pick) sample(free(prize, pick), 1),
    "must choose at random" = \(prize, pick) free(prize, pick)[[1]],
    "equally likely" = function(prize, pick) {
      if (runif(1) < 0.6) min(free(prize, pick)) else max(free(prize, pick))
    },
    "the door with the prize" = \(prize, pick) sample(setdiff(1:3, pick), 1),
    "the player's pick" = \(prize, pick) sample(setdiff(1:3, prize), 1),
    "must return one door" = free,
    "from 1 to 3" = \(prize, pick) 6 - prize - pick,
    "set.seed" = \(prize, pick) set.seed(1) %||% right_door(prize, pick),
    "unused argument" = \(prize) 1
  )
  for (reason in names(hosts)) {
    check <- check_monty(hosts[[reason]], seed = 1)
    expect_false(check$ok, label = reason)
    expect_match(check$problems, reason, fixed = TRUE)
  }
  rules <- list(
    "never opens the door with" = \(pick, prize, door) door != pick,
    "never opens the player's" = \(pick, prize, door) door != prize,
    "host can open it" = \(pick, prize, door) {
      door == 6 - pick - prize && pick != prize
    },
    "return TRUE or FALSE" = \(pick, prize, door) if (door != pick) TRUE
  )
  for (reason in names(rules)) {
    check <- check_monty(\(prize, pick) 0, rules[[reason]], seed = 1)
    expect_match(check$problems[[1]], reason, fixed = TRUE)
  }
})

test_that("a function that never returns is a problem, and not a hang", {
  endless <- function(...) {
    repeat {
      NULL
    }
  }
  expect_match(
    check_big_deal(endless, time_limit = 0.1)$problems,
    "did not return"
  )
  expect_match(
    check_monty(endless, time_limit = 0.1)$problems,
    "did not return"
  )
})

test_that("a check with a seed leaves R's generator alone", {
  withr::local_seed(1)
  before <- .Random.seed
  check_big_deal(show_maker(), n_games = 5, seed = 1)
  check_monty(\(prize, pick) sample(3, 1), seed = 1)
  expect_identical(.Random.seed, before)
})

test_that("the reports read well", {
  my_show <- changing("right", replace(right, 3, prizes[frank] == "grand"))
  sorted <- wrong_shows[["Draw the picks so"]]
  my_door <- \(prize, pick) sample(setdiff(1:3, c(prize, pick)), 1)
  expect_snapshot({
    check_big_deal(my_show, n_games = 200, seed = 1)
    check_big_deal(sorted, n_games = 200, seed = 1)
    check_monty(my_door, \(pick, prize, door) door != pick, seed = 1)
    check_monty(right_door, seed = 1)
  })
})

test_that("a lab's starter knits as it is, and overwrites nothing", {
  skip_without_pandoc()
  dir <- file.path(withr::local_tempdir(), "new folder")
  for (lab in c("big-deal", "monty-hall")) {
    expect_message(
      path <- use_lab(lab, dir),
      class = "chancegames_message_written"
    )
    page <- expect_no_warning(knit_file(path))$page
    expect_match(page, "Check of a [A-Za-z ]+: failed")
    expect_no_match(page, "2/3|sample[(]")
    writeLines("My work", path)
    expect_error(use_lab(lab, dir), class = "chancegames_error_file")
    expect_identical(readLines(path), "My work")
  }
})

test_that("functions given in the wrong order are refused", {
  expect_error(check_monty(can_open_door, right_door), "in this order")
})
