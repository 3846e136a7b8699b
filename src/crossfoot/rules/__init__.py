"""A module for each rule: material in, checks out."""
