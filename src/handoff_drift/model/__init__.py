"""Plain values that pass from the readers to the checks and on to the renderers."""
