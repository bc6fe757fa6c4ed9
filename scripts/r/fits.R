# Fit a data frame's first column on the others, and write what R says as JSON.
# R warns of the NaNs and dependent columns that these cases hold on purpose.
options(useFancyQuotes = FALSE, width = 80, warn = -1)

array_of <- function(items) paste0("[", paste(items, collapse = ","), "]")
object_of <- function(items) {
  paste0("{", paste0(texts(names(items)), ":", items, collapse = ","), "}")
}
texts <- function(values) encodeString(values, quote = '"')
numbers <- function(values, digits = 12) {
  array_of(ifelse(is.finite(values), sprintf("%.*g", digits, as.numeric(values)), "null"))
}
printed <- function(fit) paste(capture.output(summary(fit)), collapse = "\n")

recorded <- function(name, table, intercept = TRUE) {
  columns <- paste0("`", names(table), "`")
  terms <- paste(c(as.integer(intercept), columns[-1]), collapse = " + ")
  fit <- lm(as.formula(paste(columns[1], "~", terms)), table)
  report <- summary(fit)
  tests <- coef(report)[match(names(coef(fit)), rownames(coef(report))), , drop = FALSE]
  new_x <- head(table[-1], 3) * 1.25
  answers <- list(
    coefficients = coef(fit), std_errors = tests[, 2], t_values = tests[, 3],
    p_values = tests[, 4], sigma = report$sigma, r_squared = report$r.squared,
    adj_r_squared = report$adj.r.squared, residuals = residuals(fit), leverage = hatvalues(fit),
    cooks_distance = cooks.distance(fit), standardised_residuals = rstandard(fit),
    confint = t(confint(fit, level = 0.9)),
    confidence = t(predict(fit, new_x, interval = "confidence")),
    prediction = t(predict(fit, new_x, interval = "prediction", level = 0.8))
  )
  object_of(c(
    name = texts(name), intercept = tolower(intercept), summary = texts(printed(fit)),
    table = object_of(sapply(table, numbers, digits = 17)),
    rows = if (is.character(attr(table, "row.names"))) array_of(texts(rownames(table))) else "null",
    answers = object_of(sapply(answers, numbers))
  ))
}

write_fits <- function(fits, path) writeLines(c("[", paste(fits, collapse = ",\n"), "]"), path)
