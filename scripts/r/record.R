# Record R's answers for the tests and for lesson 7. Run it from the root of the project.
source("scripts/r/fits.R")

five <- data.frame(y = c(2, 4, 5, 4, 5), x = 1:5)
named <- function(table, ...) setNames(table, c(...))
few_cars <- cars[seq(1, 50, 4), 2:1]
rownames(few_cars) <- NULL

write_fits(c(
  recorded("cars", cars[2:1]),
  recorded("three predictors", stackloss[4:1]),
  recorded("ill-conditioned", longley[7:1]),
  recorded("no intercept", women[2:1], intercept = FALSE),
  recorded("no predictor", women[2]),
  recorded("no relation", quakes[1:12, c("mag", "long")]),
  recorded("missing rows", airquality[1:30, c("Ozone", "Solar.R", "Wind")]),
  recorded("one missing of few", transform(BOD[2:1], Time = replace(Time, 2, NA))),
  recorded("named rows", mtcars[1:7, c("mpg", "wt")]),
  recorded("five points", five),
  recorded("two points", five[1:2, ]),
  recorded("more columns than rows", trees[1:2, 3:1]),
  recorded("constant x", data.frame(y = c(2, 4, 5, 4, 5, 7), x = 0.1)),
  recorded("dependent column", with(trees[1:12, ], data.frame(Volume, Girth, cm = 2.54 * Girth, Height))),
  recorded("leverage of one", anscombe[c("y4", "x4")]),
  recorded("errors wider than estimates", data.frame(y = c(1, -1, 3, 0, 1.1234), x = 1:5 / 5000)),
  recorded("tiny x", transform(few_cars, speed = speed * 1e-9)),
  recorded("huge y", transform(few_cars, dist = dist * 1e9)),
  recorded("tiny y", transform(few_cars, dist = dist * 1e-7)),
  recorded("odd names", named(trees[1:12, 3:1], "cost ($)", "2nd", "温度")),
  recorded("long name", named(few_cars, "y", strrep("long_", 10)))
), "tests/linear_model/r_fits.json")

sample <- "import linreg_teach as lt; d = lt.make_samples(); print(*d.x, *d.y)"
values <- scan(text = system2("python", c("-c", shQuote(sample)), stdout = TRUE), quiet = TRUE)
x <- head(values, 50)
y <- tail(values, 50)
version <- paste("R", getRversion())
writeLines(c(version, trimws(printed(lm(y ~ x)))), "linreg_teach/linear_model/recorded_from_r.txt")
