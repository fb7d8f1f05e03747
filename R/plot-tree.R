# The probability tree of a Monty Hall posterior. It runs from left to right:
# the pick, the prize, what the host does, and then two columns of numbers.

most_tree_doors <- 10
most_tree_leaves <- 20

tree_x <- c(root = 0, prize = 1.25, host = 2.9, joint = 5.05, posterior = 6.1)

tree_plot <- function(posterior, call) {
  if (count_prizes(attr(posterior, "setup")) > 1) {
    abort(
      "argument",
      c(
        "A tree has a branch for each door of one prize, not of several.",
        i = 'Use {.code type = "bars"}.'
      ),
      call
    )
  }
  leaves <- tree_leaves(posterior, call)
  leaves$y <- -seq_len(nrow(leaves)) - 0.4 * leaves$prize
  doors <- data.frame(
    door = posterior$door,
    prior = posterior$prior,
    y = as.vector(tapply(leaves$y, leaves$prize, mean)),
    seen = posterior$posterior > 0
  )
  edges <- tree_edges(doors, leaves)
  size <- if (nrow(leaves) > 10) 2.7 else 3.5
  ggplot2::ggplot(leaves, ggplot2::aes(.data$x, .data$y, colour = .data$seen)) +
    ggplot2::geom_segment(
      ggplot2::aes(
        xend = .data$xend,
        yend = .data$yend,
        linewidth = .data$seen
      ),
      data = edges,
      lineend = "round"
    ) +
    edge_labels(edges, size) +
    ggplot2::geom_text(
      ggplot2::aes(
        label = .data$label,
        hjust = .data$hjust,
        fontface = .data$face
      ),
      data = tree_words(doors, leaves, attr(posterior, "setup")$pick),
      size = size
    ) +
    tree_scales() +
    ggplot2::labs(
      title = "The probability tree",
      caption = paste0(
        "The thick blue branches match what you saw. Their probabilities add ",
        "up to ",
        format_fraction(sum(leaves$joint[leaves$seen])),
        ".\nDivide each by that total to get the posterior."
      )
    ) +
    theme_tree()
}

# A row for each prize and each thing that the host might then do.
tree_leaves <- function(posterior, call) {
  setup <- attr(posterior, "setup")
  if (setup$n_doors > most_tree_doors) {
    abort(
      "limit",
      c(
        "A tree can show up to {most_tree_doors} doors, and this game has
         {format_count(setup$n_doors)}.",
        i = "Use {.code type = \"bars\"}, or fewer doors."
      ),
      call
    )
  }
  branches <- from_engine(native_monty_branches(setup), call)
  opened <- split_doors(branches$opened, setup$n_opened)
  shown <- mapply(`%in%`, branches$prize, opened)
  ending <- ifelse(
    shown,
    ": the prize",
    ifelse(branches$offered, "", ", no offer")
  )
  leaves <- data.frame(
    prize = branches$prize,
    action = paste0(
      "Opens ",
      vapply(opened, paste, "", collapse = " "),
      ending
    ),
    chance = branches$chance,
    seen = branches$offered & vapply(opened, identical, TRUE, setup$opened)
  )
  if (nrow(leaves) > most_tree_leaves) {
    leaves <- join_unseen(leaves)
  }
  leaves$joint <- posterior$prior[leaves$prize] * leaves$chance
  leaves$seen <- leaves$seen & leaves$joint > 0
  leaves$posterior <- ifelse(leaves$seen, posterior$posterior[leaves$prize], NA)
  leaves[order(leaves$prize, leaves$action, method = "radix"), ]
}

join_unseen <- function(leaves) {
  unseen <- leaves[!leaves$seen, ]
  prize <- sort(unique(unseen$prize))
  chance <- sum_by(unseen$chance, unseen$prize, prize)
  joined <- data.frame(prize, action = "Anything else", chance, seen = FALSE)
  rbind(leaves[leaves$seen, ], joined)
}

# Edges stop short of the words at their ends.
tree_edges <- function(doors, leaves) {
  rbind(
    data.frame(
      x = tree_x[["root"]],
      y = mean(range(doors$y)),
      xend = tree_x[["prize"]] - 0.33,
      yend = doors$y,
      prob = doors$prior,
      seen = doors$seen
    ),
    data.frame(
      x = tree_x[["prize"]] + 0.33,
      y = doors$y[leaves$prize],
      xend = tree_x[["host"]] - 0.07,
      yend = leaves$y,
      prob = leaves$chance,
      seen = leaves$seen
    )
  )
}

# Each edge's probability, on a white patch. Versions of ggplot2 remove a
# label's border in different ways, so the patch is a white label that lies
# under plain text.
edge_labels <- function(edges, size) {
  labels <- data.frame(
    x = 0.28 * edges$x + 0.72 * edges$xend,
    y = 0.28 * edges$y + 0.72 * edges$yend,
    label = format_fraction(edges$prob),
    seen = edges$seen
  )
  mapping <- ggplot2::aes(label = .data$label)
  list(
    ggplot2::geom_label(
      mapping,
      data = labels,
      size = size,
      colour = "white",
      fill = "white",
      label.padding = ggplot2::unit(1.5, "pt")
    ),
    ggplot2::geom_text(mapping, data = labels, size = size)
  )
}

tree_words <- function(doors, leaves, pick) {
  words <- function(x, y, label, seen, hjust = 0.5) {
    face <- ifelse(seen, "bold", "plain")
    data.frame(x, y, label, seen, hjust, face)
  }
  seen <- leaves[leaves$seen, ]
  root <- paste0("You pick\ndoor ", pick)
  rbind(
    words(tree_x[["root"]] - 0.07, mean(range(doors$y)), root, TRUE, hjust = 1),
    words(tree_x[["prize"]], doors$y, paste("Door", doors$door), doors$seen),
    words(tree_x[["host"]], leaves$y, leaves$action, leaves$seen, hjust = 0),
    words(
      tree_x[["joint"]],
      leaves$y,
      format_fraction(leaves$joint),
      leaves$seen
    ),
    words(tree_x[["posterior"]], seen$y, format_fraction(seen$posterior), TRUE)
  )
}

tree_scales <- function() {
  list(
    ggplot2::scale_colour_manual(
      values = c("TRUE" = series_colours(1), "FALSE" = "grey42")
    ),
    ggplot2::scale_linewidth_manual(values = c("TRUE" = 1.2, "FALSE" = 0.35)),
    ggplot2::scale_x_continuous(
      breaks = unname(tree_x[-1]) + c(0, 0.35, 0, 0),
      labels = c("The prize", "The host", "Probability", "Posterior"),
      limits = c(-0.9, 6.6),
      expand = c(0, 0),
      position = "top"
    ),
    ggplot2::scale_y_continuous(expand = ggplot2::expansion(add = 0.6))
  )
}

theme_tree <- function() {
  theme_chart() +
    ggplot2::theme(
      axis.text.x.top = ggplot2::element_text(
        size = 9,
        face = "bold",
        colour = ink
      ),
      axis.text.y = ggplot2::element_blank(),
      axis.title = ggplot2::element_blank(),
      panel.grid.major = ggplot2::element_blank(),
      legend.position = "none"
    )
}
