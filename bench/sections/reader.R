# The board reader. Four times the jumps should take about four times as long.
# Much shorter files cost less for each jump, as R collects no garbage for them.

sections$reader <- function() {
  forms <- list(
    "CSV from `write_board()`" = function(from, to) {
      c(
        "type,from,to,n_rows,n_cols",
        sprintf("ladder,%d,%d,1000,1000", from, to)
      )
    },
    "Typed pairs" = function(from, to) sprintf("%d %d", from, to),
    "Typed sentences" = function(from, to) {
      sprintf("Ladder from %d to %d # a note", from, to)
    },
    "JSON" = function(from, to) {
      sprintf("[%s]", toString(sprintf('{"from": %d, "to": %d}', from, to)))
    }
  )
  counts <- sized(1e5, 100) * c(1, 4)
  reader <- function(form, n) {
    board <- make_board(seq_len(n), seq_len(n) + 5e5, 1000, 1000)
    path <- tempfile()
    writeLines(form(board$ladders$from, board$ladders$to), path)
    read <- function() read_board(path, 1000, 1000)
    stopifnot(identical(read(), board))
    read
  }
  row <- function(work, form) {
    seconds <- race(reader(form, counts[1]), reader(form, counts[2]), times = 2)
    data.frame(
      File = work,
      `100,000 jumps` = format_time(seconds[[1]]),
      `400,000 jumps` = format_time(seconds[[2]]),
      Growth = sprintf("%.1fx", seconds[[2]] / seconds[[1]]),
      check.names = FALSE
    )
  }
  rows <- Map(row, names(forms), forms)
  report("`read_board()` on four times the jumps", rows)
}
