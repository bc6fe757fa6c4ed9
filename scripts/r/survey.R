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

# Every kind of variable and operator, put together at random.
random_formula <- function(k) {
  n <- sample(c(14, 30, 60, 200, 1000), 1)
  pick <- function(values) sample(rep_len(values, n))
  table <- data.frame(
    y = exp(rnorm(n)), a = rnorm(n), b.1 = runif(n, 1, 50), count = pick(1:9), dose = pick(c(0.5, 2, 10)),
    group = pick(c("b", "A", "a2", "É", "c d")[1:sample(2:5, 1)]), flag = pick(c(TRUE, FALSE)),
    size = factor(pick(c("small", "large", "mid")), c("small", "unused", "mid", "large")),
    `mass (kg)` = rexp(n), class = pick(c("<5", "10+")), w = runif(n, 0.1, 4), check.names = FALSE
  )
  table$y <- table$y * exp(table$a / 2)
  if (sometimes(0.3)) for (name in sample(c("y", "a", "group", "flag", "size", "w"), 2)) table[sample(n, 1), name] <- NA
  if (sometimes(0.15)) table$w[sample(n, 2)] <- 0
  variables <- c(
    rep(c("a", "b.1", "group", "size", "flag"), 3), "count", "class", "`mass (kg)`", "factor(dose)",
    "log(b.1)", "log10( count )", "sqrt(`mass (kg)`)", "I(count^2)", "I(a*b.1)", "I(1/b.1)", "I(-a^2+0.50)",
    "I((b.1-20)**2/1e5)", "poly(b.1,2)", "poly(count, degree=3)", "poly(dose,1)", "poly(b.1,2,raw=TRUE)",
    "exp(-count)", "log(count+1,2)", "scale(b.1)", "I(count>4)", "I(size=='mid')", "I(count<3|!b.1<=25)",
    "relevel(size,ref='mid')", "as.factor(flag)", "pmax(a,0)", "abs(a)", "sin(2*pi*b.1)"
  )
  part <- function(depth) {
    if (depth == 0 || sometimes(0.25)) return(sample(variables, 1))
    if (sometimes(0.12)) return(paste0("(", paste(sample(variables, 3), collapse = "+"), ")^", sample(2:3, 1)))
    text <- paste(part(depth - 1), sample(c("+", "+", "+", "*", "*", ":", "/", "-"), 1), part(depth - 1))
    if (sometimes(0.5)) paste0("(", text, ")") else text
  }
  right <- if (sometimes(0.08)) sample(c(".", ". - group", ". + a:size", ". - a - w"), 1) else part(2)
  right <- sprintf(sample(c(rep("%s", 9), "0 + %s", "%s - 1", "%s + 0", "-1 + %s", "1 + %s"), 1), right)
  formula <- paste(sample(c("y", "y", "log(y)", "sqrt(y)", "1/y", "I(y^2)"), 1), "~", right)
  weights <- if (sometimes(0.35)) sample(c("w", "count"), 1)
  # A formula may cancel all its terms, or ask for more coefficients than the rows can give.
  columns <- ncol(model.matrix(as.formula(formula), table))
  if (columns == 0 || columns > n / 2) return(random_formula(k))
  recorded(paste("formula", k), table, formula = formula, weights = weights)
}

real <- c(
  "airquality", "anscombe", "attenu", "attitude", "beaver1", "BOD", "cars", "ChickWeight", "CO2",
  "faithful", "Formaldehyde", "iris", "LifeCycleSavings", "Loblolly", "longley", "mtcars", "Orange",
  "pressure", "Puromycin", "quakes", "randu", "rock", "stackloss", "state.x77", "swiss", "Theoph",
  "trees", "USArrests", "USJudgeRatings", "women"
)
fits <- c(lapply(real, real_fits), lapply(1:560, random_fit), lapply(1:400, random_formula))
write_fits(unlist(fits), arguments[1])
