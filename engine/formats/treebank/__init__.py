"""What the Penn Treebank and CoNLL-U readers share."""
