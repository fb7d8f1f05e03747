#' Rules of Chutes and Ladders
#'
#' @description
#' In the standard game, players start off the board on square 0, take turns
#' from player 1, and never affect each other. A turn is one spin. Landing on
#' the start of a chute or ladder takes the player to its end. This is called a
#' *jump*. A spin gives at most one jump, and none if it leaves the player on
#' the square where they were. No move goes below square 0. The first to stand
#' on the last square, by a spin or a ladder, wins at once.
#'
#' `cl_rules()` sets *house rules*: the rules that differ from one family to
#' another. The rules can be mixed freely, and [solve_cl()] is exact under all
#' of them. For any other rule, [write your own][own_rules].
#'
#' @section Spinning again:
#' After a face in `again_on`, the player spins again in the same turn, even if
#' the spin was *wasted* (it did not move the player). The player moves, and
#' takes any jump, after each spin. A win ends the turn. A game's length still
#' counts turns, but its `moves` has a row for each spin.
#'
#' With `streak = 3`, the third such face in one turn is not played. It ends the
#' turn, and `on_streak` says where the player goes. No jump is taken there, and
#' the jumps already taken in the turn stay counted.
#'
#' @section Special squares:
#' The squares in `lose_turn_at` and `again_at` are *special*. A special square
#' acts when a spin moves a player to it, after any jump. It does not act on a
#' player who starts there, wastes a spin there, or is sent back to it. A bounce
#' back to the same square is a wasted spin, but a return by a chute is a move.
#' A special square does nothing if a chute or ladder starts on it, which can
#' happen by chance on a random board. No square can be of both kinds.
#'
#' A square in `lose_turn_at` ends the turn, even after a face in `again_on`,
#' and the player misses their next turn. A missed turn counts as a turn, and
#' has a row in `moves` whose `spin` is `NA`. A player who is bumped must still
#' miss it.
#'
#' A square in `again_at` gives another spin in the same turn. That does not
#' count towards `streak`. If both the face and the square earn another spin,
#' the player gets only one more.
#'
#' @section Bumping:
#' With `bump = TRUE`, when a turn ends on a square where other players stand,
#' they go back to their own starts. Passing a square in the middle of a turn
#' bumps nobody, and neither does a player who is bumped. But a streak ends the
#' turn, so it bumps any players on the square where it leaves the player.
#'
#' @section Close games:
#' A game is *close* if a player other than the winner could win with one more
#' spin (perhaps by a ladder), and does not have a turn to miss. That holds
#' under `again_on` and `again_at` too, where a turn may have several spins. If
#' your assignment asks who could win on their next *turn*, its answer is then
#' larger than this package's, so change its wording.
#'
#' @section Unfinished games:
#' A player is *stuck* if their spins cannot take them to the last square: with
#' the faces 2, 3 and 5, square 99 is a trap. Being stuck at the start is an
#' error. A player who gets stuck later keeps spinning. A game ends with a
#' warning and no winner when everyone is stuck, or after `max_rounds`. A bump
#' frees a stuck player, so with `bump` the game goes on until no two players
#' can meet.
#'
#' @param overshoot `character(1)`. What a spin past the last square does: the
#'   player must `"stay"` in place, or will `"bounce"` back by the extra squares
#'   (and take any jump there), or will `"win"`.
#' @param start `numeric`. The starting square, or one for each player: any
#'   before the last. A jump there is not taken when the game begins.
#' @param max_rounds `numeric(1)`. The most turns that each player gets. After
#'   that, the game stops with no winner.
#' @param ... Must be empty. Give the arguments after it by name.
#' @param again_on `numeric` or `NULL`. The faces that earn another spin.
#' @param streak `numeric(1)`. How many of those faces in one turn end it. `Inf`
#'   means no limit.
#' @param on_streak `character(1)` or `numeric(1)`. Where the player then goes:
#'   to their own start (`"restart"`), to where the turn began (`"undo"`),
#'   nowhere (`"stop"`), or to the square with this number.
#' @param enter_on `numeric` or `NULL`. A player on square 0 moves only with one
#'   of these faces, and then by its value. `NULL` means any face.
#' @param chain `logical(1)`. Whether a player who is taken to the start of
#'   another jump takes that too, and so on. Each jump is counted. Jumps that
#'   lead round in a circle are then an error.
#' @param bump `logical(1)`. Whether landing on other players sends them back.
#' @param lose_turn_at,again_at `numeric` or `NULL`. The squares on which a
#'   player misses a turn, and the squares on which they spin again. All must be
#'   before the last square.
#' @param on_move `function` or `NULL`. A rule of your own, which can change any
#'   move: see [own_rules].
#' @param memory `numeric`. The whole number that your rule remembers for each
#'   player when the game begins, or one for each player.
#'
#' @return A list of class `cl_rules`, with a field for each argument. Give it
#'   as `rules` to [play_cl()] and its relatives.
#' @seealso [make_spinner()], for weighted spinners and dice, and
#'   [spinner_by_player()] for games with several.
#' @export
#' @examples
#' # From 97, a 5 bounces back to the chute on 98.
#' play_cl(rules = cl_rules("bounce", start = 97), spins = 5)$moves
#'
#' # A six spins again, but three sixes send you back to the start.
#' sixes <- cl_rules(again_on = 6, streak = 3)
#' sixes
#' mean(solve_cl(rules = sixes))
#'
#' # Two squares that cost a turn, and one that gives another spin.
#' special <- cl_rules(lose_turn_at = c(19, 52), again_at = 42)
#' show_board(rules = special)
#'
#' # Who wins from here?
#' solve_cl(2, rules = cl_rules(start = c(65, 81)))$winners
cl_rules <- function(
  overshoot = c("stay", "bounce", "win"),
  start = 0,
  max_rounds = 1e6,
  ...,
  again_on = NULL,
  streak = Inf,
  on_streak = "restart",
  enter_on = NULL,
  chain = FALSE,
  bump = FALSE,
  lose_turn_at = NULL,
  again_at = NULL,
  on_move = NULL,
  memory = 0
) {
  if (nargs() == 0L) {
    return(the$rules)
  }
  check_no_dots()
  call <- current_env()
  given <- rlang::env_get_list(call, setdiff(names(formals()), "..."))
  rules <- new_rules(given, "", call)
  note_idle_rules(rules)
  rules
}

new_rules <- function(given, prefix, call) {
  field <- function(name, check, ...) {
    check(given[[name]], ..., arg = paste0(prefix, name), call = call)
  }
  rules <- list(
    overshoot = field("overshoot", check_choice, c("stay", "bounce", "win")),
    start = field("start", check_start),
    max_rounds = field("max_rounds", check_integer),
    again_on = field("again_on", check_rule_faces),
    streak = field("streak", check_streak),
    on_streak = field("on_streak", check_on_streak),
    enter_on = field("enter_on", check_rule_faces),
    chain = field("chain", check_flag),
    bump = field("bump", check_flag),
    lose_turn_at = field("lose_turn_at", check_rule_squares),
    again_at = field("again_at", check_rule_squares),
    on_move = field("on_move", check_on_move),
    memory = field("memory", check_memory)
  )
  class(rules) <- "cl_rules"
  rules
}

check_rules <- function(rules, call) {
  if (!inherits(rules, "cl_rules") || !is.list(rules)) {
    abort_argument(rules, "rules", "the result of cl_rules()", call)
  }
  unknown <- setdiff(names(rules), names(the$rules))
  if (length(unknown) > 0) {
    inform(
      "ignored",
      paste0(
        "There is no rule called ",
        format_some(describe_values(unknown)),
        ", so it was ignored."
      )
    )
  }
  new_rules(upgrade_rules(rules), "rules$", call)
}

check_start <- function(x, arg, call) {
  if (length(x) == 0 || !is_whole(x) || any(x < 0)) {
    wanted <- "a whole number, 0 or more, or one for each player"
    abort_argument(x, arg, wanted, call)
  }
  check_number(max(x), arg, call, min = 0)
  as.integer(x)
}

check_rule_faces <- function(x, arg, call) {
  if (!is.null(x)) sort(unique(check_faces(x, arg, call)))
}

check_rule_squares <- function(x, arg, call) {
  if (is.null(x) || (is.numeric(x) && length(x) == 0)) {
    return(NULL)
  }
  if (!fits_integer(x) || any(x < 0)) {
    abort_argument(x, arg, "the numbers of some squares", call)
  }
  sort(unique(as.integer(x)))
}

check_streak <- function(x, arg, call) {
  if (identical(x, Inf)) x else check_number(x, arg, call)
}

check_on_streak <- function(x, arg, call) {
  if (is.numeric(x)) {
    return(check_integer(x, arg, call, min = 0))
  }
  if (!rlang::is_string(x, c("restart", "undo", "stop"))) {
    abort_argument(x, arg, '"restart", "undo", "stop" or a square', call)
  }
  as.character(x)
}

check_on_move <- function(x, arg, call) {
  if (!is.null(x) && !is_move_table(x)) {
    check_function(x, arg, "move", call)
    check_rule_code(x, arg, call)
  }
  x
}

# The table that takes the place of `on_move` in a set-up: see answer_table().
move_columns <- c(
  from = "integer",
  spin = "integer",
  landed = "integer",
  to = "integer",
  memory = "integer",
  new_to = "integer",
  new_memory = "integer",
  again = "logical",
  lose_turn = "logical",
  prob = "double"
)

is_move_table <- function(x) {
  is.data.frame(x) &&
    identical(vapply(x, typeof, ""), move_columns) &&
    all(lengths(x) == nrow(x))
}

check_memory <- function(x, arg, call) {
  if (length(x) == 0 || !fits_integer(x)) {
    abort_argument(x, arg, "a whole number, or one for each player", call)
  }
  as.integer(x)
}

note_idle_rules <- function(rules) {
  if (is.null(rules$on_move) && !identical(rules$memory, 0L)) {
    inform("ignored", "`memory` does nothing without `on_move`.")
  }
  if (is.finite(rules$streak) && is.null(rules$again_on)) {
    inform(
      "ignored",
      "`streak` does nothing without `again_on`, such as `again_on = 6`."
    )
  } else if (rules$on_streak != "restart" && !is.finite(rules$streak)) {
    inform(
      "ignored",
      "`on_streak` does nothing without `streak`, such as `streak = 3`."
    )
  }
}

# Other files ask about the rules through the functions below, so that a new
# rule does not change them. A few files do name the rules, such as
# cl-describe.R, cl-upgrade.R and checker-mistakes.R.

# Facts that the engine works out from checked rules. `one_spin_a_turn` is TRUE
# unless a player `spins_again` or `misses_turns`. There are also
# `most_spins_a_turn`, and `one_jump_a_turn`, which means at most one.
# `between_players` names the rules in force by which one player affects
# another.
rule_facts <- function(rules, call = NULL) {
  from_engine(native_rule_facts(c(rules, from_any_square = FALSE)), call)
}

# The square on which each player starts.
start_squares <- function(setup) {
  rep_len(given_starts(setup$rules), setup$n_players)
}

# One square for everyone, or one for each player.
given_starts <- function(rules) {
  rules$start
}

with_starts <- function(rules, squares) {
  rules$start <- squares
  rules
}

# The user's function, or the table of its answers, or NULL.
own_rule <- function(rules) {
  rules[["on_move"]]
}

with_own_rule <- function(rules, rule) {
  rules["on_move"] <- list(rule)
  rules
}

# For an answer about one player, equal starts or memories become one value. If
# they differ, the engine gives an error.
without_repeats <- function(rules) {
  rules[c("start", "memory")] <- lapply(rules[c("start", "memory")], unique)
  rules
}

# Stops if there is a rule of the user's own. It is for work that must put every
# rule into words, or that uses boards that are not made yet.
refuse_own_rule <- function(rules, call) {
  if (is.list(rules) && !is.null(own_rule(rules))) {
    abort(
      "argument",
      c(
        "Making boards, setting homework and checking it work only with the
         built-in rules, but {.arg rules} has {.arg on_move}.",
        i = "Leave out {.arg on_move} here. You can use it in {.fn play_cl},
             {.fn simulate_cl} and {.fn solve_cl}, on any board."
      ),
      call
    )
  }
}

round_limit <- function(rules) {
  rules$max_rounds
}

with_round_limit <- function(rules, n_rounds) {
  rules$max_rounds <- n_rounds
  rules
}

# The faces that each rule lists, by the rule's name.
listed_faces <- function(rules) {
  unclass(rules)[c("again_on", "enter_on")]
}

# The special squares of each kind, by what they do to a player.
special_squares <- function(rules) {
  list(
    "Miss a turn" = rules[["lose_turn_at"]],
    "Spin again" = rules[["again_at"]]
  )
}

# The rules for a spinner that has only `faces`. A rule that has no face left
# does not apply, and nor do the rules that depend on it.
with_only_faces <- function(rules, faces) {
  fields <- unclass(rules)
  for (name in names(listed_faces(rules))) {
    kept <- intersect(fields[[name]], faces)
    fields[[name]] <- if (length(kept) > 0) kept
  }
  if (is.null(fields[["again_on"]])) {
    fields[c("streak", "on_streak")] <- NULL
  }
  do.call(cl_rules, fields)
}

# Rules like these that suit a board of any size.
for_any_board <- function(rules) {
  cl_rules(rules$overshoot)
}
