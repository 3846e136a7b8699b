"""Figures, periods, indicators and messages. Only this package knows Chinese from English."""
