# A game's board, spinner and rules, as words and as R code for a starter.

starter_board <- function(board) {
  frame <- function(jumps) {
    c(
      "data.frame(",
      paste0("    from = ", vector_code(jumps$from, 4), ","),
      paste0("    to = ", vector_code(jumps$to, 4)),
      "  )"
    )
  }
  jumps <- jump_table(board)
  list(
    n_rows = board$n_rows,
    n_cols = board$n_cols,
    ladders = frame(board$ladders),
    chutes = frame(board$chutes),
    from = vector_code(jumps$from, 2),
    to = vector_code(jumps$to, 2)
  )
}

starter_spinner <- function(spinner) {
  weighted <- any(vapply(single_spinners(spinner), is.list, TRUE))
  spin <- paste0(
    "faces[sample.int(length(faces), 1",
    if (length(unlist(lapply(single_spinners(spinner), spinner_prob))) > 0) {
      ", prob = prob"
    },
    ")]"
  )
  comment <- c(
    if (is_by_player(spinner)) {
      "In Part A it is a list, and player p has `x <- spinner$spinners[[p]]`."
    } else if (is_several(spinner)) {
      "In Part A it is a list of several spinners. Start from `x <- spinner`."
    },
    if (chooses_by_square(spinner)) {
      "If `x` has a `choice`, a player on square s goes on to
       `x <- x$spinners[[x$choice[s + 1]]]`."
    },
    if (weighted && is_several(spinner)) {
      "If `x` is then still a list, `x$faces` has the faces and `x$prob` has
       their probabilities. Otherwise `x` is the faces."
    } else if (weighted) {
      "In Part A it is a list: `spinner$faces` has the faces, and `spinner$prob`
       has their probabilities. If the faces are equally likely, use
       `prob = NULL`."
    }
  )
  list(
    spin = spin,
    spinner = spinner_code(spinner),
    run_spinner = if (is_by_player(spinner)) {
      "chancegames::spinner_by_player(spinner_a$spinners[1:n_players])"
    } else {
      "spinner_a"
    },
    spinner_comment = c(
      if (length(comment) > 0) {
        strwrap(paste(comment, collapse = " "), 77, prefix = "# ")
      },
      paste0("# Draw each spin with ", spin, ".")
    )
  )
}

# R code that gives a checked `spinner`.
spinner_code <- function(spinner) {
  indented <- function(parts) {
    paste0("\n", gsub("(^|\n)", "\\1  ", paste(parts, collapse = ",\n")), "\n")
  }
  if (is_several(spinner)) {
    each <- vapply(spinner$spinners, spinner_code, "")
    parts <- paste0("list(", indented(each), ")")
    if (is_by_player(spinner)) {
      return(paste0("chancegames::spinner_by_player(", parts, ")"))
    }
    parts <- c(parts, vector_code(spinner$choice, 0, 70))
    paste0("chancegames::spinner_by_square(", indented(parts), ")")
  } else if (is.list(spinner)) {
    call_code("make_spinner", unclass(spinner))
  } else if (identical(spinner, seq_along(spinner))) {
    as.character(length(spinner))
  } else {
    vector_code(spinner, 0)
  }
}

starter_rules <- function(rules, spinner) {
  rules_b <- part_b_rules(rules)
  code <- function(rules) {
    changed <- !mapply(identical, rules, the$rules)
    call_code("cl_rules", unclass(rules)[changed])
  }
  bullets <- function(sentences) {
    unlist(lapply(sentences, strwrap, 80, initial = "* ", prefix = "  "))
  }
  changes <- function(heading, sentences) {
    if (length(sentences) > 0) c(heading, "", bullets(sentences), "")
  }
  words_a <- rules_in_words(rules)
  words_b <- rules_in_words(rules_b)
  starts <- if (length(given_starts(rules)) > 1) {
    "Each player keeps their starting square in a game of one or two players."
  }
  list(
    close_words = if (!rule_facts(rules)$spins_again) {
      ""
    } else {
      c("", "That is one spin, although a turn may have several.")
    },
    rules_a = code(rules),
    rules_b = code(rules_b),
    rules_a_words = bullets(c(words_a, starts, spinner_sentences(spinner))),
    rules_b_words = c(
      changes(
        "This spinner has other faces, so these rules do not apply in Part B:",
        setdiff(words_a, words_b)
      ),
      changes("These rules apply instead:", setdiff(words_b, words_a))
    )
  )
}

# `subject` begins the sentence about a single spinner.
spinner_sentences <- function(spinner, subject = "The spinner") {
  if (!is_several(spinner)) {
    return(spinner_sentence(spinner, subject))
  }
  at <- seq_along(spinner$spinners)
  subjects <- if (is_by_player(spinner)) {
    sprintf("Player %d's spinner", at)
  } else {
    squares <- lapply(at, \(i) which(spinner$choice == i) - 1)
    at <- which(lengths(squares) > 0)
    paste(subject, "for squares", vapply(squares[at], format_squares, "", Inf))
  }
  unlist(
    Map(spinner_sentences, spinner$spinners[at], subjects),
    use.names = FALSE
  )
}

spinner_sentence <- function(spinner, subject) {
  faces <- spinner_faces(spinner)
  prob <- spinner_prob(spinner)
  if (length(faces) == 1) {
    return(paste0(subject, " always shows ", faces, "."))
  }
  in_order <- length(faces) > 2 && all(diff(as.double(faces)) == 1)
  paste0(
    subject,
    " has the faces ",
    if (in_order) paste(range(faces), collapse = " to ") else toString(faces),
    if (is.null(prob)) {
      ", which are equally likely."
    } else {
      shown <- format_statistic(prob / sum(prob), 3)
      paste0(". Their probabilities are about ", toString(shown), ".")
    },
    if (any(faces < 0)) {
      " A negative face moves back, but never below square 0."
    },
    if (any(faces <= 0)) " A player who does not move takes no chute or ladder."
  )
}

# R code that calls one of the package's functions, without NULL arguments.
call_code <- function(fun, args) {
  args <- Filter(Negate(is.null), args)
  lines <- sprintf("\n  %s = %s", names(args), vapply(args, vector_code, "", 2))
  close <- if (length(args) > 0) "\n)" else ")"
  paste0("chancegames::", fun, "(", paste(lines, collapse = ","), close)
}

# R code that gives exactly `x`, for a line that is indented by `indent`.
vector_code <- function(x, indent, width = 76) {
  items <- if (is.character(x)) {
    encodeString(x, quote = '"')
  } else {
    sprintf("%s", x)
  }
  if (is.numeric(x)) {
    items <- sprintf("%.15g", x)
    inexact <- as.double(items) != x
    items[inexact] <- sprintf("%.17g", x[inexact])
  }
  if (length(x) < 2) {
    return(if (length(x) == 0) "numeric()" else items)
  }
  if (nchar(toString(items)) + indent < 65) {
    return(paste0("c(", toString(items), ")"))
  }
  margin <- strrep(" ", indent)
  lines <- strwrap(
    toString(items),
    width - indent,
    prefix = paste0(margin, "  ")
  )
  paste(c("c(", lines, paste0(margin, ")")), collapse = "\n")
}
