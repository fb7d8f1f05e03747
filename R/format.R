format_count <- function(n) {
  format(n, big.mark = ",", scientific = FALSE, trim = TRUE, decimal.mark = ".")
}

# "1 player", "2,000 players".
count_of <- function(n, noun) {
  sprintf("%s %s%s", format_count(n), noun, ifelse(n == 1, "", "s"))
}

# The first `most` items, and how many more there are.
format_some <- function(items, most = 10) {
  more <- if (length(items) > most) {
    paste(" and", format_count(length(items) - most), "more")
  }
  paste0(toString(utils::head(items, most)), more)
}

format_percent <- function(prob) {
  digits <- formatC(
    100 * prob,
    width = 1,
    digits = 7,
    format = "fg",
    decimal.mark = "."
  )
  paste0(digits, "%")
}

cat_lines <- function(...) {
  cat(paste0(c(...), "\n"), sep = "")
}

# Prints named character columns, the first aligned left and the others right.
# On a narrow screen, the first column's cells take several lines.
cat_table <- function(columns) {
  width_of <- \(name, cells) max(nchar(c(name, cells), "width"))
  widths <- mapply(width_of, names(columns), columns)
  room <- max(getOption("width") - sum(widths[-1] + 2), 12)
  if (widths[[1]] > room) {
    labels <- lapply(columns[[1]], strwrap, room + 1, exdent = 2)
    last_lines <- cumsum(lengths(labels))
    columns <- lapply(columns, \(x) {
      replace(rep("", max(last_lines)), last_lines, x)
    })
    columns[[1]] <- unlist(labels)
  }
  sides <- c("left", rep("right", length(columns) - 1))
  padded <- Map(
    function(name, cells, side) format(c(name, cells), justify = side),
    names(columns),
    columns,
    sides
  )
  lines <- do.call(paste, c(unname(padded), sep = "  "))
  cat_lines(trimws(lines, "right"))
}

# Whole numbers in full, and others to `digits` significant digits.
format_statistic <- function(x, digits) {
  one <- function(value) {
    if (is.na(value) || value == round(value)) {
      format_count(value)
    } else {
      small <- abs(value) < 1e-5
      # A proportion just below 1 must not be printed as 1.
      if (
        value < 1 && signif(value, digits) == 1 && value < 1 - tie_tolerance
      ) {
        digits <- ceiling(-log10(1 - value)) + 1
      }
      shown <- formatC(
        value,
        digits = digits,
        format = if (small) "g" else "fg",
        flag = "#",
        big.mark = ",",
        decimal.mark = "."
      )
      sub("[.]$", "", shown)
    }
  }
  vapply(x, one, "")
}

result_digits <- function(result) {
  if (is_simulation(result)) 4 else 7
}

describe_result <- function(result) {
  if (is_simulation(result)) {
    count_of(result$n_games, "simulated game")
  } else {
    "exact solution"
  }
}

# "2/3" for a simple fraction, and three digits for any other probability.
format_fraction <- function(prob) {
  one <- function(x) {
    multiples <- x * seq_len(100)
    whole <- abs(multiples - round(multiples)) <= 1e-12 * multiples
    below <- match(TRUE, whole)
    if (is.na(below)) {
      format_statistic(x, 3)
    } else if (below == 1) {
      format_count(round(x))
    } else {
      paste0(round(x * below), "/", below)
    }
  }
  vapply(prob, one, "")
}

# Any value as valid UTF-8 text.
as_utf8 <- function(x) {
  iconv(enc2utf8(as.character(x)), "UTF-8", "UTF-8", sub = "byte")
}

# sprintf(), for a template that runs over several lines.
sentence <- function(template, ...) {
  sprintf(gsub("\\s+", " ", template), ...)
}

backticks <- function(text) {
  sprintf("`%s`", text)
}

# For each element, the lines that are not empty, one below the other.
join_lines <- function(...) {
  gsub(
    "^\n+|\n+$|(?<=\n)\n+",
    "",
    paste(..., sep = "\n", recycle0 = TRUE),
    perl = TRUE
  )
}
