"""What reviewers add to findings: decisions, and the comparison of one draft with the one before."""
