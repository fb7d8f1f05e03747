skip_without_browser()

chromium <- shared_chromium()
server <- local_app_server(seed = 1)

test_that("a reload keeps the game, the tally and the mute; Reset clears", {
  tab <- local_tab(chromium, server$url)
  withr::defer(run_js(tab, "localStorage.clear()"))
  for (i in 1:5) {
    advance(tab, if (i == 1) "start" else "again", "pick")
    play_game(tab)
  }
  advance(tab, "again", "pick")
  advance(tab, 1, "offer")
  click_on(tab, "#sound")
  reload_tab(tab, "offer")
  expect_identical(own_counts(tab), counts_after(5))
  expect_identical(open_doors(tab), foresee(1, 6)$game$opened)
  expect_false(read_each(tab, "#sound", "e.checked"))
  wait_for_sounds(tab)
  advance(tab, 1, "reveal")
  expect_identical(own_counts(tab), counts_after(6))
  expect_null(run_js(tab, "heard"))

  click_on(tab, "#reset")
  wait_for_text(tab, "#own .count", rep("no games yet", 2))
  reload_tab(tab, "reveal")
  expect_identical(own_counts(tab), rep("no games yet", 2))
})

test_that("a saved tally of 5 wins in 8 shows as 62.5%", {
  save <- "sessionStorage.setItem('chancegames-tally', '[3, 8, 1, 5]');"
  tab <- local_tab(chromium, server$url, script = save, stage = "pick")
  expect_identical(own_counts(tab), c("won 1 of 3", "won 5 of 8"))
  expect_identical(read_each(tab, "#own .percent"), c("33.3%", "62.5%"))
})

test_that("the game works in a browser that forbids storage", {
  forbid <- "
    for (const area of ['sessionStorage', 'localStorage']) {
      Object.defineProperty(window, area, {get() { throw new Error('No'); }});
    }
  "
  tab <- local_tab(chromium, server$url, script = forbid)
  advance(tab, "start", "pick")
  play_game(tab)
  expect_identical(own_counts(tab), counts_after(1))
})

# The test, and not the clock, makes the page's seconds pass.
hold_clock <- "
  const original = setInterval;
  window.setInterval = (action, ms) => {
    if (action.name !== 'tick') return original(action, ms);
    window.pass = (seconds) => { while (seconds--) action(); };
  };
"

test_that("a tap that gets no answer brings a notice, and counts later", {
  tab <- local_tab(chromium, server$url)
  advance(tab, "start", "pick")
  server$process$suspend()
  withr::defer(server$process$resume())
  click_on(tab, "#door-1")
  wait_for_notice(tab, "One press is kept")
  click_on(tab, "#door-2")
  server$process$resume()
  wait_for_stage(tab, "offer")
  expect_identical(read_each(tab, ".mine", "e.id"), "door-1")
  expect_identical(read_each(tab, "#notice"), "")
})

test_that("a silent socket is reported in 3 seconds, and replaced in 10", {
  tab <- local_tab(chromium, server$url, script = hold_clock)
  notice_after <- function(seconds) {
    run_js(tab, "pass(", seconds, "); notice.textContent")
  }
  advance(tab, "start", "pick")
  # First the move is lost on its way to R, and then R's answer is lost.
  for (game in 1:2) {
    advance(tab, 1, "offer")
    wait_to_settle(tab)
    lost <- c("send", "onmessage")[[game]]
    run_js(tab, "Shiny.shinyapp.$socket.", lost, " = () => {}")
    click_on(tab, "#door-1")
    expect_identical(notice_after(2), "")
    expect_match(notice_after(1), "not answering")
    expect_match(notice_after(7), "Reconnecting")
    wait_for_stage(tab, "reveal")
    expect_identical(own_counts(tab), counts_after(game))
    advance(tab, "again", "pick")
  }
  # Nobody taps a projector, so the page must find out by itself.
  run_js(tab, "Shiny.shinyapp.$socket.send = () => {}")
  expect_match(notice_after(8), "not answering")
})

test_that("a proxy that refuses the WebSocket is named as the cause", {
  proxy <- local_http_only_proxy(server$url)
  tab <- local_tab(chromium, proxy$url, stage = "loading")
  wait_for_notice(tab, "WebSocket")
  expect_match(read_each(tab, "[role=alert]"), "proxy or firewall")
  expect_null(out_of_view(tab, "#notice"))
  expect_true(read_each(tab, "#start", "e.disabled"))
  resize_tab(tab, c(667, 375))
  is_covered <- "[notice.getBoundingClientRect()].some((n) =>
    box.right > n.left && box.left < n.right &&
    box.bottom > n.top && box.top < n.bottom)"
  expect_null(out_of_view(tab, "#notice"))
  expect_null(elements_where(tab, ".headline", is_covered))
})

test_that("the page reconnects after a cut or a restart, with its tally", {
  first <- local_app_server(seed = 1)
  tab <- local_tab(chromium, first$url)
  advance(tab, "start", "pick")
  play_game(tab)
  advance(tab, "again", "pick")
  advance(tab, 1, "offer")
  run_js(tab, "Shiny.shinyapp.$socket.close()")
  advance(tab, 1, "reveal")
  expect_identical(own_counts(tab), counts_after(2))

  first$process$kill()
  wait_for_notice(tab, "The connection was lost")
  local_app_server(seed = 2, port = first$port)
  wait_for_stage(tab, "pick")
  expect_identical(read_each(tab, "#notice"), "")
  expect_identical(own_counts(tab), counts_after(2))
  play_game(tab, "switch")
  expect_match(own_counts(tab)[[2]], "of 1$")
})

test_that("a game or a press that a restart drops is reported", {
  server <- local_app_server(seed = 1)
  tab <- local_tab(chromium, server$url)
  advance(tab, "start", "pick")
  for (stage in c("pick", "offer")) {
    if (stage == "offer") {
      advance(tab, 1, "offer")
      expect_identical(read_each(tab, "#notice"), "")
    }
    server$process$kill()
    wait_for_notice(tab, "The connection was lost")
    if (stage == "pick") {
      click_on(tab, "#door-1")
      expect_match(read_each(tab, "#notice"), "One press is kept")
    }
    server <- local_app_server(seed = 1, port = server$port)
    wait_for_notice(tab, "restarted, so .* did not count")
    expect_identical(stage_of(tab), "pick")
  }
})

test_that("`make play` keeps its address, and explains a port that is in use", {
  script <- normalizePath(test_path("../../tools/play.R"), mustWork = FALSE)
  skip_if_not(file.exists(script), "tools/ is not part of the package.")
  play <- function(script) {
    options(browser = "")
    source(script, local = list2env(list(commandArgs = function(...) NULL)))
  }
  first <- tryCatch(local_server(play, script), error = identity)
  is_busy <- grepl("is not available", toString(first$message))
  skip_if(is_busy, "Another program is using the port.")
  expect_null(first$message)
  tab <- local_tab(chromium, first$url)
  advance(tab, "start", "pick")
  play_game(tab)
  counts <- own_counts(tab)
  expect_error(local_server(play, script), "Port 8642 is not available")
  first$process$kill()
  expect_identical(local_server(play, script)$url, first$url)
  wait_for_stage(tab, "pick")
  expect_identical(own_counts(tab), counts)
})
