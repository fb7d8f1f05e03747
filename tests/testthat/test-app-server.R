test_that("monty_app() makes an app, and checks its arguments", {
  skip_without_app()
  expect_s3_class(monty_app(seed = "098765401"), "shiny.appobj")
  expect_error(monty_app(1), "by name", class = "chancegames_error_argument")
  expect_error(monty_app(sed = 1), "seed", class = "chancegames_error_argument")
  expect_error(monty_app(seed = "x"), class = "chancegames_error_argument")
})

test_that("missing packages are named, with the way to install them", {
  expect_error(
    check_app_packages(c("stats", "absent.one", "absent.two"), NULL),
    'install.packages(c("absent.one", "absent.two"))',
    fixed = TRUE,
    class = "chancegames_error_package"
  )
})

test_that("each round is the engine's game, shown and counted truly", {
  lines <- app_lines()
  gifts <- function(visit) {
    vapply(visit_view(visit, lines)$doors, `[[`, "", "gift")
  }
  visit <- new_visit(1)
  rounds <- NULL
  for (i in 1:60) {
    pick <- i %% 3 + 1
    strategy <- c("stay", "switch")[[i %% 2 + 1]]
    offer <- after_moves(visit, "deal", pick)
    game <- play_monty(pick, strategy, seed = offer$round_seed)
    visit <- after_moves(offer, game$final)
    expect_identical(visit$game, game)
    expect_identical(which(gifts(offer) != ""), game$opened)
    expect_identical(which(gifts(visit) == "car"), game$prize)
    expect_identical(gifts(visit)[game$opened], gifts(offer)[game$opened])
    expect_length(intersect(gifts(visit), names(app_gifts)), 3)
    rounds <- rbind(rounds, data.frame(strategy, game[c("won", "prize")]))
  }
  expect_setequal(rounds$prize, 1:3)
  expect_equal(visit$played, c(stay = 30, switch = 30))
  expect_equal(visit$wins, c(tapply(rounds$won, rounds$strategy, sum)))
})

test_that("malformed and stale moves change nothing, at any stage", {
  doors <- list(0, 4, -1, 1.5, NA, NaN, "1", TRUE, 1:2, list(1), NULL)
  path <- list("deal", 1, 1)
  for (visit in Reduce(after_moves, path, new_visit(1), accumulate = TRUE)) {
    step <- visit$step
    moves <- c(
      list(NULL, 1, "deal", list(), list(1, 2), c(door = 1, step = step)),
      lapply(doors, function(door) list(door = door, step = step)),
      lapply(list("yes", NA, 1, FALSE), function(x) {
        list(deal = x, step = step)
      }),
      lapply(
        list(step - 1, step + 1, NULL, NA, format(step), list(step)),
        function(step) list(door = 1, deal = TRUE, step = step)
      )
    )
    expect_identical(
      unique(lapply(moves, make_move, visit = visit)),
      list(visit)
    )
  }
})

test_that("moves out of turn change nothing", {
  splash <- new_visit(1)
  pick <- after_moves(splash, "deal")
  offer <- after_moves(pick, 1)
  reveal <- after_moves(offer, 1)
  expect_identical(after_moves(splash, 1, 2, 3), splash)
  expect_identical(after_moves(pick, "deal"), pick)
  expect_identical(after_moves(offer, "deal", offer$game$opened), offer)
  expect_identical(after_moves(reveal, 1, 2, 3), reveal)
})

test_that("the view at the offer does not depend on the prize", {
  twins <- lapply(twin_seeds(), foresee)
  views <- lapply(twins, visit_view, app_lines())
  expect_false(twins[[1]]$game$prize == twins[[2]]$game$prize)
  expect_identical(views[[1]], views[[2]])
})

# The visit after five games, and what the simulations said.
play_session <- function(seed, simulate = FALSE) {
  result <- new.env()
  # testServer() runs this among the server's own variables.
  steps <- quote({
    for (i in 1:5) {
      for (move in list(list(deal = TRUE), list(door = 1), list(door = 1))) {
        session$setInputs(move = c(move, step = visit()$step))
      }
      if (simulate && i <= 2) {
        session$setInputs(simulate = i)
        result$said <- c(result$said, output$simulated)
      }
    }
    result$visit <- visit()
  })
  rlang::inject(shiny::testServer(app_server(seed), !!steps))
  as.list(result)
}

test_that("a seed repeats a session, and simulating leaves the games alone", {
  skip_without_app()
  first <- play_session(7, simulate = TRUE)
  expect_equal(first$visit$played, c(stay = 5, switch = 0))
  expect_match(first$said, "^Staying won 3.., and switching 6..[.]$")
  expect_length(unique(first$said), 2)
  expect_identical(play_session(7, simulate = TRUE), first)
  expect_identical(play_session(7)$visit, first$visit)
  expect_false(identical(play_session(8)$visit, first$visit))
})

test_that("a seeded app leaves R's generator as it was", {
  skip_without_app()
  withr::local_seed(1)
  before <- globalenv()$.Random.seed
  monty_app(seed = 7)
  play_session(7, simulate = TRUE)
  expect_identical(globalenv()$.Random.seed, before)
})

test_that("unseeded visits differ, and follow set.seed()", {
  skip_without_app()
  withr::local_seed(1)
  first <- play_session(NULL)
  expect_false(identical(play_session(NULL), first))
  set.seed(1)
  expect_identical(play_session(NULL), first)
})

test_that("every line has a recording, and the assets are small", {
  spoken <- paste0("say-", rownames(app_lines()))
  expect_setequal(app_sounds(), c("door", "win", "lose", spoken))
  sums <- tools::md5sum(list.files(app_file("sounds"), full.names = TRUE))
  expect_identical(anyDuplicated(sums), 0L)
  files <- list.files(app_file(), recursive = TRUE, full.names = TRUE)
  expect_lt(sum(file.size(files)), 600000)
})
