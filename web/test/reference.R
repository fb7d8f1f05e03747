# Knits the reports in web/test/reports with R and pandoc on this computer, for
# the browser's pages to be compared with. Run by tools/test-web.

folder <- "out/web-reference"
unlink(folder, recursive = TRUE)
dir.create(file.path(folder, "charts"), recursive = TRUE)
reports <- list.files("web/test/reports", full.names = TRUE)
copied <- c(
  file.copy(reports, folder),
  file.copy(
    file.path("inst/homework/flowcharts", c("play-cl.png", "show-board.png")),
    file.path(folder, c("chart.png", "charts/my chart (1).png"))
  )
)
stopifnot(copied)
for (report in file.path(folder, basename(reports))) {
  rmarkdown::render(
    report,
    output_options = list(math_method = "mathml"),
    quiet = TRUE
  )
}
