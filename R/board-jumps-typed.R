# Jumps that are typed without a header: "3 14", "8 -> 21", "Snake: 17 to 4".

# The shapes of the lines that hold only jumps. See board-tokens.R.
typed_grammar <- local({
  either <- function(...) paste0("(?:", paste(..., sep = "|"), ")")
  type <- "f?[LKlk][qQ]?"
  label <- paste0(type, "[-:,;]*+")
  pointed <- "(?:F:?)?q?N(?:[,;]*+>[,;]*+|[,;]?f?[LKlk]{0,2}T[:;]?)q?N"
  jump <- paste0("[(]*+", either(pointed, "N[-:,;]?N"), "[)]*+")
  item <- either(pointed, "N[-:]N", "[(]N[,;]?N[)]")
  item <- paste0("(?>(?:", type, ":?)?[(]*", item, "[)]*+)")
  words <- "[^NDXz]*+"
  jumps <- either(
    # "3 14", "17 4 snake", "17 4 (the long one)"
    paste0(jump, either("[,;]*+[LKlk][?]*+", paste0("[(]", words), "")),
    # "3 -> 14 hooray", "3,14,the short one"
    paste0("[(]*+(?:F?q?N[,;]*+>[,;]*+q?N|N[,;]N[)]?[,;])", words),
    # "3-14, 8-21", "[(3, 14), (8, 21)]"
    paste0(item, "(?:[,;&]*+", item, ")++"),
    # "3,14 8,21", "3 14, 8 21"
    "[(]*+(?:N,N(?:[;&]?N,N)++|NN(?:[,;]NN)++)"
  )
  line <- paste0(label, jump, words, "|(?:", label, ")?", jumps)
  paste0("^[,;]*+(?:[(](?=[(]))*+[(]?(?:", line, ")[),;.]*+$")
})

# "Ladders: 3, 8" may list where two ladders start.
list_of_two <- "^[LK]:N,N\\W*+$"

# Returns the jumps, and the `rest` of the lines. `pairs` has the "bare" jumps,
# which have no type or arrow, so that only their order says which number is the
# start. Their `link` is the class of the token between the two numbers.
read_typed <- function(lines, has_table, origin) {
  open <- lines$role %in% c("line", "title") & has_pattern(lines$text, "\\d")
  open <- take_rows(lines, open)
  text <- mark_number_commas(drop_list_numbers(open$text))
  tokens <- tokenize(text, function(i) origin$progress(open$at[[i]]))
  valid <- has_shape(tokens$shape, typed_grammar)
  lists <- which(has_shape(tokens$shape, list_of_two))
  valid[lists] <- !has_pattern(tokens$text[tokens$offset[lists] + 1], "s$")
  jumps <- pair_numbers(tokens, valid)
  jumps$at <- open$at[jumps$line]
  untyped <- is.na(jumps$is_ladder)
  # Beside a table, a bare pair is a misplaced row, or perhaps the size.
  misplaced <- has_table & untyped & !jumps$pointed
  # "Start: 1, End: 100" takes no type from a heading. See note_start().
  start <- jumps$from == "1" & has_shape(tokens$shape, "^F:")[jumps$line]
  headed <- untyped & !start
  jumps$is_ladder[headed] <- open$section[jumps$line[headed]]
  jumps$bare <- is.na(jumps$is_ladder) & !jumps$pointed
  jumps <- take_rows(jumps, !jumps$at %in% jumps$at[misplaced | is_odd(jumps)])
  check_first_pair(jumps, open, origin)
  counts <- if (!has_table) read_counts(open, tokens, jumps$at)
  found <- found_jumps(origin, jumps$at, jumps$from, jumps$to, jumps$is_ladder)
  # With a space between them, "17,0 27,0" could be two chutes to square 0.
  decimals <- grep("\x1e0 ++\\d++\x1e0\\b", text, perl = TRUE)
  if (length(decimals) > 0) {
    place <- name_place(origin, open$at[decimals[[1]]])
    found$notes <- sprintf("Read the commas in %s as decimal marks.", place)
  }
  lines$role[lines$at %in% counts$wrong] <- "count"
  used <- c(jumps$at, setdiff(counts$at, counts$wrong))
  found$rest <- take_rows(lines, !lines$at %in% used)
  found$pairs <- take_rows(jumps, jumps$bare)
  found
}

# Takes off bullets, and the row names in "1. 3 14" and "Ladder 1: 3 14".
drop_list_numbers <- function(text) {
  bullet <- "^[\\s,;|\"]*+(?:[-*+]|#?\\d++[.)])\\s++"
  name <- "^\\D*\\p{L}\\K ?#?\\d++ ?:(?=\\D*+\\d++\\D++\\d++\\D*+$)"
  replace_pattern(replace_pattern(text, bullet), name, ":")
}

# A comma between digits separates two numbers, except in a line of exactly two
# numbers such as "3 -> 1,000" or "17,0;4,0". There it becomes "\x1e".
mark_number_commas <- function(text) {
  number <- "\\d++(?:[.,']\\d{3}\\b)*+(?:[.,]0++)?+"
  two <- sprintf("%s[^\\d,()[\\]{}]++%1$s|[\\d,]++;\\d[\\d,]*+", number)
  marked <- has_pattern(text, "^(?=.*\\d,\\d)\\D*+(?:", two, ")\\D*+$")
  text[marked] <- replace_pattern(text[marked], "(?<=\\d),(?=\\d)", "\x1e")
  text
}

# The numbers of the `valid` lines, two at a time. A jump has the type that was
# last named on its line, or else the one that ends the line.
pair_numbers <- function(tokens, valid) {
  class <- tokens$class
  numbers <- which(class == "N")
  numbers <- numbers[valid[findInterval(numbers - 1, tokens$offset)]]
  from <- numbers[seq_along(numbers) %% 2 == 1]
  to <- numbers[seq_along(numbers) %% 2 == 0]
  line <- findInterval(from - 1, tokens$offset)
  types <- which(class %in% c("L", "K", "l", "k", "\n"))
  before <- c("\n", class[types])[findInterval(from, types) + 1]
  last <- map_distinct(tokens$shape, function(shape) {
    sub("^.*N\\W*+([LKlk])\\W*+$", "\\1", shape, perl = TRUE)
  })
  type <- ifelse(before == "\n", last[line], before)
  between <- cumsum(class %in% c(">", "T"))
  list(
    line = line,
    from = gsub("\x1e", ",", tokens$text[from], fixed = TRUE),
    to = gsub("\x1e", ",", tokens$text[to], fixed = TRUE),
    is_ladder = c(TRUE, TRUE, FALSE, FALSE)[match(type, c("L", "l", "K", "k"))],
    pointed = between[to] > between[from],
    link = class[from + 1],
    tight = tokens$text[from + 1] %in% c("-", ":")
  )
}

# TRUE for a "7-8" or "12:30" above or below jumps that are all written another
# way. That is as likely to be a class or a time.
is_odd <- function(jumps) {
  outer <- jumps$at %in% jumps$at[c(1, length(jumps$at))]
  odd <- outer & jumps$tight & jumps$bare
  others <- jumps$link[!odd]
  alike <- length(others) > 1 && all(others == others[[1]])
  odd & alike & !others[1] %in% c("-", ":")
}

# One bare pair above jumps that have types could be the board's size.
check_first_pair <- function(jumps, lines, origin) {
  if (identical(which(jumps$bare), 1L) && !is.na(jumps$is_ladder[2])) {
    squares <- parse_numbers(rbind(jumps$from, jumps$to))
    fits <- prod(squares[1:2]) >= max(squares[-(1:2)])
    problem <- "is ambiguous, as it could be a jump or the size: {text}."
    hint <- "Write a size as {.code 5 x 6}, and a jump as {.code 3 -> 14}."
    refuse_first(take_rows(lines, jumps$line[[1]]), fits, problem, hint, origin)
  }
}

# If a lone number stands above the first jump, each lone number is a count of
# the jumps below it. `wrong` is the line of the last count that does not match.
read_counts <- function(lines, tokens, jumps_at) {
  lone <- which(has_shape(tokens$shape, "^[,;]*+(?:[LK]:)?N[,;]*+$"))
  at <- lines$at[lone]
  if (isTRUE(at[1] < jumps_at[1])) {
    number <- tokens$offset[lone] + regexpr("N", tokens$shape[lone])
    below <- tabulate(findInterval(jumps_at, at), length(at))
    wrong <- which(tokens$text[number] != below)
    list(at = at, wrong = at[max(0, wrong)])
  }
}
