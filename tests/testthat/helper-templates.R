skip_without_pandoc <- function() {
  testthat::skip_if_not_installed("rmarkdown")
  testthat::skip_if_not(rmarkdown::pandoc_available("2.0"), "pandoc is missing")
}

template_path <- function(name) {
  file.path("rmarkdown", "templates", name, "skeleton", "skeleton.Rmd") |>
    system.file(package = "chancegames")
}

# Knits a file in its own folder. `page` is the output as one line of text, or
# for Word the XML of the document.
knit_file <- function(path, ..., format = "html_document", root = NULL) {
  withr::local_preserve_seed()
  params <- list(...)
  objects <- new.env(parent = globalenv())
  output <- rmarkdown::render(
    path,
    format,
    params = params,
    output_options = if (format == "html_document") {
      list(self_contained = FALSE, theme = NULL)
    },
    knit_root_dir = root,
    envir = objects,
    quiet = TRUE
  )
  if (format == "word_document") {
    output <- utils::unzip(output, "word/document.xml", exdir = dirname(path))
  }
  lines <- readLines(output, warn = FALSE, encoding = "UTF-8")
  csv <- file.path(dirname(path), "answer-key.csv")
  list(
    objects = objects,
    page = gsub("\\s+", " ", paste(lines, collapse = " ")),
    csv = if (file.exists(csv)) read_key(csv)
  )
}

read_key <- function(path) {
  utils::read.csv(path, colClasses = c(id = "character", problem = "character"))
}

# Knits a copy of a draft. `edit` changes its lines, as a user would.
knit_copy <- function(path, ..., edit = identity) {
  draft <- file.path(withr::local_tempdir(), "draft.Rmd")
  writeLines(edit(readLines(path)), draft)
  knit_file(draft, ...)
}

knit_template <- function(name, ...) {
  draft <- file.path(withr::local_tempdir(), "draft.Rmd")
  rmarkdown::draft(draft, name, package = "chancegames", edit = FALSE)
  knit_copy(draft, ...)
}

table_cells <- function(page) {
  cells <- regmatches(page, gregexpr("<td[^>]*>[^<]*</td>", page))[[1]]
  gsub("<[^>]*>", "", cells)
}

# One student's rows of the key, worked out from a loop of single games.
loop_key <- function(
  id,
  n_games,
  spinner = 6,
  board = standard_board(),
  rules = cl_rules(),
  rng = "r"
) {
  reversed <- paste(rev(strsplit(id, "")[[1]]), collapse = "")
  seeds <- as.integer(c(id, reversed))
  seeds[[3]] <- withr::with_seed(seeds[[1]], sample(1e4, 1))
  runs <- lapply(1:3, function(n) {
    if (length(rules$start) > 1) {
      rules$start <- rules$start[seq_len(n)]
    }
    play <- \(game) play_cl(n, spinner, board, rules = rules, rng = rng)
    withr::with_seed(seeds[[n]], lapply(seq_len(n_games), play))
  })
  turns <- lapply(runs, vapply, `[[`, 1, "total_turns")
  key <- do.call(rbind, lapply(runs, loop_answers))
  key$p_shorter <- c(NA, NA, mean(turns[[3]] < max(turns[[1]])))
  cbind(id = id, n_players = 1:3, seed = seeds, key)
}

loop_answers <- function(games) {
  field <- function(name) sapply(games, `[[`, name)
  setup <- games[[1]]$setup
  turns <- field("total_turns")
  wins <- tabulate(field("winner"), setup$n_players)[1:3] / length(games)
  sixth <- unlist(lapply(games, function(game) {
    moves <- game$moves[game$moves$turn == 6, ]
    moves$square[!duplicated(moves$player, fromLast = TRUE)]
  }))
  least <- do.call(simulate_cl, c(n_games = 1, setup, seed = 1))$min_possible
  data.frame(
    min_turns = min(turns),
    win_prob_1 = wins[[1]],
    win_prob_2 = wins[[2]],
    win_prob_3 = wins[[3]],
    p_min = mean(turns == least),
    p_close = mean(field("close")),
    max_turns = max(turns),
    likeliest_square = which.max(tabulate(sixth + 1)) - 1,
    mean_turns = mean(turns)
  )
}

expect_key <- function(key, expected) {
  testthat::expect_equal(as.list(key[names(expected)]), as.list(expected))
}
