# A data frame that prints its counts in full, where R would print 1e+05. Counts
# are doubles, because they can be too large for an integer.
count_frame <- function(frame) {
  class(frame) <- c("chancegames_counts", "data.frame")
  frame
}

#' @export
print.chancegames_counts <- function(x, ...) {
  in_full <- function(column) {
    whole <- is.double(column) && is_whole(column[!is.na(column)])
    if (whole) format(column, scientific = FALSE) else column
  }
  shown <- as.data.frame(x)
  shown[] <- lapply(shown, in_full)
  print(shown, ...)
  invisible(x)
}

# A data frame whose rows are statistics of different sizes. R would print a
# whole column with the decimals that its smallest number needs.
statistics_frame <- function(frame) {
  class(frame) <- c("chancegames_statistics", "data.frame")
  frame
}

#' @export
print.chancegames_statistics <- function(x, ..., digits = NULL) {
  digits <- check_number(digits %||% 4, "digits", current_env(), limit = 15)
  shown <- as.data.frame(x)
  is_measure <- vapply(shown, rlang::is_bare_double, TRUE) &
    names(shown) != "level"
  shown[is_measure] <- lapply(shown[is_measure], format_statistic, digits)
  # Settings that every row shares are printed once, above the table, so that
  # each row fits on one line.
  is_setting <- names(shown) %in% c("game", "runs", "n_games", "level")
  settings <- lapply(shown[is_setting], function(x) unique(as.character(x)))
  settings <- settings[lengths(settings) == 1 & "statistic" %in% names(shown)]
  if (length(settings) > 0) {
    numbers <- settings[names(settings) != "game"]
    numbers <- paste(
      sprintf("%s = %s", names(numbers), numbers),
      collapse = "; "
    )
    cat_lines(settings[["game"]], numbers[nzchar(numbers)], "")
  }
  print(shown[!names(shown) %in% names(settings)], row.names = FALSE)
  invisible(x)
}
