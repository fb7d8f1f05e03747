test_that("monty_app() makes an app, and checks its arguments", {
  skip_without_app()
  expect_s3_class(monty_app(seed = "098765401"), "shiny.appobj")
  expect_error(monty_app(1), "by name", class = "chancegames_error_argument")
  expect_error(monty_app(sed = 1), "seed", class = "chancegames_error_argument")
  expect_error(monty_app(seed = "x"), class = "chancegames_error_argument")
  expect_error(monty_app(class = "A"), class = "chancegames_error_argument")
})

test_that("missing packages are named, with the way to install them", {
  expect_error(
    need_package(c("stats", "absent.one", "absent.two"), "The game", NULL),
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
  expect_equal(visit$tally$played, c(stay = 30, switch = 30))
  expect_equal(visit$tally$wins, c(tapply(rounds$won, rounds$strategy, sum)))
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

test_that("a seed gives the games and simulations of version 0.1.0", {
  room <- new_room(1, class = FALSE)
  released <- c(3L, 2L, 3L, 2L, 2L, 1L, 1L, 3L, 3L, 3L, 2L, 3L)
  expect_identical(prizes_in_room(room, 1, 12), released)
  expect_identical(prizes_in_room(room, 2, 12), released)
  visit <- ask_room(room, 1, list(simulate = TRUE))
  expect_identical(
    simulation_view(visit$simulation_seed)$sentence,
    "Staying won 357, and switching 643."
  )
})

test_that("percentages have one decimal place, and halves round up", {
  percent <- function(wins, played) strategy_view(wins, played)$percent
  expect_identical(
    mapply(percent, c(5, 1, 1, 2, 0, 7, 201), c(8, 16, 3, 3, 4, 7, 400)),
    c("62.5%", "6.3%", "33.3%", "66.7%", "0%", "100%", "50.3%")
  )
})

test_that("the chart's points are the running proportions", {
  games <- simulate_monty(1000, seed = 3)$games
  points <- simulation_view(3)$lines$switch
  points <- matrix(as.numeric(strsplit(points, "[ ,]")[[1]]), nrow = 2)
  expect_equal(points[1, c(1, 10, 100, 1000)], c(0, 33.33, 66.67, 100))
  running <- vapply(1:1000, function(n) mean(games$switch[1:n]), 1)
  expect_lt(max(abs(1 - points[2, ] / 100 - running)), 1e-4)
})

test_that("each visitor of a class has other prizes, which the seed fixes", {
  room <- new_room(1, class = TRUE)
  prizes <- lapply(1:10, prizes_in_room, room = room, n_games = 15)
  expect_length(unique(prizes), 10)
  expect_equal(tally_counts(room$tally), c(150, 0, sum(unlist(prizes) == 1), 0))
  again <- new_room(1, class = TRUE)
  expect_identical(prizes_in_room(again, 99, 15), prizes[[1]])
})

test_that("a repeated move, a reset and a saved tally leave the class alone", {
  room <- new_room(1, class = TRUE)
  won <- prizes_in_room(room, 1, 1) == 1
  ask_room(room, 1, list(door = 1, step = 2))
  expect_identical(ask_room(room, 1, list(reset = TRUE))$tally, new_tally())
  ignored <- ask_room(room, 1, saved = list(9, 9, 9, 9))
  expect_identical(ignored$tally, new_tally())
  returning <- ask_room(room, 2, list(door = 1, step = 0), list(5, 3, 2, 1))
  expect_identical(returning$stage, "pick")
  expect_equal(tally_counts(returning$tally), c(5, 3, 2, 1))
  expect_equal(tally_counts(room$tally), c(1, 0, won, 0))
})

test_that("a seeded restart does not replay games into the kept tally", {
  for (class in c(FALSE, TRUE)) {
    seen <- list()
    saved <- last <- NULL
    for (restart in 1:4) {
      room <- new_room(1, class)
      visit <- ask_room(room, 1, saved = saved, last = last)
      for (game in 1:5) {
        visit <- after_moves(visit, "deal", 1, 1)
        seen <- c(seen, visit$round_seed)
      }
      saved <- tally_counts(visit$tally)
      last <- visit[c("step", "stage")]
    }
    expect_length(unique(seen), 20)
    expect_identical(saved[[1]], 20)
  }
  for (last in list(
    "x",
    list(step = "1"),
    list(step = -5),
    list(step = 1e300)
  )) {
    visit <- ask_room(new_room(1, FALSE), 1, saved = saved, last = last)
    expect_identical(visit$step, 1)
  }
})

test_that("a full room forgets its oldest visit, but not that visit's games", {
  room <- new_room(1, class = TRUE, capacity = 2)
  for (n in 1:3) {
    prizes_in_room(room, n, 1)
  }
  expect_named(room$visits, visitor_id(2:3))
  expect_equal(sum(room$tally$played), 3)
})

test_that("impossible tallies and malformed requests are refused", {
  tallies <- list(
    NULL,
    "tally",
    list(1, 1, 1),
    list(1, 1, 2, 0),
    list(1, 1, -1, 0),
    list(1.5, 1, 1, 1),
    list(1e300, 1, 1, 1),
    list("1", 1, 1, 1),
    list(NULL, 1, 1, 1)
  )
  expect_identical(unique(lapply(tallies, read_tally)), list(NULL))
  ids <- list(NULL, 1, NA_character_, "", strrep("a", 33), visitor_id(1:2))
  requests <- c(list(NULL, 1), lapply(ids, function(id) list(visitor = id)))
  expect_false(any(vapply(requests, is_request, TRUE)))
})

test_that("a seed repeats a session, and simulating leaves the games alone", {
  skip_without_app()
  first <- play_session(7, simulate = TRUE)
  expect_equal(first$visit$tally$played, c(stay = 5, switch = 0))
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
  play_session(7, class = TRUE)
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
