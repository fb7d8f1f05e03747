#' Turn one game show into a data frame
#'
#' Each game becomes one row, so you can stack the games of a loop with
#' `rbind()`.
#'
#' @param x `monty_game` or `big_deal_game`. The result of [play_monty()] or
#'   [play_big_deal()].
#' @param ... Not used.
#'
#' @return A data frame with one row. For Monty Hall it has `prize`, `pick`,
#'   `opened`, `offered`, `final`, `won`, and whether each of your own
#'   `strategies` won. Several prizes or opened doors make a list column. For
#'   the Big Deal it has the columns of a simulation's `games`: `grand` (the
#'   grand prize's curtain), `pick_1`, `pick_2`, `opened`, `contestant`,
#'   `guess`, and whether each adviser was right.
#' @export
#' @examples
#' as.data.frame(play_big_deal(seed = 1))
#'
#' games <- lapply(1:5, function(seed) as.data.frame(play_monty(seed = seed)))
#' do.call(rbind, games)
as.data.frame.monty_game <- function(x, ...) {
  columns <- unclass(x)[c("prize", "pick", "opened", "offered", "final", "won")]
  for (name in names(which(lengths(columns) > 1))) {
    columns[[name]] <- new_door_list(list(columns[[name]]))
  }
  columns <- c(columns, as.list(x[["wins"]]))
  # A strategy of the user's could be called "won".
  list2DF(rlang::set_names(columns, make.unique(names(columns))))
}

#' @rdname as.data.frame.monty_game
#' @export
as.data.frame.big_deal_game <- function(x, ...) {
  columns <- list(
    grand = match("grand", x$prizes),
    pick_1 = x$picks[[1]],
    pick_2 = x$picks[[2]],
    opened = x$opened,
    contestant = x$contestant,
    guess = x$guess
  )
  list2DF(c(columns, as.list(x$right)))
}
