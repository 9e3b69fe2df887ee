"""Loading notes for work that stops at the first bad one, such as training."""

from cassis import Cas, TypeSystem

from chronocas.engine.errors import ChronocasError
from chronocas.engine.formats.base import Source


def load_named(source: Source, typesystem: TypeSystem) -> Cas:
    """The note's CAS. An error says which note it is about."""
    try:
        return source.load(typesystem)
    except ChronocasError as error:
        raise ChronocasError(error.code, f"{source.name}: {error.message}") from error
