"""Every formula of the course. Nothing here draws."""
