id <- "012345670"
quick <- make_question(
  "What proportion of the games took at most 20 turns?",
  function(games) mean(games$total_turns <= 20)
)
solo <- make_assignment(
  name = "lab_1",
  n_games = 300,
  n_players = 1,
  part_b = FALSE,
  functions = c(play_cl = "play_solo"),
  colours = c(chutes = "red", ladders = "green"),
  questions = list(p_quick = quick)
)

starter_of <- function(assignment) {
  folder <- withr::local_tempdir()
  paths <- suppressMessages(use_homework(id, folder, assignment = assignment))
  stats::setNames(vapply(paths, read_page, ""), basename(paths))
}

test_that("an assignment prints as a summary", {
  expect_snapshot({
    make_assignment()
    solo
    make_assignment("monty-hall")
  })
})

test_that("the short way makes the same assignment, and both is an error", {
  rules <- cl_rules("bounce")
  assignment <- make_assignment(rules = rules, n_games = 50)
  expect_identical(
    answer_key(id, assignment = assignment),
    answer_key(id, rules = rules, n_games = 50)
  )
  both <- \(fun, ...) fun(..., n_games = 50, assignment = assignment)
  expect_refusal(both(answer_key, id), "argument", "not both")
  expect_refusal(both(use_homework, id, tempfile()), "argument", "not both")
  expect_refusal(both(check_answers, data.frame(), id), "argument", "not both")
  expect_refusal(both(grade_homework, "class"), "argument", "not both")
})

test_that("the starter asks for what the assignment says, and no more", {
  files <- starter_of(solo)
  expect_named(files, paste0(id, "_lab_1.", c("R", "Rmd")))
  expect_match(files, "play_solo")
  expect_no_match(files, "make_random_board|Part B|stats102a|[{][{]|win_prob_2")
  expect_match(files[[2]], "ladders in [*][*]green.*at most 20 turns.*p_quick")
})

test_that("a new question is in the key, and is checked", {
  saved <- unserialize(serialize(solo, NULL))
  key <- answer_key(id, assignment = saved)
  turns <- withr::with_seed(12345670, replicate(300, play_cl(rng = "r")$turns))
  expect_identical(key$p_quick, mean(turns <= 20))
  verdict <- function(p_quick) {
    answers <- data.frame(n_players = 1, p_quick)
    checked <- check_answers(answers, id, assignment = solo)
    checked$verdict[checked$statistic == "p_quick"]
  }
  expect_identical(
    vapply(c(key$p_quick, key$p_quick + 0.02, 0.6, NA), verdict, ""),
    c("exact", "plausible", "wrong", "missing")
  )
})

test_that("a class is not marked on a question that it was not asked", {
  skip_if_not_installed("callr")
  folder <- withr::local_tempdir()
  suppressMessages(use_homework(id, folder, assignment = solo))
  other <- solo
  other$questions$p_quick$text <- "What proportion took at most 40 turns?"
  expect_refusal(
    grade_homework(folder, assignment = other, reports = FALSE),
    "assignment",
    "other words"
  )
})

test_that("a right game's answers need eyes if they are only plausible", {
  key <- answer_key(id, assignment = solo)
  needs_eyes <- function(...) {
    answers <- utils::modifyList(key, list(...))
    checked <- list(check_answers(answers, id, assignment = solo))
    expect_true(all(is_right_answer(checked[[1]]$verdict)))
    has_other_seed(checked, list(ok = TRUE, weak = FALSE))
  }
  expect_false(needs_eyes(likeliest_square = 26 + (key$likeliest_square == 26)))
  expect_true(needs_eyes(p_quick = key$p_quick + 0.02))
  expect_true(
    needs_eyes(min_turns = key$min_turns + 1, max_turns = key$max_turns + 1)
  )
})

test_that("right answers to twenty questions are hardly ever called wrong", {
  skip_on_cran()
  statistics <- list(max, min, mean, stats::median, stats::sd, \(x) {
    mean(x > 150)
  })
  ask <- \(statistic) make_question("?", \(games) statistic(games$total_turns))
  questions <- lapply(rep_len(statistics, 20), ask)
  names(questions) <- paste0("q", 1:20)
  assignment <- make_assignment(
    n_games = 100,
    n_players = 1,
    questions = questions
  )
  laws <- run_laws(
    run_setups(assignment, standard_board(), NULL),
    assignment,
    NULL
  )
  turns <- matrix(simulate_cl(1e6, seed = 2)$games$total_turns, 100)
  is_refused <- lapply(seq_along(statistics), function(i) {
    answers <- apply(turns, 2, statistics[[i]])
    ends <- c(utils::head(sort(answers), 11), utils::tail(sort(answers), 11))
    !vapply(
      ends,
      \(x) could_give(paste0("q", i), c(x, x), laws[[1]], laws),
      TRUE
    )
  })
  # These are 60,000 answers, and a report may have 120 of them.
  expect_identical(sum(unlist(is_refused)), 0L)
  longest <- laws[[1]]$own_answers()[, "q3"]
  expect_false(could_give("q3", rep(1.6 * mean(longest), 2), laws[[1]], laws))
})

test_that("a question keeps the variables and functions that it uses", {
  before <- names(globalenv())
  forget <- \() {
    rm(list = setdiff(names(globalenv()), before), envir = globalenv())
  }
  withr::defer(forget())
  questions <- evalq(envir = globalenv(), {
    unused <- numeric(1e6)
    sd <- 2
    within <- function(x, n) if (n == 0) x <= cutoff else again(x, n - 1)
    again <- function(x, n) within(x, n)
    made <- list(spread = make_question("?", \(x) sd * sd(x$total_turns)))
    for (cutoff in c(20, 50)) {
      answer <- \(games) do.call("mean", list(within(games$total_turns, 2)))
      made[[paste0("p", cutoff)]] <- make_question("?", answer)
    }
    made
  })
  assignment <- make_assignment(n_games = 200, questions = questions)
  forget()
  saved <- serialize(assignment, NULL)
  expect_lt(length(saved), 1e6)
  key <- answer_key("012345670", assignment = unserialize(saved))
  set.seed(12345670)
  turns <- replicate(200, play_cl(rng = "r")$total_turns)
  expect_equal(
    unlist(key[1, names(questions)], use.names = FALSE),
    c(2 * stats::sd(turns), mean(turns <= 20), mean(turns <= 50))
  )
})

test_that("a question whose answer has changed is refused", {
  cutoff <- 20
  question <- make_question("?", \(games) mean(games$total_turns <= cutoff))
  assignment <- make_assignment(questions = list(p = question))
  cutoff <- 21
  expect_refusal(answer_key(id, assignment = assignment), "argument", "changed")
})

test_that("a starter never gives one name to two things", {
  folder <- withr::local_tempdir()
  for (name in c("board", "board_a", "settings")) {
    assignment <- make_assignment(functions = c(play_cl = name))
    expect_refusal(
      use_homework("012345670", folder, assignment = assignment),
      "argument",
      "uses the name"
    )
  }
  expect_length(list.files(folder), 0)
})

test_that("a bad assignment is refused when it is made", {
  refused <- \(words, ...) {
    expect_refusal(make_assignment(...), "argument", words)
  }
  asking <- \(answer) list(mine = make_question("?", answer))
  refused("one number", questions = asking(\(games) games$total_turns))
  refused("random numbers", questions = asking(\(games) stats::runif(1)))
  refused("stopped with an error", questions = asking(\(games) stop("no")))
  refused("reads turns", questions = asking(\(games) mean(games$turns <= 20)))
  refused("reads length", questions = asking(\(x) sum(x[["length"]] <= 20)))
  refused("is missing", questions = asking(\(games) mean(games[0, "winner"])))
  refused("both be called", functions = c(play_cl = "f", show_board = "f"))
  refused("both be called", functions = c(play_cl = "show_board"))
  refused("cannot be the name", questions = list(p_close = quick))
  refused("cannot be the name", questions = list(quick))
  refused("no part called", points = c(play_c1 = 10))
  refused("no part called", part_b = FALSE, points = c(make_random_board = 1))
  refused("different colours", colours = c(chutes = "red", ladders = "red3"))
  refused("A lab has no", "big-deal", spinner = 4)
  refused("file's name", name = "../a")
  refused("share", deductions = data.frame(mistake = "typo", share = 0.1))
})
