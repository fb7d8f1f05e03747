skip_without_app()

listening_on <- function(host) {
  server <- list(getHost = \() host, getPort = \() 8642L)
  structure(server, class = "WebServer")
}

test_that("the console says how to open the game, or where it is", {
  closed <- joining(listening_on("127.0.0.1"))
  expect_message(inform_joining(closed), 'host = "0.0.0.0"', fixed = TRUE)
  open <- joining(listening_on("192.0.2.7"))
  expect_message(inform_joining(open), "join at:\n  http://192.0.2.7:8642\n")
  expect_identical(
    joining(listening_on("2001:db8::1"))$urls,
    "http://[2001:db8::1]:8642"
  )
  expect_identical(
    joining(listening_on("0.0.0.0"))$urls,
    sprintf("http://%s:8642", own_addresses())
  )
  several <- list(open = TRUE, urls = c("http://a", "http://b"))
  expect_message(inform_joining(several), "students' network")
  expect_message(inform_joining(joining(NULL)), "network settings")
})

test_that("addresses are read as each system prints them", {
  lines <- c(
    "   IPv4-Adresse  . . . . . . . . . . : 192.0.2.7",
    "\tinet 127.0.0.1 netmask 0xff000000",
    "\tinet 198.51.100.4 netmask 0xffffff00 broadcast 198.51.100.255",
    "169.254.3.4",
    "2001:db8::1"
  )
  expect_identical(first_addresses(lines), c("192.0.2.7", "198.51.100.4"))
  expect_identical(first_addresses(NULL), character())
})

test_that("only an address gets a QR code, with the library's own squares", {
  skip_if_not_installed("qrcode")
  draw <- qr_drawer()
  url <- "http://192.0.2.7:8642"
  svg <- draw(url)$content
  corners <- regmatches(svg, gregexpr("(?<=M)\\d+ \\d+", svg, perl = TRUE))[[1]]
  dark <- which(unclass(qrcode::qr_code(url, "M")), arr.ind = TRUE)
  expect_identical(corners, paste(dark[, "col"], dark[, "row"]))
  for (text in list(NULL, "", "hello", paste0(url, strrep("a", 200)))) {
    expect_equal(draw(text)$status, 204)
  }
})
