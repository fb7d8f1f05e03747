# `make stress`: every limit from both sides, real interrupts, and gctorture().
# Each case has a new R process, with caps on its memory and time. Linux only.

inside <- alist(
  play_cl(1, 6, strip(1e6)),
  play_cl(1, 100, strip(1e6)),
  simulate_cl(100, 2, 6, strip(1e6)),
  make_random_board(1000, 1000, 1e5, 1e5),
  make_random_board(1000, 1000, min_spacing = 5e4),
  solve_cl(2, 6, strip(40000)),
  solve_cl(1, 2500, strip(40000), rules = cl_rules("win")),
  transition_matrix(strip(5000), 10000),
  show_board(make_random_board(100, 100, 1000, 1000)),
  win_chances(play_cl(1000, spins = rep(2, 999))),
  simulate_cl(
    100,
    1,
    100,
    strip(10000),
    rules = cl_rules(on_move = \(move) NULL)
  ),
  simulate_cl(100, 1, 10000, strip(10000)),
  print(play_cl(1e6)),
  print(summary(simulate_cl(10, 1e6))),
  print(summary(solve_cl(1e6))),
  print(play_monty(n_doors = 10000, n_opened = 9998)),
  simulate_monty(1e6, n_doors = 10000, host = "fall"),
  simulate_cl(1e8),
  simulate_cl(5e7, 2),
  simulate_monty(1e8),
  simulate_big_deal(1e8),
  simulate_monty(5e6, n_doors = 5, n_prizes = 2),
  summary(repeat_games(solve_cl(90), 1e5, 10)),
  repeat_games(simulate_cl(1, 1, 100, strip(1e6)), 100, 1),
  compare_games(
    simulate_cl(1e7, keep_games = FALSE),
    solve_cl(2),
    paired = TRUE
  ),
  play_cl(100, 2, endless),
  read_board(padded_file(20e6)),
  solve_cl(2, 6, strip(1414), rules = cl_rules(bump = TRUE)),
  solve_cl(100, rules = cl_rules(start = 0:99)),
  solve_cl(100, spinner_by_player(as.list(1:100 + 5))),
  simulate_cl(1e4, 100, spinner_by_player(as.list(1:100 + 5))),
  best_spinner(list(3, 6), strip(1e6)),
  simulate_cl(10, 2, 6, strip(1e6), rules = cl_rules(lose_turn_at = 1:999999)),
  solve_cl(rules = cl_rules(again_on = 1:6, streak = 1000)),
  simulate_cl(1e4, 2, 1000, rules = cl_rules(again_on = 1:999)),
  simulate_cl(100, 2, 6, strip(1e6), rules = cl_rules(again_on = 6))
)

outside <- alist(
  strip(1e6 + 1),
  play_cl(1, 101, strip(1e6)),
  make_random_board(1001, 1000),
  solve_cl(2, 6, strip(40001)),
  transition_matrix(strip(5001)),
  show_board(strip(10001)),
  win_chances(play_cl(1000, spins = rep(2, 1000))),
  play_cl(rules = cl_rules(on_move = \(move) list(memory = move$memory + 1))),
  solve_counts(1e6),
  solve_counts(3, rules = cl_rules(bump = TRUE)),
  play_cl(1, 10001),
  spinner_by_player(as.list(1:101)),
  play_cl(2, spinner_by_player(list(5000, 5001))),
  play_cl(1, 6, strip(1e6), rules = cl_rules(again_at = 1:999999)),
  play_cl(1e6 + 1),
  play_monty(n_doors = 10001),
  simulate_cl(1e12 + 1, keep_games = FALSE),
  simulate_cl(1e8 + 1),
  simulate_cl(5e7 + 1, 2),
  simulate_monty(1e8 + 1),
  simulate_big_deal(1e8 + 1),
  simulate_monty(5e6 + 1, n_doors = 5, n_prizes = 2),
  repeat_games(solve_cl(91), 1e5, 10),
  play_cl(101, 2, endless),
  solve_cl(1e6, 2, endless),
  read_board(padded_file(21e6)),
  solve_cl(2, 6, strip(1415), rules = cl_rules(bump = TRUE)),
  solve_cl(101, 6, strip(200), rules = cl_rules(start = 0:100)),
  solve_cl(rules = cl_rules(again_on = 1:6, streak = 1001)),
  play_cl(1, 1001, rules = cl_rules(again_on = 1:1000))
)

# These would fit the limits, but not a cap of 1.5 GB.
too_big <- alist(
  simulate_cl(1e8),
  simulate_big_deal(1e8),
  play_cl(100, 2, endless),
  solve_cl(1e6, 2, endless)
)

long <- alist(
  simulate_cl(1e12, keep_games = FALSE),
  simulate_cl(1e12, keep_games = FALSE, threads = 1),
  simulate_cl(1e12, keep_games = FALSE, rng = "r"),
  simulate_cl(1e8),
  simulate_cl(2048, 1e6, 2, endless, keep_games = FALSE),
  simulate_cl(1e5, 1000, 2, endless, keep_games = FALSE),
  play_cl(100, 2, endless),
  play_cl(100, 2, endless, rng = "r"),
  play_cl(1, 100, strip(1e6)),
  solve_cl(1, 6, make_random_board(200, 200, 4000, 4000, seed = 1)),
  solve_cl(1e6, 2, endless),
  make_random_board(1000, 1000, 1e5, 0, spinner = 1),
  simulate_cl(1e12, 2, rules = cl_rules(again_on = 6), keep_games = FALSE),
  simulate_cl(1e4, 1000, rules = cl_rules(bump = TRUE), keep_games = FALSE),
  play_cl(1e6, rules = cl_rules(bump = TRUE)),
  solve_cl(3, rules = cl_rules(bump = TRUE)),
  win_chances(play_cl(3, rules = cl_rules(bump = TRUE))),
  simulate_monty(1e12, keep_games = FALSE),
  simulate_big_deal(1e12, keep_games = FALSE),
  simulate_monty(1e12, n_doors = 1e4, n_prizes = 9000, keep_games = FALSE),
  solve_counts(2, rules = cl_rules(bump = TRUE)),
  best_spinner(list(3, 6), make_random_board(200, 200, 4000, 4000, seed = 1)),
  repeat_games(solve_cl(), 10, 1e11),
  repeat_games(solve_cl(), 1e5),
  repeat_games(solve_monty(), 1e5, 1e7),
  compare_games(
    simulate_cl(1e7, keep_games = FALSE),
    solve_cl(3),
    paired = TRUE
  ),
  check_big_deal(play_big_deal, n_games = 1e5),
  check_play_cl(function() play_cl(), n_games = 1e6)
)

tortured <- quote({
  everything <- function() {
    own <- function(pick, opened) pick
    flip <- function(pick, opened) (1:3 != opened) / 2
    coin <- function(contestant, held, opened, unchosen) 0.5
    list(
      play_cl(2, seed = 1),
      play_cl(3, 5, make_board(3, 9), rng = "r", seed = 1),
      play_cl(spins = 1),
      simulate_cl(12000, 2, seed = 1),
      simulate_cl(3, rng = "r", seed = 1),
      play_cl(3, sum_of_dice(), rules = cl_rules("win", bump = TRUE), seed = 1),
      solve_cl(2),
      unclass(solve_squares()),
      unclass(solve_jumps()),
      unclass(solve_turns(1, strip(5))),
      shortest_game(),
      unclass(solve_counts(board = make_board(2, 5, 2, 3))),
      play_cl(
        board = make_board(2, 5, 2, 3),
        rules = cl_rules(on_move = \(move) list(memory = 0:1, prob = 1:2 / 3)),
        rng = "r",
        seed = 1
      ),
      unclass(win_chances(play_cl(2, spins = 1))),
      chancegames:::board_arrows(make_board(2, 5, 2, 3)),
      best_spinner(list(3, 6))$choice,
      play_cl(
        2,
        spinner_by_player(list(6, 8)),
        rules = cl_rules(lose_turn_at = 2:9),
        rng = "r",
        seed = 1
      ),
      design_board(30, tolerance = 0.5, seed = 1),
      summary(bind_games(list(play_cl(seed = 1), play_cl(seed = 2)))),
      chancegames:::trace_game(play_cl(spins = c(1, 6))),
      solve_monty(host = biased_host(0.8), strategies = list(own = own))$exact,
      chancegames:::tree_leaves(posterior_monty(1, 2), NULL),
      solve_big_deal(advisers = list(Coin = coin))$exact,
      chancegames:::native_decode(as.raw(c(0x63, 0xe9))),
      chancegames:::native_decompose(as.raw(c(0xc3, 0xa9))),
      chancegames:::native_cores(),
      chancegames:::native_limits(),
      chancegames:::native_simd(),
      chancegames:::native_most_doors_listed(),
      unclass(posterior_monty(1, 2)),
      transition_matrix(strip(5)),
      make_random_board(seed = 1),
      can_open_door(1, 2, 1:3),
      play_monty(seed = 1),
      simulate_monty(5, seed = 1),
      play_monty(strategies = list(flip = flip), seed = 1)$choices,
      simulate_monty(5, n_doors = 5, n_prizes = 2, seed = 1),
      repeat_games(solve_cl(), 3, 40, seed = 1),
      repeat_games(solve_monty(), 3, 40, seed = 1),
      repeat_games(solve_big_deal(), 3, 40, seed = 1),
      compare_games(
        simulate_cl(5, seed = 1),
        solve_cl(),
        paired = TRUE,
        seed = 1
      ),
      play_big_deal(seed = 1),
      simulate_big_deal(5, seed = 1),
      chancegames:::native_check_board(chancegames:::engine_board(
        5L,
        5L,
        NA,
        9
      ))
    )
  }
  compiler::enableJIT(0)
  # The engine still reports its progress, but drawing the bar would be slow.
  utils::assignInNamespace(
    "with_progress",
    function(label, total, run) run(function(done) NULL),
    "chancegames"
  )
  expected <- everything()
  assign("recent", list(), chancegames:::the)
  # Only the native calls are tortured: R's own code would take hours.
  natives <- ls(asNamespace("chancegames"), pattern = "^native_")
  called <- new.env()
  for (name in natives) {
    suppressMessages(trace(
      name,
      bquote({
        assign(.(name), TRUE, .(called))
        # Evaluate the arguments first, as they are R's code too.
        mget(ls())
        gctorture(TRUE)
      }),
      exit = quote(gctorture(FALSE)),
      where = asNamespace("chancegames"),
      print = FALSE
    ))
  }
  stopifnot(identical(everything(), expected))
  missed <- setdiff(natives, names(called))
  if (length(missed) > 0) {
    stop("everything() must also call ", toString(missed))
  }
})

# What the cases can use.
prelude <- quote({
  library(chancegames)
  grDevices::pdf(NULL)
  strip <- function(squares) make_board(n_rows = 1, n_cols = squares)
  # To win, a player must step over 60 chutes in a row.
  endless <- make_board(seq(3, 121, 2), rep(1, 60), 1, 123)
  padded_file <- function(bytes) {
    path <- tempfile()
    writeLines(
      c("from,to", "3,14", rep(strrep(",", 99), bytes / 100 - 1)),
      path
    )
    path
  }
})

# Runs in the new process. Prints how the call ended, and how long that took.
child <- function(code, expected) {
  interrupt <- expected == "interrupt"
  if (interrupt) {
    system(sprintf("sleep 0.5 && kill -INT %d", Sys.getpid()), wait = FALSE)
  }
  start <- Sys.time()
  ending <- tryCatch(
    {
      utils::capture.output(invisible(suppressWarnings(eval(code))))
      "done"
    },
    error = function(error) {
      if (class(error)[[1]] != expected) {
        message(conditionMessage(error))
      }
      class(error)[[1]]
    },
    interrupt = function(interrupt) "interrupt"
  )
  seconds <- as.double(Sys.time() - start, units = "secs") - 0.5 * interrupt
  stopifnot(play_cl(rng = "r", seed = 5)$turns == 28)
  cat("\nended", ending, seconds, "\n")
}

passes <- function(
  code,
  expected,
  gigabytes = 12,
  seconds = 120,
  wrapper = ""
) {
  script <- tempfile(fileext = ".R")
  call <- as.call(list(child, call("quote", code), expected))
  writeLines(c(deparse(prelude), deparse(call)), script)
  cap <- sprintf(
    "ulimit -v %.0f; timeout 900 R %s --no-echo -f %s",
    gigabytes * 2^20,
    wrapper,
    script
  )
  output <- suppressWarnings(system(cap, intern = TRUE))
  words <- strsplit(
    c(grep("^ended", output, value = TRUE), "- crashed NA")[[1]],
    " "
  )[[1]]
  taken <- suppressWarnings(as.double(words[[3]]))
  ok <- is.null(attr(output, "status")) &&
    words[[2]] == expected &&
    taken < seconds
  label <- strtrim(gsub("\\s+", " ", deparse1(code)), 70)
  cat(sprintf(
    "%-4s %-70s %6.2f s  %s\n",
    if (ok) "ok" else "FAIL",
    label,
    taken,
    words[[2]]
  ))
  ok
}

groups <- list(
  inside = function() vapply(inside, passes, TRUE, "done"),
  outside = function() vapply(outside, passes, TRUE, "chancegames_error_limit"),
  memory = function() {
    vapply(too_big, passes, TRUE, "chancegames_error_memory", 1.5)
  },
  interrupt = function() vapply(long, passes, TRUE, "interrupt", seconds = 1),
  gctorture = function() passes(tortured, "done", seconds = 900),
  valgrind = function() {
    once <- as.call(c(
      as.list(tortured[1:3]),
      quote(everything()),
      quote({
        setTimeLimit(elapsed = 2, transient = TRUE)
        try(simulate_cl(1e12, keep_games = FALSE), silent = TRUE)
      })
    ))
    wrapper <- "-d 'valgrind --quiet --error-exitcode=1 --fair-sched=yes'"
    passes(once, "done", gigabytes = 200, seconds = 900, wrapper = wrapper)
  }
)

chosen <- commandArgs(trailingOnly = TRUE)
results <- unlist(lapply(
  groups[if (length(chosen) > 0) chosen else TRUE],
  function(run) run()
))
cat(sprintf("%d passed, %d failed\n", sum(results), sum(!results)))
quit(status = !all(results))
