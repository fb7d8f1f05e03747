skip_without_browser()

seeds <- twin_seeds()
chromium <- shared_chromium()
server <- local_app_server(seed = seeds[[1]])
first_game <- foresee(seeds[[1]])$game
other_door <- setdiff(2:3, first_game$opened)

test_that("staying and switching each win and lose, with the right sounds", {
  tab <- local_tab(chromium, server$url, decode = TRUE)
  wait_for_sounds(tab)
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
    where <- paste("It was behind door", game$prize)
    expect_match(read_each(tab, "[role=status]"), where)
    said <- paste0("say-", c(ending, paste0("car-", game$prize)))
    expect_identical(sounds_heard(tab, 4), c("door", outcome, said))
    endings <- c(endings, ending)
    advance(tab, "again", "pick")
  }
  switched <- sum(endings == "win-switch")
  expect_identical(
    own_counts(tab),
    c("won 1 of 2", paste("won", switched, "of", length(endings) - 2))
  )
  expect_identical(read_each(tab, "#own .exact"), c("exact 1/3", "exact 2/3"))
  wait_for_js(tab, "speakers.state === 'running'")
  expect_null(tab$problems)
})

test_that("clicks that make no sense change nothing", {
  tab <- local_tab(chromium, server$url)
  wait_for_sounds(tab)
  advance(tab, "start", "pick")
  advance(tab, 1, "offer")
  wait_to_settle(tab)
  sounds_heard(tab, 3)
  click_on(tab, "#door-1", count = 2)
  click_on(tab, paste0("#door-", first_game$opened))
  run_js(tab, "Shiny.setInputValue('request', {visitor: [null, {}]})")
  catch_up(tab)
  expect_identical(stage_of(tab), "offer")
  expect_null(run_js(tab, "heard"))

  advance(tab, 1, "reveal")
  sounds_heard(tab, 4)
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

test_that("a door says Wait for as long as a second press would not count", {
  # The test, and not the clock, ends each wait.
  hold_timers <- "
    window.held = [];
    const original = setTimeout;
    window.setTimeout = (action, ms, ...args) => {
      if (ms !== 700) return original(action, ms, ...args);
      held.push(() => action(...args));
    };
  "
  tab <- local_tab(chromium, server$url, script = hold_timers)
  sign <- function() {
    read_each(tab, "#door-1", "getComputedStyle(e, '::after').content")
  }
  advance(tab, "start", "pick")
  press_key(tab, "1")
  expect_identical(sign(), '"Wait"')
  wait_for_stage(tab, "offer")
  press_key(tab, "1")
  catch_up(tab)
  expect_identical(stage_of(tab), "offer")
  expect_identical(sign(), '"Wait"')
  expect_identical(read_each(tab, "#door-1", "e.ariaDisabled"), "true")

  run_js(tab, "held.splice(0).forEach((action) => action())")
  expect_identical(sign(), "none")
  expect_identical(read_each(tab, "#door-1 .door-tag", "e.innerText"), "Stay")
  press_key(tab, "1")
  wait_for_stage(tab, "reveal")
  expect_equal(read_each(tab, "#again", "+getComputedStyle(e).opacity"), 0.5)
})

test_that("nothing that the browser gets before the reveal tells the prize", {
  until_reveal <- function(url) {
    tab <- local_tab(chromium, url, network = TRUE)
    advance(tab, "start", "pick")
    advance(tab, 1, "offer")
    wait_to_settle(tab)
    wait_for_sounds(tab)
    # How often Shiny says that it is busy, or has no news, depends on timing.
    no_news <- '{"errors":{},"values":{},"inputMessages":[]}'
    frames <- sub('"sessionId":"[^"]*"', "", tab$frames)
    requests <- sub(url, "", tab$requests, fixed = TRUE)
    seen <- list(
      source = readLines(url, warn = FALSE),
      page = gsub(url, "", read_each(tab, "main, aside", "e.outerHTML")),
      frames = sort(setdiff(frames, no_news)),
      requests = sort(unique(requests))
    )
    advance(tab, 1, "reveal")
    list(seen = seen, headline = read_each(tab, "#headline"))
  }
  one <- until_reveal(server$url)
  two <- until_reveal(local_app_server(seed = seeds[[2]])$url)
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
  expect_identical(own_counts(one), rep("no games yet", 2))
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

test_that("Start and Play again leave a visible focus, which arrows move", {
  tab <- local_tab(chromium, server$url)
  ring <- function() read_each(tab, ":focus", "getComputedStyle(e).outline")
  after <- function(key) {
    press_key(tab, key)
    expect_match(ring(), "solid [1-9]")
    focused(tab)
  }
  advance(tab, "start", "pick")
  expect_match(ring(), "solid [1-9]")
  keys <- paste0("Arrow", rep(c("Right", "Left"), c(4, 3)))
  expect_identical(
    vapply(keys, after, "", USE.NAMES = FALSE),
    paste0("door-", c(1, 2, 3, 1, 3, 2, 1))
  )
  press_key(tab, "Enter")
  wait_for_stage(tab, "offer")
  expect_identical(after("ArrowRight"), paste0("door-", other_door))
  catch_up(tab)
  expect_identical(after("ArrowRight"), "door-1")
  advance(tab, 1, "reveal")
  advance(tab, "again", "pick")
  expect_match(ring(), "solid [1-9]")
  expect_identical(after("ArrowLeft"), "door-3")
})

test_that("a sound that never loads does not silence the others", {
  hang <- "
    const original = fetch;
    window.fetch = (url) =>
      url.endsWith('/door.mp3') ? new Promise(() => {}) : original(url);
  "
  tab <- local_tab(chromium, server$url, script = hang)
  wait_for_sounds(tab, length(app_sounds()) - 1)
  advance(tab, "start", "pick")
  sounds_heard(tab, 1)
  advance(tab, 1, "offer")
  offer <- paste0("say-offer-1-", first_game$opened)
  expect_identical(sounds_heard(tab, 1), offer)
})

test_that("the switch mutes the game at once, and unmutes it", {
  tab <- local_tab(chromium, server$url, decode = TRUE)
  wait_for_sounds(tab)
  advance(tab, "start", "pick")
  sounds_heard(tab, 1)
  click_on(tab, "#sound")
  expect_equal(run_js(tab, "stops"), 1)
  advance(tab, 1, "offer")
  click_on(tab, "#sound")
  expect_null(run_js(tab, "heard"))
  advance(tab, other_door, "reveal")
  expect_length(sounds_heard(tab, 4), 4)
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

test_that("the simulation is plotted with 1/3 and 2/3, and all is local", {
  tab <- local_tab(chromium, server$url, network = TRUE)
  advance(tab, "start", "pick")
  click_on(tab, "#simulate")
  wait_for_js(tab, "document.getElementById('simulated').textContent")
  said <- read_each(tab, "#simulated")
  wins <- as.numeric(regmatches(said, gregexpr("[0-9]+", said))[[1]])
  expect_equal(sum(wins), 1000)
  ends <- read_each(tab, "polyline", "e.points[999].y")
  expect_equal(1000 - 10 * ends, wins, tolerance = 1e-6)

  expect_identical(read_each(tab, ".y-right text"), c("1/3", "2/3"))
  box <- function(selector, side) {
    read_each(tab, selector, paste0("e.getBoundingClientRect().", side))
  }
  above_axis <- box(".panel", "bottom") - box(".y-right line", "y")
  expect_equal(above_axis / box(".panel", "height"), 1:2 / 3, tolerance = 0.02)
  expect_true(all(box(".y-right text", "top") < box(".y-right line", "y")))
  expect_true(all(box(".y-right text", "bottom") > box(".y-right line", "y")))

  local <- startsWith(tab$requests, server$url) | grepl("^data:", tab$requests)
  expect_gt(sum(local), length(app_sounds()))
  expect_identical(tab$requests[!local], character())
  expect_null(tab$problems)
})

test_that("the game fits each screen, with buttons of 44 pixels or more", {
  tab <- local_tab(chromium, server$url)
  expect_screens_fit(tab, "#start, #splash p, #sound")
  advance(tab, "start", "pick")
  advance(tab, 1, "offer")
  expect_screens_fit(tab, "#message, .door, .door-tag, #sound")
  advance(tab, other_door, "reveal")
  catch_up(tab)
  expect_screens_fit(tab, "#message, .door, .door-tag, #again, #sound")
  resize_tab(tab, c(667, 375))
  expect_null(out_of_view(tab, "#own"))
})

test_that("zooming to 200% enlarges the text", {
  tab <- local_tab(chromium, server$url)
  advance(tab, "start", "pick")
  font_sizes <- function(selector, size, zoom) {
    resize_tab(tab, size, zoom)
    zoom * read_each(tab, selector, "parseFloat(getComputedStyle(e).fontSize)")
  }
  growth <- function(selector, size) {
    min(font_sizes(selector, size, 2) / font_sizes(selector, size, 1))
  }
  for (size in list(c(1366, 768), c(1920, 1080))) {
    expect_gt(growth("#own .count, #own .percent, #own .exact", size), 1.8)
    expect_gt(growth("#detail, .door-tag, #again, #simulate", size), 1.3)
    expect_gt(growth("#headline", size), 1.1)
    resize_tab(tab, size, 2)
    expect_null(out_of_view(tab, "#message, .door, #own"))
  }
})

test_that("coloured text has a contrast of at least 4.5 to 1", {
  tab <- local_tab(chromium, server$url)
  text <- ".tally strong, .percent, .legend span, #reset"
  colours <- c(
    read_each(tab, text, "getComputedStyle(e).color"),
    read_each(tab, ".y-right text", "getComputedStyle(e).fill")
  )
  # The Web Content Accessibility Guidelines' formula, against white.
  contrast <- function(digits) {
    rgb <- as.numeric(digits) / 255
    linear <- ifelse(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055)^2.4)
    1.05 / (sum(c(0.2126, 0.7152, 0.0722) * linear) + 0.05)
  }
  digits <- regmatches(colours, gregexpr("[0-9]+", colours))
  expect_equal(contrast(c(213, 94, 0)), 3.9, tolerance = 0.01)
  expect_gte(min(vapply(digits, contrast, 1)), 4.5)
})
