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
