"""Brown clusters: learning them from text, and looking words up in them."""
