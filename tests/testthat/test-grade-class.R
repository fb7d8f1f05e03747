# Fourteen ways to represent a board, each right and each with a planted
# mistake.

skip_if_not_installed("callr")
skip_if_not_installed("png")
skip_on_cran()

in_turn_of <- function(x) rep_len(x, length(board_forms))

scripts <- Map(
  class_script,
  names(board_forms),
  in_turn_of(names(board_handovers)),
  in_turn_of(class_spins)
)
names(scripts) <- paste0("s", seq_along(scripts))

test_that("every right way passes outright", {
  grades <- grade_files(scripts)
  expect_identical(grades$problems, rep("", length(scripts)))
  expect_true(all(grades$ok & !grades$weak))
  needed <- in_turn_of(names(board_handovers)) == "needed"
  expect_match(grades$notes[needed], "The board came from `game_board`")
})

test_that("every planted mistake fails its own function, and no other", {
  mistakes <- planted_mistakes[in_turn_of(names(planted_mistakes))]
  folder <- withr::local_tempdir()
  grades <- grade_files(Map(with_mistake, scripts, mistakes), folder = folder)
  for (i in seq_along(mistakes)) {
    failed <- verdicts(grades, grades$id[[i]]) %in% FALSE
    expect_identical(roles_of(grades)[failed], mistakes[[i]][[1]])
  }

  # What the page tells a student to run shows what it says.
  first <- function(name) grades$id[[match(name, names(mistakes))]]
  game <- replay_of(grades, first("typo"), "play_cl")
  expect_match(
    grades[first("typo"), "problems"],
    paste0("gives `turns = ", game$turns, "`")
  )
  game <- replay_of(grades, first("last_100"), "play_cl")
  expect_match(grades[first("last_100"), "problems"], "wins on square 100")
  expect_identical(game$turns, 1)
  board <- replay_of(grades, first("one_short"), "make_random_board")
  expect_length(board$chute_starts, 12)
  expect_no_error(replay_of(grades, first("swapped"), "show_board"))
})
