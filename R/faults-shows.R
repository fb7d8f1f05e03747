# The words for each fault of a game show: see fault() in src/rust/src/shows.rs.

word_show_fault <- function(fault) {
  if (fault$what == "n_opened") {
    wording(
      "argument",
      "{.arg n_opened} must be at most {limit}, not {got}.",
      i = "The host must leave your pick and one more door closed."
    )
  } else {
    wording("limit", "{.arg {what}} must be from 1 to {limit}, not {got}.")
  }
}
