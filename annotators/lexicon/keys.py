"""Keys: what remains of a term once case, plurals, accents, hyphens and British spelling are set aside.

Stored lexicons hold keys, so a change here needs a new format version.
"""

import re
import unicodedata
from functools import lru_cache

_HYPHENS = r"\-\u2010\u2011\u2013"

_PIECE = re.compile(rf"[^\W\d_]+|\d+|[^\s{_HYPHENS}]")
_UNSPOKEN = re.compile(r"['’]s\b|(?<=s)['’]|[\u0300-\u036f]", re.IGNORECASE)
_ABBREVIATION_PLURAL = re.compile(r"(?<=[A-Z]{2})s$")
_BRITISH = re.compile(r"[ao](?=e.)|(?<=..o)u(?=rs?$)")
_IRREGULAR = {
    **{"feet": "foot", "teeth": "tooth", "calves": "calf", "lenses": "lens", "gases": "gas", "testes": "testis"},
    **{"emboli": "embolus", "thrombi": "thrombus", "calculi": "calculus", "nevi": "nevus", "bronchi": "bronchus"},
    **{"menisci": "meniscus", "fungi": "fungus", "bacilli": "bacillus", "stimuli": "stimulus", "foci": "focus"},
    **{"diverticula": "diverticulum", "atria": "atrium", "ova": "ovum", "septa": "septum", "ganglia": "ganglion"},
    **{"varices": "varix", "apices": "apex", "indices": "index", "phalanges": "phalanx", "foramina": "foramen"},
}
# Singular and plural need only agree, so "ache" and "aches" both become "ach". The first ending that fits is used.
_ENDINGS = {
    **{"sses": "ss", "ies": "y", "xes": "x", "shes": "sh", "ches": "ch", "che": "ch", "uses": "us", "use": "us"},
    **{"sis": "se", "cocci": "coccus", "omata": "oma", "ae": "a", "ss": "ss", "us": "us", "is": "is", "s": ""},
}


def term_key(text: str) -> str:
    """ "Crohn's-related Anaemias" gives "crohn related anemia". A phrase's key is made of its tokens' keys."""
    return " ".join(map(_piece_key, _PIECE.findall(_UNSPOKEN.sub("", unicodedata.normalize("NFKD", text)))))


def abbreviation_form(text: str) -> str:
    """What must agree for an abbreviation, which keeps its case: "CK-MBs" gives "CKMB"."""
    return _ABBREVIATION_PLURAL.sub("", without_hyphens(text))


def without_hyphens(text: str) -> str:
    return re.sub(f"[{_HYPHENS}]", "", text)


@lru_cache(20_000)
def _piece_key(piece: str) -> str:
    if not piece.isprintable():
        return "\ufffd"
    word = _ABBREVIATION_PLURAL.sub("", piece).lower()
    if len(word) > 5:
        word = _BRITISH.sub("", word)
    word = _IRREGULAR.get(word, word)
    if len(word) > 3:
        for ending, replacement in _ENDINGS.items():
            if word.endswith(ending):
                return word.removesuffix(ending) + replacement
    return word
