"""Reporting an unexpected exception. Its message can quote a note, so only its type and place are told."""

import traceback
from pathlib import Path


def type_and_place(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {Path(frame.filename).name} line {frame.lineno}"
