"""Read Excel workbooks. Each figure is taken as its number format shows it, since that is its precision."""
