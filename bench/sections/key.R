# The answer key for a class of 200: six million games on R's generator.
sections$key <- function() {
  ids <- sprintf("%09d", sample.int(999999999, sized(200, 10)))
  n_looped <- length(ids) / 10

  # What a teacher would write without answer_key(), for a tenth of the class.
  by_loop <- function() {
    lapply(ids[seq_len(n_looped)], function(id) {
      lapply(1:3, function(n) {
        seed <- homework_seed(id, n)
        summary(simulate_cl(10000, n, rng = "r", seed = seed))
      })
    })
  }
  longest <- sapply(by_loop()[[n_looped]], `[[`, "max_turns")
  stopifnot(answer_key(ids[[n_looped]])$max_turns == longest)

  seconds <- race(by_loop, function() answer_key(ids), times = 3)
  report(
    "An answer key for 200 IDs",
    list(data.frame(
      Time = format_time(seconds[[2]]),
      `Against a loop of simulate_cl()` = sprintf(
        "%.1fx",
        10 * seconds[[1]] / seconds[[2]]
      ),
      Bar = paste0("5 s", if (seconds[[2]] > 5) " MISSED"),
      check.names = FALSE
    ))
  )
}
