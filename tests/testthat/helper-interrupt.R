# R ignores Ctrl-C if it was started as a background job. It still answers
# during Sys.sleep(), so the signal must be sent before that.
skip_without_ctrl_c <- function() {
  testthat::skip_on_os("windows")
  is_ignored <- tryCatch(
    {
      tools::pskill(Sys.getpid(), tools::SIGINT)
      Sys.sleep(0.1)
      TRUE
    },
    interrupt = function(interrupt) FALSE
  )
  testthat::skip_if(is_ignored, "R was started with Ctrl-C ignored.")
}
