# A class that has filled in the starter, from its download to its scores.

skip_without_reports()

ids <- as.character(100000000 + 1:13)
work <- \(n, ...) followed_starter(ids[[n]], ...)

own_form <- function(work) {
  fields <- c(from = "p", to = "q", chutes = "a", ladders = "b")
  for (name in names(fields)) {
    pattern <- sprintf("(?<=[$])%1$s|%1$s(?= = (c[(]|data|low|high))", name)
    work[[1]] <- gsub(pattern, fields[[name]], work[[1]], perl = TRUE)
  }
  # Part B's board is in place only while its runs are played.
  at <- grep("^run_. <- .*spinner_b", work[[2]])
  work[[2]][at] <- paste(work[[2]][at], "; board <- NULL")
  work[[2]][at - 1] <- paste("board <- my$b;", work[[2]][at - 1])
  edited(
    work,
    2,
    "board <- make" = "rm(answers_a); my <- list(); View(my$b <- make",
    "n_ladders = 11)" = "n_ladders = 11)); board <- make_random_board(11, 13)"
  )
}

# Two students who name each other, and whose game lets a player overshoot.
partner <- function(n, other) {
  edited(
    work(n),
    1,
    "if (landed <= last) {" = "if (landed > last) landed <- last; {"
  ) |>
    edited(2, "**Collaborators:**" = paste("**Collaborators:**", ids[[other]]))
}

as_quarto <- function(work) {
  stats::setNames(work, sub("Rmd$", "qmd", names(work)))
}

starter <- function(id) {
  paths <- suppressMessages(use_homework(
    id,
    withr::local_tempdir(),
    n_games = 200
  ))
  work <- stats::setNames(lapply(paths, readLines), basename(paths))
  c(work, bare_work(id)[3])
}

key_of <- function(n, table = "answers_a") {
  sprintf(
    "%s <- chancegames::answer_key('%s', n_games = 200) # ",
    table,
    ids[[n]]
  )
}

class <- list(
  right = work(1, checks = TRUE),
  winner = edited(work(2), 1, "sum(game$turns)" = "max(game$turns)") |>
    edited(2, "answers_b" = "other"),
  repeats = edited(
    work(3),
    2,
    "answers_b <- join" = "answers_b <- answers_a # "
  ),
  form = as_quarto(own_form(work(4))),
  copies = edited(work(5), 2, "answers_a <- join" = key_of(1)),
  board_a = edited(work(6), 2, "board <- make" = "board_b <- make"),
  swapped = edited(
    work(7),
    1,
    "chutes = chutes," = "chutes = ladders,",
    "ladders = ladders," = "ladders = chutes,"
  ),
  printed = edited(
    work(8),
    2,
    "answers_a <- join" = "answers_a <- data.frame(n_players = 1:3); join",
    "answers_b <- join" = "answers_b <- answers_a; join"
  ),
  one = partner(9, 10),
  two = partner(10, 9),
  untouched = starter(ids[[11]]),
  settings = followed_starter(ids[[12]], n_games = 100)
)
grades <- grade_work(class, n_games = 200)
scores <- score_homework(
  grades,
  manual = seen_by_eye(grades[rownames(grades) != "untouched", ])
)
rownames(scores) <- rownames(grades)
pages <- page_words(grades, scores = scores)

test_that("a student who follows the starter gets full marks, once seen", {
  expect_identical(
    unlist(grades["right", c("problems", "notes")]),
    c(problems = "", notes = "")
  )
  expect_identical(
    gather(grades["right", "details"][[1]]$report$checked, "verdict"),
    rep("exact", 44)
  )
  expect_identical(score_homework(grades["right", ])$score, NA_real_)
  expect_identical(scores["right", "score"], 100)
  expect_output(print(grades["right", ]), "1 of 1 student passed")
})

test_that("answers are judged in both parts, on the report's own board", {
  expect_true(all(grades$knits))
  expect_identical(grades["form", "answers"], 1)
  expect_identical(grades["form", "misnamed"], "")
  expect_match(grades["board_a", "problems"], "game on Part A's board")
  expect_match(grades["repeats", "problems"], "repeats the answer to Part A")
  expect_match(
    grades["winner", "problems"],
    "`min_turns`.*only the winner's turns"
  )
  expect_no_match(grades["winner", "problems"], "percentage")
  expect_match(
    grades["winner", "problems"],
    "22 answers are missing from Part B"
  )
  expect_match(grades["winner", "notes"], "Part B has no answers")
  expect_true(all(grades[c("winner", "repeats"), "answers"] < 0.95))
})

test_that("a mistake costs points in proportion, and only once", {
  expect_identical(scores["swapped", "score"], 94)
  expect_identical(scores[c("swapped", "one"), "answers"], c(30, 30))
  expect_identical(scores[c("one", "two"), "play_cl"], c(18, 18))
  expect_identical(scores[c("one", "two"), "score"], c(87.75, 87.75))
  expect_identical(scores["untouched", "score"], 0)
})

test_that("answers that may be elsewhere, or somebody else's, need eyes", {
  doubtful <- c("printed", "copies", "settings")
  expect_match(scores[doubtful, "reasons"], "Needs your eyes: answers[.]")
  expect_identical(
    rownames(grades)[grepl("right seed", grades$notes)],
    "copies"
  )
  expect_identical(
    rownames(grades)[grepl("`answer_key()`", grades$notes, fixed = TRUE)],
    "copies"
  )
  expect_match(grades["settings", "problems"], "`n_games` is 100 in the report")
})

test_that("the same functions are noticed, under any names", {
  expect_setequal(
    ids_in_cell(grades["form", "similar_to"]),
    ids[c(1, 3, 5, 6, 8, 12)]
  )
  expect_identical(grades[c("winner", "untouched"), "similar_to"], c("", ""))
})

test_that("a page opens with the score, and has nothing for the teacher", {
  expect_match(
    pages[["swapped"]],
    "^Feedback for \\d+\\s*Your score: 94 out of 100"
  )
  expect_match(pages[["swapped"]], "24 of 30.*a wrong field")
  expect_match(pages[["winner"]], "A right game gives")
  expect_no_match(pages, "eyes|by eye|Mark them|same functions|assignment[.]")
  expect_no_match(pages[["form"]], ids[[1]])
  expect_no_match(pages[c("one", "swapped")], "winner's turns|six squares")
})

test_that("a class is not marked under settings that it was not given", {
  assignment <- make_assignment(n_games = 500, rules = cl_rules("bounce"))
  folder <- withr::local_tempdir()
  suppressMessages(lapply(
    ids[1:2],
    use_homework,
    folder,
    assignment = assignment
  ))
  expect_refusal(
    grade_homework(folder),
    "assignment",
    "`n_games` is 500.*bounce"
  )
})
