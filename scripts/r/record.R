# Record R's answers for the tests and for lesson 7. Run it from the root of the project.
source("scripts/r/fits.R")

five <- data.frame(y = c(2, 4, 5, 4, 5), x = 1:5)
named <- function(table, ...) setNames(table, c(...))
few_cars <- cars[seq(1, 50, 4), 2:1]
rownames(few_cars) <- NULL
few_models <- mtcars[seq(1, 32, 2), c("mpg", "cyl", "hp", "wt", "am")]
shop <- data.frame(
  `cost ($)` = cars$dist[1:12], `sold by` = c("bo", "Al", "Émile", "Zed"),
  new = c(TRUE, FALSE, FALSE), n = c(0:9, NA, 3), check.names = FALSE
)
with_formula <- function(formula, table, ...) recorded(formula, table, formula = formula, ...)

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
  recorded("long name", named(few_cars, "y", strrep("long_", 10))),
  with_formula("mpg ~ wt * factor(cyl)", few_models),
  with_formula("mpg ~ (wt + hp + am)^2 - hp:am", few_models),
  with_formula("1/mpg ~ factor(am)/wt + I(hp>150)", few_models),
  with_formula("mpg ~ 0 + wt:factor(am) + factor(cyl)", few_models),
  with_formula("mpg ~ factor(am):factor(cyl)", few_models),
  with_formula("log(mpg) ~ . - cyl", few_models, weights = "cyl"),
  with_formula("dist ~ speed + I(speed^2) + I((speed-10)**3/1e5)", few_cars),
  with_formula("sqrt(dist) ~ poly(speed,3)", few_cars),
  with_formula("dist ~ poly(speed, 2, raw=TRUE) - 1", few_cars, weights = "speed"),
  with_formula("log10(Petal.Width) ~ scale(Sepal.Length) * relevel(Species, 'virginica')", iris[seq(1, 150, 8), ]),
  with_formula("Ozone ~ poly(Wind, 2) + log(Solar.R, 2)", airquality[1:20, 1:3]),
  with_formula("`cost ($)` ~ `sold by` + new", shop),
  with_formula("`cost ($)` ~ new:n", shop, weights = "n"),
  with_formula("y ~ x", cbind(five, w = c(1, 0, 2, 0.5, 3)), weights = "w")
), "tests/linear_model/r_fits.json")

sample <- "import linreg_teach as lt; d = lt.make_samples(); print(*d.x, *d.y)"
values <- scan(text = system2("python", c("-c", shQuote(sample)), stdout = TRUE), quiet = TRUE)
x <- head(values, 50)
y <- tail(values, 50)
version <- paste("R", getRversion())
writeLines(c(version, trimws(printed(lm(y ~ x)))), "linreg_teach/linear_model/recorded_from_r.txt")
