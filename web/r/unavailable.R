# What cannot work in a browser stops with an error that says so.

.refusal <- function(name, reason) {
  force(name)
  force(reason)
  function(...) {
    stop(errorCondition(
      paste0(name, "() does not work in the browser, because ", reason, "."),
      class = c("chancegames_error_browser", "chancegames_error")
    ))
  }
}

.unavailable <- list(
  chancegames = c(
    monty_app = "it needs a Shiny server. Try play_monty() here",
    grade_homework = "it needs a second copy of R. Try check_play_cl() here",
    review_homework = "it needs a Shiny server",
    animate_cl = "it needs the magick package. Try show_board() here"
  ),
  utils = c(
    install.packages = "this page comes with a fixed set of packages",
    download.file = "this page uses no other website. Use Upload, under Files",
    file.edit = "R cannot open the editor. Open the file under Files",
    menu = "R cannot wait for an answer here",
    View = "there is no data viewer. Use print() or head()",
    vignette = "the vignettes are not included"
  ),
  base = c(
    readline = "R cannot wait for an answer here",
    browser = "R cannot wait for an answer here. Use print() to see a value",
    file.choose = "R cannot see your files. Use Upload, under Files",
    quit = "there is nothing to quit. Close the tab when you have finished",
    q = "there is nothing to quit. Close the tab when you have finished"
  )
)

# R's own functions are only masked, since other code may rely on them.
.install_refusals <- function(masks) {
  for (package in names(.unavailable)) {
    reasons <- .unavailable[[package]]
    for (name in intersect(names(reasons), getNamespaceExports(package))) {
      refusal <- .refusal(name, reasons[[name]])
      if (package == "chancegames") {
        utils::assignInNamespace(name, refusal, package)
      } else {
        masks[[name]] <- refusal
      }
    }
  }
}
