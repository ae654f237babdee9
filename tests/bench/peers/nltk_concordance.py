"""nltk_concordance.py WORD FILE: prints NLTK's concordance of a word, with a line above it.

It uses wordpunct_tokenize, which is several times as fast as NLTK's usual word_tokenize.
"""

import sys
from pathlib import Path

import nltk

word, path = sys.argv[1:]
text = nltk.Text(nltk.wordpunct_tokenize(Path(path).read_text(errors="replace")))
text.concordance(word, width=100 + len(word), lines=sys.maxsize)
