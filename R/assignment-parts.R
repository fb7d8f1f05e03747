# The usual assignments, and what other files may ask of any assignment.

# What each game's assignment is unless the teacher says otherwise. `roles` are
# the functions that students write, and `files` are those that they must hand
# in.
usual_assignments <- list(
  "chutes-and-ladders" = list(
    title = "Chutes and Ladders",
    name = "stats102a_hw2",
    n_games = 10000,
    roles = c("play_cl", "make_random_board", "show_board"),
    files = c("script", "report", "knitted"),
    points = c(
      c(play_cl = 30, make_random_board = 15, show_board = 10),
      c(answers = 30, style = 5, flowcharts = 10)
    )
  ),
  "big-deal" = list(
    title = "The Big Deal",
    name = "big-deal-lab",
    n_games = 1000,
    roles = "play_show",
    files = "report",
    points = c(play_show = 50, style = 10, write_up = 40)
  ),
  "monty-hall" = list(
    title = "Monty Hall",
    name = "monty-hall-lab",
    n_games = 10000,
    roles = c("can_open_door", "get_other_door"),
    files = "report",
    points = c(
      c(can_open_door = 20, get_other_door = 30),
      c(style = 10, write_up = 40)
    )
  )
)

usual_deductions <- c(
  "wrong field" = 0.2,
  "wrong rule" = 0.4,
  "mistyped square" = 0.4
)

# The board that a student makes in Part B, and the spinner that is used on it.
part_b_size <- list(n_rows = 11, n_cols = 13, n_chutes = 13, n_ladders = 11)
part_b_faces <- c(1, 2, 3, 5, 7, 11, 13)

is_lab <- function(assignment) {
  assignment$game != "chutes-and-ladders"
}

roles_in <- function(assignment) {
  roles <- usual_assignments[[assignment$game]]$roles
  setdiff(roles, if (isFALSE(assignment$part_b)) "make_random_board")
}

all_roles <- function() {
  gather(usual_assignments, "roles")
}

# The parts that the marker knows, whether or not they have points.
parts_in <- function(assignment) {
  usual <- usual_assignments[[assignment$game]]
  c(roles_in(assignment), setdiff(names(usual$points), usual$roles))
}

required_files <- function(assignment) {
  usual_assignments[[assignment$game]]$files
}

# The names that each function may go by, first choice first.
function_names <- function(assignment) {
  given <- assignment$functions
  lapply(rlang::set_names(roles_in(assignment)), function(role) {
    c(unname(given[names(given) == role]), role)
  })
}

# The letters of the parts that have runs and a table of answers.
tables_in <- function(assignment) {
  if (!is_lab(assignment)) c("A", if (assignment$part_b) "B")
}
