"""What one draft of a filing remembers of the draft before: where each figure went, and what it was tied to."""
