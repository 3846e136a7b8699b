"""The summary of many filings."""
