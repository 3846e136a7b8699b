"""Rules that read how a filing is worded: misprints, dates, lists, trend words and references."""
