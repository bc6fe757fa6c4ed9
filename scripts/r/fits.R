# Fit a data frame, and write what R says as JSON.
# R warns of the NaNs and dependent columns that these cases hold on purpose.
options(useFancyQuotes = FALSE, width = 80, warn = -1)

array_of <- function(items) paste0("[", paste(items, collapse = ","), "]")
object_of <- function(items) {
  paste0("{", paste0(texts(as.character(names(items))), ":", items, collapse = ",", recycle0 = TRUE), "}")
}
texts <- function(values) encodeString(values, quote = '"')
or_null <- function(text) if (is.null(text)) "null" else texts(text)
numbers <- function(values, digits = 12) {
  array_of(ifelse(is.finite(values), sprintf("%.*g", digits, as.numeric(values)), "null"))
}
printed <- function(fit) paste(capture.output(summary(fit)), collapse = "\n")

column_of <- function(values) {
  if (is.numeric(values)) return(numbers(values, digits = 17))
  items <- if (is.logical(values)) tolower(values) else texts(as.character(values))
  array_of(ifelse(is.na(values), "null", items))
}

# Without a formula, the first column is fitted on the others. `weights` names a column.
recorded <- function(name, table, intercept = TRUE, formula = NULL, weights = NULL) {
  columns <- paste0("`", names(table), "`")
  terms <- paste(c(as.integer(intercept), columns[-1]), collapse = " + ")
  model <- as.formula(if (is.null(formula)) paste(columns[1], "~", terms) else formula)
  fit <- eval(bquote(lm(model, table, weights = .(if (!is.null(weights)) as.name(weights)))))
  report <- summary(fit)
  tests <- coef(report)[match(names(coef(fit)), rownames(coef(report))), , drop = FALSE]
  new_rows <- if (is.null(formula)) 1:3 else match(names(fitted(fit)), rownames(table))
  new_rows <- head(new_rows, min(3, nrow(table)))
  new_x <- table[new_rows, , drop = FALSE]
  if (is.null(formula)) new_x <- new_x * 1.25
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
    formula = or_null(formula), weights = or_null(weights), new_rows = numbers(new_rows - 1),
    names = array_of(texts(names(coef(fit)))), table = object_of(sapply(table, column_of)),
    levels = object_of(lapply(Filter(is.factor, table), function(f) array_of(texts(levels(f))))),
    rows = if (is.character(attr(table, "row.names"))) array_of(texts(rownames(table))) else "null",
    answers = object_of(sapply(answers, numbers))
  ))
}

write_fits <- function(fits, path) writeLines(c("[", paste(fits, collapse = ",\n"), "]"), path)
