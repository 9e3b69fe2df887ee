"""The built-in rules. Of two matches of the same length, the one whose rule comes first here wins."""

from chronocas.annotators.times.rule import rules_in
from chronocas.annotators.times.rules import clock, dates, frequencies, lengths, relative, stay

RULES = rules_in(stay, dates, clock, relative, frequencies, lengths)
