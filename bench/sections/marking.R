# A class of 200, on two workers. It is made of the example class's files, and
# one student in ten draws the board with ggplot2. A smaller class has boards
# that only the students' own games can read.

sections$marking <- function() {
  class <- system.file("extdata", "class", package = "chancegames")
  examples <- lapply(dir(class, full.names = TRUE), readLines)
  with_ggplot <- c(
    examples[[1]],
    "library(ggplot2)",
    "show_board <- function(board) {",
    "  ggplot(rbind(board$chutes, board$ladders), aes(colour = to > from)) +",
    "    geom_segment(aes(0, from, xend = 1, yend = to)) +",
    "    scale_colour_manual(values = c('red', 'gold')) +",
    "    ylim(0, 143)",
    "}"
  )
  own_form <- gsub("\\bchutes(?= = data|[$])", "a", examples[[1]], perl = TRUE)
  own_form <- gsub("\\bladders(?= = data|[$])", "b", own_form, perl = TRUE)
  own_form <- gsub(
    "(?<=[$(]| )from(?= = )|(?<=[$])from",
    "p",
    own_form,
    perl = TRUE
  )
  own_form <- gsub("(?<= )to(?= = )|(?<=[$])to", "q", own_form, perl = TRUE)
  files <- c(examples, list(with_ggplot, own_form))
  mark <- function(label, kinds, bar = Inf) {
    folder <- withr::local_tempdir()
    names <- sprintf("%09d_stats102a_hw2.R", seq_along(kinds))
    Map(writeLines, files[kinds], file.path(folder, names))
    seconds <- system.time({
      grades <- grade_homework(folder, workers = 2, seed = 1)
      write_feedback(grades, withr::local_tempdir())
    })[["elapsed"]]
    stopifnot(identical(grades$ok %in% TRUE, kinds %in% c(1, 5, 7, 8)))
    data.frame(
      Class = label,
      Files = length(kinds),
      Time = format_time(seconds),
      `Each file` = format_time(seconds / length(kinds)),
      Bar = if (is.finite(bar)) {
        paste0(bar, " s", if (seconds > bar) " MISSED")
      } else {
        ""
      },
      check.names = FALSE
    )
  }
  kinds <- rep_len(c(1, 2, 1, 5, 7, 1, 3, 1, 4, 1), 200)
  kinds[c(100, 200)] <- 6
  report(
    "Marking a class and writing its feedback, on two workers",
    list(
      mark("Right and wrong", if (is_tiny) c(2, 7) else kinds, 300),
      mark("Right, with boards read by play", rep(8, sized(20, 1)))
    )
  )
}
