# Students who work together get the best of their scores.

# The links between students, as the rows `from` and `to`, each way round. A
# link `is_sure` if the two name each other, or the course site groups them.
group_links <- function(grades) {
  keys <- id_key(grades$id)
  links_in <- function(column) {
    ids <- strsplit(
      texts_of(grades[[column]] %||% character()),
      ", ",
      fixed = TRUE
    )
    from <- rep(seq_along(ids), lengths(ids))
    to <- match(id_key(unlist(ids)), keys)
    paste(from, to)[!is.na(to) & from != to]
  }
  turned <- \(links) sub("(.*) (.*)", "\\2 \\1", links)
  named <- links_in("collaborators")
  grouped <- links_in("group")
  sure <- c(intersect(named, turned(named)), grouped, turned(grouped))
  links <- unique(c(sure, named, turned(named)))
  new_frame(
    from = as.integer(sub(" .*", "", links)),
    to = as.integer(sub(".* ", "", links)),
    is_sure = links %in% sure,
    is_named = links %in% named
  )
}

# The least and the most that each student's final score can be. `own` has the
# same for their own work. `shares` is what the teacher has said of each: TRUE
# to share the score of those whom they are linked with, or FALSE to keep their
# own. `is_open` says that the teacher must decide, because sharing could raise
# the student's score.
group_bounds <- function(own, links, shares) {
  n <- length(own$low)
  links <- links[!shares[links$from] %in% FALSE, ]
  best_of <- function(scores, links) {
    best <- vapply(split(scores[links$to], links$from), max, 1)
    at <- as.integer(names(best))
    replace(scores, at, pmax(scores[at], best))
  }
  in_group <- function(scores) {
    sure <- links[links$is_sure & !shares[links$to] %in% FALSE, ]
    while (!identical(best_of(scores, sure), scores)) {
      scores <- best_of(scores, sure)
    }
    scores
  }
  agreed <- links[shares[links$from] %in% TRUE, ]
  low <- best_of(in_group(own$low), agreed)
  high <- best_of(in_group(own$high), links)
  open <- links[!links$is_sure & is.na(shares[links$from]), ]
  raises <- in_group(own$high)[open$to] > low[open$from]
  list(low = low, high = high, is_open = seq_len(n) %in% open$from[raises])
}
