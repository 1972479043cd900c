"""Names for the kinds of NumPy array that pass between these modules."""

from typing import Any

from numpy.typing import NDArray

# OpenCV does not declare the type of its results' elements, so the names are for the reader.
Pixels = NDArray[Any]  # Bytes: rows, columns, then red, green and blue. There may be several such pictures.
Floats = NDArray[Any]
Flags = NDArray[Any]
Kinds = NDArray[Any]  # Text: for each square, the mark of its premium or what lies on it.
