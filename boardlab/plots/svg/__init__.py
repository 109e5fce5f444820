"""Charts as SVG, drawn with no browser: for files, and for what a saved notebook keeps."""
