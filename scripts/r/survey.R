# R's answers on several hundred real and random data sets: Rscript survey.R OUT.json SEED
source("scripts/r/fits.R")
arguments <- commandArgs(trailingOnly = TRUE)
set.seed(as.integer(arguments[2]))
sometimes <- function(chance) runif(1) < chance

real_fits <- function(name) {
  table <- Filter(is.numeric, as.data.frame(get(name)))
  lapply(1:8, function(k) {
    chosen <- sample(ncol(table), if (k <= 4) 2 else max(2, sample(ncol(table), 1)))
    recorded(paste(name, k), table[chosen], intercept = k %% 4 != 0)
  })
}

random_fit <- function(k) {
  n <- sample(c(2:12, 20, 50, 50, 200, 1000, 5000), 1)
  p <- sample(c(1, 1, 1, 1, 2, 3, 5, 12, 30), 1)
  x <- matrix(rnorm(n * p), n)
  y <- x %*% (rnorm(p) * rbinom(p, 1, 0.7)) + rt(n, 4) * 10^runif(1, -3, 1)
  rescaled <- function(column) {
    (column + sample(c(0, 0, 1, -30, 2000), 1)) * if (sometimes(0.4)) 10^runif(1, -12, 12) else 1
  }
  table <- as.data.frame(lapply(data.frame(y, x), rescaled))
  if (sometimes(0.15)) table$copy <- 3.7 * table[[2]]
  if (sometimes(0.08)) table$constant <- 0.1
  table <- table[c(1, 1 + sample(ncol(table) - 1))]
  if (n > 5 && sometimes(0.25)) for (i in sample(n, n %/% 4)) table[i, sample(ncol(table), 1)] <- NA
  odd <- c("cost ($)", "2nd", "温度", "größe", "a b", "_x", ".5", "if", "x.y_1", strrep("w", sample(25:75, 1)))
  if (sometimes(0.3)) names(table)[2] <- sample(odd, 1)
  recorded(paste("random", k), table, intercept = !sometimes(0.2))
}

real <- c(
  "airquality", "anscombe", "attenu", "attitude", "beaver1", "BOD", "cars", "ChickWeight", "CO2",
  "faithful", "Formaldehyde", "iris", "LifeCycleSavings", "Loblolly", "longley", "mtcars", "Orange",
  "pressure", "Puromycin", "quakes", "randu", "rock", "stackloss", "state.x77", "swiss", "Theoph",
  "trees", "USArrests", "USJudgeRatings", "women"
)
write_fits(unlist(c(lapply(real, real_fits), lapply(1:560, random_fit))), arguments[1])
