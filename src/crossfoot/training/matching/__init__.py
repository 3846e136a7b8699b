"""Training the matcher, on filings that need no labels."""
