"""The words and figures of the example filings, and a writer for each format."""
