# Has a student's show_board() draw their own boards, and two more that differ
# in their chutes and in their ladders.

# Returns the drawings that were `shown` for each part, and the counts of
# coloured pixels in the other two (their `ink`: see ink.R). If there is no
# board to draw, it returns only `bare`, which is what the function draws
# without one.
examine_drawing <- function(student, game_board, maker, trial, plan) {
  if (!capabilities("png")) {
    return(list(cannot_draw = TRUE))
  }
  slot <- game_board$placing$slot %||% game_board$holder
  draw <- \(board) draw_board(student, board, slot, plan)
  made <- maker$run$made
  best <- Position(is_right_board, maker$readings, nomatch = 1)
  boards <- list(
    A = board_of_part_a(student, game_board, trial),
    B = if (length(made) > 0) made[[best]]
  )
  shown <- lapply(boards[lengths(boards) > 0], draw)
  if (length(shown) == 0) {
    return(list(bare = draw(NULL)))
  }
  if (!is.null(shown$A)) {
    shown$A$colourless <- is_colourless(shown$A$pixels)
  }
  can_compare <- \(drawing) !is.null(drawing$pixels) && is.null(drawing$failure)
  ink <- if (can_compare(shown$B)) {
    lopsided_ink(student, shown$B, draw, maker, plan)
  }
  if (is.null(ink) && can_compare(shown$A)) {
    right <- trial$prepared[[1]]$setup$board
    ink <- moved_ink(student, shown$A, boards$A, right, draw, plan)
  }
  list(
    shown = lapply(shown, \(drawing) drawing[names(drawing) != "pixels"]),
    ink = ink,
    has_png = has_package("png")
  )
}

# The object that their game plays on, or else one with the right squares in it.
board_of_part_a <- function(student, game_board, trial) {
  if (is.null(game_board)) {
    objects <- student$ask("their_objects")
    Find(function(x) is_alike(likeness(x$numbers, trial)), objects)["code"]
  } else if (game_board$sure) {
    (game_board$placing$board %||% game_board$holder)["code"]
  }
}

draw_board <- function(student, board, slot, plan) {
  drawing <- student$ask("draw_their_board", board, slot, plan$seconds$load)
  code <- if (is.null(board$made_by)) board$code else "new_board"
  label <- sprintf("%s = ", setdiff(drawing$argument, "..."))[!is.null(code)]
  outside <- is.null(drawing$argument) && isFALSE(slot$argument)
  given <- if (!is.null(drawing$argument)) paste0(label, code)
  drawing$replay <- c(
    made_lines(board),
    if (outside) sprintf("%s <- %s", slot$code, setdiff(code, slot$code)),
    paste0(student$code$show_board, "(", given, ")")
  )
  if (!is.raw(drawing$picture) || is_blank(drawing$pixels)) {
    drawing$failure <- drawing$failure %||% list(kind = "blank")
    drawing[c("picture", "pixels")] <- NULL
  }
  drawing
}

# Counts the coloured pixels for a board that has nearly all chutes, and for one
# that has nearly all ladders. The result is `sure` if the student's
# make_random_board() is known to make the boards that it is asked for.
lopsided_ink <- function(student, usual, draw, maker, plan) {
  sure <- TRUE
  drawings <- list()
  for (counts in list(c(20, 2), c(2, 20))) {
    wanted <- replace(plan$wanted, c("n_chutes", "n_ladders"), as.list(counts))
    seed <- plan$picture_seeds[[length(drawings) + 1]]
    run <- make_boards(student, wanted, seed, plan$seconds)
    drawing <- if (length(run$made) > 0) draw(run$made[[1]])
    if (is.null(drawing) || !is.null(drawing$failure)) {
      return(NULL)
    }
    board <- read_as_board(run$values[[1]], wanted)$board
    as_asked <- if (is.null(board)) {
      maker$check$ok
    } else {
      nrow(board$chutes) == counts[[1]]
    }
    sure <- sure && isTRUE(as_asked)
    drawings <- c(drawings, list(drawing))
  }
  c(
    measure_ink(pluck(c(drawings, list(usual)), "pixels"), plan$hues),
    list(part = "B", sure = sure, replay = gather(drawings, "replay"))
  )
}

# Counts the coloured pixels for the student's board of Part A, with its chutes
# made longer, and with its ladders made longer. That is done by changing
# numbers in it, whatever its form. If the pictures do not change, it may not
# have worked.
moved_ink <- function(student, usual, board, right, draw, plan) {
  jumps <- jump_table(right)
  size <- n_squares(right)
  used <- c(jumps$from, jumps$to, right$n_rows, right$n_cols, size)
  free <- setdiff(seq_len(size), used)
  drawings <- Map(c("chute", "ladder"), c(-1, 1), f = function(type, way) {
    ends <- setdiff(jumps$to[jumps$type == type], used[duplicated(used)])
    further <- function(end) {
      beyond <- free[way * (free - end) >= 3]
      beyond[which.min(abs(beyond - end))][1]
    }
    moved <- vapply(ends, further, 1)
    at <- !is.na(moved)
    draw(student$ask("change_their_board", board, ends[at], moved[at]))
  })
  if (all(lengths(pluck(drawings, "failure")) == 0)) {
    ink <- measure_ink(pluck(c(drawings, list(usual)), "pixels"), plan$hues)
    sure <- min(ink$chutes[["all"]], ink$ladders[["all"]]) > 200
    c(ink, list(part = "A", sure = sure, replay = usual$replay))
  }
}
