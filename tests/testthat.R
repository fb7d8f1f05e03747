library(testthat)
library(chancegames)

test_check("chancegames")
