"""What holds at each point of a filing: its calendar, the section, the default unit, and whose figures these are."""
