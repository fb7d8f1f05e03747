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
  visit <- after_moves(new_visit(split_seed(seed)[[1]]), "deal", 1)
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

skip_without_app <- function() {
  testthat::skip_if_not_installed("shiny")
  testthat::skip_if_not_installed("bslib")
}

# Servers and browsers --------------------------------------------------------

skip_without_browser <- function() {
  testthat::skip_on_cran()
  skip_without_app()
  for (package in c("callr", "chromote", "withr")) {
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
    Sys.sleep(0.03)
  }
}

# Runs the app in another R process until `env` ends.
local_app_server <- function(seed, env = parent.frame()) {
  log <- withr::local_tempfile(.local_envir = env)
  process <- callr::r_bg(
    function(seed) {
      shiny::runApp(
        chancegames::monty_app(seed = seed),
        host = "127.0.0.1",
        # Shiny calls this once it is listening.
        launch.browser = function(url) message("Ready at ", url, " now")
      )
    },
    list(seed),
    stdout = log,
    stderr = "2>&1"
  )
  withr::defer(process$kill(), env)
  address <- function() {
    lines <- readLines(log, warn = FALSE)
    if (!process$is_alive()) {
      stop("The app stopped: ", paste(lines, collapse = "\n"), call. = FALSE)
    }
    regmatches(lines, regexpr("(?<=Ready at ).*(?= now)", lines, perl = TRUE))
  }
  poll_until(function() length(address()) > 0, "the app to start")
  list(url = address(), process = process)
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
    "--mute-audio",
    if (Sys.info()[["effective_user"]] == "root") "--no-sandbox"
  )
  browser <- chromote::Chromote$new(chromote::Chrome$new(args = flags))
  browser$default_timeout <- 60
  withr::defer(browser$close(), env)
  browser
}

# Notes the file behind each sound that the page starts, and counts the stops.
audio_spy <- "
  window.heard = [];
  window.stops = 0;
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
    buffer.then(tagged(files.get(bytes))));
  wrap(AudioBufferSourceNode, 'start', (source) => {
    window.speakers = source.context;
    heard.push(files.get(source.buffer));
  });
  wrap(AudioScheduledSourceNode, 'stop', () => stops++);
"

# A tab at the splash screen. It gathers `problems`, `requests` and `frames`.
local_tab <- function(browser, url, size = c(1366, 768), env = parent.frame()) {
  tab <- new.env()
  tab$session <- browser$new_session()
  withr::defer(tab$session$close(), env)
  watch_tab(tab)
  resize_tab(tab, size)
  # Animation is slow without a graphics card.
  prefer_motion(tab, "reduce")
  tab$session$Page$enable()
  tab$session$Page$addScriptToEvaluateOnNewDocument(paste("{", audio_spy, "}"))
  tab$session$Page$navigate(url)
  wait_for_stage(tab, "splash")
  tab
}

watch_tab <- function(tab) {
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
  session$Network$requestWillBeSent(callback_ = function(event) {
    note("requests", event$request$url)
  })
  session$Network$webSocketFrameReceived(callback_ = function(event) {
    note("frames", event$response$payloadData)
  })
}

resize_tab <- function(tab, size) {
  tab$session$Emulation$setDeviceMetricsOverride(size[[1]], size[[2]], 1, FALSE)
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

press_key <- function(tab, key, held = FALSE) {
  code <- switch(key, Enter = 13, Tab = 9, utf8ToInt(key))
  for (type in c("keyDown", "keyUp")) {
    tab$session$Input$dispatchKeyEvent(
      type = type,
      key = key,
      text = if (type == "keyDown" && key != "Tab") intToUtf8(code) else "",
      windowsVirtualKeyCode = code,
      autoRepeat = held
    )
  }
}

# R answers in order, so a new simulation shows that it has dealt with all
# earlier clicks.
catch_up <- function(tab) {
  answers <- function() sum(grepl("Staying won", tab$frames, fixed = TRUE))
  before <- answers()
  read_each(tab, "#simulate", "e.click()")
  poll_until(function() run_js(tab, "true") && answers() > before, "an answer")
}

# The sounds started since the last call, once there are `n`.
sounds_heard <- function(tab, n) {
  wait_for_js(tab, "heard.length >= ", n)
  run_js(tab, "heard.splice(0)")
}
