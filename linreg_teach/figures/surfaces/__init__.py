"""The cost drawn with plotly: a heatmap to hover over, and a surface to turn."""
