# The text of the starter files. Their outlines are inst/homework/starter-*.txt.

# The text of each file, by its ending.
starter_files <- function(assignment, id = NULL) {
  names <- vapply(function_names(assignment), `[[`, "", 1)
  values <- c(
    lapply(names, \(name) deparse_code(as.name(name))),
    id = id,
    name = paste0(id, "_", assignment$name),
    n_games = format_count(assignment$n_games),
    n_games_code = vector_code(assignment$n_games, 0),
    settings = settings_code(assignment)
  )
  if (is_lab(assignment)) {
    return(c(Rmd = fill_starter(assignment$game, values)))
  }
  values <- c(values, game_values(assignment))
  for (role in roles_in(assignment)) {
    design <- fill_starter("design", list(fun = values[[role]]))
    values[[paste0("design_", role)]] <- design
  }
  for (part in tables_in(assignment)) {
    questions <- starter_questions(part, assignment, values)
    values[[paste0("questions_", tolower(part))]] <- questions
  }
  c(R = fill_starter("script", values), Rmd = fill_starter("report", values))
}

# An outline, with each {{name}} replaced by the lines `values[[name]]`. What is
# between {{#name}} and {{/name}} stays only if that value is TRUE, and what is
# between {{^name}} and {{/name}} only if it is FALSE.
fill_starter <- function(outline, values) {
  file <- paste0("starter-", outline, ".txt")
  path <- system.file("homework", file, package = "chancegames")
  text <- paste0(readLines(path), "\n", collapse = "")
  for (name in names(Filter(is.logical, values))) {
    section <- \(sign) sprintf("(?s){{[%s]%s}}(.*?){{/%2$s}}", sign, name)
    signs <- if (values[[name]]) c("#", "\\^") else c("\\^", "#")
    text <- gsub(section(signs[[1]]), "\\1", text, perl = TRUE)
    text <- gsub(section(signs[[2]]), "", text, perl = TRUE)
  }
  # All at once, so that a teacher's own words are never taken for a name.
  places <- gregexpr("[{][{]\\w+[}][}]", text)
  names <- gsub("[{}]", "", regmatches(text, places)[[1]])
  regmatches(text, places) <- list(vapply(
    values[names],
    paste,
    "",
    collapse = "\n"
  ))
  sub("\n+$", "\n", gsub("\n{3,}", "\n\n", enc2utf8(text)))
}

# What a report records, beside the code for its board, spinner and rules.
settings_code <- function(assignment) {
  fields <- c("game", "n_games", "n_players", "part_b", "colours")
  fields <- unclass(assignment)[intersect(fields, names(assignment))]
  fields$questions <- names(assignment$questions)
  if (!is.null(fields$questions)) {
    fields$wording <- short_hash(gather(assignment$questions, "text"))
  }
  code <- vapply(fields, vector_code, "", 2)
  lines <- paste0("  ", names(fields), " = ", code, collapse = ",\n")
  paste0("settings <- list(\n", lines, "\n)")
}

game_values <- function(assignment) {
  spinner <- check_spinners(assignment$spinner, NULL)
  seeds <- c(
    "The seed of run 1 is your ID.",
    "The seed of run 2 is your ID reversed.",
    "The seed of run 3 is the number that `sample(1e4, 1)` gives with your ID as
     the seed."
  )
  c(
    starter_board(assignment$board),
    starter_spinner(spinner),
    starter_rules(assignment$rules, spinner),
    stats::setNames(part_b_size, paste0("b_", names(part_b_size))),
    list(
      b_faces = toString(part_b_faces),
      part_b = assignment$part_b,
      several = max(assignment$n_players) > 1,
      players = vector_code(assignment$n_players, 0),
      most_players = max(assignment$n_players),
      chute_colour = assignment$colours[["chutes"]],
      ladder_colour = assignment$colours[["ladders"]],
      own_colours = !identical(unname(assignment$colours), c("red", "yellow")),
      seeds = strwrap(paste(seeds[assignment$n_players], collapse = " "), 80)
    )
  )
}

starter_questions <- function(part, assignment, values) {
  players <- assignment$n_players
  own <- gather(assignment$questions, "text")
  own <- paste0(letters[6 + seq_along(own)], ". ", own, "\n", recycle0 = TRUE)
  values <- c(
    values,
    list(
      part = tolower(part),
      PART = part,
      own_questions = gsub("\n(?=.)", "\n   ", own, perl = TRUE),
      one_run = length(players) == 1,
      compares = compares_runs(assignment),
      table = answer_table_code(assignment)
    )
  )
  titles <- c("One player", "Two players", "Three players")
  runs <- lapply(players, function(n) {
    fill_starter("run", c(values, n_players = n, title = titles[[n]]))
  })
  trimws(paste(c(runs, fill_starter("compare", values)), collapse = "\n"))
}

# The letter or number of each question, by its statistic.
question_labels <- function(assignment) {
  own <- names(assignment$questions)
  c(
    c(min_turns = "a", win_prob_1 = "b", win_prob_2 = "b", win_prob_3 = "b"),
    c(p_min = "c", p_close = "d", max_turns = "e", likeliest_square = "f"),
    stats::setNames(letters[6 + seq_along(own)], own),
    p_shorter = "5"
  )
}

answer_table_code <- function(assignment) {
  labels <- question_labels(assignment)
  labels <- labels[names(labels) %in% answer_cells(assignment)$statistic]
  blank <- vector_code(rep(NA, length(assignment$n_players)), 0)
  commas <- rep(c(",", ""), c(length(labels) - 1, 1))
  c(
    paste0("  n_players = ", vector_code(assignment$n_players, 0), ","),
    paste0("  ", names(labels), " = ", blank, commas, " # Question ", labels)
  )
}
