# The homework's runs for one student, then the game shows. Run by `make demo`.

library(chancegames)

heading <- function(text) cat("\n== ", text, " ==\n\n", sep = "")

id <- "123456789"
primes <- c(1, 2, 3, 5, 7, 11, 13)
parts <- list(
  standard = list(board = standard_board(), spinner = 6),
  random = list(board = homework_board(id), spinner = primes)
)

dir.create("out/demo", recursive = TRUE, showWarnings = FALSE)
pictures <- file.path("out/demo", paste0(names(parts), "-board.png"))
for (i in seq_along(parts)) {
  part <- parts[[i]]
  heading(paste("The", names(parts)[[i]], "board"))
  print(part$board)
  ggplot2::ggsave(
    pictures[[i]],
    autoplot(part$board),
    width = 7,
    height = 7,
    dpi = 150
  )
  for (n_players in 1:3) {
    cat("\n")
    set.seed(homework_seed(id, n_players))
    run <- simulate_cl(10000, n_players, part$spinner, part$board, rng = "r")
    print(summary(run))
  }
}

set.seed(id)
heading("The Big Deal")
print(play_big_deal())
cat("\n")
print(simulate_big_deal())

heading("Monty Hall")
print(simulate_monty())

cat("\nThe boards are saved as", paste(pictures, collapse = " and "), "\n")
