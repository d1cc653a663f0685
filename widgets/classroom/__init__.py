"""For a teacher: worksheets, pooled results, the course as pages, and the app."""
