# How students join a class's game: its addresses, and their QR codes.

# Running the second line again continues the same tally.
open_command <- c(
  "app <- chancegames::monty_app(class = TRUE)",
  'shiny::runApp(app, host = "0.0.0.0", port = 8642)'
)

# Whether other computers can reach the `server`, and the `urls` to try.
# If the server is part of another program, that program has its own address,
# and there are no `urls`.
joining <- function(server = shiny::getShinyOption("server")) {
  if (!inherits(server, "WebServer")) {
    return(list(open = TRUE, urls = character()))
  }
  host <- server$getHost()
  if (grepl("^(127[.]|::1$|localhost$)", host)) {
    return(list(open = FALSE, urls = character()))
  }
  hosts <- if (host %in% c("0.0.0.0", "::")) own_addresses() else host
  hosts <- sub("^(.*:.*)$", "[\\1]", hosts)
  list(open = TRUE, urls = sprintf("http://%s:%d", hosts, server$getPort()))
}

# R cannot list the computer's addresses, so this asks the system's own program.
own_addresses <- function(system = Sys.info()[["sysname"]]) {
  ask <- function(...) {
    lines <- try_quietly(system2(
      ...,
      stdout = TRUE,
      stderr = FALSE,
      timeout = 5
    ))
    if (is.character(lines)) lines else character()
  }
  first_addresses(switch(
    system,
    Linux = unlist(strsplit(ask("hostname", "-I"), " ")),
    Windows = grep("IPv4", ask("ipconfig"), value = TRUE, useBytes = TRUE),
    grep("inet ", ask("/sbin/ifconfig"), value = TRUE, useBytes = TRUE)
  ))
}

# The first IPv4 address on each line, if another computer could use it.
first_addresses <- function(lines) {
  lines <- as.character(lines)
  found <- regexpr("([0-9]{1,3}[.]){3}[0-9]{1,3}", lines, useBytes = TRUE)
  addresses <- unique(regmatches(lines, found))
  addresses[!grepl("^(127|169[.]254)[.]", addresses)]
}

inform_joining <- function(join) {
  how <- if (!join$open) {
    c(
      "Only this computer can open the game. To let students join,",
      "stop it and run:",
      paste0("  ", open_command)
    )
  } else if (length(join$urls) == 0) {
    "Students join at this computer's IP address. See its network settings."
  } else {
    c(
      "Students join at:",
      paste0("  ", join$urls),
      if (length(join$urls) > 1) "Use the one that is on the students' network."
    )
  }
  no_code <- join$open && !has_package("qrcode")
  inform(
    "join",
    how,
    if (no_code) 'To show a QR code too, run install.packages("qrcode").'
  )
}

# Returns a function that draws the QR code of an address. A whole class asks
# for the same one, which is slow to work out, so the last few are kept.
qr_drawer <- function() {
  drawn <- list()
  function(url) {
    is_url <- rlang::is_string(url) &&
      grepl("^https?://[!-~]{1,150}$", url, useBytes = TRUE)
    if (!is_url || !has_package("qrcode")) {
      return(shiny::httpResponse(204))
    }
    if (is.null(drawn[[url]])) {
      drawn <<- utils::tail(drawn, 9)
      drawn[[url]] <<- qr_svg(url)
    }
    shiny::httpResponse(content_type = "image/svg+xml", content = drawn[[url]])
  }
}

qr_svg <- function(text) {
  dark <- unclass(qrcode::qr_code(text, ecl = "M"))
  squares <- sprintf("M%d %dh1v1h-1z", col(dark)[dark], row(dark)[dark])
  as.character(svg_tag(
    "svg",
    xmlns = "http://www.w3.org/2000/svg",
    viewBox = paste(0, 0, ncol(dark) + 2, nrow(dark) + 2),
    `shape-rendering` = "crispEdges",
    svg_tag("rect", width = "100%", height = "100%", fill = "white"),
    svg_tag("path", d = paste(squares, collapse = ""))
  ))
}
