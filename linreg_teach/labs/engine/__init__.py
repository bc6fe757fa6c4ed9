"""What every lab shares: controls, the view in the browser, and the wiring between them."""
