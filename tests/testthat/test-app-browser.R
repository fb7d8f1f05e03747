skip_without_browser()

seeds <- twin_seeds()
chromium <- local_chromium()
server <- local_app_server(seeds[[1]])
first_game <- foresee(seeds[[1]])$game
other_door <- setdiff(2:3, first_game$opened)

test_that("staying and switching each win and lose, with the right sounds", {
  tab <- local_tab(chromium, server$url)
  expect_null(run_js(tab, "heard"))
  advance(tab, "start", "pick")
  expect_identical(read_each(tab, ".number"), c("1", "2", "3"))
  endings <- character()
  while (length(unique(endings)) < 4) {
    game <- foresee(seeds[[1]], length(endings) + 1)$game
    expect_identical(read_each(tab, "#headline"), "Pick a door.")
    expect_length(open_doors(tab), 0)
    expect_identical(sounds_heard(tab, 1), "say-pick")

    advance(tab, 1, "offer")
    expect_identical(read_each(tab, "#headline"), "Stay or switch?")
    expect_identical(open_doors(tab), game$opened)
    offer <- paste0("say-offer-1-", game$opened)
    expect_identical(sounds_heard(tab, 2), c("door", offer))

    stay <- !(if (game$won) "win-stay" else "lose-stay") %in% endings
    final <- if (stay) 1 else setdiff(2:3, game$opened)
    outcome <- if (final == game$prize) "win" else "lose"
    ending <- paste0(outcome, if (stay) "-stay" else "-switch")
    advance(tab, final, "reveal")
    headline <- c(win = "You Win!", lose = "You Lose!")[[outcome]]
    expect_identical(read_each(tab, "#headline"), headline)
    expect_length(read_each(tab, ".open .gift svg"), 3)
    gifts <- read_each(tab, ".gift", "e.dataset.gift")
    expect_identical(which(gifts == "car"), game$prize)
    verdict <- c("door", outcome, paste0("say-", ending))
    expect_identical(sounds_heard(tab, 3), verdict)
    endings <- c(endings, ending)
    advance(tab, "again", "pick")
  }
  switched <- sum(endings == "win-switch")
  expect_identical(
    read_each(tab, ".count"),
    c("won 1 of 2", paste("won", switched, "of", length(endings) - 2))
  )
  expect_identical(read_each(tab, ".exact"), c("exact 1/3", "exact 2/3"))
  wait_for_js(tab, "speakers.state === 'running'")
  expect_null(tab$problems)
})

test_that("clicks that make no sense change nothing", {
  tab <- local_tab(chromium, server$url)
  advance(tab, "start", "pick")
  advance(tab, 1, "offer")
  wait_to_settle(tab)
  sounds_heard(tab, 2)
  click_on(tab, "#door-1", count = 2)
  click_on(tab, paste0("#door-", first_game$opened))
  run_js(tab, "Shiny.setInputValue('move', {door: [null, {}], step: 2})")
  catch_up(tab)
  expect_identical(stage_of(tab), "offer")
  expect_null(run_js(tab, "heard"))

  advance(tab, 1, "reveal")
  sounds_heard(tab, 3)
  before <- read_each(tab, "#message, .tally, .door")
  for (door in 1:3) {
    click_on(tab, paste0("#door-", door))
  }
  catch_up(tab)
  expect_identical(read_each(tab, "#message, .tally, .door"), before)
  expect_null(run_js(tab, "heard"))
  expect_null(tab$problems)
})

test_that("a double tap is one pick, however fast R answers", {
  tab <- local_tab(chromium, server$url)
  advance(tab, "start", "pick")
  # One extra tap before the answer, and one just after.
  run_js(
    tab,
    "const door = document.getElementById('door-1');
     new MutationObserver(() => door.click())
       .observe(document.getElementById('show'), {attributes: true});
     door.click();
     door.click();"
  )
  wait_for_stage(tab, "offer")
  catch_up(tab)
  expect_identical(stage_of(tab), "offer")
})

test_that("nothing that the browser gets before the reveal tells the prize", {
  until_reveal <- function(url) {
    tab <- local_tab(chromium, url)
    advance(tab, "start", "pick")
    # Shiny would batch the lesson's first outputs with an early pick.
    has_outputs <- function() {
      any(grepl('"errors":{"', tab$frames, fixed = TRUE))
    }
    poll_until(function() run_js(tab, "true") && has_outputs(), "the outputs")
    advance(tab, 1, "offer")
    wait_to_settle(tab)
    # How often Shiny says that it is busy, or has no news, depends on timing.
    no_news <- '{"errors":{},"values":{},"inputMessages":[]}'
    frames <- sort(setdiff(tab$frames, no_news))
    requests <- sub(url, "", tab$requests, fixed = TRUE)
    seen <- list(
      source = readLines(url, warn = FALSE),
      page = read_each(tab, "body", "e.innerHTML"),
      frames = sub('"sessionId":"[^"]*"', "", frames),
      requests = sort(unique(requests))
    )
    advance(tab, 1, "reveal")
    list(seen = seen, headline = read_each(tab, "#headline"))
  }
  one <- until_reveal(server$url)
  two <- until_reveal(local_app_server(seeds[[2]])$url)
  expect_setequal(c(one$headline, two$headline), c("You Win!", "You Lose!"))
  expect_match(toString(one$seen$frames), "Stay or switch?", fixed = TRUE)
  expect_identical(one$seen, two$seen)
})

test_that("two visitors have separate games, which the seed makes alike", {
  one <- local_tab(chromium, server$url)
  advance(one, "start", "pick")
  advance(one, 1, "offer")
  two <- local_tab(chromium, server$url)
  advance(two, "start", "pick")
  advance(two, 1, "offer")
  expect_identical(open_doors(two), open_doors(one))
  advance(two, other_door, "reveal")
  one$session$Page$bringToFront()
  catch_up(one)
  expect_identical(stage_of(one), "offer")
  expect_identical(read_each(one, ".count"), rep("no games yet", 2))
})

test_that("the keyboard is enough, and doors and messages are labelled", {
  tab <- local_tab(chromium, server$url)
  labels <- function() read_each(tab, ".door", "e.ariaLabel")
  press_key(tab, "Enter")
  wait_for_stage(tab, "pick")
  expect_identical(labels(), paste0("Door ", 1:3, ", closed"))
  for (door in 1:3) {
    press_key(tab, "Tab")
    expect_identical(focused(tab), paste0("door-", door))
  }

  press_key(tab, "1")
  wait_for_stage(tab, "offer")
  expect_identical(labels()[[1]], "Door 1, closed. Stay")
  expect_match(labels()[[other_door]], "closed. Switch")
  expect_match(labels()[[first_game$opened]], "open: a")
  expect_match(read_each(tab, "[role=status]"), "Choose door 1 to stay")
  wait_to_settle(tab)
  press_key(tab, "Enter", held = TRUE)
  catch_up(tab)
  expect_identical(stage_of(tab), "offer")

  press_key(tab, " ")
  wait_for_stage(tab, "reveal")
  expect_match(labels()[[first_game$prize]], "open: the car")
  wait_to_settle(tab)
  press_key(tab, "Enter")
  wait_for_stage(tab, "pick")
  expect_identical(focused(tab), "doors")
})

test_that("the switch mutes the game at once, and unmutes it", {
  tab <- local_tab(chromium, server$url)
  advance(tab, "start", "pick")
  sounds_heard(tab, 1)
  click_on(tab, "#sound")
  expect_equal(run_js(tab, "stops"), 1)
  advance(tab, 1, "offer")
  click_on(tab, "#sound")
  expect_null(run_js(tab, "heard"))
  advance(tab, other_door, "reveal")
  expect_length(sounds_heard(tab, 3), 3)
})

test_that("doors swing, unless motion is reduced", {
  tab <- local_tab(chromium, server$url)
  swing <- function(motion) {
    prefer_motion(tab, motion)
    read_each(
      tab,
      ".leaf",
      "parseFloat(getComputedStyle(e).transitionDuration)"
    )
  }
  expect_true(all(swing("no-preference") > 0))
  expect_equal(swing("reduce"), c(0, 0, 0))
})

test_that("the simulation is plotted, all fits, and all is local", {
  tab <- local_tab(chromium, server$url)
  advance(tab, "start", "pick")
  advance(tab, 1, "offer")
  advance(tab, other_door, "reveal")
  click_on(tab, "#simulate")
  wait_for_js(tab, "document.querySelector('#convergence img')?.naturalWidth")
  said <- read_each(tab, "#simulated")
  wins <- as.numeric(regmatches(said, gregexpr("[0-9]+", said))[[1]])
  expect_equal(sum(wins), 1000)
  expect_match(read_each(tab, "#convergence img", "e.alt"), "share of wins")
  for (size in list(c(1920, 1080), c(1366, 768), c(1366, 620), c(375, 667))) {
    resize_tab(tab, size)
    wait_for_js(tab, "innerHeight === ", size[[2]])
    needed <- if (size[[1]] > 375) "#show" else ".door, #again, #sound"
    bottom <- "e.getBoundingClientRect().bottom + scrollY"
    expect_lte(max(read_each(tab, needed, bottom)), size[[2]])
    expect_lte(read_each(tab, "html", "e.scrollWidth"), size[[1]])
  }
  local <- startsWith(tab$requests, server$url) | grepl("^data:", tab$requests)
  expect_identical(tab$requests[!local], character())
  expect_null(tab$problems)
})

test_that("the page says so when the connection is lost", {
  tab <- local_tab(chromium, server$url)
  expect_true(read_each(tab, "#offline", "e.hidden"))
  run_js(tab, "Shiny.shinyapp.$socket.close()")
  wait_for_js(tab, "!document.getElementById('offline').hidden")
  expect_match(read_each(tab, "[role=alert]"), "lost touch with R")
})
