"""Makes the weights of the network that reads a square. It learns from drawn boards alone, and from no photograph.

`looks.py` makes up a set's colours and lettering, `drawing.py` draws a board of that set with the marks in `stamps.py`,
and `camera.py` spoils the drawing as a phone would. `examples.py` cuts it into squares, which `learning.py` trains on.
"""
