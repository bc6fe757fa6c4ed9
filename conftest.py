def pytest_collectstart(collector):
    """nbval compares an output's plain text. Its HTML says the same, in a library's own markup."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)
