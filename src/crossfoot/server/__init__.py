"""The review application: `crossfoot serve`."""
