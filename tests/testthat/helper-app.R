# Visits, without a browser ---------------------------------------------------

# Makes each move in turn: "deal", or the number of a door.
after_moves <- function(visit, ...) {
  for (move in list(...)) {
    move <- if (move == "deal") list(deal = TRUE) else list(door = move)
    visit <- make_move(visit, c(move, step = visit$step))
  }
  visit
}

# What a visitor of monty_app(seed = seed) who always picks door 1 would meet
# in a round, as the visit at the offer.
foresee <- function(seed, round = 1) {
  visit <- after_moves(new_visit(seed), "deal", 1)
  for (i in seq_len(round - 1)) {
    visit <- after_moves(visit, 1, "deal", 1)
  }
  visit
}

# Two seeds whose first games show the same door and gag, with the prize behind
# the pick in one and not in the other.
twin_seeds <- function() {
  first <- foresee(1)
  is_twin <- function(seed) {
    other <- foresee(seed)
    other$game$opened == first$game$opened &&
      other$gags[[1]] == first$gags[[1]] &&
      other$game$prize != first$game$prize
  }
  c(1, Find(is_twin, 2:500))
}

visitor_id <- function(n) sprintf("%032x", n)

# Sends a request from visitor `n` to a room, and returns the visit.
ask_room <- function(room, n, move = NULL, saved = NULL, last = NULL) {
  request <- list(move = move, saved = saved, last = last)
  handle_request(room, c(visitor = visitor_id(n), request))
}

# Visitor `n` picks door 1 and stays, `n_games` times. Returns the prizes.
prizes_in_room <- function(room, n, n_games) {
  visit <- ask_room(room, n)
  vapply(seq_len(n_games), FUN.VALUE = 1L, function(game) {
    for (move in list(list(deal = TRUE), list(door = 1), list(door = 1))) {
      visit <<- ask_room(room, n, c(move, step = visit$step))
    }
    visit$game$prize
  })
}

# The visit after five games, and what the simulations said.
play_session <- function(seed, simulate = FALSE, class = FALSE) {
  room <- new_room(seed, class)
  said <- NULL
  serve <- app_server(room)
  session <- shiny::MockShinySession$new()
  session$sendCustomMessage <- function(type, message) {
    said <<- c(said, message[["sentence"]])
  }
  shiny::withReactiveDomain(session, serve(session$input, NULL, session))
  session$flushReact()
  send <- function(...) {
    move <- list(..., step = room$visits[[visitor_id(1)]]$step)
    session$setInputs(request = list(visitor = visitor_id(1), move = move))
  }
  send()
  for (i in 1:5) {
    send(deal = TRUE)
    send(door = 1)
    send(door = 1)
    if (simulate && i <= 2) send(simulate = TRUE)
  }
  session$close()
  visit <- room$visits[[1]][c("tally", "game", "gags", "next_seed")]
  list(visit = visit, said = said)
}

# The tally after staying in the first `n` games of seed 1.
counts_after <- function(n) {
  won <- vapply(seq_len(n), function(i) foresee(1, i)$game$won, TRUE)
  c(paste("won", sum(won), "of", n), "no games yet")
}

skip_without_app <- function() {
  testthat::skip_if_not_installed("shiny")
  testthat::skip_if_not_installed("bslib")
}

# Keeps a class's games out of the user's own folder, and out of other tests.
local_class_folder <- function(env = parent.frame()) {
  folder <- withr::local_tempdir(.local_envir = env)
  withr::local_envvar(R_USER_DATA_DIR = folder, .local_envir = env)
}

# Servers and browsers --------------------------------------------------------

skip_without_browser <- function() {
  testthat::skip_on_cran()
  skip_without_app()
  for (package in c("callr", "chromote", "httpuv", "withr")) {
    testthat::skip_if_not_installed(package)
  }
  path <- suppressMessages(chromote::find_chrome())
  testthat::skip_if(!isTRUE(nzchar(path)), "There is no Chrome or Chromium.")
}

poll_until <- function(done, what, seconds = 60) {
  deadline <- Sys.time() + seconds
  while (!isTRUE(done())) {
    if (Sys.time() > deadline) {
      stop("Timed out waiting for ", what, call. = FALSE)
    }
    Sys.sleep(0.08)
  }
}

# Calls `serve(...)` in another R process until `env` ends. Once it is
# listening, `serve` must say "Open <url> in a browser".
local_server <- function(serve, ..., env = parent.frame()) {
  log <- withr::local_tempfile(.local_envir = env)
  process <- callr::r_bg(serve, list(...), stdout = log, stderr = "2>&1")
  withr::defer(process$kill(), env)
  address <- function() {
    alive <- process$is_alive()
    lines <- readLines(log, warn = FALSE)
    if (!alive) {
      stop("The server stopped: ", paste(lines, collapse = "\n"), call. = FALSE)
    }
    regmatches(lines, regexpr("(?<=Open ).*(?= in a)", lines, perl = TRUE))
  }
  poll_until(function() length(address()) > 0, "the server to start")
  url <- address()
  port <- as.integer(sub(".*:", "", url))
  list(url = url, port = port, process = process, log = log)
}

local_app_server <- function(..., port = NULL, env = parent.frame()) {
  serve <- function(port, ...) {
    shiny::runApp(
      chancegames::monty_app(...),
      port = port,
      launch.browser = function(url) message("Open ", url, " in a browser")
    )
  }
  local_class_folder(env)
  local_server(serve, port, ..., env = env)
}

# A proxy that passes on pages and files from `url`, and refuses WebSockets.
local_http_only_proxy <- function(url, env = parent.frame()) {
  serve <- function(url) {
    refuse <- function(request) {
      if (!is.null(request$HTTP_UPGRADE)) {
        list(status = 403L, headers = list(Connection = "close"), body = "No")
      }
    }
    forward <- function(request) {
      address <- paste0(url, request$PATH_INFO)
      file <- tempfile()
      utils::download.file(address, file, quiet = TRUE, mode = "wb")
      types <- c(css = "text/css", js = "text/javascript", "text/html")
      type <- types[[match(sub(".*[.]", "", address), names(types), 3)]]
      headers <- list(`Content-Type` = paste0(type, "; charset=utf-8"))
      list(status = 200L, headers = headers, body = c(file = file))
    }
    port <- httpuv::randomPort(host = "127.0.0.1")
    handlers <- list(onHeaders = refuse, call = forward, onWSOpen = identity)
    httpuv::startServer("127.0.0.1", port, handlers)
    message("Open http://127.0.0.1:", port, " in a browser")
    httpuv::service(0)
  }
  withr::local_envvar(no_proxy = "127.0.0.1")
  local_server(serve, url, env = env)
}

# chromote asks for a reply again and again until it comes, which takes a whole
# core from the browser. This makes it sleep until there is one.
local_idle_waiting <- function(env) {
  imports <- parent.env(asNamespace("chromote"))
  ask <- imports$run_now
  if (!is.null(ask)) {
    rlang::env_binding_unlock(imports, "run_now")
    wait <- \(seconds = 0.05, ...) ask(seconds, ...)
    rlang::local_bindings(run_now = wait, .env = imports, .frame = env)
  }
}

local_chromium <- function(env = parent.frame()) {
  withr::local_options(chromote.timeout = 60)
  flags <- c(
    "--disable-gpu",
    "--disable-quic",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Each new window would load these pages of Chromium's own.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    "--mute-audio",
    "--no-proxy-server",
    # teacher.test stands for this computer's address on a classroom network.
    paste(
      "--host-resolver-rules=MAP teacher.test 127.0.0.1,",
      "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    ),
    if (Sys.info()[["effective_user"]] == "root") "--no-sandbox"
  )
  browser <- chromote::Chromote$new(chromote::Chrome$new(args = flags))
  browser$default_timeout <- 60
  local_idle_waiting(env)
  withr::defer(browser$close(), env)
  browser
}

# One browser for all the files, started when the first of them needs it.
shared_chromium <- local({
  browser <- NULL
  function() {
    browser <<- browser %||% local_chromium(testthat::teardown_env())
    browser
  }
})

# Notes the file behind each sound that the page starts, and counts the stops
# and the sounds that have loaded.
audio_spy <- "
  window.heard = [];
  window.stops = 0;
  window.loaded = 0;
  const files = new WeakMap();
  const wrap = (type, method, wrapper) => {
    const original = type.prototype[method];
    type.prototype[method] = function (...args) {
      return wrapper(this, args[0], original.apply(this, args));
    };
  };
  const tagged = (file) => (value) => (files.set(value, file), value);
  wrap(Response, 'arrayBuffer', (response, _, bytes) =>
    bytes.then(tagged(response.url.replace(/.*\\/|.mp3$/g, ''))));
  wrap(BaseAudioContext, 'decodeAudioData', (_, bytes, buffer) =>
    buffer.then(tagged(files.get(bytes))).finally(() => loaded++));
  wrap(AudioBufferSourceNode, 'start', (source) => {
    window.speakers = source.context;
    heard.push(files.get(source.buffer));
  });
  wrap(AudioScheduledSourceNode, 'stop', () => stops++);
"

# Decoding the sounds takes longer than loading the rest of the page.
silent_decoder <- "
  BaseAudioContext.prototype.decodeAudioData = async function () {
    return this.createBuffer(1, 8000, 8000);
  };
"

# A tab that has reached `stage`, having run `script` before the page's own. It
# gathers `problems`. With `network = TRUE`, which is slow, it also gathers
# `requests` and `frames`. Unless it must `decode` them, its sounds are silent.
local_tab <- function(
  browser,
  url,
  size = c(1366, 768),
  script = "",
  stage = "splash",
  network = FALSE,
  decode = FALSE,
  env = parent.frame()
) {
  tab <- new.env()
  tab$session <- browser$new_session()
  withr::defer(tab$session$close(), env)
  watch_tab(tab, network)
  resize_tab(tab, size)
  # Animation is slow without a graphics card.
  prefer_motion(tab, "reduce")
  tab$session$Page$enable()
  script <- paste("{", if (!decode) silent_decoder, audio_spy, script, "}")
  tab$session$Page$addScriptToEvaluateOnNewDocument(script)
  tab$session$Page$navigate(url)
  wait_for_stage(tab, stage)
  tab
}

reload_tab <- function(tab, stage) {
  run_js(tab, "document.getElementById('show').remove()")
  tab$session$Page$reload()
  wait_for_stage(tab, stage)
}

watch_tab <- function(tab, network) {
  note <- function(field, value) tab[[field]] <- c(tab[[field]], value)
  session <- tab$session
  session$Runtime$exceptionThrown(callback_ = function(event) {
    note("problems", toString(unlist(event$exceptionDetails)))
  })
  session$Runtime$consoleAPICalled(callback_ = function(event) {
    if (event$type %in% c("error", "warning")) {
      note("problems", toString(unlist(event$args)))
    }
  })
  session$Log$entryAdded(callback_ = function(event) {
    if (event$entry$level == "error") note("problems", event$entry$text)
  })
  if (!network) {
    return()
  }
  session$Network$requestWillBeSent(callback_ = function(event) {
    # The browser fetches the tab's icon when it likes.
    is_icon <- event$type == "Other" && endsWith(event$request$url, ".svg")
    note("requests", if (!is_icon) event$request$url)
  })
  session$Network$webSocketFrameReceived(callback_ = function(event) {
    note("frames", event$response$payloadData)
  })
}

# `size` is in the screen's pixels. Zooming gives the page fewer, larger ones.
resize_tab <- function(tab, size, zoom = 1) {
  size <- size %/% zoom
  emulation <- tab$session$Emulation
  emulation$setDeviceMetricsOverride(size[[1]], size[[2]], zoom, FALSE)
  wait_for_js(tab, "innerWidth == ", size[[1]], "&& innerHeight == ", size[[2]])
}

prefer_motion <- function(tab, motion) {
  feature <- list(name = "prefers-reduced-motion", value = motion)
  tab$session$Emulation$setEmulatedMedia(features = list(feature))
}

# Driving a tab ---------------------------------------------------------------

run_js <- function(tab, ...) {
  reply <- tab$session$Runtime$evaluate(
    paste0(...),
    returnByValue = TRUE,
    awaitPromise = TRUE
  )
  if (!is.null(reply$exceptionDetails)) {
    stop(toString(unlist(reply$exceptionDetails)), call. = FALSE)
  }
  unlist(reply$result$value)
}

wait_for_js <- function(tab, ...) {
  poll_until(function() run_js(tab, "Boolean(", ..., ")"), paste0(...))
}

wait_for_stage <- function(tab, stage) {
  wait_for_js(tab, "document.querySelector('[data-stage=", stage, "]')")
}

wait_for_text <- function(tab, selector, text) {
  is_there <- function() identical(read_each(tab, selector), text)
  poll_until(is_there, paste(selector, "to say", toString(text)))
}

wait_for_notice <- function(tab, words) {
  poll_until(function() grepl(words, read_each(tab, "#notice")), words)
}

wait_for_sounds <- function(tab, n = length(app_sounds())) {
  wait_for_js(tab, "loaded >= ", n)
}

wait_to_settle <- function(tab) {
  wait_for_js(tab, "!document.querySelector('.settling')")
}

# A JavaScript expression's value for each element `e` that matches.
read_each <- function(tab, selector, value = "e.textContent") {
  matches <- paste0("[...document.querySelectorAll('", selector, "')]")
  run_js(tab, matches, ".map((e) => ", value, ")")
}

stage_of <- function(tab) read_each(tab, "#show", "e.dataset.stage")

open_doors <- function(tab) which(read_each(tab, ".door", "e.matches('.open')"))

focused <- function(tab) run_js(tab, "document.activeElement.id")

# Clicks with the mouse. `count = 2` is the second half of a double click.
click_on <- function(tab, selector, count = 1) {
  read_each(
    tab,
    selector,
    "e.scrollIntoView({block: 'nearest', behavior: 'instant'})"
  )
  box <- read_each(tab, selector, "e.getBoundingClientRect().toJSON()")
  for (type in c("mousePressed", "mouseReleased")) {
    tab$session$Input$dispatchMouseEvent(
      type = type,
      x = box[["x"]] + box[["width"]] / 2,
      y = box[["y"]] + box[["height"]] / 2,
      button = "left",
      clickCount = count
    )
  }
}

# Clicks at a person's pace, and waits for the stage that should follow.
advance <- function(tab, target, stage) {
  selector <- paste0(if (is.numeric(target)) "#door-" else "#", target)
  wait_for_js(tab, "document.querySelector('", selector, ":not(.settling)')")
  click_on(tab, selector)
  wait_for_stage(tab, stage)
}

# From the pick to the reveal, picking door 1. Returns whether the game was won.
play_game <- function(tab, strategy = "stay") {
  advance(tab, 1, "offer")
  final <- if (strategy == "stay") 1 else setdiff(2:3, open_doors(tab))
  advance(tab, final, "reveal")
  read_each(tab, "#headline") == "You Win!"
}

own_counts <- function(tab) read_each(tab, "#own .count")

press_key <- function(tab, key, held = FALSE) {
  silent <- c(
    Tab = 9,
    Escape = 27,
    ArrowLeft = 37,
    ArrowRight = 39,
    ArrowDown = 40
  )
  named <- c(silent, Enter = 13)
  code <- if (key %in% names(named)) named[[key]] else utf8ToInt(key)
  text <- if (key %in% names(silent)) "" else intToUtf8(code)
  for (type in c("keyDown", "keyUp")) {
    tab$session$Input$dispatchKeyEvent(
      type = type,
      key = key,
      text = if (type == "keyDown") text else "",
      windowsVirtualKeyCode = code,
      autoRepeat = held
    )
  }
}

# R answers in order, so a new simulation shows that it has dealt with all
# earlier clicks.
catch_up <- function(tab) {
  run_js(tab, "simulated.textContent = ''; simulate.click()")
  wait_for_js(tab, "simulated.textContent")
}

# The sounds started since the last call, once there are `n`.
sounds_heard <- function(tab, n) {
  wait_for_js(tab, "heard.length >= ", n)
  run_js(tab, "heard.splice(0)")
}

# Layout ----------------------------------------------------------------------

# The elements that match, and for which `condition` holds of their `box`.
elements_where <- function(tab, selector, condition) {
  test <- paste0("((box) => ", condition, ")(e.getBoundingClientRect())")
  read_each(tab, selector, paste(test, "? e.id || e.className || 'p' : null"))
}

out_of_view <- function(tab, selector) {
  run_js(tab, "scrollTo({top: 0, behavior: 'instant'})")
  elements_where(
    tab,
    selector,
    "box.top < 0 || box.left < 0 ||
     box.bottom > innerHeight + 0.5 || box.right > innerWidth + 0.5"
  )
}

# Large screens must show the whole page, and phones the elements of `needed`.
expect_screens_fit <- function(tab, needed) {
  large <- list(c(1920, 1080), c(1366, 768), c(1366, 620), c(1024, 768))
  phones <- list(c(375, 667), c(667, 375), c(568, 320))
  # A phone at 200% zoom must scroll, but only down.
  zoomed <- c(188, 334)
  for (size in c(list(zoomed), phones, large)) {
    resize_tab(tab, size)
    is_outside <- "box.left < 0 || box.right > innerWidth"
    is_small <- "box.width > 0 && Math.min(box.width, box.height) < 43.9"
    is_under_sound <- "[sound.labels[0].getBoundingClientRect()].some((s) =>
      box.right > s.left && box.left < s.right &&
      box.bottom > s.top && box.top < s.bottom)"
    problems <- c(
      elements_where(tab, ".gold, .door-tag", is_under_sound),
      elements_where(tab, "button, .door-tag, .marquee, .sound", is_outside),
      if (!identical(size, zoomed)) {
        out_of_view(tab, if (size[[1]] > 1000) "#show" else needed)
      },
      elements_where(tab, "button, .sound", is_small),
      elements_where(tab, "#class-screen", "e.scrollWidth > e.clientWidth"),
      elements_where(tab, "html", "e.scrollWidth > innerWidth")
    )
    testthat::expect_null(problems, info = toString(size))
  }
}
