#' Start a lab
#'
#' Writes an R Markdown file with the lab's rules, its tasks, and empty
#' functions for you to fill in. It has no answers, and it knits as it is. It
#' ends each part with a check of your functions.
#'
#' * In `"big-deal"` you write one show with a running commentary, run 1,000
#'   shows without it, and report which adviser is best.
#' * In `"monty-hall"` you write the host's two functions, build a game from
#'   them, and compare staying with switching.
#'
#' If the file already exists, nothing is written.
#'
#' @param lab `character(1)`. Which lab: `"big-deal"` or `"monty-hall"`.
#' @param dir `character(1)`. The folder to write in. It is created if needed.
#'
#' @return The path of the new file, invisibly. Its name is `big-deal-lab.Rmd`
#'   or `monty-hall-lab.Rmd`.
#' @seealso [check_big_deal()] and [check_monty()]. To change or mark a lab, see
#'   [make_assignment()]. For Chutes and Ladders, use [use_homework()].
#' @export
#' @examples
#' path <- use_lab("monty-hall", dir = tempfile())
#' writeLines(head(readLines(path), 20))
use_lab <- function(lab = c("big-deal", "monty-hall"), dir = ".") {
  call <- current_env()
  lab <- check_choice(lab, c("big-deal", "monty-hall"), "lab", call)
  check_folder_path(dir, "dir", call)
  assignment <- new_assignment(list(game = lab), call)
  path <- file.path(dir, paste0(assignment$name, ".Rmd"))
  write_new_files(path, starter_files(assignment), call)
  inform("written", paste("Wrote", encodeString(path, quote = '"')))
  invisible(path)
}
