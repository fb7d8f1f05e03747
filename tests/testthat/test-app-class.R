skip_without_browser()

chromium <- shared_chromium()

test_that("the projector shows a student's games as they are played", {
  server <- local_app_server(seed = 1, class = TRUE)
  # runApp() was given no host.
  expect_match(toString(readLines(server$log)), "Listening on http://127.0.0.1")
  in_room <- sub("127.0.0.1", "teacher.test", server$url, fixed = TRUE)
  projector <- local_tab(chromium, in_room)
  wait_for_text(projector, "#total", "0 games")
  expect_match(read_each(projector, "#lesson", "e.innerText"), in_room)
  if (has_package("qrcode")) {
    wait_for_js(projector, "!qr.hidden")
  }
  expect_screens_fit(projector, "#start")

  student <- local_tab(chromium, server$url)
  wait_for_js(student, "join.innerText.includes('Only this computer can')")
  expect_match(toString(readLines(server$log)), open_command[[2]], fixed = TRUE)
  expect_screens_fit(student, "#start")
  advance(student, "start", "pick")
  won <- play_game(student, "switch")
  counts <- c("no games yet", paste("won", sum(won), "of 1"))
  wait_for_text(projector, "#pooled .count", counts)
  expect_identical(own_counts(projector), rep("no games yet", 2))
  expect_screens_fit(student, "#message, .door, #again")

  reload_tab(student, "reveal")
  click_on(student, "#reset")
  wait_for_text(student, "#own .count", rep("no games yet", 2))
  advance(student, "again", "pick")
  play_game(student, "switch")
  wait_for_text(student, "#total", "2 games")
  wait_for_text(projector, "#total", "2 games")
  expect_null(c(projector$problems, student$problems))
})

test_that("the projector's view comes back, and the game waits behind it", {
  server <- local_app_server(seed = 1, class = TRUE)
  tab <- local_tab(chromium, server$url)
  press_key(tab, "Enter")
  wait_for_stage(tab, "pick")
  advance(tab, 1, "offer")
  opened <- open_doors(tab)
  press_key(tab, "Escape")
  expect_identical(stage_of(tab), "splash")
  press_key(tab, "1")
  reload_tab(tab, "splash")
  advance(tab, "start", "offer")
  expect_identical(open_doors(tab), opened)
  advance(tab, "class-screen", "splash")
  expect_null(tab$problems)
})

test_that("the games are left to the teacher, however the app ends", {
  for (ending in c("interrupt", "kill")) {
    server <- local_app_server(seed = 1, class = TRUE)
    tab <- local_tab(chromium, server$url)
    advance(tab, "start", "pick")
    won <- play_game(tab, "switch")
    link <- "document.getElementById('save-games').href"
    download <- run_js(tab, "fetch(", link, ").then((x) => x.text())")
    server$process[[ending]]()
    server$process$wait(30000)
    if (ending == "interrupt") {
      expect_match(toString(readLines(server$log)), "The class played 1 game")
    }
    expect_message(games <- class_games(), "latest class")
    expect_identical(games$won, won)
    expect_identical(games$strategy, "switch")
    expect_identical(
      class_games(withr::local_tempfile(lines = download)),
      games
    )
  }
})

test_that("60 visitors at once have each game counted once", {
  server <- local_app_server(seed = 1, class = TRUE)
  projector <- local_tab(chromium, server$url)
  crowd <- readLines(test_path("fixtures", "app-crowd.js"))
  run_js(projector, paste(crowd, collapse = "\n"))
  run_js(projector, "void playAsCrowd(60, 2).then((x) => (window.games = x))")
  is_over <- function() run_js(projector, "'games' in window")
  poll_until(is_over, "the crowd to finish", seconds = 180)

  read <- function(field) run_js(projector, "games.map((x) => x.", field, ")")
  stayed <- read("stayed") == 1
  won <- read("door") == read("prize")
  expect_identical(read("played"), rep(1:2, 60))
  # Equal prizes for all would put 60 behind one door.
  expect_lt(max(table(read("prize"), read("game"))), 40)

  counts <- c(
    paste("won", sum(won[stayed]), "of 40"),
    paste("won", sum(won[!stayed]), "of 80")
  )
  wait_for_text(projector, "#pooled .count", counts)
  reload_tab(projector, "splash")
  wait_for_text(projector, "#total", "120 games")
  expect_identical(read_each(projector, "#pooled .count"), counts)
  games <- suppressMessages(class_games())
  expect_identical(summary(games)$wins, c(sum(won[stayed]), sum(won[!stayed])))
  expect_identical(as.vector(table(games$player)), rep(2L, 60))
})
