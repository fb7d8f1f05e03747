# The page is the same for every visitor and every seed. It holds every picture
# and fetches every sound at the start, so no later request hints at the prize.

app_page <- function() {
  exact <- solve_monty()$exact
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
      tally = unname(Map(
        tally_row,
        names(exact),
        c("Staying", "Switching"),
        exact,
        series_colours(2)
      )),
      n_games = format_count(app_n_games),
      plot = shiny::plotOutput("convergence", height = "100%")
    )
  )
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

tally_row <- function(strategy, title, exact, colour) {
  shiny::div(
    id = paste0("tally-", strategy),
    class = "tally",
    style = paste0("--colour: ", colour, "; --exact: calc(", 3 * exact, "/3)"),
    shiny::div(
      class = "tally-text",
      shiny::strong(title),
      shiny::span(class = "count"),
      shiny::span(class = "percent")
    ),
    shiny::div(class = "meter", shiny::div(class = "meter-fill")),
    shiny::div(class = "exact", paste0("exact ", 3 * exact, "/3"))
  )
}
