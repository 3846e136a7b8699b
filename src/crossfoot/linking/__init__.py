"""Which facts a claim is about, and how sure that is."""
