# The page is the same for every visitor and every seed. It holds every picture
# and fetches every sound at the start, so no later request hints at the prize.

app_page <- function(class) {
  strategies <- app_strategies()
  bslib::page_fluid(
    title = "Monty Hall",
    lang = "en",
    # A customised theme would be compiled at each start.
    theme = bslib::bs_theme(version = 5),
    shiny::tags$head(
      shiny::tags$link(rel = "icon", href = "chancegames/pictures/car.svg"),
      shiny::tags$link(rel = "stylesheet", href = "chancegames/stage.css"),
      shiny::tags$link(rel = "stylesheet", href = "chancegames/lesson.css")
    ),
    shiny::htmlTemplate(
      app_file("page.html"),
      picture = app_picture,
      sounds = paste(app_sounds(), collapse = " "),
      doors = lapply(1:3, door_button),
      gifts = lapply(names(app_gifts), gift_template),
      mode = if (class) "class" else "solo",
      tally = lapply(strategies, tally_row),
      legend = lapply(strategies, legend_key),
      open_command = lapply(open_command, shiny::code),
      n_games = format_count(app_n_games),
      chart = chart_svg(strategies)
    )
  )
}

# How the page shows staying and switching. Text needs more contrast with white
# than bars and lines do, so it takes a darker shade.
app_strategies <- function() {
  exact <- solve_monty()$exact
  colours <- series_colours(2)
  shades <- grDevices::adjustcolor(colours, 1, 0.8, 0.8, 0.8)
  thirds <- paste0(round(3 * exact), "/3")
  style <- "--colour: %s; --shade: %s; --exact: calc(%s)"
  unname(Map(
    list,
    name = names(exact),
    title = c("Staying", "Switching"),
    exact = exact,
    fraction = thirds,
    style = sprintf(style, colours, shades, thirds)
  ))
}

app_sounds <- function() {
  sub("[.]mp3$", "", list.files(app_file("sounds"), "[.]mp3$"))
}

app_picture <- function(name) {
  svg <- readLines(app_file("pictures", paste0(name, ".svg")))
  shiny::HTML(paste(svg, collapse = "\n"))
}

gift_template <- function(name) {
  shiny::tag("template", list(id = paste0("gift-", name), app_picture(name)))
}

door_button <- function(door) {
  shiny::tags$button(
    id = paste0("door-", door),
    class = "door",
    type = "button",
    `aria-label` = paste("Door", door),
    `aria-keyshortcuts` = door,
    shiny::span(
      class = "doorway",
      `aria-hidden` = "true",
      shiny::span(class = "gift"),
      shiny::span(class = "leaf", app_picture("door")),
      shiny::span(class = "number", door)
    ),
    shiny::span(class = "door-tag", `aria-hidden` = "true")
  )
}

legend_key <- function(strategy) {
  shiny::span(style = strategy$style, strategy$title)
}

tally_row <- function(strategy) {
  shiny::div(
    class = "tally",
    `data-strategy` = strategy$name,
    style = strategy$style,
    shiny::div(
      class = "tally-text",
      shiny::strong(strategy$title),
      shiny::span(class = "count"),
      shiny::span(class = "percent")
    ),
    shiny::div(class = "meter", shiny::div(class = "meter-fill")),
    shiny::div(class = "exact", paste("exact", strategy$fraction))
  )
}
